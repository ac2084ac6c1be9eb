//! What the player holds during one tick.

use std::fmt;

use jumpline_physics::Buttons;

/// Everything that is held during one tick. It prints as in a run: `right jump`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Input {
    /// The buttons that are down.
    pub buttons: Buttons,
    /// The direction of a stick or a held pointer, which blob levels use in place of the arrows.
    pub aim: Option<Aim>,
}

impl Input {
    /// The same buttons with another aim.
    #[must_use]
    pub fn aiming(self, aim: Option<Aim>) -> Self {
        Self { aim, ..self }
    }
}

impl From<Buttons> for Input {
    fn from(buttons: Buttons) -> Self {
        Self { buttons, aim: None }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap = "";
        for &(name, button) in Buttons::NAMED {
            if self.buttons.contains(button) {
                write!(f, "{gap}{name}")?;
                gap = " ";
            }
        }
        match self.aim {
            Some(aim) => write!(f, "{gap}aim={}", aim.degrees()),
            None => Ok(()),
        }
    }
}

/// Where the player wants to go, in whole degrees: 0 is right and 90 is down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Aim(u16);

impl Aim {
    /// Any number of degrees, wrapped into one turn.
    pub fn from_degrees(degrees: i32) -> Self {
        Self(degrees.rem_euclid(360) as u16)
    }

    /// The direction of a vector, unless it has none.
    pub fn towards(dx: f64, dy: f64) -> Option<Self> {
        let degrees = libm::atan2(dy, dx).to_degrees().round();
        (libm::hypot(dx, dy) > 0.0).then(|| Self::from_degrees(degrees as i32))
    }

    /// From 0 to 359.
    pub fn degrees(self) -> u16 {
        self.0
    }
}
