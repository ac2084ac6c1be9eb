//! Getting past what only just blocks a move: a low step, or the corner of a ceiling.

use super::sweep::{SEAM, Sweep};
use crate::geometry::{Direction, Face};
use crate::{Length, Vec2};

impl Sweep<'_> {
    /// Moves aside so that the body can go on in `direction`. False if it cannot.
    pub(super) fn dodge(&mut self, direction: Direction) -> bool {
        let offset = match direction {
            Direction::Left | Direction::Right => self.step(direction),
            Direction::Up => self.way_round_corner(),
            Direction::Down => None,
        };
        offset.inspect(|&offset| self.shift(offset)).is_some()
    }

    /// The way up onto the step ahead, if it is low enough, level enough and has headroom.
    fn step(&mut self, direction: Direction) -> Option<Vec2> {
        if self.rising {
            return None;
        }
        let ahead = self.rect.moved(direction, Length::UNIT);
        let rise = self.way_out(ahead, Direction::Up, self.footwork.step_up.max(SEAM))?;
        let on_step = self.probe_at(ahead.moved(Direction::Up, rise), Vec2::ZERO);
        let is_level = !on_step
            .touching(Direction::Down)
            .any(|piece| on_step.slips_on(piece, Face::Top));
        let can_step = rise > Length::ZERO
            && is_level
            && self.floor().is_some()
            && self.clearance(self.rect, Direction::Up, rise) == rise;
        can_step.then(|| Direction::Up.offset(rise))
    }

    /// The shorter way sideways from under what is overhead. With two equal ways there is no corner.
    fn way_round_corner(&mut self) -> Option<Vec2> {
        let [left, right] = [Direction::Left, Direction::Right].map(|side| self.nudge(side));
        match (left, right) {
            (Some(left), Some(right)) if left == right => None,
            (Some(left), Some(right)) if right < left => Some(Direction::Right.offset(right)),
            (Some(left), _) => Some(Direction::Left.offset(left)),
            (None, right) => right.map(|right| Direction::Right.offset(right)),
        }
    }

    /// How far to `side` the body must go to be wholly clear of what is overhead, if it may.
    fn nudge(&mut self, side: Direction) -> Option<Length> {
        let (rect, limit, probe) = (self.rect, self.footwork.corner_correction, self.probe());
        let overlaps = probe.touching(Direction::Up).map(|piece| {
            -piece
                .bounds()
                .span(side.axis())
                .gap_to(rect.span(side.axis()), side)
        });
        let distance = overlaps.max().filter(|&distance| distance <= limit)?;
        let is_open = self.clearance(rect, side, distance) == distance
            && self.clearance(rect.moved(side, distance), Direction::Up, Length::PIXEL)
                == Length::PIXEL;
        is_open.then_some(distance)
    }
}
