//! Undo, gestures, and what an edit is seen to touch.

use std::path::Path;

use jumpline_level::document::{ChunkPos, Gid, MapChanges};
use jumpline_level::edit::*;
use jumpline_level::game_file::GameEdit;

use crate::support::*;

fn nudge(path: &str, dx: f64) -> [Edit; 1] {
    [Edit::new(
        path,
        MapEdit::MoveObject {
            object: ObjectRef::Id(2),
            dx,
            dy: 0.0,
        },
    )]
}

fn retitle(title: &str) -> Edit {
    let title = title.into();
    Edit::new("game/game.toml", GameEdit::SetTitle { title })
}

/// A new history whose one step is these edits.
fn history_of(documents: &mut Documents, edits: &[Edit]) -> History {
    let mut history = History::default();
    history.apply(documents, "Edit", edits).unwrap();
    history
}

fn x(documents: &Documents) -> f64 {
    level(documents).object_by_id(2).unwrap().x
}

#[test]
fn a_gesture_is_one_step_or_none() {
    let (mut documents, mut history) = (documents(EVERYTHING), History::default());
    history
        .preview(&mut documents, "Drag", &nudge(LEVEL, 1.0))
        .unwrap();
    history
        .preview(&mut documents, "Drag", &nudge(LEVEL, 5.0))
        .unwrap();
    history
        .preview(&mut documents, "Drag", &nudge(LEVEL, f64::NAN))
        .unwrap_err();
    history
        .extend(&mut documents, "Drag", &nudge(LEVEL, 2.0))
        .unwrap();
    history.commit();
    assert_eq!((x(&documents), history.position()), (15.0, 1));

    history.undo(&mut documents);
    history
        .extend(&mut documents, "Cancelled", &nudge(LEVEL, 1.0))
        .unwrap();
    history.abort(&mut documents);
    history
        .apply(&mut documents, "Nothing", &nudge(LEVEL, 0.0))
        .unwrap();
    assert_eq!(
        (documents.modified().count(), history.redo_label()),
        (0, Some("Drag"))
    );
}

#[test]
fn a_step_may_span_files_and_make_them() {
    let mut documents = documents(EVERYTHING);
    let source = "new.tsx".into();
    let tileset = NewTileset {
        image: "tiles.png".into(),
        image_size: [50, 16],
        tile_size: [16; 2],
        spacing: 1,
        ..NewTileset::default()
    };
    let edits = [
        Edit::new("game/new.tsx", tileset),
        Edit::new(LEVEL, MapEdit::AddTileset { source }),
        retitle("Other"),
    ];
    let mut history = history_of(&mut documents, &edits);
    history.undo(&mut documents);
    assert_eq!(
        (documents.modified().count(), documents.iter().count()),
        (0, 2)
    );
    history.redo(&mut documents);
    assert_eq!(documents.modified().count(), 3);
    let made = documents.tileset(Path::new("game/new.tsx")).unwrap();
    assert_eq!(made.attribute("columns").unwrap(), "3");
}

#[test]
fn of_two_changes_to_one_value_the_later_stands() {
    let mut documents = documents(EVERYTHING);
    let mut first = history_of(
        &mut documents,
        &[retitle("One"), nudge(LEVEL, 1.0)[0].clone()],
    );
    history_of(&mut documents, &[retitle("Two")]);
    first.undo(&mut documents);
    let game = documents.game(Path::new("game/game.toml")).unwrap();
    assert_eq!((x(&documents), game.title()), (8.0, Some("Two")));
}

#[test]
fn history_follows_a_save_as() {
    let mut documents = documents(EVERYTHING);
    let (from, to) = (Path::new(LEVEL), Path::new("game/levels/a.tmx"));
    let expected = level(&documents).moved_to(to).unwrap().to_bytes();
    let mut history = history_of(&mut documents, &nudge(LEVEL, 1.0));
    documents.rename(from, to).unwrap();
    history.rename(from, to);
    documents.mark_saved(documents.get(to).unwrap().clone());
    history.undo(&mut documents);
    assert_eq!(documents.get(to).unwrap().to_bytes(), expected);
    history.redo(&mut documents);
    assert!(!documents.is_modified(to));
}

#[test]
fn changes_list_just_what_was_touched() {
    let old = edited(
        EVERYTHING,
        r#"[{"op":"resize_map","right":99},{"op":"fill_tiles","layer":3,"x":0,"y":0,"width":99,"height":2,"gid":1}]"#,
    );
    let ground = old.all_layers().find(|layer| layer.id == 3).unwrap().key;
    let coin = old.object_by_id(2).unwrap().key;
    let new = old
        .apply(&MapEdit::SetTiles {
            layer: ground.into(),
            cells: vec![([40, 1], Gid(2)), ([0, 0], Gid(1))],
        })
        .unwrap();
    let new = new
        .apply(&MapEdit::RemoveObject {
            object: coin.into(),
        })
        .unwrap();
    let mut expected = MapChanges::default();
    (expected.chunks, expected.objects) = (vec![(ground, ChunkPos { x: 1, y: 0 })], vec![coin]);
    assert_eq!(
        [new.changes_since(&old), old.changes_since(&new)],
        [expected.clone(), expected]
    );
}
