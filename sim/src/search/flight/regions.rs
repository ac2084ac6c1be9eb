//! The parts that doors cut a level into, for a player who can fly.

use crate::InRoom;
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
    /// The region of each cell, sheet by sheet and row by row.
    labels: Vec<u32>,
    /// Where each sheet begins among those.
    firsts: Vec<usize>,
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
        let blocks = Vec::from_iter(space.sheets().iter().map(|sheet| sheet.all));
        let (mut firsts, mut count) = (Vec::new(), 0);
        for [columns, rows] in blocks.iter().map(|block| block.size()) {
            firsts.push(count);
            count += usize::try_from(columns.checked_mul(rows)?).ok()?;
            (count <= MOST_CELLS).then_some(())?;
        }
        let cells = || blocks.iter().flat_map(|block| block.cells());
        let mut regions = Self {
            labels: Vec::with_capacity(count),
            firsts,
            space,
            all: Vec::new(),
            ajar: Vec::new(),
        };
        for (index, cell) in cells().enumerate() {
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
        for cell in cells() {
            if regions.labels[regions.index(cell)] == UNSEEN {
                regions.flood(cell, &doors);
            }
        }
        if blocks.len() > 1 {
            cells().for_each(|cell| regions.join_rooms_at(cell));
        }
        for (id, thing) in survey.wiring.things.iter().enumerate() {
            for region in regions.touching(thing.area()) {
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
    pub fn touching(&self, area: InRoom<Rect>) -> Vec<RegionId> {
        let blocks = self
            .space
            .touching(area.map(|it| it.expanded(Length::PIXEL)));
        blocks.flat_map(|block| self.within(block)).collect()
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

    fn index(&self, cell @ [x, y]: [i64; 2]) -> usize {
        let sheet = Space::number_of(cell);
        let Block { min, max } = self.space.sheets()[sheet].all;
        self.firsts[sheet] + ((y - min[1]) * (max[0] - min[0] + 1) + x - min[0]) as usize
    }

    fn join_rooms_at(&mut self, cell: [i64; 2]) {
        let own = self.labels[self.index(cell)];
        if own == CLOSED {
            return;
        }
        for block in self.space.across(cell) {
            for other in self.within(block) {
                let neighbours = &mut self.all[own as usize].neighbours;
                neighbours.extend(Some(other).filter(|it| !neighbours.contains(it)));
            }
        }
    }

    /// The wired solids that close each cell while they are there.
    fn doors(&self) -> FxHashMap<usize, Vec<ThingId>> {
        let (survey, mut doors) = (self.space.survey, FxHashMap::<_, Vec<_>>::default());
        // A room has the doors that it has borrowed from next door too.
        let sheets = self.space.sheets().iter();
        for (sheet, entity) in
            sheets.flat_map(|sheet| sheet.stage.entities().map(move |it| (sheet, it)))
        {
            let is_door =
                entity.body == Some(SolidKind::Solid) && !entity.moves() && !entity.is_fixture();
            let door = is_door.then(|| survey.wiring.things_of(entity.source).next());
            let Some(door) = door
                .flatten()
                .filter(|&it| !survey.wiring.things[it].conditions.is_empty())
            else {
                continue;
            };
            for cell in self.space.touching_in(sheet, entity.bounds).cells() {
                if !self.space.is_sky(cell) && entity.shape.overlaps(self.space.core(cell)) {
                    let here = doors.entry(self.index(cell)).or_default();
                    if let Err(index) = here.binary_search(&door) {
                        here.insert(index, door);
                    }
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
