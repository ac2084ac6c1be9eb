//! A path that is followed at a set speed.

use crate::{Length, Vec2};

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

/// How a mover departs from a constant speed. The default is not at all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pace {
    /// The ticks for which it rests on coming to each end of its path, or round to the start.
    pub wait: u32,
    /// How many ticks of its cycle are behind it at tick 0.
    pub phase: i32,
    /// Whether it starts and stops gently. It takes as long as it would otherwise.
    pub ease: bool,
}

/// Time is measured as the distance that the mover would have gone, if it never rested.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Route {
    waypoints: Box<[Waypoint]>,
    /// One way along the path, and the rest after it.
    leg: Length,
    cycle: Length,
    phase: i32,
    ease: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Waypoint {
    offset: Vec2,
    distance: Length,
}

impl Route {
    pub fn new(path: &[Vec2], speed: Length, repeat: Repeat, pace: Pace) -> Self {
        let closing = path.first().filter(|_| repeat == Repeat::Loop);
        let mut last = Waypoint::default();
        let mut waypoints = vec![last];
        for &point in path.iter().chain(closing) {
            let offset = point - path[0];
            if offset != last.offset {
                let step = (offset - last.offset).length();
                let distance = Length(last.distance.0.saturating_add(step.0));
                last = Waypoint { offset, distance };
                waypoints.push(last);
            }
        }
        let rest = speed.abs() * i64::from(pace.wait) * last.distance.signum();
        let leg = Length(last.distance.0.saturating_add(rest.0));
        Self {
            waypoints: waypoints.into(),
            leg,
            cycle: match repeat {
                Repeat::BackAndForth => Length(leg.0.saturating_mul(2)),
                Repeat::Loop => leg,
            },
            phase: pace.phase,
            ease: pace.ease,
        }
    }

    #[inline]
    pub fn offset_at(&self, tick: u32, speed: Length) -> Vec2 {
        let time = speed.0 * (i64::from(tick) + i64::from(self.phase));
        let Some(time) = time.checked_rem_euclid(self.cycle.0).map(Length) else {
            return Vec2::ZERO;
        };
        let length = self.waypoints[self.waypoints.len() - 1].distance;
        let distance = if time > self.leg {
            length - self.progress(time - self.leg, length)
        } else {
            self.progress(time, length)
        };
        let next = (self.waypoints).partition_point(|waypoint| waypoint.distance < distance);
        let (from, to) = (self.waypoints[next.max(1) - 1], self.waypoints[next.max(1)]);
        let way = to.offset - from.offset;
        from.offset + way.scaled(distance - from.distance, to.distance - from.distance)
    }

    /// How far along a leg of `length` it is at `time`.
    #[inline]
    fn progress(&self, time: Length, length: Length) -> Length {
        let distance = time.min(length);
        if !self.ease {
            return distance;
        }
        let squared = distance.scaled(distance, length);
        (squared + (squared - squared.scaled(distance, length)) * 2).min(length)
    }

    pub fn period(&self, speed: Length) -> u32 {
        let (cycle, speed) = (self.cycle.0, speed.0.abs());
        if cycle == 0 || speed == 0 {
            return 0;
        }
        let ticks = cycle.saturating_add(speed / 2) / speed;
        u32::try_from(ticks).map_or(u32::MAX, |ticks| ticks.max(1))
    }
}
