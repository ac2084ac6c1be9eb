//! The built-in look of objects that have a role and no art.
//!
//! Each role differs from the others in shape as well as in colour.

mod scenery;
mod things;

use jumpline_level::level::{Bounds, Outline, Point, ResolvedObject, Role};
use jumpline_level::vocabulary::PATH;

use super::artist::LayerPass;
use super::{Color, DrawList, Moment, moved, palette};
use crate::Source;

/// When a tile is fewer screen pixels high than this, an object is only a patch of its colour.
const SMALLEST_DETAIL: f64 = 7.0;

type Look = fn(&mut DrawList, &Thing);

/// An object, where and as it is now.
pub(super) struct Thing<'a> {
    object: &'a ResolvedObject,
    moment: &'a Moment,
    area: Bounds,
    shift: Point,
    /// A thirty-second of a tile, so that details keep their proportions on any map.
    unit: f64,
    tint: Color,
}

pub(super) fn draw(list: &mut DrawList, thing: &Thing) {
    let (color, look): (Color, Look) = match thing.object.role {
        Role::Solid => (palette::SOLID, scenery::solid),
        Role::OneWay => (palette::ONE_WAY, scenery::one_way),
        Role::Hazard => (palette::HAZARD, scenery::hazard),
        Role::Ladder => (palette::LADDER, scenery::ladder),
        Role::Coin => (palette::COIN, things::coin),
        Role::Spring => (palette::SPRING, things::spring),
        Role::Checkpoint => (palette::CHECKPOINT, things::checkpoint),
        Role::Goal => (palette::GOAL, things::goal),
        Role::Enemy => (palette::ENEMY, things::enemy),
        _ => return,
    };
    if thing.unit * 32.0 * list.viewport().zoom() < SMALLEST_DETAIL {
        thing.fill(list, color);
    } else {
        look(list, thing);
    }
}

impl<'a> Thing<'a> {
    pub(super) fn new(
        pass: LayerPass<'a>,
        object: &'a ResolvedObject,
        shift: Point,
        tint: Color,
    ) -> Self {
        let [width, height] = pass.level.tile_size();
        let area = match object.outline {
            Outline::Point([x, y]) => Bounds::new(x - width / 2.0, y - height, width, height),
            _ => object.bounds,
        };
        Self {
            object,
            moment: pass.moment,
            area: area.translated(shift),
            shift,
            unit: height / 32.0,
            tint,
        }
    }

    fn shade(&self, color: Color) -> Color {
        color.tinted(self.tint)
    }

    fn is_active(&self) -> bool {
        self.moment.is_active(Source::Object(self.object.key))
    }

    fn moves(&self) -> bool {
        PATH.get(&self.object.properties).is_some()
    }

    fn points(&self) -> Vec<Point> {
        let points = self.object.outline.points().into_iter();
        points.map(|point| moved(point, self.shift)).collect()
    }

    /// Fills the object's own outline. One with no inside becomes a line.
    fn fill(&self, list: &mut DrawList, color: Color) {
        let (color, thickness) = (self.shade(color), 3.0 * self.unit);
        let is_speck = self.area.width().max(self.area.height()) * list.viewport().zoom() < 4.0;
        match self.object.outline {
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
    fn at(&self, across: f64, down: f64) -> Point {
        moved(
            self.area.min,
            [across * self.area.width(), down * self.area.height()],
        )
    }

    /// The box between two points given as for [`Self::at`].
    fn part(&self, [left, top]: Point, [right, bottom]: Point) -> Bounds {
        Bounds {
            min: self.at(left, top),
            max: self.at(right, bottom),
        }
    }

    /// The middles of evenly spaced marks along one axis, about `pitch` apart, and their true pitch.
    /// Only those in sight are given, since an object can be as long as the map.
    fn marks(&self, list: &DrawList, axis: usize, pitch: f64) -> (Vec<f64>, f64) {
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
