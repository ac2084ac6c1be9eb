//! The Velocity tool: drag an arrow out of a blob.

use std::f64::consts::FRAC_PI_4;

use egui::{Stroke, vec2};
use jumpline_game::Blobs as BlobState;
use jumpline_level::level::{Level, ResolvedObject, Role};
use jumpline_physics::blobs::Blob;

use super::{Blobs, object};
use crate::canvas::{Canvas, Pointer};
use crate::geometry::distance;
use crate::tool::Tool;
use crate::workspace::Workspace;
use crate::{Point, theme};

/// An arrow reaches to where its blob will be after this long.
const ARROW_SECONDS: f64 = 2.0;
/// How near to a blob or an arrow's tip a press must be, in points.
const REACH: f64 = 8.0;
/// A shorter arrow, in points, would be a speck.
const SHORTEST_ARROW: f32 = 4.0;

#[derive(Default)]
pub(super) struct Velocity {
    held: Option<ResolvedObject>,
}

fn tip(center: Point, velocity: [f64; 2]) -> Point {
    [0, 1].map(|axis| center[axis] + velocity[axis] * ARROW_SECONDS)
}

/// The blob whose arrow's tip is at the pointer, or else the one under it.
fn grabbed<'a>(level: &'a Level, pointer: &Pointer) -> Option<&'a ResolvedObject> {
    let reach = REACH / pointer.zoom;
    let is_by_its_tip = |blob: &&ResolvedObject| {
        let tip = tip(object::center(blob), object::velocity(blob));
        distance(tip, pointer.at) <= reach && object::is_in_reach(level, blob)
    };
    level
        .objects_with(Role::Blob)
        .find(is_by_its_tip)
        .or_else(|| object::under(level, pointer.at, reach))
}

fn set(workspace: &mut Workspace, blob: &ResolvedObject, velocity: [f64; 2]) {
    let Some(level) = workspace.level() else {
        return;
    };
    let speed = |axis: usize| velocity[axis].clamp(-Blob::MAX_SPEED, Blob::MAX_SPEED);
    let edits = [0, 1].map(|axis| object::steering(blob, level, axis, speed(axis)));
    workspace.preview_map("Set velocity", edits);
}

impl Tool<Blobs> for Velocity {
    fn hint(&self, _blobs: &Blobs, _workspace: &Workspace) -> &'static str {
        match self.held {
            Some(_) => "Shift keeps to 45° steps  ·  Esc cancels",
            None => "Drag from a blob to where it should be in 2 s  ·  Double-click one to stop it",
        }
    }

    fn press(&mut self, _blobs: &mut Blobs, workspace: &mut Workspace, pointer: &Pointer) {
        self.held = workspace
            .level()
            .and_then(|level| grabbed(level, pointer))
            .cloned();
        if let Some(blob) = &self.held {
            object::select(workspace, blob.key);
            if pointer.double {
                set(workspace, blob, [0.0; 2]);
            }
        }
    }

    fn drag(&mut self, _blobs: &mut Blobs, workspace: &mut Workspace, pointer: &Pointer) {
        let Some(blob) = self.held.as_ref().filter(|_| pointer.moved) else {
            return;
        };
        let [x, y] =
            [0, 1].map(|axis| (pointer.at[axis] - object::center(blob)[axis]) / ARROW_SECONDS);
        let (sin, cos) = ((y.atan2(x) / FRAC_PI_4).round() * FRAC_PI_4).sin_cos();
        match pointer.modifiers.shift {
            true => set(workspace, blob, [cos, sin].map(|part| part * x.hypot(y))),
            false => set(workspace, blob, [x, y]),
        }
    }

    fn release(&mut self, _blobs: &mut Blobs, _workspace: &mut Workspace, _pointer: &Pointer) {
        self.held = None;
    }

    fn cancel(&mut self, _blobs: &mut Blobs, _workspace: &mut Workspace) -> bool {
        self.held.take().is_some()
    }

    fn overlay(&mut self, _blobs: &Blobs, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        let Some(level) = workspace.level() else {
            return;
        };
        let shown = match &self.held {
            Some(held) => level.object(held.key),
            None => canvas
                .hovering()
                .and_then(|pointer| grabbed(level, &pointer)),
        };
        if let Some(blob) = shown {
            let velocity = object::velocity(blob);
            let tip = tip(object::center(blob), velocity);
            canvas.handle(tip);
            canvas.tag(
                canvas.to_screen(tip) - vec2(0.0, 22.0),
                format!("{:.0} px/s", distance(velocity, [0.0; 2])),
            );
        }
    }
}

pub(super) fn draw_arrows(canvas: &Canvas<'_>, blobs: &BlobState) {
    let stroke = Stroke::new(1.5, theme::WARNING);
    for blob in blobs.swarm().blobs() {
        let center = blob.position().px();
        let [from, to] =
            [center, tip(center, blob.velocity())].map(|point| canvas.to_screen(point));
        let length = from.distance(to);
        if length >= SHORTEST_ARROW && canvas.rect.intersects(egui::Rect::from_two_pos(from, to)) {
            let back = (from - to).normalized() * (length / 2.0).min(7.0);
            canvas.painter.line_segment([from, to], stroke);
            let wing = back.rot90() * 0.55;
            let head = vec![to + back + wing, to, to + back - wing];
            canvas.painter.line(head, stroke);
        }
    }
}
