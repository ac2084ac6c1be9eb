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
use crate::search::bucket::Resolution;
use crate::search::options::Quota;
use crate::search::parallel;
use crate::search::pass::Visited;
use crate::search::survey::{Scale, Survey, cell_of};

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
        let mut sectors = BTreeMap::<_, Vec<_>>::new();
        for (index, order) in orders.iter().enumerate() {
            sectors
                .entry(self.sector_of(order))
                .or_default()
                .push((index, order));
        }
        let busy = BTreeSet::from_iter(sectors.keys().copied());
        let waits =
            |it: &Sector| it.is_black() && it.neighbours().iter().any(|it| busy.contains(it));
        let (later, first) = sectors.into_iter().partition(|(sector, _)| waits(sector));
        for sectors in [first, later] {
            for (index, foray) in self.explore_side_by_side(sectors, resolution) {
                forays[index] = Some(foray);
            }
        }
        self.count += orders.len();
        // Those that need more memory than their share have more, with fewer beside them.
        for at_once in [2, 1] {
            let is_cut_short = |&it: &usize| {
                forays[it]
                    .as_ref()
                    .is_some_and(|it: &Foray| it.resolution.is_none())
            };
            let again = Vec::from_iter((0..orders.len()).filter(is_cut_short));
            let made = parallel::map(self.survey.threads.min(at_once), again, |index| {
                let order = &orders[index];
                let share = self.share(self.sector_of(order), index, self.memory / at_once);
                let make = || {
                    Foray::make(
                        self.survey,
                        order,
                        resolution,
                        &mut Visited::default(),
                        share,
                    )
                };
                (!self.survey.budget.is_spent())
                    .then(make)
                    .map(|it| (index, it))
            });
            for (index, foray) in made.into_iter().flatten() {
                forays[index] = Some(foray);
            }
        }
        forays
    }

    fn explore_side_by_side(
        &mut self,
        sectors: BTreeMap<Sector, Vec<(usize, &Order<'_>)>>,
        resolution: Resolution,
    ) -> Vec<(usize, Foray)> {
        let (survey, fineness) = (self.survey, resolution.fineness());
        let mut tasks = Vec::from_iter(sectors.into_iter().map(|(sector, orders)| {
            let mut visited =
                Arc::unwrap_or_clone(self.skies.remove(&(fineness, sector)).unwrap_or_default());
            let around = sector.neighbours();
            visited.neighbours = around
                .iter()
                .filter_map(|&it| self.skies.get(&(fineness, it)).cloned())
                .collect();
            (sector, visited, orders)
        }));
        // The longest first, so that no core is left with one at the end.
        tasks.sort_by_key(|(_, _, orders)| Reverse(orders.len()));
        let memory = self.memory / 2 / tasks.len().clamp(1, MOST_THREADS);
        let done = parallel::map(
            survey.threads.min(MOST_THREADS),
            tasks,
            |(sector, mut visited, orders)| {
                let in_time = orders.into_iter().take_while(|_| !survey.budget.is_spent());
                let forays = Vec::from_iter(in_time.map(|(index, order)| {
                    let share = self.share(sector, index, memory);
                    (
                        index,
                        Foray::make(survey, order, resolution, &mut visited, share),
                    )
                }));
                visited.neighbours.clear();
                (sector, visited, forays)
            },
        );
        let mut all = Vec::new();
        for (sector, visited, forays) in done {
            self.skies.insert((fineness, sector), Arc::new(visited));
            all.extend(forays);
        }
        all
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
