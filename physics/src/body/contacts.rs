//! What a move ran into.

use std::hash::{Hash, Hasher};

use crate::{Length, Side, SolidId};

/// What a body touched in its last move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contacts {
    /// The solid that it stands on.
    pub floor: Option<SolidId>,
    /// The solid that stopped it rising.
    pub roof: Option<SolidId>,
    /// The side on which it was stopped.
    pub wall: Option<Side>,
    /// It stands on something, and did not before this move.
    pub landed: bool,
    /// The drop since its highest point. It can still be read on the tick of landing.
    pub fall_distance: Length,
    /// A moving solid pushed it against something that did not give way.
    pub crushed: bool,
    /// It is too deep in a solid to be pushed out, and so did not move.
    pub embedded: bool,
}

impl Contacts {
    /// Whether it stands on something.
    pub fn grounded(&self) -> bool {
        self.floor.is_some()
    }

    /// Whether something stopped it rising.
    pub fn ceiling(&self) -> bool {
        self.roof.is_some()
    }
}

/// Leaves out the ids, so that the same run hashes the same however its solids are numbered.
impl Hash for Contacts {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let flags = (
            self.grounded(),
            self.ceiling(),
            self.landed,
            self.crushed,
            self.embedded,
        );
        (flags, self.wall, self.fall_distance).hash(state);
    }
}
