//! A best-first search at one resolution.

mod frontier;
mod ray;

use jumpline_physics::{Rect, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::bucket::{Bucket, Resolution};
use super::finds::Finds;
use super::moves::{self, Move};
use super::objective::Objective;
use super::options::Quota;
use super::places::Spot;
use super::situation::Situation;
use super::survey::{Survey, cell_of};
use super::trail::{Link, Node, Trail};
use crate::State;
use frontier::{Frontier, Open};
use ray::Ray;

/// The cost of pressing a key, where crossing a tile is about 32.
const KEY_COST: u32 = 12;
/// The side, in coarse buckets, of the regions in which states are counted.
const REGION_CELLS: i64 = 4;

/// What the passes of one search share.
pub(super) struct Shared<'a, Q> {
    pub survey: &'a Survey<'a>,
    pub objective: &'a Q,
    pub quota: Quota,
    pub trail: Trail,
    pub finds: Finds,
}

pub(super) struct Pass {
    pub resolution: Resolution,
    visited: FxHashSet<Bucket>,
    frontier: Frontier,
    /// How many states each region has had, in the air and on the ground. A crowded region goes to
    /// the back of the queue, so that the search does not drown in a dead end that looks promising.
    crowds: FxHashMap<([i64; 2], bool, Situation), u32>,
    /// Whether each region that it has been in is far from everything.
    open_regions: FxHashMap<[i64; 2], bool>,
    /// The spots at which it has stood and watched the movers go round.
    waited: FxHashSet<Spot>,
    /// How many of the shared places it has been given.
    seeded: usize,
    moves: Vec<Move>,
}

impl Pass {
    pub fn new(resolution: Resolution) -> Self {
        Self {
            resolution,
            visited: FxHashSet::default(),
            frontier: Frontier::default(),
            crowds: FxHashMap::default(),
            open_regions: FxHashMap::default(),
            waited: FxHashSet::default(),
            seeded: 0,
            moves: Vec::new(),
        }
    }

    /// How many buckets it has filled.
    pub fn len(&self) -> usize {
        self.visited.len()
    }

    /// The most states that it has held at once.
    pub fn most_states(&self) -> usize {
        self.frontier.slot_count()
    }

    /// Whether it has nothing left to try, unless another pass finds a new place.
    pub fn is_idle(&self, finds: &Finds) -> bool {
        self.frontier.is_empty() && self.seeded == finds.places.nodes().len() && self.len() > 0
    }

    /// Whether it had to drop states to stay within its memory.
    pub fn has_dropped_states(&self) -> bool {
        self.frontier.has_dropped()
    }

    /// Queues `node` unless its bucket is taken.
    pub fn seed(&mut self, shared: &mut Shared<'_, impl Objective>, node: Node) {
        let bucket = self.bucket(shared.survey, &node.state, false);
        if self.visited.insert(bucket) {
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
                state: node.state.clone(),
                link: Link {
                    from,
                    keys,
                    ticks: 0,
                },
                cost: node.cost + keys.effort(player.held()) * KEY_COST,
            };
            Ray::new(self, shared, next, (bucket, *player), is_on_leap).cast();
        }
        self.moves = moves;
        true
    }

    fn bucket(&mut self, survey: &Survey<'_>, state: &State, brink: bool) -> Bucket {
        let side = survey.scale.cell * REGION_CELLS;
        let region @ [column, row] = cell_of(state.position(), side);
        let area = Rect::new(Vec2::new(side * column, side * row), Vec2::new(side, side));
        let is_in_the_open = self.resolution.rank <= Resolution::FINE.rank
            && *self
                .open_regions
                .entry(region)
                .or_insert_with(|| survey.is_clear(area));
        self.resolution.bucket(survey, state, brink, is_in_the_open)
    }

    fn queue(&mut self, shared: &mut Shared<'_, impl Objective>, mut open: Open) {
        let (survey, node) = (shared.survey, &mut open.node);
        let estimate = shared.objective.estimate(&node.state);
        shared.finds.approach(node, estimate);

        let region = cell_of(node.state.position(), survey.scale.cell * REGION_CELLS);
        let crowd = self
            .crowds
            .entry((
                region,
                node.state.is_grounded(),
                survey.situation(&node.state),
            ))
            .or_default();
        *crowd += 1;
        // Time costs little, or a slow lift would be the last thing tried.
        node.cost += node.link.ticks.min(4096) / 16;
        let delay = node.cost + (*crowd >> self.resolution.rank);
        self.frontier
            .push(estimate.saturating_add(delay), open, shared.quota.frontier);
    }
}
