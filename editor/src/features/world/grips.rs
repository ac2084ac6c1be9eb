//! The parts of the current room's frame by which it is resized.

use egui::CursorIcon;
use jumpline_level::level::Bounds;

use crate::Point;
use crate::canvas::Canvas;
use crate::workspace::Tab;

/// In points on the screen.
const REACH: f64 = 6.0;
/// A room that looks smaller than this is all middle, or it could not be moved.
const SMALLEST: f64 = 4.0 * REACH;

/// On each axis, -1 for the near edge, 1 for the far edge, or 0 for neither.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Grip(pub [i8; 2]);

/// The current room on the canvas, if it can be resized. An infinite map's size follows its contents.
fn frame(tab: &Tab, zoom: f64) -> Option<Bounds> {
    let bounds = tab.bounds();
    let is_large = bounds.width().min(bounds.height()) * zoom >= SMALLEST;
    (tab.has_map() && !tab.level().map().header().infinite && is_large).then_some(bounds)
}

impl Grip {
    fn all() -> impl Iterator<Item = Self> {
        let all = (-1..=1).flat_map(|x| (-1..=1).map(move |y| Self([x, y])));
        all.filter(|grip| grip.0 != [0; 2])
    }

    fn place(self, bounds: Bounds) -> Point {
        let stops = [bounds.min, bounds.center(), bounds.max];
        [0, 1].map(|axis| stops[(self.0[axis] + 1) as usize][axis])
    }

    /// A handle, or else the inside of an edge. Just outside an edge, a new room begins.
    pub fn at(tab: &Tab, at: Point, zoom: f64) -> Option<Self> {
        let (bounds, reach) = (frame(tab, zoom)?, REACH / zoom);
        let is_near = |axis: usize, line: Point| (at[axis] - line[axis]).abs() <= reach;
        let handle = Self::all().find(|grip| (0..2).all(|axis| is_near(axis, grip.place(bounds))));
        let side = |axis| i8::from(is_near(axis, bounds.max)) - i8::from(is_near(axis, bounds.min));
        let edge = Self([0, 1].map(side));
        let is_on_edge = edge.0 != [0; 2] && bounds.expanded(1.0 / zoom).contains(at);
        handle.or(is_on_edge.then_some(edge))
    }

    pub fn cursor(self) -> CursorIcon {
        match self.0 {
            [0, _] => CursorIcon::ResizeVertical,
            [_, 0] => CursorIcon::ResizeHorizontal,
            [x, y] if x == y => CursorIcon::ResizeNwSe,
            _ => CursorIcon::ResizeNeSw,
        }
    }
}

pub(super) fn draw(canvas: &Canvas<'_>, tab: &Tab) {
    if let Some(bounds) = frame(tab, canvas.camera.zoom) {
        Grip::all().for_each(|grip| canvas.handle(grip.place(bounds)));
    }
}
