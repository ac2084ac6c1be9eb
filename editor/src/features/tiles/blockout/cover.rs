//! The tiles that cover a shape exactly. Lengths here are in cells.

use jumpline_level::document::{CellRect, Gid};
use jumpline_level::level::{Bounds, Outline, Tile};

use crate::Point;
use crate::features::tiles::cells::Cell;
use crate::geometry::difference;

/// Areas that differ by less are the same, but for rounding.
const ROUNDING: f64 = 1e-6;

/// A tile that fills a part of its cell, such as a slope.
pub struct Wedge {
    pub gid: Gid,
    outline: Vec<Point>,
}

impl Wedge {
    /// `tile` as `gid` flips it, if it has one shape.
    pub fn of(tile: &Tile, gid: Gid) -> Option<Self> {
        let ([shape], [width, height]) = (tile.shapes(), tile.size()) else {
            return None;
        };
        let place = |[x, y]: Point| {
            let [x, y] = [x / width, y / height];
            let [x, y] = if gid.flip_diagonal() { [y, x] } else { [x, y] };
            let mirrored = |at: f64, is_flipped| if is_flipped { 1.0 - at } else { at };
            [mirrored(x, gid.flip_x()), mirrored(y, gid.flip_y())]
        };
        let outline = Vec::from_iter(shape.outline.points().into_iter().map(place));
        (!matches!(shape.outline, Outline::Polyline(_))).then_some(Self { gid, outline })
    }

    pub fn is_whole(&self) -> bool {
        self.matches(&unit_square())
    }

    /// Whether it is a box that spans the top of its cell, which is all that counts of a one-way.
    pub fn is_ledge(&self) -> bool {
        let bottom = self
            .outline
            .iter()
            .map(|point| point[1])
            .fold(0.0, f64::max);
        bottom > 0.0 && self.matches(&Bounds::new(0.0, 0.0, 1.0, bottom).corners())
    }

    fn matches(&self, part: &[Point]) -> bool {
        let sense = area(&self.outline).signum();
        let common = edges(&self.outline).fold(part.to_vec(), |part, [a, b]| {
            clipped(&part, |point| {
                sense * cross(difference(b, a), difference(point, a))
            })
        });
        let [own, part, common] = [&self.outline[..], part, &common].map(|it| area(it).abs());
        (own - common).abs() < ROUNDING && (part - common).abs() < ROUNDING
    }
}

/// What a cell needs: the whole of it filled, or else this tile.
#[derive(Clone, Copy, PartialEq)]
pub enum Filling {
    Whole,
    Part(Gid),
    /// A part that no tile has the shape of.
    Unmatched,
}

/// The cells that a box reaches into.
pub fn cells_under(bounds: Bounds) -> CellRect {
    let first = bounds.min.map(|at| (at + ROUNDING).floor() as i32);
    let last = [0, 1].map(|axis| ((bounds.max[axis] - ROUNDING).floor() as i32).max(first[axis]));
    CellRect::between(first, last)
}

pub fn is_on_grid(length: f64) -> bool {
    (length - length.round()).abs() < ROUNDING
}

/// What each cell of `under` needs, to cover a polygon.
pub fn cover(polygon: &[Point], under: CellRect, wedges: &[Wedge]) -> Vec<(Cell, Filling)> {
    let strip = |points: &[Point], axis: usize, at: i32| {
        let beyond = clipped(points, |point| point[axis] - f64::from(at));
        clipped(&beyond, |point| f64::from(at) + 1.0 - point[axis])
    };
    let mut cells = Vec::new();
    for y in under.rows() {
        let row = strip(polygon, 1, y);
        for x in under.columns() {
            let mut part = strip(&row, 0, x);
            part.iter_mut()
                .for_each(|point| *point = difference(*point, [x, y].map(f64::from)));
            let filling = match area(&part).abs() {
                ..ROUNDING => continue,
                share if (share - 1.0).abs() < ROUNDING => Filling::Whole,
                _ => (wedges.iter().find(|wedge| wedge.matches(&part)))
                    .map_or(Filling::Unmatched, |wedge| Filling::Part(wedge.gid)),
            };
            cells.push(([x, y], filling));
        }
    }
    cells
}

fn unit_square() -> [Point; 4] {
    Bounds::new(0.0, 0.0, 1.0, 1.0).corners()
}

fn edges(polygon: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    let next = polygon.iter().cycle().skip(1);
    polygon.iter().zip(next).map(|(a, b)| [*a, *b])
}

fn cross(a: Point, b: Point) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

/// Its sign says which way round the polygon goes.
fn area(polygon: &[Point]) -> f64 {
    edges(polygon).map(|[a, b]| cross(a, b)).sum::<f64>() / 2.0
}

/// The part of a polygon on one side of a line, where `depth` is not negative.
fn clipped(polygon: &[Point], depth: impl Fn(Point) -> f64) -> Vec<Point> {
    let mut kept = Vec::new();
    for [a, b] in edges(polygon) {
        let [from, to] = [depth(a), depth(b)];
        kept.extend((from >= 0.0).then_some(a));
        if from * to < 0.0 {
            kept.push([0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * from / (from - to)));
        }
    }
    kept
}
