//! Real maps come through unharmed, and Tiled and the `tiled` crate read what we write.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use jumpline_level::document::{Gid, LayerKind, Map, TileEncoding, TilesetFile};
use jumpline_level::edit::{Documents, MapEdit};
use jumpline_level::files::Disk;
use tempfile::TempDir;

use crate::common::corpus_files;
use crate::random_edits::exercise;
use crate::support::*;

/// Writes the game to disk after `edits`, and gives its level as edited.
fn write_game(folder: &Path, edits: &[&str]) -> Map {
    let mut documents = documents(EVERYTHING);
    edits
        .iter()
        .for_each(|json| run(&mut documents, json).unwrap());
    let mut files = game(EVERYTHING);
    documents
        .modified()
        .for_each(|document| files.insert(document.path(), document.to_bytes()));
    fs::create_dir_all(folder.join("game")).unwrap();
    files
        .iter()
        .for_each(|(path, bytes)| fs::write(folder.join(path), bytes).unwrap());
    level(&documents).clone()
}

/// Edits for every way to store cells.
fn conversions() -> impl Iterator<Item = String> {
    TileEncoding::ALL.iter().flat_map(|encoding| {
        [false, true].map(|infinite| {
            let encoding = encoding.name();
            format!(r#"[{{"op":"set_map","infinite":{infinite}}},{{"op":"set_layer","layer":"Front","encoding":"{encoding}"}}]"#)
        })
    })
}

fn all_cells(map: &Map) -> Vec<Vec<([i32; 2], Gid)>> {
    map.all_layers()
        .filter_map(|layer| Some(layer.tiles()?.cells().collect()))
        .collect()
}

#[test]
fn the_tiled_crate_reads_a_layer_whose_image_is_missing() {
    let folder = TempDir::new().unwrap();
    let add = r#"[{"op":"add_layer","kind":"image","name":"Later","image":"not-yet-drawn.png"}]"#;
    let path = folder.path().join("a.tmx");
    let map = r#"<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"/>"#;
    fs::write(&path, edited(map, add).to_bytes()).unwrap();
    let map = tiled::Loader::new().load_tmx_map(path).unwrap();
    assert!(map.layers().any(|layer| layer.name == "Later"));
}

#[test]
fn the_tiled_crate_reads_what_we_write() {
    // It is built without zstd, and reads no XML cells.
    for conversion in conversions().filter(|json| !json.contains("zstd") && !json.contains("xml")) {
        let folder = TempDir::new().unwrap();
        write_game(folder.path(), &[EVERY_OP, &conversion]);
        let map = tiled::Loader::new()
            .load_tmx_map(folder.path().join(LEVEL))
            .unwrap();
        let layer = |name| map.layers().find(|layer| layer.name == name).unwrap();
        let front = layer("Front").as_tile_layer().unwrap();
        assert_eq!(
            [1, 2, 3].map(|x| front.get_tile(x, 1).map(|tile| tile.id())),
            [Some(0), None, Some(3)]
        );
        let solid = layer("Things")
            .as_object_layer()
            .unwrap()
            .objects()
            .find(|object| object.id() == 10)
            .unwrap();
        assert_eq!(
            (&*solid.user_type, solid.x, &solid.properties["thin"]),
            ("solid", 80.0, &tiled::PropertyValue::BoolValue(true))
        );
        let terrain = &map.tilesets()[0].wang_sets[0];
        assert_eq!(
            (
                &*terrain.wang_colors[0].name,
                terrain.wang_tiles[&3].wang_id.0
            ),
            ("Grass", [0, 1, 0, 1, 0, 0, 0, 0])
        );
    }
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_reads_what_we_write() {
    for conversion in conversions() {
        let folder = TempDir::new().unwrap();
        let ours = write_game(folder.path(), &[EVERY_OP, &conversion]);
        let out = saved_by_tiled(&folder.path().join(LEVEL));
        let theirs = Map::load(&Disk, &out).unwrap();
        assert_eq!(all_cells(&theirs), all_cells(&ours), "{conversion}");
        for object in ours.objects() {
            let same = theirs.object_by_id(object.id).unwrap();
            assert_eq!(
                (same.x, same.y, &same.shape),
                (object.x, object.y, &object.shape)
            );
            assert!(
                object
                    .properties
                    .iter()
                    .all(|ours| same.properties.get(&ours.name) == Some(&ours.value))
            );
        }
    }
}

#[test]
#[ignore = "needs JUMPLINE_CORPUS"]
fn real_files_come_back_byte_for_byte() {
    for path in corpus_files("tsx") {
        assert!(
            TilesetFile::load(&Disk, &path).unwrap().to_bytes() == fs::read(&path).unwrap(),
            "{path:?}"
        );
    }
    for (path, seed) in corpus_files("tmx").iter().zip(0..) {
        let mut documents = Documents::new(Arc::new(Disk));
        assert!(
            documents.open_map(path).unwrap().to_bytes() == fs::read(path).unwrap(),
            "{path:?}"
        );
        exercise(documents, path, seed, 12);
    }
}

#[test]
#[ignore = "needs JUMPLINE_CORPUS"]
fn one_edit_to_a_real_map_changes_one_line() {
    for path in corpus_files("tmx") {
        let map = Map::load(&Disk, &path).unwrap();
        let moves = map.objects().take(3).map(|object| MapEdit::MoveObject {
            object: object.key.into(),
            dx: 16.0,
            dy: -1.5,
        });
        let erasures = map.all_layers().filter_map(|layer| match &layer.kind {
            LayerKind::Tiles(tiles) => Some(MapEdit::SetTiles {
                layer: layer.key.into(),
                cells: vec![(tiles.grid.cells().last()?.0, Gid::EMPTY)],
            }),
            _ => None,
        });
        for edit in moves.chain(erasures) {
            let (old, new) = (text(&map), text(&map.apply(&edit).unwrap()));
            let (removed, added) = difference(&old, &new);
            assert_eq!((removed.len(), added.len()), (1, 1), "{path:?}: {edit:?}");
        }
    }
}
