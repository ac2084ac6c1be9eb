//! The cells of a tile layer that an area covers.

use std::ops::RangeInclusive;

use jumpline_level::document::{CHUNK_SIZE, ChunkPos, Gid, RenderOrder, TileGrid};
use jumpline_level::level::{Bounds, Level};

/// Cell coordinates are cut off here, far beyond any map, so that sums of them cannot overflow.
pub(super) const FARTHEST_CELL: f64 = (i32::MAX / 2) as f64;

/// A block of cells.
#[derive(Clone)]
pub(super) struct CellRange {
    pub(super) columns: RangeInclusive<i32>,
    pub(super) rows: RangeInclusive<i32>,
}

impl CellRange {
    /// The cells whose pictures may reach into `area`.
    pub(super) fn reaching(level: &Level, area: Bounds) -> Self {
        Self::under(level, area.expanded(level.tile_overhang()))
    }

    /// The cells that `area` covers any part of.
    pub(super) fn under(level: &Level, area: Bounds) -> Self {
        let size = level.tile_size();
        let [columns, rows] = [0, 1].map(|axis| {
            let cell = |length: f64| (length / size[axis]).clamp(-FARTHEST_CELL, FARTHEST_CELL);
            cell(area.min[axis]).floor() as i32..=cell(area.max[axis]).ceil() as i32 - 1
        });
        Self { columns, rows }
    }

    /// The chunks of `grid` that hold any of these cells, row by row.
    pub(super) fn chunks<'a>(&self, grid: &'a TileGrid) -> Vec<(ChunkPos, &'a [Gid])> {
        let first = ChunkPos::of_cell(*self.columns.start(), *self.rows.start());
        let last = ChunkPos::of_cell(*self.columns.end(), *self.rows.end());
        let (columns, rows) = (first.x..=last.x, first.y..=last.y);
        // Asking for each place is quicker, until the places outnumber any map's chunks.
        if columns.clone().count().saturating_mul(rows.clone().count()) > 4096 {
            let inside = |at: &ChunkPos| columns.contains(&at.x) && rows.contains(&at.y);
            let chunks = grid.chunks().filter(|(at, _)| inside(at));
            return chunks.map(|(at, chunk)| (at, &chunk.gids()[..])).collect();
        }
        rows.flat_map(|y| columns.clone().map(move |x| ChunkPos { y, x }))
            .filter_map(|at| Some((at, &grid.chunk(at)?.gids()[..])))
            .collect()
    }

    /// Visits the cells that are not empty, in the order in which Tiled draws them.
    pub(super) fn visit(
        &self,
        grid: &TileGrid,
        order: RenderOrder,
        mut visit: impl FnMut([i32; 2], Gid),
    ) {
        let leftwards = matches!(order, RenderOrder::LeftDown | RenderOrder::LeftUp);
        let upwards = matches!(order, RenderOrder::RightUp | RenderOrder::LeftUp);
        let chunks = self.chunks(grid);
        let bands = chunks.chunk_by(|(a, _), (b, _)| a.y == b.y);
        each(bands, upwards, |band| {
            let top = band[0].0.origin()[1];
            each(within_chunk(&self.rows, top), upwards, |y| {
                each(band.iter(), leftwards, |(at, gids)| {
                    let left = at.origin()[0];
                    let row = &gids[((y - top) * CHUNK_SIZE) as usize..];
                    each(within_chunk(&self.columns, left), leftwards, |x| {
                        let gid = row[(x - left) as usize];
                        if !gid.is_empty() {
                            visit([x, y], gid);
                        }
                    });
                });
            });
        });
    }
}

pub(super) fn within_chunk(cells: &RangeInclusive<i32>, first: i32) -> std::ops::Range<i32> {
    first.max(*cells.start())..(first + CHUNK_SIZE).min(cells.end() + 1)
}

#[inline]
pub(super) fn each<T>(
    items: impl DoubleEndedIterator<Item = T>,
    backwards: bool,
    visit: impl FnMut(T),
) {
    if backwards {
        items.rev().for_each(visit);
    } else {
        items.for_each(visit);
    }
}
