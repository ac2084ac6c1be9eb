//! Gravity, and every kind of jump.

use super::{Action, Buttons, Controller, Presses, Stance};
use crate::body::Sweep;
use crate::{Length, Ratio, Side, Tuning, Vec2};

/// A wall within this share of the body's width is near enough to jump off.
const WALL_REACH_DIVISOR: i64 = 8;

/// How far a jump has got, while its button is held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Phase {
    #[default]
    Over,
    /// On the way up, where letting go cuts it short.
    Rising,
    /// Letting go only ends the light gravity at the top.
    Coasting,
}

/// Timers count the ticks that are left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Jump {
    /// The velocity of the floor that a jump would start from.
    floor_velocity: Vec2,
    coyote: u16,
    buffer: u16,
    steering_lock: u16,
    /// The wall last touched, which stays usable for the coyote time too.
    wall: Option<Side>,
    wall_coyote: u16,
    pub air_jumps: u16,
    pub air_jumps_used: u16,
    phase: Phase,
}

impl Jump {
    /// The player has a footing again, on something that moves by `velocity`.
    pub fn refill(&mut self, tuning: &Tuning, velocity: Vec2) {
        // One more than the coyote time, for this tick.
        let coyote = tuning.coyote_time.saturating_add(1);
        *self = Self {
            floor_velocity: velocity,
            coyote,
            buffer: self.buffer,
            air_jumps: self.air_jumps,
            ..Self::default()
        };
    }

    /// Forgets the jump, the floor and the wall, but not the air jumps that are used.
    pub fn cancel(&mut self) {
        *self = Self {
            air_jumps: self.air_jumps,
            air_jumps_used: self.air_jumps_used,
            ..Self::default()
        };
    }

    pub fn lock_steering(&mut self, ticks: u16) {
        self.steering_lock = ticks;
    }

    fn is_rising(&self) -> bool {
        self.phase == Phase::Rising
    }

    pub fn is_steering_locked(&self) -> bool {
        self.steering_lock > 0
    }

    /// Something else has taken over from the jump.
    pub fn interrupt(&mut self) {
        self.phase = Phase::Over;
        self.steering_lock = 0;
    }

    fn count_down(&mut self) {
        for timer in [
            &mut self.coyote,
            &mut self.buffer,
            &mut self.steering_lock,
            &mut self.wall_coyote,
        ] {
            *timer = timer.saturating_sub(1);
        }
        if self.coyote == 0 {
            self.floor_velocity = Vec2::ZERO;
        }
        if self.wall_coyote == 0 {
            self.wall = None;
        }
    }
}

impl Controller {
    /// Whether a press of jump on the next tick would jump from the ground, a ladder or in coyote time.
    pub fn can_jump(&self) -> bool {
        self.has_footing() || self.jump.coyote > 0
    }

    /// Whether there is a wall to jump off on the next tick.
    pub fn can_wall_jump(&self) -> bool {
        self.jump.wall.is_some()
    }

    /// Whether an air jump is left.
    pub fn can_air_jump(&self) -> bool {
        self.air_jumps_left() > 0
    }

    /// How many air jumps are left until the next footing.
    pub fn air_jumps_left(&self) -> u16 {
        self.jump.air_jumps.saturating_sub(self.jump.air_jumps_used)
    }

    /// Whether letting go of jump could change the flight, by cutting it short or ending its hang.
    pub fn holding_jump_matters(&self) -> bool {
        self.jump.phase != Phase::Over && !self.has_footing()
    }

