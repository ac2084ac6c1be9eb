//! What every cell and object of a level depends on. When it changes, all are resolved again.

use std::sync::{Arc, OnceLock};

use super::library::Library;
use super::roles::{LayerFacts, RoleRules, Subject};
use super::{Arrivals, Bounds, Inner, Mode, Ruling, Tile, Tileset, TilesetSlot, mark};
use crate::class_defaults::{Bearer, ClassDefaults};
use crate::document::{Gid, Map, Properties};
use crate::game_file::GameFile;

#[derive(Debug)]
pub(super) struct Context {
    pub role_rules: RoleRules,
    pub slots: Vec<TilesetSlot>,
    pub tile_size: [f64; 2],
    /// The height of the map in pixels, from which engines whose y points up measure.
    pub height: f64,
    generation: u64,
    overhang: OnceLock<f64>,
}

impl Context {
    /// What is slow to work out is taken from the level `before`, where it cannot have changed.
    pub fn new(
        map: &Map,
        game: Option<&GameFile>,
        library: &mut Library,
        arrivals: Option<&Arrivals>,
        before: Option<&Inner>,
    ) -> Self {
        let slots = map.tilesets().iter().map(|reference| TilesetSlot {
            first_gid: reference.first_gid,
            tileset: library.tileset(map.path(), reference),
        });
        let slots: Vec<_> = slots.collect();
        library.keep_embedded(|tileset| slots.iter().any(|slot| slot.tileset.is_same(tileset)));
        let header = map.header();
        let tile_size = [header.tile_width, header.tile_height].map(|side| f64::from(side.max(1)));
        let has_mechanics = mark::is_on(map, game);
        let before = before.filter(|old| {
            let context = &old.context;
            GameFile::are_same(old.game.as_ref(), game)
                && (context.tile_size, context.generation) == (tile_size, library.generation)
                && context.role_rules.kinds.has_mechanics() == has_mechanics
        });
        let kinds = before.map_or_else(
            || library.kinds(game, has_mechanics, tile_size[1]),
            |old| old.context.role_rules.kinds.clone(),
        );
        let targets = match before {
            _ if !has_mechanics => Arc::default(),
            Some(old)
                if old.arrivals.as_ref() == arrivals && !mark::changes_targets(&old.map, map) =>
            {
                old.context.role_rules.targets.clone()
            }
            _ => {
                let mut targets = mark::targets(map, &kinds, &slots);
                targets.extend(arrivals.into_iter().flat_map(|names| names.iter().cloned()));
                Arc::new(targets)
            }
        };
        Self {
            role_rules: RoleRules {
                kinds,
                targets,
                rules: game.map(|game| game.rules().to_vec()).unwrap_or_default(),
                mode: Mode::of(&map_properties(map, &library.class_defaults)),
            },
            slots,
            tile_size,
            height: f64::from(header.height) * f64::from(header.tile_height),
            generation: library.generation,
            overhang: OnceLock::new(),
        }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        let same = |(a, b): (&TilesetSlot, &TilesetSlot)| {
            a.first_gid == b.first_gid && a.tileset.is_same(&b.tileset)
        };
        (self.generation, self.tile_size, self.height)
            == (other.generation, other.tile_size, other.height)
            && self.role_rules == other.role_rules
            && self.slots.len() == other.slots.len()
            && self.slots.iter().zip(&other.slots).all(same)
    }

    pub fn tile(&self, gid: Gid) -> Option<Tile> {
        let number = gid.number();
        let below = self
            .slots
            .iter()
            .filter(|slot| number > 0 && slot.first_gid <= number);
        let slot = below.max_by_key(|slot| slot.first_gid)?;
        slot.tileset.tile(number - slot.first_gid)
    }

    /// The gid of `tile` in this map, with the flags of `like`.
    pub fn gid(&self, tile: &Tile, like: Gid) -> Option<Gid> {
        let slot = self
            .slots
            .iter()
            .find(|slot| slot.tileset.is_same(tile.tileset()))?;
        Some(like.with_number(slot.first_gid.checked_add(tile.id())?))
    }

