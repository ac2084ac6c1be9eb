//! What the tilesets promise to a designer who reuses them.

use std::collections::BTreeSet;

use jumpline_level::level::Tileset;

use crate::{asset, disk};

fn tileset(name: &str) -> Tileset {
    Tileset::load(&disk(), &asset(&format!("art/{name}.tsx"))).expect("the tileset loads")
}

#[test]
fn each_terrain_has_a_tile_for_every_set_of_neighbours() {
    // A corner matters only when the sides next to it are ground too.
    let marks = |neighbours: u8| -> [u8; 8] {
        let between_sides = neighbours.rotate_left(1) & neighbours.rotate_right(1);
        let counted = neighbours & (0b0101_0101 | between_sides);
        std::array::from_fn(|bit| counted >> bit & 1)
    };
    let needed: BTreeSet<_> = (0..=u8::MAX).map(marks).collect();
    for name in ["night", "dawn", "day"] {
        let tileset = tileset(name);
        let set = &tileset.terrains()[0];
        // Tiled keeps no tile without marks in a set, so the lone tile is the terrain's image.
        let lone = (set.terrains[0].tile).filter(|tile| !set.tiles.contains_key(tile));
        let drawn: BTreeSet<_> = (set.tiles.values().copied())
            .chain(lone.map(|_| [0; 8]))
            .collect();
        assert_eq!(drawn, needed, "{name}");
    }
}

#[test]
fn the_player_has_every_pose() {
    let tileset = tileset("player");
    let tiles: Vec<_> = tileset.ids().filter_map(|id| tileset.tile(id)).collect();
    for pose in ["idle", "run", "jump", "fall", "climb", "wall_slide", "dash"] {
        assert!(tiles.iter().any(|tile| tile.class() == pose), "{pose}");
    }
}
