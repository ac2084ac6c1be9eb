//! The text of signs.

use egui::emath::{Rot2, TSTransform};
use egui::epaint::{RectShape, TextShape};
use egui::{Painter, Pos2, Rect, Shape};

use super::color32;
use crate::draw::{Color, Label};

/// `zoom` is in points to a map pixel.
pub(super) fn add(
    painter: &Painter,
    origin: Pos2,
    label: &Label,
    plate: Option<Color>,
    zoom: f32,
    shapes: &mut Vec<Shape>,
) {
    let Some(set) = label.set_for(painter, zoom) else {
        return;
    };
    let angle = label.angle as f32;
    let turn = Rot2::from_angle(angle);
    if let Some(color) = plate {
        let plate = set.plate * set.stretch;
        let turned = Rect::from_center_size(origin + turn * plate.center().to_vec2(), plate.size());
        let upright = RectShape::filled(turned, plate.height().min(40.0) * 0.22, color32(color));
        shapes.push(upright.with_angle(angle).into());
    }
    for &strike in &set.strikes {
        let text = TextShape::new(
            (turn * strike).to_pos2(),
            set.galley.clone(),
            color32(label.color),
        );
        let mut text = text.with_angle(angle);
        if set.stretch > 1.0 {
            text.transform(TSTransform::from_scaling(set.stretch));
        }
        text.pos += origin.to_vec2();
        shapes.push(text.into());
    }
}
