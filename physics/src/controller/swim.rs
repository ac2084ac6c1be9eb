//! Swimming.

use super::{Action, Buttons, Controller, Presses, Stance};
use crate::{Length, Tuning};

/// The water takes away this part of any speed too many, on each tick.
const DRAG_DIVISOR: i64 = 6;

impl Controller {
    /// In place of falling: sinks slowly, or goes up or down as the buttons ask.
    pub(super) fn swim(&mut self, tuning: &Tuning, input: Presses, is_at_surface: bool) {
        let lift = input.held.axis(Buttons::UP, Buttons::DOWN);
        let wanted = match lift {
            1 => tuning.swim_speed,
            0 if !input.held.contains(Buttons::JUMP) => tuning.swim_speed / 2,
            _ if is_at_surface => Length::ZERO,
            _ => -tuning.swim_speed,
        };
        let speed = self.body.velocity.y;
        let stroke = tuning.swim_speed / DRAG_DIVISOR;
        self.body.velocity.y = if speed > wanted {
            (speed - stroke.max((speed - wanted) / DRAG_DIVISOR)).max(wanted)
        } else if lift > 0 {
            (speed + stroke.max(tuning.gravity)).min(wanted)
        } else {
            (speed + tuning.gravity).min(wanted)
        };
        self.stance = Stance::Swimming;
        self.drift = Length::ZERO;
        self.jump.cancel();
        self.refill();
    }

    /// In place of jumping: a stroke upwards, or with the head out, a leap that is not cut short.
    pub(super) fn stroke(
        &mut self,
        tuning: &Tuning,
        input: Presses,
        is_at_surface: bool,
    ) -> Option<Action> {
        let (speed, is_afloat) = (self.body.velocity.y, !self.body.contacts.grounded());
        // One who swims up with jump held leaps on coming out, and not again on the way up.
        let comes_out = is_afloat
            && input.held.contains(Buttons::JUMP)
            && (-tuning.swim_speed * 3 / 2..Length::ZERO).contains(&speed);
        let is_pressed = input.pressed.contains(Buttons::JUMP);
        let (rise, action) = match is_at_surface {
            true if is_pressed || comes_out => (tuning.jump_speed, Action::Jumped),
            false if is_pressed => (tuning.swim_speed * 3 / 2, Action::Swam),
            _ => return None,
        };
        self.body.jump(rise.max(-speed));
        Some(action)
    }
}
