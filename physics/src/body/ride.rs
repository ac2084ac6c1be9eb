//! Being carried and pushed by moving solids.
//!
//! The solids move along x and then along y. Each one limits how far the body may or must go with
//! them, and the limits are simply intersected: so their order does not matter, a rider is carried
//! once however many are under it, and limits that contradict each other are a pinch.

use std::cmp::Reverse;

use super::sweep::{Probe, Sweep};
use crate::geometry::{Axis, Direction, Face};
use crate::{Length, Path, Piece, Rect, Vec2};

/// The offsets along one axis that leave a body outside every solid.
struct Room {
    least: Length,
    most: Length,
    /// The most that keeps it on top of platforms. A roof overrules this: it pushes the body through.
    most_on_platforms: Length,
}

impl<'a> Probe<'a> {
    /// The body as a piece that has since moved by `offset` saw it.
    fn seen_before(&self, offset: Vec2) -> Probe<'a> {
        Probe {
            rect: self.rect.translated(offset),
            ..*self
        }
    }

    /// The pieces that the body stood on before they moved, each with the body as it saw it.
    fn floors_before(self) -> impl Iterator<Item = (&'a Piece, Probe<'a>)> {
        let pairs = self.pieces.iter();
        pairs
            .map(move |piece| (piece, self.seen_before(piece.velocity)))
            .filter(|(piece, before)| before.gap(piece, Direction::Down) == Some(Length::ZERO))
    }

    /// `start` is where the body was before any solid moved.
    fn room(&self, axis: Axis, start: Rect) -> Room {
        let mut room = Room {
            least: -Length::LIMIT,
            most: Length::LIMIT,
            most_on_platforms: Length::LIMIT,
        };
        for piece in self.pieces {
            let still_to_come = match axis {
                Axis::X => piece.velocity,
                Axis::Y => Axis::Y.offset(piece.velocity.y),
            };
            let before = self.seen_before(still_to_come);
            let Some(span) = piece.shape.span(axis, before.rect) else {
                continue;
            };
            let ahead = span.min - self.rect.max[axis];
            if piece.is_solid() {
                if span.min >= before.rect.max[axis] {
                    room.most = room.most.min(ahead);
                } else if span.max <= before.rect.min[axis] {
                    room.least = room.least.max(span.max - self.rect.min[axis]);
                }
            } else if axis == Axis::Y && self.is_platform(piece) {
                // A gentle ramp that has slid under the body's feet lifts it.
                let at_start = Probe {
                    rect: start,
                    ..*self
                }
                .seen_before(piece.velocity);
                let lifts = !piece.shape.is_steep(Face::Top, self.max_slope)
                    && at_start.is_outside(piece, Face::Top);
                if lifts || before.is_outside(piece, Face::Top) {
                    room.most_on_platforms = room.most_on_platforms.min(ahead);
                }
            }
        }
        room
    }
}

impl Sweep<'_> {
    /// How far the floor that the body stood on moves in this tick.
    ///
    /// Of several floors, that is the one that ends highest, and then the one with most of the body on it.
    #[inline]
    pub fn floor_velocity(&mut self) -> Vec2 {
        if self.rising || !self.near.has_movers() {
            return Vec2::ZERO;
        }
        let rank = |(piece, before): &(&Piece, Probe<'_>)| {
            let hold = (before.contact_width(piece), piece.velocity.x.abs());
            (piece.velocity.y, Reverse(hold), piece.id)
        };
        let floor = self.probe().floors_before().min_by_key(rank);
        floor.map_or(Vec2::ZERO, |(piece, _)| piece.velocity)
    }

    /// Moves by `carry` if it can, and out of the way of the moving solids. False if it is crushed.
    #[inline]
    pub(super) fn ride(&mut self, carry: Vec2, is_still: bool) -> bool {
        !self.near.has_movers() || is_still && self.is_missed() || self.ride_movers(carry)
    }

    /// Whether every mover, on its straight way, passes the body by.
    fn is_missed(&mut self) -> bool {
        let probe = self.probe();
        let mut movers = probe.pieces.iter().filter(|piece| piece.moving);
        movers.all(|piece| {
            let before = probe.seen_before(piece.velocity).rect;
            piece.shape.entry(before, -piece.velocity).is_none()
        })
    }

    fn ride_movers(&mut self, carry: Vec2) -> bool {
        let start = self.rect;
        if !self.go_with_movers(carry) {
            let Some(end) = self.slip_free(start) else {
                return false;
            };
            (self.rect, self.path) = (start, Path::at(start));
            self.shift(end.min - start.min);
        }
        let slip = (self.rect.min.x - start.min.x - carry.x).abs();
        if slip > Length::ZERO && !self.rising && !self.passes_platforms {
            self.keep_to_slope(start, slip);
        }
        true
    }

    /// A body that is pushed or held back on a slope goes down it, as one that walks does.
    fn keep_to_slope(&mut self, start: Rect, slip: Length) {
        let floors = self.probe_at(start, Vec2::ZERO).floors_before();
        let falls = floors
            .filter(|(piece, before)| !before.slips_on(piece, Face::Top))
            .map(|(piece, before)| before.fall_of(piece, slip));
        if let Some(fall) = falls.max() {
            self.keep_to_ground(slip, fall);
        }
    }

    /// False if that leaves the body no room.
    fn go_with_movers(&mut self, carry: Vec2) -> bool {
        let start = self.rect;
        let shortfalls =
            [Axis::X, Axis::Y].map(|axis| (axis, self.ride_along(axis, carry[axis], start)));
        // It went there in one movement, not round a corner.
        if self.rect != start {
            self.path.push(self.rect.min);
        }
        shortfalls
            .into_iter()
            .all(|(axis, shortfall)| match shortfall {
                Some(Length::ZERO) => true,
                // What stopped the push may be a slope or a step that the body can be pushed over.
                Some(rest) => {
                    self.slide(Direction::of(axis, rest), rest.abs()) && self.probe().is_free()
                }
                None => false,
            })
    }

    /// Gives the part of a push that there was no room for, or `None` if pushed from both sides.
    fn ride_along(&mut self, axis: Axis, carry: Length, start: Rect) -> Option<Length> {
        let speeds = self
            .probe()
            .pieces
            .iter()
            .map(|piece| piece.velocity[axis].abs());
        let reach = speeds.fold(carry.abs(), Length::max);
        self.near.around(self.rect.expanded(reach));
        let mut room = self.probe().room(axis, start);
        if room.most_on_platforms < -reach {
            // A ramp can lift the body further than anything moves.
            self.near
                .around(self.rect.expanded(-room.most_on_platforms));
            room = self.probe().room(axis, start);
        }
        let Room {
            least,
            most,
            most_on_platforms,
        } = room;
        let (offset, shortfall) = if least <= most {
            (
                carry.min(most_on_platforms).clamp(least, most),
                Length::ZERO,
            )
        } else if most >= Length::ZERO {
            (most, least - most)
        } else if least <= Length::ZERO {
            (least, most - least)
        } else {
            return None;
        };
        self.rect = self.rect.translated(axis.offset(offset));
        Some(shortfall)
    }
}
