//! A sparse grid of gids, in chunks that copies share.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Gid;
use crate::document::paged::Paged;

/// The number of cells along each side of a [`Chunk`].
pub const CHUNK_SIZE: i32 = 32;
const SIDE: usize = CHUNK_SIZE as usize;
const AREA: usize = SIDE * SIDE;

/// Which chunk of a grid: 0, 0 starts at cell 0, 0. Positions sort row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChunkPos {
    /// Its row.
    pub y: i32,
    /// Its column.
    pub x: i32,
}

impl ChunkPos {
    /// The chunk that holds a cell.
    pub const fn of_cell(x: i32, y: i32) -> Self {
        Self {
            x: x.div_euclid(CHUNK_SIZE),
            y: y.div_euclid(CHUNK_SIZE),
        }
    }

    /// Its top left cell.
    pub const fn origin(self) -> [i32; 2] {
        [
            self.x.saturating_mul(CHUNK_SIZE),
            self.y.saturating_mul(CHUNK_SIZE),
        ]
    }

    /// Its cells.
    pub fn area(self) -> CellRect {
        CellRect::new(self.origin(), [SIDE as u32; 2])
    }
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CellRect {
    /// Its first column.
    pub x: i32,
    /// Its first row.
    pub y: i32,
    /// How many columns it has.
    pub width: u32,
    /// How many rows it has.
    pub height: u32,
}

impl CellRect {
    /// The rectangle of this size with this top left cell.
    pub fn new([x, y]: [i32; 2], [width, height]: [u32; 2]) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    /// The rectangle with `a` and `b` in opposite corners.
    pub fn between(a: [i32; 2], b: [i32; 2]) -> Self {
        let size = [0, 1].map(|axis| a[axis].abs_diff(b[axis]) + 1);
        Self::new([0, 1].map(|axis| a[axis].min(b[axis])), size)
    }

    /// Its columns.
    pub fn columns(self) -> Range<i32> {
        self.x..self.x.saturating_add_unsigned(self.width)
    }

    /// Its rows.
    pub fn rows(self) -> Range<i32> {
        self.y..self.y.saturating_add_unsigned(self.height)
    }

    /// Whether it has the cell.
    pub fn contains(self, [x, y]: [i32; 2]) -> bool {
        self.columns().contains(&x) && self.rows().contains(&y)
    }

    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = [i32; 2]> {
        self.rows()
            .flat_map(move |y| self.columns().map(move |x| [x, y]))
    }

    /// The smallest rectangle that holds all of `cells`.
    pub(crate) fn around(cells: impl Iterator<Item = [i32; 2]>) -> Option<Self> {
        let corners = cells.map(|cell| (cell, cell));
        let (min, max) = corners.reduce(|(min, max), ([x, y], _)| {
            (
                [min[0].min(x), min[1].min(y)],
                [max[0].max(x), max[1].max(y)],
            )
        })?;
        Some(Self::between(min, max))
    }

    /// How many cells it has.
    pub fn cell_count(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// The chunks that it reaches into.
    pub(crate) fn chunks(self) -> impl Iterator<Item = ChunkPos> {
        let first = ChunkPos::of_cell(self.x, self.y);
        let last = ChunkPos::of_cell(self.columns().end - 1, self.rows().end - 1);
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| ChunkPos { x, y }))
    }
}

/// A square of cells, of which at least one has a tile.
#[derive(Clone)]
pub struct Chunk {
    gids: Arc<[Gid; AREA]>,
    filled: usize,
}

impl Chunk {
    /// Its cells, row by row.
    pub fn gids(&self) -> &[Gid; AREA] {
        &self.gids
    }

    /// The cells that have a tile, in the map's coordinates, given where the chunk is.
    pub fn cells(&self, position: ChunkPos) -> impl Iterator<Item = ([i32; 2], Gid)> + use<'_> {
        let [left, top] = position.origin();
        let filled = (0..)
            .zip(self.gids.iter())
            .filter(|(_, gid)| !gid.is_empty());
        filled
            .map(move |(index, &gid)| ([left + index % CHUNK_SIZE, top + index / CHUNK_SIZE], gid))
    }

    /// Whether this is `other` or an unchanged copy of it.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.gids, &other.gids)
    }
}

impl fmt::Debug for Chunk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Chunk({} tiles)", self.filled)
    }
}

/// The cells of a tile layer. It has no edges: where nothing was put, it is empty.
#[derive(Clone, Debug, Default)]
pub struct TileGrid(Paged<ChunkPos, Chunk>);

impl TileGrid {
    /// The tile in a cell.
    pub fn get(&self, x: i32, y: i32) -> Gid {
        self.chunk(ChunkPos::of_cell(x, y))
            .map_or(Gid::EMPTY, |chunk| chunk.gids[index(x, y)])
    }

    /// The chunk at `position`, unless it is empty.
    pub fn chunk(&self, position: ChunkPos) -> Option<&Chunk> {
        self.0.get(position)
    }

    /// The chunks that have a tile, row by row.
    pub fn chunks(&self) -> impl Iterator<Item = (ChunkPos, &Chunk)> {
        self.0.iter().map(|(position, chunk)| (*position, chunk))
    }

    /// The cells that have a tile, chunk by chunk.
    pub fn cells(&self) -> impl Iterator<Item = ([i32; 2], Gid)> {
        self.chunks()
            .flat_map(|(position, chunk)| chunk.cells(position))
    }

