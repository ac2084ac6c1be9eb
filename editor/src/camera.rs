//! The mapping between the map and the screen.

use egui::{Pos2, Rect, Vec2, pos2};
use jumpline_level::level::{Bounds, Level};

use crate::Point;

const MIN_ZOOM: f64 = 1.0 / 512.0;
const MAX_ZOOM: f64 = 64.0;
/// Room left around whatever is fitted into the canvas, in points.
const MARGIN: f32 = 28.0;

/// Which part of the map a canvas shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point of the map in the middle of the canvas.
    pub center: Point,
    /// Points on the screen for each pixel of the map.
    pub zoom: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            center: [0.0; 2],
            zoom: 1.0,
        }
    }
}

impl Camera {
    /// Shows all of `area` in a canvas of this size.
    pub(crate) fn fitting(area: Bounds, size: Vec2) -> Self {
        let room = (size - Vec2::splat(2.0 * MARGIN)).max(Vec2::splat(MARGIN));
        let zoom = f64::min(
            f64::from(room.x) / area.width().max(1.0),
            f64::from(room.y) / area.height().max(1.0),
        );
        Self {
            center: area.center(),
            zoom: zoom.clamp(MIN_ZOOM, 8.0),
        }
    }

    /// The first view of a level: all of it if its tiles stay large enough to work on, or else
    /// the part around its spawn.
    pub(super) fn opening(level: &Level, size: Vec2) -> Self {
        let bounds = level.bounds();
        let zoom_for_tile =
            |points: f64| (points / level.tile_size()[1].max(1.0)).clamp(MIN_ZOOM, MAX_ZOOM);
        let whole = Self::fitting(bounds, size);
        if whole.zoom >= zoom_for_tile(12.0) {
            return Self {
                zoom: whole.zoom.min(zoom_for_tile(48.0)),
                ..whole
            };
        }
        let zoom = zoom_for_tile(24.0);
        let start = level.spawn().unwrap_or([bounds.min[0], bounds.max[1]]);
        let center = [0, 1].map(|axis| {
            let half = f64::from(size[axis] / 2.0 - MARGIN) / zoom;
            let (low, high) = (bounds.min[axis] + half, bounds.max[axis] - half);
            if low < high {
                start[axis].clamp(low, high)
            } else {
                whole.center[axis]
            }
        });
        Self { center, zoom }
    }

    /// Where a point of the map is in a canvas that fills `rect`.
    pub fn to_screen(self, rect: Rect, point: Point) -> Pos2 {
        let [x, y] = [0, 1].map(|axis| ((point[axis] - self.center[axis]) * self.zoom) as f32);
        pos2(x, y) + rect.center().to_vec2()
    }

    /// The point of the map under a position in a canvas that fills `rect`.
    pub fn to_world(self, rect: Rect, position: Pos2) -> Point {
        let offset = position - rect.center();
        [0, 1].map(|axis| self.center[axis] + f64::from(offset[axis]) / self.zoom)
    }

    /// The part of the map that a canvas which fills `rect` shows.
    pub(crate) fn visible(self, rect: Rect) -> Bounds {
        Bounds {
            min: self.to_world(rect, rect.min),
            max: self.to_world(rect, rect.max),
        }
    }

    /// Slides the map across the screen.
    pub(super) fn pan(&mut self, by: Vec2) {
        self.center = [0, 1].map(|axis| self.center[axis] - f64::from(by[axis]) / self.zoom);
    }

    /// Changes the zoom, keeping `anchor` where it is on the screen.
    pub(crate) fn zoom_about(&mut self, anchor: Point, zoom: f64) {
        let zoom = zoom.clamp(MIN_ZOOM, MAX_ZOOM);
        self.center =
            [0, 1].map(|axis| anchor[axis] + (self.center[axis] - anchor[axis]) * self.zoom / zoom);
        self.zoom = zoom;
    }

    /// The nearest round zoom above or below this one: powers of two, and one step between each.
    pub(crate) fn next_zoom(self, closer: bool) -> f64 {
        let mut stops = (-9..=6).flat_map(|power| [1.0, 1.5].map(|step| step * 2f64.powi(power)));
        let next = if closer {
            stops.find(|&stop| stop > self.zoom * 1.01)
        } else {
            stops.rfind(|&stop| stop < self.zoom * 0.99)
        };
        next.unwrap_or(self.zoom)
    }
}
