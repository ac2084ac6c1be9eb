//! How the game's menus and messages look. Nothing here knows what they say or do.

mod cursor;
mod heading;
mod row;
mod sheet;

use egui::accesskit::Role;
use egui::{AsIdSalt, Rect, Sense, Ui, WidgetInfo, pos2, vec2};

pub(super) use self::cursor::{Cursor, Steer};
pub(super) use self::row::{Choice, Row, Value};
pub(super) use self::sheet::{Credit, Fact, Layout, Sheet};
pub(super) use crate::view::canvas::{Canvas, Pen, SIZE};

use crate::view::canvas::LINE;

const MOST_TOAST_LINES: usize = 6;

/// Draws a message along the top of the picture.
pub(super) fn toast(ui: &Ui, canvas: &Canvas, text: &str) {
    let mut lines = canvas.wrap(text, 2.0, (canvas.bounds().width() - 48.0).min(700.0));
    lines.truncate(MOST_TOAST_LINES);
    let widths = lines.iter().map(|line| canvas.width(line, 2.0));
    let size = vec2(widths.fold(0.0, f32::max), lines.len() as f32 * LINE) + vec2(32.0, 16.0);
    let top = canvas.bounds().top() + 12.0;
    let rect = Rect::from_min_size(pos2((SIZE.x - size.x) / 2.0, top), size);
    canvas.plate(rect.expand(2.0), canvas.colors().accent);
    canvas.plate(rect, canvas.colors().dark);
    paragraph(canvas, top + 8.0, &lines, Pen::new(canvas.colors().text));
    describe(ui, canvas.on_screen(rect), "toast", text);
}

/// Draws a line of help along the bottom.
pub(super) fn hint(ui: &Ui, canvas: &Canvas, hints: &[&str]) {
    let (bounds, text) = (canvas.bounds(), hints.join("    "));
    let room = bounds
        .with_min_y(bounds.bottom() - 40.0)
        .shrink2(vec2(8.0, 0.0));
    let pen = Pen::new(canvas.colors().soft).within(room.width());
    canvas.text(room.center(), &text, pen);
    describe(ui, canvas.on_screen(room), "hint", &text);
}

/// Tells screen readers what the pixels say.
fn describe(ui: &Ui, rect: Rect, id: impl AsIdSalt, text: &str) {
    if !text.is_empty() {
        let response = ui.interact(rect, ui.scope_id().with(id), Sense::empty());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    }
}

fn paragraph(canvas: &Canvas, top: f32, lines: &[String], pen: Pen) {
    for (index, line) in lines.iter().enumerate() {
        let at = pos2(SIZE.x / 2.0, top + (index as f32 + 0.5) * LINE);
        canvas.text(at, line, pen);
    }
}
