//! Small sums on points, boxes and shapes.

use jumpline_level::document::Shape;
use jumpline_level::level::{Bounds, ResolvedObject};

use crate::Point;

pub(crate) fn sum(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

pub(crate) fn difference(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

pub(crate) fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// Drops the dust that floating-point sums leave, so that files hold numbers fit to read.
pub(crate) fn rounded(point: Point) -> Point {
    point.map(|value| (value * 1000.0).round() / 1000.0 + 0.0)
}

/// The box with these two opposite corners.
pub(crate) fn between(a: Point, b: Point) -> Bounds {
    Bounds::between(a, b)
}

/// The box of this size whose bottom centre is at `feet`.
pub(crate) fn standing_at(feet: Point, [width, height]: [f64; 2]) -> Bounds {
    Bounds::new(feet[0] - width / 2.0, feet[1] - height, width, height)
}

/// A box in the units of the simulation.
pub(crate) fn world_rect(bounds: Bounds) -> jumpline_physics::Rect {
    let [min, max] = [bounds.min, bounds.max].map(|[x, y]| jumpline_physics::Vec2::from_px(x, y));
    jumpline_physics::Rect::from_corners(min, max)
}

pub(crate) fn size_of(bounds: Bounds) -> [f64; 2] {
    difference(bounds.max, bounds.min)
}

/// A size or a distance as "4 × 1.5 tiles (128 × 48 px)".
pub(crate) fn in_tiles(size: [f64; 2], tile: [f64; 2], joiner: &str) -> String {
    let [columns, rows] =
        [0, 1].map(|axis| tidy((size[axis] / tile[axis] * 100.0).round() / 100.0));
    let [width, height] = size.map(tidy);
    format!("{columns}{joiner}{rows} tiles   ({width}{joiner}{height} px)")
}

/// The points of a polygon or a polyline, relative to its object.
pub(crate) fn points_of(shape: &Shape) -> Option<&[Point]> {
    match shape {
        Shape::Polygon(points) | Shape::Polyline(points) => Some(points),
        _ => None,
    }
}

/// A shape of the same kind through other points.
pub(crate) fn with_points(shape: &Shape, points: impl IntoIterator<Item = Point>) -> Shape {
    let points = points.into_iter().map(rounded).collect();
    match shape {
        Shape::Polygon(_) => Shape::Polygon(points),
        _ => Shape::Polyline(points),
    }
}

/// An object's own axes: moved to its position, and turned by its rotation.
#[derive(Clone, Copy, Default)]
pub(crate) struct Axes {
    origin: Point,
    radians: f64,
}

impl Axes {
    pub(crate) fn of(object: &ResolvedObject) -> Self {
        Self {
            origin: object.position,
            radians: object.rotation.to_radians(),
        }
    }

    pub(crate) fn to_world(self, local: Point) -> Point {
        sum(self.origin, turned(local, self.radians))
    }

    pub(crate) fn to_local(self, world: Point) -> Point {
        turned(difference(world, self.origin), -self.radians)
    }
}

pub(crate) fn turned([x, y]: Point, radians: f64) -> Point {
    let (sin, cos) = radians.sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}

/// A number with at most three decimals, and no trailing zeros.
pub(crate) fn tidy(value: f64) -> String {
    ((value * 1000.0).round() / 1000.0 + 0.0).to_string()
}