    /// The smallest rectangle that holds every tile.
    pub fn bounds(&self) -> Option<CellRect> {
        let outer = CellRect::around(self.chunks().map(|(at, _)| [at.x, at.y]))?;
        let on_rim = |at: ChunkPos| {
            [outer.x, outer.columns().end - 1].contains(&at.x)
                || [outer.y, outer.rows().end - 1].contains(&at.y)
        };
        let rim = self.chunks().filter(|(at, _)| on_rim(*at));
        CellRect::around(
            rim.flat_map(|(at, chunk)| chunk.cells(at))
                .map(|(cell, _)| cell),
        )
    }

    /// Whether this is `other` or an unchanged copy of it.
    pub fn is_same(&self, other: &Self) -> bool {
        self.0.is_same(&other.0)
    }

    pub(crate) fn chunk_count(&self) -> usize {
        self.0.len()
    }

    /// The chunks that the two do not share.
    pub(crate) fn differences(&self, other: &Self) -> Vec<ChunkPos> {
        self.0.differences(&other.0, Chunk::is_same)
    }

    /// The cells that are not as in `old`, at a cost that follows the chunks that are not shared.
    pub(crate) fn cells_unlike<'a>(
        &'a self,
        old: &'a Self,
    ) -> impl Iterator<Item = ([i32; 2], Gid)> {
        self.differences(old).into_iter().flat_map(move |position| {
            let [new, old] = [self, old].map(|grid| {
                grid.chunk(position)
                    .map_or(&[Gid::EMPTY; AREA], Chunk::gids)
            });
            let [left, top] = position.origin();
            let unlike = (0..)
                .zip(new.iter().zip(old))
                .filter(|(_, (new, old))| new != old);
            unlike.map(move |(index, (&gid, _))| {
                ([left + index % CHUNK_SIZE, top + index / CHUNK_SIZE], gid)
            })
        })
    }

    pub(crate) fn set(&mut self, [x, y]: [i32; 2], gid: Gid) {
        let (old, position) = (self.get(x, y), ChunkPos::of_cell(x, y));
        if old == gid || (old.is_empty() && gid.is_empty()) {
            return;
        }
        let Some(chunk) = self.0.get_mut(position) else {
            let mut gids = [Gid::EMPTY; AREA];
            gids[index(x, y)] = gid;
            return self.0.insert(
                position,
                Chunk {
                    gids: Arc::new(gids),
                    filled: 1,
                },
            );
        };
        Arc::make_mut(&mut chunk.gids)[index(x, y)] = if gid.is_empty() { Gid::EMPTY } else { gid };
        chunk.filled = chunk.filled + usize::from(old.is_empty()) - usize::from(gid.is_empty());
        if chunk.filled == 0 {
            self.0.remove(position);
        }
    }

    /// Fills `row` with the cells from `[x, y]` rightwards.
    pub(crate) fn read_row(&self, [x, y]: [i32; 2], row: &mut [Gid]) {
        for (x, part) in runs(x, row.len()) {
            match self.chunk(ChunkPos::of_cell(x, y)) {
                Some(chunk) => {
                    row[part.clone()].copy_from_slice(&chunk.gids[index(x, y)..][..part.len()])
                }
                None => row[part].fill(Gid::EMPTY),
            }
        }
    }

    /// The grid with every tile moved by `[dx, dy]`, less those that `keep` then refuses.
    pub(crate) fn shifted(&self, [dx, dy]: [i32; 2], keep: impl Fn([i32; 2]) -> bool) -> Self {
        let mut builder = GridBuilder::default();
        for (position, chunk) in self.chunks() {
            let [left, top] = position.origin();
            for (y, row) in (top + dy..).zip(chunk.gids.chunks(SIDE)) {
                let kept = |i: usize| {
                    if keep([left + dx + i as i32, y]) {
                        row[i]
                    } else {
                        Gid::EMPTY
                    }
                };
                builder.put_row([left + dx, y], &std::array::from_fn::<_, SIDE, _>(kept));
            }
        }
        builder.finish()
    }
}

/// Makes a grid row by row, faster than cell by cell.
#[derive(Default)]
pub(crate) struct GridBuilder(FxHashMap<ChunkPos, Arc<[Gid; AREA]>>);

impl GridBuilder {
    pub fn put_row(&mut self, [x, y]: [i32; 2], row: &[Gid]) {
        for (x, part) in runs(x, row.len()) {
            let (position, gids) = (ChunkPos::of_cell(x, y), &row[part]);
            if gids.iter().any(|gid| !gid.is_empty()) || self.0.contains_key(&position) {
                let chunk = self
                    .0
                    .entry(position)
                    .or_insert_with(|| Arc::new([Gid::EMPTY; AREA]));
                Arc::make_mut(chunk)[index(x, y)..][..gids.len()].copy_from_slice(gids);
            }
        }
    }

    pub fn finish(self) -> TileGrid {
        let chunks = self.0.into_iter().filter_map(|(position, gids)| {
            let filled = gids.iter().filter(|gid| !gid.is_empty()).count();
            (filled > 0).then_some((position, Chunk { gids, filled }))
        });
        TileGrid(chunks.collect())
    }
}

/// Where a cell is within its chunk.
fn index(x: i32, y: i32) -> usize {
    (y.rem_euclid(CHUNK_SIZE) * CHUNK_SIZE + x.rem_euclid(CHUNK_SIZE)) as usize
}

/// Cuts a row that starts at `x` where chunks meet: each part's first column, and its range.
fn runs(x: i32, length: usize) -> impl Iterator<Item = (i32, Range<usize>)> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let column = x + done as i32;
        let part = done..length.min(done + SIDE - index(column, 0));
        done = part.end;
        (!part.is_empty()).then_some((column, part))
    })
}
