//! The kinds of game that a level can be.

use super::{MODE, Role};
use crate::document::Properties;

/// What kind of game a level is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// Run and jump from the spawn to a goal.
    #[default]
    Platformer,
    /// Absorb and grow.
    Blobs,
}

impl Mode {
    pub(super) const NAMES: [&str; 2] = ["platformer", "blobs"];

    /// The mode that a map with these properties has.
    pub(crate) fn of(properties: &Properties) -> Self {
        let named = [Self::Platformer, Self::Blobs]
            .into_iter()
            .find(|mode| MODE.choice(properties) == Some(mode.name()));
        named.unwrap_or_default()
    }

    /// How it is written in files.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Whether something with this role takes part in such a game.
    pub fn uses(self, role: Role) -> bool {
        match role {
            Role::Solid | Role::OneWay | Role::Sign | Role::Path | Role::None => true,
            Role::Blob => self == Self::Blobs,
            _ => self == Self::Platformer,
        }
    }
}
