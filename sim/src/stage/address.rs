//! Which room something is in.

use jumpline_level::world::{RoomId, World};
use jumpline_physics::Vec2;

/// A point, an area or the like, as one room measures it. A level that is no world has one room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct InRoom<T> {
    /// The room.
    pub room: RoomId,
    /// Where in it.
    pub at: T,
}

impl<T> InRoom<T> {
    /// Something else in the same room.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> InRoom<U> {
        InRoom {
            room: self.room,
            at: change(self.at),
        }
    }
}

/// What a map is built as: a level by itself, which is the default, or one room of a world.
#[derive(Clone, Copy, Default)]
pub(super) struct Address<'a> {
    pub room: RoomId,
    pub world: Option<&'a World>,
    /// Where each room's (0, 0) is put. Only the search moves any, to have them all on one plan.
    pub origins: &'a [Vec2],
}

impl Address<'_> {
    pub fn origin(self) -> Vec2 {
        self.origin_of(self.room)
    }

    pub fn origin_of(self, room: RoomId) -> Vec2 {
        self.origins.get(room.index()).copied().unwrap_or_default()
    }
}
