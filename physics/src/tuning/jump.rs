//! The arc of a held jump, and the way back from its height and time to a speed and gravity.

use super::Tuning;
use crate::Length;

/// The way up of a jump whose button stays held.
#[derive(Clone, Copy, Default)]
struct Ascent {
    height: i128,
    ticks: i64,
}

impl Ascent {
    /// Rises for as long as the speed, less `gravity` each tick, is above `floor`. Gives the last such speed.
    fn rise(&mut self, speed: Length, gravity: Length, floor: Length) -> Length {
        let ticks = (speed - floor - Length::UNIT).0 / gravity.0 + 1;
        let last = speed - gravity * ticks.saturating_sub(1);
        self.height += (speed + last).times(Length(ticks)) / 2;
        self.ticks += ticks;
        last
    }
}

impl Tuning {
    /// How high a held jump from still, level ground rises. [`Length::LIMIT`] with no gravity.
    pub fn jump_height(&self) -> Length {
        Length(self.ascent().height.min(Length::LIMIT.0.into()) as i64)
    }

    /// For how many ticks a held jump rises.
    pub fn jump_time(&self) -> u32 {
        u32::try_from(self.ascent().ticks).unwrap_or(u32::MAX)
    }

    /// Sets the jump speed to the least that reaches `height` under the present gravity.
    pub fn set_jump_height(&mut self, height: Length) {
        self.jump_speed = least(Length::ZERO, |jump_speed| {
            Self {
                jump_speed,
                ..self.clone()
            }
            .jump_height()
                >= height
        });
    }

    /// Sets gravity so that a held jump at the present speed rises for `ticks`.
    pub fn set_jump_time(&mut self, ticks: u32) {
        *self = timed(ticks, |gravity| Self {
            gravity,
            ..self.clone()
        });
    }

    /// Sets the jump speed and gravity so that a held jump rises to `height` in `ticks`.
    pub fn set_jump(&mut self, height: Length, ticks: u32) {
        *self = timed(ticks, |gravity| {
            let mut tuning = Self {
                gravity,
                ..self.clone()
            };
            tuning.set_jump_height(height);
            tuning
        });
    }

    /// The vertical velocity of a held jump one tick after it was `velocity`.
    #[inline]
    pub(crate) fn slow_jump(&self, velocity: Length) -> Length {
        // The tick that enters the top is split, or the height would leap as the speed varies.
        let at_full_gravity =
            (-self.apex_speed - velocity).clamp(Length::ZERO, self.gravity.max(Length::ZERO));
        velocity + at_full_gravity + self.lightened(self.gravity - at_full_gravity)
    }

    /// Never nothing, or a jump under faint gravity would hang for ever.
    fn lightened(&self, gravity: Length) -> Length {
        (gravity * self.apex_gravity).max(gravity.min(Length::UNIT))
    }

    /// Sums what [`Self::slow_jump`] does tick by tick.
    fn ascent(&self) -> Ascent {
        let (mut ascent, mut speed) = (Ascent::default(), self.jump_speed);
        if speed > Length::ZERO && self.gravity <= Length::ZERO {
            return Ascent {
                height: i128::MAX,
                ticks: i64::MAX,
            };
        }
        if speed > self.apex_speed.max(Length::ZERO) {
            speed = -self.slow_jump(-ascent.rise(
                speed,
                self.gravity,
                self.apex_speed.max(Length::ZERO),
            ));
        }
        if speed > Length::ZERO {
            ascent.rise(speed, self.lightened(self.gravity), Length::ZERO);
        }
        ascent
    }
}

/// Of the tunings that `with_gravity` makes, one whose jump rises for `ticks`.
fn timed(ticks: u32, with_gravity: impl Fn(Length) -> Tuning) -> Tuning {
    let weakest_within = |ticks| {
        least(Length::UNIT, |gravity| {
            with_gravity(gravity).jump_time() <= ticks
        })
    };
    // A range of gravities gives this many ticks, and the middle one is furthest from rounding.
    let weakest = weakest_within(ticks.max(1));
    let too_strong = if ticks > 1 {
        weakest_within(ticks - 1)
    } else {
        weakest
    };
    with_gravity((weakest + too_strong) / 2)
}

/// The least speed or acceleration, from `low` up, that is `enough`.
fn least(mut low: Length, enough: impl Fn(Length) -> bool) -> Length {
    let mut high = Length::TOP_SPEED;
    while low < high {
        let middle = (low + high) / 2;
        if enough(middle) {
            high = middle;
        } else {
            low = middle + Length::UNIT;
        }
    }
    low
}
