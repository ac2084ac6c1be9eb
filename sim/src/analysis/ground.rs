//! Where the player can stand.

use jumpline_level::level::Point;
use jumpline_physics::{Length, Piece, Rect, Vec2};

use crate::{Stage, State};

/// The place to stand, as things are `now`, that is nearest to `point`, straight above or below it and within `reach`.
pub fn footing(stage: &Stage, point: Point, reach: f64, now: &State) -> Option<Vec2> {
    let (at, reach) = (Vec2::from_px(point[0], point[1]), Length::from_px(reach));
    let size = stage.room_of(now).settings().movement.size();
    let soles = Rect::from_feet(at, Vec2::new(size.x, Length::ZERO));
    let column = Rect::from_corners(
        Vec2::new(soles.min.x, at.y - reach),
        Vec2::new(soles.max.x, at.y + reach),
    );
    let mut heights = Vec::new();
    let view = now.view(stage)?;
    (view.scene()).pieces_in(column, |piece| heights.extend(top_under(piece, soles)));
    heights.retain(|&y| (y - at.y).abs() <= reach);
    heights.sort_unstable_by_key(|&y| ((y - at.y).abs(), y));
    heights.dedup();
    heights.into_iter().find_map(|y| {
        // Put down on a slope, the player settles by the rounding of its height.
        let state = now.put_at(stage, Vec2::new(at.x, y));
        let feet = state.position();
        let stays = feet.x == at.x && (feet.y - y).abs() < Length::PIXEL;
        (state.is_grounded() && stays).then_some(feet)
    })
}

/// The highest that a piece reaches between the ends of `soles`, erring into it.
fn top_under(piece: Piece, soles: Rect) -> Option<Length> {
    let (bounds, corners) = (piece.bounds(), piece.corners());
    let (from, to) = (bounds.min.x.max(soles.min.x), bounds.max.x.min(soles.max.x));
    if from >= to {
        return None;
    }
    let top_at = |x| {
        corners
            .iter()
            .filter(|corner| corner.x == x)
            .map(|corner| corner.y)
            .min()
    };
    let (left, right) = (top_at(bounds.min.x)?, top_at(bounds.max.x)?);
    let height_at = |x: Length| {
        let share = (x - bounds.min.x).0 as f64 / bounds.width().0 as f64;
        left + Length(((right - left).0 as f64 * share).ceil() as i64)
    };
    Some(height_at(from).min(height_at(to)))
}

/// Whether two players who have landed are on one surface: the same mover, or ground that can be
/// walked from one to the other.
pub(super) fn same_surface(stage: &Stage, one: &State, other: &State) -> bool {
    let floor = |state: &State| state.platformer()?.controller().contacts().floor;
    let (from, to) = (one.position(), other.position_from(stage, one.room()));
    let mut rides = false;
    let around = Rect::from_corners(from, from).expanded(stage.settings().movement.player_width);
    stage
        .room_of(one)
        .world()
        .movers_in(around, |id, _| rides |= Some(id) == floor(one));
    if rides {
        return floor(one) == floor(other);
    }
    if one.room() == other.room() {
        return is_walkable(stage, from, to, one);
    }
    // Each room knows the floor as far as its own edge.
    let (room, offset) = (
        stage.room_of(one).bounds(),
        stage.between(one.room(), other.room()),
    );
    let edge = Vec2::new(to.x.clamp(room.min.x, room.max.x), from.y);
    let reach = (edge.x - from.x).abs() + Length::PIXEL;
    footing(stage, edge.px(), reach.px(), one).is_some_and(|edge| {
        is_walkable(stage, from, edge, one)
            && is_walkable(stage, edge + offset, other.position(), other)
    })
}

fn is_walkable(stage: &Stage, from: Vec2, to: Vec2, now: &State) -> bool {
    const MOST_STRIDES: f64 = 256.0;
    let tuning = &stage.room_of(now).settings().movement;
    let ([from_x, mut y], [to_x, to_y]) = (from.px(), to.px());
    let distance = (to_x - from_x).abs();
    let strides = (distance / (tuning.player_width.px() / 4.0))
        .ceil()
        .clamp(1.0, MOST_STRIDES);
    // As much as a steep slope or a step can change the height in one stride.
    let rise = distance / strides * 1.5 + tuning.step_up.px() + 1.0;
    for stride in 1..=strides as u32 {
        let x = from_x + (to_x - from_x) * f64::from(stride) / strides;
        match footing(stage, [x, y], rise, now) {
            Some(feet) => y = feet.y.px(),
            None => return false,
        }
    }
    (y - to_y).abs() <= 1.0
}
