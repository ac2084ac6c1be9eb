//! The way that a body went in one tick.

use crate::{Rect, Vec2};

const MAX_CORNERS: usize = 8;

/// The straight legs of one move: carried, along x, over slopes, along y.
///
/// It has a fixed size. A move with more than seven legs keeps its sharpest bends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Path {
    size: Vec2,
    /// Where the body's top left was, at the start and at the end of each leg.
    corners: [Vec2; MAX_CORNERS],
    legs: usize,
}

impl Path {
    /// The path of a body that stays at `rect`.
    pub fn at(rect: Rect) -> Self {
        let mut corners = [Vec2::ZERO; MAX_CORNERS];
        corners[0] = rect.min;
        Self {
            size: rect.size(),
            corners,
            legs: 0,
        }
    }

    /// Where the body began.
    #[inline]
    pub fn start(&self) -> Rect {
        self.rect_at(self.corners[0])
    }

    /// Where the body ended.
    #[inline]
    pub fn end(&self) -> Rect {
        self.rect_at(self.corners[self.legs])
    }

    /// The smallest rectangle around all that the body passed over.
    #[inline]
    pub fn bounds(&self) -> Rect {
        let (mut min, mut max) = (self.corners[0], self.corners[0]);
        for &corner in &self.corners[1..=self.legs] {
            (min, max) = (min.min_each(corner), max.max_each(corner));
        }
        Rect {
            min,
            max: max + self.size,
        }
    }

    /// Each leg in turn: where the body was, and the offset that it then moved by.
    #[inline]
    pub fn legs(&self) -> impl ExactSizeIterator<Item = (Rect, Vec2)> {
        self.corners[..=self.legs]
            .array_windows()
            .map(|&[from, to]| (self.rect_at(from), to - from))
    }

    fn rect_at(&self, min: Vec2) -> Rect {
        Rect {
            min,
            max: min + self.size,
        }
    }

    /// Adds a leg that ends with the body's top left at `corner`.
    #[inline]
    pub(crate) fn push(&mut self, corner: Vec2) {
        if self.legs == MAX_CORNERS - 1 {
            self.drop_gentlest_bend();
        }
        self.legs += 1;
        self.corners[self.legs] = corner;
    }

    #[cold]
    fn drop_gentlest_bend(&mut self) {
        let area_cut_off = |&index: &usize| {
            let [before, after] =
                [index - 1, index + 1].map(|other| self.corners[other] - self.corners[index]);
            (before.x.times(after.y) - before.y.times(after.x)).abs()
        };
        let gentlest = (1..self.legs).min_by_key(area_cut_off).unwrap_or(1);
        self.corners.copy_within(gentlest + 1.., gentlest);
        self.legs -= 1;
    }
}
