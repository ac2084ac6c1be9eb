//! Global tile ids.

use serde::Deserialize;

/// A tile as a map names it: a number that counts through all its tilesets, and four flag bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(transparent)]
pub struct Gid(pub u32);

impl Gid {
    /// No tile.
    pub const EMPTY: Self = Self(0);
    /// The flag for a tile that is mirrored left to right.
    pub const FLIP_X: u32 = 1 << 31;
    /// The flag for a tile that is mirrored top to bottom.
    pub const FLIP_Y: u32 = 1 << 30;
    /// The flag for a tile whose x and y are swapped, before the other two flips.
    pub const FLIP_DIAGONAL: u32 = 1 << 29;
    /// The flag for a turn of 120 degrees, which only hexagonal maps heed.
    pub const ROTATE_HEX: u32 = 1 << 28;
    /// The greatest number that leaves the flags free.
    pub(crate) const MAX_NUMBER: u32 = Self::ROTATE_HEX - 1;

    /// Whether it names no tile, whatever its flags.
    pub const fn is_empty(self) -> bool {
        self.number() == 0
    }

    /// The gid without its flags.
    pub const fn number(self) -> u32 {
        self.0 & Self::MAX_NUMBER
    }

    /// The flags without the number.
    pub const fn flags(self) -> u32 {
        self.0 & !Self::MAX_NUMBER
    }

    /// Another tile with the same flags.
    #[must_use]
    pub const fn with_number(self, number: u32) -> Self {
        Self(self.flags() | number & Self::MAX_NUMBER)
    }

    /// Whether [`Self::FLIP_X`] is set.
    pub const fn flip_x(self) -> bool {
        self.0 & Self::FLIP_X != 0
    }

    /// Whether [`Self::FLIP_Y`] is set.
    pub const fn flip_y(self) -> bool {
        self.0 & Self::FLIP_Y != 0
    }

    /// Whether [`Self::FLIP_DIAGONAL`] is set.
    pub const fn flip_diagonal(self) -> bool {
        self.0 & Self::FLIP_DIAGONAL != 0
    }
}
