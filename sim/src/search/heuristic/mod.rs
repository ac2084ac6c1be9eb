//! A rough distance to the destination from anywhere, which decides what the search tries first.
//!
//! It goes round walls, and prefers to climb where there is something to climb on. It may be wrong in
//! any way: a bad heuristic slows the search down, and never changes what can be found.

mod terrain;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use jumpline_physics::{Length, Rect, Vec2};
use rustc_hash::FxHashMap;

use super::survey::{Scale, Survey};
use terrain::{Grid, Terrain};

/// The cost of crossing a cell of the usual size, which is a tile.
const STEP: u32 = 32;
/// What a step costs, in plain steps, where the player is not expected to manage it.
const THROUGH_WALL: u32 = 60;
const UP_OUT_OF_REACH: u32 = 12;
const ACROSS_OUT_OF_REACH: u32 = 3;
const THROUGH_HAZARD: u32 = 6;
/// Of a huge portal, only this many cells are known to lead anywhere.
const PORTAL_CELLS: usize = 256;

pub(super) struct Heuristic {
    terrain: Terrain,
    /// The cost from each cell's centre. Empty if there is nowhere to go.
    costs: Vec<u32>,
    step: u32,
    /// From the player's feet to their middle.
    waist: Vec2,
}

impl Heuristic {
    pub fn new(survey: &Survey<'_>, targets: &[Rect]) -> Self {
        let grid = Grid::over(survey);
        let mut heuristic = Self {
            terrain: Terrain::blank(grid),
            costs: Vec::new(),
            step: STEP * (grid.cell.0 / (survey.scale.cell.0 * 2)).clamp(1, 16) as u32,
            waist: Vec2::new(Length::ZERO, -survey.tuning.player_height / 2),
        };
        if !targets.is_empty() {
            heuristic.terrain.read(survey);
            heuristic.spread(survey, targets);
        }
        heuristic
    }

    /// The most memory that a heuristic over `arena` takes.
    pub fn bytes(arena: Rect, scale: Scale) -> usize {
        let cells = terrain::cell_count(arena, scale.cell * 2).min(terrain::MOST_CELLS);
        cells as usize * size_of::<(terrain::Cell, u32)>()
    }

    /// The cost from the cheapest of the four cell centres around the player.
    pub fn estimate(&self, feet: Vec2) -> u32 {
        if self.costs.is_empty() {
            return 0;
        }
        let (grid, middle) = (self.terrain.grid, feet + self.waist);
        let cost_via = |cell: [usize; 2]| {
            let (index, away) = (grid.index(cell), grid.centre(cell) - middle);
            let walk = (away.x.abs() + away.y.abs())
                .0
                .saturating_mul(self.step.into())
                / grid.cell.0;
            // A centre inside a wall would tell of the way on from the wall's far side.
            let is_buried = self.terrain.cells[index].is_solid;
            (
                is_buried,
                self.costs[index].saturating_add(walk.min(1 << 20) as u32),
            )
        };
        let around = grid.around(middle).into_iter().map(cost_via);
        around.min().map_or(0, |(_, cost)| cost)
    }

    /// Dijkstra's algorithm, backwards from the targets.
    fn spread(&mut self, survey: &Survey<'_>, targets: &[Rect]) {
        let grid = self.terrain.grid;
        self.costs = vec![u32::MAX; self.terrain.cells.len()];
        let mut queue = BinaryHeap::new();
        for cell in targets.iter().flat_map(|&target| grid.cells_in(target)) {
            if std::mem::take(&mut self.costs[grid.index(cell)]) != 0 {
                queue.push(Reverse((0, cell)));
            }
        }
        // The cells that lead to a cell through a `to`.
        let mut portals = FxHashMap::<_, Vec<_>>::default();
        for entity in &survey.entities {
            if let Some(feet) = entity.destination() {
                let entrances = portals.entry(grid.cell_at(feet + self.waist)).or_default();
                entrances.extend(grid.cells_in(entity.bounds).take(PORTAL_CELLS));
            }
        }
        for count in 0_u32.. {
            let Some(Reverse((cost, to))) = queue.pop() else {
                return;
            };
            if count.is_multiple_of(4096) && survey.budget.is_spent() {
                return;
            }
            let leaps = portals
                .get(&to)
                .into_iter()
                .flatten()
                .map(|&from| (from, false));
            for (from, is_next) in grid.neighbours(to).map(|from| (from, true)).chain(leaps) {
                let toll = if is_next { self.toll(from, to) } else { 1 };
                let cost = u32::saturating_add(cost, self.step * toll);
                if cost < self.costs[grid.index(from)] {
                    self.costs[grid.index(from)] = cost;
                    queue.push(Reverse((cost, from)));
                }
            }
        }
    }

    /// The cost of going from a cell to its neighbour, in plain steps.
    fn toll(&self, from: [usize; 2], to: [usize; 2]) -> u32 {
        let cell = |at| self.terrain.cells[self.terrain.grid.index(at)];
        let (first, is_level) = (cell(from.min(to)), from[1] == to[1]);
        if if is_level {
            first.wall_right
        } else {
            first.wall_below
        } {
            THROUGH_WALL
        } else if cell(to).lift < 0 && to[1] < from[1] {
            UP_OUT_OF_REACH
        } else if cell(to).is_deadly {
            THROUGH_HAZARD
        } else if cell(to).lift < 0 && is_level {
            ACROSS_OUT_OF_REACH
        } else {
            1
        }
    }
}
