//! The dialog's three grids: the pattern, the result, and the sheet that their tiles come from.

use egui::accesskit::Role;
use egui::{
    Align2, Color32, FontId, Rect, Response, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo,
    vec2,
};
use jumpline_game::view::LevelView;
use jumpline_level::document::{CellRect, Gid};
use jumpline_level::level::Level;

use super::sketch::{Cell, Demand, SIDE, Sketch};
use crate::theme::{self, Icon};
use crate::widgets::{self, inputs};

const CELL: f32 = 36.0;
pub(super) const WIDTH: f32 = CELL * SIDE as f32;

/// The cell that a click in the sheet gives its tile to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Focus {
    Pattern(Cell),
    Result(Cell),
}

pub(super) struct Grids<'a> {
    pub sketch: &'a mut Sketch,
    pub focus: &'a mut Focus,
    pub view: &'a mut LevelView,
    pub level: &'a Level,
}

/// Lays out the cells of a pattern or a result.
fn cells(ui: &mut Ui, name: &str) -> Vec<(Cell, Response)> {
    let (rect, whole) = ui.allocate_exact_size(Vec2::splat(WIDTH), Sense::hover());
    let cell = |cell @ [x, y]: Cell| {
        let corner = rect.min + vec2(x as f32, y as f32) * CELL;
        let rect = Rect::from_min_size(corner, Vec2::splat(CELL - 2.0));
        let response = ui.interact(rect, whole.id.with(cell), Sense::click());
        let label = || format!("{name} {}, {}", x + 1, y + 1);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label()));
        let fill = if response.hovered() {
            theme::HOVERED
        } else {
            theme::BACKDROP
        };
        ui.painter().rect_filled(rect, 2, fill);
        (cell, response)
    };
    CellRect::new([0; 2], [SIDE; 2]).cells().map(cell).collect()
}

fn outline(ui: &Ui, rect: Rect) {
    (ui.painter()).rect_stroke(rect, 2, (2.0, theme::ACCENT), StrokeKind::Inside);
}

