//! Getting past what only just blocks a move: a low step, or the corner of an opening.

use super::sweep::{SEAM, Sweep};
use crate::geometry::{Axis, Direction, Face};
use crate::{Length, Rect, Vec2};

impl Sweep<'_> {
    /// Moves aside so that the body can go on in `direction`. Gives how far on that took it.
    pub(super) fn dodge(&mut self, direction: Direction) -> Option<Length> {
        let (aside, ahead) = match direction {
            Direction::Left | Direction::Right => self.step(direction)?,
            Direction::Up => (self.way_round_corner(direction)?, Length::ZERO),
            Direction::Down => return None,
        };
        self.shift(aside);
        self.shift(direction.offset(ahead));
        Some(ahead)
    }

    /// The way up onto the step ahead and the distance to its edge, if it is low and has headroom.
    fn step(&mut self, direction: Direction) -> Option<(Vec2, Length)> {
        if self.rising || self.floor().is_none() {
            return None;
        }
        let (rise, run) = self.edge_of_step(direction)?;
        let raised = self.rect.moved(Direction::Up, rise);
        let has_room = rise > Length::ZERO
            && self.clearance(self.rect, Direction::Up, rise) == rise
            && self.clearance(raised, direction, run) == run;
        has_room.then(|| (Direction::Up.offset(rise), run))
    }

    /// The rise and the run to the first place ahead that the body could stand on.
    fn edge_of_step(&mut self, direction: Direction) -> Option<(Length, Length)> {
        let mut run = Length::UNIT;
        loop {
            let ahead = self.rect.moved(direction, run);
            let rise = self.way_out(ahead, Direction::Up, self.footwork.step_up.max(SEAM))?;
            let there = self.probe_at(ahead.moved(Direction::Up, rise), Vec2::ZERO);
            // A riser that was drawn by hand leans, and its edge is then at its tip.
            let risers = there.touching(Direction::Down).filter(|piece| {
                piece.shape.tip(Face::Top).map(Direction::from) == Some(direction)
                    && there.slips_on(piece, Face::Top)
            });
            match risers
                .map(|riser| {
                    riser
                        .shape
                        .distance_to_tip(Face::Top, there.rect.span(Axis::X))
                })
                .max()
            {
                Some(distance) => run += distance + Length::UNIT,
                None => return Some((rise, run)),
            }
        }
    }

    /// Nudges the body off the solid lip of a hole, if it then stands as `fits` asks.
    pub fn enter_hole(&mut self, fits: impl FnOnce(&mut Self, Rect) -> bool) -> bool {
        let passed = std::mem::replace(&mut self.passes_platforms, true);
        let way = self.way_round_corner(Direction::Down);
        self.passes_platforms = passed;
        let way = way.filter(|&aside| fits(self, self.rect.translated(aside)));
        way.inspect(|&aside| self.shift(aside)).is_some()
    }

    /// The shorter way sideways from what is `ahead`. With two equal ways there is no corner.
    fn way_round_corner(&mut self, ahead: Direction) -> Option<Vec2> {
        let [left, right] = [Direction::Left, Direction::Right].map(|side| self.nudge(side, ahead));
        match (left, right) {
            (Some(left), Some(right)) if left == right => None,
            (Some(left), Some(right)) if right < left => Some(Direction::Right.offset(right)),
            (Some(left), _) => Some(Direction::Left.offset(left)),
            (None, right) => right.map(|right| Direction::Right.offset(right)),
        }
    }

    /// How far to `side` the body must go to be wholly clear of what is `ahead`, if it may.
    fn nudge(&mut self, side: Direction, ahead: Direction) -> Option<Length> {
        let (rect, limit, probe) = (self.rect, self.footwork.corner_correction, self.probe());
        let overlaps = probe.touching(ahead).map(|piece| {
            -piece
                .bounds()
                .span(side.axis())
                .gap_to(rect.span(side.axis()), side)
        });
        let distance = overlaps.max().filter(|&distance| distance <= limit)?;
        let is_open = self.clearance(rect, side, distance) == distance
            && self.clearance(rect.moved(side, distance), ahead, Length::PIXEL) == Length::PIXEL;
        is_open.then_some(distance)
    }
}
