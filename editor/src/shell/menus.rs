//! The menu bar, and menus made of actions.

use egui::containers::menu::SubMenuButton;
use egui::{Align, Button, Color32, Frame, Layout, Margin, MenuBar, Panel, Response, RichText, Ui};

use crate::ids::ActionId;
use crate::registry::{FeatureSet, Menu, Registry, Submenu};
use crate::theme::{self, Icon};
use crate::workspace::{ActionInfo, Workspace};

const MENU_WIDTH: f32 = 230.0;

/// What can be done to the current room, wherever it is shown.
pub(crate) const ROOM_ACTIONS: [ActionId; 4] = [
    ActionId::DUPLICATE_ROOM,
    ActionId::RENAME_ROOM,
    ActionId::START_IN_ROOM,
    ActionId::REMOVE_ROOM,
];

enum MenuEntry<'a> {
    Action(ActionInfo),
    Submenu(&'a Submenu),
}

pub(crate) fn menu_bar(
    ui: &mut Ui,
    registry: &Registry,
    features: &mut FeatureSet,
    workspace: &mut Workspace,
) {
    let frame = Frame::new()
        .fill(theme::BACKDROP)
        .inner_margin(Margin::symmetric(6, 3));
    Panel::top("menu bar")
        .frame(frame)
        .show_separator_line(false)
        .show(ui, |ui| {
            MenuBar::new().ui(ui, |ui| {
                ui.spacing_mut().button_padding.x = 8.0;
                ui.spacing_mut().item_spacing.x = 0.0;
                for (menu, title) in Menu::ALL {
                    let button = ui.menu_button(title, |ui| {
                        menu_contents(ui, menu, registry, features, workspace)
                    });
                    button.response.accessible_name(format!("{title} menu"));
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    search_button(ui, workspace)
                });
            });
        });
}

fn search_button(ui: &mut Ui, workspace: &mut Workspace) {
    let Some(search) = workspace
        .actions
        .find(ActionId::SEARCH_ACTIONS)
        .filter(|_| ui.available_width() > 220.0)
    else {
        return;
    };
    let text = format!(
        "{}  Search actions    {}",
        search.id.icon.unicode(),
        search.shortcut_text(ui.ctx())
    );
    if ui
        .button(RichText::new(text).small().weak())
        .accessible_name("Search")
        .clicked()
    {
        workspace.invoke(search.id);
    }
}

fn menu_contents(
    ui: &mut Ui,
    menu: Menu,
    registry: &Registry,
    features: &mut FeatureSet,
    workspace: &mut Workspace,
) {
    let actions = workspace
        .actions
        .all
        .iter()
        .filter_map(|action| Some((action.place?, MenuEntry::Action(*action))));
    let submenus = registry
        .submenus
        .iter()
        .map(|submenu| (submenu.place, MenuEntry::Submenu(submenu)));
    let mut entries: Vec<_> = actions
        .chain(submenus)
        .filter(|((own, _), _)| *own == menu)
        .collect();
    entries.sort_by_key(|(place, _)| *place);

    prepare(ui);
    for (index, group) in entries
        .chunk_by(|((_, a), _), ((_, b), _)| a / 10 == b / 10)
        .enumerate()
    {
        if index > 0 {
            ui.separator();
        }
        for (_, entry) in group {
            match entry {
                MenuEntry::Action(action) => action_entry(ui, workspace, action),
                MenuEntry::Submenu(submenu) => {
                    let blank = RichText::new(Icon::Check.unicode()).color(Color32::TRANSPARENT);
                    let arrow = RichText::new(Icon::ChevronRight.unicode()).weak();
                    let button = Button::new((blank, submenu.title))
                        .gap(9.0)
                        .right_text(arrow);
                    let (button, _) = SubMenuButton::from_button(button)
                        .ui(ui, |ui| (submenu.show)(features, workspace, ui));
                    button.accessible_name(submenu.title);
                }
            }
        }
    }
}

/// Fills a menu with these groups of actions.
pub(crate) fn menu_entries(ui: &mut Ui, workspace: &mut Workspace, groups: &[&[ActionId]]) {
    prepare(ui);
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &id in *group {
            if let Some(action) = workspace.actions.find(id) {
                action_entry(ui, workspace, &action);
            }
        }
    }
}

pub(super) fn prepare(ui: &mut Ui) {
    ui.set_min_width(MENU_WIDTH);
    let spacing = ui.spacing_mut();
    spacing.item_spacing.y = 1.0;
    spacing.button_padding.x = 6.0;
}

fn action_entry(ui: &mut Ui, workspace: &mut Workspace, action: &ActionInfo) {
    if action_row(ui, action).clicked() {
        workspace.invoke(action.id);
    }
}

/// A toggle that is on shows a tick in place of its icon.
pub(super) fn ticked_entry(icon: Icon, label: &str, is_on: bool) -> Button<'_> {
    let icon = match is_on {
        true => RichText::new(Icon::Check.unicode()).color(theme::ACCENT),
        false => RichText::new(icon.unicode()).weak(),
    };
    Button::new((icon, label)).gap(9.0)
}

fn action_row(ui: &mut Ui, action: &ActionInfo) -> Response {
    let button = ticked_entry(
        action.id.icon,
        action.id.label,
        action.checked == Some(true),
    )
    .shortcut_text(action.shortcut_text(ui.ctx()));
    ui.add_enabled(action.enabled, button)
        .accessible_name(action.id.label)
}
