//! Places for coins that a recorded run would collect.

use std::ops::RangeInclusive;

use jumpline_level::level::Point;
use jumpline_physics::{Length, Rect};

use crate::{Recording, Stage, Status};

/// However long the stretch, no more coins than this are laid at once.
const MOST_COINS: usize = 500;

/// The middles of coins `spacing` pixels apart along the player's path during `ticks`. Places
/// that already have a coin, or are passed twice, get none. Of a world, `stage` is the one [room](Stage::room) to fill.
pub fn coin_spots(
    stage: &Stage,
    recording: &Recording,
    ticks: RangeInclusive<u32>,
    spacing: f64,
) -> Vec<Point> {
    let trail = recording.trail();
    let stretch = *ticks.start() as usize..(*ticks.end() as usize + 1).min(trail.len());
    let waist = stage.settings().movement.player_height.px() / 2.0;
    let spacing = spacing.max(1.0);
    let (mut spots, mut ahead) = (Vec::new(), spacing);
    for pair in trail.get(stretch).unwrap_or_default().windows(2) {
        if pair
            .iter()
            .any(|point| point.status == Status::Dead || point.room != stage.room_id())
        {
            continue;
        }
        let [from, to] = [pair[0], pair[1]]
            .map(|point| point.position.px())
            .map(|[x, y]| [x, y - waist]);
        let length = distance(from, to);
        while ahead <= length && spots.len() < MOST_COINS {
            let spot = [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * (ahead / length));
            if is_free(stage, &spots, spot, spacing * 0.6) {
                spots.push(spot);
            }
            ahead += spacing;
        }
        ahead -= length;
    }
    spots
}

fn distance(from: Point, to: Point) -> f64 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

fn is_free(stage: &Stage, laid: &[Point], spot: Point, clearance: f64) -> bool {
    let around =
        Rect::from_px(spot[0], spot[1], 0.0, 0.0).expanded(Length::from_px(clearance / 2.0));
    let mut is_taken = laid.iter().any(|&other| distance(other, spot) < clearance);
    stage.entities_in(around, |entity| {
        let progress = &entity.parts.progress;
        is_taken |= (progress.coins > 0 || progress.wins) && entity.bounds.touches(around);
    });
    !is_taken && spot[1] < stage.bounds().max.y.px()
}
