//! The outlines of solids and triggers.

use std::sync::Arc;

use super::{Rect, Trapezoid, Vec2, polygon};

/// A rectangle, a polygon or a polyline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    bounds: Rect,
    /// `None` for a rectangle, which so needs no allocation.
    pieces: Option<Arc<Pieces>>,
}

/// The convex pieces of a shape, where it was first made.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Pieces {
    corner: Vec2,
    list: Box<[Trapezoid]>,
}

impl Pieces {
    /// The pieces of a copy whose bounds have their top left at `corner`.
    #[inline]
    pub fn at(&self, corner: Vec2) -> impl Iterator<Item = Trapezoid> {
        let offset = corner - self.corner;
        self.list.iter().map(move |piece| piece.translated(offset))
    }
}

impl Shape {
    /// A rectangle. One with no width or no height is a line, and still collides.
    #[inline]
    pub fn rect(rect: Rect) -> Self {
        Self {
            bounds: Rect::from_corners(rect.min, rect.max),
            pieces: None,
        }
    }

    /// The inside of a closed outline, which may be concave and may wind either way.
    ///
    /// One with no inside, or that doubles back hundreds of times, collides by its outline alone.
    pub fn polygon(points: &[Vec2]) -> Self {
        let outline = || Self::polyline(&[points, &points[..points.len().min(1)]].concat());
        polygon::fill(points).map_or_else(outline, Self::from_pieces)
    }

    /// An open line with no thickness.
    pub fn polyline(points: &[Vec2]) -> Self {
        let segments = points.array_windows().filter(|[a, b]| a != b);
        Self::from_pieces(segments.map(|&[a, b]| polygon::line(a, b)).collect())
    }

    pub(crate) fn of_piece(piece: Trapezoid) -> Self {
        match piece.is_box() {
            true => Self::rect(piece.bounds),
            false => Self::from_pieces(vec![piece]),
        }
    }

    fn from_pieces(list: Vec<Trapezoid>) -> Self {
        let bounds = list.iter().map(|piece| piece.bounds).reduce(Rect::union);
        let bounds = bounds.unwrap_or_default();
        let (corner, list) = (bounds.min, list.into());
        Self {
            bounds,
            pieces: Some(Arc::new(Pieces { corner, list })),
        }
    }

    /// A copy that is moved by `offset`, and shares this shape's memory even in a [`World`](crate::World).
    ///
    /// A world looks at all of a copy at once, so this suits tiles, and not the outline of a level.
    #[must_use]
    pub fn translated(&self, offset: Vec2) -> Self {
        Self {
            bounds: self.bounds.translated(offset),
            pieces: self.pieces.clone(),
        }
    }

    /// The smallest rectangle around the shape.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Whether `rect` overlaps the shape. Touching does not count.
    #[inline]
    pub fn overlaps(&self, rect: Rect) -> bool {
        let is_in_piece = |all: &Arc<Pieces>| all.at(self.bounds.min).any(|it| it.overlaps(rect));
        self.bounds.overlaps(rect) && self.pieces.as_ref().is_none_or(is_in_piece)
    }

    /// The rectangle that it is, if it was made as one.
    pub fn as_rect(&self) -> Option<Rect> {
        self.pieces.is_none().then_some(self.bounds)
    }

    /// What this shape shares with its original, if it is a moved copy.
    pub(crate) fn shared(&self) -> Option<&Arc<Pieces>> {
        let pieces = self.pieces.as_ref();
        pieces.filter(|pieces| pieces.corner != self.bounds.min)
    }

    #[inline]
    pub(crate) fn pieces(&self) -> impl Iterator<Item = Trapezoid> {
        let count = self.pieces.as_ref().map_or(1, |all| all.list.len());
        (0..count).map(|index| match &self.pieces {
            Some(all) => all.list[index].translated(self.bounds.min - all.corner),
            None => self.bounds.into(),
        })
    }
}

impl From<Rect> for Shape {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self::rect(rect)
    }
}
