//! Finds where rules match, 64 cells at a time.
//!
//! Within a block of the map, each test becomes a row of bits for each row of cells. A pattern is
//! then those rows, shifted and joined, whatever the number of tiles that its tests name.

use rustc_hash::FxHashMap;

use super::board::Board;
use super::options::Border;
use super::region::{BLOCK, Cell, bits, common, ends, grown, low_bits, overlapping, span};
use super::rule::{Matching, Pass, Rule};
use crate::document::{CellRect, Gid};

/// The places at which one rule matches: a row and a column, and a bit for each cell from there.
#[derive(Default)]
pub(super) struct Anchors(Vec<([i32; 2], u64)>);

impl Anchors {
    /// Row by row, from the left.
    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        (self.0.iter()).flat_map(|&([y, left], row)| bits(row).map(move |x| [left + x, y]))
    }

    pub fn contains(&self, [x, y]: Cell) -> bool {
        let before = &self.0[..self.0.partition_point(|(start, _)| *start <= [y, x])];
        before.last().is_some_and(|&([top, left], row)| {
            top == y && row.unbounded_shr(x.abs_diff(left)) & 1 == 1
        })
    }
}

/// The anchors at which a rule is tried.
pub(super) struct Lattice {
    area: CellRect,
    step: [u32; 2],
    /// One of them, or a cell in step with them.
    phase: [i64; 2],
}

impl Lattice {
    /// For a run over the cells of `extent`.
    pub fn of(rule: &Rule, board: &Board<'_>, border: Border, extent: CellRect) -> Self {
        let options = &rule.options;
        let over = |cells: CellRect| match (board.frame, border) {
            (Some(_), Border::Closed) => {
                let ((start, [right, bottom]), (_, [width, height])) =
                    (ends(cells), ends(rule.input));
                span(start, [right - width + 1, bottom - height + 1])
            }
            _ => overlapping(grown(cells, options.radius), rule.input),
        };
        // Tiled counts from the first anchor of the whole map, in unsigned numbers.
        let (first, _) = ends(over(board.frame.unwrap_or_default()));
        let phase = |axis: usize| {
            let lead = first[axis]
                .wrapping_add(options.offset[axis])
                .cast_unsigned();
            i64::from(first[axis]) + i64::from(lead % options.step[axis])
        };
        Self {
            area: over(extent),
            step: options.step,
            phase: [phase(0), phase(1)],
        }
    }

    fn is_in_step(&self, axis: usize, at: i32) -> bool {
        self.step[axis] == 1 || (i64::from(at) - self.phase[axis]) % i64::from(self.step[axis]) == 0
    }

    pub fn contains(&self, cell @ [x, y]: Cell) -> bool {
        self.area.contains(cell) && self.is_in_step(0, x) && self.is_in_step(1, y)
    }

    /// Sets a bit in `rows` for each of its anchors in `block`.
    fn fill(&self, block: CellRect, rows: &mut [u64]) {
        let own = common(self.area, block);
        let mut columns = low_bits(own.width).unbounded_shl(own.x.abs_diff(block.x));
        if self.step[0] > 1 {
            let in_step = bits(columns).filter(|x| self.is_in_step(0, block.x + x));
            columns = in_step.map(|x| 1 << x).sum();
        }
        for (y, row) in block.rows().zip(rows) {
            let is_tried = own.rows().contains(&y) && self.is_in_step(1, y);
            *row = if is_tried { columns } else { 0 };
        }
    }
}

/// The matches of each rule of `pass` whose anchors are in `blocks`, in a run over `extent`.
pub(super) fn scan(
    board: &Board<'_>,
    pass: &Pass,
    blocks: &[CellRect],
    extent: CellRect,
    matching: Matching,
) -> Vec<Anchors> {
    let lattice = |rule| Lattice::of(rule, board, pass.border, extent);
    let lattices = Vec::from_iter(pass.rules.iter().map(lattice));
    let mut found = Vec::from_iter(pass.rules.iter().map(|_| Anchors::default()));
    for &block in blocks {
        let size = [
            block.width + pass.input.width,
            block.height + pass.input.height,
        ];
        let mut window = Window {
            board,
            border: pass.border,
            area: CellRect::new([block.x, block.y], size),
            tiles: FxHashMap::default(),
            planes: FxHashMap::default(),
        };
        for ((rule, lattice), anchors) in pass.rules.iter().zip(&lattices).zip(&mut found) {
            let rows = window.matches(rule, lattice, block, matching);
            let rows = block.rows().zip(rows).filter(|(_, row)| *row != 0);
            anchors.0.extend(rows.map(|(y, row)| ([y, block.x], row)));
        }
    }
    found
        .iter_mut()
        .for_each(|anchors| anchors.0.sort_unstable());
    found
}

