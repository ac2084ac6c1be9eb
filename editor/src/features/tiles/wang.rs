//! Picks the tiles that make painted terrain join up.

use std::hash::BuildHasher;

use jumpline_level::document::CellRect;
use jumpline_level::document::Gid;
use jumpline_level::edit::WangKind;
use jumpline_level::level::{Role, TerrainSet, TilesetSlot};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cells::{self, Cell};
use super::roles;
use super::tile_layer::TileLayer;

/// A terrain for each edge and corner of a tile, clockwise from the top edge. 0 is none.
pub(super) type Marks = [u8; 8];

/// The neighbour beyond each edge and corner.
pub(super) const AROUND: [Cell; 8] = [
    [0, -1],
    [1, -1],
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [-1, -1],
];

/// How much it shows if a tile is wrong at each edge and corner. The top is what is walked on.
const MISMATCH: [u32; 8] = [11, 1, 5, 1, 5, 1, 5, 1];

/// The edges and corners that a kind of set has marks for.
pub(super) fn sides(kind: WangKind) -> impl Iterator<Item = usize> + Clone {
    (0..8).filter(move |side| match kind {
        WangKind::Edge => side % 2 == 0,
        WangKind::Corner => side % 2 == 1,
        WangKind::Mixed => true,
    })
}

/// The edge or corner nearest to a place within a tile, which goes from 0 to 1 on each axis.
pub(super) fn nearest_side(kind: WangKind, place: [f64; 2]) -> usize {
    let distance = |side: &usize| {
        let [dx, dy] = [0, 1].map(|axis| 0.5 + f64::from(AROUND[*side][axis]) / 3.0 - place[axis]);
        dx * dx + dy * dy
    };
    sides(kind)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .unwrap_or(0)
}

/// What one touch of the brush paints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dab {
    /// A cell, whose neighbours then join it or part from it.
    Cell(Cell),
    /// An edge or corner of a cell, in every tile that shares it.
    Side(Cell, usize),
    /// Every edge and corner of a cell.
    AllSides(Cell),
}

struct Choice {
    gid: Gid,
    marks: Marks,
    weight: f64,
}

/// One terrain of one set.
pub(super) struct Brush {
    kind: WangKind,
    choices: Vec<Choice>,
    terrain: u8,
    /// Whether the set is of ground against air, whose tiles fill their cells.
    joins_cells: bool,
    slot: TilesetSlot,
}

impl Brush {
    /// `terrain` 0 erases.
    pub(super) fn new(slot: &TilesetSlot, set: &TerrainSet, terrain: u8) -> Self {
        let choices = set.tiles.iter().filter_map(|(id, marks)| {
            Some(Choice {
                gid: Gid(slot.first_gid.checked_add(*id)?),
                marks: *marks,
                weight: slot.tileset.tile(*id)?.probability(),
            })
        });
        let is_plain = |marks: &Marks| {
            marks
                .iter()
                .all(|mark| [0, main_terrain(*marks)].contains(mark))
        };
        Self {
            kind: set.kind,
            choices: choices.collect(),
            terrain,
            slot: slot.clone(),
            joins_cells: set.kind != WangKind::Corner && set.tiles.values().all(is_plain),
        }
    }

    /// What a touch at `place`, in cells, paints.
    pub(super) fn dab(&self, place: [f64; 2], whole_tile: bool) -> Dab {
        let cell = place.map(|coordinate| coordinate.floor() as i32);
        if self.joins_cells {
            Dab::Cell(cell)
        } else if whole_tile {
            Dab::AllSides(cell)
        } else {
            let within = place.map(|coordinate| coordinate.rem_euclid(1.0));
            Dab::Side(cell, nearest_side(self.kind, within))
        }
    }

    /// The tiles that these dabs change.
    pub(super) fn paint(
        &self,
        target: &TileLayer,
        dabs: impl IntoIterator<Item = Dab>,
    ) -> Vec<(Cell, Gid)> {
        let mut members = FxHashMap::default();
        let mut painted: FxHashMap<Cell, [Option<u8>; 8]> = FxHashMap::default();
        let mut mark = |cell: Cell, side: usize| {
            for (cell, side) in sharing(cell, side) {
                painted.entry(cell).or_default()[side] = Some(self.terrain);
            }
        };
        for dab in dabs {
            match dab {
                Dab::Cell(cell) => _ = members.insert(cell, self.terrain),
                Dab::Side(cell, side) => mark(cell, side),
                Dab::AllSides(cell) => sides(self.kind).for_each(|side| mark(cell, side)),
            }
        }
        members.retain(|cell, _| target.paintable.contains(*cell));
        let mut tiles = self.join(target, &members);
        tiles.extend(
            painted
                .into_iter()
                .filter_map(|(cell, painted)| self.repaint(target, cell, painted)),
        );
        tiles.retain(|(cell, gid)| target.get(*cell) != *gid);
        tiles.sort_unstable();
        tiles.dedup();
        tiles
    }

    fn marks_of(&self, gid: Gid) -> Option<Marks> {
        let marks = self
            .choices
            .iter()
            .find(|choice| choice.gid.0 == gid.number())?
            .marks;
        Some(std::array::from_fn(|side| {
            let side = if gid.flip_y() { (12 - side) % 8 } else { side };
            let side = if gid.flip_x() { (8 - side) % 8 } else { side };
            marks[if gid.flip_diagonal() {
                (14 - side) % 8
            } else {
                side
            }]
        }))
    }

