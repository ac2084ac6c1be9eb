//! A game's folder that is moved, replaced or deleted while it is open.

use super::*;
use jumpline::ActionId;

const TILESET: &str =
    r#"<tileset name="t" tilewidth="32" tileheight="32"><image source="t.png"/></tileset>"#;

/// A game with art inside its folder and outside, and unsaved edits to its level and its title.
fn edited_game() -> Session {
    let tilesets =
        r#"<tileset firstgid="1" source="art/t.tsx"/><tileset firstgid="9" source="../t.tsx"/>"#;
    let map = map_with("").replace("<objectgroup", &format!("{tilesets}<objectgroup"));
    let (tsx, png) = (TILESET.as_bytes(), png(64, 64));
    let files = [
        ("g/a.tmx", map.as_bytes()),
        ("g/art/t.tsx", tsx),
        ("g/art/t.png", &png),
        ("t.tsx", tsx),
        ("t.png", &png),
    ];
    let mut session = game(ABC, &files);
    session.fill("Game title", "New");
    draw(&mut session);
    session
}

fn move_game(session: &Session, to: &str) {
    let to = session.dir().join(to);
    fs::create_dir_all(to.parent().unwrap()).unwrap();
    fs::rename(session.dir().join("g"), to).unwrap();
}

#[track_caller]
fn assert_saved_in(session: &Session, folder: &str) {
    assert!(session.tab().path().starts_with(session.dir().join(folder)));
    assert_eq!(fs::read(session.tab().path()).unwrap(), session.bytes());
    assert!(read(session.dir(), &format!("{folder}/game.toml")).contains("New"));
    assert!(!is_unsaved(session));
}

#[test]
fn a_moved_folder_is_found_and_followed_with_its_edits_and_its_history() {
    for to in ["renamed", "deep/down/g"] {
        let mut session = edited_game();
        move_game(&session, to);
        session.wait_for_label("Follow");
        session.action(ActionId::SAVE);
        session.click_label("Follow");
        assert_saved_in(&session, to);
        assert!(session.level().dependencies().iter().all(|it| it.is_file()));
        assert!(!session.dir().join("g").exists());
        session.undo();
        session.undo();
        assert_eq!(session.level().game().unwrap().title(), Some("Old"));
    }
}

#[test]
fn save_as_into_the_moved_folder_keeps_the_paths_working() {
    // A hidden folder is not searched, so there the chosen file is the only clue.
    for to in ["renamed", ".hidden/g"] {
        let mut session = edited_game();
        move_game(&session, to);
        session.wait_until(|it| it.has_label("Follow") || it.has_notice("is gone"));
        session.frames(3);
        session.key(Key::Escape);
        session.action(ActionId::SAVE_AS);
        answer(&mut session, "File", &format!("{to}/copy.tmx"));
        assert_saved_in(&session, to);
        assert!(session.level().dependencies().iter().all(|it| it.is_file()));
        assert!(read(session.dir(), &format!("{to}/copy.tmx")).contains("\"art/t.tsx\""));
    }
}

#[test]
fn a_deleted_folder_can_be_written_again() {
    let mut session = edited_game();
    fs::remove_dir_all(session.dir().join("g")).unwrap();
    session.action(ActionId::SAVE);
    session.click_label("Follow");
    session.frames(2);
    assert!(is_unsaved(&session), "there is nothing to follow");
    session.click_label("Save in the Old Place");
    assert_saved_in(&session, "g");
}

#[test]
fn changes_are_still_noticed_after_the_folder_is_replaced() {
    let mut session = game(ABC, &[]);
    let folder = session.dir().join("g");
    let retitle = |session: &mut Session, folder: &Path, title: &str| {
        write_at_once(&folder.join("game.toml"), &ABC.replace("Old", title));
        session.wait_until(|session| session.editor().title().contains(title));
    };
    retitle(&mut session, &folder, "First");
    let next = session.dir().join("next");
    fs::create_dir(&next).unwrap();
    fs::write(next.join("a.tmx"), map_with("")).unwrap();
    fs::write(next.join("game.toml"), ABC.replace("Old", "Second")).unwrap();
    move_game(&session, "old");
    fs::rename(next, &folder).unwrap();
    session.wait_until(|session| session.editor().title().contains("Second"));
    retitle(&mut session, &folder, "Third");
    retitle(&mut session, &folder, "Fourth");
    assert!(!is_unsaved(&session) && !session.has_label("Follow"));
}

#[test]
fn a_file_that_fails_or_needs_an_answer_holds_up_no_other() {
    for is_read_only in [true, false] {
        let mut session = edited_game();
        let toml = session.dir().join("g/game.toml");
        if is_read_only {
            make_read_only(&toml);
        } else {
            write_at_once(&toml, "levels = [");
        }
        session.action(ActionId::SAVE);
        assert_eq!(fs::read(session.tab().path()).unwrap(), session.bytes());
        assert!(is_unsaved(&session) && !read(session.dir(), "g/game.toml").contains("New"));
    }
}
