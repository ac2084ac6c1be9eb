//! The grid of a tileset's tiles.

use egui::{
    Color32, CursorIcon, Pos2, Rect, Response, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, vec2,
};
use jumpline_level::document::CellRect;
use jumpline_level::level::{Role, Tile, Tileset};

use super::{Bench, Mode, shapes, zoom};
use crate::features::tiles::cells::Cell;
use crate::features::tiles::roles;
use crate::ids::{ActionId, PanelId};
use crate::names::tile_name;
use crate::{theme, widgets};

/// Where each tile of a tileset is on the screen.
pub(super) struct Grid<'a> {
    tileset: &'a Tileset,
    /// In a collection, the tiles that the search finds.
    found: Option<&'a [u32]>,
    origin: Pos2,
    step: Vec2,
    columns: u32,
    rows: u32,
}

impl<'a> Grid<'a> {
    /// An image keeps its own columns, so that what is drawn together stays together.
    fn new(
        tileset: &'a Tileset,
        found: Option<&'a [u32]>,
        room: Vec2,
        tile_width: Option<f32>,
    ) -> Self {
        let count = found.map_or_else(|| tileset.ids().count(), <[u32]>::len) as u32;
        let [across, down] = tileset.tile_size().map(|side| side.max(1) as f32);
        let aspect = match tileset.image() {
            Some(_) => (down / across).clamp(0.25, 4.0),
            None => 1.0,
        };
        let (width, columns) = match tileset.columns() {
            0 => {
                let columns = (room.x / tile_width.unwrap_or(52.0)).floor().max(1.0);
                ((room.x / columns).floor().max(12.0), columns as u32)
            }
            columns => {
                let sheet = vec2(columns as f32, count.div_ceil(columns) as f32 * aspect);
                let width = tile_width.unwrap_or_else(|| zoom::fitting_width(sheet, room));
                (width.round(), columns)
            }
        };
        Self {
            tileset,
            found,
            origin: Pos2::ZERO,
            step: vec2(width, (width * aspect).floor()),
            columns,
            rows: count.div_ceil(columns),
        }
    }

    /// The same places, for the tileset as it is after an edit.
    pub(super) fn of<'b>(&'b self, tileset: &'b Tileset) -> Grid<'b> {
        let columns = Some(tileset.columns()).filter(|it| *it > 0);
        Grid {
            tileset,
            columns: columns.unwrap_or(self.columns),
            ..*self
        }
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> {
        CellRect::new([0, 0], [self.columns, self.rows]).cells()
    }

    pub(super) fn cell_at(&self, position: Pos2) -> Cell {
        let place = (position - self.origin) / self.step;
        let last = [self.columns, self.rows].map(|count| count.saturating_sub(1) as i32);
        [0, 1].map(|axis| (place[axis].floor() as i32).clamp(0, last[axis]))
    }

    fn rect(&self, [x, y]: Cell) -> Rect {
        Rect::from_min_size(
            self.origin + vec2(x as f32, y as f32) * self.step,
            self.step,
        )
    }

    fn draw_lines(&self, ui: &Ui, cells: CellRect, in_view: Rect) {
        let stroke = Stroke::new(1.0, theme::BACKDROP.gamma_multiply(0.4));
        for x in (cells.x..).take(cells.width as usize) {
            (ui.painter()).vline(self.rect([x, 0]).right() - 0.5, in_view.y_range(), stroke);
        }
        for y in (cells.y..).take(cells.height as usize) {
            (ui.painter()).hline(in_view.x_range(), self.rect([0, y]).bottom() - 0.5, stroke);
        }
    }

    /// The tile at a position, with its place on the screen.
    pub(super) fn tile_under(&self, position: Pos2) -> Option<(Rect, Tile)> {
        let cell = self.cell_at(position);
        let rect = Some(self.rect(cell)).filter(|rect| rect.contains(position));
        rect.zip(self.tile(cell))
    }

    pub(super) fn tile(&self, [x, y]: Cell) -> Option<Tile> {
        let index = y as usize * self.columns as usize + x as usize;
        self.tileset.tile(match self.found {
            Some(found) => *found.get(index)?,
            None => self.tileset.ids().nth(index)?,
        })
    }
}

impl Bench<'_> {
    pub(super) fn sheet(&mut self, ui: &mut Ui) {
        let tileset = &self.slot.tileset;
        // An edge or a corner is a third of a tile, and has to be large enough to hit.
        let for_marking = (self.palette.mode == Mode::MarkTerrain).then_some(42.0);
        let is_found = |tile: &Tile| {
            let search = &self.palette.search;
            search.is_empty()
                || widgets::is_found(search, &[tile_name(tile).unwrap_or(""), tile.class()])
        };
        let found = tileset.image().is_none().then(|| {
            Vec::from_iter(
                tileset
                    .described_tiles()
                    .filter(is_found)
                    .map(|tile| tile.id()),
            )
        });
        if found.as_ref().is_some_and(Vec::is_empty) {
            return widgets::note(ui, "No image has those words.");
        }
        let view = ui.available_rect_before_wrap();
        let tile_width = self.palette.zoom.tile_width.or(for_marking);
        let mut grid = Grid::new(tileset, found.as_deref(), view.size(), tile_width);
        let size = vec2(grid.columns as f32, grid.rows as f32) * grid.step;
        let mut area = ScrollArea::both()
            .id_salt(("sheet", self.kit.tileset))
            .min_scrolled_height(0.0)
            .auto_shrink(false);
        if let Some(offset) = self.palette.zoom.take_offset(size, view.size()) {
            area = area.scroll_offset(offset);
        }
        area.show(ui, |ui| {
            let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
            response.widget_info(|| {
                WidgetInfo::labeled(
                    egui::accesskit::Role::Grid,
                    true,
                    format!("Tiles of {}", tileset.name()),
                )
            });
            grid.origin = rect.min;
            self.draw_sheet(ui, &grid, rect);
            match self.palette.zoom.navigate(ui, &response, view, grid.step.x) {
                true => _ = response.on_hover_and_drag_cursor(CursorIcon::Grabbing),
                false => self.use_sheet(ui, &grid, &response),
            }
        });
    }

