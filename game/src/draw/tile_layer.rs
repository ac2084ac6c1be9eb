//! Tile layers from near by: a sprite for each cell in sight.

use jumpline_level::document::{Gid, Properties, TileGrid};
use jumpline_level::level::Point;
use rustc_hash::FxHashMap;

use super::cell_range::CellRange;
use super::layer_pass::LayerPass;
use super::showing::Showing;
use super::{DrawList, TileLooks, moved};
use crate::Source;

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
    pen.finish(list, looks, grid);
}

/// Draws single cells of one layer as the game has left them.
pub(super) struct CellPen<'a> {
    pass: LayerPass<'a>,
    origin: [f64; 2],
    cell_size: [f64; 2],
    /// Whether any cell can differ from the map.
    is_live: bool,
    parts: FxHashMap<Gid, Option<&'a Properties>>,
    /// The cells that overlap others, and so are drawn last.
    late: Vec<([i32; 2], Gid, Showing)>,
}

impl<'a> CellPen<'a> {
    pub(super) fn new(pass: LayerPass<'a>) -> Self {
        Self {
            pass,
            origin: pass.origin(),
            cell_size: pass.level.tile_size(),
            is_live: pass.moment.play().is_some() || pass.level.kinds().has_mechanics(),
            parts: FxHashMap::default(),
            late: Vec::new(),
        }
    }

    #[inline]
    pub(super) fn draw(
        &mut self,
        list: &mut DrawList,
        looks: &mut TileLooks,
        cell: [i32; 2],
        gid: Gid,
    ) {
        let (pass, [x, y]) = (self.pass, cell);
        let parts = self.is_live.then(|| {
            *self
                .parts
                .entry(gid)
                .or_insert_with(|| live_parts(pass, gid))
        });
        let Some(parts) = parts.flatten() else {
            return looks.get(gid).draw(list, self.corner(cell), pass.tint);
        };
        let layer = pass.layer.key;
        let room = pass.moment.room();
        let showing = pass.cast.showing(Source::Cell { room, layer, x, y }, parts);
        if showing.offset != [0.0; 2] {
            // It is one of the strays, which are drawn wherever their cell is.
        } else if showing.fade.is_some() || showing.decay.is_some() {
            self.late.push((cell, gid, showing));
        } else {
            self.draw_thing(list, looks, cell, gid, showing);
        }
    }

    /// Draws the cells that have moved, shake or hide the player.
    pub(super) fn finish(mut self, list: &mut DrawList, looks: &mut TileLooks, grid: &TileGrid) {
        let pass = self.pass;
        for (source, _) in pass.cast.strays(pass.layer.key) {
            if let Source::Cell { x, y, .. } = source
                && let Some(parts) = live_parts(pass, grid.get(x, y))
            {
                let (gid, showing) = (grid.get(x, y), pass.cast.showing(source, parts));
                let faces_left = pass.level.tile(gid).and_then(|tile| tile.faces_left());
                let role = pass.level.cell_role(pass.layer.key, gid).role;
                let gid = showing.facing(gid, faces_left, role, parts);
                self.late.push(([x, y], gid, showing));
            }
        }
        for &(cell, gid, showing) in &self.late {
            let hides_player = showing.fade.is_some();
            list.in_front(hides_player, |list| {
                self.draw_thing(list, looks, cell, gid, showing)
            });
        }
    }

    fn draw_thing(
        &self,
        list: &mut DrawList,
        looks: &mut TileLooks,
        cell: [i32; 2],
        gid: Gid,
        showing: Showing,
    ) {
        let LayerPass { level, moment, .. } = self.pass;
        if showing.is_absent && !moment.is_for_editing() {
            return;
        }
        let corner = moved(self.corner(cell), showing.shift(level, moment));
        let tint = self.pass.tint_of(&showing);
        match showing.is_active.then(|| looks.active(gid)).flatten() {
            Some(look) => look.draw(list, corner, tint),
            None => looks.get(gid).draw(list, corner, tint),
        }
    }

    #[inline]
    fn corner(&self, [x, y]: [i32; 2]) -> Point {
        let [width, height] = self.cell_size;
        moved([f64::from(x) * width, f64::from(y) * height], self.origin)
    }
}

/// The parts of the cells that hold this gid, if playing can change their look.
pub(super) fn live_parts<'a>(pass: LayerPass<'a>, gid: Gid) -> Option<&'a Properties> {
    let (level, layer) = (pass.level, pass.layer.key);
    let (kind, parts) = level.cell_parts(layer, gid)?;
    let is_fixed = kind.is_some_and(|kind| {
        matches!(&*kind.name, "hazard" | "goal") && !kind.is_own && kind.parts == *parts
    });
    (!parts.is_empty() && !is_fixed).then_some(parts)
}
