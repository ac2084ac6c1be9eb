//! Dragging the selection about.

use jumpline_level::document::ObjectKey;
use jumpline_level::level::Bounds;

use super::{displaced, tag_below};
use crate::Point;
use crate::canvas::Canvas;
use crate::objects::arrange::moving;
use crate::objects::geometry::difference;
use crate::objects::paths::with_own_paths;
use crate::objects::snapping::{Snapped, snap_offset};
use crate::objects::{counted, draw_selection, selection_bounds};
use crate::tool::Pointer;
use crate::workspace::{Tab, Workspace};

/// Editing more objects than this in every frame would make the drag stutter. Their outlines
/// follow the pointer instead, and they move once, when they are let go.
const MOST_MOVED_LIVE: usize = 256;

pub(super) struct Carry {
    /// Sorted.
    keys: Vec<ObjectKey>,
    /// The box that snaps, as it was at the press.
    grabbed: Bounds,
    offset: Snapped,
    /// How far the objects have been moved in the document.
    applied: Point,
}

impl Carry {
    pub(super) fn begin(tab: &Tab, grabbed: Bounds) -> Self {
        Self {
            keys: with_own_paths(tab),
            grabbed,
            offset: Snapped::default(),
            applied: [0.0; 2],
        }
    }

    pub(super) fn follow(&mut self, workspace: &mut Workspace, pointer: &Pointer) {
        let raw = difference(pointer.at, pointer.origin);
        let is_carried = |key| self.keys.binary_search(&key).is_ok();
        self.offset = snap_offset(workspace, pointer, self.grabbed, raw, is_carried);
        if pointer.modifiers.shift {
            let lesser_axis = usize::from(raw[0].abs() > raw[1].abs());
            self.offset.value[lesser_axis] = 0.0;
        }
        if self.keys.len() <= MOST_MOVED_LIVE {
            self.apply(workspace);
        }
    }

    /// Brings the objects to where the pointer has taken them.
    pub(super) fn apply(&mut self, workspace: &mut Workspace) {
        let offset = self.offset.value;
        if std::mem::replace(&mut self.applied, offset) != offset {
            let edits = self.keys.iter().map(|&key| moving(key, offset));
            workspace.preview_map(&counted("Move", workspace), edits);
        }
    }

    pub(super) fn draw(&self, workspace: &Workspace, tab: &Tab, canvas: &mut Canvas<'_>) {
        self.offset.draw_guides(canvas);
        let to_go = difference(self.offset.value, self.applied);
        displaced(canvas, to_go, |canvas| {
            if to_go != [0.0; 2] {
                draw_selection(canvas, tab);
            }
            if let Some(bounds) = selection_bounds(tab) {
                let shown = bounds.translated(tab.selection_displacement().unwrap_or_default());
                tag_below(canvas, workspace, shown, self.offset.value, ", ");
            }
        });
    }
}
