//! Choosing a role, for a layer, a tile or a rule.

use egui::{Button, RichText, Ui};
use jumpline_level::document::{Layer, Properties};
use jumpline_level::level::Role;
use jumpline_level::vocabulary::ROLE;

use crate::classes::role_icon;
use crate::theme::{self, Icon};

/// The roles that make sense for tiles, and for everything on a layer.
const OFFERED: [Role; 10] = [
    Role::Solid,
    Role::OneWay,
    Role::Hazard,
    Role::Ladder,
    Role::Coin,
    Role::Spring,
    Role::Checkpoint,
    Role::Goal,
    Role::Spawn,
    Role::None,
];

pub(super) fn stated(properties: &Properties) -> Option<Role> {
    ROLE.text(properties)?.parse().ok()
}

/// A layer's role in a word or two. An object layer with none leaves it to each object.
pub(super) fn caption(layer: &Layer, role: Role) -> &'static str {
    let is_open =
        role == Role::None && layer.tiles().is_none() && stated(&layer.properties).is_none();
    if is_open { "By class" } else { role.label() }
}

/// The entries of a menu of roles. Gives the one that was clicked.
pub(super) fn entries(ui: &mut Ui, current: Option<Role>) -> Option<Role> {
    let mut clicked = None;
    for role in OFFERED {
        let (icon, color) = (role_icon(role), theme::role_color(role));
        if entry(ui, icon, color, role.label(), current == Some(role)) {
            clicked = Some(role);
        }
    }
    clicked
}

/// As [`entries`], with one more that leaves the role to the rules and gives `Some(None)`.
pub(super) fn entries_or_automatic(ui: &mut Ui, current: Option<Role>) -> Option<Option<Role>> {
    let automatic = entry(
        ui,
        Icon::Scale,
        theme::TEXT_DIM,
        "Automatic",
        current.is_none(),
    );
    ui.separator();
    entries(ui, current).map(Some).or(automatic.then_some(None))
}

fn entry(ui: &mut Ui, icon: Icon, color: egui::Color32, label: &str, selected: bool) -> bool {
    let button = Button::selectable(
        selected,
        (RichText::new(icon.unicode()).color(color), label),
    );
    ui.add(button).accessible_name(label).clicked()
}
