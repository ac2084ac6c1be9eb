//! `jumpline new` and `jumpline edit`.

use std::process::Command;
use std::sync::Arc;

use jumpline_game::{Run, Stage, StageOptions, Status, replay};
use jumpline_level::files::Disk;
use jumpline_level::level::Level;
use tempfile::TempDir;

use super::*;
use crate::support::map_with;

/// The exit code and the standard error of a command that is run in `folder`.
pub(super) fn jumpline(folder: &Path, args: &[&str]) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_jumpline"))
        .args(args)
        .current_dir(folder)
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn a_new_game_can_be_won_and_never_replaces_anything() {
    let folder = TempDir::new().unwrap();
    assert_eq!(
        jumpline(folder.path(), &["new", "games/Zoë's game"]),
        (0, String::new())
    );
    let path = folder.path().join("games/Zoë's game/levels/01.tmx");
    let level = Level::load(Arc::new(Disk), &path, None).unwrap();
    assert_eq!(
        (level.game().unwrap().title(), level.problems()),
        (Some("Zoë's game"), &[][..])
    );
    assert!(level.dependencies().iter().all(|file| file.is_file()));
    let stage = Stage::new(&level, &StageOptions::default()).unwrap();
    assert_eq!(
        replay(&stage, &Run::load(&Disk, &Run::path_beside(&path)).unwrap()).status(),
        Status::Won
    );

    let (code, error) = jumpline(folder.path(), &["new", "games"]);
    assert!(
        code == 2 && error.contains("games: this folder is not empty"),
        "{error}"
    );
}

#[test]
fn edit_saves_in_place_or_elsewhere_and_all_or_nothing() {
    let folder = TempDir::new().unwrap();
    let (dir, old) = (
        folder.path(),
        map_with(r#"<object id="3" template="a.tx" x="8" y="0"/>"#),
    );
    fs::create_dir(dir.join("out")).unwrap();
    fs::write(dir.join("a.tmx"), &old).unwrap();
    fs::write(dir.join("none.json"), "[]").unwrap();
    fs::write(
        dir.join("move.json"),
        r#"[{"op":"move_object","id":3,"dx":16,"dy":0}]"#,
    )
    .unwrap();
    fs::write(
        dir.join("bad.json"),
        "[{\"op\":\"remove_object\",\"id\":3},\n{\"op\":\"remove_object\",\"id\":3}]",
    )
    .unwrap();

    let refusal = "error: bad.json:2:1: edit 2 (remove_object): there is no object with id 3\n";
    assert_eq!(
        jumpline(dir, &["edit", "a.tmx", "bad.json"]),
        (2, refusal.into())
    );
    assert_eq!(
        jumpline(dir, &["edit", "a.tmx", "none.json", "-o", "b.tmx"]).0,
        0
    );
    assert_eq!(
        jumpline(dir, &["edit", "a.tmx", "move.json", "-o", "out/c.tmx"]).0,
        0
    );
    assert_eq!([read(dir, "a.tmx"), read(dir, "b.tmx")], [&*old; 2]);

    assert_eq!(jumpline(dir, &["edit", "./a.tmx", "move.json"]).0, 0);
    let moved = old.replace("x=\"8\"", "x=\"24\"");
    assert_eq!(
        [read(dir, "a.tmx"), read(dir, "out/c.tmx")],
        [moved.clone(), moved.replace("a.tx", "../a.tx")]
    );
}
