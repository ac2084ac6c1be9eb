//! A way that was worked out beforehand, tick by tick.

use crate::{Length, Vec2};

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Timeline {
    offsets: Box<[(u32, Vec2)]>,
    end: u32,
    period: u32,
}

impl Timeline {
    pub fn new(offsets: &[(u32, Vec2)], repeats_from: Option<u32>) -> Self {
        let end = offsets.last().map_or(0, |&(tick, _)| tick);
        Self {
            offsets: offsets.into(),
            end,
            period: repeats_from.map_or(0, |start| end.saturating_sub(start)),
        }
    }

    pub fn offset_at(&self, tick: u32) -> Vec2 {
        let tick = self.wrapped(tick);
        self.on_way_to(self.next_after(tick), tick)
    }

    /// The offsets at `tick` and at the tick before, which mostly take one search.
    pub fn last_two(&self, tick: u32) -> [Vec2; 2] {
        let now = self.wrapped(tick);
        let next = self.next_after(now);
        let has_set_off = self.offsets[..next]
            .last()
            .is_some_and(|&(start, _)| start < now);
        let before = match has_set_off && now != self.end - self.period {
            true => self.on_way_to(next, now - 1),
            false => self.offset_at(tick.saturating_sub(1)),
        };
        [self.on_way_to(next, now), before]
    }

    fn wrapped(&self, tick: u32) -> u32 {
        match tick.checked_sub(self.end) {
            Some(late) if self.period > 0 => self.end - self.period + late % self.period,
            _ => tick,
        }
    }

    fn next_after(&self, tick: u32) -> usize {
        self.offsets.partition_point(|&(at, _)| at <= tick)
    }

    #[inline]
    fn on_way_to(&self, next: usize, tick: u32) -> Vec2 {
        let Some(&(start, from)) = self.offsets[..next].last() else {
            return Vec2::ZERO;
        };
        self.offsets.get(next).map_or(from, |&(end, to)| {
            let [passed, whole] = [tick, end].map(|tick| Length((tick - start).into()));
            from + (to - from).scaled(passed, whole)
        })
    }

    pub fn period(&self) -> u32 {
        self.period
    }
}
