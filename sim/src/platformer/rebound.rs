//! The bounce after a stomp.
//!
//! A tick's move is made whole before anything is touched, so a fast stomp leaves the player's feet
//! deep in the enemy. Until the bounce is over, they count as being on top of it.

use jumpline_physics::{Length, Rect};

/// The top of the enemy that the player is bouncing off, if any.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Rebound(Option<Length>);

impl Rebound {
    /// After a stomp on `enemy`. Of several at once, the highest counts.
    pub fn off(self, enemy: Rect) -> Self {
        Self(self.0.into_iter().chain([enemy.min.y]).min())
    }

    /// As a room measures it whose heights differ by `offset`.
    pub fn shifted(self, offset: Length) -> Self {
        Self(self.0.map(|top| top + offset))
    }

    /// Whether the feet count as being no lower than `height`.
    pub fn is_above(self, height: Length) -> bool {
        self.0.is_some_and(|feet| feet <= height)
    }
}
