//! The F3 overlay: what the simulation sees.

use egui::{Color32, FontId, Painter, Rect, Stroke, StrokeKind, vec2};
use jumpline_physics::SolidKind;

use super::{Shown, color32, mode};
use crate::draw::palette;
use crate::{Stage, State};

/// No more collision pieces than this are outlined, however far out the view is.
const MOST_OUTLINES: usize = 4000;

/// Outlines all that collides, and lists the player's position, velocity and contacts.
pub fn debug_overlay(
    painter: &Painter,
    shown: &Shown,
    stage: &Stage,
    state: &State,
    frames_per_second: f32,
) {
    let painter = painter.with_clip_rect(shown.rect);
    outline_collision(&painter, shown, stage.room_of(state), state);
    let mut text = readings(state, frames_per_second);
    if let Some(room) = stage.room_name(state.room()) {
        text += &format!("\nroom     {room:.40}\nclock    {:>9}", state.clock());
    }
    let galley = painter.layout_no_wrap(text, FontId::monospace(12.0), Color32::WHITE);
    let corner = shown.rect.right_top() + vec2(-galley.size().x - 18.0, 46.0);
    let card = Rect::from_min_size(corner, galley.size()).expand(8.0);
    painter.rect_filled(card, 4.0, Color32::from_black_alpha(200));
    painter.galley(corner, galley, Color32::WHITE);
}

fn readings(state: &State, frames_per_second: f32) -> String {
    let controller = state.platformer().map(|rules| rules.controller());
    let position = controller.map_or(state.position(), |controller| controller.rect().min);
    let ([x, y], [vx, vy]) = (position.px(), state.velocity().speed());
    let mut lines = vec![
        format!("{frames_per_second:>3.0} fps   tick {}", state.tick()),
        format!("position {x:>9.2} {y:>9.2}"),
        format!("velocity {vx:>9.1} {vy:>9.1}"),
    ];
    lines.extend(mode::readings(state));
    lines.join("\n")
}

fn outline_collision(painter: &Painter, shown: &Shown, stage: &Stage, state: &State) {
    let ([left, top], [right, bottom]) = (
        shown.to_world(shown.rect.min),
        shown.to_world(shown.rect.max),
    );
    let sight = jumpline_physics::Rect::from_px(left, top, right - left, bottom - top);
    // What lies beyond a room's edge is borrowed from its neighbour.
    let is_room = stage.level().is_room();
    let is_own = |bounds| !is_room || stage.bounds().overlaps(bounds);
    let mut outlines = Vec::new();
    stage.world().pieces_in(sight, state.clock(), |piece| {
        let color = match piece.kind {
            SolidKind::Solid => palette::CHECKPOINT,
            _ => palette::COIN,
        };
        if outlines.len() < MOST_OUTLINES && is_own(piece.bounds()) {
            let corners = piece.corners().map(|corner| shown.to_screen(corner.px()));
            let stroke = Stroke::new(1.0, color32(color.faded(0.8)));
            let edges = (0..4).map(|index| [corners[index], corners[(index + 1) % 4]]);
            outlines.push(
                edges
                    .map(|edge| egui::Shape::line_segment(edge, stroke))
                    .collect::<Vec<_>>()
                    .into(),
            );
        }
    });
    painter.extend(outlines);
    let frame = |rect: jumpline_physics::Rect, color| {
        let rect = Rect::from_min_max(
            shown.to_screen(rect.min.px()),
            shown.to_screen(rect.max.px()),
        );
        painter.rect_stroke(rect, 0.0, Stroke::new(1.0, color), StrokeKind::Inside);
    };
    if let Some(view) = state.view(stage) {
        view.things_in(sight, |thing| {
            if view.is_there(&thing) && thing.entity.source.room() == state.room() {
                frame(thing.bounds(), color32(palette::HAZARD));
            }
        });
    }
    if let Some(rules) = state.platformer() {
        frame(rules.controller().rect(), Color32::WHITE);
    }
}
