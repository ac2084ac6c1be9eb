//! When a thing is there.

use jumpline_level::formula::Condition;
use jumpline_level::vocabulary::{CYCLE, CYCLE_ON, WHEN};

use super::Reader;

#[derive(Debug, Default)]
pub(crate) struct Presence {
    pub when: Option<Condition>,
    pub cycle: Option<Cycle>,
}

/// A coming and going, in ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cycle {
    /// How long it takes.
    pub period: u32,
    /// For how much of it, from its start, the thing is there.
    pub on: u32,
    phase: i32,
}

impl Presence {
    pub(super) fn read(reader: &Reader<'_>) -> Self {
        let cycle = |period: u32| Cycle {
            period: period.max(1),
            on: reader.ticks(&CYCLE_ON).unwrap_or(period / 2),
            phase: reader.phase(),
        };
        Self {
            when: WHEN.condition(reader.properties),
            cycle: reader.ticks(&CYCLE).map(cycle),
        }
    }

    pub fn is_conditional(&self) -> bool {
        self.when.is_some() || self.cycle.is_some()
    }
}

impl Cycle {
    /// How far into the cycle `tick` is.
    pub fn at(self, tick: u32) -> u32 {
        (i64::from(tick) + i64::from(self.phase)).rem_euclid(self.period.into()) as u32
    }

    /// Whether the thing is there at `tick`.
    pub fn is_on(self, tick: u32) -> bool {
        self.at(tick) < self.on
    }
}
