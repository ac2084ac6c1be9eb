//! Choosing a role or a kind, for a layer, a tile or a rule.

use egui::{Button, RichText, ScrollArea, Ui};
use jumpline_level::document::{Layer, Properties};
use jumpline_level::level::{Level, Role};
use jumpline_level::vocabulary::ROLE;

use crate::classes::role_icon;
use crate::theme::{self, Icon};
use crate::widgets::kind_offers;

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

/// The kind that a `role` property names, unless it names a role.
pub(super) fn stated_kind(properties: &Properties) -> Option<&str> {
    ROLE.text(properties)
        .filter(|_| stated(properties).is_none())
}

/// The entries of a menu of roles and kinds. Gives the name of the one that was clicked.
pub(super) fn entries(ui: &mut Ui, level: &Level, current: Option<&str>) -> Option<String> {
    let kind = ui.menu_button("Kinds", |ui| {
        let list = ScrollArea::vertical()
            .max_height(400.0)
            .min_scrolled_height(400.0);
        list.show(ui, |ui| kind_entries(ui, level, current)).inner
    });
    let current = current.and_then(|name| name.parse().ok());
    let mut clicked = kind.inner.flatten();
    for role in OFFERED {
        let (icon, color) = (role_icon(role), theme::role_color(role));
        if entry(ui, icon, color, role.label(), current == Some(role)) {
            clicked = Some(role.name().to_owned());
        }
    }
    clicked
}

fn kind_entries(ui: &mut Ui, level: &Level, current: Option<&str>) -> Option<String> {
    let mut offers = kind_offers(level);
    offers.retain(|kind| OFFERED.iter().all(|role| role.name() != kind.value));
    let mut clicked = None;
    for group in offers.chunk_by(|a, b| a.group == b.group) {
        ui.label(RichText::new(group[0].group.to_uppercase()).small().weak());
        for kind in group {
            let entry = ui.selectable_label(current == Some(&kind.value), &kind.label);
            if entry.on_hover_text(&kind.help).clicked() {
                clicked = Some(kind.value.clone());
            }
        }
    }
    clicked
}

/// As [`entries`], with one more that leaves the role to the rules and gives `Some(None)`.
pub(super) fn entries_or_automatic(
    ui: &mut Ui,
    level: &Level,
    current: Option<&str>,
) -> Option<Option<String>> {
    let automatic = entry(
        ui,
        Icon::Scale,
        theme::TEXT_DIM,
        "Automatic",
        current.is_none(),
    );
    ui.separator();
    entries(ui, level, current)
        .map(Some)
        .or(automatic.then_some(None))
}

fn entry(ui: &mut Ui, icon: Icon, color: egui::Color32, label: &str, selected: bool) -> bool {
    let button = Button::selectable(
        selected,
        (RichText::new(icon.unicode()).color(color), label),
    );
    ui.add(button).accessible_name(label).clicked()
}
