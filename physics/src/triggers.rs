//! Areas that notice a body and do not stop it.

use crate::geometry::WHOLE_MOVE;
use crate::grid::{Bounded, Grid};
use crate::{Motion, Path, Rect, Shape, Vec2};

/// An area with a meaning: a coin, a hazard, a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trigger<T> {
    /// Its outline at tick 0.
    pub shape: Shape,
    /// How it moves, if it does.
    pub motion: Option<Motion>,
    /// What it means.
    pub payload: T,
}

/// How far along a move something happened. Less is sooner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Progress(u64);

impl<T: Clone> Bounded for Trigger<T> {
    fn bounds(&self) -> Rect {
        let drawn = self.shape.bounds();
        self.motion
            .as_ref()
            .map_or(drawn, |motion| motion.reach(drawn))
    }
}

impl Progress {
    /// After all that was met on the way.
    pub const END: Self = Self(u64::MAX);
}

impl Shape {
    /// How far along `path` a body first overlaps this shape, if it does.
    ///
    /// A shape that moves has an `arrival`: its offset, and how much of that it covered meanwhile.
    #[inline]
    pub fn met_along(&self, path: &Path, arrival: Option<(Vec2, Vec2)>) -> Option<Progress> {
        let entry = |rect, offset| self.pieces().filter_map(|it| it.entry(rect, offset)).min();
        let legs = path.legs().len() as u64;
        if arrival.is_none() && legs > 0 {
            let mut legs = (0..).zip(path.legs());
            return legs.find_map(|(leg, (from, offset))| {
                Some(Progress(leg * WHOLE_MOVE + entry(from, offset)?))
            });
        }
        // Both move at once, so that a hazard never catches a body that keeps pace with it.
        let (offset, velocity) = arrival.unwrap_or_default();
        let from = path.start().translated(velocity - offset);
        let entry = entry(from, path.end().min - path.start().min - velocity)?;
        Some(Progress(entry * legs.max(1)))
    }
}

/// All the triggers of a level. Like a [`World`](crate::World), it is cheap to clone and to change.
#[derive(Clone, Debug)]
pub struct Triggers<T>(Grid<Trigger<T>>);

impl<T> Default for Triggers<T> {
    fn default() -> Self {
        Self(Grid::default())
    }
}

impl<T: Clone> Triggers<T> {
    /// Adds a trigger.
    pub fn insert(&mut self, trigger: Trigger<T>) {
        self.extend([trigger]);
    }

    /// Removes the triggers that `unwanted` picks. `area` must cover them as they are at tick 0.
    pub fn remove(&mut self, area: Rect, unwanted: impl Fn(&T) -> bool) {
        self.0.remove(area, |trigger| unwanted(&trigger.payload));
    }

    /// Every trigger's payload, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|trigger| &trigger.payload)
    }

    /// Visits each trigger whose bounds touch `area` at `tick`, in no particular order.
    pub fn in_area<'a>(&'a self, area: Rect, tick: u32, mut visit: impl FnMut(&'a T)) {
        self.0.visit(area, |trigger| {
            let offset = trigger
                .motion
                .as_ref()
                .map_or(Vec2::ZERO, |motion| motion.offset_at(tick));
            if trigger.shape.bounds().translated(offset).touches(area) {
                visit(&trigger.payload);
            }
        });
    }

    /// Visits each trigger that a body overlapped anywhere on the `path` that brought it to `tick`.
    ///
    /// They come in no particular order: sort by [`Progress`] to learn which was met first.
    pub fn along<'a>(&'a self, path: &Path, tick: u32, mut visit: impl FnMut(&'a T, Progress)) {
        self.0.visit(path.bounds(), |trigger| {
            let arrival = trigger.motion.as_ref().map(|motion| motion.arrival(tick));
            if let Some(progress) = trigger.shape.met_along(path, arrival) {
                visit(&trigger.payload, progress);
            }
        });
    }
}

impl<T: Clone> Extend<Trigger<T>> for Triggers<T> {
    fn extend<I: IntoIterator<Item = Trigger<T>>>(&mut self, triggers: I) {
        self.0.extend(triggers);
    }
}

impl<T: Clone> FromIterator<Trigger<T>> for Triggers<T> {
    fn from_iter<I: IntoIterator<Item = Trigger<T>>>(triggers: I) -> Self {
        let mut all = Self::default();
        all.extend(triggers);
        all
    }
}
