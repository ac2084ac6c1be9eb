//! Each thing that is done to a room is one step, and touches no other room.

use jumpline_level::document::Map;
use jumpline_level::edit::{Edit, MapEdit, ObjectRef, TilesetEdit};
use jumpline_level::level::Role;
use jumpline_level::world::{World, WorldEdit};

use crate::support::*;

fn two_rooms() -> Editor {
    let file = r#"{"maps": [{"fileName": "a.tmx", "width": 160, "height": 80},
        {"fileName": "b.tmx", "x": 160, "width": 160, "height": 80}]}"#;
    Editor::new(load(&[
        (WORLD, file),
        ("a.tmx", &room(SPAWN)),
        ("b.tmx", &room(GOAL)),
    ]))
}

/// Three rooms in a row, each with a spawn.
fn patterned() -> Editor {
    let (file, map) = (by_pattern(), room(SPAWN));
    let rooms = ["r_0_0.tmx", "r_1_0.tmx", "r_2_0.tmx"].map(|name| (name, &*map));
    Editor::new(load(&[&rooms[..], &[(WORLD, &file)]].concat()))
}

fn blank(name: &str) -> Map {
    Map::new(name.as_ref(), [10, 5], [16, 16]).expect("a small map")
}

/// The names of the rooms whose levels are not those of `old`.
fn rebuilt(old: &World, new: &World) -> String {
    let rooms = new.rooms().iter().filter(|room| {
        let before = old
            .room_at(&room.path)
            .and_then(|id| old.room(id).level.as_ref());
        !before
            .zip(room.level.as_ref())
            .is_some_and(|(a, b)| a.is_same(b))
    });
    Vec::from_iter(rooms.map(|room| &*room.name)).join(" ")
}

#[test]
fn each_change_is_one_step_that_can_be_undone_and_redone() {
    type Change = fn(&Editor) -> Vec<Edit>;
    #[rustfmt::skip]
    let cases: [(Change, &str, &str, &str); 7] = [
        (|it| it.world.adding(blank("c.tmx"), [0.0, 80.0]),
            "a.tmx@0,0 b.tmx@160,0 c.tmx@0,80", "c.tmx w.world", "c.tmx"),
        (|it| it.world.duplicating(it.id("a.tmx"), "s/c.tmx".as_ref(), [9.0; 2]).unwrap(),
            "a.tmx@0,0 b.tmx@160,0 s/c.tmx@9,9", "s/c.tmx w.world", "s/c.tmx"),
        (|it| it.world.moving(it.id("b.tmx"), [-160.0, 16.0]),
            "a.tmx@0,0 b.tmx@-160,16", "w.world", ""),
        (|it| it.world.resizing(it.id("b.tmx"), [-1, 2, 0, 0]).unwrap(),
            "a.tmx@0,0 b.tmx@176,-32", "b.tmx w.world", "b.tmx"),
        (|it| it.world.removing(it.id("a.tmx"), &it.documents),
            "b.tmx@160,0", "w.world", ""),
        (|it| it.world.starting_in(it.id("b.tmx")),
            "b.tmx@160,0 a.tmx@0,0", "w.world", ""),
        (|it| it.world.renaming(it.id("a.tmx"), "c.tmx".as_ref(), &it.documents).unwrap(),
            "c.tmx@0,0 b.tmx@160,0", "-a.tmx c.tmx w.world", "c.tmx"),
    ];
    for (change, expected, unsaved, touched) in cases {
        let mut editor = two_rooms();
        let old = editor.world.clone();
        editor.step(&change(&editor));
        assert_eq!(rebuilt(&old, &editor.world), touched);
        for _ in 0..2 {
            assert_eq!(
                [places(&editor.world), editor.unsaved()],
                [expected, unsaved]
            );
            assert!(editor.world.rooms().iter().all(|it| it.level.is_some()));
            assert!(
                editor
                    .world
                    .updated(&editor.documents)
                    .is_same(&editor.world)
            );
            editor.undo();
            assert_eq!(
                [places(&editor.world), editor.unsaved()],
                [&*places(&old), ""]
            );
            editor.redo();
        }
    }
}

#[test]
fn an_entry_and_the_joins_follow_the_size_of_a_room() {
    let mut editor = two_rooms();
    let (a, before) = (editor.id("a.tmx"), editor.text(WORLD));
    assert_eq!(editor.world.joins(a).len(), 1);
    let cut = MapEdit::ResizeMap {
        left: 0,
        top: 0,
        right: -1,
        bottom: 0,
    };
    editor.step(&[Edit::new("a.tmx", cut)]);
    assert_eq!(editor.text(WORLD), before.replacen("160", "144", 1));
    assert_eq!(editor.world.joins(a), []);
    editor.undo();
    assert_eq!(
        (editor.unsaved(), editor.world.joins(a).len()),
        (String::new(), 1)
    );
}

