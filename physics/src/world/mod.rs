//! The solids of a level, indexed.

mod nearby;
mod solid;

use std::sync::Arc;

pub(crate) use nearby::Nearby;
pub use solid::{Piece, Solid, SolidId, SolidKind};

use crate::geometry::Trapezoid;
use crate::grid::{Batch, Bounded, Grid};
use crate::{Length, Motion, Rect};

/// All the solids of a level.
///
/// A world is a value: a clone is cheap, and a change to it copies only the chunks that it touches.
/// Collect or extend to add many solids at once, which is much faster than inserting each.
#[derive(Clone, Debug, Default)]
pub struct World {
    parts: Grid<Part>,
    edges: Option<[Length; 2]>,
}

/// A convex part of a solid, as it is stored. Most are boxes that stay put, and are kept small.
#[derive(Clone, Debug)]
struct Part {
    /// All that it ever covers.
    reach: Rect,
    id: SolidId,
    kind: SolidKind,
    detail: Option<Arc<Detail>>,
}

#[derive(Debug)]
struct Detail {
    shape: Trapezoid,
    motion: Option<Motion>,
}

impl Bounded for Part {
    #[inline]
    fn bounds(&self) -> Rect {
        self.reach
    }
}

impl Part {
    #[inline(always)]
    fn new(solid: &Solid, shape: Trapezoid) -> Self {
        let motion = solid.motion.clone();
        let reach = motion
            .as_ref()
            .map_or(shape.bounds, |motion| motion.reach(shape.bounds));
        let is_plain = shape.is_box() && motion.is_none();
        let detail = (!is_plain).then(|| Arc::new(Detail { shape, motion }));
        Self {
            reach,
            id: solid.id,
            kind: solid.kind,
            detail,
        }
    }

    #[inline]
    fn at(&self, tick: u32) -> Piece {
        let fixed = |shape| Piece::fixed(self.id, self.kind, shape);
        match self.detail.as_deref() {
            None => fixed(self.reach.into()),
            Some(Detail {
                shape,
                motion: None,
            }) => fixed(*shape),
            Some(Detail {
                shape,
                motion: Some(motion),
            }) => {
                let (offset, velocity) = motion.arrival(tick);
                Piece {
                    velocity,
                    moving: true,
                    ..fixed(shape.translated(offset))
                }
            }
        }
    }
}

impl World {
    /// Adds a solid.
    pub fn insert(&mut self, solid: Solid) {
        self.extend([solid]);
    }

    /// Removes the solids that `unwanted` picks. `area` must cover them as they are at tick 0.
    pub fn remove(&mut self, area: Rect, unwanted: impl Fn(SolidId) -> bool) {
        self.parts.remove(area, |part| unwanted(part.id));
    }

    /// Sets the x of a left and a right wall of endless height, which give no wall slide or wall jump.
    pub fn set_edges(&mut self, edges: Option<[Length; 2]>) {
        self.edges = edges;
    }

    /// Visits each piece that touches `area` at `tick`, in no particular order.
    pub fn pieces_in(&self, area: Rect, tick: u32, mut visit: impl FnMut(Piece)) {
        self.parts.visit(area, |part| {
            let piece = part.at(tick);
            if piece.bounds().touches(area) {
                visit(piece);
            }
        });
    }

    /// Whether `rect` overlaps something that blocks from every side, or reaches past an edge.
    pub fn blocks(&self, rect: Rect, tick: u32) -> bool {
        let mut blocked = self
            .edges
            .is_some_and(|[left, right]| rect.min.x < left || rect.max.x > right);
        self.pieces_in(rect, tick, |piece| blocked |= piece.blocks(rect));
        blocked
    }

    /// Visits the moving solids that ever come to `area`. One of several pieces may come up again.
    pub fn movers_in(&self, area: Rect, mut visit: impl FnMut(SolidId, &Motion)) {
        self.parts.visit(area, |part| {
            if let Some(Detail {
                motion: Some(motion),
                ..
            }) = part.detail.as_deref()
            {
                visit(part.id, motion);
            }
        });
    }
}

fn add(batch: &mut Batch<'_, Part>, solid: &Solid) {
    match solid.shape.as_rect() {
        Some(rect) => batch.add(Part::new(solid, rect.into())),
        None => solid
            .shape
            .parts()
            .for_each(|shape| batch.add(Part::new(solid, shape))),
    }
}

impl Extend<Solid> for World {
    fn extend<I: IntoIterator<Item = Solid>>(&mut self, solids: I) {
        let mut batch = self.parts.batch();
        solids.into_iter().for_each(|solid| add(&mut batch, &solid));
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
