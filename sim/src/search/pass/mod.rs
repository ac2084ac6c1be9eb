//! A best-first search at one resolution.

mod frontier;
mod ray;
mod visited;

use rustc_hash::FxHashMap;

use super::bucket::Bucket;
use super::finds::Finds;
use super::history::SituationKey;
use super::moves::{self, Move};
use super::objective::Objective;
use super::options::Quota;
use super::resolution::Resolution;
use super::scale::cell_of;
use super::survey::Survey;
use super::trail::{Link, Node, Trail};
use frontier::{Frontier, Open};
use ray::Ray;
use visited::REGION_CELLS;

pub(super) use visited::Visited;

/// The cost of pressing a key, where crossing a tile is about 32.
const KEY_COST: u32 = 12;

/// What the passes of one search share.
pub(super) struct Shared<'a, Q> {
    pub survey: &'a Survey<'a>,
    pub objective: Q,
    pub quota: Quota,
    pub trail: Trail,
    pub finds: Finds,
    /// Plain moves have failed, so a way that takes many keys is now as likely as any.
    pub is_struggling: bool,
}

impl<'a, Q> Shared<'a, Q> {
    /// For a search from `start` that holds no more than `memory` bytes.
    pub fn new(survey: &'a Survey<'a>, objective: Q, start: &Node, memory: usize) -> Self {
        let quota = Quota::of(memory, survey.node_bytes);
        Self {
            survey,
            objective,
            quota,
            trail: Trail::default(),
            finds: Finds::new(&start.state, quota.places),
            is_struggling: false,
        }
    }
}

pub(super) struct Pass {
    pub resolution: Resolution,
    pub visited: Visited,
    frontier: Frontier,
    /// How many states each region has had, on the ground and with each number of dashes spent. A crowded region goes to
    /// the back of the queue, so that the search does not drown in a dead end that looks promising.
    crowds: FxHashMap<([i64; 2], Option<u32>, SituationKey), u32>,
    /// How many of the shared places it has been given.
    seeded: usize,
    moves: Vec<Move>,
}

impl Pass {
    pub fn new(resolution: Resolution) -> Self {
        Self {
            resolution,
            visited: Visited::default(),
            frontier: Frontier::default(),
            crowds: FxHashMap::default(),
            seeded: 0,
            moves: Vec::new(),
        }
    }

    /// How many buckets it has filled.
    pub fn len(&self) -> usize {
        self.visited.len()
    }

    /// Whether it has nothing left to try, unless another pass finds a new place.
    pub fn is_idle(&self, finds: &Finds) -> bool {
        self.frontier.is_empty() && self.seeded == finds.places.nodes().len() && self.len() > 0
    }

    /// Whether it has tried every move from every state, and lost none for want of time or memory.
    pub fn has_exhausted(&self, finds: &Finds) -> bool {
        self.is_idle(finds) && !self.has_lost_states(finds)
    }

    pub fn has_lost_states(&self, finds: &Finds) -> bool {
        self.frontier.has_dropped() || finds.places.is_full() || finds.is_interrupted
    }

    /// Queues `node` unless its bucket is taken.
    pub fn seed(&mut self, shared: &mut Shared<'_, impl Objective>, node: Node) {
        if let (bucket, true) = self.enter(shared, &node, false) {
            self.queue(
                shared,
                Open {
                    node,
                    bucket,
                    tried: None,
                    is_on_leap: false,
                },
            );
        }
    }

    /// Goes on from the most promising state, if there is one.
    pub fn advance(&mut self, shared: &mut Shared<'_, impl Objective>) -> bool {
        while let Some(place) = shared.finds.places.nodes().get(self.seeded) {
            self.seeded += 1;
            self.seed(shared, place.clone());
        }
        let Some(Open {
            node,
            bucket,
            tried,
            is_on_leap,
        }) = self.frontier.pop()
        else {
            return false;
        };
        let Some(player) = node.state.platformer().map(crate::Platformer::controller) else {
            return false;
        };
        let from = shared.trail.fork(node.link);
        let mut moves = std::mem::take(&mut self.moves);
        moves::list(shared.survey, &node.state, &mut moves);
        for &keys in moves.iter().filter(|&&keys| Some(keys) != tried) {
            let next = Node {
                link: Link {
                    from,
                    keys,
                    ticks: 0,
                },
                cost: node.cost + keys.effort(player.held()) * KEY_COST,
                ..node.clone()
            };
            Ray::new(self, shared, next, (bucket, *player), is_on_leap).cast();
        }
        self.moves = moves;
        true
    }

    /// Gives the bucket of `node`, and whether it is new there.
    fn enter(
        &mut self,
        shared: &Shared<'_, impl Objective>,
        node: &Node,
        brink: bool,
    ) -> (Bucket, bool) {
        let (survey, state, resolution) = (shared.survey, &node.state, self.resolution);
        let is_in_the_open = resolution.rank <= Resolution::FINE.rank
            && !state.is_grounded()
            && self.visited.is_in_the_open(survey, state.position());
        let bucket = resolution.bucket(survey, node, [brink, is_in_the_open], &shared.objective);
        let time_left = survey.time_left(state);
        (bucket, self.visited.enter(bucket, time_left, resolution))
    }

    fn queue(&mut self, shared: &mut Shared<'_, impl Objective>, mut open: Open) {
        let (survey, node) = (shared.survey, &mut open.node);
        let estimate = shared.objective.estimate(node);
        (shared.finds).approach(node, shared.objective.remoteness(node, estimate));

        let region = cell_of(node.state.position(), survey.scale.cell * REGION_CELLS);
        let spent = node.state.platformer().map(|it| it.controller().spent());
        let crowd = self
            .crowds
            .entry((
                region,
                spent.filter(|_| !node.state.is_grounded()),
                node.history.key,
            ))
            .or_default();
        *crowd += 1;
        // Time costs little unless a timer runs, or a slow lift would be the last thing tried.
        let is_hurried = survey.time_left(&node.state) > 0;
        node.cost += node.link.ticks.min(4096) / if is_hurried { 1 } else { 16 };
        // A race is then charged from its own start, or it would wait behind all the level before it.
        if shared.is_struggling && !is_hurried {
            node.cost = 0;
        }
        let delay = node.cost + (*crowd >> self.resolution.rank);
        self.frontier
            .push(estimate.saturating_add(delay), open, shared.quota.frontier);
    }
}
