//! How the game's menus and messages look. Nothing here knows what they say or do.

mod menu;
mod sheet;

use egui::{Rect, pos2, vec2};

pub(super) use self::menu::{Choice, Cursor, Row, Steer, Value};
pub(super) use self::sheet::{Credit, Fact, Layout, Sheet};
pub(super) use crate::view::canvas::{Canvas, Pen, SIZE};

use crate::view::canvas::LINE;

/// Draws a message along the top of the picture.
pub(super) fn toast(canvas: &Canvas, text: &str) {
    let lines = canvas.wrap(text, 700.0, 5);
    let widths = lines.iter().map(|line| canvas.width(line, 2.0));
    let size = vec2(widths.fold(0.0, f32::max), lines.len() as f32 * LINE) + vec2(32.0, 16.0);
    let top = canvas.bounds().top() + 12.0;
    let rect = Rect::from_min_size(pos2((SIZE.x - size.x) / 2.0, top), size);
    canvas.plate(rect.expand(2.0), canvas.colors().accent);
    canvas.plate(rect, canvas.colors().dark);
    paragraph(canvas, top + 8.0, &lines, Pen::new(canvas.colors().text));
}

fn paragraph(canvas: &Canvas, top: f32, lines: &[String], pen: Pen) {
    for (index, line) in lines.iter().enumerate() {
        let at = pos2(SIZE.x / 2.0, top + (index as f32 + 0.5) * LINE);
        canvas.text(at, line, pen);
    }
}
