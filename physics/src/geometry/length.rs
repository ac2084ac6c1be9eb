//! The unit that everything is measured in.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

/// How many ticks make a second.
pub const TICKS_PER_SECOND: u32 = 60;

const TICK_RATE: f64 = TICKS_PER_SECOND as f64;

/// A distance in 1/3600 px. A speed is a length per tick, and an acceleration a speed per tick.
///
/// At 60 ticks a second this unit makes every whole px/s and px/s² exact.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Length(pub i64);

impl Length {
    /// No distance.
    pub const ZERO: Self = Self(0);
    /// One pixel.
    pub const PIXEL: Self = Self(3600);
    /// A billion pixels. No arithmetic in this crate overflows on coordinates within this limit.
    pub const LIMIT: Self = Self(1_000_000_000 * Self::PIXEL.0);
    /// The smallest distance there is.
    pub(crate) const UNIT: Self = Self(1);
    /// The most that anything moves in a tick, so that no number of ticks overflows a position.
    pub(crate) const TOP_SPEED: Self = Self(250_000 * Self::PIXEL.0);

    /// The nearest length to `px` pixels, within [`Self::LIMIT`]. NaN gives zero.
    #[inline]
    pub fn from_px(px: f64) -> Self {
        Self::nearest(px * Self::PIXEL.0 as f64)
    }

    /// The distance covered in a tick at a speed in px/s.
    pub fn from_speed(px_per_second: f64) -> Self {
        Self::nearest(px_per_second * (Self::PIXEL.0 as f64 / TICK_RATE))
    }

    /// The speed gained in a tick at an acceleration in px/s².
    pub fn from_acceleration(px_per_second_squared: f64) -> Self {
        Self::nearest(px_per_second_squared * (Self::PIXEL.0 as f64 / (TICK_RATE * TICK_RATE)))
    }

    /// Halves round up, never away from zero, so that a shifted level rounds the same way.
    #[inline]
    fn nearest(units: f64) -> Self {
        // A cast truncates, and `floor` is a library call on most targets.
        let units = (units + 0.5).clamp(-Self::LIMIT.0 as f64, Self::LIMIT.0 as f64);
        let truncated = units as i64;
        Self(truncated - i64::from(truncated as f64 > units))
    }

    /// This length in pixels.
    pub fn px(self) -> f64 {
        self.0 as f64 / Self::PIXEL.0 as f64
    }

    /// This length per tick, in px/s.
    pub fn speed(self) -> f64 {
        self.0 as f64 * TICK_RATE / Self::PIXEL.0 as f64
    }

    /// This length per tick per tick, in px/s².
    pub fn acceleration(self) -> f64 {
        self.0 as f64 * TICK_RATE * TICK_RATE / Self::PIXEL.0 as f64
    }

    /// This length without its sign.
    #[must_use]
    pub const fn abs(self) -> Self {
        Self(self.0.abs())
    }

    /// -1, 0 or 1.
    pub const fn signum(self) -> i64 {
        self.0.signum()
    }

    /// This length, kept between `-limit` and `limit`.
    pub(crate) fn within(self, limit: Self) -> Self {
        self.min(limit).max(-limit)
    }

    /// `self * part / whole`, rounded towards zero.
    #[inline]
    pub(crate) fn scaled(self, part: Self, whole: Self) -> Self {
        match self.0.checked_mul(part.0) {
            // Most ways are level or upright, and a division is slow.
            Some(0) => Self::ZERO,
            Some(product) => Self(product / whole.0),
            None => self.scaled_widely(part, whole),
        }
    }

    #[cold]
    fn scaled_widely(self, part: Self, whole: Self) -> Self {
        Self((self.times(part) / i128::from(whole.0)) as i64)
    }

    /// `self * part / whole` of lengths that are not negative, rounded up.
    pub(crate) fn scaled_up(self, part: Self, whole: Self) -> Self {
        let down = self.scaled(part, whole);
        down + Self(i64::from(down.times(whole) < self.times(part)))
    }

    /// The area of a rectangle with these sides.
    pub(crate) fn times(self, other: Self) -> i128 {
        i128::from(self.0) * i128::from(other.0)
    }
}

impl fmt::Debug for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}px", self.px())
    }
}

impl Add for Length {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Length {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Length {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul<i64> for Length {
    type Output = Self;
    fn mul(self, factor: i64) -> Self {
        Self(self.0 * factor)
    }
}

impl Div<i64> for Length {
    type Output = Self;
    fn div(self, divisor: i64) -> Self {
        Self(self.0 / divisor)
    }
}

impl AddAssign for Length {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for Length {
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

/// A factor from 0 to 100, in steps of 0.0001.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ratio(u32);

impl Ratio {
    /// The factor that changes nothing.
    pub const ONE: Self = Self(10_000);
    /// How much of a diagonal lies along each axis.
    pub(crate) const DIAGONAL: Self = Self(7071);

    /// The nearest ratio to `factor`.
    pub fn new(factor: f64) -> Self {
        Self((factor.clamp(0.0, 100.0) * f64::from(Self::ONE.0)).round() as u32)
    }

    /// This ratio as a number.
    pub fn get(self) -> f64 {
        f64::from(self.0) / f64::from(Self::ONE.0)
    }
}

impl Mul<Ratio> for Length {
    type Output = Self;
    #[inline]
    fn mul(self, ratio: Ratio) -> Self {
        self.scaled(Self(ratio.0.into()), Self(Ratio::ONE.0.into()))
    }
}
