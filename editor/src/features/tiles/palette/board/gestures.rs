//! What the pointer and the keys do on the board. Nothing is edited until a gesture ends.

use egui::Key;
use jumpline_level::level::{Bounds, Outline};

use super::changes::Change;
use super::outlines::{self, Handle, Likeness};
use crate::Point;
use crate::geometry::{difference, distance, rounded, sum};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Tool {
    #[default]
    Select,
    Box,
    Polygon,
}

#[derive(Default)]
enum Gesture {
    #[default]
    Idle,
    /// The button went down at this point.
    Dragging(Point, Grip),
    /// The corners of a polygon so far.
    Tracing(Vec<Point>),
}

/// What a drag has hold of.
#[derive(Clone, Copy)]
enum Grip {
    NewBox,
    Shape,
    Handle(Handle),
}

/// The tile under the pointer, in its own pixels.
pub(super) struct Surface<'a> {
    pub(super) size: [f64; 2],
    /// The grid that points land on.
    pub(super) step: Option<[f64; 2]>,
    /// How near the pointer must be to touch something.
    pub(super) reach: f64,
    pub(super) shapes: Vec<&'a Outline>,
    pub(super) selected: Option<&'a Outline>,
}

impl Surface<'_> {
    fn snapped(&self, point: Point) -> Point {
        let snap = |step: [f64; 2]| [0, 1].map(|i| (point[i] / step[i]).round() * step[i]);
        rounded(self.step.map_or(point, snap))
    }

    /// Where a new corner would go.
    pub(super) fn landing(&self, point: Point) -> Point {
        let point = self.snapped(point);
        [0, 1].map(|axis| point[axis].clamp(0.0, self.size[axis]))
    }

    pub(super) fn handle_at(&self, point: Point) -> Option<Handle> {
        let mut handles = outlines::handles(self.selected?).into_iter();
        handles.find_map(|(handle, at)| (distance(at, point) <= self.reach).then_some(handle))
    }

    /// Of several it gives the smallest, or that could never be reached.
    fn shape_at(&self, point: Point) -> Option<&Outline> {
        let area = |outline: &Outline| outline.bounds().width() * outline.bounds().height();
        let shapes = self.shapes.iter().copied();
        let touched = shapes.filter(|outline| outline.contains(point, self.reach / 2.0));
        touched.min_by(|a, b| area(a).total_cmp(&area(b)))
    }
}

/// The tool, the selection, and what is under way.
#[derive(Default)]
pub(super) struct Hand {
    pub(super) tool: Tool,
    pub(super) selected: Option<Likeness>,
    gesture: Gesture,
}

impl Hand {
    pub(super) fn take_up(&mut self, tool: Tool) {
        (self.tool, self.selected, self.gesture) = (tool, None, Gesture::Idle);
    }

    pub(super) fn corners(&self) -> &[Point] {
        match &self.gesture {
            Gesture::Tracing(corners) => corners,
            _ => &[],
        }
    }

    /// Whether there is anything for a key to act on.
    pub(super) fn is_busy(&self) -> bool {
        self.tool != Tool::Select
            || self.selected.is_some()
            || !matches!(self.gesture, Gesture::Idle)
    }

    pub(super) fn press(&mut self, surface: &Surface<'_>, at: Point) -> Option<Change> {
        let grip = match (self.tool, surface.handle_at(at)) {
            (Tool::Polygon, _) => return self.trace(surface, at),
            (Tool::Box, _) => Grip::NewBox,
            (Tool::Select, Some(handle)) => Grip::Handle(handle),
            (Tool::Select, None) => {
                self.selected = surface.shape_at(at).map(Likeness::of);
                self.selected.as_ref().map_or(Grip::NewBox, |_| Grip::Shape)
            }
        };
        self.gesture = Gesture::Dragging(at, grip);
        None
    }

