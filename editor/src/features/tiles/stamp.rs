//! The block of tiles that the brushes paint with.

use std::sync::Arc;

use jumpline_level::document::{CellRect, Gid};
use jumpline_level::level::Level;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{self, Cell};

/// A block of tiles, row by row. Its empty cells leave the map as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Stamp {
    size: [u32; 2],
    gids: Arc<[Gid]>,
    /// Its tiles, each once, in the order in which they come.
    assortment: Vec<Gid>,
    /// The same without their flags.
    distinct: Vec<Gid>,
    /// Whether it was taken from a map, so that its terrain joins whatever it lands beside.
    pub(super) is_lifted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Turn {
    FlipX,
    FlipY,
    Clockwise,
    Anticlockwise,
}

impl Stamp {
    /// The tiles that `read` finds in `area`.
    pub(super) fn of(area: CellRect, read: impl Fn(Cell) -> Gid) -> Self {
        let once_each = |gids: &mut dyn Iterator<Item = Gid>| {
            let mut seen = FxHashSet::default();
            Vec::from_iter(gids.filter(|gid| !gid.is_empty() && seen.insert(*gid)))
        };
        let gids: Arc<[_]> = area.cells().map(read).collect();
        let assortment = once_each(&mut gids.iter().copied());
        Self {
            size: [area.width, area.height],
            distinct: once_each(&mut assortment.iter().map(|gid| Gid(gid.number()))),
            assortment,
            gids,
            is_lifted: false,
        }
    }

    /// A stamp from the same source as this one.
    fn remade(&self, size: [u32; 2], read: impl Fn(Cell) -> Gid) -> Self {
        Self {
            is_lifted: self.is_lifted,
            ..Self::of(CellRect::new([0, 0], size), read)
        }
    }

    pub(super) fn size(&self) -> [u32; 2] {
        self.size
    }

    pub(super) fn gids(&self) -> &[Gid] {
        &self.gids
    }

    pub(super) fn assortment(&self) -> &[Gid] {
        &self.assortment
    }

    pub(super) fn distinct(&self) -> &[Gid] {
        &self.distinct
    }

    pub(super) fn is_empty(&self) -> bool {
        self.distinct.is_empty()
    }

    /// The stamp with each tile replaced by what `new` makes of it, if anything. Flags are kept.
    #[must_use]
    pub(super) fn mapped(&self, new: impl Fn(Gid) -> Option<Gid>) -> Self {
        let known = self
            .distinct
            .iter()
            .filter_map(|old| Some((old.number(), new(*old)?)));
        let known = FxHashMap::from_iter(known);
        self.remade(self.size, |cell| {
            let old = self.repeated([0, 0], cell);
            (known.get(&old.number())).map_or(Gid::EMPTY, |new| old.with_number(new.number()))
        })
    }

    /// Leaves out the blank tiles that came with a block, since on the ground they would be
    /// invisible walls. A single tile is chosen on purpose, and stays.
    pub(super) fn drop_blanks(&mut self, level: &Level) {
        let is_blank = |gid: Gid| level.tile(gid).is_some_and(|tile| tile.is_blank());
        if self.gids.len() > 1 && self.distinct.iter().copied().any(is_blank) {
            *self = self.mapped(|gid| (!is_blank(gid)).then_some(gid));
        }
    }

    /// The tile at `cell`, if the stamp is repeated without end from `origin`.
    pub(super) fn repeated(&self, origin: Cell, cell: Cell) -> Gid {
        let [x, y] = [0, 1].map(|axis| {
            (cell[axis] - origin[axis]).rem_euclid(self.size[axis].max(1) as i32) as usize
        });
        self.gids
            .get(y * self.size[0] as usize + x)
            .copied()
            .unwrap_or_default()
    }

    /// Where it lands when it is held by its middle over `cell`.
    pub(super) fn area_around(&self, cell: Cell) -> CellRect {
        cells::around(cell, self.size)
    }

    /// The tiles that it puts down when it is repeated over `area` from `origin`.
    pub(super) fn over(&self, area: CellRect, origin: Cell) -> impl Iterator<Item = (Cell, Gid)> {
        let tiles = area
            .cells()
            .map(move |cell| (cell, self.repeated(origin, cell)));
        tiles.filter(|(_, gid)| !gid.is_empty())
    }

    /// The whole picture turned: the cells move, and each tile's flags change to match.
    #[must_use]
    pub(super) fn turned(&self, turn: Turn) -> Self {
        let [width, height] = self.size;
        let size = match turn {
            Turn::FlipX | Turn::FlipY => [width, height],
            Turn::Clockwise | Turn::Anticlockwise => [height, width],
        };
        self.remade(size, |[x, y]| {
            // The stamp repeats, so -1 is its last column or row.
            let source = match turn {
                Turn::FlipX => [-1 - x, y],
                Turn::FlipY => [x, -1 - y],
                Turn::Clockwise => [y, -1 - x],
                Turn::Anticlockwise => [-1 - y, x],
            };
            turned(self.repeated([0, 0], source), turn)
        })
    }
}

fn turned(gid: Gid, turn: Turn) -> Gid {
    if gid.is_empty() {
        return gid;
    }
    // The diagonal flip is applied first, so adding one swaps the axes of the other two.
    let (x, y, diagonal) = (gid.flip_x(), gid.flip_y(), gid.flip_diagonal());
    let flags = match turn {
        Turn::FlipX => [!x, y, diagonal],
        Turn::FlipY => [x, !y, diagonal],
        Turn::Clockwise => [!y, x, !diagonal],
        Turn::Anticlockwise => [y, !x, !diagonal],
    };
    let [x, y, diagonal] = flags.map(u32::from);
    Gid(gid.number() | (x * Gid::FLIP_X) | (y * Gid::FLIP_Y) | (diagonal * Gid::FLIP_DIAGONAL))
}

#[cfg(test)]
mod tests {
    use super::Turn::*;
    use super::*;

    #[test]
    fn turns_compose_as_they_do_on_paper() {
        let stamp = Stamp::of(CellRect::new([0, 0], [4, 2]), |[x, y]| {
            Gid(((x + 4 * y) as u32) << 29 | (1 + x as u32))
        });
        let after = |turns: &[Turn]| {
            turns
                .iter()
                .fold(stamp.clone(), |stamp, turn| stamp.turned(*turn))
        };
        assert_eq!(after(&[Clockwise, Clockwise]), after(&[FlipX, FlipY]));
        assert_eq!(after(&[Clockwise, FlipX]), after(&[FlipY, Clockwise]));
        assert_eq!(after(&[Clockwise, Anticlockwise]), stamp);
        assert_ne!(after(&[Clockwise]), after(&[Anticlockwise]));
    }
}
