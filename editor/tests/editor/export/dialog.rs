use egui::{Key, Modifiers};
use jumpline_game::pack::Pack;
use jumpline_level::files::Files;

use super::{GAME, LEVEL, RUNTIME};
use crate::support::Session;

fn open_game(level: &str) -> Session {
    let files: [(&str, &[u8]); 3] = [
        ("game.toml", GAME.as_bytes()),
        ("levels/a.tmx", level.as_bytes()),
        ("runtime", RUNTIME),
    ];
    Session::with_files(&files, "levels/a.tmx")
}

#[test]
fn unsaved_changes_are_saved_and_then_exported() {
    let mut session =
        open_game(&LEVEL.replace(r#"<tileset firstgid="1" source="../../shared/t.tsx"/>"#, ""));
    session.key(Key::R);
    session.drag([32.0, 256.0], [128.0, 288.0]);
    session.chord(Modifiers::COMMAND, Key::E);
    assert!(session.has_label("Save All and Export"));
    session.fill("Runtime", "runtime");
    session.wait_until(|session| session.has_label("Copy the command"));

    let pack = Pack::attached_to(&session.dir().join("export/Walk"))
        .unwrap()
        .unwrap();
    assert_eq!(pack.read("levels/a.tmx".as_ref()).unwrap(), session.bytes());
}

#[test]
fn a_missing_file_is_shown_and_nothing_is_exported() {
    let mut session = open_game(LEVEL);
    session.chord(Modifiers::COMMAND, Key::E);
    session.click_label("Export Game");
    session.wait_until(|session| session.has_label("Nothing was exported."));
    assert!(!session.dir().join("export").exists());
}
