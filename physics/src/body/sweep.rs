//! Moving a rectangle along one axis, exactly as far as it can go.

use std::cmp::Reverse;

use super::Body;
use crate::geometry::{Axis, Direction, Face};
use crate::world::Nearby;
use crate::{Length, Path, Piece, Rect, Scene, Side, SlopeLimit, SolidId, SolidKind, Vec2};

/// The most that rounding can leave between surfaces that were drawn flush.
pub(super) const SEAM: Length = Length(2);

/// Each bend gets past a piece, so only a contrived level comes near this.
const MAX_BENDS: usize = 4096;

/// How a body deals with uneven ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Footwork {
    pub step_up: Length,
    pub corner_correction: Length,
    pub max_slope: SlopeLimit,
}

/// A body in the middle of a tick's move.
pub(crate) struct Sweep<'w> {
    pub near: Nearby<'w>,
    pub rect: Rect,
    pub path: Path,
    /// One-way solids and the tops of ladders do not hold it.
    pub passes_platforms: bool,
    /// It is on its way up, and so neither rides, steps up nor keeps to slopes.
    pub rising: bool,
    pub(super) footwork: Footwork,
}

/// A body at some place, with what is needed to tell which pieces stop it there.
#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    pub pieces: &'a [Piece],
    pub rect: Rect,
    pub max_slope: SlopeLimit,
    pub passes_platforms: bool,
}

impl<'a> Probe<'a> {
    /// How far the body can go before `piece` stops it, if it does.
    #[inline(always)]
    pub fn gap(&self, piece: &Piece, direction: Direction) -> Option<Length> {
        let gap = piece.shape.gap(self.rect, direction)?;
        (piece.is_solid() || self.platform_stops(piece, direction)).then_some(gap)
    }

    /// Whether a piece that is open from below is in the way of a body that is heading for it.
    fn platform_stops(self, piece: &Piece, direction: Direction) -> bool {
        match direction {
            Direction::Up => false,
            Direction::Down => self.is_platform(piece),
            Direction::Left | Direction::Right => {
                self.is_platform(piece) && self.meets_ramp(piece, Face::Top, direction)
            }
        }
    }

    /// Whether the top of a piece that is open from below holds the body.
    pub fn is_platform(&self, piece: &Piece) -> bool {
        let top = piece.bounds().min.y;
        let carries_on_up = |other: &Piece| {
            let bounds = other.bounds();
            other.kind == SolidKind::Ladder
                && (bounds.min.y < top && top <= bounds.max.y + SEAM)
                && bounds.span(Axis::X).overlaps(piece.bounds().span(Axis::X))
                && bounds.span(Axis::X).overlaps(self.rect.span(Axis::X))
        };
        match piece.kind {
            _ if self.passes_platforms => false,
            SolidKind::Solid => false,
            SolidKind::OneWay => true,
            SolidKind::Ladder => !self.pieces.iter().any(carries_on_up),
        }
    }

    /// How far the body can go, up to `limit`.
    #[inline(always)]
    pub fn clearance(&self, direction: Direction, limit: Length) -> Length {
        let mut clearance = limit;
        for piece in self.pieces {
            clearance = self
                .gap(piece, direction)
                .map_or(clearance, |gap| gap.min(clearance));
        }
        clearance
    }

    /// Whether `piece` stops the body from going any way at all in `direction`.
    #[inline(always)]
    fn touches(&self, piece: &Piece, direction: Direction) -> bool {
        self.gap(piece, direction) == Some(Length::ZERO)
    }

    /// Whether the body stands on `piece` and does not slip off.
    #[inline(always)]
    fn stands_on(&self, piece: &Piece) -> bool {
        self.touches(piece, Direction::Down) && !self.slips_on(piece, Face::Top)
    }

    /// The pieces that it [`touches`](Self::touches).
    #[inline]
    pub fn touching(self, direction: Direction) -> impl Iterator<Item = &'a Piece> {
        (self.pieces.iter()).filter(move |piece| self.touches(piece, direction))
    }

    /// The pieces that it [`stands_on`](Self::stands_on).
    #[inline]
    pub fn floors(self) -> impl Iterator<Item = &'a Piece> {
        self.pieces
            .iter()
            .filter(move |piece| self.stands_on(piece))
    }

    /// How much of the body's width lies over or under `piece`.
    pub fn contact_width(&self, piece: &Piece) -> Length {
        piece.bounds().span(Axis::X).shared(self.rect.span(Axis::X))
    }

    /// Of the pieces that count, the one that has most of the body's width.
    #[inline(always)]
    fn widest(&self, counts: impl Fn(&Piece) -> bool) -> Option<SolidId> {
        let rank = |piece: &Piece| (Reverse(self.contact_width(piece)), piece.id);
        let mut best: Option<&Piece> = None;
        for piece in self.pieces {
            if counts(piece) && best.is_none_or(|best| rank(piece) < rank(best)) {
                best = Some(piece);
            }
        }
        best.map(|piece| piece.id)
    }

    #[inline]
    pub fn is_free(&self) -> bool {
        !self.pieces.iter().any(|piece| piece.blocks(self.rect))
    }
}

impl<'w> Sweep<'w> {
    /// Call [`look_ahead`](Self::look_ahead) next, once it is in its place: it is too large to move for nothing.
    #[inline]
    pub fn new(body: &Body, scene: Scene<'w>) -> Self {
        Self {
            near: Nearby::new(scene),
            rect: body.rect,
            path: Path::at(body.rect),
            passes_platforms: false,
            rising: body.velocity.y < Length::ZERO,
            footwork: body.footwork,
        }
    }