    pub fn cell_ruling(&self, layer: &LayerFacts, tile: Option<&Tile>) -> Ruling {
        self.role_rules.ruling(Subject {
            layer,
            object: None,
            tile,
        })
    }

    /// The size of a tile's picture, or of a cell if nothing tells.
    pub fn size_of(&self, tile: &Tile) -> [f64; 2] {
        tile.known_size().unwrap_or(self.tile_size)
    }

    pub fn cell(&self, x: i32, y: i32) -> Bounds {
        let [width, height] = self.tile_size;
        Bounds::new(f64::from(x) * width, f64::from(y) * height, width, height)
    }

    /// Where the picture of `tile` goes: up and to the right from the bottom left of `cell`.
    pub fn picture_box(&self, tile: &Tile, gid: Gid, cell: Bounds) -> Bounds {
        let (tileset, own) = (tile.tileset(), self.size_of(tile));
        let [width, height] = if tileset.fits_grid() {
            self.tile_size
        } else {
            own
        };
        let mut area = Bounds::new(cell.min[0], cell.max[1] - height, width, height);
        if tileset.keeps_aspect() {
            area = area.fitted(own);
        }
        area = area.translated(scaled_offset(tileset, own, [area.width(), area.height()]));
        turned(area, Some(gid))
    }

    /// How far any tile's picture or shapes can reach out of its cell.
    pub fn overhang(&self) -> f64 {
        *self.overhang.get_or_init(|| {
            let tilesets = self.slots.iter().map(|slot| &slot.tileset);
            let tiles =
                tilesets.flat_map(|tileset| tileset.described_tiles().chain(tileset.tile(0)));
            tiles
                .map(|tile| self.overhang_of(&tile))
                .fold(0.0, f64::max)
        })
    }

    fn overhang_of(&self, tile: &Tile) -> f64 {
        let cell = self.cell(0, 0);
        let [upright, turned] =
            [0, Gid::FLIP_DIAGONAL].map(|flags| self.picture_box(tile, Gid(flags), cell));
        let [width, height] = self.size_of(tile);
        let picture = Bounds::new(0.0, 0.0, width, height);
        let shapes = tile.shapes().iter().map(|shape| shape.outline.bounds());
        let scale = (upright.width() / width).max(upright.height() / height);
        let [dx, dy] = tile.tileset().offset();
        // A tile without shapes collides where its picture would be without the offset.
        let unshifted = upright.union(turned).translated([-dx, -dy]);
        excess(cell.union(upright).union(turned).union(unshifted), cell)
            + excess(shapes.fold(picture, Bounds::union), picture) * scale
    }
}

pub(super) fn map_properties(map: &Map, defaults: &ClassDefaults) -> Properties {
    defaults.under(map.properties(), &map.header().class, Bearer::Map)
}

/// How far `outer` reaches beyond `inner` on its furthest side.
fn excess(outer: Bounds, inner: Bounds) -> f64 {
    let along =
        |axis: usize| (inner.min[axis] - outer.min[axis]).max(outer.max[axis] - inner.max[axis]);
    along(0).max(along(1))
}

/// A tileset's offset for a tile of size `own` that is stretched to `size`.
pub(super) fn scaled_offset(tileset: &Tileset, own: [f64; 2], size: [f64; 2]) -> [f64; 2] {
    [0, 1].map(|axis| tileset.offset()[axis] * size[axis] / own[axis])
}

/// The diagonal flag swaps a picture's width and height about its bottom left, as in Tiled.
pub(super) fn turned(area: Bounds, gid: Option<Gid>) -> Bounds {
    if !gid.is_some_and(Gid::flip_diagonal) {
        return area;
    }
    Bounds::new(
        area.min[0],
        area.max[1] - area.width(),
        area.height(),
        area.width(),
    )
}
