//! The few pieces that one body can meet in one tick.

use std::cell::Cell;

use super::{Entry, Piece, Scene};
use crate::{Length, Rect, Vec2};

thread_local! {
    /// The last list's memory, kept so that a tick does not allocate.
    static SPARE: Cell<Vec<Piece>> = const { Cell::new(Vec::new()) };
}

/// A world at one tick, seen through a window that moves on demand.
///
/// A tick asks many questions about the same small area, so the grid is searched once for all of them.
pub(crate) struct Nearby<'w> {
    scene: Scene<'w>,
    window: Rect,
    pieces: Vec<Piece>,
    has_slopes: bool,
    has_movers: bool,
}

impl<'w> Nearby<'w> {
    /// Room for a change of speed, so that the window seldom has to move.
    const MARGIN: Length = Length(2 * Length::PIXEL.0);

    /// It has no pieces until it is told where to [`look`](Self::look).
    #[inline]
    pub fn new(scene: Scene<'w>) -> Self {
        Self {
            scene,
            window: Rect::default(),
            pieces: SPARE.take(),
            has_slopes: false,
            has_movers: false,
        }
    }

    /// Moves the window over `area`.
    #[inline]
    pub fn look(&mut self, area: Rect) {
        self.gather(area.min, area.max);
    }

    /// Every piece that touches `area` now or did on its way here, and perhaps some more.
    #[inline]
    pub fn around(&mut self, area: Rect) -> &[Piece] {
        if !self.window.covers(area) {
            self.look(area);
        }
        &self.pieces
    }

    /// Whether any of the pieces last given is not a box.
    pub fn has_slopes(&self) -> bool {
        self.has_slopes
    }

    /// Whether any of the pieces last given follows a path.
    pub fn has_movers(&self) -> bool {
        self.has_movers
    }

    /// Corners go in registers, where a rectangle would be stored before every check of the window.
    fn gather(&mut self, min: Vec2, max: Vec2) {
        let window = Rect { min, max }.expanded(Self::MARGIN);
        self.window = window;
        self.pieces.clear();
        (self.has_slopes, self.has_movers) = (false, false);
        self.scene
            .world
            .entries
            .visit(window, |entry| match entry.detail {
                None => self
                    .pieces
                    .push(Piece::fixed(entry.id, entry.kind, entry.reach.into())),
                Some(_) => self.add_detailed(entry),
            });
        if let Some(extras) = self.scene.extras {
            extras.pieces_in(window, &mut |piece| self.add(piece));
        }
        (self.scene.world.edges).pieces_by(window, |wall| self.pieces.push(wall));
    }

    #[inline(never)]
    fn add_detailed(&mut self, entry: &Entry) {
        entry.pieces_at(self.scene.tick, |piece| self.add(piece));
    }

    #[inline]
    fn add(&mut self, piece: Piece) {
        if piece.bounds().swept(-piece.velocity).touches(self.window) {
            self.has_slopes |= !piece.is_box();
            self.has_movers |= piece.moving;
            self.pieces.push(piece);
        }
    }
}

impl Drop for Nearby<'_> {
    #[inline]
    fn drop(&mut self) {
        SPARE.set(std::mem::take(&mut self.pieces));
    }
}