/// The cells of one row of a window that have the same gid.
struct Streak {
    gid: Gid,
    row: usize,
    columns: u128,
}

/// A block, with the cells to its right and below it that patterns reach.
struct Window<'a> {
    board: &'a Board<'a>,
    border: Border,
    area: CellRect,
    /// For each layer that has been read, where each tile is, by its number.
    tiles: FxHashMap<usize, FxHashMap<u32, Vec<Streak>>>,
    /// For each test that has been asked, the cells that pass it. `None` if there are none.
    planes: FxHashMap<usize, Option<Vec<u128>>>,
}

impl Window<'_> {
    fn matches(
        &mut self,
        rule: &Rule,
        lattice: &Lattice,
        block: CellRect,
        matching: Matching,
    ) -> [u64; BLOCK as usize] {
        let (mut all, height) = ([0; BLOCK as usize], block.height as usize);
        'patterns: for pattern in &rule.patterns {
            let mut left = [0; BLOCK as usize];
            lattice.fill(block, &mut left);
            for condition in pattern {
                let ([dx, dy], mut passing) = (condition.cell, [0; BLOCK as usize]);
                for test in condition.tests(matching) {
                    let plane = self.plane(test).iter().skip(dy as usize);
                    for ((passing, left), row) in passing.iter_mut().zip(&left[..height]).zip(plane)
                    {
                        *passing |= left & (row >> dx) as u64;
                    }
                }
                left = passing;
                if left[..height].iter().all(|row| *row == 0) {
                    continue 'patterns;
                }
            }
            (all.iter_mut().zip(left)).for_each(|(all, row)| *all |= row);
        }
        all
    }

    fn plane(&mut self, id: usize) -> &[u128] {
        let Self {
            board,
            border,
            area,
            ..
        } = *self;
        let plane = self.planes.entry(id).or_insert_with(|| {
            let test = &board.program.tests[id];
            let tiles = (self.tiles.entry(test.target))
                .or_insert_with(|| index(board, test.target, area, border));
            let mut rows = vec![0; area.height as usize];
            for content in &test.contents {
                let Some(gid) = board.gid(content.tile) else {
                    continue;
                };
                for streak in tiles.get(&gid.number()).into_iter().flatten() {
                    if content.accepts(gid, streak.gid) {
                        rows[streak.row] |= streak.columns;
                    }
                }
            }
            if test.is_negated {
                rows.iter_mut().for_each(|row| *row = !*row);
            }
            Some(rows).filter(|rows| rows.iter().any(|row| *row != 0))
        });
        plane.as_deref().unwrap_or_default()
    }
}

fn index(
    board: &Board<'_>,
    target: usize,
    area: CellRect,
    border: Border,
) -> FxHashMap<u32, Vec<Streak>> {
    let mut tiles = FxHashMap::<u32, Vec<Streak>>::default();
    let mut gids = vec![Gid::EMPTY; area.width as usize];
    for (row, y) in area.rows().enumerate() {
        board.read_row(target, [area.x, y], border, &mut gids);
        let mut x = 0;
        for run in gids.chunk_by(|a, b| a == b) {
            let (gid, length) = (run[0], run.len() as u32);
            let columns = !u128::MAX.unbounded_shl(length) << x;
            let streaks = tiles.entry(gid.number()).or_default();
            match streaks
                .last_mut()
                .filter(|it| (it.row, it.gid) == (row, gid))
            {
                Some(last) => last.columns |= columns,
                None => streaks.push(Streak { gid, row, columns }),
            }
            x += length;
        }
    }
    tiles
}
