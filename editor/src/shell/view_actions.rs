//! The View menu: zoom, grid, snapping, panels and tabs.

use egui::{Key, Modifiers, Ui};

use super::Shell;
use super::menus::{prepare, ticked_entry};
use crate::camera::Camera;
use crate::ids::{ActionId, PanelId};
use crate::registry::{Action, Menu, Registrar};
use crate::workspace::{Region, Snap, Workspace};

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);

pub(super) fn register(registry: &mut Registrar<'_, Shell>) {
    let actions = zooming().into_iter().chain(snapping()).chain(layout());
    registry.actions(actions);
    registry.submenu("Snap To", Menu::View, 23, |_, workspace, ui| {
        snap_menu(workspace, ui)
    });
    registry.submenu("Panels", Menu::View, 50, |_, workspace, ui| {
        panels_menu(workspace, ui)
    });
    registry.submenu("Interface Size", Menu::View, 55, |_, _, ui| scale_menu(ui));
}

fn action(id: ActionId, run: fn(&mut Workspace)) -> Action<Shell> {
    Action::new(id, move |_, workspace| run(workspace))
}

fn zooming() -> [Action<Shell>; 5] {
    [
        action(ActionId::ZOOM_IN, |workspace| {
            zoom(workspace, |camera| camera.next_zoom(true))
        })
        .menu(Menu::View, 10)
        .shortcut(CTRL, Key::Plus)
        .shortcut(CTRL, Key::Equals)
        .repeats(),
        action(ActionId::ZOOM_OUT, |workspace| {
            zoom(workspace, |camera| camera.next_zoom(false))
        })
        .menu(Menu::View, 11)
        .shortcut(CTRL, Key::Minus)
        .repeats(),
        action(ActionId::ACTUAL_SIZE, |workspace| zoom(workspace, |_| 1.0))
            .menu(Menu::View, 12)
            .shortcut(CTRL, Key::Num0),
        action(ActionId::FIT_LEVEL, |workspace| {
            let size = workspace.layout.canvas.size();
            if let Some(tab) = workspace.tab_mut() {
                tab.camera = Camera::fitting(tab.bounds(), size);
            }
        })
        .menu(Menu::View, 13)
        .shortcut(CTRL, Key::Slash),
        action(ActionId::FIT_SELECTION, |workspace| {
            let size = workspace.layout.canvas.size();
            if let Some(tab) = workspace.tab_mut()
                && let Some(bounds) = tab.selection_bounds()
            {
                tab.camera =
                    Camera::fitting(bounds.expanded(3.0 * tab.level().tile_size()[1]), size);
            }
        })
        .menu(Menu::View, 14)
        .shortcut(CTRL, Key::Period)
        .enabled(|_, workspace| workspace.has_selection()),
    ]
}

fn snapping() -> [Action<Shell>; 3] {
    [
        action(ActionId::SHOW_GRID, |workspace| {
            workspace.preferences.grid ^= true
        })
        .menu(Menu::View, 20)
        .shortcut(CTRL, Key::G)
        .checked(|_, workspace| workspace.preferences.grid),
        action(ActionId::SNAP_TO_GRID, |workspace| {
            workspace.preferences.snap = workspace.preferences.snap.inverted_if(true);
        })
        .menu(Menu::View, 21)
        .shortcut(CTRL_SHIFT, Key::G)
        .checked(|_, workspace| matches!(workspace.preferences.snap, Snap::Grid | Snap::FineGrid)),
        action(ActionId::SNAP_TO_EDGES, |workspace| {
            workspace.preferences.snap_to_edges ^= true
        })
        .menu(Menu::View, 22)
        .checked(|_, workspace| workspace.preferences.snap_to_edges),
    ]
}

