//! The Rules panel: the game's rules for reading maps.

use egui::{Align, Button, ComboBox, Frame, Layout, Response, ScrollArea, Ui, Vec2, vec2};
use jumpline_level::edit::Edit;
use jumpline_level::game_file::{GameEdit, GameFile, Rule, TileIds};
use jumpline_level::level::{Level, Role};

use super::{Tiles, roles};
use crate::ids::ActionId;
use crate::theme::{self, Icon, ROW_HEIGHT};
use crate::widgets::{self, action_button, icon_button, note};
use crate::workspace::Workspace;

const ABOUT: &str =
    "Rules say how to read a map that was made for another engine. The first that matches wins.";
const FOREIGN: &str = "Leaves alone what says more about itself: a spike on a solid layer is still a \
                       hazard.";

/// A rule's keys, in the order in which they are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Condition {
    Layer,
    Class,
    Name,
    Property,
    Value,
    Tileset,
    Tiles,
}

impl Condition {
    const ALL: [(Self, &str); 7] = [
        (Self::Layer, "Layer"),
        (Self::Class, "Class"),
        (Self::Name, "Object name"),
        (Self::Property, "Property"),
        (Self::Value, "Value"),
        (Self::Tileset, "Tileset"),
        (Self::Tiles, "Tile ids"),
    ];

    fn get(self, rule: &Rule) -> Option<String> {
        match self {
            Self::Layer => rule.layer.clone(),
            Self::Class => rule.class.clone(),
            Self::Name => rule.name.clone(),
            Self::Property => rule.property.clone(),
            Self::Value => rule.value.clone(),
            Self::Tileset => rule.tileset.clone(),
            Self::Tiles => rule.tiles.as_ref().map(TileIds::to_string),
        }
    }

    /// Removing a condition removes the one that refines it.
    fn set(self, rule: &mut Rule, text: Option<String>) -> Result<(), String> {
        match self {
            Self::Layer => rule.layer = text,
            Self::Class => rule.class = text,
            Self::Name => rule.name = text,
            Self::Property => rule.property = text,
            Self::Value => rule.value = text,
            Self::Tileset => rule.tileset = text,
            Self::Tiles => rule.tiles = text.map(|text| text.parse()).transpose()?,
        }
        rule.value.take_if(|_| rule.property.is_none());
        rule.tiles.take_if(|_| rule.tileset.is_none());
        Ok(())
    }

    fn can_join(self, rule: &Rule) -> bool {
        match self {
            _ if self.get(rule).is_some() => false,
            Self::Value => rule.property.is_some(),
            Self::Tiles => rule.tileset.is_some(),
            _ => true,
        }
    }

    /// What the designer most likely wants it to say, from what is selected.
    fn suggestion(self, tiles: &Tiles, workspace: &Workspace) -> Option<String> {
        let (tab, kit) = (workspace.tab()?, tiles.kit(workspace));
        let level = tab.level();
        let slot = || level.tilesets().get(kit.map_or(0, |kit| kit.tileset));
        match self {
            Self::Layer => Some(level.layer(tab.layer?)?.source().name.clone()),
            Self::Class => Some(tab.selected().next()?.class.clone()),
            Self::Name => Some(tab.selected().next()?.name.clone()),
            Self::Property => None,
            Self::Value => Some("true".into()),
            Self::Tileset => Some(slot()?.tileset.name().to_owned()),
            Self::Tiles => {
                let chosen = kit.map(|kit| kit.chosen_tiles(level)).unwrap_or_default();
                let ids: Vec<_> = chosen.iter().map(|tile| tile.id().to_string()).collect();
                Some(match ids[..] {
                    [] => "0".into(),
                    _ => ids.join(", "),
                })
            }
        }
    }
}

pub(super) fn panel(tiles: &mut Tiles, workspace: &mut Workspace, ui: &mut Ui) {
    let Some(level) = workspace.level().cloned() else {
        return;
    };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        note(ui, ABOUT);
        let rules = level.game().map_or(&[][..], GameFile::rules);
        for (index, rule) in rules.iter().enumerate() {
            let frame = Frame::new()
                .stroke((1.0, theme::BORDER))
                .corner_radius(theme::RADIUS)
                .inner_margin(6);
            ui.push_id(index, |ui| {
                frame.show(ui, |ui| {
                    card(ui, tiles, workspace, rule, index, rules.len())
                })
            });
        }
        ui.horizontal(|ui| {
            if ui
                .button(format!("{} Add Rule", Icon::Plus.unicode()))
                .accessible_name("Add Rule")
                .clicked()
            {
                add_rule(workspace, Condition::Layer.suggestion(tiles, workspace));
            }
            action_button(ui, workspace, ActionId::SETTLE_GUESSES);
            action_button(ui, workspace, ActionId::SHOW_COLLISION);
        });
        if level.game().is_none() {
            note(
                ui,
                "Rules live in game.toml. Adding one starts a game.toml beside this level.",
            );
        }
    });
}

