//! Shares forays out among the cores.
//!
//! The forays of one sector that find it alike follow each other, and none tries the air that an earlier
//! one has. Of two sectors that touch, one waits for the other, to see where that has been too. Nothing
//! depends on which core is first.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jumpline_physics::{Length, Rect, Vec2};

use super::foray::{Order, Share};
use super::log::Foray;
use crate::search::options::Quota;
use crate::search::parallel;
use crate::search::pass::Visited;
use crate::search::resolution::Resolution;
use crate::search::scale::{Scale, cell_of};
use crate::search::survey::Survey;

/// A sector's side, in leaps. A player who can climb walls gets much further from a ledge.
const SIDE: i64 = 4;
const SIDE_WITH_WALL_JUMPS: i64 = 8;
/// The memory is shared out among up to this many forays, however many cores there are.
const MOST_THREADS: usize = 8;

/// A square of the level, as some situations have it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Sector {
    square: [i64; 2],
    /// Stands for how the things in and around it are.
    layout: u64,
}

impl Sector {
    fn neighbours(self) -> [Self; 4] {
        let [x, y] = self.square;
        [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]].map(|square| Self { square, ..self })
    }

    /// As on a chessboard.
    fn is_black(self) -> bool {
        (self.square[0] + self.square[1]) % 2 != 0
    }
}

/// Some orders, each with its place among all.
type Orders<'o> = Vec<(usize, &'o Order<'o>)>;

/// The forays of one sector, which one core makes in turn.
struct Task<'o> {
    sector: Sector,
    sky: Visited,
    orders: Orders<'o>,
}

pub(super) struct Sectors<'a> {
    survey: &'a Survey<'a>,
    side: Length,
    /// The air that has been visited, by the fineness of the resolution.
    skies: BTreeMap<(u8, Sector), Arc<Visited>>,
    /// How many forays have been given a number.
    count: usize,
    memory: usize,
}

impl<'a> Sectors<'a> {
    pub fn new(survey: &'a Survey<'a>, memory: usize) -> Self {
        let mut tuning = survey.tuning.clone();
        (survey.wiring.things.iter()).for_each(|it| it.parts().player.grant.apply(&mut tuning));
        let leap = Scale::of(&tuning, survey.scale.cell * 2).leap;
        let leaps = if tuning.wall_jump {
            SIDE_WITH_WALL_JUMPS
        } else {
            SIDE
        };
        Self {
            survey,
            side: (leap * leaps).max(survey.scale.cell * 32),
            skies: BTreeMap::new(),
            count: 0,
            memory,
        }
    }

    /// Lets the next forays try all the air again.
    pub fn forget_the_air(&mut self) {
        self.skies.clear();
    }

    /// A foray for each order, or nothing where there was no time.
    pub fn explore(&mut self, orders: &[Order<'_>], resolution: Resolution) -> Vec<Option<Foray>> {
        if self.skies.values().map(|it| it.len()).sum::<usize>() * Quota::VISIT_BYTES
            > self.memory / 2
        {
            self.forget_the_air();
        }
        let mut forays = Vec::from_iter(orders.iter().map(|_| None));
        let sectors = self.by_sector(orders, 0..orders.len());
        let busy = BTreeSet::from_iter(sectors.keys().copied());
        let waits =
            |it: &Sector| it.is_black() && it.neighbours().iter().any(|it| busy.contains(it));
        let (later, first) = sectors.into_iter().partition(|(sector, _)| waits(sector));
        for sectors in [first, later] {
            let tasks = self.with_their_skies(sectors, resolution);
            let at_once = tasks.len().clamp(1, MOST_THREADS);
            let memory = self.memory / 2 / at_once;
            self.work_through(tasks, resolution, (at_once, memory), &mut forays);
        }
        self.count += orders.len();
        // Those that need more memory than their share have more, with fewer beside them. They start
        // with an empty sky, since the old one has air that nothing went on from.
        for at_once in [2, 1] {
            let is_cut_short = |&it: &usize| {
                forays[it]
                    .as_ref()
                    .is_some_and(|it: &Foray| it.resolution.is_none())
            };
            let again = self.by_sector(orders, (0..orders.len()).filter(is_cut_short));
            let tasks = again.into_iter().map(|(sector, orders)| Task {
                sector,
                sky: Visited::default(),
                orders,
            });
            let memory = self.memory / at_once;
            self.work_through(tasks.collect(), resolution, (at_once, memory), &mut forays);
        }
        forays
    }

    fn by_sector<'o>(
        &self,
        orders: &'o [Order<'o>],
        chosen: impl Iterator<Item = usize>,
    ) -> BTreeMap<Sector, Orders<'o>> {
        let mut sectors = BTreeMap::<_, Vec<_>>::new();
        for (index, order) in chosen.map(|index| (index, &orders[index])) {
            let sector = sectors.entry(self.sector_of(order));
            sector.or_default().push((index, order));
        }
        sectors
    }

    /// Gives each sector the air that has been visited in it and around it.
    fn with_their_skies<'o>(
        &mut self,
        sectors: BTreeMap<Sector, Orders<'o>>,
        resolution: Resolution,
    ) -> Vec<Task<'o>> {
        let fineness = resolution.fineness();
        let task = |(sector, orders): (Sector, _)| {
            let sky = self.skies.remove(&(fineness, sector));
            let mut sky = Arc::unwrap_or_clone(sky.unwrap_or_default());
            let around = sector.neighbours().into_iter();
            sky.neighbours = around
                .filter_map(|it| self.skies.get(&(fineness, it)).cloned())
                .collect();
            Task {
                sector,
                sky,
                orders,
            }
        };
        sectors.into_iter().map(task).collect()
    }

    /// Makes the forays of up to `at_once` tasks at a time, each within `memory` bytes.
    fn work_through(
        &mut self,
        mut tasks: Vec<Task<'_>>,
        resolution: Resolution,
        (at_once, memory): (usize, usize),
        forays: &mut [Option<Foray>],
    ) {
        let survey = self.survey;
        // The longest first, so that no core is left with one at the end.
        tasks.sort_by_key(|task| Reverse(task.orders.len()));
        let done = parallel::map(survey.threads.min(at_once), tasks, |mut task| {
            let in_time = task.orders.iter().take_while(|_| !survey.budget.is_spent());
            let made = Vec::from_iter(in_time.map(|&(index, order)| {
                let share = self.share(task.sector, index, memory);
                let foray = Foray::make(survey, order, resolution, &mut task.sky, share);
                (index, foray)
            }));
            task.sky.neighbours.clear();
            (task, made)
        });
        for (task, made) in done {
            let key = (resolution.fineness(), task.sector);
            self.skies.insert(key, Arc::new(task.sky));
            for (index, foray) in made {
                forays[index] = Some(foray);
            }
        }
    }

    fn share(&self, sector: Sector, index: usize, memory: usize) -> Share {
        Share {
            number: self.count + index,
            layout: sector.layout,
            memory,
        }
    }

    fn sector_of(&self, order: &Order<'_>) -> Sector {
        let (side, origin) = (self.side, self.survey.stage.bounds().min);
        let square @ [x, y] = cell_of(order.ledge.feet.left - origin, side).map(|it| it.max(0));
        let area = Rect::new(
            origin + Vec2::new(side * x, side * y),
            Vec2::new(side, side),
        );
        Sector {
            square,
            layout: (order.situation).within(self.survey, area.expanded(self.survey.scale.leap)),
        }
    }
}
