//! Movement as a function of the tick.

mod route;
mod timeline;

use std::sync::Arc;

pub use route::{Pace, Repeat};

use crate::{Length, Rect, Vec2};
use route::Route;
use timeline::Timeline;

/// A way that something moves. Where it has got to depends on nothing but the tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Motion(Arc<Inner>);

#[derive(Debug, PartialEq, Eq)]
struct Inner {
    course: Course,
    /// The bounds of all its offsets.
    extent: Rect,
    speed: Length,
}

#[derive(Debug, PartialEq, Eq)]
enum Course {
    Route(Route),
    Timeline(Timeline),
}

impl Motion {
    /// Follows the offsets of `path` from its first point, by `speed` each tick.
    pub fn new(path: &[Vec2], speed: Length, repeat: Repeat) -> Self {
        Self::paced(path, speed, repeat, Pace::default())
    }

    /// As [`new`](Self::new), with rests, a head start or easing.
    pub fn paced(path: &[Vec2], speed: Length, repeat: Repeat, pace: Pace) -> Self {
        let speed = speed.within(Length::TOP_SPEED);
        let offsets = path.iter().map(|&point| point - path[0]);
        Self::of(
            Course::Route(Route::new(path, speed, repeat, pace)),
            offsets,
            speed,
        )
    }

    /// Is at each offset on its tick, and goes evenly from one to the next. The ticks must rise from 0.
    ///
    /// After the last, it goes on as it did from the one at `repeats_from`, or else stays there.
    pub fn through(offsets: &[(u32, Vec2)], repeats_from: Option<u32>, speed: Length) -> Self {
        let course = Course::Timeline(Timeline::new(offsets, repeats_from));
        Self::of(course, offsets.iter().map(|&(_, offset)| offset), speed)
    }

    fn of(course: Course, offsets: impl Iterator<Item = Vec2>, speed: Length) -> Self {
        let points = offsets.map(|offset| Rect::from_corners(offset, offset));
        Self(Arc::new(Inner {
            course,
            extent: points.fold(Rect::default(), Rect::union),
            speed,
        }))
    }

    /// How far the mover is from where it is drawn.
    pub fn offset_at(&self, tick: u32) -> Vec2 {
        match &self.0.course {
            Course::Route(route) => route.offset_at(tick, self.0.speed),
            Course::Timeline(timeline) => timeline.offset_at(tick),
        }
    }

    /// The offset at `tick`, and how much of it was covered since the tick before.
    pub fn arrival(&self, tick: u32) -> (Vec2, Vec2) {
        let [now, before] = match &self.0.course {
            Course::Route(route) => {
                [tick, tick.saturating_sub(1)].map(|at| route.offset_at(at, self.0.speed))
            }
            Course::Timeline(timeline) => timeline.last_two(tick),
        };
        (now, now - before)
    }

    /// How far it goes along its path each tick.
    pub fn speed(&self) -> Length {
        self.0.speed
    }

    /// The ticks that one cycle takes, to the nearest. Zero if it repeats nothing.
    pub fn period(&self) -> u32 {
        match &self.0.course {
            Course::Route(route) => route.period(self.0.speed),
            Course::Timeline(timeline) => timeline.period(),
        }
    }

    /// The bounds of every place that something which starts at `drawn` ever gets to.
    pub fn reach(&self, drawn: Rect) -> Rect {
        Rect {
            min: drawn.min + self.0.extent.min,
            max: drawn.max + self.0.extent.max,
        }
    }
}
