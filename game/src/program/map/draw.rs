//! Draws the map's page, and lets a pointer or fingers move it.

use egui::accesskit::Role;
use egui::{Align, Color32, Id, Pos2, Rect, Sense, Ui, Vec2, WidgetInfo, pos2, vec2};
use jumpline_level::game_file::Word;
use jumpline_level::level::Face;

use super::WorldMap;
use crate::draw::palette;
use crate::program::ui::{Canvas, Pen};
use crate::view::canvas::LINE;
use crate::view::color32;

const HEADING_HEIGHT: f32 = 48.0;
/// On a narrower page, the legend has rows of its own above the buttons.
const NARROWEST_FOR_ONE_ROW: f32 = 700.0;
const BUTTON: Vec2 = vec2(92.0, 34.0);
const ROOM: Color32 = Color32::from_rgb(0x2b, 0x36, 0x5c);
const OWN_ROOM: Color32 = Color32::from_rgb(0x4f, 0x63, 0xa6);
/// Doors and explored openings are left out when the player's room is smaller than this.
const SMALLEST_DETAIL: f32 = 24.0;

impl WorldMap {
    /// Draws the page, `age` seconds after it was opened, and returns whether Back was clicked.
    /// While it `is_deaf`, its buttons do nothing.
    pub(in crate::program) fn show(
        &mut self,
        ui: &Ui,
        canvas: &Canvas,
        age: f32,
        is_deaf: bool,
    ) -> bool {
        let (bounds, colors) = (canvas.bounds(), canvas.colors());
        let panel = bounds.shrink(12.0).with_max_y(bounds.bottom() - 40.0);
        let (inner, size) = (
            panel.shrink2(vec2(16.0, 8.0)),
            vec2(canvas.target(BUTTON.x), canvas.target(BUTTON.y)),
        );
        let back = Rect::from_min_max(inner.max - size, inner.max);
        let zoom = back.translate(vec2(-size.x - 8.0, 0.0));
        let legend = inner.with_min_y(back.top());
        let legend = match inner.width() < NARROWEST_FOR_ONE_ROW {
            true => legend
                .with_min_y(back.top() - 2.0 * LINE - 4.0)
                .with_max_y(back.top() - 4.0),
            false => legend.with_max_x(zoom.left()),
        };
        self.frame = inner
            .with_min_y(panel.top() + HEADING_HEIGHT)
            .with_max_y(legend.top() - 8.0);
        self.follow_pointer(ui, canvas);
        canvas.plate(panel.expand(2.0), colors.edge);
        canvas.plate(panel, colors.panel);
        canvas.fill(self.frame, colors.dark);
        let top = |x: f32| pos2(x, panel.top() + HEADING_HEIGHT / 2.0);
        let pen = Pen::new(colors.soft).aligned(Align::Max).within(200.0);
        let taken = canvas.text(top(inner.right()), &self.count(canvas.face()), pen) + 12.0;
        let pen = Pen::new(colors.text).sized(4.0).aligned(Align::Min);
        canvas.text(
            top(inner.left()),
            &self.chart.title,
            pen.within(inner.width() - taken),
        );
        self.draw_chart(&canvas.clipped(self.frame), age);
        self.draw_more_marks(canvas);
        draw_legend(canvas, legend);

        if self.can_zoom() && button(ui, canvas, zoom, Word::Zoom) && !is_deaf {
            self.step_zoom();
        }
        button(ui, canvas, back, Word::Back) && !is_deaf
    }

    fn count(&self, face: &Face) -> String {
        match self.chart.rooms.len() {
            1 => face.word(Word::OneRoomVisited).to_owned(),
            count => face.phrase(Word::RoomsVisited, &[&count]),
        }
    }

    fn follow_pointer(&mut self, ui: &Ui, canvas: &Canvas) {
        let frame = canvas.on_screen(self.frame);
        let response = ui.interact(frame, Id::unique("map"), Sense::DRAG);
        let label = format!(
            "{}: {}, {}",
            canvas.face().word(Word::Map),
            self.chart.title,
            self.count(canvas.face())
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &label));
        let zoom = ui.input(|it| it.zoom_delta() * (it.smooth_scroll_delta.y / 200.0).exp());
        let drag = response.drag_delta() * self.frame.width() / frame.width();
        self.look(self.center - drag / self.scale, self.scale * zoom);
    }

    fn draw_chart(&self, canvas: &Canvas, age: f32) {
        let chart = &self.chart;
        let is_detailed = self.area(chart.own_room()).size().max_elem() >= SMALLEST_DETAIL;
        let wall = if is_detailed { 2.0 } else { 1.0 };
        let rooms = || chart.rooms.iter().map(|&room| self.area(room));
        let rooms = || rooms().filter(|area| area.intersects(self.frame));
        let [floor, own_floor] = match canvas.face().has_colors() {
            true => [
                canvas
                    .colors()
                    .panel
                    .lerp_to_gamma(canvas.colors().edge, 0.5),
                canvas
                    .colors()
                    .edge
                    .lerp_to_gamma(canvas.colors().muted, 0.5),
            ],
            false => [ROOM, OWN_ROOM],
        };
        rooms().for_each(|area| canvas.fill(area, floor));
        canvas.fill(self.area(chart.own_room()), own_floor);
        let color = if is_detailed {
            canvas.colors().soft
        } else {
            canvas.colors().muted
        };
        rooms().for_each(|area| outline(canvas, area, wall, color));
        for opening in &chart.openings {
            let line = self.area(opening.line);
            let (color, size) = match opening.is_explored {
                true if is_detailed => (floor, vec2(6.0, wall + 1.0)),
                true => continue,
                false => (canvas.colors().heart, vec2(4.0, 2.0) * wall),
            };
            let least = if line.width() > 0.0 { size } else { size.yx() };
            let mark = Rect::from_center_size(line.center(), line.size().max(least));
            if mark.intersects(self.frame) {
                canvas.fill(mark, color);
            }
        }
        for &door in chart.doors.iter().filter(|_| is_detailed) {
            draw_door(canvas, self.place(door));
        }
        if let Some(checkpoint) = chart.checkpoint {
            draw_checkpoint(canvas, self.place(checkpoint));
        }
        draw_player(canvas, self.place(chart.player), age.fract() < 0.5);
    }

    /// Marks each side of the frame beyond which the chart goes on.
    fn draw_more_marks(&self, canvas: &Canvas) {
        let all = self.area(self.chart.extent);
        for (has_more, at, way) in [
            (
                all.left() < self.frame.left(),
                self.frame.left_center(),
                Vec2::LEFT,
            ),
            (
                all.right() > self.frame.right(),
                self.frame.right_center(),
                Vec2::RIGHT,
            ),
            (
                all.top() < self.frame.top(),
                self.frame.center_top(),
                Vec2::UP,
            ),
            (
                all.bottom() > self.frame.bottom(),
                self.frame.center_bottom(),
                Vec2::DOWN,
            ),
        ] {
            for step in [0.0, 1.0, 2.0, 3.0].into_iter().filter(|_| has_more) {
                let size = way.abs() * 2.0 + way.abs().yx() * (16.0 - 4.0 * step);
                let bar = Rect::from_center_size(at + way * (3.0 + 2.0 * step), size);
                canvas.fill(bar, canvas.colors().accent);
            }
        }
    }
}

