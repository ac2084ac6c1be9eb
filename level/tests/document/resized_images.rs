//! Whatever an artist does to the size of a tileset's image, every tile in use stays the same tile.

use std::path::Path;
use std::sync::Arc;

use jumpline_level::document::Gid;
use jumpline_level::edit::Documents;
use jumpline_level::files::Memory;
use jumpline_level::level::{Level, Tile};

use crate::support::*;

/// 3x2 tiles, of which the one in the middle of the second row has some of everything.
const ROCK: &str = r##"name="rock" tilewidth="16" tileheight="16" tilecount="6" columns="3">
<image source="rock.png" width="48" height="32"/>
<tile id="4" type="spring"><properties><property name="active_tile" type="int" value="3"/></properties>
<objectgroup><object width="8" height="4"/></objectgroup><animation><frame tileid="3" duration="50"/></animation></tile>
<wangsets><wangset name="w" type="corner" tile="-1"><wangcolor name="c" color="#ff0000" tile="4"/>
<wangtile tileid="4" wangid="0,1,0,0,0,0,0,0"/></wangset></wangsets></tileset>"##;
const OTHER: &str = "game/other.tmx";

/// Two levels with the same cells, and the rock's image at `columns` by `rows` tiles.
fn resized(embedded: bool, [columns, rows]: [u32; 2]) -> Memory {
    let rock = if embedded {
        ROCK
    } else {
        r#"source="rock.tsx"/>"#
    };
    let body = format!(
        r#"<tileset firstgid="1" {rock}<tileset firstgid="7" source="tiles.tsx"/>
<layer name="a"><data encoding="csv">1,2,4,2147483653,7,10</data></layer>
<objectgroup><object id="1" gid="5" x="0" y="0"/><object id="2" gid="1073741832" x="0" y="0"/></objectgroup>"#
    );
    let mut files = game(map_with("", &body));
    files.insert(OTHER, map_with("", &body));
    files.insert("game/rock.tsx", format!("<tileset {ROCK}"));
    files.insert("game/rock.png", png(columns * 16, rows * 16));
    files
}

fn save(mut files: Memory, json: &str) -> Memory {
    let mut documents = Documents::new(Arc::new(files.clone()));
    run(&mut documents, json).unwrap();
    for document in documents.modified() {
        files.insert(document.path(), document.to_bytes());
    }
    files
}

fn load(files: &Memory, path: &str) -> Level {
    Level::load(Arc::new(files.clone()), Path::new(path), None).unwrap()
}

/// The name of a tile's image, and its column and row there.
fn place(tile: &Tile) -> Option<(String, [u32; 2])> {
    let picture = tile.picture()?;
    let name = picture.image.path().file_stem()?.to_str()?;
    Some((name.into(), [0, 1].map(|axis| picture.rect[axis] / 16)))
}

/// What each cell and tile object is, without its ids.
fn looks(level: &Level) -> Vec<String> {
    let cells = level.layers()[0]
        .tiles()
        .unwrap()
        .cells()
        .map(|(_, gid)| gid);
    let look = |gid: Gid| {
        let tile = level.tile(gid)?;
        let (tileset, active) = (
            tile.tileset(),
            level
                .tile(gid)
                .and_then(|tile| tile.properties().get("active_tile")?.as_f64()),
        );
        let active = active.and_then(|id| place(&tileset.tile(id as u32)?));
        let marks = (tileset.terrains().first()).and_then(|set| set.tiles.get(&tile.id()));
        let pictures = (place(&tile), place(&tile.at_time(0)), active, gid.flags());
        Some(format!(
            "{pictures:?} {:?}",
            (tile.class(), tile.shapes(), marks)
        ))
    };
    let gids = cells.chain(level.objects().filter_map(|object| object.gid));
    gids.map(|gid| look(gid).unwrap_or_default()).collect()
}

#[test]
fn every_tile_stays_itself_through_a_resize_and_later_edits() {
    let edits = [
        "[]",
        r#"[{"op":"move_object","id":1,"dx":1}]"#,
        r#"[{"op":"fit_tilesets"},{"op":"set_tile_class","tileset":"rock","tile":2,"class":""}]"#,
    ];
    for embedded in [false, true] {
        let before = looks(&load(&resized(embedded, [3, 2]), LEVEL));
        for size in [[5, 2], [2, 2], [3, 4], [2, 3], [4, 4]] {
            let mut files = resized(embedded, size);
            for json in edits {
                files = save(files, json);
                for path in [LEVEL, OTHER] {
                    assert_eq!(looks(&load(&files, path)), before, "{path} {size:?} {json}");
                }
            }
            files.insert("game/rock.png", png(7 * 16, 5 * 16));
            assert_eq!(looks(&load(&files, LEVEL)), before, "again after {size:?}");
        }
    }
}

