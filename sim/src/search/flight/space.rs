//! The positions of the player's body, cut into square cells.
//!
//! A cell is closed only if the body overlaps a solid wherever in the cell it is. The physics sweeps
//! every move, so a real player's path runs through open cells that touch each other.
//!
//! Each room has a sheet of cells of its own, since its sky may be where another room is.

use jumpline_level::world::RoomId;
use jumpline_physics::{Length, Rect, SolidKind, Vec2};
use rustc_hash::FxHashMap;

use crate::search::scale::cell_of;
use crate::search::survey::Survey;
use crate::{Entity, InRoom, Stage, State};

/// A space or a flood of more cells than this proves nothing.
pub(super) const MOST_CELLS: usize = 3_000_000;

/// A cell's column has the number of its sheet above this many bits.
const COLUMN_BITS: u32 = 48;

/// The cells that the body's top left can be in.
pub(super) struct Space<'a> {
    pub survey: &'a Survey<'a>,
    cell: Length,
    sheets: Vec<Sheet<'a>>,
    by_room: FxHashMap<RoomId, usize>,
}

/// The cells of one room.
pub(super) struct Sheet<'a> {
    pub stage: &'a Stage,
    /// The bottom left corner, so that the rows end exactly where a fall kills.
    origin: Vec2,
    /// The top row stands for all of the sky, where no solid counts.
    pub all: Block,
    /// The rooms next to it.
    around: Vec<Rect>,
}

/// A rectangle of cells, both ends included.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub min: [i64; 2],
    pub max: [i64; 2],
}

/// A death takes the player from a checkpoint's edge to its feet, and a `to` takes them anywhere.
pub(super) struct Leap<'a> {
    pub entity: &'a Entity,
    pub from: Block,
    pub to: Block,
    /// The body that arrives.
    pub body: Rect,
}

impl<'a> Sheet<'a> {
    fn new(survey: &Survey<'a>, stage: &'a Stage, number: usize, cell: Length) -> Self {
        let (map, size) = (stage.bounds(), survey.tuning.size());
        let spawn = Some(survey.stage.start()).filter(|it| it.room == stage.room_id());
        // A lift may take its rider below the map and back within one tick.
        let lifts = stage.moving().map(|(_, drawn, motion)| motion.reach(drawn));
        let things = stage.entities().filter(|it| it.motion().is_some());
        let landmarks = stage.goals().chain(stage.checkpoints()).map(Entity::reach);
        let starts = stage.checkpoints().map(|it| it.bounds.max.y);
        let lowest = (lifts.chain(things.map(Entity::reach)).map(|it| it.max.y))
            .chain(starts.chain(spawn.map(|it| it.at.y)))
            .fold(map.max.y, |bottom, feet| {
                bottom.max(feet - size.y + Length(1))
            });
        let highest = (landmarks
            .map(|it| it.min.y)
            .chain(spawn.map(|it| it.at.y - size.y)))
        .fold(map.min.y, Length::min);

        let around = Vec::from_iter(survey.stage.neighbours(stage.room_id()).map(|it| it.at));
        // Half of the body can be out in the next room.
        let leeway = if around.is_empty() {
            Length::ZERO
        } else {
            size.x / 2 + Length(1)
        };
        let origin = Vec2::new(map.min.x - leeway, lowest);
        let far_corner = Vec2::new(map.max.x - size.x + leeway, highest - survey.headroom);
        let ([right, top], left) = (
            cell_of(far_corner - origin, cell),
            (number as i64) << COLUMN_BITS,
        );
        let all = Block {
            min: [left, top.min(-1)],
            max: [left + right.max(0), -1],
        };
        Self {
            stage,
            origin,
            all,
            around,
        }
    }
}