fn layout() -> [Action<Shell>; 9] {
    let several_tabs = |_: &Shell, workspace: &Workspace| workspace.tabs().len() > 1;
    [
        action(ActionId::SHOW_PARALLAX, |workspace| {
            workspace.preferences.parallax ^= true
        })
        .menu(Menu::View, 32)
        .checked(|_, workspace| workspace.preferences.parallax),
        action(ActionId::SHOW_MINIMAP, |workspace| {
            workspace.preferences.minimap ^= true
        })
        .menu(Menu::View, 51)
        .checked(|_, workspace| workspace.preferences.minimap),
        action(ActionId::SHOW_SIDE_PANELS, |workspace| {
            workspace.layout.toggle_region(Region::Sides)
        })
        .menu(Menu::View, 52)
        .shortcut(CTRL, Key::B)
        .checked(|_, workspace| workspace.layout.is_open(Region::Sides)),
        action(ActionId::SHOW_BOTTOM_PANEL, |workspace| {
            workspace.layout.toggle_region(Region::Bottom)
        })
        .menu(Menu::View, 53)
        .shortcut(CTRL, Key::J)
        .checked(|_, workspace| workspace.layout.is_open(Region::Bottom)),
        action(ActionId::RESET_LAYOUT, |workspace| workspace.layout.reset()).menu(Menu::View, 56),
        action(ActionId::SHOW_PROBLEMS, |workspace| {
            workspace.layout.reveal(PanelId::PROBLEMS)
        })
        .menu(Menu::Level, 12)
        .shortcut(CTRL_SHIFT, Key::M),
        action(ActionId::SHOW_HISTORY, |workspace| {
            workspace.layout.reveal(PanelId::HISTORY)
        })
        .menu(Menu::Edit, 12),
        action(ActionId::NEXT_TAB, |workspace| turn_tab(workspace, 1))
            // Not Cmd on macOS, which keeps Cmd+Tab for itself.
            .shortcut(Modifiers::CTRL, Key::Tab)
            .enabled(several_tabs),
        action(ActionId::PREVIOUS_TAB, |workspace| turn_tab(workspace, -1))
            .shortcut(Modifiers::CTRL | Modifiers::SHIFT, Key::Tab)
            .enabled(several_tabs),
    ]
}

/// Zooms about the pointer, or about the middle if the pointer is elsewhere.
fn zoom(workspace: &mut Workspace, wanted: fn(Camera) -> f64) {
    let pointer = workspace.pointer();
    if let Some(tab) = workspace.tab_mut() {
        let camera = tab.camera;
        tab.camera
            .zoom_about(pointer.unwrap_or(camera.center), wanted(camera));
    }
}

fn turn_tab(workspace: &mut Workspace, by: isize) {
    let tabs = workspace.tabs();
    let active = workspace.tab().map(|tab| tab.id());
    if let Some(index) = tabs.iter().position(|tab| Some(tab.id()) == active) {
        let next = (index + tabs.len()).saturating_add_signed(by) % tabs.len();
        workspace.activate(tabs[next].id());
    }
}

fn snap_menu(workspace: &mut Workspace, ui: &mut Ui) {
    for (snap, label) in [
        (Snap::Grid, "Tiles"),
        (Snap::FineGrid, "Quarter Tiles"),
        (Snap::Pixels, "Pixels"),
        (Snap::Off, "Nothing"),
    ] {
        ui.radio_value(&mut workspace.preferences.snap, snap, label);
    }
}

fn panels_menu(workspace: &mut Workspace, ui: &mut Ui) {
    let layout = &mut workspace.layout;
    let mut panels = Vec::from_iter(layout.panels.iter().map(|panel| panel.id));
    panels.sort_by_key(|panel| panel.label);
    prepare(ui);
    for panel in panels {
        let entry = ticked_entry(panel.icon, panel.label, layout.is_showing(panel));
        if ui.add(entry).accessible_name(panel.label).clicked() {
            layout.toggle(panel);
        }
    }
}

fn scale_menu(ui: &mut Ui) {
    for percent in [100_u8, 125, 150, 175, 200] {
        let factor = f32::from(percent) / 100.0;
        if ui
            .radio(ui.ctx().zoom_factor() == factor, format!("{percent}%"))
            .clicked()
        {
            ui.ctx().set_zoom_factor(factor);
        }
    }
}
