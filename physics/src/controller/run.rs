//! Steering and running.

use super::{Buttons, Controller, Presses};
use crate::{Length, Side, Tuning};

impl Controller {
    pub(super) fn steer(&mut self, tuning: &Tuning, input: Presses) {
        let side = |buttons: Buttons| Side::of(Length(buttons.axis(Buttons::LEFT, Buttons::RIGHT)));
        let both = Buttons::LEFT | Buttons::RIGHT;
        if !(input.held.contains(both) && tuning.later_press_wins) {
            self.steering = side(input.held);
        } else if !(input.pressed & both).is_empty() {
            self.steering = side(input.pressed);
        }
    }

    /// -1, 0 or 1.
    pub(super) fn steering_sign(&self) -> i64 {
        self.steering.map_or(0, Side::sign)
    }

    /// Brings the sideways speed nearer to what the buttons ask for.
    pub(super) fn run(&mut self, tuning: &Tuning) {
        if self.jump.is_steering_locked() {
            return;
        }
        self.facing = self.steering.unwrap_or(self.facing);
        let speed = self.body.velocity.x - self.drift;
        let wanted = tuning.run_speed * self.steering_sign();
        if speed == wanted {
            return;
        }
        let [speed_up, stop, turn] = if self.body.contacts.grounded() {
            [tuning.acceleration_time, tuning.stop_time, tuning.turn_time]
        } else {
            [
                tuning.air_acceleration_time,
                tuning.air_stop_time,
                tuning.air_turn_time,
            ]
        };
        let ticks = if speed.signum() * wanted.signum() < 0 {
            turn
        } else if speed.abs() < wanted.abs() {
            speed_up
        } else {
            stop
        };
        let mut change = wanted - speed;
        if ticks > 0 {
            let full_speed = tuning.run_speed.max(speed.abs());
            change = change.within(full_speed.scaled_up(Length::UNIT, Length(ticks.into())));
        }
        self.body.velocity.x += change;
    }
}
