//! The positions of the player's body, cut into square cells.
//!
//! A cell is closed only if the body overlaps a solid wherever in the cell it is. The physics sweeps
//! every move, so a real player's path runs through open cells that touch each other.

use jumpline_physics::{Length, Rect, SolidKind, Vec2};

use crate::search::survey::{Survey, cell_of};
use crate::{Entity, State};

/// A space or a flood of more cells than this proves nothing.
pub(super) const MOST_CELLS: usize = 3_000_000;

/// The cells that the body's top left can be in.
pub(super) struct Space<'a> {
    pub survey: &'a Survey<'a>,
    cell: Length,
    /// The bottom left corner, so that the rows end exactly where a fall kills.
    origin: Vec2,
    /// The top row stands for all of the sky, and is open.
    pub all: Block,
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

impl<'a> Space<'a> {
    pub fn new(survey: &'a Survey<'a>, cell: Length) -> Self {
        let (map, size) = (survey.stage.bounds(), survey.tuning.size());
        // A lift may take its rider below the map and back within one tick.
        let lifts = survey
            .stage
            .movers()
            .map(|(_, drawn, motion)| motion.reach(drawn).max.y - size.y);
        let things = survey.entities.iter().filter(|it| it.motion().is_some());
        let lifts = lifts.chain(things.map(|it| it.reach().max.y - size.y));
        let starts = survey
            .stage
            .checkpoints()
            .map(|checkpoint| checkpoint.bounds.max.y - size.y);
        let depths = lifts.chain(starts).chain([survey.stage.spawn().y - size.y]);
        let bottom = depths.fold(map.max.y, |bottom, depth| bottom.max(depth + Length(1)));
        let origin = Vec2::new(map.min.x, bottom);
        let far_corner = Vec2::new(map.max.x - size.x, survey.arena.min.y);
        let [right, top] = cell_of(far_corner - origin, cell);
        let all = Block {
            min: [0, top.min(-1)],
            max: [right.max(0), -1],
        };
        Self {
            survey,
            cell,
            origin,
            all,
        }
    }

    /// The cells around a player's body. Gives nothing if they start where the rules do not hold.
    pub fn holding(&self, state: &State) -> Option<Block> {
        let body = state.platformer()?.controller().rect();
        let cell = self.cell_at(body.min);
        let is_free = !self.survey.stage.world().blocks(body, state.tick()) && self.is_open(cell);
        is_free.then_some(Block {
            min: cell,
            max: cell,
        })
    }

    /// The cells in which the body can touch `area`, or come nearest to it.
    pub fn touching(&self, area: Rect) -> Block {
        Block {
            min: self.cell_at(area.min - self.survey.tuning.size()),
            max: self.cell_at(area.max),
        }
    }

    pub fn cell_at(&self, point: Vec2) -> [i64; 2] {
        let cell = cell_of(point - self.origin, self.cell);
        [0, 1].map(|axis| cell[axis].clamp(self.all.min[axis], self.all.max[axis]))
    }

    /// What the body covers wherever in the cell it is.
    pub fn core(&self, [column, row]: [i64; 2]) -> Rect {
        let first = self.origin + Vec2::new(self.cell * column, self.cell * row);
        let last = first + Vec2::new(self.cell - Length(1), self.cell - Length(1));
        Rect::from_corners(last, first + self.survey.tuning.size())
    }

    /// Whether it is clear of the solids that are always there.
    pub fn is_open(&self, cell: [i64; 2]) -> bool {
        let (core, mut is_closed) = (self.core(cell), false);
        self.survey.stage.world().pieces_in(core, 0, |piece| {
            is_closed |=
                piece.kind == SolidKind::Solid && !piece.is_moving() && piece.overlaps(core);
        });
        if !is_closed && self.survey.stage.has_mechanisms() {
            self.survey.stage.entities_in(core, |it| {
                is_closed |=
                    it.body == Some(SolidKind::Solid) && it.is_fixture() && it.shape.overlaps(core);
            });
        }
        self.is_sky(cell) || !is_closed
    }

    pub fn is_sky(&self, [_, row]: [i64; 2]) -> bool {
        row == self.all.min[1]
    }

    /// `cell` and its neighbours.
    pub fn around(&self, cell: [i64; 2]) -> Block {
        Block {
            min: [0, 1].map(|axis| (cell[axis] - 1).max(self.all.min[axis])),
            max: [0, 1].map(|axis| (cell[axis] + 1).min(self.all.max[axis])),
        }
    }

    /// Each place from which the player can be moved without crossing what lies between, with where to.
    /// Gives nothing if one leads where the rules do not hold.
    pub fn leaps(&self) -> Option<Vec<Leap<'a>>> {
        let stage = self.survey.stage;
        let checkpoints = stage.checkpoints().map(|it| (it, it.feet()));
        let portals = (self.survey.entities.iter()).filter_map(|&it| Some((it, it.destination()?)));
        let leap = |(entity, feet): (&'a Entity, Vec2)| {
            Some(Leap {
                entity,
                from: self.touching(entity.reach().expanded(Length::PIXEL)),
                to: self.holding(&State::start_at(stage, feet, 0))?,
                body: Rect::from_feet(feet, self.survey.tuning.size()),
            })
        };
        checkpoints.chain(portals).map(leap).collect()
    }
}

impl Block {
    pub fn cells(self) -> impl Iterator<Item = [i64; 2]> {
        (self.min[1]..=self.max[1])
            .flat_map(move |y| (self.min[0]..=self.max[0]).map(move |x| [x, y]))
    }

    pub fn distance(self, cell: [i64; 2]) -> i64 {
        let along =
            |axis: usize| (cell[axis] - cell[axis].clamp(self.min[axis], self.max[axis])).abs();
        along(0) + along(1)
    }
}
