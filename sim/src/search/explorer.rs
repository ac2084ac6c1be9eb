//! Runs the passes of a search side by side, and decides whose turn it is.
//!
//! The coarse pass has all the time while it gains ground. When it stalls, finer ones join in, each
//! from the places that any pass has reached. So a fine pass need only get past the hard spot: the
//! coarse one takes over from the first new floor beyond it.

use super::finds::Finds;
use super::objective::Objective;
use super::pass::{Pass, Shared};
use super::resolution::Resolution;
use super::survey::Survey;
use super::trail::{Link, Node};
use super::verdict::Limit;
use crate::{Run, State};

/// The ticks that a pass simulates in one turn.
const TURN: u64 = 4096;
/// The ticks without progress for which each pass is left to the one before it.
const HEAD_START: u64 = 60_000;
/// The passes that are too fine ever to finish get this part of the memory each.
const FINEST_SHARE: usize = 6;

/// A search from one state.
pub(super) struct Explorer<'a, Q> {
    pub shared: Shared<'a, Q>,
    pub start: Node,
    passes: [Pass; Resolution::ALL.len()],
    /// The work of each pass since the search last gained ground.
    stalled: [u64; Resolution::ALL.len()],
}

/// Why [`Explorer::seek`] returned.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    Arrived(Link),
    /// The caller's condition holds.
    Paused,
    GaveUp(Limit),
}

impl<'a, Q: Objective> Explorer<'a, Q> {
    /// A search that holds no more than `memory` bytes.
    pub fn new(survey: &'a Survey<'a>, objective: Q, start: State, memory: usize) -> Self {
        let start = Node::root(survey, start);
        Self {
            shared: Shared::new(survey, objective, &start, memory),
            start,
            passes: Resolution::ALL.map(Pass::new),
            stalled: Default::default(),
        }
    }

    pub fn finds(&self) -> &Finds {
        &self.shared.finds
    }

    /// The run from the start to the end of `link`.
    pub fn run(&self, link: Link) -> Run {
        self.shared.trail.run(link)
    }

    /// Searches with all the passes that can go on for `work` more ticks.
    pub fn seek_for(&mut self, work: u64) -> Halt {
        let limit = self.finds().work.saturating_add(work);
        self.seek(|search| search.finds().work >= limit)
    }

    /// Searches until it has gained no ground for `patience` ticks.
    pub fn seek_while_gaining(&mut self, patience: u64) -> Halt {
        self.seek(|search| search.stalled.iter().sum::<u64>() >= patience)
    }

    /// Searches until the objective ends, `pause` says so, or there is no more to be done.
    pub fn seek(&mut self, pause: impl Fn(&Self) -> bool) -> Halt {
        loop {
            if let Some(link) = self.finds().arrival {
                return Halt::Arrived(link);
            } else if self.shared.survey.budget.is_spent() {
                return Halt::GaveUp(Limit::Time);
            } else if pause(self) {
                return Halt::Paused;
            }
            let able = Resolution::ALL
                .into_iter()
                .filter(|&res| self.can_advance(res));
            let lag = |res: &Resolution| {
                (self.stalled[res.rank] + HEAD_START * res.rank as u64) << res.rank
            };
            match able.min_by_key(lag) {
                Some(resolution) => self.take_turn(resolution),
                None if Resolution::ALL.iter().all(|&res| self.has_exhausted(res)) => {
                    return Halt::GaveUp(Limit::Exhausted);
                }
                None => return Halt::GaveUp(Limit::Memory),
            }
        }
    }

    pub fn has_exhausted(&self, resolution: Resolution) -> bool {
        self.passes[resolution.rank].has_exhausted(self.finds())
    }

    /// Whether a pass has states to go on from, and the memory for it.
    pub fn can_advance(&self, resolution: Resolution) -> bool {
        let (pass, quota) = (&self.passes[resolution.rank], self.shared.quota.buckets);
        let has_room =
            resolution.rank <= Resolution::FINE.rank || pass.len() < quota / FINEST_SHARE;
        has_room
            && self.buckets().max(self.shared.trail.len()) < quota
            && !pass.is_idle(self.finds())
    }

    /// How many states have been told apart.
    pub fn buckets(&self) -> usize {
        self.passes.iter().map(Pass::len).sum()
    }

    /// The finest resolution that has had a turn.
    pub fn finest(&self) -> Resolution {
        let started = self.passes.iter().rfind(|pass| pass.len() > 0);
        started.map_or(Resolution::COARSE, |pass| pass.resolution)
    }

    fn take_turn(&mut self, resolution: Resolution) {
        let root = self.start.clone();
        let (pass, shared) = (&mut self.passes[resolution.rank], &mut self.shared);
        shared.is_struggling |= !resolution.is_coarse();
        pass.seed(shared, root);
        let Finds {
            work,
            best_footing,
            arrival,
            ..
        } = shared.finds;
        while pass.advance(shared) {
            let has_just_arrived = arrival.is_none() && shared.finds.arrival.is_some();
            if has_just_arrived || shared.finds.is_interrupted || shared.finds.work - work >= TURN {
                break;
            }
        }
        self.stalled[resolution.rank] += shared.finds.work - work;
        if shared.finds.best_footing < best_footing {
            self.stalled = Default::default();
            self.renew_finest_passes();
        }
    }

    /// Past a hard spot, what the finest passes hold is of no more use, and the next may need the room.
    fn renew_finest_passes(&mut self) {
        let share = self.shared.quota.buckets / FINEST_SHARE;
        for pass in &mut self.passes[Resolution::FINE.rank + 1..] {
            if pass.len() > share / 2 {
                *pass = Pass::new(pass.resolution);
            }
        }
    }
}
