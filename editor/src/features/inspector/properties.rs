//! Custom properties, for designers who extend the game.

use egui::Ui;
use jumpline_level::document::{Properties, Property};
use jumpline_level::edit::{MapEdit, Owner};

use super::browse::Browse;
use super::fields::Shared;
use super::value::{self, Request};
use crate::widgets;
use crate::workspace::Workspace;

/// The properties that every holder has, each with the first holder's value.
pub(super) fn rows<'a>(
    holders: &[(Owner, &'a Properties)],
    shown_elsewhere: impl Fn(&str) -> bool,
) -> Vec<Shared<&'a Property>> {
    let Some(((_, first), others)) = holders.split_first() else {
        return Vec::new();
    };
    let row = |first: &'a Property| {
        let mixed = others.iter().try_fold(false, |mixed, (_, other)| {
            Some(*other.get(&first.name)? != first.value || mixed)
        })?;
        Some(Shared { first, mixed })
    };
    first
        .iter()
        .filter(|property| !shown_elsewhere(&property.name))
        .filter_map(row)
        .collect()
}

/// Gives the dialog for a file, if one was asked for. Notes in `new_name` what one is renamed to.
pub(super) fn show(
    ui: &mut Ui,
    workspace: &mut Workspace,
    owners: &[Owner],
    rows: Vec<Shared<&Property>>,
    new_name: &mut Option<String>,
) -> Option<Browse> {
    let mut browse = None;
    widgets::section(ui, "Custom properties", |ui| {
        let taken: Vec<_> = rows.iter().map(|row| row.first.name.as_str()).collect();
        for (index, row) in rows.iter().enumerate() {
            let name = &row.first.name;
            let Some(request) = ui
                .push_id(index, |ui| value::property_row(ui, name, row, true))
                .inner
            else {
                continue;
            };
            let each = owners.iter().cloned();
            match request {
                Request::Set(widget, property) => {
                    let set = each.map(|owner| MapEdit::SetProperty {
                        owner,
                        property: property.clone(),
                    });
                    workspace.adjust_map(&widget, &format!("Set {name}"), set);
                }
                Request::Rename(widget, to) => {
                    let rename = each.map(|owner| MapEdit::RenameProperty {
                        owner,
                        name: name.clone(),
                        to: to.clone(),
                    });
                    let done = workspace.adjust_map(&widget, &format!("Rename {name}"), rename);
                    *new_name = done.map(|_| to);
                }
                Request::Remove => {
                    let remove = each.map(|owner| MapEdit::RemoveProperty {
                        owner,
                        name: name.clone(),
                    });
                    if workspace
                        .edit_map(&format!("Remove {name}"), remove)
                        .is_some()
                        && is_inherited(workspace, owners, name)
                    {
                        workspace.notices.info(format!(
                            "“{name}” comes from a template or a tile, so it stays."
                        ));
                    }
                }
                Request::Browse => browse = Browse::new(workspace, owners, row.first.clone()),
            }
        }
        if let Some(property) = value::add_row(ui, "Add property", Some(&taken)) {
            let add = owners.iter().cloned().map(|owner| MapEdit::SetProperty {
                owner,
                property: property.clone(),
            });
            workspace.edit_map(&format!("Add {}", property.name), add);
        }
    });
    browse
}

/// Whether the selected objects still have a property that was removed from them.
fn is_inherited(workspace: &Workspace, owners: &[Owner], name: &str) -> bool {
    let tab = workspace
        .tab()
        .filter(|_| matches!(owners, [Owner::Object(_), ..]));
    tab.is_some_and(|tab| tab.selected().any(|object| object.property(name).is_some()))
}
