//! The edges and corners of a tile, and the terrain that each has.

use jumpline_level::document::Gid;
use jumpline_level::edit::WangKind;

use crate::features::tiles::cells::{self, Cell};

/// A terrain for each edge and corner of a tile, clockwise from the top edge. 0 is none.
pub type Marks = [u8; 8];

/// The neighbour beyond each edge and corner.
pub const AROUND: [Cell; 8] = [
    [0, -1],
    [1, -1],
    [1, 0],
    [1, 1],
    [0, 1],
    [-1, 1],
    [-1, 0],
    [-1, -1],
];

pub const TOP: usize = 0;
pub const RIGHT: usize = 2;
pub const BOTTOM: usize = 4;
pub const LEFT: usize = 6;

pub fn opposite(side: usize) -> usize {
    (side + 4) % 8
}

pub fn beyond(cell: Cell, side: usize) -> Cell {
    cells::add(cell, AROUND[side])
}

fn has_side(kind: WangKind, side: usize) -> bool {
    match kind {
        WangKind::Edge => side.is_multiple_of(2),
        WangKind::Corner => !side.is_multiple_of(2),
        WangKind::Mixed => true,
    }
}

/// The edges and corners that a kind of set has marks for.
pub fn sides(kind: WangKind) -> impl Iterator<Item = usize> + Clone {
    (0..8).filter(move |side| has_side(kind, *side))
}

/// Only those of `marks` that a kind of set has.
pub fn of_kind(kind: WangKind, marks: Marks) -> Marks {
    std::array::from_fn(|side| if has_side(kind, side) { marks[side] } else { 0 })
}

/// The marks of a cell of `terrain` that is joined to these neighbours. A corner counts only between
/// two edges.
pub fn joined(terrain: u8, joins: [bool; 8]) -> Marks {
    std::array::from_fn(|side| {
        let is_flanked = side.is_multiple_of(2) || joins[side - 1] && joins[(side + 1) % 8];
        if joins[side] && is_flanked {
            terrain
        } else {
            0
        }
    })
}

/// The edge or corner nearest to a place within a tile, which goes from 0 to 1 on each axis.
pub fn nearest_side(kind: WangKind, place: [f64; 2]) -> usize {
    let distance = |side: &usize| {
        let [dx, dy] = [0, 1].map(|axis| 0.5 + f64::from(AROUND[*side][axis]) / 3.0 - place[axis]);
        dx * dx + dy * dy
    };
    sides(kind)
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .unwrap_or(0)
}

/// The terrain that a tile has most of.
pub fn main_terrain(marks: Marks) -> u8 {
    let count = |terrain: &u8| marks.iter().filter(|mark| *mark == terrain).count();
    let marked = marks.into_iter().filter(|mark| *mark != 0);
    marked.max_by_key(count).unwrap_or(0)
}

/// What a tile has at each edge and corner, once it is flipped as `gid` says.
pub fn flipped<T: Copy>(around: [T; 8], gid: Gid) -> [T; 8] {
    let mirrored = |side: usize, is_flipped: bool, sum: usize| match is_flipped {
        true => (sum - side) % 8,
        false => side,
    };
    std::array::from_fn(|side| {
        let side = mirrored(mirrored(side, gid.flip_y(), 12), gid.flip_x(), 8);
        around[mirrored(side, gid.flip_diagonal(), 14)]
    })
}

/// The cells that have this edge or corner, each with its own number for it.
pub fn sharing(cell: Cell, side: usize) -> impl Iterator<Item = (Cell, usize)> {
    let other = move |toward: usize, turn: usize| (beyond(cell, toward % 8), (side + turn) % 8);
    let beside = (side % 2 == 1).then(|| [other(side - 1, 2), other(side + 1, 6)]);
    [(cell, side), other(side, 4)]
        .into_iter()
        .chain(beside.into_iter().flatten())
}
