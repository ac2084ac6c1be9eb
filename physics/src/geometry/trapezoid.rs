//! The one convex shape that bodies collide with.
//!
//! Every answer is the exact one rounded outwards, so "does not overlap" never depends on rounding.

use super::{Axis, Direction, Length, Ratio, Rect, Side, Span, Vec2};

/// The fraction that stands for the whole of a move.
pub(crate) const WHOLE_MOVE: u64 = 1 << 32;

/// The steepest slope that is a floor and not a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SlopeLimit(Ratio);

impl SlopeLimit {
    /// How far rounding may have moved the ends of a face.
    const SLACK: Length = Length(2);

    /// A limit in degrees from the horizontal, from 0 to 89.
    pub fn from_degrees(degrees: f64) -> Self {
        let tangent = libm::tan(degrees.clamp(0.0, 89.0).to_radians());
        // Up, so that a slope drawn exactly at the limit is within it.
        Self(Ratio::new((tangent * 1e4).ceil() / 1e4))
    }

    pub(crate) fn degrees(self) -> f64 {
        libm::atan(self.0.get()).to_degrees()
    }

    /// The most that a floor can rise over `run`.
    #[inline]
    pub(crate) fn rise_over(self, run: Length) -> Length {
        run * self.0 + Self::SLACK
    }
}

impl Default for SlopeLimit {
    /// 50 degrees.
    fn default() -> Self {
        Self::from_degrees(50.0)
    }
}

/// The top or the bottom of a trapezoid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Face {
    Top,
    Bottom,
}

/// A shape with upright sides and a straight top and bottom: a box, a ramp, a line.
///
/// Each face touches the bounds at its *tip* and slants inwards from there. A slant is how far in
/// the other end lies: positive when the tip is on the left, negative when it is on the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trapezoid {
    pub bounds: Rect,
    top_slant: Length,
    bottom_slant: Length,
}

impl From<Rect> for Trapezoid {
    fn from(bounds: Rect) -> Self {
        Self {
            bounds,
            top_slant: Length::ZERO,
            bottom_slant: Length::ZERO,
        }
    }
}

impl Trapezoid {
    /// From the x of its sides and the y of its top and bottom there, each as `[left, right]`.
    pub fn new(x: [Length; 2], top: [Length; 2], bottom: [Length; 2]) -> Self {
        let bounds = Rect {
            min: Vec2::new(x[0], top[0].min(top[1])),
            max: Vec2::new(x[1], bottom[0].max(bottom[1])),
        };
        if x[0] == x[1] {
            return bounds.into();
        }
        Self {
            bounds,
            top_slant: top[1] - top[0],
            bottom_slant: bottom[0] - bottom[1],
        }
    }

    pub fn is_box(&self) -> bool {
        self.top_slant == Length::ZERO && self.bottom_slant == Length::ZERO
    }

    pub fn translated(&self, offset: Vec2) -> Self {
        Self {
            bounds: self.bounds.translated(offset),
            ..*self
        }
    }

    /// Clockwise from the top left.
    pub fn corners(&self) -> [Vec2; 4] {
        let (left, right) = (self.bounds.min.x, self.bounds.max.x);
        let corner = |face, x| Vec2::new(x, self.height(face, Span { min: x, max: x }));
        [
            corner(Face::Top, left),
            corner(Face::Top, right),
            corner(Face::Bottom, right),
            corner(Face::Bottom, left),
        ]
    }

    fn slant(&self, face: Face) -> Length {
        match face {
            Face::Top => self.top_slant,
            Face::Bottom => self.bottom_slant,
        }
    }

    /// The difference in height between the ends of a face.
    pub fn rise(&self, face: Face) -> Length {
        self.slant(face).abs()
    }

    /// The end at which a face sticks out furthest, unless it is level.
    pub fn tip(&self, face: Face) -> Option<Side> {
        Side::of(-self.slant(face))
    }

    #[inline]
    pub fn is_steep(&self, face: Face, limit: SlopeLimit) -> bool {
        let rise = self.rise(face);
        rise > Length::ZERO && rise > limit.rise_over(self.bounds.width())
    }

    /// How far `column` is from the tip of a face, sideways; negative once it is over the tip.
    pub fn distance_to_tip(&self, face: Face, column: Span) -> Length {
        if self.slant(face) > Length::ZERO {
            column.min - self.bounds.min.x
        } else {
            self.bounds.max.x - column.max
        }
    }

