//! A tile layer together with its namesakes in the rooms around it.

use jumpline_level::document::{CellRect, Gid};
use jumpline_level::edit::{Edit, MapEdit};
use jumpline_level::level::Level;

use super::{Draft, SetId};
use crate::Point;
use crate::features::tiles::cells::{self, Cell};
use crate::features::tiles::{TileLayer, fitting};
use crate::workspace::Tab;

/// A room that touches the current one.
pub struct Neighbour {
    level: Level,
    /// Where its own (0, 0) is on the canvas.
    offset: Point,
}

impl Neighbour {
    pub fn all(tab: &Tab) -> Vec<Self> {
        let near = tab.rooms_in(tab.bounds().expanded(1.0)).into_iter();
        let others = near.filter(|room| room.id != tab.room_id());
        Vec::from_iter(others.filter_map(|room| {
            let (level, offset) = (room.level.clone()?, tab.offset_of(room.id));
            Some(Self { level, offset })
        }))
    }
}

/// The layer of a neighbour, on the grid of the current room's.
#[derive(Clone)]
struct Adjoining {
    level: Level,
    layer: TileLayer,
    /// Which of the current room's cells is its cell 0, 0.
    origin: Cell,
    area: CellRect,
    is_open: bool,
}

impl Adjoining {
    /// Nothing joins across an edge where the two grids do not line up.
    fn new(neighbour: &Neighbour, home: &Level, own: &TileLayer) -> Option<Self> {
        let (level, own, size) = (&neighbour.level, home.layer(own.key())?, home.tile_size());
        let mut layers = level.layers().iter().filter(|it| it.tiles().is_some());
        let namesake = layers.find(|it| it.source().name == own.source().name)?;
        let origin = [0, 1].map(|axis| {
            (neighbour.offset[axis] + namesake.offset[axis] - own.offset[axis]) / size[axis]
        });
        let is_aligned = |at: &f64| at.fract() == 0.0 && at.abs() <= f64::from(cells::REACH);
        if level.tile_size() != size || !origin.iter().all(is_aligned) {
            return None;
        }
        let (layer, origin) = (
            TileLayer::of(namesake, level, None)?,
            origin.map(|at| at as i32),
        );
        let area = layer.within(level);
        Some(Self {
            level: level.clone(),
            area: CellRect::new(
                cells::add([area.x, area.y], origin),
                [area.width, area.height],
            ),
            is_open: namesake.visible && !namesake.locked,
            layer,
            origin,
        })
    }

    fn own_cell(&self, cell: Cell) -> Cell {
        cells::add(cell, self.origin.map(|at| -at))
    }
}

/// What a gesture paints on, as it was when this was made. Cells and gids are the current room's.
#[derive(Clone)]
pub struct Surface {
    pub layer: TileLayer,
    /// The level that numbers the tiles, and has the map's path.
    pub level: Level,
    /// The set in which a tile counts, if it is in several.
    pub preferred: SetId,
    /// Whether terrain follows changes that are not themselves terrain.
    pub mends: bool,
    /// The edit by which the map gains the tileset that is painted with.
    pub joining: Option<MapEdit>,
    /// The cells that are the current room's, whatever overlaps them.
    home: CellRect,
    adjoining: Vec<Adjoining>,
}

impl Surface {
    pub fn new(
        level: &Level,
        layer: TileLayer,
        neighbours: &[Neighbour],
        preferred: SetId,
    ) -> Self {
        let adjoining = neighbours.iter();
        let adjoining =
            Vec::from_iter(adjoining.filter_map(|it| Adjoining::new(it, level, &layer)));
        Self {
            home: match adjoining.is_empty() {
                true => layer.extent,
                false => layer.within(level),
            },
            level: level.clone(),
            mends: true,
            joining: None,
            adjoining,
            preferred,
            layer,
        }
    }

    /// The tiles that change when `work` is done, with those that mend the terrain around them.
    pub fn tiles(&self, work: impl FnOnce(&mut Draft<'_>)) -> Vec<(Cell, Gid)> {
        let mut draft = Draft::new(self);
        work(&mut draft);
        draft.finish()
    }

    /// The edits that put down those [`tiles`](Self::tiles), each in its room.
    pub fn edits(&self, work: impl FnOnce(&mut Draft<'_>)) -> Vec<Edit> {
        let mut tiles = self.tiles(work);
        let joining = self
            .joining
            .clone()
            .map(|it| Edit::new(self.level.path(), it));
        let mut edits = Vec::from_iter(joining);
        for room in &self.adjoining {
            let is_there = |(cell, _): &mut (Cell, Gid)| {
                self.room_of(*cell).is_some_and(|it| std::ptr::eq(it, room))
            };
            let theirs = tiles.extract_if(.., is_there).filter_map(|(cell, gid)| {
                Some((
                    room.own_cell(cell),
                    fitting::carried(gid, &self.level, &room.level)?,
                ))
            });
            let theirs = Vec::from_iter(theirs);
            if room.is_open && !theirs.is_empty() {
                edits.push(Edit::new(room.level.path(), room.layer.set(theirs)));
            }
        }
        edits.push(Edit::new(self.level.path(), self.layer.set(tiles)));
        edits
    }

    /// The tile in a cell, unless no room has that cell.
    pub(super) fn get(&self, cell: Cell) -> Option<Gid> {
        let Some(room) = self.room_of(cell) else {
            return (self.layer.extent.contains(cell)).then(|| self.layer.get(cell));
        };
        let gid = room.layer.get(room.own_cell(cell));
        Some(fitting::carried(gid, &room.level, &self.level).unwrap_or_default())
    }

    /// Whether a tool may paint this cell. Mending goes beyond those.
    pub fn is_paintable(&self, cell: Cell) -> bool {
        self.layer.paintable.contains(cell) && self.room_of(cell).is_none()
    }

    fn room_of(&self, cell: Cell) -> Option<&Adjoining> {
        let mut rooms = self.adjoining.iter();
        (!self.home.contains(cell)).then(|| rooms.find(|room| room.area.contains(cell)))?
    }
}
