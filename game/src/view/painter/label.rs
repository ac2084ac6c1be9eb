//! The text of signs.

use egui::emath::{Rot2, TSTransform};
use egui::epaint::{RectShape, TextShape};
use egui::text::LayoutJob;
use egui::{Align, FontId, Painter, Pos2, Rect, Shape, Stroke, TextFormat, Vec2, vec2};

use super::color32;
use crate::draw::{Color, Label, palette};

/// Text smaller than this many points is a smudge, and is left out.
const SMALLEST: f32 = 2.5;
/// Text larger than this many points is stretched, so that it cannot fill the font atlas.
const LARGEST: f32 = 96.0;

/// `zoom` is in points to a map pixel.
pub(super) fn add(
    painter: &Painter,
    origin: Pos2,
    label: &Label,
    zoom: f32,
    shapes: &mut Vec<Shape>,
) {
    let wanted = label.font_size as f32 * zoom;
    if !(SMALLEST..f32::MAX).contains(&wanted) {
        return;
    }
    // Each size costs the atlas a set of glyphs, so a smooth zoom must not ask for them all.
    let size = ((wanted * 2.0).round() / 2.0).min(LARGEST);
    let stretch = (wanted / LARGEST).max(1.0);
    let room = Vec2::from(label.size.map(|side| side as f32)) * size / label.font_size as f32;
    let galley = painter.layout_job(layout(label, size, room.x));

    // A row is already aligned about the galley's origin.
    let [across, down] = label.align;
    let offset = vec2(room.x * across, (room.y - galley.size().y) * down);
    let turn = Rot2::from_angle(label.angle as f32);
    let plate = galley
        .rect
        .translate(offset)
        .expand2(vec2(0.55, 0.3) * size);
    if !label.text.trim().is_empty() {
        shapes.push(plate_shape(origin, plate * stretch, turn, label.color));
    }
    // The font has one weight: bold is the text twice, a little apart.
    let strikes: &[f32] = if label.bold { &[0.0, 0.04] } else { &[0.0] };
    for strike in strikes {
        let at = (turn * (offset + vec2(strike * size, 0.0))).to_pos2();
        let text = TextShape::new(at, galley.clone(), color32(label.color));
        let mut text = text.with_angle(label.angle as f32);
        if stretch > 1.0 {
            text.transform(TSTransform::from_scaling(stretch));
        }
        text.pos += origin.to_vec2();
        shapes.push(text.into());
    }
}

/// What the text stands on, so that it can be read against any art.
fn plate_shape(origin: Pos2, plate: Rect, turn: Rot2, text: Color) -> Shape {
    let is_dark_text = color32(text).intensity() < 0.3;
    let ground = if is_dark_text {
        palette::GOAL
    } else {
        palette::BACKGROUND
    };
    let fill = color32(ground.faded(0.72 * f32::from(text.channels()[3]) / 255.0));
    let radius = plate.height().min(40.0) * 0.22;
    let center = origin + turn * plate.center().to_vec2();
    let upright = RectShape::filled(Rect::from_center_size(center, plate.size()), radius, fill);
    upright.with_angle(turn.angle()).into()
}

fn layout(label: &Label, size: f32, width: f32) -> LayoutJob {
    let color = color32(label.color);
    let rule = |is_drawn| Stroke::new(if is_drawn { size / 14.0 } else { 0.0 }, color);
    let format = TextFormat {
        italics: label.italic,
        underline: rule(label.underline),
        strikethrough: rule(label.strikeout),
        ..TextFormat::simple(FontId::proportional(size), color)
    };
    let mut job = LayoutJob::single_section(label.text.clone(), format);
    job.halign = [Align::Min, Align::Center, Align::Max][(label.align[0] * 2.0) as usize];
    if label.wrap && width > 0.0 {
        job.wrap.max_width = width;
    }
    job
}
