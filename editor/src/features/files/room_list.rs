//! The rooms of the world in front, as rows of the Levels panel.

use egui::{ScrollArea, Ui};
use jumpline_level::world::{Room, World};

use crate::ids::ActionId;
use crate::names::short_name;
use crate::theme::{self, Icon};
use crate::workspace::{Tab, Workspace};
use crate::{shell, widgets};

/// The list for a world that no game lists.
pub(super) fn show(world: &World, workspace: &mut Workspace, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().auto_shrink(false);
    area.show_rows(ui, theme::ROW_HEIGHT, world.rooms().len(), |ui, rows| {
        (world.rooms()[rows].iter()).for_each(|room| row(world, room, workspace, ui));
    });
}

pub(super) fn row(world: &World, room: &Room, workspace: &mut Workspace, ui: &mut Ui) {
    let (icon, tint) = match room.level {
        None => (Icon::FileX, theme::DANGER),
        Some(_) if world.start() == Some(room.id) => (Icon::Flag, theme::GOOD),
        Some(_) => (Icon::RectangleHorizontal, theme::TEXT_DIM),
    };
    let is_current = workspace
        .tab()
        .and_then(Tab::room)
        .is_some_and(|it| it.id == room.id);
    let indented = ui.horizontal(|ui| {
        ui.add_space(16.0);
        widgets::tinted_row(ui, icon, tint, &short_name(&room.path), is_current)
    });
    let row = indented.inner;
    if row.clicked() || row.secondary_clicked() {
        workspace.go_to_file(&room.path);
    }
    if row.double_clicked() {
        workspace.invoke(ActionId::GO_INTO_ROOM);
    }
    row.context_menu(|ui| shell::menu_entries(ui, workspace, &[&shell::ROOM_ACTIONS]));
}
