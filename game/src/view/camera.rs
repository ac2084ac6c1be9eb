//! The game's camera. It moves once a tick, so it takes the same path at any frame rate.

use jumpline_level::level::{Bounds, Point};

use super::mode;
use super::zone::Zone;
use crate::draw::{area, between, moved};
use crate::{Stage, State, Status};

/// The share of the way to its target that each stage of the easing goes in a tick.
const EASING: [f64; 2] = [0.22, 0.17];
const ZOOM_EASING: f64 = 0.04;
/// However fast the player goes, it stays within this share of the view from the middle.
const LEASH: f64 = 0.38;
/// For how many ticks the picture glides from one zone to the next.
const GLIDE_TICKS: u8 = 32;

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
///
/// While the player is in a thing that holds the camera, that thing's edges count as well.
#[derive(Clone, Debug)]
pub struct Camera {
    focus: Focus,
    /// Eases after the target, and the shot after this, so that a move starts and ends gently.
    pilot: Point,
    /// Where the camera would be if it changed zones at once.
    steady: Point,
    zone: Option<Zone>,
    /// How far that jumped at the last change of zone, and for how many more ticks it shows.
    glide: (Point, u8),
    previous: Shot,
    current: Shot,
    was_dead: bool,
}

impl Camera {
    /// A camera at rest on the player.
    pub fn new(stage: &Stage, state: &State) -> Self {
        let focus = mode::focus(stage, state, None);
        let zone = Zone::around_player(stage, state, None);
        let shot = Shot::inside(
            stage,
            zone.as_ref(),
            moved(focus.at, focus.lead),
            focus.zoom,
        );
        Self {
            focus,
            pilot: shot.center,
            steady: shot.center,
            zone,
            glide: ([0.0; 2], 0),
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
        let zone = Zone::around_player(stage, state, self.zone.as_ref());
        let inside = |center| Shot::inside(stage, zone.as_ref(), center, zoom).center;
        let target = inside(moved(self.focus.at, self.focus.lead));
        let (player, view) = (state.position().px(), stage.settings().view.px());
        let ease = |from: Point, to: Point| {
            [0, 1].map(|axis| {
                let leash = view[axis] / zoom * LEASH;
                let eased = from[axis] + (to[axis] - from[axis]) * EASING[axis];
                eased.min(player[axis] + leash).max(player[axis] - leash)
            })
        };
        self.pilot = inside(ease(self.pilot, target));
        self.steady = inside(ease(self.steady, self.pilot));
        if zone.as_ref().map(Zone::source) != self.zone.as_ref().map(Zone::source) {
            let jump = [0, 1].map(|axis| self.current.center[axis] - self.steady[axis]);
            self.glide = (jump, GLIDE_TICKS);
        }
        (self.zone, self.glide.1) = (zone, self.glide.1.saturating_sub(1));
        let left = f64::from(self.glide.1) / f64::from(GLIDE_TICKS);
        let lag = self
            .glide
            .0
            .map(|jump| jump * left * left * (3.0 - 2.0 * left));
        self.previous = self.current;
        self.current = Shot::inside(stage, None, moved(self.steady, lag), zoom);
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

    /// The shot nearest to `center` that shows nothing outside the zone and the level, or else all of them.
    fn inside(stage: &Stage, zone: Option<&Zone>, center: Point, zoom: f64) -> Self {
        let view = stage.settings().view.px();
        let limits = zone.map(Zone::bounds).into_iter().chain([stage.bounds()]);
        let center = limits.map(area).fold(center, |center, limit| {
            [0, 1].map(|axis| {
                let half = view[axis] / zoom / 2.0;
                let (first, last) = (limit.min[axis] + half, limit.max[axis] - half);
                match first < last {
                    true => center[axis].clamp(first, last),
                    false => limit.center()[axis],
                }
            })
        });
        Self { center, zoom }
    }
}
