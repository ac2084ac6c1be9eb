//! The parts that doors cut a level into, for a player who can fly.

use jumpline_physics::{Length, Rect, SolidKind};
use rustc_hash::FxHashMap;

use super::space::{Block, MOST_CELLS, Space};
use crate::State;
use crate::search::survey::Survey;
use crate::search::wiring::ThingId;

const CLOSED: u32 = u32::MAX;
const UNSEEN: u32 = u32::MAX - 1;

pub(super) type RegionId = usize;

pub(super) struct Regions<'a> {
    space: Space<'a>,
    /// The region of each cell, row by row.
    labels: Vec<u32>,
    pub all: Vec<Region>,
    /// The doors that the player can be put down in, and which then wait to appear.
    pub ajar: Vec<ThingId>,
}

/// Open cells that touch each other, and that the same doors close.
#[derive(Default)]
pub(super) struct Region {
    /// The player can be here only while all of these are away.
    pub doors: Vec<ThingId>,
    pub neighbours: Vec<RegionId>,
    /// What can be touched from here.
    pub things: Vec<ThingId>,
    /// Where a checkpoint or a `to` here leads.
    pub leaps: Vec<(ThingId, RegionId)>,
}

impl<'a> Regions<'a> {
    pub fn of(survey: &'a Survey<'a>) -> Option<Self> {
        let space = Space::new(
            survey,
            survey.tuning.player_width.min(survey.tuning.player_height) / 3,
        );
        let [columns, rows] = [0, 1].map(|axis| space.all.max[axis] - space.all.min[axis] + 1);
        let count = usize::try_from(columns.checked_mul(rows)?)
            .ok()
            .filter(|&it| it <= MOST_CELLS)?;
        let mut regions = Self {
            labels: Vec::with_capacity(count),
            space,
            all: Vec::new(),
            ajar: Vec::new(),
        };
        for (index, cell) in regions.space.all.cells().enumerate() {
            if index.is_multiple_of(4096) && survey.budget.is_spent() {
                return None;
            }
            regions.labels.push(if regions.space.is_open(cell) {
                UNSEEN
            } else {
                CLOSED
            });
        }
        let doors = regions.doors();
        for cell in regions.space.all.cells() {
            if regions.labels[regions.index(cell)] == UNSEEN {
                regions.flood(cell, &doors);
            }
        }
        for (id, thing) in survey.wiring.things.iter().enumerate() {
            for region in regions.touching(thing.reach) {
                regions.all[region].things.push(id);
            }
        }
        for leap in regions.space.leaps()? {
            let id = survey.wiring.things_of(leap.entity.source).next()?;
            let to = *regions.within(leap.to).first()?;
            for from in regions.within(leap.from) {
                regions.all[from].leaps.push((id, to));
            }
            regions.ajar.extend(doors_at(survey, leap.body));
        }
        Some(regions)
    }

    /// The regions from which `area` can be touched.
    pub fn touching(&self, area: Rect) -> Vec<RegionId> {
        self.within(self.space.touching(area.expanded(Length::PIXEL)))
    }

    /// Nothing if the player is where the rules do not hold.
    pub fn holding(&self, state: &State) -> Option<RegionId> {
        self.within(self.space.holding(state)?).first().copied()
    }

    fn within(&self, block: Block) -> Vec<RegionId> {
        let labels = block.cells().map(|cell| self.labels[self.index(cell)]);
        let mut found = Vec::from_iter(labels.filter(|&it| it < UNSEEN).map(|it| it as usize));
        found.dedup();
        found.sort_unstable();
        found.dedup();
        found
    }

    fn index(&self, [x, y]: [i64; 2]) -> usize {
        let Block { min, max } = self.space.all;
        ((y - min[1]) * (max[0] - min[0] + 1) + x - min[0]) as usize
    }

    /// The wired solids that close each cell while they are there.
    fn doors(&self) -> FxHashMap<usize, Vec<ThingId>> {
        let (survey, mut doors) = (self.space.survey, FxHashMap::<_, Vec<_>>::default());
        for entity in &survey.entities {
            let is_door =
                entity.body == Some(SolidKind::Solid) && !entity.moves() && !entity.is_fixture();
            let door = is_door.then(|| survey.wiring.things_of(entity.source).next());
            let Some(door) = door
                .flatten()
                .filter(|&it| !survey.wiring.things[it].conditions.is_empty())
            else {
                continue;
            };
            for cell in self.space.touching(entity.bounds).cells() {
                if !self.space.is_sky(cell) && entity.shape.overlaps(self.space.core(cell)) {
                    let here = doors.entry(self.index(cell)).or_default();
                    here.extend(Some(door).filter(|door| here.last() != Some(door)));
                }
            }
        }
        doors
    }

    fn flood(&mut self, first: [i64; 2], doors: &FxHashMap<usize, Vec<ThingId>>) {
        let (id, start) = (self.all.len(), self.index(first));
        let (own, mut neighbours, mut front) = (doors.get(&start), Vec::new(), vec![first]);
        self.labels[start] = id as u32;
        while let Some(cell) = front.pop() {
            for next in self.space.around(cell).cells() {
                let index = self.index(next);
                match self.labels[index] {
                    UNSEEN if doors.get(&index) == own => {
                        self.labels[index] = id as u32;
                        front.push(next);
                    }
                    other if (other as usize) < id && !neighbours.contains(&(other as usize)) => {
                        neighbours.push(other as usize);
                        self.all[other as usize].neighbours.push(id);
                    }
                    _ => {}
                }
            }
        }
        self.all.push(Region {
            doors: own.cloned().unwrap_or_default(),
            neighbours,
            ..Region::default()
        });
    }
}

/// The wired things that `body` overlaps.
pub(super) fn doors_at(survey: &Survey<'_>, body: Rect) -> Vec<ThingId> {
    let mut doors = Vec::new();
    survey.stage.entities_in(body, |it| {
        if it.bounds.overlaps(body) {
            doors.extend(survey.wiring.things_of(it.source));
        }
    });
    doors
}
