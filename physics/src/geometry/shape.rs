//! The outlines of solids and triggers.

use std::sync::Arc;

use super::{Rect, Trapezoid, Vec2, polygon};

/// A rectangle, a polygon or a polyline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    bounds: Rect,
    /// `None` for a rectangle, which so needs no allocation.
    parts: Option<Arc<[Trapezoid]>>,
}

impl Shape {
    /// A rectangle. One with no width or no height is a line, and still collides.
    #[inline]
    pub fn rect(rect: Rect) -> Self {
        Self {
            bounds: Rect::from_corners(rect.min, rect.max),
            parts: None,
        }
    }

    /// The inside of a closed outline, which may be concave and may wind either way.
    ///
    /// One with no inside, or that doubles back hundreds of times, collides by its outline alone.
    pub fn polygon(points: &[Vec2]) -> Self {
        let outline = || Self::polyline(&[points, &points[..points.len().min(1)]].concat());
        polygon::fill(points).map_or_else(outline, Self::from_parts)
    }

    /// An open line with no thickness.
    pub fn polyline(points: &[Vec2]) -> Self {
        let segments = points.array_windows().filter(|[a, b]| a != b);
        Self::from_parts(segments.map(|&[a, b]| polygon::line(a, b)).collect())
    }

    fn from_parts(parts: Vec<Trapezoid>) -> Self {
        let bounds = parts.iter().map(|part| part.bounds).reduce(Rect::union);
        Self {
            bounds: bounds.unwrap_or_default(),
            parts: Some(parts.into()),
        }
    }

    /// The smallest rectangle around the shape.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Whether `rect` overlaps the shape. Touching does not count.
    pub fn overlaps(&self, rect: Rect) -> bool {
        self.parts().any(|part| part.overlaps(rect))
    }

    pub(crate) fn as_rect(&self) -> Option<Rect> {
        self.parts.is_none().then_some(self.bounds)
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = Trapezoid> {
        let whole = self.as_rect().map(Trapezoid::from);
        whole
            .into_iter()
            .chain(self.parts.as_deref().unwrap_or_default().iter().copied())
    }
}

impl From<Rect> for Shape {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self::rect(rect)
    }
}
