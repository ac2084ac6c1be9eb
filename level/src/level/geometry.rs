//! Boxes and outlines in map pixels.

use std::f64::consts::TAU;

use crate::document::{Gid, Shape};

/// A place in map pixels: x to the right, y down.
pub type Point = [f64; 2];

/// An upright box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The top left corner.
    pub min: Point,
    /// The bottom right corner.
    pub max: Point,
}

impl Bounds {
    /// The box with its top left at `x`, `y`.
    pub fn new(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self {
            min: [x, y],
            max: [x + width, y + height],
        }
    }

    /// The smallest box that holds `points`, if there are any.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(Self::at).reduce(Self::union)
    }

    fn at(point: Point) -> Self {
        Self {
            min: point,
            max: point,
        }
    }

    /// The box with two opposite corners at `a` and `b`.
    pub fn between(a: Point, b: Point) -> Self {
        Self::at(a).union(Self::at(b))
    }

    /// The extent along x.
    pub fn width(self) -> f64 {
        self.max[0] - self.min[0]
    }

    /// The extent along y.
    pub fn height(self) -> f64 {
        self.max[1] - self.min[1]
    }

    /// The middle.
    pub fn center(self) -> Point {
        [0, 1].map(|axis| self.min[axis].midpoint(self.max[axis]))
    }

    /// The corners, clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        let ([left, top], [right, bottom]) = (self.min, self.max);
        [[left, top], [right, top], [right, bottom], [left, bottom]]
    }

    /// The smallest box that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    /// Whether they overlap or touch.
    pub fn intersects(self, other: Self) -> bool {
        (0..2).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    /// Whether `point` is inside or on the edge.
    pub fn contains(self, point: Point) -> bool {
        self.intersects(Self::at(point))
    }

    /// The box moved by `offset`.
    #[must_use]
    pub fn translated(self, offset: Point) -> Self {
        Self {
            min: add(self.min, offset),
            max: add(self.max, offset),
        }
    }

    /// The box grown by `margin` on every side.
    #[must_use]
    pub fn expanded(self, margin: f64) -> Self {
        Self {
            min: add(self.min, [-margin; 2]),
            max: add(self.max, [margin; 2]),
        }
    }

    /// The largest box with the proportions of `size`, centred in this one.
    pub(super) fn fitted(self, size: [f64; 2]) -> Self {
        let scale = (self.width() / size[0]).min(self.height() / size[1]);
        let ([x, y], [width, height]) = (self.center(), size.map(|side| side * scale));
        Self::new(x - width / 2.0, y - height / 2.0, width, height)
    }
}

/// The edge of a thing. Ellipses and slanted rectangles are polygons.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outline {
    /// An upright rectangle, which may have no width or no height.
    Rect(Bounds),
    /// A closed shape, convex or not, in either winding.
    Polygon(Vec<Point>),
    /// An open line.
    Polyline(Vec<Point>),
    /// A place with no extent.
    Point(Point),
}

impl Outline {
    /// The outline of a TMX shape that fills `area`, relative to the object's position.
    pub(super) fn of_shape(shape: &Shape, area: Bounds) -> Self {
        let radii = [area.width() / 2.0, area.height() / 2.0];
        let round = radii[0] > 0.0 && radii[1] > 0.0;
        match shape {
            Shape::Polygon(points) if !points.is_empty() => Self::Polygon(points.clone()),
            Shape::Polyline(points) if !points.is_empty() => Self::Polyline(points.clone()),
            Shape::Point | Shape::Polygon(_) | Shape::Polyline(_) => Self::Point([0.0; 2]),
            Shape::Ellipse if round => rounded(area, radii),
            Shape::Capsule if round => rounded(area, [radii[0].min(radii[1]); 2]),
            _ => Self::Rect(area),
        }
    }

