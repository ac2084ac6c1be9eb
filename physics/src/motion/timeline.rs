//! A way that was worked out beforehand, tick by tick.

use crate::{Length, Vec2};

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Timeline {
    legs: Box<[Leg]>,
    end: u32,
    period: u32,
    /// How many legs are over before it starts to repeat, and need not be searched from then on.
    lead_in: usize,
}

/// An even move from one offset to the next.
#[derive(Debug, PartialEq, Eq)]
struct Leg {
    start: u32,
    from: Vec2,
    /// It covers `way` in every so many `ticks`. That is one wherever it can be, to save dividing.
    way: Vec2,
    ticks: u32,
}

impl Leg {
    fn new((start, from): (u32, Vec2), (end, to): (u32, Vec2)) -> Self {
        let (way, ticks) = (to - from, end.saturating_sub(start).max(1));
        let [x, y] = [way.x, way.y].map(|length| length / i64::from(ticks));
        let is_exact = [x, y].map(|step| step * i64::from(ticks)) == [way.x, way.y];
        let (way, ticks) = if is_exact {
            (Vec2::new(x, y), 1)
        } else {
            (way, ticks)
        };
        Self {
            start,
            from,
            way,
            ticks,
        }
    }

    #[inline]
    fn offset_at(&self, tick: u32) -> Vec2 {
        let passed = i64::from(tick - self.start);
        let covered = match self.ticks {
            1 => Vec2::new(self.way.x * passed, self.way.y * passed),
            ticks => self.way.scaled(Length(passed), Length(ticks.into())),
        };
        self.from + covered
    }
}

impl Timeline {
    pub fn new(offsets: &[(u32, Vec2)], repeats_from: Option<u32>) -> Self {
        let end = offsets.last().map_or(0, |&(tick, _)| tick);
        let period = repeats_from.map_or(0, |start| end.saturating_sub(start));
        // The last leg goes nowhere.
        let ends = offsets.iter().skip(1).chain(offsets.last());
        let legs = offsets.iter().zip(ends);
        Self {
            legs: legs.map(|(&from, &to)| Leg::new(from, to)).collect(),
            end,
            period,
            lead_in: (offsets.partition_point(|&(at, _)| at <= end - period)).saturating_sub(1),
        }
    }

    pub fn offset_at(&self, tick: u32) -> Vec2 {
        let tick = self.wrapped(tick);
        self.leg_at(tick)
            .map_or(Vec2::ZERO, |leg| leg.offset_at(tick))
    }

    /// The offsets at `tick` and at the tick before, which mostly take one search.
    #[inline]
    pub fn last_two(&self, tick: u32) -> [Vec2; 2] {
        let now = self.wrapped(tick);
        match self.leg_at(now) {
            Some(leg) if leg.start < now && now != self.end - self.period => {
                [leg.offset_at(now), leg.offset_at(now - 1)]
            }
            _ => [tick, tick.saturating_sub(1)].map(|tick| self.offset_at(tick)),
        }
    }

    fn wrapped(&self, tick: u32) -> u32 {
        match tick.checked_sub(self.end) {
            Some(late) if self.period > 0 => self.end - self.period + late % self.period,
            _ => tick,
        }
    }

    #[inline]
    fn leg_at(&self, tick: u32) -> Option<&Leg> {
        let is_repeating = tick >= self.end - self.period;
        let legs = &self.legs[if is_repeating { self.lead_in } else { 0 }..];
        legs[..legs.partition_point(|leg| leg.start <= tick)].last()
    }

    pub fn period(&self) -> u32 {
        self.period
    }
}
