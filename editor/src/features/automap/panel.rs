//! The Automapping panel: a level's rule maps, in the order in which they apply.

use egui::{Align, Layout, ScrollArea, Ui};
use jumpline_level::automap::Listed;

use super::Automapping;
use super::dialog::RuleDialog;
use super::rule_files::RuleFiles;
use crate::ids::ActionId;
use crate::names::short_name;
use crate::theme::{self, Icon};
use crate::widgets;
use crate::workspace::Workspace;

#[derive(Clone, Copy)]
enum Wish {
    Edit,
    SwapWith(usize),
    Remove,
}

pub(super) fn show(this: &mut Automapping, workspace: &mut Workspace, ui: &mut Ui) {
    let Some(files) = RuleFiles::of(workspace) else {
        return;
    };
    ui.horizontal(|ui| {
        if ui.button("New Rule…").clicked() {
            workspace.invoke(ActionId::NEW_AUTOMAP_RULE);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            widgets::action_button(ui, workspace, ActionId::AUTOMAP_WHILE_DRAWING);
            widgets::action_button(ui, workspace, ActionId::AUTOMAP);
        });
    });
    let listed = files.rules.listed();
    if listed.is_empty() {
        let text = "A rule dresses the level as you paint: grass on top, vines below, a shadow beside walls.";
        return widgets::empty(ui, Icon::Sprout, text);
    }
    widgets::note(ui, "They apply from the top down, so a lower one wins.");
    let mut wished = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical().auto_shrink(false);
    list.show_rows(ui, theme::ROW_HEIGHT, listed.len(), |ui, rows| {
        for index in rows {
            wished = row(ui, listed, index)
                .map(|wish| (&listed[index], wish))
                .or(wished);
        }
    });
    let done = match wished {
        Some((entry, Wish::Edit)) => {
            this.dialog = RuleDialog::for_rule(workspace, entry);
            if this.dialog.is_none() {
                workspace.request_open(&entry.path);
            }
            Ok(())
        }
        Some((entry, Wish::SwapWith(other))) => files.swap(workspace, entry, &listed[other]),
        Some((entry, Wish::Remove)) => {
            // A map of many rules is more than a click should delete.
            let is_one_sketch = RuleDialog::for_rule(workspace, entry).is_some();
            files.remove(workspace, entry, is_one_sketch)
        }
        None => Ok(()),
    };
    done.unwrap_or_else(|error| workspace.notices.error(error));
}

fn row(ui: &mut Ui, listed: &[Listed], index: usize) -> Option<Wish> {
    let (entry, name) = (&listed[index], short_name(&listed[index].path));
    let (icon, color, text) = match entry.rules {
        None => (Icon::CircleAlert, theme::DANGER, name.clone()),
        Some(1) => (Icon::Sprout, theme::TEXT_DIM, name.clone()),
        Some(count) => (
            Icon::Map,
            theme::TEXT_DIM,
            format!("{name} ({count} rules)"),
        ),
    };
    let later = Some(index + 1).filter(|next| *next < listed.len());
    let buttons = [
        (
            Icon::Trash2,
            format!("Remove {name}"),
            entry.line.as_ref().map(|_| Wish::Remove),
        ),
        (
            Icon::ChevronDown,
            format!("Move {name} down"),
            later.map(Wish::SwapWith),
        ),
        (
            Icon::ChevronUp,
            format!("Move {name} up"),
            index.checked_sub(1).map(Wish::SwapWith),
        ),
    ];
    let mut wished = None;
    let size = egui::vec2(ui.available_width(), theme::ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (icon, label, wish) in buttons {
            let button = |ui: &mut Ui| widgets::icon_button(ui, icon, &label);
            if ui.add_enabled(wish.is_some(), button).clicked() {
                wished = wish;
            }
        }
        if widgets::tinted_row(ui, icon, color, &text, false).clicked() {
            wished = Some(Wish::Edit);
        }
    });
    wished
}
