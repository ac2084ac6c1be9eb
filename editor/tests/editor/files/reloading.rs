//! Files that another program changes while they are open.

use std::fs;

use super::*;
use jumpline::ActionId;

const THEIRS: &str = r#"<object id="50" type="coin" x="0" y="0" width="8" height="8"/>"#;

fn has_theirs(session: &Session) -> bool {
    session.level().object_by_id(50).is_some()
}

#[test]
fn a_level_with_no_edits_reloads_and_a_damaged_one_does_not() {
    let mut session = Session::new();
    fs::write(session.tab().path(), map_with(THEIRS)).unwrap();
    session.wait_until(has_theirs);
    assert!(!is_unsaved(&session));

    fs::write(session.tab().path(), "<map").unwrap();
    session.wait_until(|session| session.has_notice("was not reloaded"));
    fs::remove_file(session.tab().path()).unwrap();
    session.wait_until(is_unsaved);
    session.action(ActionId::SAVE);
    assert_eq!(read(session.dir(), "level.tmx"), map_with(THEIRS));
}

#[test]
fn when_both_sides_changed_reloading_can_be_undone() {
    let mut session = Session::new();
    draw(&mut session);
    let ours = session.bytes();
    fs::write(session.tab().path(), map_with(THEIRS)).unwrap();
    session.wait_for_label("Keep Mine");
    assert_eq!(session.bytes(), ours);
    session.click_label("Reload");
    assert!(has_theirs(&session) && !is_unsaved(&session));
    session.undo();
    assert_eq!(session.bytes(), ours);
}

#[test]
fn saving_asks_before_it_replaces_what_it_has_not_seen() {
    for (theirs, warning) in [
        (map_with(THEIRS), None),
        ("<<<<<<< HEAD".into(), Some("was not reloaded")),
    ] {
        let mut session = Session::new();
        draw(&mut session);
        fs::write(session.tab().path(), &theirs).unwrap();
        session.wait_until(|session| {
            warning.map_or(session.has_label("Keep Mine"), |it| session.has_notice(it))
        });
        session.frames(2);
        session.key(Key::Escape);
        session.action(ActionId::SAVE);
        assert_eq!(read(session.dir(), "level.tmx"), theirs);
        session.click_label("Overwrite");
        assert_eq!(read(session.dir(), "level.tmx").as_bytes(), session.bytes());
        assert!(!is_unsaved(&session));
    }
}

#[test]
fn images_tilesets_and_the_game_reload() {
    let png = |width| png(width, 32);
    let tsx = |name: &str| {
        format!(
            r#"<tileset name="{name}" tilewidth="32" tileheight="32"><image source="t.png"/></tileset>"#
        )
    };
    let tmx = map_with("").replace(
        " <objectgroup",
        " <tileset firstgid=\"1\" source=\"art/t.tsx\"/>\n <objectgroup",
    );
    let (first_png, first_tsx) = (png(32), tsx("old"));
    let files = [
        ("a.tmx", tmx.as_bytes()),
        ("art/t.tsx", first_tsx.as_bytes()),
        ("art/t.png", &first_png),
        ("game.toml", b"title = 'Old'"),
    ];
    let mut session = Session::with_files(&files, "a.tmx");
    let width = |session: &Session| {
        let tileset = &session.level().tilesets()[0].tileset;
        tileset.image().unwrap().size()[0]
    };

    fs::write(session.dir().join("game.toml"), "title = 'New'").unwrap();
    session.wait_until(|session| session.editor().title() == "a.tmx - New - Jumpline");
    fs::write(session.dir().join("art/t.tsx"), tsx("new")).unwrap();
    session.wait_until(|session| session.level().tilesets()[0].tileset.name() == "new");
    fs::write(session.dir().join("art/t.png"), &png(64)[..50]).unwrap();
    session.wait_until(|session| session.has_problem("last good"));
    assert_eq!(width(&session), 32);
    fs::write(session.dir().join("art/t.png"), png(64)).unwrap();
    session.wait_until(|session| width(session) == 64);
}