fn card(
    ui: &mut Ui,
    tiles: &Tiles,
    workspace: &mut Workspace,
    rule: &Rule,
    index: usize,
    count: usize,
) {
    let number = index + 1;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.weak(format!("{number} "));
        let role = ComboBox::from_id_salt("role")
            .selected_text(rule.kind.as_deref().unwrap_or(rule.role.label()))
            .width(104.0);
        let role = role.show_ui(ui, |ui| {
            roles::entries(ui, workspace.level()?, Some(rule.meaning()))
        });
        role.response
            .accessible_name(format!("Role of rule {number}"));
        if let Some(name) = role.inner.flatten() {
            let rule = rule.clone().giving(&name);
            change(workspace, "Edit Rule", GameEdit::SetRule { index, rule });
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if icon_button(ui, Icon::Trash2, &format!("Remove rule {number}")).clicked() {
                change(workspace, "Remove Rule", GameEdit::RemoveRule { index });
            }
            let (up, down) = (index.checked_sub(1), Some(number).filter(|to| *to < count));
            for (icon, way, to) in [(Icon::ArrowDown, "down", down), (Icon::ArrowUp, "up", up)] {
                let button = ui.add_enabled(to.is_some(), |ui: &mut Ui| {
                    icon_button(ui, icon, &format!("Move rule {number} {way}"))
                });
                if let Some(to) = to.filter(|_| button.clicked()) {
                    change(
                        workspace,
                        "Move Rule",
                        GameEdit::MoveRule { from: index, to },
                    );
                }
            }
        });
    });
    if let Some((widget, condition, text)) = conditions(ui, tiles, workspace, rule) {
        let mut rule = rule.clone();
        match condition.set(&mut rule, text) {
            Ok(()) => {
                let edits = on_game(workspace, GameEdit::SetRule { index, rule });
                workspace.adjust(&widget, "Edit Rule", edits);
            }
            Err(cause) => workspace.notices.error(cause),
        }
    }
    let mut foreign = rule.foreign;
    let tick = ui.checkbox(&mut foreign, "In place of a guess");
    if tick.on_hover_text(FOREIGN).changed() {
        let mut rule = rule.clone();
        rule.foreign = foreign;
        change(workspace, "Edit Rule", GameEdit::SetRule { index, rule });
    }
}

/// Shows a rule's conditions. Gives the one that was set or removed, and by which widget.
fn conditions(
    ui: &mut Ui,
    tiles: &Tiles,
    workspace: &Workspace,
    rule: &Rule,
) -> Option<(Response, Condition, Option<String>)> {
    let mut changed = None;
    for (condition, label) in Condition::ALL {
        let Some(current) = condition.get(rule) else {
            continue;
        };
        widgets::field(ui, label, |ui| {
            let entered = ui
                .allocate_ui(beside_a_button(ui), |ui| widgets::text(ui, label, &current))
                .inner;
            if let Some(text) = entered.value {
                changed = Some((entered.response.clone(), condition, Some(text)));
            }
            let remove = icon_button(ui, Icon::X, &format!("Remove condition: {label}"));
            if remove.clicked() {
                changed = Some((remove, condition, None));
            }
            entered.response
        });
    }
    if Condition::ALL
        .iter()
        .all(|(condition, _)| condition.get(rule).is_none())
    {
        note(ui, "With no condition, this matches everything.");
    }
    let add = ui
        .add(Button::new(format!("{} Condition", Icon::Plus.unicode())).frame_when_inactive(false));
    egui::Popup::menu(&add.accessible_name("Add Condition")).show(|ui| {
        for (condition, label) in Condition::ALL {
            let entry = ui.add_enabled(condition.can_join(rule), Button::new(label));
            if entry.clicked() {
                let text = condition.suggestion(tiles, workspace).unwrap_or_default();
                changed = Some((entry, condition, Some(text)));
            }
        }
    });
    changed
}

/// The room in a row that ends in an icon button.
fn beside_a_button(ui: &Ui) -> Vec2 {
    vec2(ui.available_width() - ROW_HEIGHT - 6.0, ROW_HEIGHT)
}

fn add_rule(workspace: &mut Workspace, layer: Option<String>) {
    workspace.start_game();
    let mut rule = Rule::new(Role::Solid);
    rule.layer = Some(layer.unwrap_or_default());
    change(
        workspace,
        "Add Rule",
        GameEdit::AddRule { rule, index: None },
    );
}

fn change(workspace: &mut Workspace, label: &str, edit: GameEdit) {
    workspace.edit(label, on_game(workspace, edit));
}

fn on_game(workspace: &Workspace, edit: GameEdit) -> Vec<Edit> {
    let game = workspace.level().and_then(Level::game);
    Vec::from_iter(game.map(|game| Edit::new(game.path(), edit)))
}
