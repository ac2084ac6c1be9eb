//! The game's camera. It moves once a tick, so it takes the same path at any frame rate.

use jumpline_level::level::{Bounds, Point};
use jumpline_level::world::RoomId;

use super::focus::Focus;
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
/// For how many ticks it slides from one room to the next.
const SLIDE_TICKS: u8 = 30;

/// Where the camera is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// The room that the player is in.
    pub room: RoomId,
    /// The middle of the picture, in that room's pixels.
    pub center: Point,
    /// 1 shows the level's view size; 0.5 shows twice as much each way.
    pub zoom: f64,
    /// The picture is enlarged to this, where the level's view is smaller.
    pub(super) least_view: [f64; 2],
}

/// Follows the player smoothly, looks ahead, stops at the level's edges and centres a small level.
///
/// While the player is in a thing that holds the camera, that thing's edges count as well. In a world,
/// it keeps to the player's room.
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
    /// How far it was from its place in this room as the player came in, and for how many more ticks that shows.
    slide: (Point, u8),
    previous: Shot,
    current: Shot,
    was_dead: bool,
}

impl Camera {
    /// A camera at rest on the player.
    pub fn new(stage: &Stage, state: &State) -> Self {
        Self::showing([0.0; 2], stage, state)
    }

    /// As [`new`](Self::new), for a picture of at least this many map pixels.
    pub(super) fn showing(least_view: [f64; 2], stage: &Stage, state: &State) -> Self {
        Self::at_rest(least_view, stage.room_of(state), state, None)
    }

    /// Cuts to the player.
    pub(super) fn cut(&mut self, stage: &Stage, state: &State) {
        *self = Self::showing(self.current.least_view, stage, state);
    }

    fn at_rest(least_view: [f64; 2], stage: &Stage, state: &State, before: Option<Focus>) -> Self {
        let focus = mode::focus(stage, state, before);
        let zone = Zone::around_player(stage, state, None);
        let shot = Shot {
            room: stage.room_id(),
            center: moved(focus.at, focus.lead),
            zoom: focus.zoom,
            least_view,
        };
        let shot = shot.inside(stage, zone.as_ref());
        Self {
            focus,
            pilot: shot.center,
            steady: shot.center,
            zone,
            glide: ([0.0; 2], 0),
            slide: ([0.0; 2], 0),
            previous: shot,
            current: shot,
            was_dead: state.status() == Status::Dead,
        }
    }

    /// Moves on by the tick in which the player crossed an edge, and begins to slide to their new room.
    pub(super) fn follow_over_edge(&mut self, stage: &Stage, state: &State) {
        let shift = stage.between(self.current.room, state.room()).px();
        let (center, at) = (
            moved(self.current.center, shift),
            moved(self.focus.at, shift),
        );
        let focus = Focus { at, ..self.focus };
        *self = Self::at_rest(
            self.current.least_view,
            stage.room_of(state),
            state,
            Some(focus),
        );
        let way = [0, 1].map(|axis| center[axis] - self.steady[axis]);
        (self.slide, self.current.center) = ((way, SLIDE_TICKS), center);
        self.follow(stage, state);
    }

    pub(super) fn is_sliding(&self) -> bool {
        self.slide.1 > 0
    }

    /// How far the slide still holds the picture back. It starts fast, since the game does not wait for it.
    fn slide_lag(&self) -> Point {
        let left = f64::from(self.slide.1) / f64::from(SLIDE_TICKS);
        self.slide.0.map(|way| way * left.powi(3))
    }

    /// Moves on by one tick. After a respawn, and in another room, it starts afresh.
    pub fn follow(&mut self, stage: &Stage, state: &State) {
        let (stage, is_dead) = (stage.room_of(state), state.status() == Status::Dead);
        let has_respawned = std::mem::replace(&mut self.was_dead, is_dead) && !is_dead;
        if has_respawned || state.room() != self.current.room {
            return self.cut(stage, state);
        }
        self.focus = mode::focus(stage, state, Some(self.focus));
        let zoom = self.current.zoom + (self.focus.zoom - self.current.zoom) * ZOOM_EASING;
        let zone = Zone::around_player(stage, state, self.zone.as_ref());
        let last = self.current;
        let around = |center| Shot {
            center,
            zoom,
            ..last
        };
        let inside = |center| around(center).inside(stage, zone.as_ref()).center;
        let target = inside(moved(self.focus.at, self.focus.lead));
        let (player, view) = (state.position().px(), stage.settings().view.px());
        let easing = EASING.map(|share| (share * stage.settings().camera.follow).min(1.0));
        let ease = |from: Point, to: Point| {
            [0, 1].map(|axis| {
                let leash = view[axis] / zoom * LEASH;
                let eased = from[axis] + (to[axis] - from[axis]) * easing[axis];
                eased.min(player[axis] + leash).max(player[axis] - leash)
            })
        };
        self.pilot = inside(ease(self.pilot, target));
        self.steady = inside(ease(self.steady, self.pilot));
        if zone.as_ref().map(Zone::source) != self.zone.as_ref().map(Zone::source) {
            let from = moved(self.steady, self.slide_lag());
            let jump = [0, 1].map(|axis| self.current.center[axis] - from[axis]);
            self.glide = (jump, GLIDE_TICKS);
        }
        (self.zone, self.glide.1) = (zone, self.glide.1.saturating_sub(1));
        let left = f64::from(self.glide.1) / f64::from(GLIDE_TICKS);
        let lag = self
            .glide
            .0
            .map(|jump| jump * left * left * (3.0 - 2.0 * left));
        self.previous = self.current;
        self.current = around(moved(self.steady, lag)).inside(stage, None);
        self.slide.1 = self.slide.1.saturating_sub(1);
        self.current.center = moved(self.current.center, self.slide_lag());
    }

    /// Where the camera is, `alpha` of the way from the last tick to this one.
    pub fn shot(&self, alpha: f32) -> Shot {
        let (from, to, share) = (self.previous, self.current, f64::from(alpha));
        Shot {
            center: between(from.center, to.center, share),
            zoom: from.zoom + (to.zoom - from.zoom) * share,
            ..to
        }
    }
}

impl Shot {
    /// What the player sees.
    pub fn frame(self, stage: &Stage) -> Bounds {
        let view = self.view(stage.room(self.room));
        let [width, height] = view.map(|side| side / self.zoom);
        let [x, y] = self.center;
        Bounds::new(x - width / 2.0, y - height / 2.0, width, height)
    }

    /// The size of the picture of a room at a zoom of 1, in map pixels.
    pub(super) fn view(self, room: &Stage) -> [f64; 2] {
        let view = room.settings().view.px();
        [0, 1].map(|axis| view[axis].max(self.least_view[axis]))
    }

    /// The nearest shot that shows nothing outside the zone and the level, or else all of them.
    fn inside(self, stage: &Stage, zone: Option<&Zone>) -> Self {
        let view = self.view(stage);
        let limits = zone.map(Zone::bounds).into_iter().chain([stage.bounds()]);
        let center = limits.map(area).fold(self.center, |center, limit| {
            [0, 1].map(|axis| {
                let half = view[axis] / self.zoom / 2.0;
                let (first, last) = (limit.min[axis] + half, limit.max[axis] - half);
                match first < last {
                    true => center[axis].clamp(first, last),
                    false => limit.center()[axis],
                }
            })
        });
        Self { center, ..self }
    }
}
