//! Ladders.

use super::{Buttons, Controller, Presses, Stance};
use crate::body::Sweep;
use crate::geometry::{Axis, Direction};
use crate::{Length, Piece, Rect, SolidKind, Tuning, Vec2};

/// The middle half of a body, which is what must be over a ladder.
fn grip(mut rect: Rect) -> Rect {
    let inset = rect.width() / 4;
    rect.min.x += inset;
    rect.max.x -= inset;
    rect
}

fn ladders<'a>(sweep: &'a mut Sweep<'_>, area: Rect) -> impl Iterator<Item = &'a Piece> {
    sweep
        .near
        .around(area)
        .iter()
        .filter(|piece| piece.kind == SolidKind::Ladder)
}

fn is_on_ladder(sweep: &mut Sweep<'_>, grip: Rect) -> bool {
    ladders(sweep, grip).any(|ladder| ladder.shape.overlaps(grip))
}

/// Whether a ladder goes on below the body's feet.
fn leads_down(sweep: &mut Sweep<'_>, body: Rect) -> bool {
    let mut soles = grip(body);
    soles.min.y = soles.max.y;
    is_on_ladder(sweep, soles.swept(Direction::Down.offset(Length::UNIT)))
}

/// How far the ladder that the body held moves in this tick.
pub(super) fn velocity(sweep: &mut Sweep<'_>) -> Vec2 {
    let grip = grip(sweep.rect);
    let held = ladders(sweep, grip)
        .filter(|ladder| ladder.shape.overlaps(grip.translated(ladder.velocity)));
    held.map(|ladder| (ladder.id, ladder.velocity))
        .min()
        .map_or(Vec2::ZERO, |(_, velocity)| velocity)
}

impl Controller {
    /// Takes hold of a ladder when up or down asks for it.
    pub(super) fn hold_ladder(&mut self, sweep: &mut Sweep<'_>, tuning: &Tuning, input: Presses) {
        let climb = input.held.axis(Buttons::UP, Buttons::DOWN);
        if climb == 0
            || !tuning.ladders
            || matches!(self.stance, Stance::Climbing | Stance::Dashing)
        {
            return;
        }
        // A key that is merely still held must not undo a jump or a drop from the ladder.
        let is_fresh = !(input.pressed & (Buttons::UP | Buttons::DOWN)).is_empty();
        let takes_hold = if climb < 0 {
            (is_fresh || !sweep.rising) && is_on_ladder(sweep, grip(sweep.rect))
        } else if self.body.contacts.grounded() {
            // A player who is still steering finds the opening by themselves.
            leads_down(sweep, sweep.rect)
                && (sweep.is_on_platform()
                    || self.steering.is_none() && sweep.enter_hole(leads_down))
        } else {
            is_fresh && is_on_ladder(sweep, grip(sweep.rect))
        };
        if takes_hold {
            self.stance = Stance::Climbing;
        }
    }

    /// Sets the velocity from the buttons, with no gravity. Going up, it stops level with the top.
    pub(super) fn climb(&mut self, sweep: &mut Sweep<'_>, tuning: &Tuning, input: Presses) {
        let mut speed = tuning.climb_speed * input.held.axis(Buttons::UP, Buttons::DOWN);
        if speed < Length::ZERO {
            let feet = sweep.rect.max.y;
            let ahead = grip(sweep.rect).swept(Axis::Y.offset(speed));
            let passed = ladders(sweep, ahead).filter(|ladder| ladder.shape.overlaps(ahead));
            speed = passed
                .map(|ladder| ladder.bounds().min.y - feet)
                .min()
                .map_or(speed, |top| speed.max(top));
        }
        self.facing = self.steering.unwrap_or(self.facing);
        self.body
            .set_velocity(Vec2::new(tuning.climb_speed * self.steering_sign(), speed));
    }

    /// Moves up or down, and lets go at either end of the ladder or beside it.
    pub(super) fn move_on_ladder(&mut self, sweep: &mut Sweep<'_>) {
        let is_descending = self.body.velocity.y > Length::ZERO;
        if is_descending {
            // Platforms across the ladder let the body through, but not one at its foot.
            sweep.passes_platforms = leads_down(
                sweep,
                sweep.rect.moved(Direction::Down, self.body.velocity.y),
            );
        }
        self.body.move_y(sweep);
        self.body.contacts.fall_distance = Length::ZERO;
        if !is_on_ladder(sweep, grip(sweep.rect)) {
            sweep.passes_platforms = false;
            self.body.contacts.floor = sweep.floor();
            self.body.velocity.y = self.body.velocity.y.max(Length::ZERO);
            self.stance = Stance::Airborne;
        }
        if self.body.contacts.grounded() && (is_descending || self.stance == Stance::Airborne) {
            self.stance = Stance::Standing;
        }
    }
}
