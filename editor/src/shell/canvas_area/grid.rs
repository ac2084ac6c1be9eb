//! The grid, the shade over what lies outside the map, and the corners of the game's view.

use egui::emath::GuiRounding;
use egui::{Color32, Mesh, Rect, StrokeKind, pos2};
use jumpline_level::level::{Bounds, Level};

use crate::canvas::Canvas;
use crate::theme;

/// Lines closer than this many points would be a haze, so only every fourth is drawn.
const MIN_SPACING: f64 = 9.0;
const MAJOR_EVERY: i64 = 4;

pub(super) fn draw_grid(canvas: &Canvas<'_>, level: &Level) {
    let area = if level.map().header().infinite {
        canvas.rect
    } else {
        canvas.screen_rect(level.bounds()).intersect(canvas.rect)
    };
    if !area.is_positive() {
        return;
    }
    let scale = canvas.painter.pixels_per_point();
    let (first, last) = (canvas.to_world(area.min), canvas.to_world(area.max));
    let mut mesh = Mesh::default();
    for axis in 0..2 {
        let mut step = level.tile_size()[axis].max(1.0);
        while step * canvas.camera.zoom < MIN_SPACING {
            step *= MAJOR_EVERY as f64;
        }
        for index in (first[axis] / step).ceil() as i64..=(last[axis] / step).floor() as i64 {
            let mut line = area;
            line.min[axis] =
                canvas.to_screen([index as f64 * step; 2])[axis].round_to_pixels(scale);
            line.max[axis] = line.min[axis] + 1.0 / scale;
            // Mid grey shows on dark and on light art alike.
            let alpha = if index % MAJOR_EVERY == 0 { 44 } else { 20 };
            mesh.add_colored_rect(line, Color32::from_rgba_unmultiplied(140, 152, 172, alpha));
        }
    }
    canvas.painter.add(mesh);
}

/// Marks the corners of `view`, inside which parallax is just as the player will see it.
pub(super) fn draw_game_view(canvas: &Canvas<'_>, view: Bounds) {
    let rect = canvas.screen_rect(view);
    let arm = (rect.size().min_elem() / 6.0).min(14.0);
    for corner in [rect.min, rect.right_top(), rect.max, rect.left_bottom()] {
        let inward = rect.center() - corner;
        let [dx, dy] = [inward.x, inward.y].map(|toward| arm.copysign(toward));
        let ends = vec![
            pos2(corner.x + dx, corner.y),
            corner,
            pos2(corner.x, corner.y + dy),
        ];
        for stroke in [
            (3.5, Color32::from_black_alpha(90)),
            (1.5, Color32::from_white_alpha(200)),
        ] {
            canvas
                .painter
                .line(ends.clone(), egui::Stroke::from(stroke));
        }
    }
}

pub(super) fn shade_outside(canvas: &Canvas<'_>, level: &Level) {
    if level.map().header().infinite {
        return;
    }
    let all = canvas.rect;
    let map = canvas
        .screen_rect(level.bounds())
        .round_to_pixels(canvas.painter.pixels_per_point());
    let inner = Rect::from_min_max(all.clamp(map.min), all.clamp(map.max));
    let mut mesh = Mesh::default();
    for side in [
        all.with_max_y(inner.top()),
        all.with_min_y(inner.bottom()),
        Rect::from_min_max(pos2(all.left(), inner.top()), inner.left_bottom()),
        Rect::from_min_max(inner.right_top(), pos2(all.right(), inner.bottom())),
    ] {
        mesh.add_colored_rect(side, Color32::from_rgba_unmultiplied(0x0b, 0x0d, 0x11, 215));
    }
    canvas.painter.add(mesh);
    canvas
        .painter
        .rect_stroke(map, 0, (1.0, theme::HOVERED), StrokeKind::Outside);
}
