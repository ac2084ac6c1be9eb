//! Dragging the selection about.

use std::sync::Arc;

use jumpline_level::document::ObjectKey;
use jumpline_level::level::Bounds;

use super::{displaced, tag_below};
use crate::canvas::{Canvas, Pointer};
use crate::features::objects::arrange::moving;
use crate::features::objects::counted;
use crate::features::objects::markers::draw_selection;
use crate::features::objects::snapping::{Snapped, snap_offset};
use crate::geometry::difference;
use crate::object_edits::paths::with_own_paths;
use crate::workspace::{Tab, Workspace};

pub(super) struct Carry {
    /// Sorted.
    keys: Arc<[ObjectKey]>,
    /// The box that snaps, and the box around the selection, as they were at the press.
    grabbed: Bounds,
    all: Bounds,
    offset: Snapped,
}

impl Carry {
    pub(super) fn begin(tab: &Tab, grabbed: Bounds) -> Self {
        Self {
            keys: with_own_paths(tab).into(),
            grabbed,
            all: tab.selection_bounds().unwrap_or(grabbed),
            offset: Snapped::default(),
        }
    }

    pub(super) fn follow(&mut self, workspace: &mut Workspace, pointer: &Pointer) {
        let (raw, before) = (difference(pointer.at, pointer.origin), self.offset.value);
        let is_carried = |key| self.keys.binary_search(&key).is_ok();
        self.offset = snap_offset(workspace, pointer, self.grabbed, raw, is_carried);
        if pointer.modifiers.shift {
            let lesser_axis = usize::from(raw[0].abs() > raw[1].abs());
            self.offset.value[lesser_axis] = 0.0;
        }
        let (keys, offset) = (self.keys.clone(), self.offset.value);
        if offset != before {
            let edits = move || keys.iter().map(|&key| moving(key, offset)).collect();
            workspace.preview_objects(counted("Move", workspace), self.keys.len(), edits);
        }
    }

    pub(super) fn draw(&self, workspace: &Workspace, tab: &Tab, canvas: &mut Canvas<'_>) {
        self.offset.draw_guides(canvas);
        let moved = self.all.translated(self.offset.value);
        // However far behind the objects are, their outlines keep up with the pointer.
        if let Some(behind) = tab
            .selection_bounds()
            .filter(|_| workspace.is_preview_deferred())
        {
            let to_go = difference(moved.min, behind.min);
            displaced(canvas, to_go, |canvas| draw_selection(canvas, tab));
        }
        let shown = moved.translated(tab.selection_displacement().unwrap_or_default());
        tag_below(canvas, workspace, shown, self.offset.value, ", ");
    }
}