#[test]
fn tiles_that_are_cut_off_come_back_with_the_image() {
    for (embedded, size) in [
        (false, [1, 2]),
        (true, [1, 2]),
        (true, [3, 1]),
        (true, [5, 1]),
    ] {
        let before = looks(&load(&resized(embedded, [3, 2]), LEVEL));
        let mut files = save(
            resized(embedded, size),
            r#"[{"op":"fit_tilesets"},{"op":"move_object","id":1,"dx":1}]"#,
        );
        let cut = looks(&load(&files, LEVEL));
        assert_eq!((&cut[0], &cut[4]), (&before[0], &before[4]));
        assert!(!cut[3].starts_with("(Some"), "{size:?}: {}", cut[3]);
        files.insert("game/rock.png", png(48, 32));
        assert_eq!(looks(&load(&files, LEVEL)), before, "{size:?}");
    }
}

#[test]
fn a_tile_of_a_new_row_can_be_placed_in_every_way() {
    let clip = map_with(
        "",
        "<tileset firstgid='1' source='rock.tsx'/><objectgroup><object gid='8'/></objectgroup>",
    );
    let paste = format!(r#""paste_objects","tmx":{clip:?}"#);
    let named = r#""tileset":"rock","tile":7"#;
    let before = looks(&load(&resized(false, [3, 2]), LEVEL));
    for (op, index) in [
        (paste, 8),
        (format!(r#""add_object","x":0,"y":0,{named}"#), 8),
        (format!(r#""set_object","id":1,{named}"#), 6),
        (format!(r#""set_tile","layer":"a","x":0,"y":0,{named}"#), 0),
        (
            format!(r#""fill_tiles","layer":"a","x":1,"y":0,"width":1,"height":1,{named}"#),
            1,
        ),
    ] {
        let files = save(resized(false, [3, 3]), &format!(r#"[{{"op":{op}}}]"#));
        let mut after = looks(&load(&files, LEVEL));
        assert!(
            after[index].starts_with(r#"(Some(("rock", [1, 2]))"#),
            "{op}: {after:?}"
        );
        after[index] = before.get(index).cloned().unwrap_or_default();
        assert_eq!(after[..8], before, "{op}");
    }
}

#[test]
fn new_columns_come_as_a_copy_that_leaves_the_shared_file_alone() {
    let files = save(
        resized(false, [5, 2]),
        r#"[{"op":"widen_tileset","tileset":"rock"}]"#,
    );
    let level = load(&files, LEVEL);
    let [old, copy] = [0, 2].map(|index| &level.tilesets()[index].tileset);
    assert_eq!([old.columns(), copy.columns()], [3, 5]);
    assert_eq!(copy.tile(6).unwrap().class(), "spring");
    assert_eq!(place(&copy.tile(9).unwrap()), Some(("rock".into(), [4, 1])));
}

#[test]
fn a_rule_by_tile_ids_keeps_matching_the_same_tiles() {
    let mut files = resized(true, [5, 2]);
    files.insert(
        "game/game.toml",
        "[[rule]]\ntileset = 'Rock'\ntiles = '3'\nrole = 'hazard'",
    );
    let level = load(&save(files, r#"[{"op":"fit_tilesets"}]"#), LEVEL);
    let layer = &level.layers()[0];
    let role = level
        .cell_role(layer.key, layer.tiles().unwrap().get(2, 0))
        .role;
    assert_eq!(role.name(), "hazard");
}

#[test]
fn pasted_tiles_bring_their_own_collection_though_one_has_its_name() {
    let collection = |image| {
        format!(
            "<tileset firstgid='1' name='c'><tile id='0'><image source='{image}.png'/></tile></tileset>"
        )
    };
    let clip = map_with(
        "",
        &(collection("rock") + "<objectgroup><object gid='1'/></objectgroup>"),
    );
    let paste = format!(r#"{{"op":"paste_objects","tmx":{clip:?}}}"#);
    let files = save(
        game(map_with("", &collection("tiles"))),
        &format!("[{paste},{paste}]"),
    );
    let level = load(&files, LEVEL);
    assert_eq!((level.tilesets().len(), level.objects().count()), (2, 2));
    for object in level.objects() {
        assert_eq!(place(object.tile.as_ref().unwrap()).unwrap().0, "rock");
    }
}
