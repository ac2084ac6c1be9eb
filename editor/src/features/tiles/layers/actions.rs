//! The Layer menu.

use egui::{Key, Modifiers};
use jumpline_level::document::Layer;
use jumpline_level::edit::{MapEdit, NewLayer};

use super::image_prompt::ImageUse;
use super::{add, create, current, kind_of, place, role_menu, rows, toggle_locked, toggle_visible};
use crate::features::tiles::Tiles;
use crate::ids::{ActionId, PanelId};
use crate::registry::{Action, Dock, Menu, Registrar};
use crate::workspace::Workspace;

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);

pub(in crate::features::tiles) fn register(registry: &mut Registrar<'_, Tiles>) {
    let panel = |tiles: &mut Tiles, workspace: &mut Workspace, ui: &mut egui::Ui| {
        tiles.layers.panel(workspace, ui);
    };
    registry.panel(PanelId::LAYERS, Dock::RightTop, panel);
    let add_image = |tiles: &mut Tiles, workspace: &mut Workspace| {
        tiles.layers.ask_for_image(ImageUse::NewLayer, workspace)
    };
    let add_backdrop = |tiles: &mut Tiles, workspace: &mut Workspace| {
        tiles.layers.ask_for_image(ImageUse::Backdrop, workspace)
    };
    let groups = [
        vec![
            adding(ActionId::ADD_TILE_LAYER, NewLayer::Tiles),
            adding(ActionId::ADD_OBJECT_LAYER, NewLayer::Objects),
            Action::new(ActionId::ADD_IMAGE_LAYER, add_image),
            Action::new(ActionId::ADD_BACKDROP, add_backdrop),
            adding(ActionId::ADD_GROUP, NewLayer::Group),
        ],
        vec![
            Action::new(ActionId::RENAME_LAYER, rename).enabled(has_layer),
            on_current(ActionId::DUPLICATE_LAYER, duplicate),
            on_current(ActionId::DELETE_LAYER, delete),
        ],
        vec![
            on_current(ActionId::RAISE_LAYER, shift::<1>).shortcut(CTRL_SHIFT, Key::ArrowUp),
            on_current(ActionId::LOWER_LAYER, shift::<-1>).shortcut(CTRL_SHIFT, Key::ArrowDown),
        ],
        vec![
            on_current(ActionId::SHOW_OR_HIDE_LAYER, toggle_visible).shortcut(CTRL_SHIFT, Key::H),
            on_current(ActionId::LOCK_OR_UNLOCK_LAYER, toggle_locked).shortcut(CTRL_SHIFT, Key::L),
        ],
        vec![
            on_current(ActionId::SELECT_LAYER_ABOVE, step::<-1>).shortcut(CTRL, Key::PageUp),
            on_current(ActionId::SELECT_LAYER_BELOW, step::<1>).shortcut(CTRL, Key::PageDown),
        ],
    ];
    for (first_rank, group) in (10..).step_by(10).zip(groups) {
        for (rank, action) in (first_rank..).zip(group) {
            registry.action(action.menu(Menu::Layer, rank));
        }
    }
    registry.submenu("Layer Role", Menu::Layer, 42, |_, workspace, ui| {
        if let Some(layer) = current(workspace).cloned() {
            role_menu(ui, workspace, &layer);
        }
    });
}

fn adding(id: ActionId, kind: NewLayer) -> Action<Tiles> {
    Action::new(id, move |_, workspace| {
        add(workspace, kind, None);
    })
}

fn on_current(id: ActionId, run: fn(&mut Workspace, &Layer)) -> Action<Tiles> {
    let run = move |_: &mut Tiles, workspace: &mut Workspace| {
        if let Some(layer) = current(workspace).cloned() {
            run(workspace, &layer);
        }
    };
    Action::new(id, run).enabled(has_layer)
}

fn has_layer(_: &Tiles, workspace: &Workspace) -> bool {
    current(workspace).is_some()
}

fn rename(tiles: &mut Tiles, workspace: &mut Workspace) {
    tiles.layers.renaming = current(workspace).map(super::Renaming::of);
    workspace.layout.reveal(PanelId::LAYERS);
}

fn duplicate(workspace: &mut Workspace, layer: &Layer) {
    let (label, layer) = (ActionId::DUPLICATE_LAYER.label, layer.key.into());
    create(workspace, label, MapEdit::DuplicateLayer { layer });
}

fn delete(workspace: &mut Workspace, layer: &Layer) {
    let (label, layer) = (ActionId::DELETE_LAYER.label, layer.key.into());
    workspace.edit_map(label, [MapEdit::RemoveLayer { layer }]);
}

/// Raises a layer for 1, and lowers it for -1, into and out of groups on the way.
fn shift<const BY: isize>(workspace: &mut Workspace, layer: &Layer) {
    let destination = || {
        let map = workspace.level()?.map();
        let (parent, index) = map.layer_place(layer.key)?;
        let siblings = parent
            .and_then(|parent| map.layer(parent))
            .map_or(map.layers(), Layer::children);
        let next = index
            .checked_add_signed(BY)
            .and_then(|index| Some((index, siblings.get(index)?)));
        Some(match next {
            Some((_, group)) if kind_of(group) == NewLayer::Group => (
                Some(group.key),
                if BY > 0 { 0 } else { group.children().len() },
            ),
            Some((index, _)) => (parent, index),
            None => map
                .layer_place(parent?)
                .map(|(outer, index)| (outer, index + usize::from(BY > 0)))?,
        })
    };
    if let Some((parent, index)) = destination() {
        place(workspace, layer.key, parent, index);
    }
}

/// Makes current the layer that is listed `BY` rows further down.
fn step<const BY: isize>(workspace: &mut Workspace, layer: &Layer) {
    let Some(tab) = workspace.tab_mut() else {
        return;
    };
    let rows = rows(tab.level().map().layers());
    let row = rows.iter().position(|row| row.key == layer.key);
    if let Some(next) = row.and_then(|row| rows.get(row.checked_add_signed(BY)?)) {
        tab.select_layer(next.key);
    }
}
