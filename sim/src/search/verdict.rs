//! Whether there is a route, and how sure that is.

use super::words;
use jumpline_level::world::RoomId;
use std::fmt;
use std::time::Duration;

use jumpline_physics::{Length, TICKS_PER_SECOND, Vec2};

use crate::{Run, Stage};

/// The answer to "can the player get there?". It prints as a sentence that says what backs it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// Yes: this run was replayed, and gets there without dying.
    Solved(Run),
    /// The search found no way, which does not prove that there is none.
    NoRouteFound(Attempt),
    /// No: even a player who could fly is kept from it by solids that never move.
    Unreachable,
    /// No: even a player who could fly could not open the way to it. The text says why.
    LockedOut(String),
    /// The level has no goal.
    NoGoal,
    /// Something that could change play is [missing](Stage::gaps), so nothing was searched.
    Incomplete,
}

/// A search that found no route.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Attempt {
    /// Why it stopped.
    pub limit: Limit,
    /// The time that it was given.
    pub budget: Duration,
    /// The side of the smallest buckets that it tried.
    pub resolution: Length,
    /// How many states it told apart.
    pub states: usize,
    /// Where the player's feet were at the closest approach.
    pub closest: Vec2,
    /// The room that they were in.
    pub room: RoomId,
    pub(super) room_name: Option<String>,
    /// The straight distance that was left from there.
    pub distance: Length,
    /// The run that gets there.
    pub run: Run,
    /// Whether a run was played that gets there after a death, which no route may have.
    pub wins_by_dying: bool,
}

/// What ended a search that found no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The budget ran out, or the search was cancelled.
    Time,
    /// It held as many states as it may.
    Memory,
    /// It did as much work as one checkpoint is given.
    Work,
    /// It tried every bucket at every resolution.
    Exhausted,
    /// This kind of level is not searched. Only a clear run can show that it can be won.
    NotSearchable,
}

impl Verdict {
    /// Its name in `jumpline check --json`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::NoRouteFound(_) | Self::Incomplete => "no_route_found",
            Self::Unreachable | Self::LockedOut(_) => "unreachable",
            Self::NoGoal => "no_goal",
        }
    }

    /// The route, if there is one.
    pub fn route(&self) -> Option<&Run> {
        match self {
            Self::Solved(route) => Some(route),
            _ => None,
        }
    }

    /// The search that found no route, if there was one.
    pub fn attempt(&self) -> Option<&Attempt> {
        match self {
            Self::NoRouteFound(attempt) if attempt.limit != Limit::NotSearchable => Some(attempt),
            _ => None,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solved(route) => {
                let seconds = f64::from(route.ticks()) / f64::from(TICKS_PER_SECOND);
                match route.spans().len().saturating_sub(1) {
                    1 => write!(f, "The route takes {seconds:.1} s and 1 change of keys."),
                    n => write!(f, "The route takes {seconds:.1} s and {n} changes of keys."),
                }
            }
            Self::NoRouteFound(attempt) => attempt.fmt(f),
            Self::Unreachable => {
                f.write_str("Solids seal it off: even a player who could fly would not get there.")
            }
            Self::LockedOut(why) => f.write_str(why),
            Self::NoGoal => f.write_str("The level has no goal."),
            Self::Incomplete => f.write_str(
                "There is no verdict while something that could change play is missing or misspelt.",
            ),
        }
    }
}

impl Attempt {
    pub(super) fn unsearched(stage: &Stage) -> Self {
        Self {
            limit: Limit::NotSearchable,
            budget: Duration::ZERO,
            resolution: Length::ZERO,
            states: 0,
            closest: stage.spawn(),
            room: stage.room_id(),
            room_name: None,
            distance: Length::ZERO,
            run: Run::default(),
            wins_by_dying: false,
        }
    }
}

impl fmt::Display for Attempt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ending = match self.limit {
            Limit::Time => "ran out of time",
            Limit::Memory => "reached its memory limit",
            Limit::Work => "used up its share of the work",
            Limit::Exhausted => "tried all its moves",
            Limit::NotSearchable => {
                return f.write_str(
                    "This kind of level is judged by a clear run, and has none that wins.",
                );
            }
        };
        if self.wins_by_dying {
            f.write_str(
                "It can be won by dying on the way, but a route may have no death in it. ",
            )?;
        }
        let place = words::place_in(self.closest, self.room_name.as_deref());
        let resolution = (self.resolution.px() * 100.0).round() / 100.0;
        write!(
            f,
            "The search {ending} (budget {} s, resolution down to {resolution} px, {} states). \
             The closest approach is at {place}, {:.0} px short.",
            self.budget.as_secs_f32(),
            self.states,
            self.distance.px(),
        )
    }
}
