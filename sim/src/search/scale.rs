//! The measures of a search.

use jumpline_physics::{Length, Rect, Tuning, Vec2};

/// The sizes that make a search alike on an 8 px map and a 128 px one.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// The side of the coarsest bucket: 16 px with the presets on 32 px tiles.
    pub cell: Length,
    /// How high the player gets without touching anything.
    pub rise: Length,
    /// How far the player gets without touching anything.
    pub leap: Length,
    /// How many ticks that takes.
    pub airtime: i64,
}

impl Scale {
    pub fn of(tuning: &Tuning, tile: Length) -> Self {
        // A level may be odd in any one of these, and the middle one is still sensible.
        let body = tuning.player_width.max(tuning.player_height);
        let mut guesses = [tile / 2, body / 2, tuning.run_speed * 4];
        guesses.sort_unstable();

        let jumps = 1 + i64::from(tuning.air_jumps.min(3));
        let airtime = (2 * tuning.jump_speed.0 / tuning.gravity.0.max(1)).clamp(20, 240) * jumps;
        let dash = tuning.dash_speed * i64::from(tuning.dash_time) * i64::from(tuning.dash);
        Self {
            cell: guesses[1].max(Length::PIXEL / 2),
            rise: tuning.jump_height().min(Length::LIMIT) * jumps,
            leap: tuning.run_speed * airtime + dash,
            airtime,
        }
    }
}

/// How far apart two rectangles are along each axis: zero where they overlap.
pub(super) fn gap(a: Rect, b: Rect) -> Vec2 {
    let x = (a.min.x - b.max.x).max(b.min.x - a.max.x);
    let y = (a.min.y - b.max.y).max(b.min.y - a.max.y);
    Vec2::new(x.max(Length::ZERO), y.max(Length::ZERO))
}

/// The column and row of `point` in a grid of squares of side `cell`.
pub(super) fn cell_of(point: Vec2, cell: Length) -> [i64; 2] {
    [point.x.0.div_euclid(cell.0), point.y.0.div_euclid(cell.0)]
}
