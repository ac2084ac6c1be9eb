//! The cheapest ways across the grid: from everywhere to a target, and from the player to everywhere.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use jumpline_physics::{Rect, Vec2};

use super::going::{Going, Toll};
use super::terrain::{Cell, Terrain};
use crate::search::wiring::ThingId;

/// The cost to the nearest target from each cell's centre.
#[derive(Default)]
pub(in crate::search) struct Field {
    /// Empty if there is nowhere to go.
    costs: Vec<u32>,
    step: u32,
}

/// The way from the player to each cell, through doors that are yet to be opened but not through walls.
pub(in crate::search) struct Paths<'a> {
    going: Going<'a>,
    costs: Vec<u32>,
}

/// What lies on the way to a place.
#[derive(Default)]
pub(in crate::search) struct Path {
    /// The shut doors, in the order met.
    pub doors: Vec<ThingId>,
    /// How many steps the player is not expected to manage, and where the first begins.
    pub doubts: u32,
    pub first_doubt: Option<Vec2>,
}

impl Field {
    pub fn towards(going: &Going<'_>, targets: &[Rect]) -> Self {
        let grid = going.terrain.grid;
        let cells = targets.iter().flat_map(|&target| grid.cells_in(target));
        let toll = |toll: Toll| Some(toll.as_things_are());
        Self {
            costs: spread(going, cells.map(|cell| grid.index(cell)), true, toll),
            step: going.step(),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.costs[..])
    }

    /// The cost from the cheapest of the four cell centres around a player at `feet`.
    pub fn estimate(&self, terrain: &Terrain, feet: Vec2) -> u32 {
        if self.costs.is_empty() {
            return 0;
        }
        let (grid, middle) = (terrain.grid, feet + terrain.waist);
        let cost_via = |cell: [usize; 2]| {
            let (index, away) = (grid.index(cell), grid.centre(cell) - middle);
            let walk = (away.x.abs() + away.y.abs())
                .0
                .saturating_mul(self.step.into())
                / grid.cell.0;
            // A centre inside a wall would tell of the way on from the wall's far side.
            let is_buried = terrain.cells[index].is(Cell::SOLID);
            (
                is_buried,
                self.costs[index].saturating_add(walk.min(1 << 20) as u32),
            )
        };
        let around = grid.around(middle).into_iter().map(cost_via);
        around.min().map_or(0, |(_, cost)| cost)
    }
}

impl<'a> Paths<'a> {
    pub fn from(going: Going<'a>, feet: Vec2) -> Self {
        let start = [going.terrain.cell_of(feet)].into_iter();
        let costs = spread(&going, start, false, Toll::with_doors_opened);
        Self { going, costs }
    }

    /// As [`Self::from`], but the ways that lead back to the player.
    pub fn back_to(going: Going<'a>, feet: Vec2) -> Self {
        let start = [going.terrain.cell_of(feet)].into_iter();
        let costs = spread(&going, start, true, Toll::with_doors_opened);
        Self { going, costs }
    }

    /// The cost of the way to `area`, if there is one.
    pub fn cost(&self, area: Rect) -> Option<u32> {
        self.nearest(area).map(|cell| self.costs[cell])
    }

    fn nearest(&self, area: Rect) -> Option<usize> {
        let grid = self.going.terrain.grid;
        let cells = grid.cells_in(area).map(|cell| grid.index(cell));
        (cells.min_by_key(|&cell| self.costs[cell])).filter(|&cell| self.costs[cell] < u32::MAX)
    }

    /// The way from the player to `area`.
    pub fn to(&self, area: Rect) -> Option<Path> {
        let (mut cell, mut path) = (self.nearest(area)?, Path::default());
        let (grid, step) = (self.going.terrain.grid, self.going.step());
        while self.costs[cell] > 0 {
            let mut before = None;
            self.going.around(cell, true, |from, toll| {
                let cost = toll.with_doors_opened().map(|steps| steps * step);
                if cost.and_then(|it| it.checked_add(self.costs[from])) == Some(self.costs[cell]) {
                    before.get_or_insert((from, toll));
                }
            });
            let (from, toll) = before?;
            path.doors.extend(toll.door);
            if toll.is_doubtful() {
                path.doubts += 1;
                path.first_doubt = Some(grid.centre(grid.cell_of_index(from)));
            }
            cell = from;
        }
        path.doors.reverse();
        path.doors.dedup();
        Some(path)
    }
}

/// Dijkstra's algorithm.
fn spread(
    going: &Going<'_>,
    sources: impl Iterator<Item = usize>,
    is_backward: bool,
    steps: impl Fn(Toll) -> Option<u32>,
) -> Vec<u32> {
    let (mut costs, step) = (vec![u32::MAX; going.terrain.len()], going.step());
    let mut queue = BinaryHeap::new();
    for cell in sources {
        if std::mem::take(&mut costs[cell]) != 0 {
            queue.push(Reverse((0, cell as u32)));
        }
    }
    for count in 0_u32.. {
        let Some(Reverse((cost, cell))) = queue.pop() else {
            break;
        };
        if count.is_multiple_of(4096) && going.survey.budget.is_spent() {
            break;
        } else if cost > costs[cell as usize] {
            continue;
        }
        going.around(cell as usize, is_backward, |other, toll| {
            let cost =
                steps(toll).map_or(u32::MAX, |steps| u32::saturating_add(cost, steps * step));
            if cost < costs[other] {
                costs[other] = cost;
                queue.push(Reverse((cost, other as u32)));
            }
        });
    }
    costs
}
