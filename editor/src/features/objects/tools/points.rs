//! Moving, adding and removing the points of a polygon or a path.

use jumpline_level::document::{ObjectKey, Shape};
use jumpline_level::edit::{MapEdit, ObjectFields};

use crate::canvas::Canvas;
use crate::features::objects::pick::REACH;
use crate::geometry::{Axes, difference, distance, points_of, with_points};
use crate::workspace::Tab;
use crate::{Point, theme};

/// An edge shorter than this many points on the screen has no room for a handle in its middle.
const SHORTEST_EDGE: f64 = 36.0;

/// The points of the one selected object, in the world.
#[derive(Clone)]
pub(super) struct Points {
    pub(super) key: ObjectKey,
    axes: Axes,
    shape: Shape,
    world: Vec<Point>,
}

impl Points {
    pub(super) fn of(tab: &Tab) -> Option<Self> {
        let object = tab.selected().next().filter(|_| tab.selection.len() == 1)?;
        let axes = Axes::of(object);
        let world = points_of(&object.shape)?
            .iter()
            .map(|&point| axes.to_world(point))
            .collect();
        Some(Self {
            key: object.key,
            axes,
            shape: object.shape.clone(),
            world,
        })
    }

    pub(super) fn get(&self, index: usize) -> Option<Point> {
        self.world.get(index).copied()
    }

    /// The index of the point under the pointer.
    pub(super) fn point_at(&self, at: Point, zoom: f64) -> Option<usize> {
        nearest(self.world.iter().copied().enumerate(), at, zoom)
    }

    /// The index that a new point would have, if the pointer is on the middle of an edge.
    pub(super) fn middle_at(&self, at: Point, zoom: f64) -> Option<usize> {
        nearest(self.middles(zoom), at, zoom)
    }

    /// The index that a new point would have, if the pointer is anywhere on an edge.
    pub(super) fn edge_at(&self, at: Point, zoom: f64) -> Option<usize> {
        nearest(
            self.edges()
                .map(|(index, from, to)| (index, foot(from, to, at))),
            at,
            zoom,
        )
    }

    pub(super) fn insert(&mut self, index: usize, point: Point) {
        self.world.insert(index, point);
    }

    pub(super) fn moving(&mut self, index: usize, to: Point) -> MapEdit {
        self.world[index] = to;
        self.edit()
    }

    /// `None` if there is no such point, or too few would be left.
    pub(super) fn removing(mut self, index: usize) -> Option<MapEdit> {
        let fewest = if self.is_closed() { 3 } else { 2 };
        (index < self.world.len() && self.world.len() > fewest).then(|| {
            self.world.remove(index);
            self.edit()
        })
    }

    pub(super) fn draw(&self, canvas: &Canvas<'_>, active: Option<usize>) {
        for (_, middle) in self.middles(canvas.camera.zoom) {
            canvas.painter.circle(
                canvas.to_screen(middle),
                3.0,
                theme::BACKDROP,
                (1.0, theme::ACCENT),
            );
        }
        self.world.iter().for_each(|&point| canvas.handle(point));
        if let Some(point) = active.and_then(|index| self.get(index)) {
            canvas.painter.circle(
                canvas.to_screen(point),
                5.5,
                theme::ACCENT,
                (1.5, theme::TEXT),
            );
        }
    }

    fn edit(&self) -> MapEdit {
        let shape = with_points(
            &self.shape,
            self.world.iter().map(|&point| self.axes.to_local(point)),
        );
        MapEdit::SetObject {
            object: self.key.into(),
            fields: ObjectFields {
                shape: Some(shape),
                ..ObjectFields::default()
            },
        }
    }

    fn is_closed(&self) -> bool {
        matches!(self.shape, Shape::Polygon(_))
    }

    /// Each edge's ends, after the index that a point between them would have.
    fn edges(&self) -> impl Iterator<Item = (usize, Point, Point)> {
        let ends = self
            .world
            .iter()
            .skip(1)
            .chain(self.world.first().filter(|_| self.is_closed()));
        self.world
            .iter()
            .zip(ends)
            .enumerate()
            .map(|(index, (&from, &to))| (index + 1, from, to))
    }

    fn middles(&self, zoom: f64) -> impl Iterator<Item = (usize, Point)> {
        let long = self
            .edges()
            .filter(move |&(_, from, to)| distance(from, to) * zoom >= SHORTEST_EDGE);
        long.map(|(index, from, to)| (index, [0, 1].map(|axis| from[axis].midpoint(to[axis]))))
    }
}

fn nearest(
    candidates: impl Iterator<Item = (usize, Point)>,
    at: Point,
    zoom: f64,
) -> Option<usize> {
    let measured = candidates.map(|(index, point)| (index, distance(point, at) * zoom));
    let within_reach = measured.filter(|&(_, away)| away <= REACH + 1.0);
    within_reach
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(index, _)| index)
}

/// The point of a segment that is nearest to `point`.
fn foot(from: Point, to: Point, point: Point) -> Point {
    let (along, out) = (difference(to, from), difference(point, from));
    let length_squared = (along[0] * along[0] + along[1] * along[1]).max(f64::MIN_POSITIVE);
    let share = ((out[0] * along[0] + out[1] * along[1]) / length_squared).clamp(0.0, 1.0);
    [0, 1].map(|axis| from[axis] + along[axis] * share)
}