    /// How far `band` reaches past the tip of a face, into the bounds.
    pub fn depth_past_tip(&self, face: Face, band: Span) -> Length {
        match face {
            Face::Top => band.max - self.bounds.min.y,
            Face::Bottom => self.bounds.max.y - band.min,
        }
    }

    /// The y at which a face sticks out furthest within `column`, or at its end nearest to it.
    #[inline]
    pub fn height(&self, face: Face, column: Span) -> Length {
        let mut inset = self.rise(face);
        if inset > Length::ZERO {
            let width = self.bounds.width();
            let distance = self.distance_to_tip(face, column);
            inset = inset.scaled(distance.clamp(Length::ZERO, width), width);
        }
        match face {
            Face::Top => self.bounds.min.y + inset,
            Face::Bottom => self.bounds.max.y - inset,
        }
    }

    /// The stretch along `axis` of the part that lies in line with `rect`.
    #[inline(always)]
    pub fn span(&self, axis: Axis, rect: Rect) -> Option<Span> {
        let lane = match axis {
            Axis::X => Axis::Y,
            Axis::Y => Axis::X,
        };
        if !self.bounds.span(lane).overlaps(rect.span(lane)) {
            return None;
        }
        Some(if self.is_box() {
            self.bounds.span(axis)
        } else {
            self.sloped_span(axis, rect.span(lane))
        })
    }

    fn sloped_span(&self, axis: Axis, lane: Span) -> Span {
        if axis == Axis::Y {
            return Span {
                min: self.height(Face::Top, lane),
                max: self.height(Face::Bottom, lane),
            };
        }
        let mut span = self.bounds.span(Axis::X);
        for face in [Face::Top, Face::Bottom] {
            let depth = self.depth_past_tip(face, lane);
            if depth < self.rise(face) {
                let reach = self.bounds.width().scaled_up(depth, self.rise(face));
                if self.tip(face) == Some(Side::Left) {
                    span.max = span.max.min(self.bounds.min.x + reach);
                } else {
                    span.min = span.min.max(self.bounds.max.x - reach);
                }
            }
        }
        span
    }

    /// How far `rect` can go in `direction` before it touches this, if this lies ahead of it.
    #[inline(always)]
    pub fn gap(&self, rect: Rect, direction: Direction) -> Option<Length> {
        let axis = direction.axis();
        let gap = rect.span(axis).gap_to(self.span(axis, rect)?, direction);
        (gap >= Length::ZERO).then_some(gap)
    }

    #[inline]
    pub fn overlaps(&self, rect: Rect) -> bool {
        self.bounds.overlaps(rect)
            && (self.is_box() || self.depths(rect).iter().all(|&depth| depth > 0))
    }

    /// How far past each of the six edges `rect` reaches, each in a unit of its own.
    fn depths(&self, rect: Rect) -> [i128; 6] {
        let (column, band) = (rect.span(Axis::X), rect.span(Axis::Y));
        let past_slope = |face| match self.rise(face) {
            Length::ZERO => 1,
            rise => {
                self.depth_past_tip(face, band).times(self.bounds.width())
                    - self.distance_to_tip(face, column).times(rise)
            }
        };
        [
            (column.max - self.bounds.min.x).0.into(),
            (self.bounds.max.x - column.min).0.into(),
            self.depth_past_tip(Face::Top, band).0.into(),
            self.depth_past_tip(Face::Bottom, band).0.into(),
            past_slope(Face::Top),
            past_slope(Face::Bottom),
        ]
    }

    /// The fraction of [`WHOLE_MOVE`] at which `rect`, moving straight by `offset`, first overlaps this.
    pub fn entry(&self, rect: Rect, offset: Vec2) -> Option<u64> {
        if !self.bounds.overlaps(rect.swept(offset)) {
            return None;
        }
        let (mut enter, mut leave) = (0, WHOLE_MOVE);
        for (from, to) in self
            .depths(rect)
            .into_iter()
            .zip(self.depths(rect.translated(offset)))
        {
            let crossing = || (from * i128::from(WHOLE_MOVE) / (from - to)) as u64;
            match (from > 0, to > 0) {
                (false, false) => return None,
                (false, true) => enter = enter.max(crossing()),
                (true, false) => leave = leave.min(crossing()),
                (true, true) => {}
            }
        }
        (enter < leave).then_some(enter)
    }
}
