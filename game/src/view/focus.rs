//! What a mode asks of the camera.

use jumpline_level::level::Point;

/// What a mode wants the camera to show.
#[derive(Clone, Copy, Debug)]
pub(super) struct Focus {
    pub(super) at: Point,
    /// 1 shows the level's view size; 0.5 shows twice as much each way.
    pub(super) zoom: f64,
    /// How far ahead of `at` to look.
    pub(super) lead: Point,
}
