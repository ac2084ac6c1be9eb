//! How the tile tools paint, as actions and as controls in the toolbar.

use egui::{DragValue, Key, Modifiers, Ui};

use crate::features::tiles::brush::BrushSize;
use crate::features::tiles::{TileKit, Tiles, chosen_tool, stored};
use crate::ids::{ActionId, ToolId};
use crate::registry::{Action, Menu, Registrar};
use crate::theme::Icon;
use crate::widgets::{action_button, icon_toggle};
use crate::workspace::Workspace;

pub(super) fn register(registry: &mut Registrar<'_, Tiles>) {
    let resize = |id, step: i32| {
        let run = move |tiles: &mut Tiles, workspace: &mut Workspace| {
            let BrushSize(size) = &mut tiles.kit_mut(workspace).brush_size;
            let wanted = Some(size.saturating_add_signed(step));
            *size = wanted
                .filter(|it| BrushSize::RANGE.contains(it))
                .unwrap_or(*size);
        };
        Action::new(id, run)
            .repeats()
            .enabled(|_, workspace| has_size(workspace))
    };
    let randomise = |tiles: &mut Tiles, workspace: &mut Workspace| {
        tiles.kit_mut(workspace).is_random ^= true;
    };
    let mend =
        |_: &mut Tiles, workspace: &mut Workspace| workspace.preferences.mend_terrain ^= true;
    registry.actions([
        resize(ActionId::LARGER_BRUSH, 1)
            .menu(Menu::Tile, 10)
            .shortcut(Modifiers::NONE, Key::Plus)
            .shortcut(Modifiers::NONE, Key::Equals),
        resize(ActionId::SMALLER_BRUSH, -1)
            .menu(Menu::Tile, 11)
            .shortcut(Modifiers::NONE, Key::Minus),
        Action::new(ActionId::RANDOM_MODE, randomise)
            .menu(Menu::Tile, 12)
            .shortcut(Modifiers::NONE, Key::D)
            .enabled(|_, workspace| super::is_chosen(workspace))
            .checked(|tiles, workspace| tiles.kit(workspace).is_some_and(|kit| kit.is_random)),
        Action::new(ActionId::MEND_TERRAIN, mend)
            .menu(Menu::Tile, 13)
            .checked(|_, workspace| workspace.preferences.mend_terrain),
    ]);
}

fn has_size(workspace: &Workspace) -> bool {
    let tools = [
        ToolId::STAMP,
        ToolId::TERRAIN,
        ToolId::TILE_LINE,
        ToolId::ERASER,
    ];
    tools.contains(&workspace.tool())
}

/// The controls for a tool that paints or erases.
pub(super) fn show(tiles: &mut Tiles, workspace: &mut Workspace, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let kit = tiles.kit_mut(workspace);
    if chosen_tool::takes_either(workspace) && kit.terrain_id(workspace).is_some() {
        ink_switch(kit, workspace, ui);
    }
    let is_stamping = super::uses_stamp(workspace) && !kit.paints_terrain(workspace);
    if has_size(workspace) {
        let is_block = is_stamping && kit.stamp.gids().len() > 1 && !kit.is_random;
        let size = DragValue::new(&mut kit.brush_size.0).range(BrushSize::RANGE);
        ui.add_enabled(!is_block, size.speed(0.1).prefix("Size "))
            .accessible_name("Brush size")
            .on_hover_text("The side of the brush, in cells. + and - change it.");
        ui.add_space(6.0);
    }
    if !kit.paints_terrain(workspace) {
        action_button(ui, workspace, ActionId::MEND_TERRAIN);
    }
    if is_stamping {
        action_button(ui, workspace, ActionId::RANDOM_MODE);
        stored::button(tiles, workspace, ui);
        ui.add_space(6.0);
        turn_buttons(workspace, ui);
    }
}

fn ink_switch(kit: &mut TileKit, workspace: &mut Workspace, ui: &mut Ui) {
    let is_terrain = kit.paints_terrain(workspace);
    if icon_toggle(ui, Icon::Stamp, "Paint with the stamp", !is_terrain).clicked() {
        kit.holds_terrain = false;
        if kit.stamp.is_empty() {
            super::ask_for("a tile", workspace);
        }
    }
    kit.holds_terrain |=
        icon_toggle(ui, Icon::Mountain, "Paint with the terrain", is_terrain).clicked();
    ui.add_space(6.0);
}

pub(super) fn turn_buttons(workspace: &mut Workspace, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 2.0;
    for (id, ..) in super::TURNS {
        action_button(ui, workspace, id);
    }
}
