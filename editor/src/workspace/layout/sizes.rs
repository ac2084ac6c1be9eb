//! How the window is shared out. Panels keep their sizes, and the canvas takes what is left.

use std::ops::RangeInclusive;

use egui::Vec2;
use egui_tiles::{Container, LinearDir, Tile};

use super::Arrangement;

/// A part's share of its split is a length in points. The tree gives a new part a share of 1.
const SIZES: RangeInclusive<f32> = 2.0..=20_000.0;
const NEW_SIZE: f32 = 260.0;
/// In a small window the panels shrink, to leave the canvas this length or this part of the room.
const LEAST_CANVAS: (f32, f32) = (340.0, 0.4);

impl Arrangement {
    /// The width of the line between two parts of a split.
    pub(crate) const GAP: f32 = 1.0;

    /// The arrangement with the sizes that it has in this much room.
    pub(crate) fn fitted(&self, mut room: Vec2) -> Self {
        let mut fitted = self.clone();
        for tile in fitted.tree.tiles.tiles_mut() {
            if let Tile::Container(Container::Linear(split)) = tile {
                for &part in &split.children {
                    if !SIZES.contains(&split.shares[part]) {
                        split.shares[part] = NEW_SIZE;
                    }
                }
            }
        }
        for pair in self.canvas_line().windows(2).rev() {
            let (canvas, parent) = (pair[0], pair[1]);
            let Some(Container::Linear(split)) = fitted.container_mut(parent) else {
                continue;
            };
            let mut others = split.children.clone();
            others.retain(|&part| part != canvas && self.tree.is_visible_in_layout(part));
            let axis = usize::from(split.dir == LinearDir::Vertical);
            let length = (room[axis] - Self::GAP * others.len() as f32).max(0.0);
            let wanted: f32 = others.iter().map(|&part| split.shares[part]).sum();
            // The designer may have dragged the canvas smaller than that.
            let least = (LEAST_CANVAS.0.min(length * LEAST_CANVAS.1)).min(split.shares[canvas]);
            let given = wanted.min(length - least);
            for part in others {
                split.shares[part] *= given / wanted;
            }
            room[axis] = length - given;
            split.shares[canvas] = room[axis];
        }
        fitted
    }
}
