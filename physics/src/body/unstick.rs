//! Freeing a body that starts inside a solid.

use super::sweep::Sweep;
use crate::geometry::{Axis, Direction};
use crate::{Length, Piece, Rect, Vec2};

/// How far `rect` must go in `direction` to be out of `piece`, if it is inside it.
fn depth(piece: &Piece, rect: Rect, direction: Direction) -> Option<Length> {
    let axis = direction.axis();
    let span = piece.blocks(rect).then(|| piece.shape.span(axis, rect))??;
    Some(-span.gap_to(rect.span(axis), direction))
}

impl Sweep<'_> {
    /// Takes the shortest way out of the solids, up to half the body's size. False if there is none.
    #[inline]
    pub(super) fn unstick(&mut self) -> bool {
        self.probe().is_free()
            || self
                .shortest_way_out()
                .inspect(|&offset| self.shift(offset))
                .is_some()
    }

    #[cold]
    fn shortest_way_out(&mut self) -> Option<Vec2> {
        let rect = self.rect;
        // In a corner, the way out is sideways from the wall and then up or down from the rest.
        let mut sideways = vec![Length::ZERO];
        for side in [Direction::Left, Direction::Right] {
            let depths = self
                .probe()
                .pieces
                .iter()
                .filter_map(|piece| depth(piece, rect, side));
            sideways.extend(
                depths
                    .filter(|&depth| depth <= rect.width() / 2)
                    .map(|depth| depth * side.sign()),
            );
            sideways.extend(
                self.way_out(rect, side, rect.width() / 2)
                    .map(|depth| depth * side.sign()),
            );
        }
        sideways.sort_unstable();
        sideways.dedup();

        let ways = sideways
            .into_iter()
            .flat_map(|x| [(x, Direction::Up), (x, Direction::Down)]);
        let offsets = ways.filter_map(|(x, direction)| {
            let aside = Axis::X.offset(x);
            Some(
                aside
                    + direction.offset(self.way_out(
                        rect.translated(aside),
                        direction,
                        rect.height() / 2,
                    )?),
            )
        });
        offsets.min_by_key(|offset| (offset.x.abs() + offset.y.abs(), offset.y))
    }

    /// How far `rect` must go in `direction` to be inside nothing, if that is within `limit`.
    pub(super) fn way_out(
        &mut self,
        rect: Rect,
        direction: Direction,
        limit: Length,
    ) -> Option<Length> {
        let mut distance = Length::ZERO;
        while distance <= limit {
            let moved = rect.moved(direction, distance);
            match self
                .near
                .around(moved)
                .iter()
                .filter_map(|piece| depth(piece, moved, direction))
                .max()
            {
                Some(depth) => distance += depth,
                None => return Some(distance),
            }
        }
        None
    }
}
