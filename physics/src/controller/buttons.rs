//! What the player is holding.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign};

/// A set of buttons.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Buttons(u8);

impl Buttons {
    /// No button.
    pub const NONE: Self = Self(0);
    /// Run left.
    pub const LEFT: Self = Self(1);
    /// Run right.
    pub const RIGHT: Self = Self(1 << 1);
    /// Climb up.
    pub const UP: Self = Self(1 << 2);
    /// Climb down, or with jump, drop through a platform.
    pub const DOWN: Self = Self(1 << 3);
    /// Jump.
    pub const JUMP: Self = Self(1 << 4);
    /// Dash.
    pub const DASH: Self = Self(1 << 5);

    /// Each button with its name.
    pub const NAMED: &[(&str, Self)] = &[
        ("left", Self::LEFT),
        ("right", Self::RIGHT),
        ("up", Self::UP),
        ("down", Self::DOWN),
        ("jump", Self::JUMP),
        ("dash", Self::DASH),
    ];

    /// The set that [`Self::bits`] gave. Bits that stand for no button are dropped.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & ((1 << Self::NAMED.len()) - 1))
    }

    /// One bit for each button, in the order of [`Self::NAMED`].
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether no button is in the set.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether all of `buttons` are in the set.
    pub const fn contains(self, buttons: Self) -> bool {
        self.0 & buttons.0 == buttons.0
    }

    /// The set less `buttons`.
    #[must_use]
    pub const fn without(self, buttons: Self) -> Self {
        Self(self.0 & !buttons.0)
    }

    /// The set with `buttons` held or let go.
    #[must_use]
    pub const fn with(self, buttons: Self, held: bool) -> Self {
        if held {
            Self(self.0 | buttons.0)
        } else {
            self.without(buttons)
        }
    }

    /// -1 if only `negative` is in the set, 1 if only `positive` is, and otherwise 0.
    pub fn axis(self, negative: Self, positive: Self) -> i64 {
        i64::from(self.contains(positive)) - i64::from(self.contains(negative))
    }
}

impl fmt::Debug for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held = Self::NAMED
            .iter()
            .filter(|(_, button)| self.contains(*button));
        f.debug_set().entries(held.map(|(name, _)| name)).finish()
    }
}

impl BitOr for Buttons {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Buttons {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Buttons {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
