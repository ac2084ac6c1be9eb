//! The current room's name, place and size, in the inspector.

use egui::{Button, Ui};
use jumpline_level::document::limits::MAX_SIDE;
use jumpline_level::level::Bounds;

use super::edits;
use crate::geometry::size_of;
use crate::ids::ActionId;
use crate::names::short_name;
use crate::theme::{self, Icon};
use crate::widgets;
use crate::widgets::inputs::{self, COORDINATE, labelled};
use crate::workspace::Workspace;

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let Some((tab, world)) = workspace.tab().zip(workspace.world().cloned()) else {
        return;
    };
    let Some(room) = tab.room().cloned() else {
        return widgets::note(
            ui,
            "No room is current. Press Shift+R, and pick one or draw one.",
        );
    };
    widgets::section(ui, "Room", |ui| {
        let name = Button::new(short_name(&room.path))
            .right_text(Icon::Pencil.unicode().to_string())
            .truncate();
        let name = widgets::field(ui, "Name", |ui| {
            let size = [ui.available_width(), theme::ROW_HEIGHT];
            ui.add_enabled_ui(room.level.is_some(), |ui| ui.add_sized(size, name))
                .inner
                .accessible_name("Rename the room")
        });
        if name.on_hover_text(&room.name).clicked() {
            workspace.invoke(ActionId::RENAME_ROOM);
        }

        let place = labelled(ui, "In the world", |ui| {
            inputs::pair(
                ui,
                ["Room x", "Room y"],
                room.position.map(Into::into),
                COORDINATE,
                "px",
            )
        });
        if let Some((widget, (axis, value))) = place.get() {
            let mut by = [0.0; 2];
            by[axis] = value.round() - room.position[axis];
            let edits = edits::placing(workspace, &room, room.bounds.translated(by));
            workspace.adjust(&widget, "Move room", edits);
        }

        if let Some(level) = (room.level.as_ref()).filter(|it| !it.map().header().infinite) {
            let tile = level.tile_size();
            let cells = [0, 1].map(|axis| (size_of(room.bounds)[axis] / tile[axis]).into());
            let size = labelled(ui, "Size in tiles", |ui| {
                inputs::pair(
                    ui,
                    ["Room width", "Room height"],
                    cells,
                    1.0..=MAX_SIDE.into(),
                    "",
                )
            });
            if let Some((widget, (axis, cells))) = size.get() {
                let Bounds { min, mut max } = room.bounds;
                max[axis] = min[axis] + cells.round() * tile[axis];
                let edits = edits::placing(workspace, &room, Bounds { min, max });
                workspace.adjust(&widget, "Resize room", edits);
            }
        }

        if let Some(error) = world.error_of(room.id) {
            ui.colored_label(theme::DANGER, error.to_string());
        } else if world.start() == Some(room.id) {
            widgets::note(ui, "Play starts in this room.");
        }
    });
}