    /// The smallest box around it.
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Rect(bounds) => *bounds,
            Self::Point(point) => Bounds::at(*point),
            Self::Polygon(points) | Self::Polyline(points) => {
                Bounds::around(points.iter().copied()).unwrap_or_default()
            }
        }
    }

    /// Its corners in order. A closed outline does not repeat the first.
    pub fn points(&self) -> Vec<Point> {
        match self {
            Self::Rect(bounds) => bounds.corners().into(),
            Self::Point(point) => vec![*point],
            Self::Polygon(points) | Self::Polyline(points) => points.clone(),
        }
    }

    /// Whether `point` is inside, or within `tolerance` of the edge.
    pub fn contains(&self, point: Point, tolerance: f64) -> bool {
        let points = self.points();
        let open = matches!(self, Self::Polyline(_)) && points.len() > 1;
        let ends = points.iter().zip(points.iter().cycle().skip(1));
        let mut inside = false;
        for (&a, &b) in ends.take(points.len() - usize::from(open)) {
            if distance_to_segment(point, a, b) <= tolerance {
                return true;
            }
            if (a[1] > point[1]) != (b[1] > point[1]) {
                inside ^= point[0] < a[0] + (point[1] - a[1]) / (b[1] - a[1]) * (b[0] - a[0]);
            }
        }
        inside && !open
    }

    /// The outline with every point moved by `transform`, which must keep lines straight.
    #[must_use]
    pub(crate) fn mapped(&self, transform: impl Fn(Point) -> Point) -> Self {
        let all = |points: &[Point]| points.iter().copied().map(&transform).collect();
        match self {
            Self::Point(point) => Self::Point(transform(*point)),
            Self::Polygon(points) => Self::Polygon(all(points)),
            Self::Polyline(points) => Self::Polyline(all(points)),
            Self::Rect(bounds) => match bounds.corners().map(&transform) {
                corners if is_upright(corners) => {
                    Self::Rect(Bounds::between(corners[0], corners[2]))
                }
                [a, _, c, _] if bounds.width() == 0.0 || bounds.height() == 0.0 => {
                    Self::Polyline(vec![a, c])
                }
                corners => Self::Polygon(corners.into()),
            },
        }
    }

    /// The plainest outline that collides alike: a line that ends where it starts is a polygon,
    /// and a polygon that is an upright rectangle is a rectangle.
    pub(super) fn simplified(self) -> Self {
        match self {
            Self::Polyline(mut points) | Self::Polygon(mut points)
                if points.len() > 3 && points.first() == points.last() =>
            {
                points.pop();
                Self::Polygon(points).simplified_polygon()
            }
            Self::Rect(bounds) if bounds.min == bounds.max => Self::Point(bounds.min),
            Self::Polyline(points) if points.len() == 1 => Self::Point(points[0]),
            other => other.simplified_polygon(),
        }
    }

    fn simplified_polygon(self) -> Self {
        let Self::Polygon(points) = &self else {
            return self;
        };
        match points[..] {
            [point] => Self::Point(point),
            [a, b] => Self::Polyline(vec![a, b]),
            [a, b, c, d] if is_upright([a, b, c, d]) => Self::Rect(Bounds::between(a, c)),
            _ => self,
        }
    }
}

fn is_upright([a, b, c, d]: [Point; 4]) -> bool {
    let starts_along =
        |i: usize, j: usize| a[j] == b[j] && b[i] == c[i] && c[j] == d[j] && d[i] == a[i];
    starts_along(0, 1) || starts_along(1, 0)
}

/// A rectangle whose corners are quarter ellipses.
fn rounded(area: Bounds, [rx, ry]: [f64; 2]) -> Outline {
    const STEPS: u8 = 6;
    let inner = Bounds {
        min: add(area.min, [rx, ry]),
        max: add(area.max, [-rx, -ry]),
    };
    let mut points: Vec<Point> = Vec::new();
    for (quarter, center) in (0u8..).zip(inner.corners()) {
        for step in 0..=STEPS {
            let degrees = 180.0 + 90.0 * (f64::from(quarter) + f64::from(step) / f64::from(STEPS));
            let (sin, cos) = sin_cos(degrees);
            let point = add(center, [rx * cos, ry * sin]);
            let is_near =
                |other: &Point| (0..2).all(|axis| (other[axis] - point[axis]).abs() < 1e-6);
            if !points.last().is_some_and(is_near) && !points.first().is_some_and(is_near) {
                points.push(point);
            }
        }
    }
    Outline::Polygon(points)
}

/// Exact at right angles, and the same on every platform.
fn sin_cos(degrees: f64) -> (f64, f64) {
    match degrees.rem_euclid(360.0) {
        0.0 => (0.0, 1.0),
        90.0 => (1.0, 0.0),
        180.0 => (0.0, -1.0),
        270.0 => (-1.0, 0.0),
        degrees => libm::sincos(degrees / 360.0 * TAU),
    }
}

/// Turns points clockwise about the origin, then moves the origin to `pivot`.
pub(super) fn placed(pivot: Point, degrees: f64) -> impl Fn(Point) -> Point + Copy {
    let (sin, cos) = sin_cos(degrees);
    move |[x, y]| add(pivot, [x * cos - y * sin, x * sin + y * cos])
}

/// Takes points of a tile of `size` to where they are when it is flipped as `gid` says and fills `area`.
pub(super) fn flipped(
    gid: Gid,
    mut size: [f64; 2],
    area: Bounds,
) -> impl Fn(Point) -> Point + Copy {
    if gid.flip_diagonal() {
        size.reverse();
    }
    let scale = [area.width() / size[0], area.height() / size[1]];
    move |[x, y]| {
        let [x, y] = if gid.flip_diagonal() { [y, x] } else { [x, y] };
        let x = if gid.flip_x() { size[0] - x } else { x };
        let y = if gid.flip_y() { size[1] - y } else { y };
        add(area.min, [x * scale[0], y * scale[1]])
    }
}

pub(super) fn add(a: Point, b: Point) -> Point {
    [a[0] + b[0], a[1] + b[1]]
}

pub(super) fn subtract(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

fn distance_to_segment(point: Point, a: Point, b: Point) -> f64 {
    let ([x, y], [dx, dy]) = (subtract(point, a), subtract(b, a));
    let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    libm::hypot(x - along * dx, y - along * dy)
}
