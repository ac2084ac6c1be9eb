//! Elastic bounces off solids and the sides of the arena.

use super::{Blob, Momentum};
use crate::{Length, Piece, Rect, SolidKind, Vec2, World};

/// A blob among solids moves no further than its radius at a time, in at most this many steps.
const MAX_STEPS: i64 = 16_384;
/// A blob in a corner touches two walls, and pushing it off one may push it into the other.
const MAX_BOUNCES: usize = 4;

/// Keeps a blob inside `arena`. One that overlaps a side but is already leaving it is not turned back.
pub(super) fn confine(blob: &mut Blob, radius: f64, arena: Rect) {
    let radius = Length::from_px(radius);
    let sides = [
        (&mut blob.position.x, arena.min.x, arena.max.x),
        (&mut blob.position.y, arena.min.y, arena.max.y),
    ];
    for (axis, (center, min, max)) in sides.into_iter().enumerate() {
        if max - min <= radius * 2 {
            *center = (min + max) / 2;
        } else if *center < min + radius {
            *center = min + radius;
            blob.momentum.point(axis, 1);
        } else if *center > max - radius {
            *center = max - radius;
            blob.momentum.point(axis, -1);
        }
    }
}

/// The solids of a world at one tick. With no down, a one-way solid is a wall like any other.
pub(super) struct Walls<'w> {
    world: &'w World,
    tick: u32,
    nearby: Vec<Piece>,
}

/// Where a wall is nearest to a blob's centre.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Nearest {
    /// In pixels, and negative from inside.
    distance: f64,
    /// The unit vector out of the wall.
    normal: [f64; 2],
    wall_velocity: [f64; 2],
}

impl<'w> Walls<'w> {
    pub fn new(world: &'w World, tick: u32) -> Self {
        Self {
            world,
            tick,
            nearby: Vec::new(),
        }
    }

    /// Moves a blob by one tick of its velocity.
    pub fn drift(&mut self, blob: &mut Blob, radius: f64) {
        let stride = |blob: &Blob| {
            let [x, y] = blob.velocity();
            Vec2::from_speed(x, y).within(Length::TOP_SPEED)
        };
        self.travel(blob, radius, stride);
    }

    /// Moves a blob by `offset`, as far as the walls allow.
    pub fn shove(&mut self, blob: &mut Blob, radius: f64, offset: Vec2) {
        self.travel(blob, radius, |_| offset);
    }

    /// `stride` gives the offset of the whole move, and is asked again after each step.
    fn travel(&mut self, blob: &mut Blob, radius: f64, stride: impl Fn(&Blob) -> Vec2) {
        let offset = stride(blob);
        let (distance, size) = (offset.x.abs() + offset.y.abs(), Length::from_px(radius));
        let reach = Rect {
            min: blob.position,
            max: blob.position,
        }
        .expanded(distance + size * 2);
        self.nearby.clear();
        self.world.pieces_in(reach, self.tick, |piece| {
            if piece.kind != SolidKind::Ladder {
                self.nearby.push(piece);
            }
        });
        if self.nearby.is_empty() {
            blob.position += offset;
            return;
        }
        let steps = (distance.0 / size.0.max(1) + 1).min(MAX_STEPS);
        for step in 0..steps {
            let part = |steps_done| stride(blob).scaled(Length(steps_done), Length(steps));
            blob.position += part(step + 1) - part(step);
            self.bounce(blob, radius);
        }
    }

    /// Only the nearest wall acts, so that the corners of tiles in a flat wall never do.
    fn bounce(&self, blob: &mut Blob, radius: f64) {
        for _ in 0..MAX_BOUNCES {
            let around = Rect {
                min: blob.position,
                max: blob.position,
            }
            .expanded(Length::from_px(radius));
            let close = self
                .nearby
                .iter()
                .filter(|piece| piece.bounds().touches(around));
            let walls = close.filter_map(|piece| nearest(piece, blob.position));
            let wall = walls.reduce(|a, b| if b < a { b } else { a });
            let Some(Nearest {
                distance,
                normal,
                wall_velocity,
            }) = wall
            else {
                return;
            };
            let depth = radius - distance;
            if depth < Length::UNIT.px() {
                return;
            }
            blob.position += Vec2::from_px(normal[0] * depth, normal[1] * depth);
            let closing = dot(wall_velocity, normal) - dot(blob.velocity(), normal);
            if closing > 0.0 {
                blob.momentum += Momentum::of(blob.mass, normal.map(|part| part * 2.0 * closing));
            }
        }
    }
}

fn dot(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

fn nearest(piece: &Piece, center: Vec2) -> Option<Nearest> {
    let is_inside = piece.overlaps(Rect {
        min: center,
        max: center,
    });
    let corners = piece.corners().map(|corner| (corner - center).px());
    let to_edge = |edge: usize| {
        let (from, to) = (corners[edge], corners[(edge + 1) % corners.len()]);
        let along = [to[0] - from[0], to[1] - from[1]];
        let length_squared = dot(along, along);
        let share = if length_squared > 0.0 {
            (-dot(from, along) / length_squared).clamp(0.0, 1.0)
        } else {
            0.0
        };
        let point = [from[0] + along[0] * share, from[1] + along[1] * share];
        let distance = dot(point, point).sqrt() * if is_inside { -1.0 } else { 1.0 };
        let normal = match distance {
            // The corners go clockwise, so the outside is to the left of an edge.
            0.0 if length_squared > 0.0 => {
                [along[1], -along[0]].map(|part| part / length_squared.sqrt())
            }
            0.0 => return None,
            _ => point.map(|part| -part / distance),
        };
        Some(Nearest {
            distance,
            normal,
            wall_velocity: piece.velocity.speed(),
        })
    };
    (0..corners.len())
        .filter_map(to_edge)
        .min_by(|a, b| a.distance.abs().total_cmp(&b.distance.abs()))
}
