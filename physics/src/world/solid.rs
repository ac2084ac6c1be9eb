//! What a world is made of.

use crate::geometry::Trapezoid;
use crate::{Motion, Rect, Shape, Vec2};

/// The caller's name for a solid. Several solids may share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SolidId(pub u64);

impl SolidId {
    /// The walls at the world's edges.
    pub const EDGE: Self = Self(u64::MAX);
}

/// How a solid treats a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SolidKind {
    /// It blocks from every side.
    #[default]
    Solid,
    /// It blocks only a body that comes down on it from above.
    OneWay,
    /// It can be climbed, and its top is a one-way floor.
    Ladder,
}

/// Something to stand on, bump into or climb.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solid {
    /// What contacts call it.
    pub id: SolidId,
    /// Its outline at tick 0.
    pub shape: Shape,
    /// How it treats a body.
    pub kind: SolidKind,
    /// How it moves, if it does.
    pub motion: Option<Motion>,
}

impl Solid {
    /// A solid that stays put and blocks from every side.
    pub fn new(id: SolidId, shape: impl Into<Shape>) -> Self {
        Self {
            id,
            shape: shape.into(),
            kind: SolidKind::Solid,
            motion: None,
        }
    }

    /// This solid, of another kind.
    #[must_use]
    pub fn with_kind(self, kind: SolidKind) -> Self {
        Self { kind, ..self }
    }

    /// This solid, moving.
    #[must_use]
    pub fn with_motion(self, motion: impl Into<Option<Motion>>) -> Self {
        Self {
            motion: motion.into(),
            ..self
        }
    }
}

/// A convex part of a solid, where it is at some tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The solid that it is part of.
    pub id: SolidId,
    /// How it treats a body.
    pub kind: SolidKind,
    pub(crate) shape: Trapezoid,
    /// How far it has come since the tick before.
    pub(crate) velocity: Vec2,
    pub(crate) moving: bool,
}

impl Shape {
    /// This shape as the pieces of one of a scene's [`Extras`](crate::Extras).
    ///
    /// A shape that moves has an `arrival`: its offset, and how much of that it covered in this tick.
    #[inline]
    pub fn as_pieces(
        &self,
        id: SolidId,
        kind: SolidKind,
        arrival: Option<(Vec2, Vec2)>,
    ) -> impl Iterator<Item = Piece> {
        let (offset, velocity) = arrival.unwrap_or_default();
        self.pieces().map(move |shape| Piece {
            velocity,
            moving: arrival.is_some(),
            ..Piece::fixed(id, kind, shape.translated(offset))
        })
    }
}

impl Piece {
    /// Whether it is an upright rectangle.
    pub fn is_box(&self) -> bool {
        self.shape.is_box()
    }

    pub(crate) fn fixed(id: SolidId, kind: SolidKind, shape: Trapezoid) -> Self {
        Self {
            id,
            kind,
            shape,
            velocity: Vec2::ZERO,
            moving: false,
        }
    }

    /// A solid that stays where this piece would be if it were moved by `offset`.
    pub fn to_solid(&self, offset: Vec2) -> Solid {
        Solid::new(self.id, Shape::of_piece(self.shape.translated(offset))).with_kind(self.kind)
    }

    /// The smallest rectangle around it.
    pub fn bounds(&self) -> Rect {
        self.shape.bounds
    }

    /// Its corners, clockwise from the top left. Its sides are upright, and corners may coincide.
    pub fn corners(&self) -> [Vec2; 4] {
        self.shape.corners()
    }

    /// Whether `rect` overlaps it. Touching does not count.
    pub fn overlaps(&self, rect: Rect) -> bool {
        self.shape.overlaps(rect)
    }

    /// How far it has come since the tick before.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// Whether its solid follows a path.
    pub fn is_moving(&self) -> bool {
        self.moving
    }

    pub(crate) fn is_solid(&self) -> bool {
        self.kind == SolidKind::Solid
    }

    /// Whether a body at `rect` would be inside it, and may not be.
    #[inline]
    pub fn blocks(&self, rect: Rect) -> bool {
        self.is_solid() && self.shape.overlaps(rect)
    }
}
