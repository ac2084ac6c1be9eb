//! How the picture gets from one room of a world to the next. The game plays on beneath it.

use jumpline_level::level::{Bounds, Point};
use jumpline_level::world::RoomId;

use super::Shot;
use crate::draw::{Effects, Moment, area};
use crate::{Stage, State};

/// A fade darkens the old room for this many ticks. It is short, since the player is already in the new one.
const FADE_OUT_TICKS: f32 = 6.0;
const FADE_IN_TICKS: f32 = 14.0;
/// How much plainer or fainter a room gets in a tick, where it would otherwise pop into or out of sight.
const OPACITY_STEP: f32 = 1.0 / 8.0;

/// What is left to see of the rooms that the player was just in.
#[derive(Clone)]
pub(super) struct Passage {
    /// The rooms that the camera is sliding away from.
    behind: Vec<LeftRoom>,
    /// That of the player's room.
    opacity: f32,
    fade: Option<Fade>,
}

/// A room as it was when the player left, which stopped its clock.
#[derive(Clone)]
pub(super) struct LeftRoom {
    state: State,
    effects: Effects,
    shot: Shot,
    opacity: f32,
}

#[derive(Clone)]
struct Fade {
    from: LeftRoom,
    age: f32,
}

/// One room of a picture.
pub(super) struct RoomInSight {
    pub(super) room: RoomId,
    pub(super) moment: Moment,
    /// Add it to a point of the player's room to have the point of this one that is drawn there.
    pub(super) shift: Point,
    pub(super) opacity: f32,
    pub(super) has_player: bool,
}

impl Default for Passage {
    fn default() -> Self {
        Self {
            behind: Vec::new(),
            opacity: 1.0,
            fade: None,
        }
    }
}

impl LeftRoom {
    pub(super) fn new(state: &State, effects: &Effects, shot: Shot) -> Self {
        Self {
            state: state.clone(),
            effects: effects.clone(),
            shot,
            opacity: 1.0,
        }
    }

    fn in_sight(&self, stage: &Stage, shift: Point, has_player: bool) -> RoomInSight {
        RoomInSight {
            room: self.state.room(),
            moment: Moment::of(stage, &self.state, &self.state, 1.0).with_effects(&self.effects),
            shift,
            opacity: self.opacity,
            has_player,
        }
    }
}

impl Passage {
    /// The player has crossed an edge into `room`.
    pub(super) fn slide(&mut self, stage: &Stage, from: LeftRoom, room: RoomId) {
        let known = self.behind.iter().position(|it| it.state.room() == room);
        let known = known.map(|index| self.behind.remove(index).opacity);
        let is_in_frame = shows(stage, from.shot, room);
        self.behind.push(LeftRoom {
            opacity: self.opacity,
            ..from
        });
        self.opacity = known.unwrap_or(if is_in_frame { 0.0 } else { 1.0 });
    }

    /// The player has been put in another room. A fade that is under way goes on from how dark it is.
    pub(super) fn fade(&mut self, from: LeftRoom) {
        let age = self.darkness(1.0) * FADE_OUT_TICKS;
        let darkening = self.fade.take().filter(Fade::is_darkening);
        *self = Self {
            fade: darkening.or(Some(Fade { from, age })),
            ..Self::default()
        };
    }

    pub(super) fn tick(&mut self, stage: &Stage, shot: Shot, is_sliding: bool) {
        self.opacity = (self.opacity + OPACITY_STEP).min(1.0);
        if !is_sliding {
            self.behind.retain_mut(|left| {
                left.opacity -= OPACITY_STEP;
                left.opacity > 0.0 && shows(stage, shot, left.state.room())
            });
        }
        self.fade.take_if(|fade| {
            fade.age += 1.0;
            fade.age > FADE_OUT_TICKS + FADE_IN_TICKS
        });
    }

    /// How much of the picture a fade hides, from 0 to 1.
    pub(super) fn darkness(&self, alpha: f32) -> f32 {
        self.fade.as_ref().map_or(0.0, |fade| {
            let age = fade.age + alpha - 1.0;
            let (out, back) = (age / FADE_OUT_TICKS, (age - FADE_OUT_TICKS) / FADE_IN_TICKS);
            out.min(1.0 - back).clamp(0.0, 1.0)
        })
    }

    /// The room that is still shown in place of the player's, as a fade begins.
    pub(super) fn stand_in(&self) -> Option<RoomId> {
        let fade = self.fade.as_ref().filter(|fade| fade.is_darkening())?;
        Some(fade.from.state.room())
    }

    /// The rooms to paint, from back to front. `moment` is that of the room that `shot` is in.
    pub(super) fn rooms(&self, stage: &Stage, shot: Shot, moment: Moment) -> Vec<RoomInSight> {
        if let Some(Fade { from, .. }) = self.fade.as_ref().filter(|fade| fade.is_darkening()) {
            let shift = [0, 1].map(|axis| from.shot.center[axis] - shot.center[axis]);
            return vec![from.in_sight(stage, shift, true)];
        }
        let behind = self.behind.iter().map(|left| {
            let shift = stage.between(shot.room, left.state.room());
            left.in_sight(stage, shift.px(), false)
        });
        let own = RoomInSight {
            room: shot.room,
            moment,
            shift: [0.0; 2],
            opacity: self.opacity,
            has_player: true,
        };
        behind.chain([own]).collect()
    }
}

impl Fade {
    fn is_darkening(&self) -> bool {
        self.age <= FADE_OUT_TICKS
    }
}

/// Whether more than the edge of a room lies in a shot.
fn shows(stage: &Stage, shot: Shot, room: RoomId) -> bool {
    let shift = stage.between(room, shot.room);
    let bounds: Bounds = area(stage.room(room).bounds().translated(shift));
    shot.frame(stage).expanded(-0.5).intersects(bounds)
}
