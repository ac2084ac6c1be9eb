//! The dash: a short, level burst of speed, once between footings.

use super::{Action, Buttons, Controller, Presses, Stance};
use crate::{Length, Tuning, Vec2};

/// Timers count the ticks that are left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Dash {
    time: u16,
    cooldown: u16,
    is_spent: bool,
    pub is_enabled: bool,
}

impl Dash {
    pub fn refill(&mut self) {
        self.is_spent = false;
    }

    pub fn stop(&mut self) {
        self.time = 0;
    }
}

impl Controller {
    /// Whether a press of dash on the next tick would start one.
    pub fn can_dash(&self) -> bool {
        self.dash.is_enabled
            && self.dash.cooldown == 0
            && (!self.dash.is_spent || self.has_footing())
    }

    /// Starts, keeps up or ends a dash.
    pub(super) fn update_dash(&mut self, tuning: &Tuning, input: Presses) -> Option<Action> {
        let starts = input.pressed.contains(Buttons::DASH) && self.can_dash();
        if starts {
            let cooldown = tuning.dash_time.saturating_add(tuning.dash_cooldown);
            self.dash = Dash {
                time: tuning.dash_time,
                cooldown,
                is_spent: true,
                is_enabled: true,
            };
            self.facing = self.steering.unwrap_or(self.facing);
            self.drift = Length::ZERO;
            self.jump.interrupt();
        }
        if self.dash.time > 0 {
            self.dash.time -= 1;
            self.stance = Stance::Dashing;
            self.body.set_velocity(Vec2::new(
                tuning.dash_speed * self.facing.sign(),
                Length::ZERO,
            ));
        } else if self.stance == Stance::Dashing {
            self.stance = Stance::Airborne;
            self.body.velocity.x = self.body.velocity.x.within(tuning.run_speed);
        }
        self.dash.cooldown = self.dash.cooldown.saturating_sub(1);
        starts.then_some(Action::Dashed)
    }
}
