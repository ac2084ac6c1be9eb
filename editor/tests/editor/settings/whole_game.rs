//! Play Whole Game.

use std::fs::File;
use std::process::Command;

use jumpline::Launch;
use jumpline::features::settings::Unsaved;
use jumpline_level::files::Files;

use super::*;
use crate::support::{Window, jumpline, write};

/// What F4 starts, once the title and the level have unsaved changes.
fn launch(session: &mut Session) -> Launch {
    session.key(Press::R);
    session.drag([256.0, 96.0], [384.0, 128.0]);
    open(session);
    session.fill("Title", "Unsaved");
    session.key(Press::F4);
    session.workspace().withheld_launch().unwrap().clone()
}

#[test]
fn the_game_is_handed_what_is_unsaved_and_nothing_is_written() {
    let mut session = desk();
    let input = launch(&mut session).input;
    let (files, folder) = (Unsaved::parse(&input).unwrap(), session.dir().join("g"));
    let read = |name| files.read(&folder.join(name)).unwrap();
    assert_eq!(read("a.tmx"), session.bytes());
    assert_eq!(read("game.toml"), game(&session).to_bytes());
    assert_eq!(read("t.tsx"), TILESET);
    assert_eq!(fs::read(folder.join("game.toml")).unwrap(), GAME.as_bytes());
    assert!(Unsaved::parse(&input[..input.len() - 1]).is_err());
    let alone = jumpline(&folder, "try-out game.toml");
    assert!(alone.code == Some(2) && alone.errors.contains("unsaved changes"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_editor_itself_plays_it_and_leaves_real_saves_alone() {
    let mut session = desk();
    let Launch { args, input, .. } = launch(&mut session);
    let (dir, save) = (session.dir(), "saves/jumpline-unsaved/save.json");
    write(dir, "input", input);
    // The real game sets a save that it cannot read aside as it starts.
    write(dir, save, "not JSON");
    let mut editor = Command::new(env!("CARGO_BIN_EXE_jumpline"));
    editor.args(args).env("XDG_DATA_HOME", dir.join("saves"));
    let window = Window::of(
        editor.stdin(File::open(dir.join("input")).unwrap()),
        "Unsaved",
    );
    assert_eq!(window.title(), "Unsaved");
    assert_eq!(fs::read(dir.join(save)).unwrap(), b"not JSON");
}
