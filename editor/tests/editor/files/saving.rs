//! New, Open, Save, Save As, and the questions before closing.

use std::fs;

use egui::{Key, Modifiers};

use super::*;
use jumpline::ActionId;

#[test]
fn saving_clears_the_star_and_undo_brings_it_back() {
    let mut session = Session::new();
    draw(&mut session);
    assert!(is_unsaved(&session));
    session.chord(Modifiers::COMMAND, Key::S);
    assert_eq!(read(session.dir(), "level.tmx").as_bytes(), session.bytes());
    assert!(!is_unsaved(&session));
    session.undo();
    assert!(is_unsaved(&session));
}

#[test]
fn a_new_level_is_named_when_it_is_first_saved_and_is_then_a_recent_file() {
    let mut session = Session::empty();
    session.action(ActionId::NEW_LEVEL);
    session.click_label("Create");
    assert!(session.tab().is_untitled() && session.level().problems().is_empty());
    draw(&mut session);
    session.action(ActionId::CLOSE_LEVEL);
    session.click_label("Save");
    answer(&mut session, "File", "maps/été");
    assert!(session.workspace().tab().is_none());
    assert_eq!(
        read(session.dir(), "maps/été.tmx")
            .matches("<object ")
            .count(),
        4
    );

    let mut session = Session::in_dir(session.into_dir(), None);
    session.click_label("été.tmx");
    wait_for_tabs(&mut session, 1);
}

#[test]
fn save_as_rewrites_paths_keeps_history_and_asks_before_replacing() {
    let old = map_with(r#"<object id="1" template="a.tx" x="0" y="0"/>"#);
    let files = [("level.tmx", &*old), ("sub/b.tmx", "precious")];
    let mut session = Session::with_texts(&files, "level.tmx");
    draw(&mut session);
    session.action(ActionId::SAVE_AS);
    answer(&mut session, "File", "sub/b.tmx");
    assert_eq!(read(session.dir(), "sub/b.tmx"), "precious");
    session.click_label("Replace");
    assert_eq!(read(session.dir(), "sub/b.tmx").as_bytes(), session.bytes());
    assert_eq!(
        (
            session.editor().title().as_str(),
            read(session.dir(), "level.tmx")
        ),
        ("b.tmx - Jumpline", old.clone())
    );
    session.undo();
    assert_eq!(session.bytes(), old.replace("a.tx", "../a.tx").as_bytes());
}

#[test]
fn a_failed_save_says_why_and_keeps_the_file_the_edits_and_the_tab() {
    let mut session = Session::new();
    draw(&mut session);
    make_read_only(session.tab().path());
    session.action(ActionId::CLOSE_LEVEL);
    session.click_label("Save");
    assert!(
        session.has_notice("level.tmx: cannot save: the file is read-only") && is_unsaved(&session)
    );
    assert_eq!(read(session.dir(), "level.tmx"), map_with(""));
}

#[test]
fn closing_the_window_asks_first() {
    let mut session = Session::new();
    draw(&mut session);
    session.try_to_close();
    session.frames(2);
    session.click_label("Cancel");
    assert!(!session.editor().files().is_quitting());

    session.action(ActionId::QUIT);
    session.click_label("Don't Save");
    assert!(session.editor().files().is_quitting());
    assert_eq!(read(session.dir(), "level.tmx"), map_with(""));
}

#[test]
fn levels_open_by_dialog_or_by_drop_and_a_bad_one_says_why() {
    let good = map_with("");
    let files = [
        ("a.tmx", &*good),
        ("b.tmx", &good),
        ("cut.tmx", &good[..230]),
    ];
    let mut session = Session::with_texts(&files, "a.tmx");
    session.action(ActionId::OPEN);
    answer(
        &mut session,
        "A .tmx or .world file, or a game's folder",
        "cut.tmx",
    );
    session.wait_until(|session| session.has_notice("truncated"));
    for name in ["b.tmx", "b.tmx", "a.tmx"] {
        session.drop_files(&[name]);
        session.frames(1);
        wait_for_tabs(&mut session, 2);
        assert_eq!(session.tab().name(), name);
    }
    let tileset = session.dir().join("t.tsx");
    fs::write(&tileset, "<tileset name='t' tilewidth='8' tileheight='8'/>").unwrap();
    session.drop_files(&["t.tsx"]);
    session.wait_until(|session| !session.steps().is_empty());
    assert_eq!(session.steps(), ["Import Tileset"]);
}
