//! Points, offsets and directions.

use std::ops::{Add, AddAssign, Index, Neg, Sub, SubAssign};

use super::Length;

/// A point, an offset or a velocity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Vec2 {
    /// To the right.
    pub x: Length,
    /// Downwards.
    pub y: Length,
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = Self::new(Length::ZERO, Length::ZERO);

    /// A vector from its parts.
    pub const fn new(x: Length, y: Length) -> Self {
        Self { x, y }
    }

    /// A vector from pixels.
    #[inline]
    pub fn from_px(x: f64, y: f64) -> Self {
        Self::new(Length::from_px(x), Length::from_px(y))
    }

    /// A velocity from px/s.
    pub fn from_speed(x: f64, y: f64) -> Self {
        Self::new(Length::from_speed(x), Length::from_speed(y))
    }

    /// This vector in pixels.
    pub fn px(self) -> [f64; 2] {
        [self.x.px(), self.y.px()]
    }

    /// This velocity in px/s.
    pub fn speed(self) -> [f64; 2] {
        [self.x.speed(), self.y.speed()]
    }

    /// The distance from the origin, rounded down.
    pub fn length(self) -> Length {
        Length((self.x.times(self.x) + self.y.times(self.y)).isqrt() as i64)
    }

    #[inline]
    pub(crate) fn min_each(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    #[inline]
    pub(crate) fn max_each(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    pub(crate) fn within(self, limit: Length) -> Self {
        Self::new(self.x.within(limit), self.y.within(limit))
    }

    /// `self * part / whole`, rounded towards zero.
    #[inline]
    pub(crate) fn scaled(self, part: Length, whole: Length) -> Self {
        Self::new(self.x.scaled(part, whole), self.y.scaled(part, whole))
    }
}

impl Add for Vec2 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl AddAssign for Vec2 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Index<Axis> for Vec2 {
    type Output = Length;
    fn index(&self, axis: Axis) -> &Length {
        match axis {
            Axis::X => &self.x,
            Axis::Y => &self.y,
        }
    }
}

/// Left or right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// Towards smaller x.
    Left,
    /// Towards larger x.
    Right,
}

impl Side {
    /// -1 for left, 1 for right.
    pub const fn sign(self) -> i64 {
        match self {
            Self::Left => -1,
            Self::Right => 1,
        }
    }

    /// The other side.
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The side that a horizontal offset points to.
    pub(crate) fn of(offset: Length) -> Option<Self> {
        match offset.signum() {
            0 => None,
            1 => Some(Self::Right),
            _ => Some(Self::Left),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Axis {
    X,
    Y,
}

impl Axis {
    /// An offset along this axis.
    pub fn offset(self, length: Length) -> Vec2 {
        match self {
            Self::X => Vec2::new(length, Length::ZERO),
            Self::Y => Vec2::new(Length::ZERO, length),
        }
    }
}

/// One of the four ways that a sweep can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Direction {
    /// The way that `offset` points along `axis`. Zero counts as right or down.
    pub fn of(axis: Axis, offset: Length) -> Self {
        match (axis, offset < Length::ZERO) {
            (Axis::X, true) => Self::Left,
            (Axis::X, false) => Self::Right,
            (Axis::Y, true) => Self::Up,
            (Axis::Y, false) => Self::Down,
        }
    }

    pub fn axis(self) -> Axis {
        match self {
            Self::Left | Self::Right => Axis::X,
            Self::Up | Self::Down => Axis::Y,
        }
    }

    pub fn sign(self) -> i64 {
        match self {
            Self::Left | Self::Up => -1,
            Self::Right | Self::Down => 1,
        }
    }

    /// An offset of `distance` this way.
    pub fn offset(self, distance: Length) -> Vec2 {
        self.axis().offset(distance * self.sign())
    }
}

impl From<Side> for Direction {
    fn from(side: Side) -> Self {
        match side {
            Side::Left => Self::Left,
            Side::Right => Self::Right,
        }
    }
}