    /// Whether a tile is ground that is placed by hand, such as a slope, which terrain runs into.
    fn is_loose_ground(&self, gid: Gid) -> bool {
        let id = gid.number().checked_sub(self.slot.first_gid);
        let tile = id
            .and_then(|id| self.slot.tileset.tile(id))
            .filter(|_| self.marks_of(gid).is_none());
        tile.is_some_and(|tile| match roles::stated(tile.properties()) {
            Some(role) => role == Role::Solid,
            None => !tile.shapes().is_empty(),
        })
    }

    /// Gives each painted cell and its neighbours the tile that reaches toward its own kind.
    fn join(&self, target: &TileLayer, painted: &FxHashMap<Cell, u8>) -> Vec<(Cell, Gid)> {
        let terrain_at = |cell: Cell| {
            // Ground that meets the map's edge goes on beyond it.
            let extent = target.extent;
            let x = cell[0].min(extent.columns().end - 1).max(extent.x);
            let y = cell[1].min(extent.rows().end - 1).max(extent.y);
            let existing = || self.marks_of(target.get([x, y])).map_or(0, main_terrain);
            painted.get(&[x, y]).copied().unwrap_or_else(existing)
        };
        let near = painted
            .keys()
            .flat_map(|cell| CellRect::new(cells::add(*cell, [-1, -1]), [3, 3]).cells());
        let tile = |cell: Cell| {
            let terrain = terrain_at(cell);
            if terrain == 0 {
                let erased = painted.contains_key(&cell);
                return erased.then_some((cell, Gid::EMPTY));
            }
            let joins = |side: usize| {
                let beyond = cells::add(cell, AROUND[side % 8]);
                terrain_at(beyond) == terrain
                    || !painted.contains_key(&beyond) && self.is_loose_ground(target.get(beyond))
            };
            let reaches = |side: usize| {
                joins(side) && (side.is_multiple_of(2) || joins(side - 1) && joins(side + 1))
            };
            let wanted: Marks = std::array::from_fn(|side| if reaches(side) { terrain } else { 0 });
            let cost = |marks: Marks| {
                let wrong = sides(self.kind).filter(|side| marks[*side] != wanted[*side]);
                let foreign = 100 * u32::from(main_terrain(marks) != terrain);
                foreign + wrong.map(|side| MISMATCH[side]).sum::<u32>()
            };
            Some((cell, self.best(cell, target.get(cell), cost)?))
        };
        near.filter_map(tile).collect()
    }

    /// The tile for a cell that has the `painted` marks, and keeps its others if it can.
    fn repaint(
        &self,
        target: &TileLayer,
        cell: Cell,
        painted: [Option<u8>; 8],
    ) -> Option<(Cell, Gid)> {
        let current = self.marks_of(target.get(cell));
        let wanted: Marks = std::array::from_fn(|side| {
            let shared = || {
                sharing(cell, side)
                    .find_map(|(cell, side)| Some(self.marks_of(target.get(cell))?[side]))
            };
            painted[side]
                .or(current.map(|marks| marks[side]))
                .or_else(shared)
                .unwrap_or(0)
        });
        if sides(self.kind).all(|side| wanted[side] == 0) {
            return current.map(|_| (cell, Gid::EMPTY));
        }
        let cost = |marks: Marks| {
            let wrong = sides(self.kind).filter(|side| marks[*side] != wanted[*side]);
            let cost = |side: usize| match painted[side] {
                Some(_) => 100,
                None if marks[side] == self.terrain => 2,
                None => 3,
            };
            wrong.map(cost).sum()
        };
        Some((cell, self.best(cell, target.get(cell), cost)?))
    }

    /// One of the cheapest tiles: the `current` one if it is among them, or else one that is drawn
    /// by weight and is always the same for this cell.
    fn best(&self, cell: Cell, current: Gid, cost: impl Fn(Marks) -> u32) -> Option<Gid> {
        let least = self.choices.iter().map(|choice| cost(choice.marks)).min()?;
        if self
            .marks_of(current)
            .is_some_and(|marks| cost(marks) <= least)
        {
            return Some(current);
        }
        let cheapest: Vec<_> = self
            .choices
            .iter()
            .filter(|choice| cost(choice.marks) == least)
            .collect();
        let total: f64 = cheapest.iter().map(|choice| choice.weight).sum();
        let mut draw = fastrand::Rng::with_seed(FxBuildHasher.hash_one(cell)).f64() * total;
        let drawn = cheapest.iter().find(|choice| {
            draw -= choice.weight;
            draw < 0.0
        });
        drawn.or(cheapest.first()).map(|choice| choice.gid)
    }
}

/// The terrain that a tile has most of.
pub(super) fn main_terrain(marks: Marks) -> u8 {
    let count = |terrain: &u8| marks.iter().filter(|mark| *mark == terrain).count();
    marks
        .into_iter()
        .filter(|mark| *mark != 0)
        .max_by_key(count)
        .unwrap_or(0)
}

/// The cells that have this edge or corner, each with its own number for it.
fn sharing(cell: Cell, side: usize) -> impl Iterator<Item = (Cell, usize)> {
    let beyond =
        move |toward: usize, turn: usize| (cells::add(cell, AROUND[toward % 8]), (side + turn) % 8);
    let beside = (side % 2 == 1).then(|| [beyond(side - 1, 2), beyond(side + 1, 6)]);
    [(cell, side), beyond(side, 4)]
        .into_iter()
        .chain(beside.into_iter().flatten())
}
