//! How the game's menus and messages look. Nothing here knows what they say or do.

mod canvas;
mod font;
mod menu;
mod sheet;

use egui::{Rect, pos2, vec2};

pub(super) use self::canvas::{Canvas, Pen, SIZE};
pub(super) use self::menu::{Choice, Cursor, Row, Steer, Value};
pub(super) use self::sheet::{Fact, Layout, Sheet};

/// The height of a line of ordinary text.
const LINE: f32 = 24.0;

pub(super) mod color {
    use egui::Color32;

    pub(crate) const INK: Color32 = Color32::from_rgb(0x0d, 0x10, 0x1c);
    pub(crate) const PANEL: Color32 = Color32::from_rgb(0x1a, 0x20, 0x36);
    pub(crate) const EDGE: Color32 = Color32::from_rgb(0x3d, 0x4a, 0x73);
    pub(crate) const MUTED: Color32 = Color32::from_rgb(0x6b, 0x77, 0x9e);
    pub(crate) const SOFT: Color32 = Color32::from_rgb(0xb4, 0xc0, 0xe0);
    pub(crate) const TEXT: Color32 = Color32::from_rgb(0xf6, 0xf2, 0xe4);
    pub(crate) const GOLD: Color32 = Color32::from_rgb(0xff, 0xcd, 0x4f);
}

/// Draws a message along the top of the picture.
pub(super) fn toast(canvas: &Canvas, text: &str) {
    let lines = canvas.wrap(text, 700.0, 5);
    let widths = lines.iter().map(|line| canvas.width(line, 2.0));
    let size = vec2(widths.fold(0.0, f32::max), lines.len() as f32 * LINE) + vec2(32.0, 16.0);
    let top = canvas.bounds().top() + 12.0;
    let rect = Rect::from_min_size(pos2((SIZE.x - size.x) / 2.0, top), size);
    canvas.plate(rect.expand(2.0), color::GOLD);
    canvas.plate(rect, color::INK);
    paragraph(canvas, top + 8.0, &lines, Pen::new(color::TEXT));
}

fn paragraph(canvas: &Canvas, top: f32, lines: &[String], pen: Pen) {
    for (index, line) in lines.iter().enumerate() {
        let at = pos2(SIZE.x / 2.0, top + (index as f32 + 0.5) * LINE);
        canvas.text(at, line, pen);
    }
}
