//! Where a room's edges may land: on tiles, on screens, and against other rooms.
//!
//! Everything here is measured as the world measures it.

use jumpline_level::level::Bounds;
use jumpline_level::world::RoomId;

use crate::Point;
use crate::canvas::Pointer;
use crate::workspace::{Tab, Workspace};

/// How near, in points on the screen, an edge must come to be drawn in.
const REACH: f64 = 12.0;

pub(super) struct Snapper {
    pub tile: Point,
    /// What the player sees at once, in whole tiles.
    pub screen: Point,
    by_screens: bool,
    reach: f64,
    /// On each axis, the lines that nearby rooms begin and end at.
    edges: [Vec<f64>; 2],
}

/// What the player sees at once in the current room, rounded up to whole tiles.
pub(super) fn screen(tab: &Tab) -> Point {
    let (tiles, tile) = (tab.screen_in_tiles(), tab.level().tile_size());
    [0, 1].map(|axis| f64::from(tiles[axis]) * tile[axis])
}

fn on_grid(value: f64, start: f64, step: f64) -> f64 {
    start + ((value - start) / step).round() * step
}

impl Snapper {
    /// For something that is being dragged to `area`. The room `own` does not attract it.
    pub fn new(
        workspace: &Workspace,
        pointer: &Pointer,
        area: Bounds,
        own: Option<RoomId>,
    ) -> Option<Self> {
        let (tab, preferences) = (workspace.tab()?, &workspace.preferences);
        let (reach, screen) = (REACH / pointer.zoom, screen(tab));
        let is_free = pointer.modifiers.command;
        let mut others = tab.rooms_in(tab.on_canvas(area.expanded(reach + screen[1])));
        others.retain(|room| Some(room.id) != own && preferences.snap_to_edges && !is_free);
        let edges = |axis: usize| {
            let bounds = others.iter().map(|room| room.bounds);
            Vec::from_iter(bounds.flat_map(|it| [it.min[axis], it.max[axis]]))
        };
        Some(Self {
            tile: tab.level().tile_size(),
            screen,
            by_screens: preferences.rooms_by_screens && !is_free,
            reach: if is_free { 0.0 } else { reach },
            edges: [0, 1].map(edges),
        })
    }

    /// The shortest way from any of `own` to another room's edge, if that is within reach.
    fn pull(&self, axis: usize, own: &[f64]) -> Option<f64> {
        let ways = (self.edges[axis].iter()).flat_map(|edge| own.iter().map(move |own| edge - own));
        ways.filter(|way| way.abs() <= self.reach)
            .min_by(|a, b| a.abs().total_cmp(&b.abs()))
    }

    fn step(&self) -> Point {
        if self.by_screens {
            self.screen
        } else {
            self.tile
        }
    }

    /// Where the first corner of a new room goes, on a grid that has a corner at `grid`.
    pub fn corner(&self, at: Point, grid: Point) -> Point {
        [0, 1].map(|axis| match self.pull(axis, &[at[axis]]) {
            Some(way) => (at[axis] + way).round(),
            None => on_grid(at[axis], grid[axis], self.step()[axis]),
        })
    }

    /// How far the room that was at `from` goes, when it is dragged `by` so much.
    pub fn shift(&self, from: Bounds, by: Point) -> Point {
        let to = from.translated(by);
        [0, 1].map(
            |axis| match self.pull(axis, &[to.min[axis], to.max[axis]]) {
                Some(way) => (by[axis] + way).round(),
                None if self.by_screens => {
                    on_grid(to.min[axis], 0.0, self.screen[axis]) - from.min[axis]
                }
                None => on_grid(by[axis], 0.0, self.tile[axis]),
            },
        )
    }

    /// How long a room is from its edge at `fixed` to one that is dragged to `at`. It is at least
    /// one step, in the `direction` of 1 or -1.
    pub fn length(&self, axis: usize, fixed: f64, at: f64, direction: f64) -> f64 {
        let length = (at - fixed) * direction;
        let in_screens = on_grid(length, 0.0, self.screen[axis]).max(self.screen[axis]);
        let length = match self.pull(axis, &[at]) {
            Some(way) if length + way * direction > self.tile[axis] / 2.0 => {
                length + way * direction
            }
            _ if self.by_screens || (in_screens - length).abs() <= self.reach => in_screens,
            _ => length,
        };
        on_grid(length, 0.0, self.tile[axis]).max(self.tile[axis])
    }
}
