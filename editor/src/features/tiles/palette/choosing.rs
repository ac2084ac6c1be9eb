//! Choosing tiles on the sheet, which makes them the stamp.

use egui::Response;
use jumpline_level::document::CellRect;
use jumpline_level::level::Tile;
use rustc_hash::FxHashSet;

use super::Bench;
use super::sheet::Grid;
use crate::features::tiles::cells::Cell;
use crate::features::tiles::{Stamp, chosen_tool};
use crate::ids::ToolId;

/// A press on the sheet, and the drag that may follow.
pub(super) struct Sweep {
    from: Cell,
    /// With Ctrl, what was chosen before. The block is added to it, or taken out if it began there.
    earlier: FxHashSet<Cell>,
}

impl Sweep {
    fn chosen(&self, block: CellRect) -> FxHashSet<Cell> {
        let block = FxHashSet::from_iter(block.cells());
        match self.earlier.contains(&self.from) {
            true => &self.earlier - &block,
            false => &self.earlier | &block,
        }
    }
}

impl Bench<'_> {
    pub(super) fn chosen_ids(&self) -> FxHashSet<u32> {
        let chosen = self.kit.chosen_tiles(self.level);
        chosen.iter().map(Tile::id).collect()
    }

    /// Follows the pointer, which is over `cell`.
    pub(super) fn sweep(
        &mut self,
        grid: &Grid<'_>,
        sheet: &Response,
        cell: Cell,
        is_toggling: bool,
    ) {
        let (is_pressed, is_down) = (sheet.ctx).input(|input| {
            let pointer = &input.pointer;
            (
                pointer.primary_pressed(),
                pointer.primary_down() && sheet.is_pointer_button_down_on(),
            )
        });
        if is_pressed && grid.tile(cell).is_some() {
            let ids = if is_toggling {
                self.chosen_ids()
            } else {
                FxHashSet::default()
            };
            let is_chosen = |&cell: &Cell| grid.tile(cell).is_some_and(|it| ids.contains(&it.id()));
            let earlier = grid.cells().filter(is_chosen).collect();
            self.palette.sweep = Some(Sweep {
                from: cell,
                earlier,
            });
        } else if is_pressed || !is_down {
            self.palette.sweep = None;
        }
        let (Some(sweep), Some(tile)) = (&self.palette.sweep, grid.tile(cell)) else {
            return;
        };
        // Props have sizes of their own, so a block of them means nothing.
        let takes_prop = self.is_prop(&tile);
        let block = CellRect::between(if takes_prop { cell } else { sweep.from }, cell);
        let chosen = sweep.chosen(block);
        self.choose(grid, &chosen, takes_prop);
    }

    fn is_prop(&self, tile: &Tile) -> bool {
        tile.tileset().image().is_none() && tile.size() != self.level.tile_size()
    }

    /// The stamp keeps the tiles as they lie on the sheet, with holes between them.
    fn choose(&mut self, grid: &Grid<'_>, cells: &FxHashSet<Cell>, takes_prop: bool) {
        let held = self.kit.stamp.distinct().first();
        let held_prop =
            (held.and_then(|gid| self.level.tile(*gid))).is_some_and(|it| self.is_prop(&it));
        let mut tiles = cells.iter().filter_map(|&cell| grid.tile(cell));
        if tiles.any(|tile| self.level.gid(&tile).is_none()) {
            self.kit.fit_tilesets(self.workspace);
        }
        // The grid is of the level as it was before that.
        let level = &self.kit.level(self.workspace).unwrap_or(self.level).clone();
        let Some(slot) = level.tilesets().get(self.kit.tileset) else {
            return;
        };
        let grid = grid.of(&slot.tileset);
        let gid = |cell| level.gid(&grid.tile(cell).filter(|_| cells.contains(&cell))?);
        let corner = |pick: fn(i32, i32) -> i32| {
            (cells.iter().copied()).reduce(|a, b| [0, 1].map(|axis| pick(a[axis], b[axis])))
        };
        self.kit.holds_terrain = false;
        self.kit.stamp = match corner(i32::min).zip(corner(i32::max)) {
            Some((min, max)) => Stamp::of(CellRect::between(min, max), |it| {
                gid(it).unwrap_or_default()
            }),
            None => Stamp::default(),
        };
        let was_for_prop = held_prop && self.workspace.tool() == ToolId::PLACE_TILES;
        if takes_prop {
            self.workspace.choose_tool(ToolId::PLACE_TILES);
        } else if was_for_prop || !chosen_tool::uses_stamp(self.workspace) {
            self.workspace.choose_tool(ToolId::STAMP);
        }
    }
}
