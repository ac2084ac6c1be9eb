//! The things on a stage that act when the player touches them.

use std::sync::Arc;

use jumpline_level::document::{LayerKey, ObjectKey};
use jumpline_physics::{Length, Motion, Rect, Vec2};

use super::Behaviour;

/// The part of a map that an entity comes from. It stays the same while the map is edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    /// An object.
    Object(ObjectKey),
    /// A cell of a tile layer.
    Cell {
        /// The layer.
        layer: LayerKey,
        /// The cell's column.
        x: i32,
        /// The cell's row.
        y: i32,
    },
}

/// Something that the player passes through, and that acts when touched.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entity {
    /// Where it comes from. A tile with several shapes gives an entity for each.
    pub source: Source,
    /// What it does.
    pub kind: EntityKind,
    /// Its bounds where it is drawn.
    pub bounds: Rect,
    /// The path that it follows.
    pub motion: Option<Motion>,
}

impl Entity {
    /// Its bounds at `tick`.
    pub fn bounds_at(&self, tick: u32) -> Rect {
        match &self.motion {
            Some(motion) => self.bounds.translated(motion.offset_at(tick)),
            None => self.bounds,
        }
    }
}

/// What an entity does to a player who touches it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum EntityKind {
    /// Wins the level.
    Goal,
    /// Kills.
    Hazard,
    /// Is taken and counted.
    Coin,
    /// Becomes the place to come back to after a death.
    Checkpoint {
        /// Where the player's feet are put.
        feet: Vec2,
    },
    /// Throws the player up.
    Spring {
        /// How fast, if not at the tuning's `spring_speed`.
        speed: Option<Length>,
    },
    /// Kills, unless it is landed on.
    Enemy,
    /// Does what a game's own code says.
    Custom(Arc<dyn Behaviour>),
}

impl EntityKind {
    /// Whether a touch can take it away until the next death.
    pub(crate) fn is_removable(&self) -> bool {
        matches!(self, Self::Enemy | Self::Custom(_))
    }
}
