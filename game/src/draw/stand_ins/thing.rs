//! A thing that is being drawn, and the parts of its box.

use jumpline_level::document::Properties;
use jumpline_level::level::{Bounds, Level, Outline, Point, Role};

use crate::draw::showing::Showing;
use crate::draw::{Color, DrawList, Moment, moved, palette};

/// A thing, or a part of one, where and as it is now.
#[derive(Clone, Copy)]
pub(in crate::draw) struct Thing<'a> {
    pub(in crate::draw) moment: &'a Moment,
    pub(in crate::draw) outline: &'a Outline,
    pub(in crate::draw) role: Role,
    pub(in crate::draw) parts: &'a Properties,
    pub(in crate::draw) showing: Showing,
    pub(in crate::draw) area: Bounds,
    /// How far it is drawn from its outline.
    pub(in crate::draw) shift: Point,
    /// A thirty-second of a tile, so that details keep their proportions on any map.
    pub(in crate::draw) unit: f64,
    /// The colour of its look.
    pub(in crate::draw) color: Color,
    pub(in crate::draw) tint: Color,
    /// How fast it flies, if it is a shot.
    pub(in crate::draw) velocity: Point,
    pub(in crate::draw) is_round: bool,
    pub(in crate::draw) has_path: bool,
    /// The stretches of its top, from left to right, that more of the same lies on.
    pub(in crate::draw) covered: &'a [[f64; 2]],
    /// Whether across and down have changed places.
    pub(in crate::draw) is_turned: bool,
}

/// The outline of a thing that is drawn as its box, whatever its shape.
static BOX: Outline = Outline::Point([0.0; 2]);

impl<'a> Thing<'a> {
    pub(in crate::draw) fn new(
        level: &Level,
        moment: &'a Moment,
        outline: &'a Outline,
        role: Role,
        parts: &'a Properties,
    ) -> Self {
        let [width, height] = level.tile_size();
        let area = match *outline {
            Outline::Point([x, y]) => Bounds::new(x - width / 2.0, y - height, width, height),
            _ => outline.bounds(),
        };
        Self {
            moment,
            outline,
            role,
            parts,
            showing: Showing::default(),
            area,
            shift: [0.0; 2],
            unit: height / 32.0,
            color: Color::WHITE,
            tint: Color::WHITE,
            velocity: [0.0; 2],
            is_round: false,
            has_path: false,
            covered: &[],
            is_turned: false,
        }
    }

    pub(in crate::draw) fn shifted(self, shift: Point) -> Self {
        Self {
            area: self.area.translated(shift),
            shift,
            ..self
        }
    }

    pub(super) fn shade(&self, color: Color) -> Color {
        color.tinted(self.tint)
    }

    pub(super) fn dark(&self, share: f32) -> Color {
        self.color.mixed(palette::BACKGROUND, share)
    }

    pub(super) fn light(&self, share: f32) -> Color {
        self.color.mixed(Color::WHITE, share)
    }

    pub(super) fn blocks(&self) -> bool {
        matches!(self.role, Role::Solid | Role::OneWay)
    }

    /// Whether it fills its box.
    pub(super) fn is_upright(&self) -> bool {
        matches!(self.outline, Outline::Rect(_) | Outline::Point(_))
    }

    pub(super) fn boxed(&self) -> Self {
        Self {
            outline: &BOX,
            ..*self
        }
    }

    pub(super) fn points(&self) -> Vec<Point> {
        let points = self.outline.points().into_iter();
        points.map(|point| moved(point, self.shift)).collect()
    }

    /// Fills the object's own outline. One with no inside becomes a line.
    pub(super) fn fill(&self, list: &mut DrawList, color: Color) {
        let (color, thickness) = (self.shade(color), 3.0 * self.unit);
        let is_speck = self.area.width().max(self.area.height()) * list.viewport().zoom() < 4.0;
        match self.outline {
            Outline::Polygon(_) if !is_speck => list.polygon(&self.points(), color),
            Outline::Polyline(_) if !is_speck => list.line(&self.points(), thickness, color),
            _ => {
                let ([x, y], area) = (self.area.min, self.area);
                let [width, height] = [area.width(), area.height()]
                    .map(|side| if side > 0.0 { side } else { thickness });
                list.rect(Bounds::new(x, y, width, height), color);
            }
        }
    }

    /// The point at these shares of the object's width and height.
    pub(super) fn at(&self, across: f64, down: f64) -> Point {
        let [across, down] = if self.is_turned {
            [down, across]
        } else {
            [across, down]
        };
        moved(
            self.area.min,
            [across * self.area.width(), down * self.area.height()],
        )
    }

    /// The box between two points given as for [`Self::at`].
    pub(super) fn part(&self, [left, top]: Point, [right, bottom]: Point) -> Bounds {
        Bounds::between(self.at(left, top), self.at(right, bottom))
    }

    /// The middles of evenly spaced marks along one axis, about `pitch` apart, and their true pitch.
    /// Only those in sight are given, since an object can be as long as the map.
    pub(super) fn marks(&self, list: &DrawList, axis: usize, pitch: f64) -> (Vec<f64>, f64) {
        let (start, sight) = (self.area.min[axis], list.viewport().area());
        let length = self.area.max[axis] - start;
        let count = (length / pitch).round().max(1.0);
        let pitch = (length / count).max(f64::EPSILON);
        let index = |at: f64| ((at - start) / pitch).clamp(0.0, count);
        let in_sight = index(sight.min[axis]) as u64..index(sight.max[axis]).ceil() as u64;
        let middles = in_sight.map(|index| start + (index as f64 + 0.5) * pitch);
        (middles.collect(), pitch)
    }
}