impl Grids<'_> {
    pub fn pattern(&mut self, ui: &mut Ui) {
        for (cell, response) in cells(ui, "Pattern") {
            let was_focused = *self.focus == Focus::Pattern(cell);
            if response.clicked() {
                *self.focus = Focus::Pattern(cell);
                match self.sketch.pattern.get(&cell) {
                    None => self.demand(cell, Some(Demand::Filled)),
                    Some(Demand::Filled) if was_focused => self.demand(cell, Some(Demand::Empty)),
                    Some(Demand::Empty) if was_focused => self.demand(cell, None),
                    Some(_) => {}
                }
            } else if response.secondary_clicked() {
                self.demand(cell, None);
            }
            self.paint_demand(ui, cell, response.rect);
            if was_focused {
                outline(ui, response.rect);
            }
        }
    }

    pub fn result(&mut self, ui: &mut Ui) {
        let mut faint = ui.new_child(egui::UiBuilder::new());
        faint.set_opacity(0.3);
        for (cell, response) in cells(ui, "Result") {
            if response.clicked() {
                *self.focus = Focus::Result(cell);
            } else if response.secondary_clicked() {
                self.sketch.result.remove(&cell);
            }
            self.paint_demand(&faint, cell, response.rect);
            let tiles = self.sketch.result.get(&cell).cloned().unwrap_or_default();
            self.paint_tiles(ui, response.rect, &tiles);
            if *self.focus == Focus::Result(cell) {
                outline(ui, response.rect);
            }
        }
    }

    fn demand(&mut self, cell: Cell, demand: Option<Demand>) {
        match demand {
            Some(demand) => self.sketch.pattern.insert(cell, demand),
            None => self.sketch.pattern.remove(&cell),
        };
    }

    fn paint_demand(&mut self, ui: &Ui, cell: Cell, rect: Rect) {
        let (painter, demand) = (ui.painter(), self.sketch.pattern.get(&cell).cloned());
        if !matches!(demand, Some(Demand::AnyBut(_))) {
            self.paint_tiles(ui, rect, demand.as_ref().map_or(&[], Demand::tiles));
        }
        let icon = |icon, color| theme::paint_icon(painter, rect.center(), icon, 22.0, color);
        match demand {
            Some(Demand::Filled) => _ = painter.rect_filled(rect.shrink(4.0), 2, theme::TEXT_DIM),
            Some(Demand::AnyBut(tiles)) => {
                painter.rect_filled(rect.shrink(4.0), 2, theme::TEXT_DIM);
                let (count, font) = (format!("−{}", tiles.len()), FontId::proportional(12.0));
                painter.text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    count,
                    font,
                    theme::BACKDROP,
                );
            }
            Some(Demand::Empty) => icon(Icon::SquareDashed, theme::CYAN),
            Some(Demand::NoneOf(_)) => icon(Icon::Ban, theme::DANGER),
            Some(Demand::OneOf(tiles)) if tiles.is_empty() => {
                icon(Icon::MousePointerClick, theme::WARNING)
            }
            Some(Demand::OneOf(_)) | None => {}
        }
    }

    /// Shows the first of `tiles`, and how many there are.
    fn paint_tiles(&mut self, ui: &Ui, rect: Rect, tiles: &[Gid]) {
        let painter = ui.painter();
        match tiles.first() {
            Some(&Gid::EMPTY) => {
                theme::paint_icon(painter, rect.center(), Icon::Eraser, 20.0, theme::DANGER)
            }
            Some(&gid) => {
                painter.rect_filled(rect, 2, theme::BEHIND_ART);
                self.view
                    .paint_tile(painter, rect.shrink(1.0), self.level, gid, Color32::WHITE);
            }
            None => {}
        }
        if tiles.len() > 1 {
            let (at, font) = (
                rect.right_top() + vec2(-8.0, 8.0),
                FontId::proportional(10.0),
            );
            painter.circle_filled(at, 7.0, theme::SELECTED);
            painter.text(at, Align2::CENTER_CENTER, tiles.len(), font, theme::TEXT);
        }
    }

    fn focused_tiles(&self) -> Vec<Gid> {
        let tiles = match *self.focus {
            Focus::Pattern(cell) => self.sketch.pattern.get(&cell).map(Demand::tiles),
            Focus::Result(cell) => self.sketch.result.get(&cell).map(Vec::as_slice),
        };
        tiles.unwrap_or_default().to_vec()
    }

    fn set_focused_tiles(&mut self, tiles: Vec<Gid>) {
        match *self.focus {
            Focus::Result(cell) if tiles.is_empty() => _ = self.sketch.result.remove(&cell),
            Focus::Result(cell) => _ = self.sketch.result.insert(cell, tiles),
            Focus::Pattern(cell) => match self.sketch.pattern.get(&cell) {
                Some(Demand::NoneOf(_)) => self.demand(cell, Some(Demand::NoneOf(tiles))),
                Some(Demand::AnyBut(_)) => self.demand(cell, Some(Demand::AnyBut(tiles))),
                _ => self.demand(cell, Some(Demand::OneOf(tiles))),
            },
        }
    }

    /// The choices for the cell that has the focus.
    pub fn choices(&mut self, ui: &mut Ui) {
        let tiles = self.focused_tiles();
        let Focus::Pattern(cell) = *self.focus else {
            ui.weak("This cell of the result:");
            let mut changed = None;
            let flips = [
                (
                    Icon::FlipVertical2,
                    "Flip its tiles horizontally",
                    Gid::FLIP_X,
                ),
                (
                    Icon::FlipHorizontal2,
                    "Flip its tiles vertically",
                    Gid::FLIP_Y,
                ),
            ];
            for (icon, label, flag) in flips {
                if widgets::icon_button(ui, icon, label).clicked() {
                    let flip = |gid: &Gid| {
                        if gid.is_empty() {
                            *gid
                        } else {
                            Gid(gid.0 ^ flag)
                        }
                    };
                    changed = Some(tiles.iter().map(flip).collect());
                }
            }
            for (label, meant) in [
                ("Is erased", vec![Gid::EMPTY]),
                ("Is left alone", Vec::new()),
            ] {
                if ui.selectable_label(tiles == meant, label).clicked() {
                    changed = Some(meant);
                }
            }
            return changed
                .into_iter()
                .for_each(|it| self.set_focused_tiles(it));
        };
        ui.weak("This cell of the pattern:");
        let demands = [
            ("Any tile", Some(Demand::Filled)),
            ("Any but these", Some(Demand::AnyBut(tiles.clone()))),
            ("Empty", Some(Demand::Empty)),
            ("These tiles", Some(Demand::OneOf(tiles.clone()))),
            ("Not these", Some(Demand::NoneOf(tiles))),
            ("Does not matter", None),
        ];
        for (label, demand) in demands {
            let is_current = self.sketch.pattern.get(&cell) == demand.as_ref();
            if ui.selectable_label(is_current, label).clicked() {
                self.demand(cell, demand);
            }
        }
    }

    /// The tiles of one tileset, whose index is `shown`.
    pub fn sheet(&mut self, ui: &mut Ui, shown: &mut usize) {
        let (level, slots) = (self.level, self.level.tilesets());
        let Some(slot) = slots.get(*shown) else {
            return;
        };
        let names = slots.iter().map(|slot| slot.tileset.name()).enumerate();
        let chosen = inputs::choice(ui, "tileset", slot.tileset.name(), names);
        *shown = chosen.value.unwrap_or(*shown);
        let (tileset, room) = (&slot.tileset, ui.available_width() - 12.0);
        let columns = Some(tileset.columns()).filter(|it| *it > 0).unwrap_or(10);
        let side = (room / columns as f32).clamp(16.0, CELL).floor();
        let rows = (tileset.ids().count() as u32).div_ceil(columns);
        let area = ScrollArea::both().id_salt(*shown).auto_shrink(false);
        area.max_height(WIDTH)
            .min_scrolled_height(WIDTH)
            .show(ui, |ui| {
                let (rect, response) = ui
                    .allocate_exact_size(vec2(columns as f32, rows as f32) * side, Sense::click());
                response
                    .widget_info(|| WidgetInfo::labeled(Role::Grid, true, "Tiles for the rule"));
                ui.painter().rect_filled(rect, 0, theme::BEHIND_ART);
                let cell_at =
                    |at: egui::Pos2| <[f32; 2]>::from((at - rect.min) / side).map(|it| it as i32);
                let gid_at = |[x, y]: Cell| {
                    let id = tileset.ids().nth((y as u32 * columns + x as u32) as usize);
                    level.gid(&tileset.tile(id.filter(|_| x < columns as i32)?)?)
                };
                let (visible, mut tiles) = (rect.intersect(ui.clip_rect()), self.focused_tiles());
                for cell @ [x, y] in
                    CellRect::between(cell_at(visible.min), cell_at(visible.max)).cells()
                {
                    let Some(gid) = gid_at(cell) else { continue };
                    let place = Rect::from_min_size(
                        rect.min + vec2(x as f32, y as f32) * side,
                        Vec2::splat(side - 1.0),
                    );
                    self.view
                        .paint_tile(ui.painter(), place, level, gid, Color32::WHITE);
                    if tiles.iter().any(|it| it.number() == gid.number()) {
                        outline(ui, place);
                    }
                }
                let clicked = response
                    .interact_pointer_pos()
                    .filter(|_| response.clicked());
                if let Some(gid) = clicked.and_then(|at| gid_at(cell_at(at))) {
                    let (adds, count) = (
                        ui.input(|it| it.modifiers.command || it.modifiers.shift),
                        tiles.len(),
                    );
                    tiles.retain(|it| adds && it.number() != gid.number());
                    tiles.extend((!adds || tiles.len() == count).then_some(gid));
                    self.set_focused_tiles(tiles);
                }
            });
    }
}
