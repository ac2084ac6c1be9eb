//! Turning pictures by the knob above them.

use std::sync::Arc;

use egui::vec2;
use jumpline_level::document::ObjectKey;
use jumpline_level::level::Level;

use super::resize::Frame;
use crate::canvas::Canvas;
use crate::features::objects::counted;
use crate::features::objects::pick::REACH;
use crate::geometry::{difference, distance, tidy};
use crate::object_edits::Transform;
use crate::workspace::{Tab, Workspace};
use crate::{Point, theme};

/// How far above the frame the knob is, in points on the screen.
const STALK: f64 = 22.0;
const STEP_DEGREES: f64 = 15.0;
/// A larger selection is not looked through in every frame.
const MOST_TURNED: usize = 256;

/// The handle that turns the selection.
#[derive(Clone, Copy)]
pub(super) struct Knob {
    foot: Point,
    at: Point,
    pivot: Point,
}

impl Knob {
    /// Only tile objects have one: on a solid it would be in the way of what stands there.
    pub(super) fn of(tab: &Tab, frame: Frame, zoom: f64) -> Option<Self> {
        let has_one =
            tab.selection.len() <= MOST_TURNED && tab.selected().all(|it| it.gid.is_some());
        has_one.then(|| Self {
            foot: frame.above(0.0),
            at: frame.above(STALK / zoom),
            pivot: frame.center(),
        })
    }

    pub(super) fn is_at(self, point: Point, zoom: f64) -> bool {
        distance(self.at, point) * zoom <= REACH + 2.0
    }

    pub(super) fn draw(self, canvas: &Canvas<'_>) {
        canvas.line(&[self.foot, self.at], (1.0, theme::ACCENT).into());
        let at = canvas.to_screen(self.at);
        (canvas.painter).circle(at, 4.5, theme::TEXT, (1.0, theme::SELECTED));
    }
}

/// A turn in progress, which remembers everything as it was at the press.
pub(super) struct Rotate {
    knob: Knob,
    level: Level,
    keys: Arc<[ObjectKey]>,
    /// A lone object's rotation at the press, and else 0.
    start: f64,
    /// That, after the turn so far.
    now: f64,
}

impl Rotate {
    pub(super) fn begin(tab: &Tab, knob: Knob) -> Self {
        let lone = tab.selected().next().filter(|_| tab.selection.len() == 1);
        let start = lone.map_or(0.0, |object| object.rotation);
        Self {
            knob,
            level: tab.level().clone(),
            keys: tab.selection.iter().collect(),
            start,
            now: start,
        }
    }

    /// Points the knob at `point`: in steps, or by the degree if it `is_free`.
    pub(super) fn follow(&mut self, workspace: &mut Workspace, point: Point, is_free: bool) {
        let pivot = self.knob.pivot;
        let [x, y] = difference(point, pivot);
        let step = if is_free { 1.0 } else { STEP_DEGREES };
        self.now = (x.atan2(-y).to_degrees() / step).round() * step;
        let (turn, level, keys) = (self.now - self.start, self.level.clone(), self.keys.clone());
        let edits = move || {
            let objects = keys.iter().filter_map(|&key| level.object(key));
            (objects.flat_map(|it| Transform::Turn(turn).edits(&level, it, pivot))).collect()
        };
        workspace.preview_objects(counted("Rotate", workspace), self.keys.len(), edits);
    }

    pub(super) fn draw(&self, canvas: &Canvas<'_>) {
        if let Some(pointer) = canvas.pointer {
            let at = canvas.to_screen(pointer) + vec2(0.0, -22.0);
            canvas.tag(at, format!("{}°", tidy(self.now)));
        }
    }
}