    /// Adds a corner. A click on the first or the last closes the polygon.
    fn trace(&mut self, surface: &Surface<'_>, at: Point) -> Option<Change> {
        let (corners, new) = (self.corners(), surface.landing(at));
        let mut ends = corners.first().into_iter().chain(corners.last());
        if ends.any(|&end| end == new || distance(end, at) <= surface.reach) {
            return self.close_polygon();
        }
        self.gesture = Gesture::Tracing([corners, &[new]].concat());
        None
    }

    fn close_polygon(&self) -> Option<Change> {
        new_shape(Outline::Polygon(self.corners().to_vec()))
    }

    /// What letting go of the drag here would do.
    pub(super) fn pending(&self, surface: &Surface<'_>, at: Point) -> Option<Change> {
        let Gesture::Dragging(from, grip) = self.gesture else {
            return None;
        };
        if distance(from, at) < surface.reach / 2.0 {
            return None;
        }
        let to = surface.landing(at);
        match grip {
            Grip::NewBox => new_shape(Outline::Rect(Bounds::between(surface.landing(from), to))),
            Grip::Handle(handle) => reshaped(outlines::pulled(surface.selected?, handle, to)),
            Grip::Shape => {
                let corner = surface.selected?.bounds().min;
                let to = surface.snapped(sum(corner, difference(at, from)));
                shift(surface, difference(to, corner))
            }
        }
    }

    pub(super) fn release(&mut self, surface: &Surface<'_>, at: Option<Point>) -> Option<Change> {
        let change = at.and_then(|at| self.pending(surface, at));
        if let Gesture::Dragging(..) = self.gesture {
            self.gesture = Gesture::Idle;
        }
        change
    }

    /// Removes the corner under the pointer, or else closes the polygon.
    pub(super) fn right_click(&self, surface: &Surface<'_>, at: Point) -> Option<Change> {
        match surface.handle_at(at) {
            Some(Handle::Corner(index)) => {
                reshaped(outlines::without_corner(surface.selected?, index))
            }
            _ => self.close_polygon(),
        }
    }

    /// Abandons the gesture, or with none puts down the tool and the selection.
    pub(super) fn cancel(&mut self) {
        if let Gesture::Idle = std::mem::take(&mut self.gesture) {
            self.take_up(Tool::Select);
        }
    }

    pub(super) fn key(&mut self, surface: &Surface<'_>, key: Key) -> Option<Change> {
        match (key, &mut self.gesture) {
            (Key::Enter, _) => return self.close_polygon(),
            (Key::Delete | Key::Backspace, Gesture::Tracing(corners)) => _ = corners.pop(),
            (Key::Delete | Key::Backspace, Gesture::Idle) => return Some(Change::Remove),
            (Key::ArrowLeft, Gesture::Idle) => return shift(surface, [-1.0, 0.0]),
            (Key::ArrowRight, Gesture::Idle) => return shift(surface, [1.0, 0.0]),
            (Key::ArrowUp, Gesture::Idle) => return shift(surface, [0.0, -1.0]),
            (Key::ArrowDown, Gesture::Idle) => return shift(surface, [0.0, 1.0]),
            _ => {}
        }
        None
    }
}

/// The keys that [`Hand::key`] has a use for.
pub(super) const KEYS: [Key; 7] = [
    Key::Enter,
    Key::Delete,
    Key::Backspace,
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::ArrowUp,
    Key::ArrowDown,
];

fn new_shape(outline: Outline) -> Option<Change> {
    let one_way = false;
    outlines::has_extent(&outline).then_some(Change::Add { outline, one_way })
}

fn reshaped(outline: Outline) -> Option<Change> {
    outlines::has_extent(&outline).then_some(Change::Reshape(outline))
}

fn shift(surface: &Surface<'_>, by: Point) -> Option<Change> {
    let by = outlines::kept_inside(surface.selected?, by, surface.size);
    (by != [0.0; 2]).then_some(Change::Move(by))
}
