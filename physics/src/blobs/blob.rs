//! One blob, and the quantities that are conserved.

use std::f64::consts::PI;
use std::hash::{Hash, Hasher};
use std::iter::Sum;
use std::ops::{Add, AddAssign, Sub, SubAssign};

use super::Tuning;
use crate::Vec2;

/// The steps in one unit of mass or momentum. A power of two, so that they print and add up exactly.
const STEPS: f64 = 65_536.0;

/// The same as `steps as f64`, which takes a slow library call.
fn to_f64(steps: i128) -> f64 {
    #[cold]
    fn wide(steps: i128) -> f64 {
        steps as f64
    }
    i64::try_from(steps).map_or_else(|_| wide(steps), |steps| steps as f64)
}

/// The caller's name for a blob.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BlobId(pub u64);

/// An amount of blob. At a density of 1, a square pixel weighs 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mass(i128);

impl Mass {
    /// Nothing.
    pub const ZERO: Self = Self(0);
    /// Less than this is not left over by a meal or thrown away: its velocity would be mostly rounding.
    pub(super) const CRUMB: Self = Self(STEPS as i128 / 64);
    const MAX: f64 = 1e21;

    /// The nearest mass to `mass`. What is negative or NaN is nothing.
    pub fn new(mass: f64) -> Self {
        Self((mass.clamp(0.0, Self::MAX) * STEPS).round() as i128)
    }

    /// The mass of an area in square pixels.
    pub fn of_area(area: f64, tuning: &Tuning) -> Self {
        Self::new(area * tuning.blob_density.get())
    }

    /// This mass as a number.
    pub fn get(self) -> f64 {
        to_f64(self.0) / STEPS
    }

    pub(super) fn over(self, whole: Self) -> f64 {
        to_f64(self.0) / to_f64(whole.0)
    }

    pub(super) fn share(self, share: f64) -> Self {
        Self((to_f64(self.0) * share) as i128)
    }
}

/// Mass times velocity, in px/s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Momentum([i128; 2]);

// An array of integers is hashed as its bytes in memory, which differ between machines.
impl Hash for Momentum {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.0.len());
        state.write(self.0.map(i128::to_le_bytes).as_flattened());
    }
}

impl Momentum {
    /// The momentum of `mass` at a velocity in px/s.
    pub(super) fn of(mass: Mass, velocity: [f64; 2]) -> Self {
        Self(velocity.map(|speed| (to_f64(mass.0) * speed).round() as i128))
    }

    /// Its x and y as numbers.
    pub fn get(self) -> [f64; 2] {
        self.0.map(|steps| to_f64(steps) / STEPS)
    }

    pub(super) fn share(self, share: f64) -> Self {
        Self(self.0.map(|steps| (to_f64(steps) * share) as i128))
    }

    /// Turns the part along one axis, 0 or 1, so that it has this sign.
    pub(super) fn point(&mut self, axis: usize, sign: i64) {
        self.0[axis] = self.0[axis].abs() * i128::from(sign);
    }
}

impl Add for Mass {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Mass {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Add for Momentum {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self([0, 1].map(|axis| self.0[axis] + other.0[axis]))
    }
}

impl Sub for Momentum {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self([0, 1].map(|axis| self.0[axis] - other.0[axis]))
    }
}

macro_rules! accumulates {
    ($($quantity:ty),+) => {$(
        impl AddAssign for $quantity {
            fn add_assign(&mut self, other: Self) {
                *self = *self + other;
            }
        }

        impl SubAssign for $quantity {
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl Sum for $quantity {
            fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
                parts.fold(Self::default(), Add::add)
            }
        }
    )+};
}
accumulates!(Mass, Momentum);

/// A disc of mass. Its velocity and its radius follow from what it stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blob {
    pub(super) id: BlobId,
    pub(super) position: Vec2,
    pub(super) mass: Mass,
    pub(super) momentum: Momentum,
}

impl Blob {
    /// The fastest that a blob can start, in px/s along each axis.
    pub const MAX_SPEED: f64 = 100_000.0;

    /// A blob with its centre at `position`, and a velocity in px/s.
    pub fn new(id: BlobId, mass: Mass, position: Vec2, velocity: [f64; 2]) -> Self {
        let velocity = velocity.map(|speed| speed.clamp(-Self::MAX_SPEED, Self::MAX_SPEED));
        Self {
            id,
            position,
            mass,
            momentum: Momentum::of(mass, velocity),
        }
    }

    /// Its name.
    pub fn id(&self) -> BlobId {
        self.id
    }

    /// Its centre.
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Its mass.
    pub fn mass(&self) -> Mass {
        self.mass
    }

    /// Its momentum.
    pub fn momentum(&self) -> Momentum {
        self.momentum
    }

    /// Its momentum over its mass, in px/s.
    pub fn velocity(&self) -> [f64; 2] {
        self.momentum
            .get()
            .map(|momentum| momentum / self.mass.get())
    }

    /// Its radius in pixels.
    pub fn radius(&self, tuning: &Tuning) -> f64 {
        (self.mass.get() / (tuning.blob_density.get() * PI)).sqrt()
    }
}
