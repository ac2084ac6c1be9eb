//! Turns the places where the player stood into the floors that they stood on.

use jumpline_physics::{Length, Rect, Vec2};

use super::places::Places;
use super::report::Surface;
use super::survey::Survey;
use crate::State;

/// The floor under every place, in as few stretches as will do.
pub(super) fn under(survey: &Survey<'_>, places: &Places) -> Vec<Surface> {
    let mut stretches = Vec::new();
    for place in places
        .nodes()
        .iter()
        .filter(|place| place.state.is_grounded())
    {
        underfoot(survey, &place.state, &mut stretches);
    }
    // Level stretches of one height follow each other, from left to right.
    stretches.sort_unstable_by_key(|s| (s.left.y != s.right.y, s.left.y, *s));
    stretches.dedup_by(|next, kept| {
        let is_level = [next.left.y, next.right.y, kept.right.y] == [kept.left.y; 3];
        let joins = is_level && next.left.x <= kept.right.x;
        if joins {
            kept.right.x = kept.right.x.max(next.right.x);
        }
        joins || next == kept
    });
    stretches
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
            let top = top_of(piece.corners());
            let beneath = top.between(body.min.x, body.max.x);
            let height = beneath.left.y.min(beneath.right.y);
            let bears =
                beneath.left.x < beneath.right.x && (height - body.max.y).abs() <= Length::PIXEL;
            if !bears || piece.is_moving() != offset.is_some() {
                return;
            }
            let stretch = top.between(body.min.x - margin, body.max.x + margin);
            let offset = offset.unwrap_or_default();
            stretches.push(Surface {
                left: stretch.left - offset,
                right: stretch.right - offset,
            });
        });
}

/// The upper edge of a trapezoid with upright sides.
fn top_of(corners: [Vec2; 4]) -> Surface {
    let [first, ..] = corners;
    let left = corners.into_iter().min_by_key(|c| (c.x, c.y));
    let right = corners.into_iter().min_by_key(|c| (-c.x, c.y));
    Surface {
        left: left.unwrap_or(first),
        right: right.unwrap_or(first),
    }
}

impl Surface {
    /// The part of it from `from` to `to`.
    fn between(self, from: Length, to: Length) -> Self {
        let Self { left, right } = self;
        let at = |x: Length| {
            let x = x.clamp(left.x, right.x);
            let rise = i128::from((right.y - left.y).0) * i128::from((x - left.x).0);
            let run = i128::from((right.x - left.x).0).max(1);
            Vec2::new(x, left.y + Length((rise / run) as i64))
        };
        Self {
            left: at(from),
            right: at(to),
        }
    }
}
