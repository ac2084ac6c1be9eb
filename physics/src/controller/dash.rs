//! The dash: a short, straight burst of speed, of which there are only so many between footings.

use super::{Action, Buttons, Controller, Presses, Stance};
use crate::{Length, Ratio, Tuning, Vec2};

/// Timers count the ticks that are left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Dash {
    time: u16,
    cooldown: u16,
    /// How many the player has between footings.
    pub count: u16,
    pub used: u16,
    /// -1, 0 or 1 along x and along y.
    aim: [i8; 2],
    /// A wall was in its way, so it ends, unless the wall breaks.
    is_blocked: bool,
}

impl Dash {
    pub fn refill(&mut self) {
        self.used = 0;
    }

    pub fn stop(&mut self) {
        self.time = 0;
    }

    /// A slanted dash slides along a wall.
    pub fn meet_wall(&mut self) {
        self.is_blocked = self.time > 0 && self.aim[1] == 0;
    }
}

impl Controller {
    /// Whether a press of dash on the next tick would start one.
    pub fn can_dash(&self) -> bool {
        self.dash.cooldown == 0 && self.dashes_left() > 0
    }

    /// How many dashes are left until the next footing.
    pub fn dashes_left(&self) -> u16 {
        let used = if self.has_footing() {
            0
        } else {
            self.dash.used
        };
        self.dash.count.saturating_sub(used)
    }

    /// The way that it dashes, as -1, 0 or 1 along x and along y, while it does.
    pub fn dash_aim(&self) -> Option<[i8; 2]> {
        (self.stance == Stance::Dashing).then_some(self.dash.aim)
    }

    /// Lets a dash go on that a wall has just stopped, since the wall is gone.
    pub fn break_through(&mut self) {
        self.dash.is_blocked = false;
    }

    /// Starts, keeps up or ends a dash.
    pub(super) fn update_dash(&mut self, tuning: &Tuning, input: Presses) -> Option<Action> {
        if std::mem::take(&mut self.dash.is_blocked) {
            self.dash.stop();
        }
        let starts = input.pressed.contains(Buttons::DASH) && self.can_dash();
        if starts {
            self.facing = self.steering.unwrap_or(self.facing);
            self.dash.time = tuning.dash_time;
            self.dash.cooldown = tuning.dash_time.saturating_add(tuning.dash_cooldown);
            self.dash.used += 1;
            self.dash.aim = self.aim(tuning, input);
            self.drift = Length::ZERO;
            self.jump.interrupt();
        }
        if self.dash.time > 0 {
            self.dash.time -= 1;
            self.stance = Stance::Dashing;
            let [x, y] = self.dash.aim.map(i64::from);
            let speed = match x * y {
                0 => tuning.dash_speed,
                _ => tuning.dash_speed * Ratio::DIAGONAL,
            };
            self.body.set_velocity(Vec2::new(speed * x, speed * y));
        } else if self.stance == Stance::Dashing {
            self.stance = Stance::Airborne;
            let Vec2 { x, y } = self.body.velocity;
            self.body.velocity = Vec2::new(x.within(tuning.run_speed), y.max(-tuning.run_speed));
        }
        self.dash.cooldown = self.dash.cooldown.saturating_sub(1);
        starts.then_some(Action::Dashed)
    }

    /// With four directions, up or down wins: a side is held most of the time anyway.
    fn aim(&self, tuning: &Tuning, input: Presses) -> [i8; 2] {
        let down = input.held.axis(Buttons::UP, Buttons::DOWN) as i8;
        match tuning.dash_directions {
            8.. if down != 0 => [self.steering_sign() as i8, down],
            4.. if down != 0 => [0, down],
            _ => [self.facing.sign() as i8, 0],
        }
    }
}
