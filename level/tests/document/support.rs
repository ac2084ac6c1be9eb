//! A small game in memory, and ways to edit and compare it.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use jumpline_level::Error;
use jumpline_level::document::{LayerKind, Map, Object};
use jumpline_level::edit::{Documents, EditList};
use jumpline_level::files::Memory;

/// A map with some of everything, and many habits that Tiled does not have.
pub const EVERYTHING: &str = include_str!("fixtures/everything.tmx");
pub const EVERY_OP: &str = include_str!("fixtures/every_op.json");
pub const LEVEL: &str = "game/level.tmx";

pub fn png(width: u32, height: u32) -> Vec<u8> {
    crate::common::png_from_fn(width, height, |_, _| [0; 4])
}

/// Has Tiled save `level` again, and gives the new file.
pub fn saved_by_tiled(level: &Path) -> PathBuf {
    let out = level.with_file_name("out.tmx");
    let output = Command::new("tiled")
        .args(["--export-map", "tmx"])
        .args([level, &out])
        .env("QT_QPA_PLATFORM", "offscreen")
        .env("HOME", level.parent().unwrap())
        .output()
        .expect("Tiled is installed");
    assert!(output.status.success(), "{output:?}");
    out
}

/// A game whose one level is `tmx`.
pub fn game(tmx: impl AsRef<[u8]>) -> Memory {
    Memory::from_iter([
        (LEVEL, tmx.as_ref()),
        ("game/game.toml", b"title = \"Game\" # kept\n"),
        ("game/tiles.tsx", include_bytes!("fixtures/tiles.tsx")),
        ("game/coin.tx", include_bytes!("fixtures/coin.tx")),
        ("game/tiles.png", &png(32, 32)),
    ])
}

pub fn documents(tmx: impl AsRef<[u8]>) -> Documents {
    let mut documents = Documents::new(Arc::new(game(tmx)));
    documents.open_map(Path::new(LEVEL)).unwrap();
    documents
}

pub fn level(documents: &Documents) -> &Map {
    documents.map(Path::new(LEVEL)).unwrap()
}

pub fn run(documents: &mut Documents, json: impl AsRef<[u8]>) -> Result<(), Error> {
    EditList::parse(json.as_ref(), Path::new("edits.json"), Path::new(LEVEL))?
        .apply(documents)
        .map(drop)
}

/// The map `tmx` after a JSON list of edits.
#[track_caller]
pub fn edited(tmx: &str, json: &str) -> Map {
    let mut documents = documents(tmx);
    run(&mut documents, json).unwrap();
    level(&documents).clone()
}

pub fn parse(tmx: impl AsRef<[u8]>) -> Result<Map, Error> {
    Map::parse(tmx.as_ref(), Path::new(LEVEL))
}

pub fn text(map: &Map) -> String {
    String::from_utf8(map.to_bytes()).unwrap()
}

/// A 3x2 map with these attributes and children. The children start on line 2.
pub fn map_with(attributes: &str, children: &str) -> String {
    format!(
        "<map width=\"3\" height=\"2\" tilewidth=\"16\" tileheight=\"16\" {attributes}>\n{children}\n</map>\n"
    )
}

/// The lines that only `old` has and those that only `new` has, between what they share at each end.
pub fn difference<'a>(old: &'a str, new: &'a str) -> (Vec<&'a str>, Vec<&'a str>) {
    let [mut old, mut new] = [old, new].map(|text| Vec::from_iter(text.split_inclusive('\n')));
    for _ in 0..2 {
        while !old.is_empty() && old.last() == new.last() {
            old.pop();
            new.pop();
        }
        old.reverse();
        new.reverse();
    }
    (old, new)
}

/// All that a map means, apart from its keys and its spelling.
pub fn meaning(map: &Map) -> String {
    let first_gids = Vec::from_iter(map.tilesets().iter().map(|tileset| tileset.first_gid));
    let mut all = format!("{:?} {:?} {first_gids:?}\n", map.header(), map.properties());
    for l in map.all_layers() {
        let looks = (l.visible, l.locked, l.opacity, l.tint, l.offset, l.parallax);
        let holds = match &l.kind {
            LayerKind::Tiles(tiles) => format!(
                "{:?}",
                (
                    tiles.width,
                    tiles.height,
                    tiles.encoding,
                    Vec::from_iter(tiles.grid.cells())
                )
            ),
            LayerKind::Objects(_) => map.objects_of(l.key).map(object_meaning).collect(),
            LayerKind::Image(image) => format!("{image:?}"),
            LayerKind::Group(children) => children.len().to_string(),
        };
        writeln!(
            all,
            "{:?} {holds}",
            (l.id, &l.name, &l.class, looks, &l.properties)
        )
        .unwrap();
    }
    all
}

fn object_meaning(o: &Object) -> String {
    let place = (o.x, o.y, o.width, o.height, o.rotation);
    format!(
        "\n {:?}",
        (
            o.id,
            &o.name,
            &o.class,
            place,
            o.visible,
            o.gid,
            &o.template,
            &o.shape,
            &o.properties
        )
    )
}