    /// Applies gravity, as a held or released jump and a wall change it.
    pub(super) fn fall(&mut self, sweep: &mut Sweep<'_>, tuning: &Tuning, input: Presses) {
        let mut speed = self.body.velocity.y;
        let is_held = input.held.contains(Buttons::JUMP);
        if self.jump.is_rising() && !is_held && speed < Length::ZERO {
            speed = speed * tuning.jump_cut;
        }
        if !is_held || speed >= tuning.apex_speed {
            self.jump.phase = Phase::Over;
        }
        speed = if self.jump.phase == Phase::Over {
            speed + tuning.gravity
        } else {
            tuning.slow_jump(speed)
        };
        if self.jump.is_rising() && speed >= Length::ZERO {
            self.jump.phase = Phase::Coasting;
        }

        let is_sliding = tuning.wall_slide
            && speed > Length::ZERO
            && !self.body.contacts.grounded()
            && self
                .steering
                .is_some_and(|side| sweep.has_wall(side, Length::ZERO));
        self.stance = if is_sliding {
            Stance::WallSliding
        } else {
            Stance::Airborne
        };
        if is_sliding {
            speed = speed.min(tuning.wall_slide_speed);
        }
        if tuning.max_fall_speed > Length::ZERO {
            speed = speed.min(tuning.max_fall_speed);
        }
        self.body.velocity.y = speed.min(Length::TOP_SPEED);
    }

    /// Acts on a press of jump, this tick's or one still in the buffer.
    pub(super) fn try_jump(
        &mut self,
        sweep: &mut Sweep<'_>,
        tuning: &Tuning,
        input: Presses,
    ) -> Option<Action> {
        if input.pressed.contains(Buttons::JUMP) {
            self.jump.buffer = tuning.jump_buffer.saturating_add(1);
        }
        let action = if self.jump.buffer > 0 {
            self.start_jump(sweep, tuning, input)
        } else {
            None
        };
        if action.is_some() {
            (self.jump.buffer, self.jump.coyote, self.jump.wall_coyote) = (0, 0, 0);
            self.stance = Stance::Airborne;
            self.dash.stop();
        }
        self.jump.count_down();
        action
    }

    fn start_jump(
        &mut self,
        sweep: &mut Sweep<'_>,
        tuning: &Tuning,
        input: Presses,
    ) -> Option<Action> {
        let floor_velocity = self.jump.floor_velocity;
        let wants_down = tuning.drop_through && input.held.contains(Buttons::DOWN);
        if wants_down
            && (self.stance == Stance::Climbing
                || self.body.contacts.grounded() && sweep.is_on_platform())
        {
            // A sinking platform would otherwise get under the player's feet again.
            self.body.velocity.y += floor_velocity.y.max(Length::ZERO);
            return Some(Action::DroppedThrough);
        }

        // A jump never slows a rise, such as a spring's.
        let rise = match self.stance {
            Stance::Climbing => Length::ZERO,
            _ => -self.body.velocity.y,
        };
        let mut speed = tuning.jump_speed;
        let action = if self.jump.coyote > 0 {
            speed -= (floor_velocity.y * tuning.platform_boost).min(Length::ZERO);
            self.drift = floor_velocity.x * tuning.platform_boost;
            self.body.velocity.x += self.drift;
            Action::Jumped
        } else if let Some(wall) = self.jump.wall {
            self.push_off(wall, tuning);
            Action::WallJumped
        } else if self.can_air_jump() && rise < speed {
            self.jump.air_jumps_used += 1;
            Action::AirJumped
        } else {
            return None;
        };
        self.body.jump(speed.max(rise));
        if tuning.jump_cut != Ratio::ONE || tuning.apex_gravity != Ratio::ONE {
            self.jump.phase = if rise > speed * tuning.jump_cut {
                Phase::Coasting
            } else {
                Phase::Rising
            };
        }
        Some(action)
    }

    fn push_off(&mut self, wall: Side, tuning: &Tuning) {
        self.facing = wall.opposite();
        self.drift = Length::ZERO;
        self.body.velocity.x = tuning.wall_jump_speed * self.facing.sign();
        self.jump.steering_lock = tuning.wall_jump_time;
    }

    /// Remembers a wall that is near enough to jump off.
    pub(super) fn notice_wall(&mut self, sweep: &mut Sweep<'_>, tuning: &Tuning) {
        if !tuning.wall_jump || self.has_footing() {
            return;
        }
        let reach = tuning.player_width / WALL_REACH_DIVISOR;
        let mut sides = [self.facing, self.facing.opposite()].into_iter();
        if let Some(side) = sides.find(|&side| sweep.has_wall(side, reach)) {
            self.jump.wall = Some(side);
            self.jump.wall_coyote = tuning.coyote_time.saturating_add(1);
        }
    }
}