#[test]
fn an_answer_is_about_the_file_as_it_is_now() {
    for reply in ["Reload", "Keep Mine"] {
        let mut session = Session::new();
        draw(&mut session);
        let ours = session.bytes();
        write_at_once(session.tab().path(), &map_with(THEIRS));
        session.wait_for_label(reply);
        write_at_once(session.tab().path(), &map_with(""));
        session.click_label(reply);
        session.action(ActionId::SAVE);
        let expected = match reply {
            "Reload" => map_with("").into_bytes(),
            _ => ours,
        };
        assert_eq!(session.bytes(), expected);
        assert_eq!(fs::read(session.tab().path()).unwrap(), expected);
    }
}

#[test]
fn overwrite_and_replace_give_up_only_the_version_that_was_asked_about() {
    let mut session = Session::new();
    draw(&mut session);
    write_at_once(session.tab().path(), "<<<<<<< first");
    session.action(ActionId::SAVE);
    write_at_once(session.tab().path(), "<<<<<<< second");
    session.click_label("Overwrite");
    assert_eq!(read(session.dir(), "level.tmx"), "<<<<<<< second");
    session.wait_for_label("Overwrite");
    session.key(Key::Escape);

    fs::write(session.dir().join("b.tmx"), "first").unwrap();
    session.action(ActionId::SAVE_AS);
    answer(&mut session, "File", "b.tmx");
    fs::write(session.dir().join("b.tmx"), "second").unwrap();
    session.click_label("Replace");
    assert_eq!(read(session.dir(), "b.tmx"), "second");
}

#[test]
#[cfg(unix)]
fn a_write_while_our_temporary_file_exists_is_asked_about() {
    let mut session = Session::new();
    draw(&mut session);
    // Holding the folder stops the save between its temporary file and its rename.
    let folder = fs::File::open(session.dir()).unwrap();
    folder.lock().unwrap();
    session.harness.state_mut().run(ActionId::SAVE);
    let is_draft = |entry: fs::DirEntry| entry.path().extension().is_some_and(|it| it == "tmp");
    while !fs::read_dir(session.dir()).unwrap().flatten().any(is_draft) {
        assert!(session.editor().files().is_busy(), "the save did not wait");
        session.harness.step();
    }
    write_at_once(session.tab().path(), &map_with(THEIRS));
    drop(folder);
    session.wait_for_label("Reload");
    assert_eq!(read(session.dir(), "level.tmx"), map_with(THEIRS));
}

#[test]
fn an_outside_change_to_the_game_merges_with_unsaved_changes_to_other_keys() {
    let theirs = format!("# theirs\n{ABC}[tuning]\ngravity = 900\n");
    for saves_at_once in [false, true] {
        let mut session = game(ABC, &[]);
        session.fill("Game title", "Mine");
        let path = session.dir().join("g/game.toml");
        write_at_once(&path, &theirs);
        if !saves_at_once {
            session.wait_until(|session| session.has_notice("merged"));
            assert!(is_unsaved(&session) && fs::read_to_string(&path).unwrap() == theirs);
        }
        session.action(ActionId::SAVE);
        let both = theirs.replace("'Old'", "\"Mine\"");
        assert_eq!(fs::read_to_string(&path).unwrap(), both);
        assert!(!is_unsaved(&session) && !session.has_label("Reload"));
        session.undo();
        let game = session.level().game().unwrap();
        assert!(game.title() == Some("Mine") && game.tuning().is_empty());
    }
}

#[test]
fn two_changes_to_one_key_of_the_game_are_asked_about() {
    for theirs in [
        ABC.replace("Old", "Theirs"),
        ABC.replace("title = 'Old'", ""),
    ] {
        let mut session = game(ABC, &[]);
        session.fill("Game title", "Mine");
        write_at_once(&session.dir().join("g/game.toml"), &theirs);
        session.wait_for_label("Keep Mine");
        assert_eq!(session.level().game().unwrap().title(), Some("Mine"));
    }
}
