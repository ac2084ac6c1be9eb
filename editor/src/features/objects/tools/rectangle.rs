//! The Rectangle tool: drag out a solid.

use egui::Ui;
use jumpline_level::level::Bounds;

use super::tag_size;
use crate::canvas::{Canvas, Pointer};
use crate::classes::Class;
use crate::features::objects::Objects;
use crate::features::objects::snapping::{Snapped, snap_point};
use crate::geometry::between;
use crate::object_edits::{ObjectLayer, preview_additions, target_layer};
use crate::theme;
use crate::tool::Tool;
use crate::workspace::Workspace;

#[derive(Default)]
pub(super) struct Rectangle {
    one_way: bool,
    drawing: Option<BoxDrag>,
}

/// A box that is being dragged out.
pub(super) struct BoxDrag {
    pub(super) target: ObjectLayer,
    start: Snapped,
    end: Snapped,
    /// `None` until the pointer has moved.
    bounds: Option<Bounds>,
}

impl BoxDrag {
    pub(super) fn begin(workspace: &Workspace, pointer: &Pointer) -> Self {
        let start = snap_point(workspace, pointer, pointer.at, |_| false);
        Self {
            target: target_layer(workspace),
            start,
            end: start,
            bounds: None,
        }
    }

    /// Follows the pointer. A drag along one row or column fills it, instead of having no area.
    pub(super) fn follow(&mut self, workspace: &Workspace, pointer: &Pointer) -> Bounds {
        let is_the_new_one = |key| {
            workspace.in_gesture()
                && workspace
                    .tab()
                    .is_some_and(|tab| tab.selection.contains(key))
        };
        self.end = snap_point(workspace, pointer, pointer.at, is_the_new_one);
        let step = workspace.snap_step(pointer.modifiers).unwrap_or([1.0; 2]);
        let (start, mut end) = (self.start.value, self.end.value);
        for axis in 0..2 {
            if (end[axis] - start[axis]).abs() < 1.0 {
                let middle = (pointer.origin[axis] + pointer.at[axis]) / 2.0;
                // A hand that follows a grid line means the row below it, though it strays above.
                let is_before = middle < start[axis] - step[axis] / 8.0;
                end[axis] = start[axis] + if is_before { -step[axis] } else { step[axis] };
            }
        }
        *self.bounds.insert(between(start, end))
    }

    pub(super) fn draw(&self, workspace: &Workspace, canvas: &Canvas<'_>) {
        self.end.draw_guides(canvas);
        if let Some(bounds) = self.bounds {
            tag_size(canvas, workspace, bounds);
        }
    }
}

/// Marks the point that a press would start from.
pub(super) fn draw_start(workspace: &Workspace, canvas: &Canvas<'_>) {
    if let Some(pointer) = canvas.hovering() {
        let start = snap_point(workspace, &pointer, pointer.at, |_| false);
        canvas
            .painter
            .circle_filled(canvas.to_screen(start.value), 3.0, theme::ACCENT);
    }
}

impl Tool<Objects> for Rectangle {
    fn hint(&self, _objects: &Objects, _workspace: &Workspace) -> &'static str {
        match self.drawing {
            Some(_) => "Release to keep it  ·  Ctrl inverts snapping  ·  Esc cancels",
            None => "Drag to draw a solid  ·  O makes it one-way  ·  Ctrl inverts snapping",
        }
    }

    fn press(&mut self, _objects: &mut Objects, workspace: &mut Workspace, pointer: &Pointer) {
        self.drawing = Some(BoxDrag::begin(workspace, pointer));
    }

    fn drag(&mut self, _objects: &mut Objects, workspace: &mut Workspace, pointer: &Pointer) {
        if let Some(drawing) = self.drawing.as_mut().filter(|_| pointer.moved) {
            let solid = Class::platform(self.one_way).object(drawing.follow(workspace, pointer));
            preview_additions(workspace, "Draw solid", drawing.target.adding([solid]));
        }
    }

    fn release(&mut self, _objects: &mut Objects, _workspace: &mut Workspace, _pointer: &Pointer) {
        self.drawing = None;
    }

    fn cancel(&mut self, _objects: &mut Objects, _workspace: &mut Workspace) -> bool {
        self.drawing.take().is_some()
    }

    fn overlay(&mut self, _objects: &Objects, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        match &self.drawing {
            Some(drawing) => drawing.draw(workspace, canvas),
            None => draw_start(workspace, canvas),
        }
    }

    fn options(&mut self, _objects: &mut Objects, _workspace: &mut Workspace, ui: &mut Ui) {
        ui.checkbox(&mut self.one_way, "Draw one-way");
    }
}
