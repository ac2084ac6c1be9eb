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
        let tick = match tick.checked_sub(self.end) {
            Some(late) if self.period > 0 => self.end - self.period + late % self.period,
            _ => tick,
        };
        let next = self.offsets.partition_point(|&(at, _)| at <= tick);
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