impl<'a> Space<'a> {
    pub fn new(survey: &'a Survey<'a>, cell: Length) -> Self {
        let rooms = || survey.stage.each_room().enumerate();
        Self {
            survey,
            cell,
            sheets: (rooms().map(|(number, room)| Sheet::new(survey, room, number, cell)))
                .collect(),
            by_room: (rooms().map(|(number, room)| (room.room_id(), number))).collect(),
        }
    }

    pub fn sheets(&self) -> &[Sheet<'a>] {
        &self.sheets
    }

    /// The place among the sheets of the one that has `cell`.
    pub fn number_of([column, _]: [i64; 2]) -> usize {
        (column >> COLUMN_BITS) as usize
    }

    fn sheet(&self, cell: [i64; 2]) -> &Sheet<'a> {
        &self.sheets[Self::number_of(cell)]
    }

    fn sheet_of(&self, room: RoomId) -> &Sheet<'a> {
        &self.sheets[self.by_room.get(&room).copied().unwrap_or(0)]
    }

    /// The cells around a player's body. Gives nothing if they start where the rules do not hold.
    pub fn holding(&self, state: &State) -> Option<Block> {
        let (sheet, body) = (
            self.sheet_of(state.room()),
            state.platformer()?.controller().rect(),
        );
        let cell = self.cell_at(sheet, body.min);
        let is_free = !sheet.stage.world().blocks(body, state.clock()) && self.is_open(cell);
        is_free.then_some(Block {
            min: cell,
            max: cell,
        })
    }

    /// The cells in which the body can touch `area`, or come nearest to it: in its room, and from next door.
    pub fn touching(&self, area: InRoom<Rect>) -> impl Iterator<Item = Block> {
        let (stage, size) = (self.survey.stage, self.survey.tuning.size());
        let others = stage.neighbours(area.room);
        let others = others.filter(move |it| it.at.expanded(size.x.max(size.y)).touches(area.at));
        [area.room]
            .into_iter()
            .chain(others.map(|it| it.room))
            .map(move |room| {
                let there = area.at.translated(stage.between(area.room, room));
                self.touching_in(self.sheet_of(room), there)
            })
    }

    pub fn touching_in(&self, sheet: &Sheet<'_>, area: Rect) -> Block {
        Block {
            min: self.cell_at(sheet, area.min - self.survey.tuning.size()),
            max: self.cell_at(sheet, area.max),
        }
    }

    fn cell_at(&self, sheet: &Sheet<'_>, point: Vec2) -> [i64; 2] {
        let ([column, row], Block { min, max }) =
            (cell_of(point - sheet.origin, self.cell), sheet.all);
        [
            min[0] + column.clamp(0, max[0] - min[0]),
            row.clamp(min[1], max[1]),
        ]
    }

    /// Where the body's top left is, in `cell`.
    fn corners(&self, cell @ [column, row]: [i64; 2]) -> Rect {
        let sheet = self.sheet(cell);
        let first =
            sheet.origin + Vec2::new(self.cell * (column - sheet.all.min[0]), self.cell * row);
        Rect::new(
            first,
            Vec2::new(self.cell - Length(1), self.cell - Length(1)),
        )
    }

    /// Where the body's middle is, in `cell`.
    fn middles(&self, cell: [i64; 2]) -> Rect {
        let size = self.survey.tuning.size();
        self.corners(cell)
            .translated(Vec2::new(size.x / 2, size.y / 2))
    }

    /// What the body covers wherever in the cell it is.
    pub fn core(&self, cell: [i64; 2]) -> Rect {
        let corners = self.corners(cell);
        Rect::from_corners(corners.max, corners.min + self.survey.tuning.size())
    }

    /// Whether it is clear of the solids that are always there, and is not wholly in the next room.
    pub fn is_open(&self, cell: [i64; 2]) -> bool {
        let (Sheet { stage, around, .. }, core) = (self.sheet(cell), self.core(cell));
        if !around.is_empty() && stage.world().is_past_an_edge(core) {
            return false;
        } else if self.is_sky(cell) {
            return true;
        }
        let middles = self.middles(cell).expanded(Length(1));
        let mut is_closed = around.iter().any(|room| room.covers(middles));
        stage.world().pieces_in(core, 0, |piece| {
            is_closed |=
                piece.kind == SolidKind::Solid && !piece.is_moving() && piece.overlaps(core);
        });
        if !is_closed && stage.has_mechanisms() {
            stage.entities_in(core, |it| {
                is_closed |=
                    it.body == Some(SolidKind::Solid) && it.is_fixture() && it.shape.overlaps(core);
            });
        }
        !is_closed
    }

    pub fn is_sky(&self, cell: [i64; 2]) -> bool {
        cell[1] == self.sheet(cell).all.min[1]
    }

    /// `cell` and its neighbours on its sheet.
    pub fn around(&self, cell: [i64; 2]) -> Block {
        let all = self.sheet(cell).all;
        Block {
            min: [0, 1].map(|axis| (cell[axis] - 1).max(all.min[axis])),
            max: [0, 1].map(|axis| (cell[axis] + 1).min(all.max[axis])),
        }
    }

    /// The cells of other rooms that a body in `cell` is about to be in.
    pub fn across(&self, cell: [i64; 2]) -> Vec<Block> {
        let (sheet, whole) = (self.sheet(cell), self.survey.stage);
        let (room, middles) = (
            sheet.stage.room_id(),
            self.middles(cell).expanded(self.cell),
        );
        if sheet.around.is_empty() || sheet.stage.bounds().covers(middles) {
            return Vec::new();
        }
        let Rect { min, max } = middles;
        let ends = [min, max, Vec2::new(min.x, max.y), Vec2::new(max.x, min.y)];
        let mut rooms = Vec::from_iter(
            ends.iter()
                .filter_map(|&at| whole.room_entered(InRoom { room, at })),
        );
        rooms.dedup();
        let block = |other: RoomId| {
            let (there, offset) = (self.sheet_of(other), whole.between(room, other));
            let corners = self.corners(cell).translated(offset).expanded(self.cell);
            let [mut min, mut max] = [corners.min, corners.max].map(|it| self.cell_at(there, it));
            if self.is_sky(cell) {
                (min[1], max[1]) = (there.all.min[1], there.all.min[1]);
            }
            Block { min, max }
        };
        rooms.into_iter().map(block).collect()
    }

    /// Each place from which the player can be moved without crossing what lies between, with where to.
    /// Gives nothing if one leads where the rules do not hold.
    pub fn leaps(&self) -> Option<Vec<Leap<'a>>> {
        let (stage, mut leaps) = (self.survey.stage, Vec::new());
        let checkpoints = stage.checkpoints().map(|it| (it, it.as_checkpoint()));
        let portals = (self.survey.entities.iter()).filter_map(|&it| Some((it, it.destination()?)));
        for (entity, feet) in checkpoints.chain(portals) {
            let to = self.holding(&State::start_in(stage, feet, 0))?;
            let body = Rect::from_feet(feet.at, self.survey.tuning.size());
            let blocks = self.touching(entity.in_its_room(entity.reach().expanded(Length::PIXEL)));
            leaps.extend(blocks.map(|from| Leap {
                entity,
                from,
                to,
                body,
            }));
        }
        Some(leaps)
    }
}

impl Block {
    pub fn cells(self) -> impl Iterator<Item = [i64; 2]> {
        (self.min[1]..=self.max[1])
            .flat_map(move |y| (self.min[0]..=self.max[0]).map(move |x| [x, y]))
    }

    /// How many columns and rows it has.
    pub fn size(self) -> [i64; 2] {
        [0, 1].map(|axis| self.max[axis] - self.min[axis] + 1)
    }

    pub fn distance(self, cell: [i64; 2]) -> i64 {
        let along =
            |axis: usize| (cell[axis] - cell[axis].clamp(self.min[axis], self.max[axis])).abs();
        along(0) + along(1)
    }
}
