//! The ledges that have been found, and the forays from each.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::foray::Foray;
use super::ledge::Ledge;
use super::passage::{End, Passage};
use super::premises::Premises;
use super::situation::Situation;
use crate::search::bucket::Resolution;
use crate::search::options::Quota;
use crate::search::parallel;
use crate::search::pass::Visited;
use crate::search::surfaces::Surface;
use crate::search::survey::{Survey, cell_of};
use crate::{Source, State};

/// The side, in coarse buckets, of the squares whose forays share the air and follow each other.
const SECTOR_CELLS: i64 = 48;
/// The memory is shared out among this many forays, however many cores there are, so that the answer is the same.
const MOST_THREADS: usize = 16;

pub(in crate::search) type LedgeId = u32;
pub(in crate::search) type PassageId = u32;

pub(in crate::search) struct Chart<'a> {
    survey: &'a Survey<'a>,
    pub ledges: Vec<Ledge>,
    by_ledge: FxHashMap<Ledge, LedgeId>,
    /// For each ledge, in the order made.
    pub(super) forays: Vec<Vec<Charted>>,
    /// Each with the ledge that it lands on.
    pub passages: Vec<(Passage, Option<LedgeId>)>,
    pub coins: FxHashSet<Source>,
    /// The air that has been visited, by resolution and sector.
    skies: BTreeMap<(usize, [i64; 2]), Visited>,
    count: usize,
    /// For the forays that are being made.
    memory: usize,
}

/// A foray, with its passages in the chart's list.
pub(super) struct Charted {
    pub premises: Premises,
    pub passages: Range<PassageId>,
    pub surfaces: Vec<Surface>,
    pub resolution: Option<Resolution>,
}

/// A foray that is to be made.
pub(super) struct Order<'s> {
    pub ledge: LedgeId,
    pub situation: &'s Situation,
    pub start: State,
}

impl<'a> Chart<'a> {
    pub fn new(survey: &'a Survey<'a>, memory: usize) -> Self {
        Self {
            survey,
            ledges: Vec::new(),
            by_ledge: FxHashMap::default(),
            forays: Vec::new(),
            passages: Vec::new(),
            coins: FxHashSet::default(),
            skies: BTreeMap::new(),
            count: 0,
            memory,
        }
    }

    pub fn bytes(&self) -> usize {
        self.passages.len() * (self.survey.node_bytes + size_of::<Passage>())
    }

    pub fn find(&self, ledge: &Ledge) -> Option<LedgeId> {
        self.by_ledge.get(ledge).copied()
    }

    pub fn intern(&mut self, ledge: Ledge) -> LedgeId {
        *self.by_ledge.entry(ledge).or_insert_with(|| {
            self.ledges.push(ledge);
            self.forays.push(Vec::new());
            self.ledges.len() as LedgeId - 1
        })
    }

    pub fn passage(&self, id: PassageId) -> &Passage {
        &self.passages[id as usize].0
    }

    /// The passages from a ledge, in any situation.
    pub fn passages_from(
        &self,
        ledge: LedgeId,
    ) -> impl Iterator<Item = &(Passage, Option<LedgeId>)> {
        let ids = self.forays[ledge as usize]
            .iter()
            .flat_map(|it| it.passages.clone());
        ids.map(|id| &self.passages[id as usize])
    }

    /// Lets the next forays try all the air again.
    pub fn forget_the_air(&mut self) {
        self.skies.clear();
    }

    pub(super) fn add(&mut self, ledge: LedgeId, foray: Foray) {
        let first = self.passages.len() as PassageId;
        for passage in foray.passages {
            let to = match passage.end {
                End::Landed(ledge) => Some(self.intern(ledge)),
                End::Died | End::Won => None,
            };
            self.passages.push((passage, to));
        }
        self.coins.extend(foray.coins);
        self.forays[ledge as usize].push(Charted {
            premises: foray.premises,
            passages: first..self.passages.len() as PassageId,
            surfaces: foray.surfaces,
            resolution: foray.resolution,
        });
    }

    /// Makes the forays, sector by sector on all cores. Gives the work of each, or nothing if one was cut short.
    pub(super) fn explore(
        &mut self,
        orders: &[Order<'_>],
        resolution: Resolution,
    ) -> Option<Vec<u64>> {
        let (survey, ledges, first) = (self.survey, &self.ledges, self.count);
        self.count += 2 * orders.len();
        if self.skies.values().map(Visited::len).sum::<usize>() * Quota::BUCKET_BYTES > self.memory
        {
            self.skies.clear();
        }
        let mut sectors = BTreeMap::<_, Vec<_>>::new();
        for (index, order) in orders.iter().enumerate() {
            let sector = cell_of(
                ledges[order.ledge as usize].feet.left,
                survey.scale.cell * SECTOR_CELLS,
            );
            sectors
                .entry((resolution.rank, sector))
                .or_default()
                .push(index);
        }
        let mut tasks = Vec::from_iter(
            (sectors.into_iter())
                .map(|(key, own)| (key, self.skies.remove(&key).unwrap_or_default(), own)),
        );
        // The longest first, so that no core is left with one at the end.
        tasks.sort_by_key(|(_, _, own)| std::cmp::Reverse(own.len()));
        let make = |index: usize, visited: &mut Visited, share| {
            let Order {
                ledge,
                situation,
                start,
            } = &orders[index];
            let from = (ledges[*ledge as usize], *situation, start.clone());
            Foray::make(survey, from, (resolution, visited), share)
        };
        let memory = self.memory;
        let done = parallel::map(
            survey.threads.min(MOST_THREADS),
            tasks,
            |(key, mut visited, own)| {
                let in_time = own.into_iter().take_while(|_| !survey.budget.is_spent());
                let share = |index| (first + index, memory / MOST_THREADS);
                let forays =
                    Vec::from_iter(in_time.map(|it| (it, make(it, &mut visited, share(it)))));
                (key, visited, forays)
            },
        );
        let mut forays = Vec::new();
        for (key, visited, own) in done {
            self.skies.insert(key, visited);
            forays.extend(own);
        }
        forays.sort_unstable_by_key(|(index, _)| *index);
        // One that needs more memory than its share has all of it, on its own.
        for (index, foray) in &mut forays {
            if foray.resolution.is_none() && !survey.budget.is_spent() {
                *foray = make(
                    *index,
                    &mut Visited::default(),
                    (first + orders.len() + *index, memory),
                );
            }
        }
        let is_whole =
            forays.len() == orders.len() && forays.iter().all(|it| it.1.resolution.is_some());
        let work = forays.iter().map(|(_, foray)| foray.work).collect();
        for (index, foray) in forays {
            self.add(orders[index].ledge, foray);
        }
        is_whole.then_some(work)
    }
}
