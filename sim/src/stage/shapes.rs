//! Outlines cut into shapes, once each: what a file shares, such as a tile, memory shares too.

use jumpline_level::document::{Gid, LayerKey};
use jumpline_level::level::{Level, Outline, Role};
use jumpline_physics::{Shape, Vec2};
use rustc_hash::FxHashMap;

use super::geometry;

/// A world looks at all of a shared shape at once, which would be slow for the outline of a level.
const MOST_SHARED_POINTS: usize = 128;

#[derive(Default)]
pub(super) struct Shapes {
    /// Where the map's (0, 0) is.
    origin: Vec2,
    /// What each tile of a layer has in the cell at the origin.
    tiles: FxHashMap<(LayerKey, Gid), Vec<(Role, Shape)>>,
    /// By whether it is closed and its points from the first, a shape and where that point is.
    outlines: FxHashMap<(bool, Vec<Vec2>), (Shape, Vec2)>,
}

impl Shapes {
    pub fn from(origin: Vec2) -> Self {
        Self {
            origin,
            ..Self::default()
        }
    }

    pub fn of_cell(
        &mut self,
        level: &Level,
        layer: LayerKey,
        [x, y]: [i32; 2],
        gid: Gid,
    ) -> impl Iterator<Item = (Role, Shape)> {
        let at_origin = self.tiles.entry((layer, gid)).or_insert_with(|| {
            let mut shapes = Vec::new();
            level.cell_colliders(layer, [0, 0], gid, |collider| {
                shapes.push((collider.role, cut(&collider.outline, Vec2::ZERO)));
            });
            shapes
        });
        let [width, height] = level.tile_size();
        let offset = self.origin + geometry::point([f64::from(x) * width, f64::from(y) * height]);
        (at_origin.iter()).map(move |(role, shape)| (*role, shape.translated(offset)))
    }

    pub fn of(&mut self, outline: &Outline) -> Shape {
        let (Outline::Polygon(points) | Outline::Polyline(points)) = outline else {
            return cut(outline, self.origin);
        };
        if !(1..=MOST_SHARED_POINTS).contains(&points.len()) {
            return cut(outline, self.origin);
        }
        let mut points = geometry::points(points);
        let first = points[0];
        points.iter_mut().for_each(|point| *point -= first);
        let key = (matches!(outline, Outline::Polygon(_)), points);
        let known = self.outlines.entry(key);
        let (shape, origin) = known.or_insert_with(|| (cut(outline, self.origin), first));
        shape.translated(first - *origin)
    }
}

fn cut(outline: &Outline, origin: Vec2) -> Shape {
    let corners =
        |points: &[_]| Vec::from_iter(points.iter().map(|&it| geometry::point(it) + origin));
    match outline {
        Outline::Polygon(points) => Shape::polygon(&corners(points)),
        Outline::Polyline(points) => Shape::polyline(&corners(points)),
        _ => Shape::rect(geometry::rect(outline.bounds()).translated(origin)),
    }
}
