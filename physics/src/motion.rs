//! Movement along a path, as a function of the tick.

use std::sync::Arc;

use crate::{Length, Rect, Vec2};

/// What a mover does at the end of its path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Repeat {
    /// It turns round and retraces the path.
    #[default]
    BackAndForth,
    /// It goes straight on to the first point.
    Loop,
}

/// A path followed at constant speed. Where it has got to depends on nothing but the tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Motion(Arc<Route>);

#[derive(Debug, PartialEq, Eq)]
struct Route {
    waypoints: Box<[Waypoint]>,
    /// The bounds of the waypoints' offsets.
    extent: Rect,
    /// The distance after which the motion repeats.
    cycle: Length,
    speed: Length,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Waypoint {
    offset: Vec2,
    distance: Length,
}

impl Motion {
    /// Follows the offsets of `path` from its first point, by `speed` each tick.
    pub fn new(path: &[Vec2], speed: Length, repeat: Repeat) -> Self {
        let closing = path.first().filter(|_| repeat == Repeat::Loop);
        let mut last = Waypoint::default();
        let mut waypoints = vec![last];
        let mut extent = Rect::default();
        for &point in path.iter().chain(closing) {
            let offset = point - path[0];
            if offset != last.offset {
                let distance = Length(
                    last.distance
                        .0
                        .saturating_add((offset - last.offset).length().0),
                );
                last = Waypoint { offset, distance };
                waypoints.push(last);
                extent = extent.union(Rect::from_corners(offset, offset));
            }
        }
        let cycle = match repeat {
            Repeat::BackAndForth => Length(last.distance.0.saturating_mul(2)),
            Repeat::Loop => last.distance,
        };
        let speed = speed.within(Length::TOP_SPEED);
        Self(Arc::new(Route {
            waypoints: waypoints.into(),
            extent,
            cycle,
            speed,
        }))
    }

    /// How far the mover is from where it started.
    pub fn offset_at(&self, tick: u32) -> Vec2 {
        let Route {
            waypoints,
            cycle,
            speed,
            ..
        } = &*self.0;
        let Some(travelled) = (speed.0 * i64::from(tick)).checked_rem_euclid(cycle.0) else {
            return Vec2::ZERO;
        };
        let mut distance = Length(travelled);
        if distance > waypoints[waypoints.len() - 1].distance {
            distance = *cycle - distance;
        }
        let next = waypoints
            .partition_point(|waypoint| waypoint.distance < distance)
            .max(1);
        let (from, to) = (waypoints[next - 1], waypoints[next]);
        from.offset
            + (to.offset - from.offset)
                .scaled(distance - from.distance, to.distance - from.distance)
    }

    /// The offset at `tick`, and how much of it was covered since the tick before.
    pub(crate) fn arrival(&self, tick: u32) -> (Vec2, Vec2) {
        let offset = self.offset_at(tick);
        (offset, offset - self.offset_at(tick.saturating_sub(1)))
    }

    /// How far it goes along its path each tick.
    pub fn speed(&self) -> Length {
        self.0.speed
    }

    /// The ticks that one cycle takes, to the nearest. Zero if it never moves.
    pub fn period(&self) -> u32 {
        let (cycle, speed) = (self.0.cycle.0, self.0.speed.0.abs());
        if cycle == 0 || speed == 0 {
            return 0;
        }
        u32::try_from(cycle.saturating_add(speed / 2) / speed)
            .map_or(u32::MAX, |ticks| ticks.max(1))
    }

    /// The bounds of every place that something which starts at `drawn` ever gets to.
    pub fn reach(&self, drawn: Rect) -> Rect {
        Rect {
            min: drawn.min + self.0.extent.min,
            max: drawn.max + self.0.extent.max,
        }
    }
}
