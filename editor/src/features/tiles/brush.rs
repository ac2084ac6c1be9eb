//! What the tools paint with: the stamp, any one of its tiles, or a terrain.

use std::ops::RangeInclusive;

use egui::Modifiers;
use jumpline_level::document::CellRect;

use super::cells::{self, Cell};
use super::chance::Lottery;
use super::terrain::{Draft, Neighbour, SetId, Surface, TerrainId};
use super::{Stamp, TileKit, TileLayer, chosen_tool};
use crate::ids::ToolId;
use crate::workspace::Workspace;

/// The side of the square that one touch covers, in cells.
#[derive(Clone, Copy)]
pub(super) struct BrushSize(pub u32);

impl BrushSize {
    pub const RANGE: RangeInclusive<u32> = 1..=32;
}

impl Default for BrushSize {
    fn default() -> Self {
        Self(1)
    }
}

#[derive(Clone)]
pub(super) enum Ink {
    Stamp(Stamp),
    Random { tiles: Lottery, seed: u64 },
    Terrain(TerrainId),
    Eraser,
}

#[derive(Clone)]
pub(super) struct Brush {
    pub ink: Ink,
    pub size: BrushSize,
}

impl Brush {
    /// The name of its undo step.
    pub fn label(&self) -> &'static str {
        match self.ink {
            Ink::Stamp(_) | Ink::Random { .. } => "Paint Tiles",
            Ink::Terrain(_) => "Paint Terrain",
            Ink::Eraser => "Erase Tiles",
        }
    }

    /// The cells that one touch covers. A stamp of several tiles has a size of its own.
    pub fn footprint(&self, cell: Cell) -> CellRect {
        match &self.ink {
            Ink::Stamp(stamp) if stamp.gids().len() > 1 => stamp.area_around(cell),
            _ => cells::around(cell, [self.size.0; 2]),
        }
    }

    /// Paints `cells`. A stamp repeats from `origin`.
    pub fn cover(&self, draft: &mut Draft<'_>, cells: impl Iterator<Item = Cell>, origin: Cell) {
        match &self.ink {
            Ink::Stamp(stamp) => {
                let tiles = cells.map(|cell| (cell, stamp.repeated(origin, cell)));
                let tiles = tiles.filter(|(_, gid)| !gid.is_empty());
                match stamp.is_lifted {
                    true => draft.put_lifted(tiles),
                    false => draft.put(tiles),
                }
            }
            Ink::Random { tiles, seed } => {
                draft.put(cells.map(|cell| (cell, tiles.draw(cell, *seed))))
            }
            Ink::Terrain(terrain) => draft.paint(*terrain, cells),
            Ink::Eraser => draft.erase(cells),
        }
    }

    /// Touches each cell of a line.
    pub fn stroke(&self, draft: &mut Draft<'_>, [from, to]: [Cell; 2]) {
        for area in cells::line(from, to).map(|cell| self.footprint(cell)) {
            self.cover(draft, area.cells(), [area.x, area.y]);
        }
    }

    /// How many cells a [`stroke`](Self::stroke) visits: the whole footprint, at each step.
    pub fn stroke_cells(&self, [from, to]: [Cell; 2]) -> u64 {
        let line = CellRect::between(from, to);
        u64::from(line.width.max(line.height)) * self.footprint(from).cell_count()
    }
}

impl TileKit {
    pub(super) fn follow_tool(&mut self, tool: ToolId) {
        if [ToolId::TERRAIN, ToolId::STAMP, ToolId::PLACE_TILES].contains(&tool) {
            self.holds_terrain = tool == ToolId::TERRAIN;
        }
    }

    pub(super) fn set_id(&self) -> SetId {
        SetId {
            tileset: self.tileset,
            index: self.terrain_set,
        }
    }

    /// The chosen terrain, if it has tiles to paint with.
    pub(super) fn terrain_id(&self, workspace: &Workspace) -> Option<TerrainId> {
        let slot = self.level(workspace)?.tilesets().get(self.tileset)?;
        let set = slot.tileset.terrains().get(self.terrain_set)?;
        let number = self.terrain.unwrap_or(1);
        let is_usable = !set.tiles.is_empty() && usize::from(number) <= set.terrains.len();
        is_usable.then(|| TerrainId {
            set: self.set_id(),
            number,
        })
    }

    pub(super) fn take_terrain(&mut self, TerrainId { set, number }: TerrainId) {
        (self.tileset, self.terrain_set) = (set.tileset, set.index);
        (self.terrain, self.holds_terrain) = (Some(number), true);
    }

    /// Whether the current tool paints with the chosen terrain.
    pub(super) fn paints_terrain(&self, workspace: &Workspace) -> bool {
        let is_in_hand = self.holds_terrain || self.stamp.is_empty();
        (workspace.tool() == ToolId::TERRAIN || chosen_tool::takes_either(workspace) && is_in_hand)
            && self.terrain_id(workspace).is_some()
    }

    /// What the current tool paints with, if it has anything. Alt makes a terrain erase.
    pub(super) fn brush(&self, workspace: &Workspace, modifiers: Modifiers) -> Option<Brush> {
        let ink = if workspace.tool() == ToolId::ERASER {
            Ink::Eraser
        } else if self.paints_terrain(workspace) {
            let terrain = self.terrain_id(workspace)?;
            let number = if modifiers.alt { 0 } else { terrain.number };
            Ink::Terrain(TerrainId { number, ..terrain })
        } else {
            self.stamp_ink(workspace)
                .filter(|_| chosen_tool::uses_stamp(workspace))?
        };
        let size = self.brush_size;
        Some(Brush { ink, size })
    }

    fn stamp_ink(&self, workspace: &Workspace) -> Option<Ink> {
        let (level, gids) = (self.level(workspace)?, self.stamp.assortment().iter());
        let mut tiles =
            (gids.filter_map(|gid| Some((*gid, level.tile(*gid)?.probability())))).peekable();
        tiles.peek()?;
        Some(match self.is_random {
            true => Ink::Random {
                tiles: Lottery::new(tiles),
                seed: self.seed,
            },
            false => Ink::Stamp(self.stamp.clone()),
        })
    }

    pub(super) fn surface(&self, layer: TileLayer, workspace: &Workspace) -> Option<Surface> {
        let tab = workspace.tab()?;
        let mut surface = Surface::new(tab.level(), layer, &Neighbour::all(tab), self.set_id());
        surface.level = self.level(workspace)?.clone();
        surface.mends = workspace.preferences.mend_terrain;
        Some(surface)
    }
}
