//! Upright rectangles.

use super::{Axis, Direction, Length, Vec2};

/// An upright rectangle. It may have no width or no height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// A rectangle from its top left corner and its size.
    pub fn new(min: Vec2, size: Vec2) -> Self {
        Self::from_corners(min, min + size)
    }

    /// A rectangle from its top left corner and its size, in pixels.
    #[inline]
    pub fn from_px(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self::from_corners(Vec2::from_px(x, y), Vec2::from_px(x + width, y + height))
    }

    /// The rectangle between two opposite corners.
    #[inline]
    pub fn from_corners(a: Vec2, b: Vec2) -> Self {
        Self {
            min: a.min_each(b),
            max: a.max_each(b),
        }
    }

    /// A rectangle from the middle of its bottom edge and its size.
    pub fn from_feet(feet: Vec2, size: Vec2) -> Self {
        Self::new(feet - Vec2::new(size.x / 2, size.y), size)
    }

    /// The width and the height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The width.
    pub fn width(self) -> Length {
        self.size().x
    }

    /// The height.
    pub fn height(self) -> Length {
        self.size().y
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        self.min + Vec2::new(self.width() / 2, self.height() / 2)
    }

    /// The middle of the bottom edge.
    #[inline]
    pub fn feet(self) -> Vec2 {
        Vec2::new(self.center().x, self.max.y)
    }

    /// The left, the top, the width and the height, in pixels.
    pub fn px(self) -> [f64; 4] {
        [self.min.x, self.min.y, self.width(), self.height()].map(Length::px)
    }

    /// This rectangle, moved by `offset`.
    #[must_use]
    pub fn translated(self, offset: Vec2) -> Self {
        Self {
            min: self.min + offset,
            max: self.max + offset,
        }
    }

    /// This rectangle with `margin` added on every side.
    #[must_use]
    pub fn expanded(self, margin: Length) -> Self {
        let margin = Vec2::new(margin, margin);
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min_each(other.min),
            max: self.max.max_each(other.max),
        }
    }

    /// Whether the two overlap. Touching edges do not.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.span(Axis::X).overlaps(other.span(Axis::X))
            && self.span(Axis::Y).overlaps(other.span(Axis::Y))
    }

    /// Whether the two overlap or touch.
    #[inline]
    pub fn touches(self, other: Self) -> bool {
        self.min.y <= other.max.y
            && other.min.y <= self.max.y
            && self.min.x <= other.max.x
            && other.min.x <= self.max.x
    }

    /// Whether `point` is inside or on the edge.
    pub fn contains(self, point: Vec2) -> bool {
        self.touches(Self {
            min: point,
            max: point,
        })
    }

    /// Whether all of `other` is inside or on the edge.
    #[inline]
    pub fn covers(self, other: Self) -> bool {
        self.min.x <= other.min.x
            && self.min.y <= other.min.y
            && other.max.x <= self.max.x
            && other.max.y <= self.max.y
    }

    /// The bounds of all that this rectangle passes over as it moves by `offset`.
    #[inline]
    #[must_use]
    pub fn swept(self, offset: Vec2) -> Self {
        Self {
            min: self.min + offset.min_each(Vec2::ZERO),
            max: self.max + offset.max_each(Vec2::ZERO),
        }
    }

    pub(crate) fn moved(self, direction: Direction, distance: Length) -> Self {
        self.translated(direction.offset(distance))
    }

    pub(crate) fn span(self, axis: Axis) -> Span {
        Span {
            min: self.min[axis],
            max: self.max[axis],
        }
    }
}

/// The stretch that something takes up along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub min: Length,
    pub max: Length,
}

impl Span {
    pub fn overlaps(self, other: Self) -> bool {
        self.min < other.max && other.min < self.max
    }

    /// How much the two have in common.
    pub fn shared(self, other: Self) -> Length {
        self.max.min(other.max) - self.min.max(other.min)
    }

    /// How far this can go in `direction` until it meets `other`; negative once it is past that.
    pub fn gap_to(self, other: Self, direction: Direction) -> Length {
        if direction.sign() > 0 {
            other.min - self.max
        } else {
            self.min - other.max
        }
    }
}
