//! The solids of one tick.

use super::{Piece, World};
use crate::Rect;

/// Solids that a [`World`] cannot hold, since they come, go or move as the game's state says.
pub trait Extras {
    /// Visits each piece that touches `area` now or did on its way here, and perhaps some more.
    fn pieces_in(&self, area: Rect, visit: &mut dyn FnMut(Piece));
}

/// A world at one tick, with any solids that are there besides.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The solids whose places follow from the tick.
    pub world: &'a World,
    /// The tick.
    pub tick: u32,
    /// The other solids.
    pub extras: Option<&'a dyn Extras>,
}

impl World {
    /// This world at `tick`, with nothing else in it.
    #[inline]
    pub fn at(&self, tick: u32) -> Scene<'_> {
        Scene {
            world: self,
            tick,
            extras: None,
        }
    }
}

impl Scene<'_> {
    /// Visits each piece that touches `area`, in no particular order.
    pub fn pieces_in(self, area: Rect, mut visit: impl FnMut(Piece)) {
        self.world.pieces_in(area, self.tick, &mut visit);
        if let Some(extras) = self.extras {
            extras.pieces_in(area, &mut |piece| {
                if piece.bounds().touches(area) {
                    visit(piece);
                }
            });
        }
    }
}
