//! The things on a stage that are more than walls.

use std::sync::Arc;

use jumpline_level::document::{LayerKey, ObjectKey};
use jumpline_level::world::RoomId;
use jumpline_physics::{Bounded, Motion, Rect, Shape, SolidId, SolidKind, Vec2};

use super::Behaviour;
use super::stream::Stream;
use crate::{InRoom, Parts};

/// The part of a map that a thing comes from. It stays the same while the map is edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Source {
    /// An object.
    Object {
        /// The room that it is in.
        room: RoomId,
        /// The object.
        key: ObjectKey,
    },
    /// A cell of a tile layer, or the first of some cells that are joined.
    Cell {
        /// The room that it is in.
        room: RoomId,
        /// The layer.
        layer: LayerKey,
        /// The cell's column.
        x: i32,
        /// The cell's row.
        y: i32,
    },
}

impl Source {
    /// The room that it is in. A level that is no world has one.
    pub fn room(self) -> RoomId {
        match self {
            Self::Object { room, .. } | Self::Cell { room, .. } => room,
        }
    }

    /// The object, unless it is a cell.
    pub fn object(self) -> Option<ObjectKey> {
        match self {
            Self::Object { key, .. } => Some(key),
            Self::Cell { .. } => None,
        }
    }
}

/// One shape of a thing that has parts. Joined cells, and a tile with several shapes, have many.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entity {
    /// The thing that it is of. For shots, that is their emitter.
    pub source: Source,
    /// What it does.
    pub parts: Arc<Parts>,
    /// Its bounds where it is drawn.
    pub bounds: Rect,
    /// How it blocks, if it does.
    pub body: Option<SolidKind>,
    pub(crate) shape: Shape,
    /// Every query compares with this, so it is worked out once.
    pub(super) reach: Rect,
    /// Whether its thing has other shapes too.
    pub(crate) has_siblings: bool,
    /// Nothing for a plain cell, of which there may be a million.
    pub(crate) details: Option<Arc<Details>>,
}

/// What all the shapes of one thing share.
#[derive(Clone, Debug)]
pub(crate) struct Details {
    pub way: Way,
    pub id: SolidId,
    /// Where it puts the player's feet, as a checkpoint.
    pub feet: Vec2,
    pub exit: Option<Exit>,
    pub behaviour: Option<Arc<dyn Behaviour>>,
}

/// Where a `to` leads.
#[derive(Clone, Debug)]
pub(crate) struct Exit {
    pub room: RoomId,
    pub feet: Vec2,
    /// How that place moves.
    pub path: Option<Motion>,
}

impl Exit {
    /// Where it puts the player's feet, by the clock of its room.
    pub fn feet_at(&self, clock: u32) -> Vec2 {
        let offset = self.path.as_ref().map(|path| path.offset_at(clock));
        self.feet + offset.unwrap_or_default()
    }
}

/// Where a thing is.
#[derive(Clone, Debug)]
pub(crate) enum Way {
    Still,
    Along(Motion),
    /// Wherever it has been pushed to.
    Pushed,
    /// It stands for all the shots of one emitter.
    Shots(Box<Stream>),
}

impl Way {
    /// All that a shape with these bounds covers on this way.
    pub(super) fn reach(&self, bounds: Rect) -> Rect {
        match self {
            Self::Still | Self::Pushed => bounds,
            Self::Along(motion) => motion.reach(bounds),
            Self::Shots(stream) => stream.reach,
        }
    }
}

impl Entity {
    /// Whether it is of a class that the game's own Rust adds.
    pub fn is_custom(&self) -> bool {
        self.behaviour().is_some()
    }

    pub(crate) fn way(&self) -> &Way {
        self.details
            .as_ref()
            .map_or(&Way::Still, |details| &details.way)
    }

    /// The path or the beat that it follows.
    pub fn motion(&self) -> Option<&Motion> {
        match self.way() {
            Way::Along(motion) => Some(motion),
            _ => None,
        }
    }

