//! Sets of cells, and the arithmetic of rectangles.

use rustc_hash::FxHashMap;

use crate::document::CellRect;

pub(super) type Cell = [i32; 2];

/// The cells along a side of a block, so that a row of one is the bits of a `u64`.
pub(super) const BLOCK: i32 = 64;

/// Any set of cells.
#[derive(Clone, Default)]
pub(crate) struct Region(FxHashMap<Cell, Box<[u64; BLOCK as usize]>>);

impl Region {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Gives false if it had the cell already.
    pub(super) fn insert(&mut self, cell: Cell) -> bool {
        let (block, [x, y]) = locate(cell);
        let rows = self.0.entry(block).or_insert_with(|| Box::new([0; _]));
        let is_new = rows[y] & 1 << x == 0;
        rows[y] |= 1 << x;
        is_new
    }

    pub(super) fn contains(&self, cell: Cell) -> bool {
        let (block, [x, y]) = locate(cell);
        self.0.get(&block).is_some_and(|rows| rows[y] & 1 << x != 0)
    }

    /// Whether it has any cell of `area`.
    pub(crate) fn touches(&self, area: CellRect) -> bool {
        let is_in = |part: CellRect| {
            let (block, [x, y]) = locate([part.x, part.y]);
            let has_some = |row: &u64| row & low_bits(part.width) << x != 0;
            let rows = self.0.get(&block);
            rows.is_some_and(|rows| rows[y..][..part.height as usize].iter().any(has_some))
        };
        // An object can be far larger than any map.
        match area.width.max(area.height) > 4 * BLOCK as u32 {
            true => (self.boxes().flat_map(|own| blocks(common(own, area)))).any(is_in),
            false => blocks(area).any(is_in),
        }
    }

    /// Its cells, in no order.
    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().flat_map(|(&[left, top], rows)| {
            let rows = (top..).zip(rows.iter());
            rows.flat_map(move |(y, &row)| bits(row).map(move |x| [left + x, y]))
        })
    }

    /// Rectangles that hold all its cells.
    pub(super) fn boxes(&self) -> impl Iterator<Item = CellRect> {
        self.0.iter().filter_map(|(&[left, top], rows)| {
            let columns = rows.iter().fold(0, |all, row| all | row);
            let first = rows.iter().position(|row| *row != 0)?;
            let last = rows.iter().rposition(|row| *row != 0)?;
            Some(CellRect::between(
                [left + columns.trailing_zeros() as i32, top + first as i32],
                [left + columns.ilog2() as i32, top + last as i32],
            ))
        })
    }
}

impl Extend<Cell> for Region {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        for cell in cells {
            self.insert(cell);
        }
    }
}

/// The corner of the block that has `cell`, and its place there.
fn locate(cell: Cell) -> (Cell, [usize; 2]) {
    let within = cell.map(|at| at.rem_euclid(BLOCK));
    (difference(cell, within), within.map(|at| at as usize))
}

/// `area`, cut where blocks meet.
fn blocks(area: CellRect) -> impl Iterator<Item = CellRect> {
    let ([left, top], _) = locate([area.x, area.y]);
    let along = |range: std::ops::Range<i32>| range.step_by(BLOCK as usize);
    let corners = along(top..area.rows().end)
        .flat_map(move |y| along(left..area.columns().end).map(move |x| [x, y]));
    let parts = corners.map(move |corner| common(area, CellRect::new(corner, [BLOCK as u32; 2])));
    parts.filter(|part| part.cell_count() > 0)
}

/// One rectangle in each block that `areas` reach into, around their cells there.
pub(super) fn by_block(areas: impl IntoIterator<Item = CellRect>) -> Vec<CellRect> {
    let mut merged = FxHashMap::<Cell, CellRect>::default();
    for part in areas.into_iter().flat_map(blocks) {
        let known = merged.entry(locate([part.x, part.y]).0).or_insert(part);
        *known = union(*known, part);
    }
    merged.into_values().collect()
}

/// The places of the bits that are set, lowest first.
pub(super) fn bits(mut row: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let place = (row != 0).then(|| row.trailing_zeros() as i32);
        row &= row.wrapping_sub(1);
        place
    })
}

pub(super) fn low_bits(count: u32) -> u64 {
    !u64::MAX.unbounded_shl(count)
}

pub(super) fn sum(a: Cell, b: Cell) -> Cell {
    [a[0] + b[0], a[1] + b[1]]
}

pub(super) fn difference(a: Cell, b: Cell) -> Cell {
    [a[0] - b[0], a[1] - b[1]]
}

/// The rectangle from the cell `start` up to, but without, the column and the row of `end`.
pub(super) fn span(start: Cell, end: Cell) -> CellRect {
    let side = |axis: usize| end[axis].saturating_sub(start[axis]).max(0) as u32;
    CellRect::new(start, [side(0), side(1)])
}

pub(super) fn ends(area: CellRect) -> (Cell, Cell) {
    ([area.x, area.y], [area.columns().end, area.rows().end])
}

pub(super) fn common(a: CellRect, b: CellRect) -> CellRect {
    let ((a, a_end), (b, b_end)) = (ends(a), ends(b));
    span(
        [a[0].max(b[0]), a[1].max(b[1])],
        [a_end[0].min(b_end[0]), a_end[1].min(b_end[1])],
    )
}

pub(super) fn union(a: CellRect, b: CellRect) -> CellRect {
    let ((a, a_end), (b, b_end)) = (ends(a), ends(b));
    span(
        [a[0].min(b[0]), a[1].min(b[1])],
        [a_end[0].max(b_end[0]), a_end[1].max(b_end[1])],
    )
}

pub(super) fn grown(area: CellRect, margin: u32) -> CellRect {
    let ((start, end), margin) = (ends(area), [margin as i32; 2]);
    span(difference(start, margin), sum(end, margin))
}

pub(super) fn shifted(area: CellRect, by: Cell) -> CellRect {
    CellRect::new(sum([area.x, area.y], by), [area.width, area.height])
}

/// The cells by which `shape` can be [`shifted`] to overlap `area`.
pub(super) fn overlapping(area: CellRect, shape: CellRect) -> CellRect {
    let ((start, end), (first, past)) = (ends(area), ends(shape));
    span(sum(difference(start, past), [1; 2]), difference(end, first))
}
