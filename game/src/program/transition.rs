//! The curtain that closes over one scene and opens on the next.

use egui::{Rect, Vec2, vec2};

use super::pages::Destination;
use super::ui::Canvas;

const SECONDS: f32 = 0.25;
const CELL: f32 = 40.0;

#[derive(Default)]
pub(super) struct Transition {
    /// From 0, out of sight, to 1, covering everything.
    cover: f32,
    heading_for: Option<Destination>,
}

impl Transition {
    pub(super) fn begin(&mut self, destination: Destination) {
        self.heading_for = Some(destination);
    }

    pub(super) fn is_closing(&self) -> bool {
        self.heading_for.is_some()
    }

    /// Returns the destination at the moment when nothing can be seen.
    pub(super) fn advance(&mut self, seconds: f32) -> Option<Destination> {
        let direction = if self.is_closing() { 1.0 } else { -1.0 };
        self.cover = (self.cover + direction * seconds / SECONDS).clamp(0.0, 1.0);
        self.heading_for.take_if(|_| self.cover == 1.0)
    }

    /// Squares grow in a wave from the left, and shrink in one that goes on to the right.
    pub(super) fn draw(&self, canvas: &Canvas) {
        if self.cover == 0.0 {
            return;
        }
        let bounds = canvas.bounds();
        let cells = (bounds.size() / CELL).ceil();
        for row in 0..cells.y as u32 {
            for column in 0..cells.x as u32 {
                let cell = vec2(column as f32, row as f32) + Vec2::splat(0.5);
                let along = (cell.x + cell.y) / (cells.x + cells.y);
                let delay = if self.is_closing() {
                    along
                } else {
                    1.0 - along
                };
                let side = CELL * (2.0 * self.cover - delay).clamp(0.0, 1.0);
                let square = Rect::from_center_size(bounds.min + cell * CELL, Vec2::splat(side));
                canvas.fill(square, canvas.colors().dark);
            }
        }
    }
}
