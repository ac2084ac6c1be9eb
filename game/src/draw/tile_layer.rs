//! Tile layers from near by: a sprite for each cell in sight.

use std::ops::RangeInclusive;

use jumpline_level::document::{CHUNK_SIZE, ChunkPos, Gid, RenderOrder, TileGrid};
use jumpline_level::level::{Bounds, Level, Role};
use rustc_hash::FxHashMap;

use super::artist::LayerPass;
use super::{DrawList, TileLooks, moved};
use crate::Source;

/// Cell coordinates are cut off here, far beyond any map, so that sums of them cannot overflow.
const FARTHEST_CELL: f64 = (i32::MAX / 2) as f64;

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

fn within_chunk(cells: &RangeInclusive<i32>, first: i32) -> std::ops::Range<i32> {
    first.max(*cells.start())..(first + CHUNK_SIZE).min(cells.end() + 1)
}

#[inline]
fn each<T>(items: impl DoubleEndedIterator<Item = T>, backwards: bool, visit: impl FnMut(T)) {
    if backwards {
        items.rev().for_each(visit);
    } else {
        items.for_each(visit);
    }
}

pub(super) fn draw(list: &mut DrawList, pass: LayerPass, grid: &TileGrid, looks: &mut TileLooks) {
    let cells = CellRange::reaching(pass.level, pass.visible(list.viewport()));
    let order = pass.level.map().header().render_order;
    let mut pen = CellPen::new(pass);
    let mut draw_cells = |list: &mut DrawList| {
        cells.visit(grid, order, |cell, gid| pen.draw(list, looks, cell, gid));
    };
    if pass.level.tile_overhang() > 0.0 {
        draw_cells(list);
    } else {
        list.in_any_order(draw_cells);
    }
}

/// Draws single cells of one layer as the game has left them.
pub(super) struct CellPen<'a> {
    pass: LayerPass<'a>,
    origin: [f64; 2],
    cell_size: [f64; 2],
    reacts: FxHashMap<Gid, bool>,
}

impl<'a> CellPen<'a> {
    pub(super) fn new(pass: LayerPass<'a>) -> Self {
        Self {
            pass,
            origin: pass.origin(),
            cell_size: pass.level.tile_size(),
            reacts: FxHashMap::default(),
        }
    }

    #[inline]
    pub(super) fn draw(
        &mut self,
        list: &mut DrawList,
        looks: &mut TileLooks,
        [x, y]: [i32; 2],
        gid: Gid,
    ) {
        let LayerPass { moment, tint, .. } = self.pass;
        let [width, height] = self.cell_size;
        let cell = moved([f64::from(x) * width, f64::from(y) * height], self.origin);
        if moment.play().is_some() && self.reacts(gid) {
            let layer = self.pass.layer.key;
            let source = Source::Cell { layer, x, y };
            if moment.is_gone(source) {
                return;
            }
            if let Some(look) = moment
                .is_active(source)
                .then(|| looks.active(gid))
                .flatten()
            {
                return look.draw(list, cell, tint);
            }
        }
        looks.get(gid).draw(list, cell, tint);
    }

    fn reacts(&mut self, gid: Gid) -> bool {
        let pass = self.pass;
        *self.reacts.entry(gid).or_insert_with(|| reacts(pass, gid))
    }
}

/// Whether playing can change the look of a cell that holds this gid.
pub(super) fn reacts(pass: LayerPass, gid: Gid) -> bool {
    let role = pass.level.cell_role(pass.layer.key, gid).role;
    matches!(
        role,
        Role::Coin | Role::Enemy | Role::Checkpoint | Role::Spring
    )
}
