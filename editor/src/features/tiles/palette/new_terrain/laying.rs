//! The sheet, and where the template lies on it.

use egui::{Pos2, Rect, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use jumpline_level::document::CellRect;
use jumpline_level::level::Tile;

use super::NewTerrain;
use crate::features::tiles::cells::{self, Cell};
use crate::features::tiles::palette::marks::draw_marks;
use crate::theme;

/// The room that the sheet has.
pub(super) const SHEET: Vec2 = vec2(500.0, 440.0);

impl NewTerrain {
    fn sheet_area(&self) -> CellRect {
        let tileset = &self.slot().tileset;
        let count = tileset.ids().next_back().map_or(0, |last| last + 1);
        CellRect::new(
            [0, 0],
            [tileset.columns(), count.div_ceil(tileset.columns())],
        )
    }

    fn tile(&self, cell: Cell) -> Option<Tile> {
        let (area, [x, y]) = (self.sheet_area(), cell.map(|at| at as u32));
        area.contains(cell)
            .then(|| self.slot().tileset.tile(y * area.width + x))?
    }

    pub(super) fn drawn_tile(&self, cell: Cell) -> Option<Tile> {
        self.tile(cell).filter(|tile| !tile.is_blank())
    }

    /// Puts the template's top left at `origin`. Some sheets leave a blank tile between any two.
    pub(super) fn lay(&mut self, origin: Cell) {
        let is_drawn = |offset: Cell| self.drawn_tile(cells::add(origin, offset)).is_some();
        let is_spaced = |[x, y]: Cell| {
            !is_drawn([x, y]) && is_drawn([2 * x, 2 * y]) && !is_drawn([3 * x, 3 * y])
        };
        let steps = [[1, 0], [0, 1]].map(|way| 1 + i32::from(is_drawn([0, 0]) && is_spaced(way)));
        let place = |[x, y]: Cell| cells::add(origin, [x * steps[0], y * steps[1]]);
        self.pieces = self
            .layout
            .tiles()
            .map(|(cell, marks)| (place(cell), marks))
            .collect();
        self.origin = origin;
    }

    pub(super) fn sheet(&mut self, ui: &mut Ui) {
        let area = self.sheet_area();
        let step = self.step(SHEET, [area.width, area.height], 18.0);
        let scroll = ScrollArea::both()
            .max_height(SHEET.y)
            .min_scrolled_height(SHEET.y)
            .auto_shrink([false, true]);
        scroll.show(ui, |ui| {
            let size = vec2(area.width as f32, area.height as f32) * step;
            let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
            response
                .widget_info(|| WidgetInfo::labeled(egui::accesskit::Role::Grid, true, "Sheet"));
            let cell_at =
                |at: Pos2| <[f32; 2]>::from((at - rect.min) / step).map(|at| at.floor() as i32);
            let place = |[x, y]: Cell| {
                Rect::from_min_size(rect.min + vec2(x as f32, y as f32) * step, step)
            };
            match response.interact_pointer_pos().map(cell_at) {
                Some(cell) if area.contains(cell) => self.drag(ui, cell),
                Some(_) => {}
                None => self.held = None,
            }
            ui.painter().rect_filled(rect, 0, theme::BEHIND_ART);
            let shown = CellRect::between(cell_at(ui.clip_rect().min), cell_at(ui.clip_rect().max));
            for cell in cells::common(shown, area).cells() {
                let tile = self.tile(cell);
                self.view
                    .paint_swatch(ui.painter(), place(cell), &self.level, tile);
            }
            for (cell, marks) in self.pieces.iter().filter(|(cell, _)| area.contains(*cell)) {
                let color = match self.drawn_tile(*cell) {
                    Some(_) => theme::ACCENT,
                    None => theme::TEXT_DIM.gamma_multiply(0.5),
                };
                draw_marks(ui, place(*cell), self.kind(), *marks, |_| {
                    Some(color.gamma_multiply(0.6))
                });
                ui.painter()
                    .rect_stroke(place(*cell), 0, (1.5, color), StrokeKind::Inside);
            }
            if let Some(cell) = response.hover_pos().map(cell_at) {
                ui.painter()
                    .rect_stroke(place(cell), 0, (1.0, theme::TEXT), StrokeKind::Inside);
            }
        });
    }

    /// The pointer is held down over `cell`.
    fn drag(&mut self, ui: &Ui, cell: Cell) {
        let (is_new, is_shifted) = ui.input(|it| (it.pointer.any_pressed(), it.modifiers.shift));
        if is_new && is_shifted {
            self.held = self.pieces.iter().rposition(|(own, _)| *own == cell);
        }
        match self.held.and_then(|index| self.pieces.get_mut(index)) {
            Some((own, _)) => *own = cell,
            None if is_shifted => {}
            None => self.lay(cell),
        }
    }
}
