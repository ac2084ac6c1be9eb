//! Shares forays out among the cores.
//!
//! The forays of one sector follow each other, and none tries the air that an earlier one has. Sectors are
//! coloured like a chessboard, and one colour works at a time, so that each can also see where its
//! neighbours have been. Nothing depends on which core is first.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use jumpline_physics::{Length, Rect, Vec2};

use super::foray::{Order, Share};
use super::ledge::Ledge;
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

type Sector = [i64; 2];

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
        for colour in [0, 1] {
            let mut sectors = BTreeMap::<_, Vec<_>>::new();
            for (index, order) in orders.iter().enumerate() {
                let sector @ [x, y] = self.sector_of(&order.ledge);
                if (x + y).rem_euclid(2) == colour {
                    sectors.entry(sector).or_default().push((index, order));
                }
            }
            for (index, foray) in self.explore_side_by_side(sectors, resolution) {
                forays[index] = Some(foray);
            }
        }
        self.count += orders.len();
        // One that needs more memory than its share has all of it, on its own.
        for (index, (foray, order)) in forays.iter_mut().zip(orders).enumerate() {
            let is_cut_short = foray
                .as_ref()
                .is_some_and(|it: &Foray| it.resolution.is_none());
            if is_cut_short && !self.survey.budget.is_spent() {
                let share = self.share(order, index, self.memory / 2);
                *foray = Some(Foray::make(
                    self.survey,
                    order,
                    resolution,
                    &mut Visited::default(),
                    share,
                ));
            }
        }
        self.count += orders.len();
        forays
    }

    fn explore_side_by_side(
        &mut self,
        sectors: BTreeMap<Sector, Vec<(usize, &Order<'_>)>>,
        resolution: Resolution,
    ) -> Vec<(usize, Foray)> {
        let (survey, fineness) = (self.survey, resolution.fineness());
        let mut tasks = Vec::from_iter(sectors.into_iter().map(|(sector @ [x, y], orders)| {
            let mut visited =
                Arc::unwrap_or_clone(self.skies.remove(&(fineness, sector)).unwrap_or_default());
            let around = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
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
                    let share = self.share(order, index, memory);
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

    fn share(&self, order: &Order<'_>, index: usize, memory: usize) -> Share {
        let (side, [x, y]) = (self.side, self.sector_of(&order.ledge));
        let corner = self.survey.stage.bounds().min + Vec2::new(side * x, side * y);
        Share {
            number: self.count + index,
            surroundings: Rect::new(corner, Vec2::new(side, side)).expanded(self.survey.scale.leap),
            memory,
        }
    }

    fn sector_of(&self, ledge: &Ledge) -> Sector {
        cell_of(ledge.feet.left - self.survey.stage.bounds().min, self.side).map(|it| it.max(0))
    }
}
