//! What a tick reports. Sound and effects listen to these, and never change the state.

use jumpline_level::world::RoomId;
use jumpline_physics::{Length, Vec2};
use serde::Serialize;

use crate::Source;

/// Something that happened during a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// Where: the middle of the thing that was touched, or else the player's position.
    pub at: Vec2,
    /// The room that measures that place.
    pub room: RoomId,
}

/// The things that can happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EventKind {
    /// The player jumped off the ground or a ladder.
    Jumped,
    /// The player jumped again in the air.
    AirJumped,
    /// The player jumped off a wall.
    WallJumped,
    /// The player began a dash.
    Dashed,
    /// The player dropped through a one-way platform.
    DroppedThrough,
    /// The player made a stroke upwards in water.
    Swam,
    /// The player came down on a floor.
    Landed {
        /// The drop since the highest point.
        fall_distance: Length,
    },
    /// The player took a coin.
    Coin(Source),
    /// The player reached a checkpoint other than the current one.
    Checkpoint(Source),
    /// A spring threw the player.
    Spring(Source),
    /// The player beat an enemy by landing on it.
    Stomped(Source),
    /// A thing fired that is required, or does more than win, count as coins or become the checkpoint.
    Fired(Source),
    /// A thing began to hold its flag.
    Held(Source),
    /// The player lost health, and lives.
    Hurt(Source),
    /// A `to` moved the player.
    Travelled {
        /// Where their feet were.
        from: Vec2,
    },
    /// The player came into another room of a world.
    Entered {
        /// The room that they left.
        from: RoomId,
        /// How they came.
        by: Entry,
    },
    /// The player died.
    Died(Death),
    /// The player is back after a death.
    Respawned,
    /// The level is won.
    Won,
    /// The player's blob threw away a part of itself.
    Ejected,
    /// The player's blob swallowed the last of another.
    Absorbed,
    /// What a [`Behaviour`](crate::Behaviour) reported.
    Custom(&'static str),
}

impl EventKind {
    pub(crate) fn at(self, at: Vec2, room: RoomId) -> Event {
        Event {
            kind: self,
            at,
            room,
        }
    }

    /// The thing that it happened to, if any.
    pub(crate) fn source(self) -> Option<Source> {
        match self {
            Self::Coin(source)
            | Self::Checkpoint(source)
            | Self::Spring(source)
            | Self::Stomped(source)
            | Self::Fired(source)
            | Self::Held(source)
            | Self::Hurt(source) => Some(source),
            _ => None,
        }
    }
}

/// How the player comes into a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entry {
    /// Over an edge that it shares with the room before.
    Edge,
    /// Through a `to`.
    Door,
    /// After a death, to its checkpoint or its spawn.
    Respawn,
}

/// What killed the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Death {
    /// A hazard.
    Hazard,
    /// An enemy, met from the side or from below.
    Enemy,
    /// A moving solid that left no room.
    Crushed,
    /// A fall below the bottom of the map.
    Fell,
    /// A larger blob.
    Absorbed,
}

/// How the player is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Alive, with the level still to win.
    Playing,
    /// The level is over.
    Won,
    /// Dead. A platformer's player comes back shortly.
    Dead,
}
