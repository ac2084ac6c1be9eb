//! Lists of edits for a world.

use jumpline_level::Error;
use jumpline_level::edit::EditList;

use crate::support::*;

fn editor() -> Editor {
    Editor::new(load(&[
        (WORLD, &row(&["a.tmx"])),
        ("game.toml", GAME),
        ("a.tmx", &room(SPAWN)),
        ("spare.tmx", &room(GOAL)),
    ]))
}

fn apply(editor: &mut Editor, level: &str, edits: &str) -> Result<(), Error> {
    let list = EditList::parse(edits.as_bytes(), "e.json".as_ref(), level.as_ref())?;
    let applied = list.apply_to_level(&mut editor.documents);
    editor.world = editor.world.updated(&editor.documents);
    applied.map(drop)
}

#[test]
fn each_edit_may_name_a_room_that_those_before_it_made() {
    let mut editor = editor();
    let edits = r#"[
        {"op": "add_room", "room": "b.tmx", "x": 160, "y": 0, "width": 4, "height": 5},
        {"op": "add_object", "room": "b.tmx", "class": "door", "x": 8, "y": 8, "width": 8,
         "height": 8, "properties": {"to": "a.tmx#in"}},
        {"op": "add_room", "room": "s/c.tmx", "x": 0, "y": 80, "copy_of": "b.tmx"},
        {"op": "add_room", "room": "spare.tmx", "x": 0, "y": 0},
        {"op": "move_room", "room": "spare.tmx", "y": -80},
        {"op": "resize_map", "room": "c.tmx", "left": 1},
        {"op": "rename_room", "room": "a.tmx", "to": "hall.tmx"},
        {"op": "remove_room", "room": "b.tmx"},
        {"op": "start_in_room", "room": "spare.tmx"},
        {"op": "set_title", "title": "Caves"}
    ]"#;
    apply(&mut editor, WORLD, edits).unwrap();
    assert_eq!(
        places(&editor.world),
        "spare.tmx@0,-80 hall.tmx@0,0 s/c.tmx@-16,80"
    );
    assert_eq!(
        editor.unsaved(),
        "-a.tmx game.toml hall.tmx s/c.tmx w.world"
    );
    assert!(editor.text("s/c.tmx").contains("hall.tmx#in"));
}

#[test]
fn one_refused_edit_leaves_every_file_as_it_was() {
    #[rustfmt::skip]
    let cases = [
        (r#""op": "remove_object", "id": 1"#, "`room` is missing"),
        (r#""op": "remove_object", "room": "aa.tmx", "id": 1"#, "no room aa.tmx; did you mean `a.tmx`?"),
        (r#""op": "remove_object", "room": "a.tmx", "id": 9"#, "a.tmx: there is no object with id 9"),
        (r#""op": "set_title", "room": "a.tmx", "title": "x""#, "can have no `room`"),
        (r#""op": "move_room", "room": "a.tmx", "dx": 1"#, "unknown field `dx`"),
        (r#""op": "move_room", "room": "a.tmx", "x": 0.5"#, "`x`: "),
        (r#""op": "drop_room", "room": "a.tmx""#, "there is no such op"),
        (r#""op": "add_room", "room": "a.tmx", "x": 0, "y": 0"#, "has the room a.tmx already"),
        (r#""op": "add_room", "room": "n.tmx", "x": 0, "y": 0"#, "there is no file n.tmx"),
        (r#""op": "add_room", "room": "spare.tmx", "x": 0, "y": 0, "copy_of": "a.tmx""#, "already"),
        (r#""op": "rename_room", "room": "a.tmx", "to": "game.toml""#, "must end in .tmx"),
    ];
    for (fields, expected) in cases {
        let mut editor = editor();
        let edits =
            format!("[{{\"op\": \"move_room\", \"room\": \"a.tmx\", \"x\": 5}},\n{{{fields}}}]");
        let error = apply(&mut editor, WORLD, &edits).unwrap_err().to_string();
        assert!(
            error.starts_with("e.json:2:1: edit 2") && error.contains(expected),
            "{error}"
        );
        assert_eq!(editor.unsaved(), "");
    }
    let error = apply(
        &mut editor(),
        "a.tmx",
        r#"[{"op": "remove_room", "room": "a.tmx"}]"#,
    );
    assert!(
        error
            .unwrap_err()
            .cause()
            .contains("only a world has rooms")
    );
}
