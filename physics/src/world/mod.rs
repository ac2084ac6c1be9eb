//! The solids of a level, indexed.

mod edges;
mod nearby;
mod scene;
mod solid;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use edges::Edges;
pub(crate) use nearby::Nearby;
pub use scene::{Extras, Scene};
pub use solid::{Piece, Solid, SolidId, SolidKind};

use crate::geometry::{Pieces, Trapezoid};
use crate::grid::{Bounded, Grid};
use crate::{Length, Motion, Rect};

/// All the solids of a level.
///
/// A world is a value: a clone is cheap, and a change to it copies only the chunks that it touches.
/// Collect or extend to add many solids at once, which is much faster than inserting each.
#[derive(Clone, Debug, Default)]
pub struct World {
    entries: Grid<Entry>,
    edges: Edges,
}

/// What the index holds of a solid. Most are boxes that stay put, and are kept small.
#[derive(Clone, Debug)]
struct Entry {
    /// All that it ever covers.
    reach: Rect,
    id: SolidId,
    kind: SolidKind,
    detail: Option<Arc<Detail>>,
}

#[derive(Debug)]
enum Detail {
    Slope(Trapezoid),
    Moving(Trapezoid, Motion),
    /// All the pieces of a shape that many solids have.
    Shared(Arc<Pieces>),
}

impl Bounded for Entry {
    #[inline]
    fn bounds(&self) -> Rect {
        self.reach
    }
}

impl Entry {
    #[inline(always)]
    fn new(solid: &Solid, reach: Rect, detail: Option<Arc<Detail>>) -> Self {
        Self {
            reach,
            id: solid.id,
            kind: solid.kind,
            detail,
        }
    }

    #[inline(always)]
    fn of_piece(solid: &Solid, shape: Trapezoid) -> Self {
        let (reach, detail) = match &solid.motion {
            Some(motion) => (
                motion.reach(shape.bounds),
                Some(Detail::Moving(shape, motion.clone())),
            ),
            None if shape.is_box() => (shape.bounds, None),
            None => (shape.bounds, Some(Detail::Slope(shape))),
        };
        Self::new(solid, reach, detail.map(Arc::new))
    }

    #[inline]
    fn pieces_at(&self, tick: u32, mut visit: impl FnMut(Piece)) {
        let fixed = |shape| Piece::fixed(self.id, self.kind, shape);
        match self.detail.as_deref() {
            None => visit(fixed(self.reach.into())),
            Some(Detail::Slope(shape)) => visit(fixed(*shape)),
            Some(Detail::Moving(shape, motion)) => {
                let (offset, velocity) = motion.arrival(tick);
                visit(Piece {
                    velocity,
                    moving: true,
                    ..fixed(shape.translated(offset))
                });
            }
            Some(Detail::Shared(pieces)) => pieces.at(self.reach.min).map(fixed).for_each(visit),
        }
    }
}

impl World {
    /// A world with the solids of all of `worlds`, and no edges.
    pub fn together<'a>(worlds: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut all = Self::default();
        (all.entries).extend(worlds.into_iter().flat_map(|it| it.entries.iter().cloned()));
        all
    }

    /// Adds a solid.
    pub fn insert(&mut self, solid: Solid) {
        self.extend([solid]);
    }

    /// Removes the solids that `unwanted` picks. `area` must cover them as they are at tick 0.
    pub fn remove(&mut self, area: Rect, unwanted: impl Fn(SolidId) -> bool) {
        self.entries.remove(area, |entry| unwanted(entry.id));
    }

    /// Sets the x of a left and a right wall of endless height, which give no wall slide or wall jump.
    pub fn set_edges(&mut self, edges: Option<[Length; 2]>) {
        self.edges.at = edges;
    }

    /// Leaves openings in the left and the right [edge](Self::set_edges), each from a top to a bottom.
    pub fn open_edges(&mut self, openings: [Vec<[Length; 2]>; 2]) {
        self.edges.open(openings);
    }

    /// Visits each piece that touches `area` at `tick`, in no particular order.
    pub fn pieces_in(&self, area: Rect, tick: u32, mut visit: impl FnMut(Piece)) {
        self.entries.visit(area, |entry| {
            entry.pieces_at(tick, |piece| {
                if piece.bounds().touches(area) {
                    visit(piece);
                }
            });
        });
    }

    /// Whether `rect` overlaps something that blocks from every side, or reaches past an edge.
    pub fn blocks(&self, rect: Rect, tick: u32) -> bool {
        let mut blocked = self.is_past_an_edge(rect);
        self.pieces_in(rect, tick, |piece| blocked |= piece.blocks(rect));
        blocked
    }

    /// Whether `rect` reaches into the wall at an [edge](Self::set_edges).
    pub fn is_past_an_edge(&self, rect: Rect) -> bool {
        let mut is_past = false;
        (self.edges).pieces_by(rect, |wall| is_past |= wall.blocks(rect));
        is_past
    }

    /// Visits the bounds of all that a solid ever covers, for each that ever comes to `area`, piece by piece.
    pub fn reaches_in(&self, area: Rect, mut visit: impl FnMut(SolidKind, Rect)) {
        self.entries
            .visit(area, |entry| visit(entry.kind, entry.reach));
    }

    /// Visits the moving solids that ever come to `area`. One of several pieces may come up again.
    pub fn movers_in(&self, area: Rect, mut visit: impl FnMut(SolidId, &Motion)) {
        self.entries.visit(area, |entry| {
            if let Some(Detail::Moving(_, motion)) = entry.detail.as_deref() {
                visit(entry.id, motion);
            }
        });
    }
}

impl Extend<Solid> for World {
    fn extend<I: IntoIterator<Item = Solid>>(&mut self, solids: I) {
        let mut batch = self.entries.batch();
        let mut shared = FxHashMap::default();
        for solid in solids {
            if let Some(rect) = solid.shape.as_rect() {
                batch.add(Entry::of_piece(&solid, rect.into()));
            } else if let (Some(pieces), None) = (solid.shape.shared(), &solid.motion) {
                let detail = shared
                    .entry(Arc::as_ptr(pieces))
                    .or_insert_with(|| Arc::new(Detail::Shared(pieces.clone())));
                let bounds = solid.shape.bounds();
                batch.add(Entry::new(&solid, bounds, Some(detail.clone())));
            } else {
                for piece in solid.shape.pieces() {
                    batch.add(Entry::of_piece(&solid, piece));
                }
            }
        }
        batch.commit();
    }
}

impl FromIterator<Solid> for World {
    fn from_iter<I: IntoIterator<Item = Solid>>(solids: I) -> Self {
        let mut world = Self::default();
        world.extend(solids);
        world
    }
}
