//! Renaming a room or a world takes along all that refers to it.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use jumpline_level::files::{Disk, Files};
use jumpline_level::save::{Batch, Replace};
use jumpline_level::world::World;

use crate::support::*;

fn rename(editor: &mut Editor, room: &str, to: impl AsRef<Path>) {
    let edits = (editor.world).renaming(editor.id(room), to.as_ref(), &editor.documents);
    editor.step(&edits.expect("the name is free"));
}

/// Each `to` between rooms, as `room>target#object`.
fn doors(world: &World) -> String {
    let mut doors = Vec::new();
    for room in world.rooms() {
        for (file, object) in room.level.iter().flat_map(|level| level.exits()) {
            let target = world
                .target_room(room.id, file)
                .map(|id| &*world.room(id).name);
            doors.push(format!("{}>{}#{object}", room.name, target.unwrap_or("?")));
        }
    }
    doors.sort();
    doors.join(" ")
}

#[test]
fn every_to_follows_a_room_wherever_it_is_written() {
    let tileset = |attributes: &str, to| {
        let tile = format!(r#"<tile id="0" type="door">{}</tile>"#, property("to", to));
        format!(r#"<tileset {attributes} name="t" tilewidth="16" tileheight="16">{tile}</tileset>"#)
    };
    let head = r#"<tileset firstgid="1" source="t.tsx"/>"#.to_owned()
        + &tileset(r#"firstgid="2""#, "cave.tmx#embedded");
    let objects = thing("door", "To", r"s\cave.tmx#object")
        + r#"<object gid="1" width="9" height="9"/><object gid="2" width="9" height="9"/>
             <object template="o.tx"/><object type="hatch" width="9" height="9"/>"#;
    let template = format!(
        "<template>\r\n {}</template>",
        thing("door", "to", "s/cave.tmx#template")
    );
    let game = "jumpline = 2\nlevels = ['w.world', 'x.world']\nbackdrop = 's/cave.tmx'\n\
                [kind.hatch]\nto = 's/cave.tmx#kind' # down\n";
    let mut editor = Editor::new(load(&[
        (WORLD, &row(&["a.tmx", "s/cave.tmx", "s/b.tmx", "s/c.tmx"])),
        ("x.world", &row(&["s/cave.tmx", "d.tmx"])),
        ("game.toml", game),
        ("a.tmx", &room_with(&head, &objects)),
        ("s/cave.tmx", &room(&thing("door", "to", "../a.tmx#back"))),
        ("s/b.tmx", &room(&thing("door", "to", "./cave.tmx#near"))),
        ("s/c.tmx", &room(&thing("door", "to", "b.tmx#shadowed"))),
        ("d.tmx", &room(&thing("door", "to", "s/cave.tmx#other"))),
        ("t.tsx", &tileset("", "s/cave.tmx#tile")),
        ("o.tx", &template),
        ("s/cave.run", "30 right"),
        ("w.run", "60 right"),
    ]));
    let sorted = |doors: &str| {
        let mut all = Vec::from_iter(doors.split(' ').map(String::from));
        all.sort();
        all
    };
    let before = doors(&editor.world);
    assert_eq!(
        (sorted(&before).len(), before.contains('?')),
        (8, false),
        "{before}"
    );

    rename(&mut editor, "cave.tmx", "b.tmx");
    assert_eq!(
        sorted(&doors(&editor.world)),
        sorted(&before.replace("s/cave.tmx", "b.tmx"))
    );
    assert_eq!(editor.text("o.tx"), template.replace("s/cave", "b"));
    assert_eq!(editor.text("b.run"), "30 right");
    assert!(editor.text("game.toml").contains("backdrop = \"b.tmx\""));
    assert!(editor.text("d.tmx").contains("\"b.tmx#other\""));
    let expected = "a.tmx b.run b.tmx d.tmx game.toml o.tx s/b.tmx s/c.tmx -s/cave.run \
                    -s/cave.tmx t.tsx w.world x.world";
    assert_eq!(editor.unsaved(), expected);

    editor.undo();
    assert_eq!([doors(&editor.world), editor.unsaved()], [&*before, ""]);
}

#[test]
fn the_worlds_run_moves_with_the_world_and_not_with_a_room_of_its_name() {
    let mut editor = Editor::new(load(&[
        (WORLD, &row(&["w.tmx"])),
        ("game.toml", GAME),
        ("w.tmx", &room(SPAWN)),
        ("w.run", "60 right"),
    ]));
    rename(&mut editor, "w.tmx", "a.tmx");
    assert_eq!(editor.unsaved(), "a.tmx game.toml -w.tmx w.world");
    editor.undo();
    editor.step(&(editor.world).renaming_itself("x.world".as_ref(), &editor.documents));
    assert_eq!(editor.unsaved(), "game.toml -w.run -w.world x.run x.world");
    assert!(editor.text("game.toml").contains("levels = [\"x.world\"]"));
    editor.undo();
    assert_eq!(editor.unsaved(), "");
}

#[test]
fn a_name_that_is_taken_is_refused_and_a_lost_room_is_pointed_at_its_file() {
    let map = room(SPAWN);
    let file = row(&["a.tmx", "b.tmx", "lost.tmx"]);
    let files = [
        (WORLD, &*file),
        ("a.tmx", &map),
        ("b.tmx", &map),
        ("found.tmx", &map),
    ];
    let mut editor = Editor::new(load(&files));
    for to in ["b.tmx", "B.tmx", "found.tmx", "a.world"] {
        let edits = (editor.world).renaming(editor.id("a.tmx"), to.as_ref(), &editor.documents);
        assert!(
            !edits.is_ok_and(|edits| editor.documents.apply(&edits).is_ok()),
            "{to}"
        );
    }
    rename(&mut editor, "lost.tmx", "found.tmx");
    assert_eq!(
        (editor.unsaved(), editor.world.problems()),
        (WORLD.into(), &[][..])
    );
}

#[test]
fn the_disk_follows_a_rename_and_its_undoing_at_each_save() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    for (name, text) in [
        (WORLD, row(&["a.tmx"])),
        ("a.tmx", room(SPAWN)),
        ("a.run", "9".into()),
    ] {
        fs::write(at(name), text).unwrap();
    }
    let mut editor = Editor::new(load_from(Arc::new(Disk), &at(WORLD)));
    let save = |editor: &mut Editor| {
        let (open, mut batch) = (editor.documents.clone(), Batch::default());
        for document in open.modified() {
            batch.document(document, Replace::saved(open.saved(document.path())));
            editor.documents.mark_saved(document.clone());
        }
        batch.commit().unwrap();
        assert_eq!(editor.unsaved(), "");
        Disk.names_in(folder.path())
    };
    rename(&mut editor, "a.tmx", at("b.tmx"));
    assert_eq!(save(&mut editor), ["b.run", "b.tmx", WORLD]);
    editor.undo();
    assert_eq!(save(&mut editor), ["a.run", "a.tmx", WORLD]);
    assert_eq!(fs::read_to_string(at(WORLD)).unwrap(), row(&["a.tmx"]));
    editor.redo();
    rename(&mut editor, "b.tmx", at("a.tmx"));
    assert_eq!(save(&mut editor), ["a.run", "a.tmx", WORLD]);
    assert_eq!(fs::read_to_string(at("a.tmx")).unwrap(), room(SPAWN));
}
