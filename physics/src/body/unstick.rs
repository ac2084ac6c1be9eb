//! Freeing a body that starts inside a solid.

use super::sweep::Sweep;
use crate::geometry::{Axis, Direction};
use crate::{Length, Piece, Rect, Vec2};

/// A body that is put down inside a mover looks this many times its own size away for room.
const MOVER_REACH: i64 = 64;

/// How far `rect` must go in `direction` to be out of `piece`, if it is inside it.
fn depth(piece: &Piece, rect: Rect, direction: Direction) -> Option<Length> {
    let axis = direction.axis();
    let span = piece.blocks(rect).then(|| piece.shape.span(axis, rect))??;
    Some(-span.gap_to(rect.span(axis), direction))
}

fn deepest(pieces: &[Piece], rect: Rect, direction: Direction) -> Option<Length> {
    let depths = pieces
        .iter()
        .filter_map(|piece| depth(piece, rect, direction));
    depths.max()
}

/// How far `rect` must go in `direction` to have no depth left, if that is within `limit`.
fn distance_out(
    rect: Rect,
    direction: Direction,
    limit: Length,
    mut depth_at: impl FnMut(Rect) -> Option<Length>,
) -> Option<Length> {
    let mut distance = Length::ZERO;
    while distance <= limit {
        match depth_at(rect.moved(direction, distance)) {
            Some(depth) => distance += depth,
            None => return Some(distance),
        }
    }
    None
}

/// The shortest offset within `limit` that takes `rect` out of `pieces`.
///
/// In a corner, the way out is sideways from the wall and then up or down from the rest. `sideways`
/// has offsets to try besides those that just clear a piece.
pub(super) fn shortest_way_out(
    pieces: &[Piece],
    rect: Rect,
    limit: Vec2,
    mut sideways: Vec<Length>,
) -> Option<Vec2> {
    let way_out = |rect, direction: Direction| {
        let depth_at = |moved| deepest(pieces, moved, direction);
        distance_out(rect, direction, limit[direction.axis()], depth_at)
    };
    sideways.push(Length::ZERO);
    for side in [Direction::Left, Direction::Right] {
        let depths = pieces.iter().filter_map(|piece| depth(piece, rect, side));
        let depths = depths.filter(|&depth| depth <= limit.x);
        sideways.extend(depths.chain(way_out(rect, side)).map(|x| x * side.sign()));
    }
    sideways.sort_unstable();
    sideways.dedup();

    let ways = sideways
        .into_iter()
        .flat_map(|x| [(x, Direction::Up), (x, Direction::Down)]);
    let offsets = ways.filter_map(|(x, direction)| {
        let aside = Axis::X.offset(x);
        Some(aside + direction.offset(way_out(rect.translated(aside), direction)?))
    });
    offsets.min_by_key(|offset| (offset.x.abs() + offset.y.abs(), offset.y))
}

impl Sweep<'_> {
    /// Takes the shortest way out of the solids, up to half the body's size. False if there is none.
    #[inline]
    pub(super) fn unstick(&mut self) -> bool {
        self.probe().is_free() || self.leave(|_| true)
    }

    #[cold]
    fn leave(&mut self, counts: impl Fn(&Piece) -> bool) -> bool {
        let limit = Vec2::new(self.rect.width() / 2, self.rect.height() / 2);
        let around = self.rect.swept(limit).swept(-limit);
        let mut pieces = self.near.around(around).to_vec();
        pieces.retain(counts);
        let way = shortest_way_out(&pieces, self.rect, limit, Vec::new());
        way.inspect(|&offset| self.shift(offset)).is_some()
    }

    /// Goes straight out of the movers that cover the body, however deep, by choice onto a floor.
    ///
    /// It crosses no fixed solid. False if there is no such way, or if left is as good as right.
    #[cold]
    pub(super) fn leave_movers(&mut self) -> bool {
        let start = self.rect;
        if !self.leave(|piece| !piece.moving) {
            return false;
        }
        let mut ways = Vec::from_iter(
            [
                Direction::Up,
                Direction::Left,
                Direction::Right,
                Direction::Down,
            ]
            .into_iter()
            .filter_map(|direction| self.way_past_movers(direction)),
        );
        ways.sort_unstable();
        match ways[..] {
            [(rank, _), (next, _), ..] if rank == next => {}
            [(_, offset), ..] => {
                self.shift(offset);
                return true;
            }
            [] => {}
        }
        self.rect = start;
        false
    }

    /// The offset to the first room in `direction`, after its rank: the lower the better.
    fn way_past_movers(&mut self, direction: Direction) -> Option<((bool, Length, Length), Vec2)> {
        let rect = self.rect;
        let limit = rect.width().max(rect.height()) * MOVER_REACH;
        let distance = self.way_out(rect, direction, limit)?;
        let offset = direction.offset(distance);
        let is_in_the_way = |piece: &Piece| {
            let gap = piece.shape.gap(rect, direction);
            piece.is_solid() && !piece.moving && gap.is_some_and(|gap| gap < distance)
        };
        let passed = self.near.around(rect.swept(offset));
        if passed.iter().any(is_in_the_way) {
            return None;
        }
        let there = self.probe_at(rect.translated(offset), Vec2::ZERO);
        let is_in_the_air = there.floors().next().is_none();
        Some(((is_in_the_air, distance, offset.y), offset))
    }

    /// How far `rect` must go in `direction` to be inside nothing, if that is within `limit`.
    pub(super) fn way_out(
        &mut self,
        rect: Rect,
        direction: Direction,
        limit: Length,
    ) -> Option<Length> {
        distance_out(rect, direction, limit, |moved| {
            deepest(self.near.around(moved), moved, direction)
        })
    }
}
