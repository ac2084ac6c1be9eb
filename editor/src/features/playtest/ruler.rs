//! The ruler: a distance in tiles and in pixels.

use egui::{Stroke, vec2};

use super::{Playtest, trail, words};
use crate::Point;
use crate::canvas::{Canvas, Pointer};
use crate::geometry::{difference, sum};
use crate::theme;
use crate::tool::Tool;
use crate::workspace::{Tab, Workspace};

#[derive(Default)]
pub(super) struct Ruler {
    /// The last measurement, which stays until the next. It is in the world's pixels.
    ends: Option<[Point; 2]>,
}

impl Tool<Playtest> for Ruler {
    fn hint(&self, _: &Playtest, _: &Workspace) -> &'static str {
        "Drag to measure · Ctrl inverts snapping · Esc clears"
    }

    fn press(&mut self, playtest: &mut Playtest, workspace: &mut Workspace, pointer: &Pointer) {
        self.drag(playtest, workspace, pointer);
    }

    fn drag(&mut self, _: &mut Playtest, workspace: &mut Workspace, pointer: &Pointer) {
        let ends = [pointer.origin, pointer.at].map(|end| workspace.snap(end, pointer.modifiers));
        let origin = workspace.tab().map(Tab::origin).unwrap_or_default();
        let ends = ends.map(|end| sum(end, origin));
        self.ends = (ends[0] != ends[1]).then_some(ends);
    }

    fn cancel(&mut self, _: &mut Playtest, _: &mut Workspace) -> bool {
        self.ends.take().is_some()
    }

    fn spans_rooms(&self) -> bool {
        true
    }

    fn overlay(&mut self, _: &Playtest, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        let (Some(ends), Some(tab)) = (self.ends, workspace.tab()) else {
            return;
        };
        let [from, to] = ends.map(|end| difference(end, tab.origin()));
        let (corner, tile) = ([to[0], from[1]], tab.level().tile_size());
        let [start, bend, end] = [from, corner, to].map(|point| canvas.to_screen(point));
        canvas.dashed(&[from, corner, to], Stroke::new(1.0, theme::WARNING));
        trail::cased_line(canvas, vec![start, end], Stroke::new(2.0, theme::WARNING));
        canvas.handle(from);
        canvas.handle(to);
        let [across, down] = [0, 1].map(|axis| (to[axis] - from[axis]).abs());
        // Each label stands outside the triangle.
        if across > 0.0 {
            let aside = vec2(0.0, 16.0_f32.copysign(start.y - end.y - 0.01));
            canvas.tag(
                start.lerp(bend, 0.5) + aside,
                words::length(across, tile[0]),
            );
        }
        if down > 0.0 {
            let aside = vec2(66.0_f32.copysign(end.x - start.x), 0.0);
            canvas.tag(bend.lerp(end, 0.5) + aside, words::length(down, tile[1]));
        }
    }
}
