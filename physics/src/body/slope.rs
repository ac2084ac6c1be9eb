//! Slopes: gentle ones turn a sideways move, steep ones turn a rise or a fall.

use super::sweep::{Footwork, Probe, SEAM, Sweep};
use crate::geometry::{Axis, Direction, Face, Trapezoid};
use crate::{Length, Piece, Rect, Side, Vec2};

/// A fast body on slopes finds the ground again at least this often.
const STRIDE: Length = Length(8 * Length::PIXEL.0);
const MAX_STRIDES: i64 = 512;

impl Footwork {
    /// The drop at a badly drawn joint between slopes that a body still walks down.
    fn lip(&self) -> Length {
        self.step_up.max(Length::PIXEL)
    }

    /// How far down the ground can be after a stride of `run`.
    #[inline]
    pub(super) fn ground_reach(&self, run: Length) -> Length {
        self.max_slope.rise_over(run.min(STRIDE)) + self.lip()
    }
}

/// A sloped face that turns a move aside.
#[derive(Clone, Copy)]
struct Deflector {
    shape: Trapezoid,
    /// The way that it pushes the body.
    aside: Direction,
    /// How much further the move can go before the face ends.
    length: Length,
    /// How far it pushes the body for each pixel of the move.
    turn: Length,
}

impl Deflector {
    /// The offset of a body that goes `distance` along the face from `rect`.
    fn offset(&self, rect: Rect, direction: Direction, distance: Length) -> Vec2 {
        let moved = rect.moved(direction, distance);
        let axis = self.aside.axis();
        let span = self.shape.span(axis, moved);
        let depth = span.map_or(Length::ZERO, |span| {
            -span.gap_to(moved.span(axis), self.aside)
        });
        direction.offset(distance) + self.aside.offset(depth.max(Length::ZERO))
    }
}

impl Probe<'_> {
    /// Whether a body going sideways comes at `face` from outside, and can follow it.
    pub(super) fn meets_ramp(&self, piece: &Piece, face: Face, direction: Direction) -> bool {
        piece.shape.tip(face).map(Direction::from) == Some(direction)
            && !piece.shape.is_steep(face, self.max_slope)
            && self.is_outside(piece, face)
    }

    /// Whether the body is wholly over the top, or under the bottom, where it is nearest to it.
    pub(super) fn is_outside(&self, piece: &Piece, face: Face) -> bool {
        let height = piece.shape.height(face, self.rect.span(Axis::X));
        match face {
            Face::Top => self.rect.max.y <= height,
            Face::Bottom => self.rect.min.y >= height,
        }
    }

    /// Whether the body meets `face` on its steep side and not on its tip.
    #[inline]
    pub(super) fn slips_on(&self, piece: &Piece, face: Face) -> bool {
        piece.shape.is_steep(face, self.max_slope)
            && piece.shape.distance_to_tip(face, self.rect.span(Axis::X)) >= Length::ZERO
    }

    fn deflector(&self, piece: &Piece, direction: Direction) -> Option<Deflector> {
        let shape = piece.shape;
        let width = shape.bounds.width();
        if direction.axis() == Axis::X {
            let (face, aside) = [(Face::Top, Direction::Up), (Face::Bottom, Direction::Down)]
                .into_iter()
                .find(|&(face, _)| self.meets_ramp(piece, face, direction))?;
            let length = shape.distance_to_tip(face, self.rect.span(Axis::X));
            return Some(Deflector {
                shape,
                aside,
                length,
                turn: Length::PIXEL.scaled(shape.rise(face), width),
            });
        }
        let face = if direction == Direction::Down {
            Face::Top
        } else {
            Face::Bottom
        };
        let aside = shape
            .tip(face)
            .filter(|_| self.slips_on(piece, face))?
            .opposite()
            .into();
        let length = shape.rise(face) - shape.depth_past_tip(face, self.rect.span(Axis::Y));
        Some(Deflector {
            shape,
            aside,
            length,
            turn: Length::PIXEL.scaled(width, shape.rise(face)),
        })
    }

    /// Whether the body can move straight by `offset`. What it is already inside does not count.
    fn can_move(&self, offset: Vec2) -> bool {
        let end = Probe {
            rect: self.rect.translated(offset),
            ..*self
        };
        // On the way it rubs along the slope, so only more than a graze counts.
        let core = self.rect.expanded(-SEAM);
        !self.pieces.iter().any(|piece| {
            let is_met = || piece.shape.entry(core, offset).is_some();
            if piece.is_solid() {
                return !piece.blocks(self.rect) && (piece.blocks(end.rect) || is_met());
            }
            self.is_platform(piece)
                && (offset.y > Length::ZERO || !piece.shape.is_steep(Face::Top, self.max_slope))
                && self.is_outside(piece, Face::Top)
                && !end.is_outside(piece, Face::Top)
                && (piece.shape.overlaps(end.rect) || is_met())
        })
    }

    /// How far the steepest floor under the body falls over `run`. `None` in the air.
    fn ground_fall(&self, run: Length) -> Option<Length> {
        self.floors().map(|floor| self.fall_of(floor, run)).max()
    }

    /// How far a floor falls over `run`. A steep one is stood on only at its tip.
    pub(super) fn fall_of(&self, floor: &Piece, run: Length) -> Length {
        let rise = floor.shape.rise(Face::Top);
        if rise == Length::ZERO || floor.shape.is_steep(Face::Top, self.max_slope) {
            return Length::ZERO;
        }
        rise.scaled_up(run, floor.bounds().width())
    }
}

