//! Marking terrains on the edges and corners of tiles.

use egui::{Align2, Color32, Event, PointerButton, Pos2, Rect, Response, StrokeKind, Ui, Vec2};
use jumpline_level::edit::{TilesetEdit, WangKind};
use jumpline_level::level::{Terrain, TerrainSet, Tile};

use super::Bench;
use super::sheet::Grid;
use super::terrain_settings::{color_of, set_lone_tile};
use crate::features::tiles::cells;
use crate::features::tiles::terrain::marks::{self, AROUND, Marks};
use crate::theme;

/// The part of a tile that stands for one of its edges or corners.
fn patch(rect: Rect, kind: WangKind, side: usize) -> Rect {
    let share = if kind == WangKind::Corner { 0.42 } else { 0.33 };
    let toward = Vec2::from(AROUND[side].map(|step| step as f32));
    Align2::CENTER_CENTER.anchor_size(
        rect.center() + toward * rect.size() * (1.0 - share) / 2.0,
        rect.size() * share,
    )
}

/// The edge or corner at `position` of the tile in `rect`, or all of them.
fn sides_at(
    kind: WangKind,
    rect: Rect,
    position: Pos2,
    is_whole: bool,
) -> impl Iterator<Item = usize> {
    let place = (position - rect.min) / rect.size();
    let is_middle = (place - Vec2::splat(0.5)).abs().max_elem() < 1.0 / 6.0;
    let nearest = marks::nearest_side(kind, [place.x, place.y].map(f64::from));
    marks::sides(kind).filter(move |side| is_whole || (*side == nearest && !is_middle))
}

/// Every point that the pointer passed over in this frame, on its way to `now`.
fn trail(ui: &Ui, now: Pos2) -> Vec<Pos2> {
    let samples = ui.input(|input| {
        if input.pointer.any_pressed() {
            return vec![now; 2];
        }
        let moves = input.events.iter().filter_map(|event| match event {
            Event::PointerMoved(position) => Some(*position),
            _ => None,
        });
        let before = now - input.pointer.delta();
        [before].into_iter().chain(moves).chain([now]).collect()
    });
    let whole = |position: Pos2| [position.x, position.y].map(|at| at.round() as i32);
    let lines = samples
        .windows(2)
        .flat_map(|ends| cells::line(whole(ends[0]), whole(ends[1])));
    lines.map(|[x, y]| Pos2::new(x as f32, y as f32)).collect()
}

/// Shows the marks of the tile in `rect`, each in the colour for its terrain's number.
pub(super) fn draw_marks(
    ui: &Ui,
    rect: Rect,
    kind: WangKind,
    marks: Marks,
    color: impl Fn(u8) -> Option<Color32>,
) {
    for side in marks::sides(kind).filter(|side| marks[*side] != 0) {
        if let Some(color) = color(marks[side]) {
            let (patch, outline) = (patch(rect.shrink(1.0), kind, side), (0.5, Color32::BLACK));
            ui.painter()
                .rect(patch, 0, color, outline, StrokeKind::Inside);
        }
    }
}

impl Bench<'_> {
    fn marks_of(&self, set: &TerrainSet, tile: u32) -> Marks {
        let marks = self.palette.marked.get(&tile).or(set.tiles.get(&tile));
        marks.copied().unwrap_or_default()
    }

    pub(super) fn draw_marks(&self, ui: &Ui, rect: Rect, tile: &Tile) {
        let Some(set) = self.terrain_set() else {
            return;
        };
        let color = |terrain: &Terrain| color_of(terrain).gamma_multiply(0.75);
        let marks = self.marks_of(set, tile.id());
        if marks != Marks::default() {
            let numbered = |mark: u8| set.terrains.get(usize::from(mark) - 1).map(color);
            draw_marks(ui, rect, set.kind, marks, numbered);
        } else if let Some(terrain) = set.terrains.iter().find(|it| it.tile == Some(tile.id())) {
            let radius = rect.size().min_elem() / 6.0;
            (ui.painter()).circle(rect.center(), radius, color(terrain), (0.5, Color32::BLACK));
        }
    }

    /// Marks the edges and corners that the pointer is dragged over. Ctrl takes whole tiles.
    pub(super) fn mark(&mut self, ui: &Ui, grid: &Grid<'_>, sheet: &Response, position: Pos2) {
        let Some(set) = self.terrain_set() else {
            return;
        };
        let is_whole = ui.input(|input| input.modifiers.command);
        if let Some((rect, _)) = grid.tile_under(position) {
            let outline = (1.5, theme::TEXT);
            for side in sides_at(set.kind, rect, position, is_whole) {
                let patch = patch(rect, set.kind, side);
                ui.painter()
                    .rect_stroke(patch, 0, outline, StrokeKind::Inside);
            }
        }
        let is_let_go = sheet.drag_stopped() || sheet.clicked() || sheet.secondary_clicked();
        if is_let_go || sheet.is_pointer_button_down_on() {
            let terrain = self.marking_terrain(ui, set);
            let in_view = |point: &Pos2| ui.clip_rect().contains(*point);
            for point in trail(ui, position).into_iter().filter(in_view) {
                let Some((rect, tile)) = grid.tile_under(point) else {
                    continue;
                };
                let old = self.marks_of(set, tile.id());
                for side in sides_at(set.kind, rect, point, is_whole) {
                    if old[side] != terrain {
                        self.palette.marked.entry(tile.id()).or_insert(old)[side] = terrain;
                    }
                }
            }
            // A click in the middle of a tile with no marks makes it the one for a lone cell.
            let lone = grid.tile_under(position).filter(|(rect, tile)| {
                let is_middle = sides_at(set.kind, *rect, position, is_whole)
                    .next()
                    .is_none();
                sheet.clicked() && terrain > 0 && is_middle && !set.tiles.contains_key(&tile.id())
            });
            let set = self.kit.terrain_set;
            let lone = lone.map(|(_, tile)| set_lone_tile(set, terrain, tile.id()));
            let change = |(tile, wang_id)| TilesetEdit::SetWangTile { set, tile, wang_id };
            if is_let_go && (lone.is_some() || !self.palette.marked.is_empty()) {
                let marked = self.palette.marked.clone();
                self.edit("Mark Terrain", marked.into_iter().map(change).chain(lone));
            }
        }
    }

    /// The chosen terrain, or 0 while Alt or the right button asks to clear.
    fn marking_terrain(&self, ui: &Ui, set: &TerrainSet) -> u8 {
        let clears = ui.input(|input| {
            let (pointer, right) = (&input.pointer, PointerButton::Secondary);
            input.modifiers.alt || pointer.button_down(right) || pointer.button_released(right)
        });
        match clears {
            true => 0,
            false => self.kit.terrain.unwrap_or(1).min(set.terrains.len() as u8),
        }
    }
}
