//! Turns the places where the player stood into the floors that they stood on.

use jumpline_level::world::RoomId;
use jumpline_physics::{Length, Rect, Vec2};

use super::survey::Survey;
use super::trail::Node;
use crate::State;

/// Slopes are told apart to one part in this many, which the usual ones divide.
const SLOPE_STEPS: f64 = 240.0;

/// A straight stretch of floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Surface {
    /// The room that a player on it is in, and that measures it.
    pub room: RoomId,
    /// Its left end.
    pub left: Vec2,
    /// Its right end.
    pub right: Vec2,
}

/// The floor under every place, in as few stretches as will do.
pub(super) fn under<'n>(
    survey: &Survey<'_>,
    places: impl IntoIterator<Item = &'n Node>,
) -> Vec<Surface> {
    let mut stretches = Vec::new();
    for place in places.into_iter().filter(|place| place.state.is_grounded()) {
        underfoot(survey, &place.state, &mut stretches);
    }
    joined(stretches)
}

/// The same floors, in as few stretches as will do.
pub(super) fn joined(mut stretches: Vec<Surface>) -> Vec<Surface> {
    // The stretches of one line follow each other, from left to right.
    stretches.sort_by_cached_key(|it| (it.line(), *it));
    stretches.dedup_by(|next, kept| {
        let joins = next.line() == kept.line() && next.left.x <= kept.right.x;
        if joins && next.right.x > kept.right.x {
            kept.right = next.right;
        }
        joins
    });
    stretches
}

/// What is left of `floors` once those that are `taken` are left out.
pub(super) fn without(floors: Vec<Surface>, taken: &[Surface]) -> Vec<Surface> {
    taken.iter().fold(floors, |floors, other| {
        let is_in_line = |it: &Surface| {
            it.room == other.room
                && [it.left, it.right]
                    .iter()
                    .all(|end| (other.height_at(end.x) - end.y).abs() <= Length::PIXEL)
        };
        let parts = floors.into_iter().flat_map(|it| match is_in_line(&it) {
            true => [
                it.between(it.left.x, other.left.x),
                it.between(other.right.x, it.right.x),
            ],
            false => [it, it.between(it.left.x, it.left.x)],
        });
        parts.filter(|it| it.left.x < it.right.x).collect()
    })
}

/// Adds the tops of the solids that the player stands on, and as far to either side as the next place.
fn underfoot(survey: &Survey<'_>, state: &State, stretches: &mut Vec<Surface>) {
    let (body, margin) = (survey.body(state), survey.scale.cell / 2);
    let offset = survey.movers.carrier(state).map(|carrier| carrier.offset);
    let Some(view) = state.view(survey.stage) else {
        return;
    };
    let soles = Rect::from_corners(Vec2::new(body.min.x, body.max.y), body.max);
    view.scene()
        .pieces_in(soles.expanded(Length::PIXEL), |piece| {
            let top = top_of(state.room(), piece.corners());
            if !top.bears(body) || piece.is_moving() != offset.is_some() {
                return;
            }
            let stretch = top.between(body.min.x - margin, body.max.x + margin);
            stretches.push(stretch.translated(-offset.unwrap_or_default()));
        });
}

/// The upper edge of a trapezoid with upright sides.
pub(super) fn top_of(room: RoomId, corners: [Vec2; 4]) -> Surface {
    let [first, ..] = corners;
    let left = corners.into_iter().min_by_key(|c| (c.x, c.y));
    let right = corners.into_iter().min_by_key(|c| (-c.x, c.y));
    Surface {
        room,
        left: left.unwrap_or(first),
        right: right.unwrap_or(first),
    }
}

impl Surface {
    /// The same for stretches that lie on one line, but for rounding. Level ones come first.
    fn line(self) -> (bool, RoomId, i64, i64) {
        let ([x, y], [across, down]) = (self.left.px(), (self.right - self.left).px());
        if down == 0.0 {
            return (false, self.room, 0, self.left.y.0);
        }
        let slope = (down / across * SLOPE_STEPS).round();
        (
            true,
            self.room,
            slope as i64,
            (y - x * slope / SLOPE_STEPS).round() as i64,
        )
    }

    /// The height at `x` of the line that it lies on.
    pub(super) fn height_at(self, x: Length) -> Length {
        let Self { left, right, .. } = self;
        if left.y == right.y {
            return left.y;
        }
        let rise = i128::from((right.y - left.y).0) * i128::from((x - left.x).0);
        let drop = rise / i128::from((right.x - left.x).0).max(1);
        left.y + Length(drop.clamp((-Length::LIMIT.0).into(), Length::LIMIT.0.into()) as i64)
    }

    /// The part of it from `from` to `to`.
    pub(super) fn between(self, from: Length, to: Length) -> Self {
        let at = |x: Length| {
            let x = x.clamp(self.left.x, self.right.x);
            Vec2::new(x, self.height_at(x))
        };
        Self {
            left: at(from),
            right: at(to),
            ..self
        }
    }

    pub(super) fn translated(self, offset: Vec2) -> Self {
        Self {
            left: self.left + offset,
            right: self.right + offset,
            ..self
        }
    }

    /// Whether a body stands on it.
    pub(super) fn bears(self, body: Rect) -> bool {
        let beneath = self.between(body.min.x, body.max.x);
        let height = beneath.left.y.min(beneath.right.y);
        beneath.left.x < beneath.right.x && (height - body.max.y).abs() <= Length::PIXEL
    }
}
