//! From a level's pixels to the exact shapes of the physics.

use jumpline_level::level::{Bounds, Travel};
use jumpline_physics::{Length, Motion, Pace, Rect, Repeat, SolidKind, Vec2};

pub(super) fn point([x, y]: [f64; 2]) -> Vec2 {
    Vec2::from_px(x, y)
}

/// Corners are rounded, not sizes, so that neighbours which share an edge still do.
pub(super) fn rect(bounds: Bounds) -> Rect {
    Rect::from_corners(point(bounds.min), point(bounds.max))
}

pub(super) fn points(points: &[[f64; 2]]) -> Vec<Vec2> {
    points.iter().copied().map(point).collect()
}

pub(super) fn motion(travel: &Travel, pace: Pace) -> Motion {
    let repeat = if travel.looped {
        Repeat::Loop
    } else {
        Repeat::BackAndForth
    };
    let speed = Length::from_speed(travel.speed);
    Motion::paced(&points(&travel.offsets), speed, repeat, pace)
}

/// Joins boxes that continue each other, so that a wall of tiles is a few solids.
///
/// One-ways are not stacked, since each row is a floor, and ladders are not put side by side.
pub(super) fn merge(boxes: &mut Vec<(SolidKind, Rect)>) {
    boxes.sort_unstable_by_key(|(_, r)| (r.min.y, r.max.y, r.min.x));
    join(boxes, SolidKind::Ladder, |a, b| {
        (a.min.y, a.max.y, a.max.x) == (b.min.y, b.max.y, b.min.x)
    });
    boxes.sort_unstable_by_key(|(_, r)| (r.min.x, r.max.x, r.min.y));
    join(boxes, SolidKind::OneWay, |a, b| {
        (a.min.x, a.max.x, a.max.y) == (b.min.x, b.max.x, b.min.y)
    });
}

fn join(boxes: &mut Vec<(SolidKind, Rect)>, except: SolidKind, meet: fn(Rect, Rect) -> bool) {
    boxes.dedup_by(|(next_kind, next), (kind, rect)| {
        let joins = next_kind == kind && *kind != except && meet(*rect, *next);
        if joins {
            *rect = rect.union(*next);
        }
        joins
    });
}