fn outline(canvas: &Canvas, area: Rect, width: f32, color: Color32) {
    let (outer, inner) = (area.expand(width / 2.0), area.shrink(width / 2.0));
    canvas.fill(outer.with_max_y(inner.top()), color);
    canvas.fill(outer.with_min_y(inner.bottom()), color);
    canvas.fill(outer.with_max_x(inner.left()), color);
    canvas.fill(outer.with_min_x(inner.right()), color);
}

fn draw_player(canvas: &Canvas, at: Pos2, is_lit: bool) {
    let square = |side: f32| Rect::from_center_size(at, Vec2::splat(side));
    if is_lit {
        outline(canvas, square(18.0), 2.0, canvas.colors().accent);
    }
    canvas.fill(square(12.0), canvas.colors().dark);
    canvas.fill(square(8.0), canvas.colors().accent);
}

/// A flag, which stands above a player who is at its foot.
fn draw_checkpoint(canvas: &Canvas, at: Pos2) {
    let pole = Rect::from_min_size(at + vec2(-1.0, -16.0), vec2(2.0, 18.0));
    let flag = Rect::from_min_size(pole.min, vec2(12.0, 8.0));
    let cloth = match canvas.face().has_colors() {
        true => canvas.colors().text,
        false => color32(palette::CHECKPOINT),
    };
    for (grown, color) in [(2.0, canvas.colors().dark), (0.0, cloth)] {
        canvas.fill(pole.expand(grown), color);
        canvas.fill(flag.expand(grown), color);
    }
}

fn draw_door(canvas: &Canvas, at: Pos2) {
    let door = Rect::from_center_size(at, vec2(8.0, 12.0));
    canvas.fill(door, canvas.colors().text);
    canvas.fill(
        door.shrink(2.0).with_max_y(door.bottom()),
        canvas.colors().dark,
    );
}

/// In one row, or in two where `area` is too narrow for that.
fn draw_legend(canvas: &Canvas, area: Rect) {
    const MARK: f32 = 40.0;
    let width = |word| canvas.width(canvas.face().word(word), 2.0);
    let all: f32 = [Word::You, Word::Checkpoint, Word::Door, Word::Unexplored]
        .map(width)
        .iter()
        .sum();
    let squeeze = ((area.width() - 4.0 * MARK) / all).min(1.0);
    let is_one_row = squeeze == 1.0 || area.height() < 2.0 * LINE;
    let (mut x, mut index) = (area.left(), 0_u8);
    let mut name = |word: Word| {
        let (corner, room) = match is_one_row {
            true => (pos2(x, area.center().y), width(word) * squeeze),
            false => {
                let cell = vec2(f32::from(index % 2), f32::from(index / 2) + 0.5);
                (
                    area.min + cell * area.size() / 2.0,
                    area.width() / 2.0 - MARK,
                )
            }
        };
        let pen = Pen::new(canvas.colors().soft)
            .aligned(Align::Min)
            .within(room);
        x += canvas.text(corner + vec2(22.0, 0.0), canvas.face().word(word), pen) + MARK;
        index += 1;
        corner + vec2(6.0, 0.0)
    };
    draw_player(canvas, name(Word::You), false);
    draw_checkpoint(canvas, name(Word::Checkpoint) + vec2(-4.0, 7.0));
    draw_door(canvas, name(Word::Door));
    canvas.fill(
        Rect::from_center_size(name(Word::Unexplored), vec2(4.0, 14.0)),
        canvas.colors().heart,
    );
}

/// Draws a button, and returns whether it was clicked.
fn button(ui: &Ui, canvas: &Canvas, rect: Rect, word: Word) -> bool {
    let label = canvas.face().word(word);
    let response = ui.interact(canvas.on_screen(rect), Id::unique(word), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
    let (plate, text) = match response.hovered() {
        true => (canvas.colors().accent, canvas.colors().dark),
        false => (canvas.colors().edge, canvas.colors().text),
    };
    canvas.plate(rect, plate);
    canvas.text(rect.center(), label, Pen::new(text).within(BUTTON.x - 8.0));
    response.clicked()
}
