//! Renaming a level, and undoing that.

use super::*;
use jumpline::ActionId;

fn rename(session: &mut Session, name: &str) {
    session.action(ActionId::RENAME_LEVEL);
    answer(session, "File name", name);
}

fn names(session: &Session) -> Vec<String> {
    let entries = fs::read_dir(session.dir().join("g")).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn a_rename_is_undone_and_redone_among_the_other_steps() {
    let mut session = game(ABC, &[("g/a.run", b"30 right\n")]);
    let before = names(&session);
    draw(&mut session);
    session.click_label("Play level later");
    rename(&mut session, "z");
    draw(&mut session);
    let (after, edited) = (names(&session), session.bytes());
    assert_eq!(after, ["b.tmx", "c.tmx", "game.toml", "z.run", "z.tmx"]);

    (0..4).for_each(|_| session.action(ActionId::UNDO));
    assert_eq!(
        (names(&session), session.tab().name()),
        (before, "a.tmx".into())
    );
    assert_eq!(read(session.dir(), "g/game.toml"), ABC);
    assert!(session.steps().is_empty() && !is_unsaved(&session));

    (0..4).for_each(|_| session.action(ActionId::REDO));
    assert_eq!((names(&session), session.bytes()), (after, edited));
    assert_eq!(listed(&session), ["b.tmx", "z.tmx", "c.tmx"]);
    session.action(ActionId::SAVE);
    assert!(!is_unsaved(&session));
}

#[test]
fn undoing_a_rename_replaces_no_file_that_has_taken_the_old_name() {
    let mut session = game(ABC, &[]);
    rename(&mut session, "z");
    fs::write(session.dir().join("g/a.tmx"), "theirs").unwrap();
    session.action(ActionId::UNDO);
    assert!(session.has_notice("keeps its name") && session.tab().name() == "z.tmx");
    assert_eq!(read(session.dir(), "g/a.tmx"), "theirs");
}

#[test]
fn every_reference_follows_a_rename() {
    for (toml, levels) in [
        (
            "backdrop = './a.tmx'\nlevels = ['a.tmx', 'b.tmx', './a.tmx']\n",
            &["z.tmx", "b.tmx", "z.tmx"][..],
        ),
        ("backdrop = 'a.tmx'\nlevels = ['b.tmx']\n", &["b.tmx"]),
    ] {
        let mut session = game(toml, &[("g/A.RUN", b"30 right\n")]);
        session.action(ActionId::OPEN);
        answer(
            &mut session,
            "A .tmx or .world file, or a game's folder",
            "g/a.tmx",
        );
        session.wait_until(|session| session.tab().name() == "a.tmx");
        rename(&mut session, "z");
        let game = session.level().game().unwrap();
        assert_eq!(game.backdrop(), Some("z.tmx"));
        assert_eq!(game.levels(), levels);
        assert_eq!(
            read(session.dir(), "g/game.toml").as_bytes(),
            game.to_bytes()
        );
        assert_eq!(read(session.dir(), "g/z.run"), "30 right\n");
        session.action(ActionId::UNDO);
        assert_eq!(read(session.dir(), "g/game.toml"), toml);
    }
}

#[test]
fn a_level_may_change_the_case_of_its_own_name_and_not_take_anothers() {
    let mut session = game(ABC, &[("g/a.run", b"30 right\n")]);
    rename(&mut session, "B");
    assert_eq!(session.tab().name(), "a.tmx");
    answer(&mut session, "File name", "A");
    assert_eq!(
        names(&session),
        ["A.run", "A.tmx", "b.tmx", "c.tmx", "game.toml"]
    );
    assert_eq!(listed(&session)[0], "A.tmx");
    session.action(ActionId::UNDO);
    assert_eq!(read(session.dir(), "g/game.toml"), ABC);
}

#[test]
fn a_rename_does_not_make_an_outside_change_count_as_seen() {
    let mut session = game(ABC, &[]);
    session.fill("Game title", "Mine");
    session.frames(3);
    write_at_once(
        &session.dir().join("g/game.toml"),
        &format!("# theirs\n{}", ABC.replace("Old", "Theirs")),
    );
    session.wait_for_label("Keep Mine");
    session.click_label("Cancel");
    rename(&mut session, "z");
    session.wait_for_label("Keep Mine");
    session.click_label("Cancel");
    session.action(ActionId::SAVE);
    let on_disk = read(session.dir(), "g/game.toml");
    assert!(
        session.has_label("Overwrite") && on_disk.contains("# theirs") && on_disk.contains("z.tmx")
    );
}
