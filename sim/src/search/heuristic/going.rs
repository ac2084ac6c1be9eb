//! What each step across the grid costs.

use super::lift::Lift;
use super::terrain::{Cell, Terrain};
use crate::search::survey::Survey;
use crate::search::wiring::ThingId;

/// The cost of crossing a cell of the usual size, which is a tile.
pub(in crate::search) const STEP: u32 = 32;
/// What a step costs, in plain steps, where the player is not expected to manage it.
const THROUGH_WALL: u32 = 60;
const UP_OUT_OF_REACH: u32 = 24;
const ACROSS_OUT_OF_REACH: u32 = 3;
const THROUGH_HAZARD: u32 = 6;
const THROUGH_DOUBTFUL_DOOR: u32 = 10;
/// For a planner, which can go and get it opened.
const THROUGH_SHUT_DOOR: u32 = 4;
/// A planner would go this many times further round than a search, to avoid a doubtful step.
const PLANNERS_CAUTION: u32 = 8;

/// How a thing that comes and goes stands in the way, or a portal does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::search) enum Bar {
    Open,
    /// It gives way to something that the player may not be able to do.
    Doubtful,
    /// Something else must be done first.
    Shut,
    Sealed,
}

/// The terrain, as one player finds it.
#[derive(Clone, Copy)]
pub(in crate::search) struct Going<'a> {
    pub survey: &'a Survey<'a>,
    pub terrain: &'a Terrain,
    pub lift: &'a Lift,
    /// For each wired thing. Any that is left out is open.
    pub bars: &'a [Bar],
}

/// A step from one cell to another.
#[derive(Clone, Copy)]
pub(super) struct Toll {
    /// In plain steps.
    steps: u32,
    pub door: Option<ThingId>,
    bar: Bar,
}

impl<'a> Going<'a> {
    pub fn open(survey: &'a Survey<'a>, terrain: &'a Terrain, lift: &'a Lift) -> Self {
        Self {
            survey,
            terrain,
            lift,
            bars: &[],
        }
    }

    /// The cost of a plain step.
    pub(super) fn step(&self) -> u32 {
        STEP * (self.terrain.grid.cell.0 / (self.survey.scale.cell.0 * 2)).clamp(1, 16) as u32
    }

    /// Visits the cells that are one step from `cell`, or one step before it if `is_backward`.
    #[inline]
    pub(super) fn around(
        &self,
        cell: usize,
        is_backward: bool,
        mut visit: impl FnMut(usize, Toll),
    ) {
        let grid = self.terrain.grid;
        for other in grid.neighbours(grid.cell_of_index(cell)) {
            let other = grid.index(other);
            if self.terrain.cells[other].is(Cell::VOID) {
                continue;
            }
            let (from, to) = if is_backward {
                (other, cell)
            } else {
                (cell, other)
            };
            visit(other, self.toll(from, to));
        }
        if self.terrain.cells[cell].is(Cell::PORTAL) {
            for leap in self.terrain.leaps.get(&cell).into_iter().flatten() {
                let (own, other) = if is_backward {
                    (leap.to, leap.from)
                } else {
                    (leap.from, leap.to)
                };
                if own == cell {
                    visit(other, self.through(leap.portal, 1));
                }
            }
        }
    }

    #[inline]
    fn toll(&self, from: usize, to: usize) -> Toll {
        let (first, is_level) = (from.min(to), from.abs_diff(to) == 1);
        let (cells, is_out_of_reach) = (&self.terrain.cells, self.lift.is_out_of_reach(to));
        let wall = if is_level {
            Cell::WALL_RIGHT
        } else {
            Cell::WALL_BELOW
        };
        let steps = if cells[first].is(wall) {
            THROUGH_WALL
        } else if is_out_of_reach && !is_level && to < from {
            UP_OUT_OF_REACH
        } else if cells[to].is(Cell::DEADLY) {
            THROUGH_HAZARD
        } else if is_out_of_reach && is_level {
            ACROSS_OUT_OF_REACH
        } else {
            1
        };
        let has_door = !self.bars.is_empty() && cells[first].is(Cell::DOOR);
        let door = has_door.then(|| self.terrain.doors.get(&(first, is_level)).copied());
        self.through(door.flatten(), steps)
    }

    fn through(&self, door: Option<ThingId>, steps: u32) -> Toll {
        let bar = door.and_then(|door| self.bars.get(door).copied());
        let bar = bar.unwrap_or(Bar::Open);
        Toll {
            steps: match bar {
                Bar::Doubtful => steps.max(THROUGH_DOUBTFUL_DOOR),
                _ => steps,
            },
            door: door.filter(|_| bar == Bar::Shut),
            bar,
        }
    }
}

impl Toll {
    /// For a player who takes the doors as they are.
    pub fn as_things_are(self) -> u32 {
        match self.bar {
            Bar::Shut | Bar::Sealed => THROUGH_WALL,
            _ => self.steps,
        }
    }

    /// For one who will have them opened. Gives nothing for a wall.
    pub fn with_doors_opened(self) -> Option<u32> {
        match self.bar {
            _ if self.steps == THROUGH_WALL => None,
            Bar::Sealed => None,
            _ if self.is_doubtful() => Some(self.steps * PLANNERS_CAUTION),
            Bar::Shut => Some(THROUGH_SHUT_DOOR),
            _ => Some(self.steps),
        }
    }

    /// Whether the player is not expected to manage it, whatever is opened.
    pub fn is_doubtful(self) -> bool {
        self.steps > 1
    }
}
