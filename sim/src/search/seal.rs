//! The proof behind `unreachable`: a flood fill for a player who can fly.
//!
//! The positions of the body are cut into square cells. A cell is closed only if the body overlaps a
//! fixed solid wherever in the cell it is. The physics sweeps every move, so a real player's path
//! runs through open cells that touch each other. If no such chain of cells joins the start to the
//! target, no run does, whatever the tuning. One-ways, hazards, and solids that move or
//! can be absent are all left out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use jumpline_physics::{Length, Rect, SolidKind, Vec2};
use rustc_hash::FxHashMap;

use super::survey::{Survey, cell_of};
use crate::State;

/// A flood that grows beyond this proves nothing.
const MOST_CELLS: usize = 3_000_000;

/// How small the cells are. Smaller ones close narrower slits, and take longer.
#[derive(Clone, Copy)]
pub(super) enum Grain {
    Rough,
    Close,
}

/// Whether it is proven that no run from `start` touches any of `targets`.
pub(super) fn is_sealed(
    survey: &Survey<'_>,
    start: &State,
    targets: &[Rect],
    grain: Grain,
) -> bool {
    let parts: &[i64] = match grain {
        Grain::Rough => &[3],
        Grain::Close => &[8, 32],
    };
    let side = survey.tuning.player_width.min(survey.tuning.player_height);
    let proves =
        |&parts: &i64| Space::new(survey, side / parts).separates(start, targets) == Some(true);
    !survey.walls_prove_nothing() && parts.iter().any(proves)
}

/// The cells that the body's top left can be in.
struct Space<'a> {
    survey: &'a Survey<'a>,
    cell: Length,
    /// The bottom left corner, so that the rows end exactly where a fall kills.
    origin: Vec2,
    /// The top row stands for all of the sky, and is open.
    all: Block,
}

/// A rectangle of cells, both ends included.
#[derive(Clone, Copy)]
struct Block {
    min: [i64; 2],
    max: [i64; 2],
}

impl<'a> Space<'a> {
    fn new(survey: &'a Survey<'a>, cell: Length) -> Self {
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

    /// Gives nothing if it cannot tell.
    fn separates(&self, start: &State, targets: &[Rect]) -> Option<bool> {
        let start = [self.holding(start)?];
        let targets: Vec<_> = targets.iter().map(|&area| self.touching(area)).collect();
        // A death takes the player from a checkpoint's edge to its feet, maybe across a wall.
        let mut respawns = Vec::new();
        for checkpoint in self.survey.stage.checkpoints() {
            let reborn = State::start_at(self.survey.stage, checkpoint.feet(), 0);
            respawns.push((self.touching(checkpoint.reach()), self.holding(&reborn)?));
        }
        let backwards: Vec<_> = respawns.iter().map(|&(from, to)| (to, from)).collect();
        // Either side may be the small one.
        let joined = self.joins(&targets, &start, backwards);
        joined
            .or_else(|| self.joins(&start, &targets, respawns))
            .map(|joined| !joined)
    }

    /// The cells around a player's body. Gives nothing if they start where the rules do not hold.
    fn holding(&self, state: &State) -> Option<Block> {
        let body = state.platformer()?.controller().rect();
        let cell = self.cell_at(body.min);
        let is_free = !self.survey.stage.world().blocks(body, state.tick());
        is_free.then_some(Block {
            min: cell,
            max: cell,
        })
    }

    /// The cells in which the body can touch `area`, or come nearest to it.
    fn touching(&self, area: Rect) -> Block {
        Block {
            min: self.cell_at(area.min - self.survey.tuning.size()),
            max: self.cell_at(area.max),
        }
    }

    fn cell_at(&self, point: Vec2) -> [i64; 2] {
        let cell = cell_of(point - self.origin, self.cell);
        [0, 1].map(|axis| cell[axis].clamp(self.all.min[axis], self.all.max[axis]))
    }

    fn is_open(&self, [column, row]: [i64; 2]) -> bool {
        let first = self.origin + Vec2::new(self.cell * column, self.cell * row);
        let last = first + Vec2::new(self.cell - Length(1), self.cell - Length(1));
        // What the body covers wherever in the cell it is.
        let core = Rect::from_corners(last, first + self.survey.tuning.size());
        let mut is_closed = false;
        self.survey.stage.world().pieces_in(core, 0, |piece| {
            is_closed |=
                piece.kind == SolidKind::Solid && !piece.is_moving() && piece.overlaps(core);
        });
        row == self.all.min[1] || !is_closed
    }

    /// Whether open cells and `leaps` lead from `sources` to `sinks`. Gives nothing if it cannot tell.
    fn joins(
        &self,
        sources: &[Block],
        sinks: &[Block],
        mut leaps: Vec<(Block, Block)>,
    ) -> Option<bool> {
        let mut flood = Flood::default();
        for &source in sources {
            flood.pour(self, source, sinks)?;
        }
        // Nearest first, so that an open level is crossed and not filled.
        while let Some(Reverse((distance, cell))) = flood.front.pop() {
            if distance == 0 {
                return Some(true);
            }
            for (_, to) in leaps.extract_if(.., |(from, _)| from.distance(cell) == 0) {
                flood.pour(self, to, sinks)?;
            }
            let around = Block {
                min: [0, 1].map(|axis| (cell[axis] - 1).max(self.all.min[axis])),
                max: [0, 1].map(|axis| (cell[axis] + 1).min(self.all.max[axis])),
            };
            flood.pour(self, around, sinks)?;
        }
        Some(false)
    }
}

impl Block {
    fn distance(self, cell: [i64; 2]) -> i64 {
        let along =
            |axis: usize| (cell[axis] - cell[axis].clamp(self.min[axis], self.max[axis])).abs();
        along(0) + along(1)
    }
}

#[derive(Default)]
struct Flood {
    /// A bit for each cell of an 8 by 8 patch.
    seen: FxHashMap<[i64; 2], u64>,
    count: usize,
    front: BinaryHeap<Reverse<(i64, [i64; 2])>>,
}

impl Flood {
    /// Wets the open cells of `block`. Gives nothing when out of room or time.
    fn pour(&mut self, space: &Space<'_>, block: Block, sinks: &[Block]) -> Option<()> {
        for y in block.min[1]..=block.max[1] {
            for x in block.min[0]..=block.max[0] {
                let (patch, bit) = (
                    self.seen.entry([x >> 3, y >> 3]).or_default(),
                    1 << ((y & 7) * 8 + (x & 7)),
                );
                if *patch & bit != 0 {
                    continue;
                }
                *patch |= bit;
                self.count += 1;
                if self.count > MOST_CELLS
                    || self.count.is_multiple_of(4096) && space.survey.budget.is_spent()
                {
                    return None;
                }
                if space.is_open([x, y]) {
                    let distance = sinks.iter().map(|sink| sink.distance([x, y])).min()?;
                    self.front.push(Reverse((distance, [x, y])));
                }
            }
        }
        Some(())
    }
}
