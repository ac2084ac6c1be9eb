//! Runs the passes of a search side by side, and decides whose turn it is.
//!
//! The coarse pass has all the time while it gains ground. When it stalls, finer ones join in, each
//! from the places that any pass has reached. So a fine pass need only get past the hard spot: the
//! coarse one takes over from the first new floor beyond it.

use super::bucket::Resolution;
use super::finds::Finds;
use super::moves::Move;
use super::objective::Objective;
use super::options::Quota;
use super::pass::{Pass, Shared};
use super::survey::Survey;
use super::trail::{Link, Node, Trail};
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
    pub start: State,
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
    pub fn new(survey: &'a Survey<'a>, objective: &'a Q, start: State, memory: usize) -> Self {
        let quota = Quota::of(memory, survey.node_bytes);
        Self {
            shared: Shared {
                survey,
                objective,
                quota,
                trail: Trail::default(),
                finds: Finds::new(&start, quota.places),
            },
            start,
            passes: Resolution::ALL.map(Pass::new),
            stalled: Default::default(),
        }
    }

    pub fn finds(&self) -> &Finds {
        &self.shared.finds
    }

    /// Plays `run`, and takes in what it finds on the way.
    pub fn follow(&mut self, run: &Run) {
        let mut node = self.root();
        let Shared {
            survey,
            objective,
            trail,
            finds,
            ..
        } = &mut self.shared;
        for span in run.spans() {
            node.link = Link {
                from: trail.fork(node.link),
                keys: Move::hold(span.input.buttons),
                ticks: 0,
            };
            for _ in 0..span.ticks {
                if !(finds.advance(survey, *objective, &mut node)
                    && finds.visit(survey, *objective, &node))
                {
                    return;
                }
            }
        }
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

    /// Visits every bucket of `resolution` that the player can get to, if time and memory allow.
    pub fn exhaust(&mut self, resolution: Resolution) -> bool {
        while self.can_advance(resolution) && !self.shared.survey.budget.is_spent() {
            self.take_turn(resolution);
        }
        self.has_exhausted(resolution)
    }

    pub fn has_exhausted(&self, resolution: Resolution) -> bool {
        let pass = &self.passes[resolution.rank];
        let finds = self.finds();
        let has_lost_states =
            pass.has_dropped_states() || finds.places.is_full() || finds.is_interrupted;
        pass.is_idle(finds) && !has_lost_states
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

    /// The memory that it leaves to searches which run while it is kept.
    pub fn spare_memory(&self) -> usize {
        let Shared { survey, trail, .. } = &self.shared;
        let states: usize = self.passes.iter().map(Pass::most_states).sum();
        let held = self.buckets().max(trail.len()) * Quota::BUCKET_BYTES
            + (states + self.finds().places.nodes().len()) * survey.node_bytes;
        survey.memory.saturating_sub(held)
    }

    /// The finest resolution that has had a turn.
    pub fn finest(&self) -> Resolution {
        let started = self.passes.iter().rfind(|pass| pass.len() > 0);
        started.map_or(Resolution::COARSE, |pass| pass.resolution)
    }

    fn take_turn(&mut self, resolution: Resolution) {
        let root = self.root();
        let (pass, shared) = (&mut self.passes[resolution.rank], &mut self.shared);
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

    fn root(&self) -> Node {
        Node {
            state: self.start.clone(),
            link: Link::default(),
            cost: 0,
        }
    }
}
