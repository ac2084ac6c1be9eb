//! The game's camera. It moves once a tick, so it takes the same path at any frame rate.

use jumpline_level::level::{Bounds, Point};

use super::mode;
use crate::draw::{area, between, moved};
use crate::{Stage, State, Status};

/// The share of the way to its target that each stage of the easing goes in a tick.
const EASING: [f64; 2] = [0.22, 0.17];
const ZOOM_EASING: f64 = 0.04;
/// However fast the player goes, it stays within this share of the view from the middle.
const LEASH: f64 = 0.38;

/// What a mode wants the camera to show.
#[derive(Clone, Copy, Debug)]
pub(super) struct Focus {
    pub(super) at: Point,
    /// 1 shows the level's view size; 0.5 shows twice as much each way.
    pub(super) zoom: f64,
    /// How far ahead of `at` to look.
    pub(super) lead: Point,
}

/// Where the camera is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// The middle of the picture, in map pixels.
    pub center: Point,
    /// 1 shows the level's view size; 0.5 shows twice as much each way.
    pub zoom: f64,
}

/// Follows the player smoothly, looks ahead, stops at the level's edges and centres a small level.
#[derive(Clone, Debug)]
pub struct Camera {
    focus: Focus,
    /// Eases after the target, and the shot after this, so that a move starts and ends gently.
    pilot: Point,
    previous: Shot,
    current: Shot,
    was_dead: bool,
}

impl Camera {
    /// A camera at rest on the player.
    pub fn new(stage: &Stage, state: &State) -> Self {
        let focus = mode::focus(stage, state, None);
        let shot = Shot::target(stage, focus, focus.zoom);
        Self {
            focus,
            pilot: shot.center,
            previous: shot,
            current: shot,
            was_dead: state.status() == Status::Dead,
        }
    }

    /// Moves on by one tick.
    pub fn follow(&mut self, stage: &Stage, state: &State) {
        let is_dead = state.status() == Status::Dead;
        if std::mem::replace(&mut self.was_dead, is_dead) && !is_dead {
            *self = Self::new(stage, state);
            return;
        }
        self.focus = mode::focus(stage, state, Some(self.focus));
        let zoom = self.current.zoom + (self.focus.zoom - self.current.zoom) * ZOOM_EASING;
        let target = Shot::target(stage, self.focus, zoom);
        let (player, view) = (state.position().px(), stage.settings().view.px());
        let ease = |from: Point, to: Point| {
            [0, 1].map(|axis| {
                let leash = view[axis] / zoom * LEASH;
                let eased = from[axis] + (to[axis] - from[axis]) * EASING[axis];
                eased.min(player[axis] + leash).max(player[axis] - leash)
            })
        };
        self.pilot = Shot::inside(stage, ease(self.pilot, target.center), zoom).center;
        self.previous = self.current;
        self.current = Shot::inside(stage, ease(self.current.center, self.pilot), zoom);
    }

    /// Where the camera is, `alpha` of the way from the last tick to this one.
    pub fn shot(&self, alpha: f32) -> Shot {
        let (from, to, share) = (self.previous, self.current, f64::from(alpha));
        Shot {
            center: between(from.center, to.center, share),
            zoom: from.zoom + (to.zoom - from.zoom) * share,
        }
    }
}

impl Shot {
    /// What the player sees.
    pub fn frame(self, stage: &Stage) -> Bounds {
        let [width, height] = stage.settings().view.px().map(|side| side / self.zoom);
        let [x, y] = self.center;
        Bounds::new(x - width / 2.0, y - height / 2.0, width, height)
    }

    fn target(stage: &Stage, focus: Focus, zoom: f64) -> Self {
        Self::inside(stage, moved(focus.at, focus.lead), zoom)
    }

    /// The shot nearest to `center` that shows nothing outside the level, or else all of it.
    fn inside(stage: &Stage, center: Point, zoom: f64) -> Self {
        let (level, view) = (area(stage.bounds()), stage.settings().view.px());
        let center = [0, 1].map(|axis| {
            let half = view[axis] / zoom / 2.0;
            let (first, last) = (level.min[axis] + half, level.max[axis] - half);
            match first < last {
                true => center[axis].clamp(first, last),
                false => level.center()[axis],
            }
        });
        Self { center, zoom }
    }
}
