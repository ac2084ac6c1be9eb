//! The mapping from map pixels to screen pixels.

use jumpline_level::level::{Bounds, Point};

/// A place on the screen, in physical pixels from the picture's top left.
pub type Pixel = [f32; 2];

/// The part of a level that a picture shows.
///
/// Panning moves the level by whole screen pixels, so that art never shimmers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The picture's top left, in screen pixels from the map's origin.
    origin: [f64; 2],
    zoom: f64,
    size: [f64; 2],
}

impl Viewport {
    /// A picture of `size` screen pixels around `center`, at `zoom` screen pixels to a map pixel.
    pub fn new(center: Point, zoom: f64, size: [f64; 2]) -> Self {
        let zoom = zoom.max(1e-9);
        let origin = [0, 1].map(|axis| whole(center[axis] * zoom - size[axis] / 2.0));
        Self { origin, zoom, size }
    }

    /// What the picture shows, in map pixels.
    pub fn area(&self) -> Bounds {
        let [x, y] = self.to_world([0.0; 2]);
        Bounds::new(x, y, self.size[0] / self.zoom, self.size[1] / self.zoom)
    }

    /// The place in the middle of the picture.
    pub fn center(&self) -> Point {
        self.area().center()
    }

    /// Screen pixels to a map pixel.
    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    /// Its width and height in screen pixels.
    pub(crate) fn size(&self) -> [u32; 2] {
        self.size.map(|side| side as u32)
    }

    /// A picture that covers this one, in pixels that are `factor` times as large.
    pub(crate) fn coarser(&self, factor: f64) -> Self {
        Self {
            origin: self.origin.map(|start| (start / factor).floor()),
            zoom: self.zoom / factor,
            size: self
                .size
                .map(|side| (side / factor).ceil() + f64::from(factor > 1.0)),
        }
    }

    /// Where a place in the map is on the screen.
    pub fn to_screen(&self, point: Point) -> Pixel {
        [0, 1].map(|axis| (point[axis] * self.zoom - self.origin[axis]) as f32)
    }

    /// The place in the map that a screen pixel shows.
    pub fn to_world(&self, pixel: Pixel) -> Point {
        [0, 1].map(|axis| (f64::from(pixel[axis]) + self.origin[axis]) / self.zoom)
    }

    /// The pixel corner nearest to a place. Shapes that share an edge get the same corners, so
    /// neither a gap nor an overlap can open between them.
    pub(crate) fn snap(&self, point: Point) -> Pixel {
        [0, 1].map(|axis| (whole(point[axis] * self.zoom) - self.origin[axis]) as f32)
    }

    /// The nearest distance that is a whole number of screen pixels.
    pub(super) fn snap_offset(&self, offset: Point) -> Point {
        offset.map(|length| whole(length * self.zoom) / self.zoom)
    }
}

/// Rounds halves up on both sides of zero. The nudge keeps two sums that should both be exactly a
/// half from falling on different sides of it.
fn whole(value: f64) -> f64 {
    // Not `floor`, which is a library call on the baseline x86-64 and would show in every tile.
    let nudged = value + 0.500_1;
    let truncated = nudged as i64 as f64;
    truncated - f64::from(u8::from(truncated > nudged))
}
