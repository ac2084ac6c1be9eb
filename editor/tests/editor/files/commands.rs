//! `jumpline new` and `jumpline edit`.

use std::sync::Arc;

use jumpline_game::{Run, Stage, StageOptions, Status, replay};
use jumpline_level::files::Disk;
use jumpline_level::level::Level;
use tempfile::TempDir;

use super::*;
use crate::support::{Ending, jumpline, program, write};

#[test]
fn a_new_game_can_be_won_and_never_replaces_anything() {
    let folder = TempDir::new().unwrap();
    let made = Ending::of(program(&folder).args(["new", "games/Zoë's game"]));
    assert_eq!((made.code, &*made.errors), (Some(0), ""));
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

    let Ending { code, errors, .. } = jumpline(&folder, "new games");
    assert_eq!(code, Some(2));
    assert!(
        errors.contains("games: this folder is not empty"),
        "{errors}"
    );
}

#[test]
fn edit_saves_in_place_or_elsewhere_and_all_or_nothing() {
    let folder = TempDir::new().unwrap();
    let dir = folder.path();
    let old = map_with(r#"<object id="3" template="a.tx" x="8" y="0"/>"#);
    let remove = r#"{"op":"remove_object","id":3}"#;
    fs::create_dir(dir.join("out")).unwrap();
    write(dir, "a.tmx", &old);
    write(dir, "none.json", "[]");
    write(dir, "move.json", r#"[{"op":"move_object","id":3,"dx":16}]"#);
    write(dir, "bad.json", format!("[{remove},\n{remove}]"));

    let refusal = "error: bad.json:2:1: edit 2 (remove_object): there is no object with id 3\n";
    let refused = jumpline(dir, "edit a.tmx bad.json");
    assert_eq!((refused.code, &*refused.errors), (Some(2), refusal));
    for args in ["none.json -o b.tmx", "move.json -o out/c.tmx"] {
        assert_eq!(jumpline(dir, &format!("edit a.tmx {args}")).code, Some(0));
    }
    assert_eq!([read(dir, "a.tmx"), read(dir, "b.tmx")], [&*old; 2]);

    assert_eq!(jumpline(dir, "edit ./a.tmx move.json").code, Some(0));
    let moved = old.replace("x=\"8\"", "x=\"24\"");
    assert_eq!(
        [read(dir, "a.tmx"), read(dir, "out/c.tmx")],
        [moved.clone(), moved.replace("a.tx", "../a.tx")]
    );
}
