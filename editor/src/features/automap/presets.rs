//! The rules that most levels want, as starting points for the dialog.

use std::collections::BTreeMap;

use jumpline_level::document::{Gid, LayerKey};
use jumpline_level::level::{Level, Role, Tile};

use super::sketch::{Cell, Demand, SIDE};
use crate::theme::Icon;

pub(super) const MIDDLE: Cell = [SIDE as i32 / 2; 2];
const ABOVE: Cell = [0, -1];

/// A rule that puts a tile in the empty cell on one side of the ground.
pub(super) struct Preset {
    pub name: &'static str,
    pub icon: Icon,
    side: Cell,
    /// The names of these layers say that they do not collide.
    pub layer: &'static str,
}

#[rustfmt::skip]
pub(super) const PRESETS: [Preset; 4] = [
    Preset { name: "On top",         icon: Icon::ArrowUpFromLine,    side: ABOVE,   layer: "Auto Decoration" },
    Preset { name: "Below",          icon: Icon::ArrowDownFromLine,  side: [0, 1],  layer: "Auto Decoration" },
    Preset { name: "Left of walls",  icon: Icon::ArrowLeftFromLine,  side: [-1, 0], layer: "Auto Shadows" },
    Preset { name: "Right of walls", icon: Icon::ArrowRightFromLine, side: [1, 0],  layer: "Auto Shadows" },
];

impl Preset {
    /// Where its result goes.
    pub fn cell(&self) -> Cell {
        [0, 1].map(|axis| MIDDLE[axis] + self.side[axis])
    }

    /// Its pattern for the layer named `input`.
    pub fn pattern(&self, level: &Level, input: &str) -> BTreeMap<Cell, Demand> {
        let mut layers = level.layers().iter().filter(|it| it.tiles().is_some());
        let layer = layers.find(|it| it.source().name == input);
        let unfit = layer.map(|layer| self.unfit_tiles(level, layer.key));
        let ground = unfit
            .filter(|it| !it.is_empty())
            .map_or(Demand::Filled, Demand::AnyBut);
        [(MIDDLE, ground), (self.cell(), Demand::Empty)].into()
    }

    /// Whether `pattern` is its own, whichever tiles that leaves out.
    pub fn is_like(&self, pattern: &BTreeMap<Cell, Demand>) -> bool {
        pattern.len() == 2
            && pattern.get(&self.cell()) == Some(&Demand::Empty)
            && matches!(
                pattern.get(&MIDDLE),
                Some(Demand::Filled | Demand::AnyBut(_))
            )
    }

    /// The tiles beside which the result would hang in the air, as grass does above a slope, in the
    /// tilesets that `layer` is painted with.
    fn unfit_tiles(&self, level: &Level, layer: LayerKey) -> Vec<Gid> {
        let usual = level.layer_role(layer).role;
        let is_unfit = |(gid, tile): &(Gid, Tile)| {
            let is_ground = match level.cell_role(layer, *gid).role {
                Role::Solid => true,
                Role::OneWay => self.side == ABOVE,
                role => role == usual,
            };
            !(is_ground && self.touches(tile))
        };
        let sheets = level.tilesets().iter().map(|slot| {
            let tiles = slot.tileset.ids().filter_map(|id| slot.tileset.tile(id));
            Vec::from_iter(tiles.filter_map(|tile| Some((level.gid(&tile)?, tile))))
        });
        let is_painted = |(gid, _): &(Gid, Tile)| level.cell_parts(layer, *gid).is_some();
        let used = sheets.filter(|tiles| tiles.iter().any(is_painted));
        used.flatten()
            .filter(is_unfit)
            .map(|(gid, _)| gid)
            .collect()
    }

    /// Whether a tile's shapes reach the middle of this side. Tiles are often mirrored, so a wall
    /// must reach both of its sides.
    fn touches(&self, tile: &Tile) -> bool {
        /// Shapes are often drawn this share of a tile inside its picture.
        const SLACK: f64 = 1.0 / 8.0;
        let ([x, y], size) = (self.side, tile.size());
        let reaches = |way: Cell| {
            let point = [0, 1].map(|axis| f64::from(way[axis] + 1) / 2.0 * size[axis]);
            (tile.shapes().iter()).any(|it| it.outline.contains(point, SLACK * size[0]))
        };
        tile.shapes().is_empty() || reaches([x, y]) && reaches([-x, y])
    }
}
