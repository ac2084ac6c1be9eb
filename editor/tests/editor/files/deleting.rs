//! Duplicating, deleting and restoring levels and worlds.

use jumpline::ActionId;

use super::*;

const WORLD: &[u8] = br#"{"maps":[{"fileName":"b.tmx"},{"fileName":"c.tmx","x":1280}]}"#;

fn has(session: &Session, name: &str) -> bool {
    session.dir().join("g").join(name).exists()
}

fn delete(session: &mut Session) {
    session.click_label("Delete level…");
    session.frames(2);
    session.key(Key::Enter);
    wait_for_tabs(session, 1);
}

fn restore(session: &mut Session, name: &str) {
    session.click_label("Restore a deleted level");
    session.click_label(&format!("Restore {name}"));
}

#[test]
fn a_duplicate_has_the_unsaved_changes_and_the_clear_run_and_comes_next() {
    let mut session = game(ABC, &[("g/a.run", b"9 right"), ("g/A copy.run", b"theirs")]);
    draw(&mut session);
    let edited = session.bytes();
    session.click_label("Duplicate level");
    wait_for_tabs(&mut session, 2);
    assert_eq!(
        listed(&session),
        ["a.tmx", "a copy 2.tmx", "b.tmx", "c.tmx"]
    );
    assert_eq!(fs::read(session.tab().path()).unwrap(), edited);
    assert_eq!(read(session.dir(), "g/a copy 2.run"), "9 right");
    assert_eq!(read(session.dir(), "g/a.tmx"), map_with(""));
}

#[test]
fn the_duplicate_of_a_world_has_rooms_of_its_own() {
    let mut session = game("levels = ['w.world']", &[("g/w.world", WORLD)]);
    session.action(ActionId::DUPLICATE_LEVEL);
    wait_for_tabs(&mut session, 2);
    assert_eq!(listed(&session), ["w.world", "w copy/w copy.world"]);
    draw(&mut session);
    session.action(ActionId::SAVE_ALL);
    assert_eq!(read(session.dir(), "g/b.tmx"), map_with(""));
    assert_ne!(read(session.dir(), "g/w copy/b.tmx"), map_with(""));
    delete(&mut session);
    assert!(!has(&session, "w copy") && has(&session, "b.tmx"));
}

#[test]
fn a_deleted_level_comes_back_with_its_unsaved_changes_even_after_a_restart() {
    let mut session = game(ABC, &[("g/a.run", b"9 right")]);
    draw(&mut session);
    let edited = session.bytes();
    session.fill("Game title", "Mine");
    session.click_label("Delete level…");
    session.click_label("Cancel");
    assert!(has(&session, "a.tmx") && listed(&session).len() == 3);

    delete(&mut session);
    assert!(!has(&session, "a.tmx") && !has(&session, "a.run"));
    assert_eq!(session.editor().title(), "b.tmx* - Mine - Jumpline");
    let on_disk = read(session.dir(), "g/game.toml");
    assert!(on_disk.contains("Old") && !on_disk.contains("a.tmx"));
    session.action(ActionId::SAVE);
    assert!(!is_unsaved(&session));

    let dir = session.into_dir();
    _ = fs::remove_dir_all(dir.path().join(".data"));
    let mut session = Session::in_dir(dir, Some("g"));
    wait_for_tabs(&mut session, 1);
    session.click_label("Levels panel");
    fs::write(session.dir().join("g/a.tmx"), "another").unwrap();
    restore(&mut session, "a.tmx");
    assert!(session.has_notice("has taken this name") && !has(&session, "a.run"));
    fs::remove_file(session.dir().join("g/a.tmx")).unwrap();
    restore(&mut session, "a.tmx");
    wait_for_tabs(&mut session, 2);
    assert_eq!(session.bytes(), edited);
    assert_eq!(listed(&session), ["b.tmx", "c.tmx", "a.tmx"]);
    assert!(has(&session, "a.run") && !has(&session, ".deleted"));
}

#[test]
fn a_file_that_something_else_uses_stays() {
    let other: &[u8] = br#"{"maps":[{"fileName":"../c.tmx"}]}"#;
    let map = map_with("");
    let files = [
        ("g/w.world", WORLD),
        ("g/w.run", b"9 right"),
        ("g/w.tmx", map.as_bytes()),
        ("outside.tmx", map.as_bytes()),
        ("g/old/unlisted.world", other),
    ];
    for (toml, gone, kept) in [
        (
            "levels = ['w.world', 'a.tmx']",
            "w.world w.run b.tmx",
            "c.tmx",
        ),
        (
            "levels = ['w.world', 'b.tmx', 'w.tmx']",
            "w.world",
            "b.tmx w.run",
        ),
        (
            "levels = ['w.world', 'a.tmx']\nbackdrop = 'w.world'",
            "",
            "w.world b.tmx",
        ),
        (
            "levels = ['a.tmx', 'b.tmx']\nbackdrop = 'a.tmx'",
            "",
            "a.tmx",
        ),
        ("levels = ['c.tmx', 'a.tmx']", "", "c.tmx"),
        ("levels = ['../outside.tmx', 'a.tmx']", "", "../outside.tmx"),
    ] {
        let mut session = game(toml, &files);
        let rest = listed(&session)[1..].to_vec();
        delete(&mut session);
        assert_eq!(listed(&session), rest, "{toml}");
        assert!(
            gone.split_whitespace().all(|it| !has(&session, it)),
            "{toml}"
        );
        assert!(
            kept.split_whitespace().all(|it| has(&session, it)),
            "{toml}"
        );
    }
}

#[test]
fn nothing_is_deleted_while_a_world_that_may_use_it_cannot_be_read() {
    let mut session = game(ABC, &[("g/w.world", b"{")]);
    delete(&mut session);
    assert!(session.has_notice("w.world") && has(&session, "a.tmx"));
    assert_eq!(listed(&session).len(), 3);
}

#[test]
fn a_delete_that_fails_leaves_everything_as_it_was() {
    let mut session = game(ABC, &[]);
    make_read_only(&session.dir().join("g/game.toml"));
    delete(&mut session);
    assert!(has(&session, "a.tmx") && !has(&session, ".deleted"));
    assert!(session.has_label("Cancel") && listed(&session).len() == 3);
}
