//! Lines, rectangles and ellipses of cells.

use jumpline_level::document::CellRect;

/// A column and a row.
pub(super) type Cell = [i32; 2];

/// The most cells that one gesture changes or picks up.
pub(super) const MAX_CELLS: u64 = 1 << 24;

/// How many cells from the origin the pointer can reach, which keeps sums of cells in range.
pub(super) const REACH: i32 = 1 << 20;

/// The rectangle of this size that has `middle` in its middle.
pub(super) fn around(middle: Cell, size: [u32; 2]) -> CellRect {
    CellRect::new(add(middle, size.map(|side| -(side as i32 / 2))), size)
}

/// The cells that both have, which may be none.
pub(super) fn common(a: CellRect, b: CellRect) -> CellRect {
    let columns = a.x.max(b.x)..a.columns().end.min(b.columns().end);
    let rows = a.y.max(b.y)..a.rows().end.min(b.rows().end);
    CellRect::new(
        [columns.start, rows.start],
        [columns.len() as u32, rows.len() as u32],
    )
}

pub(super) fn add(a: Cell, b: Cell) -> Cell {
    [a[0] + b[0], a[1] + b[1]]
}

/// The cells from `from` to `to`, both included, with no gaps.
pub(super) fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1]));
    (0..=steps).map(move |step| {
        let share = f64::from(step) / f64::from(steps.max(1));
        [0, 1].map(|axis| from[axis] + (f64::from(to[axis] - from[axis]) * share).round() as i32)
    })
}

/// Whether the middle of `cell` is in the ellipse that fills `area`.
pub(super) fn is_in_ellipse(area: CellRect, cell: Cell) -> bool {
    let share = |at: i32, first: i32, length: u32| {
        f64::from(2 * (at - first) + 1) / f64::from(length) - 1.0
    };
    let [x, y] = [
        share(cell[0], area.x, area.width),
        share(cell[1], area.y, area.height),
    ];
    x * x + y * y <= 1.0
}
