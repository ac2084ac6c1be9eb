//! Custom properties, for designers who extend the game.

use egui::{Response, Ui};
use jumpline_level::document::{Properties, Property};
use jumpline_level::edit::{MapEdit, Owner};
use jumpline_level::level::Level;

use super::browse::Browse;
use crate::widgets::inputs::Shared;
use crate::widgets::parts::Thing;
use crate::widgets::value::{self, Request};
use crate::widgets::{self};
use crate::workspace::{Subject, Tab, Workspace};

/// Each thing that is inspected, with its properties in `level`.
pub(super) fn holders<'a>(
    level: &'a Level,
    tab: &Tab,
    subject: Subject,
) -> Vec<(Owner, &'a Properties)> {
    let map = level.map();
    match subject {
        Subject::Map => vec![(Owner::Map, map.properties())],
        Subject::Layer(key) => {
            Vec::from_iter(map.layer(key).map(|layer| (key.into(), &layer.properties)))
        }
        Subject::Objects => {
            let selected = tab.selection.iter().filter_map(|key| level.object(key));
            Vec::from_iter(selected.map(|object| (object.key.into(), &object.properties)))
        }
    }
}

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
            match request {
                Request::Set(widget, property) => set(workspace, &widget, owners, &property),
                Request::Rename(widget, to) => {
                    let rename = owners.iter().cloned().map(|owner| MapEdit::RenameProperty {
                        owner,
                        name: name.clone(),
                        to: to.clone(),
                    });
                    let done = workspace.adjust_map(&widget, &format!("Rename {name}"), rename);
                    *new_name = done.map(|_| to);
                }
                Request::Remove(widget) => remove(workspace, &widget, owners, name),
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

pub(super) fn set(
    workspace: &mut Workspace,
    widget: &Response,
    owners: &[Owner],
    property: &Property,
) {
    let set = owners.iter().cloned().map(|owner| MapEdit::SetProperty {
        owner,
        property: property.clone(),
    });
    workspace.adjust_map(widget, &format!("Set {}", property.name), set);
}

/// Takes away the owners' own values, and says whether that was done.
pub(super) fn unset(
    workspace: &mut Workspace,
    widget: &Response,
    owners: &[Owner],
    name: &str,
) -> bool {
    let remove = owners.iter().cloned().map(|owner| MapEdit::RemoveProperty {
        owner,
        name: name.to_owned(),
    });
    workspace
        .adjust_map(widget, &format!("Remove {name}"), remove)
        .is_some()
}

fn remove(workspace: &mut Workspace, widget: &Response, owners: &[Owner], name: &str) {
    let is_done = unset(workspace, widget, owners, name);
    let still_has = |tab: &Tab| tab.selected().any(|object| object.property(name).is_some());
    if is_done && matches!(owners, [Owner::Object(_), ..]) && workspace.tab().is_some_and(still_has)
    {
        let notice = format!("“{name}” comes from a template or a tile, so it stays.");
        workspace.notices.info(notice);
    }
}

pub(super) fn things<'a>(level: &'a Level, tab: &Tab, subject: Subject) -> Vec<Thing<'a>> {
    if subject == Subject::Objects {
        let selected = tab.selection.iter().filter_map(|key| level.object(key));
        return selected.map(|it| Thing::object(level, it)).collect();
    }
    let holders = holders(level, tab, subject).into_iter();
    holders.map(|(_, own)| Thing::new(own, None)).collect()
}