    /// Its bounds once it has been moving for `ticks`.
    pub fn bounds_at(&self, ticks: u32) -> Rect {
        let offset = self.motion().map(|motion| motion.offset_at(ticks));
        self.bounds.translated(offset.unwrap_or_default())
    }

    /// All that it ever covers, unless it is pushed.
    #[inline]
    pub fn reach(&self) -> Rect {
        self.reach
    }

    /// Whether it is ever anywhere but where it is drawn.
    pub fn moves(&self) -> bool {
        !matches!(self.way(), Way::Still)
    }

    /// If it stands for an emitter's shots: the way from where they start to where they end.
    pub fn line_of_fire(&self) -> Option<Vec2> {
        self.stream().map(|stream| stream.flight(stream.life))
    }

    /// The room that its `to` leads to, and where the player's feet are put there, with all as it is drawn.
    pub fn destination(&self) -> Option<InRoom<Vec2>> {
        let Exit { room, feet, .. } = *self.exit()?;
        Some(InRoom { room, at: feet })
    }

    pub(crate) fn exit(&self) -> Option<&Exit> {
        self.details.as_ref()?.exit.as_ref()
    }

    /// As it is seen from where all is measured `offset` further, such as the room next door.
    pub(crate) fn translated(&self, offset: Vec2) -> Self {
        // As a checkpoint it leads back to its own room.
        let own_feet = || Details {
            way: Way::Still,
            id: self.solid_id(),
            feet: self.feet(),
            exit: None,
            behaviour: None,
        };
        let is_checkpoint = self.parts.progress.is_checkpoint;
        Self {
            bounds: self.bounds.translated(offset),
            reach: self.reach.translated(offset),
            shape: self.shape.translated(offset),
            details: (self.details.clone()).or_else(|| is_checkpoint.then(|| own_feet().into())),
            ..self.clone()
        }
    }

    pub(crate) fn stream(&self) -> Option<&Stream> {
        match self.way() {
            Way::Shots(stream) => Some(stream),
            _ => None,
        }
    }

    pub(crate) fn behaviour(&self) -> Option<&Arc<dyn Behaviour>> {
        self.details.as_ref()?.behaviour.as_ref()
    }

    pub(crate) fn feet(&self) -> Vec2 {
        (self.details.as_ref()).map_or_else(|| self.bounds.feet(), |details| details.feet)
    }

    /// Where it puts the player's feet after a death.
    pub(crate) fn as_checkpoint(&self) -> InRoom<Vec2> {
        self.in_its_room(self.feet())
    }

    pub(crate) fn in_its_room<T>(&self, at: T) -> InRoom<T> {
        let room = self.source.room();
        InRoom { room, at }
    }

    pub(crate) fn solid_id(&self) -> SolidId {
        (self.details.as_ref()).map_or_else(|| cell_id(self.source), |details| details.id)
    }

    /// Whether it does anything on contact, but for its feel.
    pub(crate) fn reacts(&self) -> bool {
        self.parts.reacts() || self.behaviour().is_some()
    }

    /// Whether it is always there, and always where it is drawn.
    pub(crate) fn is_fixture(&self) -> bool {
        !self.moves() && !self.parts.can_be_absent()
    }

    /// Whether play can take it away, in a way that could change what follows.
    pub(crate) fn is_removable(&self) -> bool {
        self.parts.is_removable() && !self.parts.is_plain_coin() || self.behaviour().is_some()
    }
}

impl Bounded for Entity {
    #[inline]
    fn bounds(&self) -> Rect {
        self.reach()
    }
}

/// Cells that share their low bits are too far apart to confuse.
pub(super) fn cell_id(source: Source) -> SolidId {
    let Source::Cell { room, layer, x, y } = source else {
        return SolidId(0);
    };
    let place = (u64::from(x as u16) << 16) | u64::from(y as u16);
    solid_id(
        room,
        (0b11 << 62) | (u64::from(layer.index()) << 32) | place,
    )
}

/// Keeps the solids of rooms apart, since a player can stand on those of two at once.
pub(super) fn solid_id(room: RoomId, own: u64) -> SolidId {
    SolidId(own.wrapping_add((room.index() as u64) << 48))
}
