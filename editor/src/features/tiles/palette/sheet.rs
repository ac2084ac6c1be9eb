//! The grid of a tileset's tiles.

use egui::{
    Color32, Pos2, Rect, Response, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};
use jumpline_level::document::CellRect;
use jumpline_level::level::{Role, Tile, Tileset};

use super::{Bench, Mode, shapes};
use crate::features::tiles::cells::Cell;
use crate::features::tiles::{Stamp, roles, tools};
use crate::ids::{ActionId, PanelId, ToolId};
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
        room: f32,
        tile_size: Option<f32>,
    ) -> Self {
        let (width, columns) = match tileset.columns() {
            0 => {
                let columns = (room / tile_size.unwrap_or(52.0)).floor().max(1.0);
                ((room / columns).floor().max(12.0), columns as u32)
            }
            columns => (
                tile_size.unwrap_or((room / columns as f32).clamp(18.0, 56.0).floor()),
                columns,
            ),
        };
        let [tile_width, tile_height] = tileset.tile_size().map(|side| side.max(1) as f32);
        let aspect = if tileset.image().is_some() {
            (tile_height / tile_width).clamp(0.25, 4.0)
        } else {
            1.0
        };
        Self {
            tileset,
            found,
            origin: Pos2::ZERO,
            step: vec2(width, (width * aspect).round()),
            columns,
            rows: (found.map_or_else(|| tileset.ids().count(), <[u32]>::len) as u32)
                .div_ceil(columns),
        }
    }

    fn cell_at(&self, position: Pos2) -> Cell {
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

    /// The tile at a position, with its place on the screen.
    pub(super) fn tile_under(&self, position: Pos2) -> Option<(Rect, Tile)> {
        let cell = self.cell_at(position);
        let rect = Some(self.rect(cell)).filter(|rect| rect.contains(position));
        rect.zip(self.tile(cell))
    }

    fn tile(&self, [x, y]: Cell) -> Option<Tile> {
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
        let mut grid = Grid::new(
            tileset,
            found.as_deref(),
            ui.available_width(),
            self.palette.tile_size.or(for_marking),
        );
        let area = ScrollArea::both()
            .id_salt(("sheet", self.kit.tileset))
            .auto_shrink(false);
        area.show(ui, |ui| {
            let size = vec2(grid.columns as f32, grid.rows as f32) * grid.step;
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
            self.use_sheet(ui, &grid, &response);
        });
    }

    fn draw_sheet(&mut self, ui: &Ui, grid: &Grid<'_>, rect: Rect) {
        ui.painter().rect_filled(rect, 0, theme::BACKDROP);
        let shown = rect.intersect(ui.clip_rect());
        let shown = CellRect::between(grid.cell_at(shown.min), grid.cell_at(shown.max)).cells();
        let shown: Vec<_> = shown
            .filter_map(|cell| Some((grid.rect(cell), grid.tile(cell)?)))
            .collect();
        for (rect, tile) in &shown {
            let gap = if grid.found.is_some() { 3.0 } else { 0.0 };
            self.paint_tile(
                ui,
                Rect::from_min_max(rect.min, rect.max - Vec2::splat(1.0)).shrink(gap),
                tile.id(),
            );
        }
        let chosen = self.kit.chosen_tiles(self.level);
        let is_editing = self.workspace.layout.is_showing(PanelId::TILE);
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
            if chosen.iter().any(|chosen| chosen.id() == tile.id()) {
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
        let zoom = ui.input(egui::InputState::zoom_delta);
        if response.hovered() && zoom != 1.0 {
            let size = self.palette.tile_size.unwrap_or(grid.step.x);
            self.palette.tile_size = Some((size * zoom).clamp(12.0, 160.0));
        }
        let Some(position) = response.interact_pointer_pos().or(response.hover_pos()) else {
            return;
        };
        if self.palette.mode == Mode::MarkTerrain {
            self.mark(ui, grid, response, position);
        }
        let cell = grid.cell_at(position);
        let Some(tile) = grid.tile(cell) else {
            return;
        };
        ui.painter()
            .rect_stroke(grid.rect(cell), 0, (1.0, theme::TEXT), StrokeKind::Inside);
        match self.palette.mode {
            Mode::AddFrame if response.clicked() => self.add_frame(tile.id()),
            Mode::AddFrame | Mode::MarkTerrain => {}
            Mode::Choose if response.double_clicked() => self.workspace.invoke(ActionId::EDIT_TILE),
            Mode::Choose if response.is_pointer_button_down_on() || response.clicked() => {
                let origin = ui.input(|input| input.pointer.press_origin());
                self.choose(
                    grid,
                    origin.map_or(cell, |origin| grid.cell_at(origin)),
                    cell,
                );
            }
            Mode::Choose => _ = response.clone().on_hover_text_at_pointer(describe(&tile)),
        }
    }

    fn choose(&mut self, grid: &Grid<'_>, from: Cell, to: Cell) {
        let is_prop =
            |tile: Tile| tile.tileset().image().is_none() && tile.size() != self.level.tile_size();
        let held_prop = self
            .kit
            .stamp
            .distinct()
            .first()
            .and_then(|gid| self.level.tile(*gid))
            .is_some_and(is_prop);
        let takes_prop = grid.tile(to).is_some_and(is_prop);
        let area = CellRect::between(if takes_prop { to } else { from }, to);
        let gid = |cell| self.level.gid(&grid.tile(cell)?);
        if area
            .cells()
            .any(|cell| grid.tile(cell).is_some() && gid(cell).is_none())
        {
            self.kit.fit_tilesets(self.workspace);
        }
        // The grid is of the level as it was before that.
        let level = &self.kit.level(self.workspace).unwrap_or(self.level).clone();
        let Some(slot) = level.tilesets().get(self.kit.tileset) else {
            return;
        };
        let grid = Grid {
            tileset: &slot.tileset,
            columns: Some(slot.tileset.columns())
                .filter(|it| *it > 0)
                .unwrap_or(grid.columns),
            ..*grid
        };
        let gid = |cell| level.gid(&grid.tile(cell)?);
        self.kit.stamp = Stamp::of(area, |cell| gid(cell).unwrap_or_default());
        let was_for_prop = held_prop && self.workspace.tool() == ToolId::PLACE_TILES;
        if takes_prop {
            self.workspace.choose_tool(ToolId::PLACE_TILES);
        } else if was_for_prop || !tools::uses_stamp(self.workspace) {
            self.workspace.choose_tool(ToolId::STAMP);
        }
    }
}

fn describe(tile: &Tile) -> String {
    let role = roles::stated(tile.properties()).map(Role::label);
    let role = role.or(roles::stated_kind(tile.properties()));
    let class = Some(tile.class()).filter(|class| !class.is_empty());
    let animated = (!tile.frames().is_empty()).then_some("animated");
    let facts = [class, role, animated].into_iter().flatten();
    let name = tile_name(tile).map_or_else(|| format!("Tile {}", tile.id()), str::to_owned);
    facts.fold(name, |text, fact| format!("{text} · {fact}"))
}
