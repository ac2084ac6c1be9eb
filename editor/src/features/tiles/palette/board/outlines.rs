//! What dragging does to the outline of a shape.

use jumpline_level::level::{Bounds, Outline};

use crate::Point;
use crate::geometry::{difference, rounded, sum};

/// The same for two outlines through the same points, however each was written.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Likeness(Vec<[i64; 2]>);

impl Likeness {
    pub(super) fn of(outline: &Outline) -> Self {
        let thousandths = |point: Point| point.map(|at| (at * 1000.0).round() as i64);
        let mut points = Vec::from_iter(outline.points().into_iter().map(thousandths));
        points.sort_unstable();
        points.dedup();
        Self(points)
    }
}

/// A place where the selected shape can be pulled.
#[derive(Clone, Copy)]
pub(super) enum Handle {
    Corner(usize),
    /// The middle of the edge that follows this corner.
    Edge(usize),
}

/// Corners come first, so that they win where handles overlap.
pub(super) fn handles(outline: &Outline) -> Vec<(Handle, Point)> {
    let points = outline.points();
    let corners = (points.iter().enumerate()).map(|(index, &at)| (Handle::Corner(index), at));
    let edge_count = points.len() - usize::from(matches!(outline, Outline::Polyline(_)));
    let edges = (0..edge_count).map(|index| {
        let (from, to) = (points[index], points[(index + 1) % points.len()]);
        (Handle::Edge(index), Bounds::between(from, to).center())
    });
    corners.chain(edges).collect()
}

/// A box stays a box. Any other shape gains a corner where an edge is pulled.
pub(super) fn pulled(outline: &Outline, handle: Handle, to: Point) -> Outline {
    let mut points = outline.points();
    match (outline, handle) {
        (Outline::Rect(_), Handle::Corner(index)) => {
            return Outline::Rect(Bounds::between(points[(index + 2) % 4], to));
        }
        (Outline::Rect(_), Handle::Edge(index)) => {
            // The first edge is the top one.
            let axis = (index + 1) % 2;
            points[index][axis] = to[axis];
            return Outline::Rect(Bounds::between(points[(index + 2) % 4], points[index]));
        }
        (_, Handle::Corner(index)) => points[index] = to,
        (_, Handle::Edge(index)) => points.insert(index + 1, to),
    }
    through(outline, points)
}

pub(super) fn without_corner(outline: &Outline, index: usize) -> Outline {
    let mut points = outline.points();
    points.remove(index);
    through(outline, points)
}

pub(super) fn moved(outline: &Outline, by: Point) -> Outline {
    match outline {
        Outline::Rect(bounds) => Outline::Rect(bounds.translated(by)),
        _ => through(
            outline,
            outline.points().into_iter().map(|at| sum(at, by)).collect(),
        ),
    }
}

/// As much of a move as takes a shape no further out of a tile of this size.
pub(super) fn kept_inside(outline: &Outline, by: Point, size: [f64; 2]) -> Point {
    let Bounds { min, max } = outline.bounds();
    let room = |axis: usize| ((-min[axis]).min(0.0), (size[axis] - max[axis]).max(0.0));
    rounded([0, 1].map(|axis| by[axis].clamp(room(axis).0, room(axis).1)))
}

/// Whether it is more than a point, or than a closed shape that is flat.
pub(super) fn has_extent(outline: &Outline) -> bool {
    let points = outline.points();
    let from_first = |&point: &Point| difference(point, points[0]);
    let mut steps = points
        .iter()
        .map(from_first)
        .filter(|step| *step != [0.0; 2]);
    let Some([x, y]) = steps.next() else {
        return false;
    };
    matches!(outline, Outline::Polyline(_)) || steps.any(|step| step[0] * y != step[1] * x)
}

/// An outline through other points, which is open if `like` is.
fn through(like: &Outline, mut points: Vec<Point>) -> Outline {
    points.dedup();
    match like {
        Outline::Polyline(_) => Outline::Polyline(points),
        _ => Outline::Polygon(points),
    }
}
