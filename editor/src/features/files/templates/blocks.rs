//! The templates that have no art: levels of plain rectangles, each as large as the view.

use std::path::Path;

use jumpline_level::Error;
use jumpline_level::document::Map;
use jumpline_level::game_file::GameEdit;
use jumpline_level::world::WorldFile;

use super::super::level_builder::block;
use super::{Contents, FIRST_LEVEL, NewGame};

/// In tiles: room for all that a template puts in a map.
const LEAST_SIZE: [u32; 2] = [20, 11];
/// The depth of the ground, and the height of a doorway, in tiles.
const GROUND: f64 = 2.0;
const DOORWAY: f64 = 3.0;

/// A class, and its left, top, width and height in tiles.
type Block = (&'static str, [f64; 4]);

fn size_in_tiles(game: &NewGame) -> [u32; 2] {
    let view = game.view_in_tiles();
    [0, 1].map(|axis| view[axis].max(LEAST_SIZE[axis]))
}

fn map(game: &NewGame, path: &Path, blocks: &[Block]) -> Result<Map, Error> {
    let tile_size = [game.tile_size; 2];
    let blank = Map::new(path, size_in_tiles(game), tile_size)?;
    blocks.iter().try_fold(blank, |map, &(class, area)| {
        map.apply(&block(class, area, tile_size))
    })
}

pub(super) fn empty(game: &NewGame, folder: &Path) -> Result<Contents, Error> {
    let [width, height] = size_in_tiles(game).map(f64::from);
    let floor = height - GROUND;
    let blocks = [
        ("solid", [0.0, floor, width, GROUND]),
        ("spawn", [3.0, floor, 0.0, 0.0]),
        ("goal", [width - 4.0, floor - 2.0, 1.0, 2.0]),
    ];
    Ok(Contents {
        documents: vec![map(game, &folder.join(FIRST_LEVEL), &blocks)?.into()],
        ..Contents::default()
    })
}

/// Play starts in a hall. The key is in the cave to its left, and the goal in the locked vault.
pub(super) fn world(game: &NewGame, folder: &Path) -> Result<Contents, Error> {
    const WORLD: &str = "levels/castle.world";
    let [width, height] = size_in_tiles(game).map(f64::from);
    let (floor, middle, right) = (height - GROUND, (width / 2.0).floor(), width - 1.0);
    let wall = |x: f64| ("solid", [x, 1.0, 1.0, floor - 1.0]);
    let lintel = |x: f64| ("solid", [x, 1.0, 1.0, floor - 1.0 - DOORWAY]);
    let hall = [
        lintel(0.0),
        lintel(right),
        ("spawn", [middle, floor, 0.0, 0.0]),
        ("lock", [right, floor - DOORWAY, 1.0, DOORWAY]),
    ];
    let cave = [
        wall(0.0),
        lintel(right),
        ("solid", [1.0, floor - 4.0, 4.0, 4.0]),
        ("solid", [5.0, floor - 2.0, 4.0, 2.0]),
        ("key", [2.5, floor - 5.25, 0.75, 0.75]),
    ];
    let vault = [
        lintel(0.0),
        wall(right),
        ("checkpoint", [3.0, floor - 1.5, 1.0, 1.5]),
        ("hazard", [middle - 1.0, floor - 0.5, 2.0, 0.5]),
        ("goal", [width - 4.0, floor - 2.0, 1.0, 2.0]),
    ];
    let shell = [
        ("solid", [0.0, 0.0, width, 1.0]),
        ("solid", [0.0, floor, width, GROUND]),
    ];
    let rooms = [
        ("castle/hall.tmx", 1.0, &hall[..]),
        ("castle/cave.tmx", 0.0, &cave),
        ("castle/vault.tmx", 2.0, &vault),
    ];

    let path = folder.join(WORLD);
    let size = [width, height].map(|tiles| tiles * f64::from(game.tile_size));
    let places = rooms.map(|(name, column, _)| (name, [column * size[0], 0.0], size));
    let mut documents = Vec::new();
    for (name, _, blocks) in rooms {
        let blocks = [&shell[..], blocks].concat();
        documents.push(map(game, &folder.join("levels").join(name), &blocks)?.into());
    }
    documents.push(WorldFile::of_rooms(&path, places)?.into());
    let listing = GameEdit::AddLevel {
        path: WORLD.into(),
        index: None,
    };
    Ok(Contents {
        documents,
        settings: vec![listing, GameEdit::RemoveLevel { index: 0 }],
        ..Contents::default()
    })
}
