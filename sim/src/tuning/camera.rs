//! How the camera follows the player. The simulation never reads it.

use super::{Key, Unit};

const FOLLOW: Key = Key::new(
    "View",
    "camera_follow",
    Unit::Ratio,
    0.1..=6.0,
    [1.0; 2],
    "How quickly the camera catches up with the player. At 6 it never lags.",
);
const LOOK_AHEAD: Key = Key::new(
    "View",
    "camera_look_ahead",
    Unit::Ratio,
    0.0..=0.35,
    [0.14; 2],
    "The share of the view's width that the camera looks ahead of a running player.",
);
const LOOK_DOWN: Key = Key::new(
    "View",
    "camera_look_down",
    Unit::Ratio,
    0.0..=0.35,
    [0.22; 2],
    "The share of the view's height that the camera looks down in a fast fall.",
);
const DEAD_WIDTH: Key = Key::new(
    "View",
    "camera_dead_zone_width",
    Unit::Pixels,
    0.0..=100_000.0,
    [0.0; 2],
    "The width of the box in which the player moves without moving the camera.",
);
const DEAD_HEIGHT: Key = Key::new(
    "View",
    "camera_dead_zone_height",
    Unit::Pixels,
    0.0..=100_000.0,
    [0.0; 2],
    "The height of the box in which the player moves without moving the camera.",
);

/// How the camera follows the player.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraTuning {
    /// How many times as quickly as usual it catches up.
    pub follow: f64,
    /// The shares of the view that it looks ahead in a run, and down in a fall.
    pub lead: [f64; 2],
    /// The width and the height within which the player does not move it, in pixels.
    pub dead_zone: [f64; 2],
}

impl CameraTuning {
    pub(super) const KEYS: &[Key] = &[FOLLOW, LOOK_AHEAD, LOOK_DOWN, DEAD_WIDTH, DEAD_HEIGHT];

    pub(super) fn from_values(value: impl Fn(&Key) -> f64) -> Self {
        Self {
            follow: value(&FOLLOW),
            lead: [value(&LOOK_AHEAD), value(&LOOK_DOWN)],
            dead_zone: [value(&DEAD_WIDTH), value(&DEAD_HEIGHT)],
        }
    }
}
