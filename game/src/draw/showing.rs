//! How one thing is shown at one instant.

use jumpline_level::document::{Gid, Properties};
use jumpline_level::level::{Level, Point, Role};
use jumpline_level::vocabulary::WALK;

use super::{Moment, moved};
use crate::look::has;

/// How plainly a thing that is absent shows while its level is edited.
pub(super) const GHOST: f32 = 0.3;

/// One thing at one instant.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Showing {
    /// How far it is from where the map has it.
    pub(super) offset: Point,
    pub(super) is_absent: bool,
    /// It is the current checkpoint, a spring that has just fired, a switch that is on or a plate that is held.
    pub(super) is_active: bool,
    /// Below 0 while it moves left, and above 0 while it moves right.
    pub(super) heading: f64,
    pub(super) is_moving: bool,
    /// From 0 to 1, between its firing and its going.
    pub(super) decay: Option<f64>,
    /// From 0 to 1, just before its cycle brings it or takes it away.
    pub(super) warning: Option<f64>,
    /// From 0 to 1, as it fades for the player behind it. Only what can fade has one.
    pub(super) fade: Option<f32>,
    /// From 1 to 0, after it has sent out a shot.
    pub(super) recoil: f64,
}

impl Showing {
    /// Where it is drawn, from where the map has it. What is about to go shakes.
    pub(super) fn shift(&self, level: &Level, moment: &Moment) -> Point {
        let Some(decay) = self.decay.filter(|_| !self.is_absent) else {
            return self.offset;
        };
        let reach = level.tile_size()[1] / 32.0 * (0.8 + 1.4 * decay);
        let turn = moment.seconds() * 75.0;
        moved(
            self.offset,
            [turn.sin() * reach, (turn * 0.7).cos() * reach * 0.4],
        )
    }

    /// A tile as it is to be flipped. If nothing says which way its picture faces, it is taken to
    /// face right as it is placed.
    pub(super) fn facing(
        &self,
        gid: Gid,
        faces_left: Option<bool>,
        role: Role,
        parts: &Properties,
    ) -> Gid {
        let turns = role == Role::Enemy || has(parts, &WALK);
        let is_mirrored = match faces_left {
            _ if self.heading == 0.0 => false,
            Some(left) if turns || !matches!(role, Role::Solid | Role::OneWay) => {
                (self.heading < 0.0) != (left != gid.flip_x())
            }
            _ => turns && self.heading < 0.0,
        };
        Gid(gid.0 ^ if is_mirrored { Gid::FLIP_X } else { 0 })
    }

    /// How plainly it shows, from 0 to 1.
    pub(super) fn opacity(&self, moment: &Moment) -> f32 {
        let is_dimmed = self.warning.is_some_and(|it| (it * 3.0).fract() < 0.5);
        match self.is_absent {
            true if moment.is_for_editing() => GHOST,
            true => 0.0,
            false if is_dimmed => 0.5,
            false => 1.0 - 0.75 * self.fade.unwrap_or(0.0),
        }
    }
}