    /// Finds the pieces that `body` is likely to meet.
    #[inline]
    pub fn look_ahead(&mut self, body: &Body) {
        let mut expected = body.rect.swept(body.velocity);
        if body.contacts.grounded() {
            expected.max.y += body.footwork.ground_reach(body.velocity.x.abs());
        }
        self.near.look(expected);
    }

    /// The body as if at `rect`, with all that it could meet by moving up to `reach`.
    #[inline(always)]
    pub(super) fn probe_at(&mut self, rect: Rect, reach: Vec2) -> Probe<'_> {
        Probe {
            pieces: self.near.around(rect.swept(reach)),
            rect,
            max_slope: self.footwork.max_slope,
            passes_platforms: self.passes_platforms,
        }
    }

    /// The body where it is, with all that it touches.
    #[inline]
    pub(super) fn probe(&mut self) -> Probe<'_> {
        self.probe_at(self.rect, Vec2::ZERO)
    }

    /// How far a body at `rect` can go straight in `direction`, up to `limit`.
    #[inline(always)]
    pub(super) fn clearance(&mut self, rect: Rect, direction: Direction, limit: Length) -> Length {
        self.probe_at(rect, direction.offset(limit))
            .clearance(direction, limit)
    }

    #[inline]
    pub(super) fn shift(&mut self, offset: Vec2) {
        if offset != Vec2::ZERO {
            self.rect = self.rect.translated(offset);
            self.path.push(self.rect.min);
        }
    }

    /// Goes straight in `direction` until something is in the way. Gives the distance that is left.
    #[inline(always)]
    fn go(&mut self, direction: Direction, distance: Length) -> Length {
        let free = self.clearance(self.rect, direction, distance);
        self.shift(direction.offset(free));
        distance - free
    }

    /// Goes `distance` in `direction`, along slopes and past small obstacles. False if it was stopped.
    #[inline(always)]
    pub(super) fn slide(&mut self, direction: Direction, distance: Length) -> bool {
        let left = self.go(direction, distance);
        left == Length::ZERO || self.get_past(direction, left)
    }

    fn get_past(&mut self, direction: Direction, mut left: Length) -> bool {
        for _ in 0..MAX_BENDS {
            let Some(covered) = self
                .glide(direction, left)
                .or_else(|| self.dodge(direction))
            else {
                return false;
            };
            left -= covered.min(left);
            left = self.go(direction, left);
            if left == Length::ZERO {
                return true;
            }
        }
        false
    }

    /// Lets a belt or a wind carry the body, as far as the solids allow.
    #[inline]
    pub fn drift(&mut self, push: Vec2) {
        if push != Vec2::ZERO {
            self.be_carried(push);
        }
    }

    fn be_carried(&mut self, push: Vec2) {
        if let Some(side) = Side::of(push.x) {
            self.walk(side, push.x.abs());
        }
        self.go(Direction::of(Axis::Y, push.y), push.y.abs());
    }

    /// Goes down by `distance`, and gives what the body then stands on.
    #[inline]
    pub(super) fn fall(&mut self, distance: Length) -> Option<SolidId> {
        let gap = self.clearance(self.rect, Direction::Down, distance + Length::UNIT);
        self.shift(Direction::Down.offset(gap.min(distance)));
        if gap > distance {
            return None;
        }
        let (floor, left) = (self.floor(), distance - gap);
        if floor.is_some() || left == Length::ZERO {
            return floor;
        }
        if self.get_past(Direction::Down, left) {
            return self.floor();
        }
        // Wedged between steep faces is as good as standing: there would be no other way out.
        let probe = self.probe();
        probe.widest(|piece| probe.touches(piece, Direction::Down))
    }

    #[inline]
    pub fn floor(&mut self) -> Option<SolidId> {
        let probe = self.probe();
        probe.widest(|piece| probe.stands_on(piece))
    }

    pub(super) fn roof(&mut self) -> Option<SolidId> {
        let probe = self.probe();
        probe.widest(|piece| probe.touches(piece, Direction::Up))
    }

    /// Whether the body stands on nothing but what it could drop through.
    pub fn is_on_platform(&mut self) -> bool {
        let probe = self.probe();
        probe.floors().next().is_some() && !probe.floors().any(Piece::is_solid)
    }

    /// Puts the body's feet just under the platform that it stands on, which then no longer holds it.
    pub fn sink(&mut self) {
        let passed = std::mem::replace(&mut self.passes_platforms, true);
        self.go(Direction::Down, SEAM + Length::UNIT);
        self.passes_platforms = passed;
    }

    /// Whether there is a wall to hold on to within `reach`. The world's edges give no hold.
    pub fn has_wall(&mut self, side: Side, reach: Length) -> bool {
        let direction = Direction::from(side);
        let probe = self.probe_at(self.rect, direction.offset(reach));
        probe.pieces.iter().any(|piece| {
            piece.is_solid()
                && piece.id != SolidId::EDGE
                && probe.gap(piece, direction).is_some_and(|gap| gap <= reach)
                && !probe.meets_ramp(piece, Face::Top, direction)
                && !probe.meets_ramp(piece, Face::Bottom, direction)
        })
    }
}