    fn draw_sheet(&mut self, ui: &Ui, grid: &Grid<'_>, rect: Rect) {
        ui.painter().rect_filled(rect, 0, theme::BEHIND_ART);
        let in_view = rect.intersect(ui.clip_rect());
        if !in_view.is_positive() {
            return;
        }
        let cells = CellRect::between(grid.cell_at(in_view.min), grid.cell_at(in_view.max));
        let shown: Vec<_> = (cells.cells())
            .filter_map(|cell| Some((grid.rect(cell), grid.tile(cell)?)))
            .collect();
        if grid.found.is_some() {
            for (rect, tile) in &shown {
                self.paint_tile(ui, rect.shrink(3.0), tile.id());
            }
        } else {
            (self.palette.view).paint_sheet(ui.painter(), in_view, self.level, &shown);
            grid.draw_lines(ui, cells, in_view);
        }
        let chosen = self.chosen_ids();
        let is_editing = [PanelId::TILE, PanelId::TILE_SHAPES]
            .into_iter()
            .any(|panel| self.workspace.layout.is_showing(panel));
        for (rect, tile) in &shown {
            if self.palette.mode == Mode::MarkTerrain {
                self.draw_marks(ui, *rect, tile);
                continue;
            }
            if is_editing {
                shapes::draw(ui, *rect, tile);
                let stands_out = |role: &Role| !matches!(role, Role::Solid | Role::None);
                if let Some(role) = roles::stated(tile.properties()).filter(stands_out) {
                    ui.painter().circle(
                        rect.left_top() + Vec2::splat(5.0),
                        3.0,
                        theme::role_color(role),
                        (1.0, Color32::BLACK),
                    );
                }
            }
            if chosen.contains(&tile.id()) {
                ui.painter().rect(
                    *rect,
                    0,
                    theme::ACCENT.gamma_multiply(0.25),
                    (1.5, theme::ACCENT),
                    StrokeKind::Inside,
                );
            }
        }
    }

    fn use_sheet(&mut self, ui: &Ui, grid: &Grid<'_>, response: &Response) {
        let Some(position) = response.interact_pointer_pos().or(response.hover_pos()) else {
            return;
        };
        if self.palette.mode == Mode::MarkTerrain {
            self.mark(ui, grid, response, position);
        }
        let cell = grid.cell_at(position);
        let is_toggling = ui.input(|input| input.modifiers.command);
        if self.palette.mode == Mode::Choose {
            self.sweep(grid, response, cell, is_toggling);
        }
        let Some(tile) = grid.tile(cell) else {
            return;
        };
        ui.painter()
            .rect_stroke(grid.rect(cell), 0, (1.0, theme::TEXT), StrokeKind::Inside);
        match self.palette.mode {
            Mode::AddFrame if response.clicked() => self.add_frame(tile.id()),
            Mode::AddFrame | Mode::MarkTerrain => {}
            Mode::Choose if response.double_clicked() && !is_toggling => {
                self.workspace.invoke(ActionId::EDIT_TILE)
            }
            Mode::Choose => _ = response.clone().on_hover_text_at_pointer(describe(&tile)),
        }
    }
}

fn describe(tile: &Tile) -> String {
    let role = roles::stated(tile.properties()).map(Role::label);
    let role = role.or(roles::stated_kind(tile.properties()));
    let class = Some(tile.class()).filter(|class| !class.is_empty());
    let animated = (!tile.frames().is_empty()).then_some("animated");
    let odds = (tile.probability() != 1.0)
        .then(|| format!("probability {}", widgets::tidy(tile.probability())));
    let facts = [class, role, animated, odds.as_deref()]
        .into_iter()
        .flatten();
    let name = tile_name(tile).map_or_else(|| format!("Tile {}", tile.id()), str::to_owned);
    facts.fold(name, |text, fact| format!("{text} · {fact}"))
}