#[test]
fn a_room_that_was_never_saved_leaves_no_file_and_takes_no_others() {
    let mut editor = two_rooms();
    editor.step(&editor.world.adding(blank("c.tmx"), [0.0; 2]));
    editor.step(&editor.world.removing(editor.id("c.tmx"), &editor.documents));
    assert_eq!(editor.unsaved(), WORLD);
    editor.undo();
    assert_eq!(editor.unsaved(), "c.tmx w.world");
    for name in ["b.tmx", "B.tmx", "C.tmx"] {
        let refusal = editor.documents.apply(&[Edit::create(blank(name))]);
        assert!(
            refusal.unwrap_err().to_string().contains("already"),
            "{name}"
        );
    }
}

#[test]
fn a_room_of_a_pattern_changes_alone_and_the_start_stays() {
    let mut editor = patterned();
    editor.step(&editor.world.moving(editor.id("r_2_0.tmx"), [0.0, 80.0]));
    assert_eq!(
        places(&editor.world),
        "r_0_0.tmx@0,0 r_2_0.tmx@0,80 r_1_0.tmx@160,0"
    );
    assert_eq!(messages(&editor.world), [""; 0]);

    let mut editor = patterned();
    editor.step(
        &editor
            .world
            .removing(editor.id("r_1_0.tmx"), &editor.documents),
    );
    assert_eq!(places(&editor.world), "r_0_0.tmx@0,0 r_2_0.tmx@320,0");
    // The pattern still takes new maps, saved or not.
    editor.step(&[Edit::create(blank("r_3_0.tmx"))]);
    assert_eq!(
        places(&editor.world),
        "r_0_0.tmx@0,0 r_2_0.tmx@320,0 r_3_0.tmx@480,0"
    );
    editor.undo();
    assert_eq!(editor.world.rooms().len(), 2);

    let mut editor = patterned();
    let to = "r_9_9.tmx".as_ref();
    editor.step(
        &editor
            .world
            .renaming(editor.id("r_1_0.tmx"), to, &editor.documents)
            .unwrap(),
    );
    assert_eq!(
        places(&editor.world),
        "r_0_0.tmx@0,0 r_9_9.tmx@160,0 r_2_0.tmx@320,0"
    );
    assert_eq!(messages(&editor.world), [""; 0]);
    editor.undo();
    assert_eq!(places(&editor.world), places(&patterned().world));
}

#[test]
fn a_room_that_is_listed_twice_can_be_listed_once() {
    let file = format!(
        r#"{{"maps": [{{"fileName": "r_1_0.tmx"}}, {{"fileName": "./r_1_0.tmx"}}], "patterns": [{PATTERN}]}}"#
    );
    let mut editor = Editor::new(load(&[(WORLD, &file), ("r_1_0.tmx", &room(SPAWN))]));
    assert_eq!(editor.world.problems().len(), 2);
    let room = "r_1_0.tmx".into();
    editor.step(&[Edit::new(WORLD, WorldEdit::ListOnce { room })]);
    assert_eq!(places(&editor.world), "r_1_0.tmx@0,0");
    assert_eq!(editor.world.problems(), []);
}

#[test]
fn an_edit_rebuilds_only_the_rooms_that_it_bears_on() {
    let exit = r#"<object id="5" name="exit" width="16" height="16"/>"#;
    let door = thing("door", "to", "c.tmx#exit").replace("<object", "<object id=\"3\"");
    let tiled = room_with(r#"<tileset firstgid="1" source="t.tsx"/>"#, "");
    let mut editor = Editor::new(load(&[
        (WORLD, &row(&["a.tmx", "b.tmx", "c.tmx"])),
        ("game.toml", GAME),
        ("a.tmx", &room(&door)),
        ("b.tmx", &tiled),
        ("c.tmx", &room(exit)),
        (
            "t.tsx",
            r#"<tileset name="t" tilewidth="16" tileheight="16"><tile id="0"/></tileset>"#,
        ),
    ]));
    let (object, [dx, dy], class) = (ObjectRef::Id(3), [1.0; 2], "coin".into());
    for (edit, expected) in [
        (
            Edit::new("a.tmx", MapEdit::MoveObject { object, dx, dy }),
            "a.tmx",
        ),
        (
            Edit::new("t.tsx", TilesetEdit::SetTileClass { tile: 0, class }),
            "b.tmx",
        ),
        (
            Edit::new("a.tmx", MapEdit::RemoveObject { object }),
            "a.tmx c.tmx",
        ),
    ] {
        let old = editor.world.clone();
        editor.step(&[edit]);
        assert_eq!(rebuilt(&old, &editor.world), expected);
    }
    let [b, c] = [1, 2].map(|index| editor.world.rooms()[index].level.clone().unwrap());
    assert_eq!(b.tilesets()[0].tileset.tile(0).unwrap().class(), "coin");
    assert_eq!(c.object_by_id(5).unwrap().role, Role::Goal);
}
