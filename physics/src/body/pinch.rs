//! Whether a body that seems to be crushed really has no room.
//!
//! Riding takes the movers along x and then along y, which is quick, but sends a diagonal one round
//! a corner that it never visits. So before a crush counts, the tick is played again with each mover
//! on its straight way, a little at a time, and the body slipping into whatever room is beside it.

use super::sweep::Sweep;
use super::unstick::shortest_way_out;
use crate::geometry::WHOLE_MOVE;
use crate::{Length, Piece, Rect, Vec2};

/// A pinched body slips by up to this part of its size at once.
const SLIP_DIVISOR: i64 = 8;
/// How many steps a mover takes to cover that distance. A wedge shallower than this crushes.
const STEPS_PER_SLIP: i64 = 8;
/// Enough to be pushed sixty times the body's size within the tick.
const MAX_STEPS: usize = 4096;
const WHOLE_TICK: Length = Length(WHOLE_MOVE as i64);

/// How far `piece` has still to go when `time` of the tick has passed.
fn still_to_go(piece: &Piece, time: Length) -> Vec2 {
    piece.velocity.scaled(WHOLE_TICK - time, WHOLE_TICK)
}

/// The time at which `piece` has come `step` into a body at `rect`, if it meets it after `time`.
fn next_contact(piece: &Piece, rect: Rect, time: Length, step: Length) -> Option<Length> {
    let speed = piece.velocity.x.abs().max(piece.velocity.y.abs());
    if !piece.is_solid() || speed == Length::ZERO {
        return None;
    }
    let rest = still_to_go(piece, time);
    let entry = piece.shape.entry(rect.translated(rest), -rest)?;
    let until_entry = (WHOLE_TICK - time).scaled(Length(entry as i64), WHOLE_TICK);
    Some(time + until_entry + WHOLE_TICK.scaled_up(step.min(speed), speed))
}

impl Sweep<'_> {
    /// Where a body that began the tick at `rect` ends up, unless it runs out of room on the way.
    #[cold]
    pub(super) fn slip_free(&mut self, mut rect: Rect) -> Option<Rect> {
        let slip = rect.width().min(rect.height()) / SLIP_DIVISOR;
        let step = (slip / STEPS_PER_SLIP).max(Length::UNIT);
        let mut time = Length::ZERO;
        for _ in 0..MAX_STEPS {
            let pieces = self.near.around(rect.expanded(slip));
            let contacts = pieces
                .iter()
                .filter_map(|piece| next_contact(piece, rect, time, step));
            let Some(contact) = contacts.min() else {
                return Some(rect);
            };
            time = contact.min(WHOLE_TICK);
            let at_that_time = |piece: &Piece| Piece {
                shape: piece.shape.translated(-still_to_go(piece, time)),
                ..*piece
            };
            let pieces = Vec::from_iter(pieces.iter().map(at_that_time));
            // Between two slopes, the room may be further along than either of them reaches.
            let sideways = (-STEPS_PER_SLIP..=STEPS_PER_SLIP).map(|steps| step * steps);
            let limit = Vec2::new(slip, slip);
            rect = rect.translated(shortest_way_out(&pieces, rect, limit, sideways.collect())?);
        }
        None
    }
}
