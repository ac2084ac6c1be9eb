//! The designer's own view, put by while a playtest has the canvas.

use std::path::PathBuf;

use egui::Rect;
use jumpline_level::document::ObjectKey;

use crate::Point;
use crate::camera::Camera;
use crate::geometry::{difference, sum};
use crate::workspace::{Tab, Workspace};

#[derive(Clone)]
pub(super) struct Parked {
    /// It measures as the world does, since the player may lead into other rooms.
    camera: Camera,
    room: PathBuf,
    selection: Vec<ObjectKey>,
}

impl Parked {
    pub(super) fn of(tab: &Tab) -> Self {
        Self {
            camera: Camera {
                center: sum(tab.camera.center, tab.origin()),
                ..tab.camera
            },
            room: tab.level().path().to_owned(),
            selection: tab.selection.iter().collect(),
        }
    }

    /// Gives the view back. If the playtest has ended in another room, that is the one to work on,
    /// so the view moves to the `player` there, unless it shows all of that room already.
    pub(super) fn restore(self, workspace: &mut Workspace, player: Option<Point>) {
        let canvas = workspace.layout.canvas;
        let Some(tab) = workspace.tab_mut() else {
            return;
        };
        let focus = player.filter(|&it| tab.bounds().contains(it));
        let focus = focus.unwrap_or(tab.camera.center);
        tab.camera = Camera {
            center: difference(self.camera.center, tab.origin()),
            ..self.camera
        };
        if tab.world().is_none() {
            return;
        }
        let (room, view) = (tab.bounds(), tab.camera.visible(canvas));
        if tab.level().path() == self.room {
            // Leaving the room cleared the selection.
            if tab.selection.is_empty() {
                let kept = self.selection.into_iter();
                let kept = Vec::from_iter(kept.filter(|&key| tab.level().object(key).is_some()));
                tab.selection.set(kept);
            }
        } else if !(view.contains(room.min) && view.contains(room.max)) {
            frame_room(tab, canvas, focus);
        }
    }
}

/// Shows as much of the current room as the zoom allows, and of that, the part around `focus`.
pub(super) fn frame_room(tab: &mut Tab, canvas: Rect, focus: Point) {
    let (room, view) = (tab.bounds(), tab.camera.visible(canvas));
    tab.camera.center = [0, 1].map(|axis| {
        let half = (view.max[axis] - view.min[axis]) / 2.0;
        let (first, last) = (room.min[axis] + half, room.max[axis] - half);
        match first < last {
            true => focus[axis].clamp(first, last),
            false => room.center()[axis],
        }
    });
}