impl Sweep<'_> {
    /// Follows the slope that is in the way, for up to `limit`. Gives how far that took the move.
    pub(super) fn glide(&mut self, direction: Direction, limit: Length) -> Option<Length> {
        let (rect, probe) = (self.rect, self.probe());
        let deflectors = probe
            .touching(direction)
            .filter_map(|piece| probe.deflector(piece, direction));
        let deflector = deflectors.max_by_key(|deflector| (deflector.turn, deflector.length))?;
        let limit = limit.min(deflector.length);
        let offset = |distance| deflector.offset(rect, direction, distance);
        let probe = self.probe_at(rect, offset(limit));
        let distance = furthest(limit, |distance| probe.can_move(offset(distance)))?;
        self.shift(offset(distance));
        Some(distance)
    }

    /// Goes sideways, keeping to the ground downhill as well as up. False if it was stopped.
    #[inline]
    pub(super) fn walk(&mut self, side: Side, distance: Length) -> bool {
        let direction = Direction::from(side);
        if !self.rising {
            self.near.around(
                self.rect
                    .swept(direction.offset(distance) + Axis::Y.offset(self.footwork.lip())),
            );
            if self.near.has_slopes() {
                return self.walk_on_slopes(direction, distance);
            }
        }
        // Spelt out, so that each sweep is compiled for its one direction.
        match side {
            Side::Left => self.slide(Direction::Left, distance),
            Side::Right => self.slide(Direction::Right, distance),
        }
    }

    fn walk_on_slopes(&mut self, direction: Direction, mut left: Length) -> bool {
        let stride = STRIDE.max(left / MAX_STRIDES);
        while left > Length::ZERO {
            let run = left.min(stride);
            let Some(fall) = self.probe().ground_fall(run) else {
                return self.slide(direction, left);
            };
            let arrived = self.slide(direction, run);
            self.keep_to_ground(run, fall);
            if !arrived {
                return false;
            }
            left -= run;
        }
        true
    }

    /// Comes down to the floor if a slope, the one left behind or the one below, accounts for the gap.
    pub(super) fn keep_to_ground(&mut self, run: Length, fall_behind: Length) {
        let lip = self.footwork.lip();
        let gap = self.clearance(
            self.rect,
            Direction::Down,
            self.footwork.max_slope.rise_over(run) + lip,
        );
        if gap == Length::ZERO {
            return;
        }
        let below = self.probe_at(self.rect.moved(Direction::Down, gap), Vec2::ZERO);
        let fall = below.ground_fall(run).map(|fall| fall.max(fall_behind));
        if fall.is_some_and(|fall| fall > Length::ZERO && gap <= fall + lip) {
            self.shift(Direction::Down.offset(gap));
        }
    }
}

/// The greatest distance up to `limit` that is `possible`, if any is.
fn furthest(limit: Length, possible: impl Fn(Length) -> bool) -> Option<Length> {
    if limit <= Length::ZERO {
        return None;
    }
    if possible(limit) {
        return Some(limit);
    }
    let (mut good, mut bad) = (Length::UNIT, limit);
    if !possible(good) {
        return None;
    }
    while bad - good > Length::UNIT {
        let middle = (good + bad) / 2;
        if possible(middle) {
            good = middle;
        } else {
            bad = middle;
        }
    }
    Some(good)
}
