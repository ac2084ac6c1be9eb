//! The parts of the selected objects, or of a layer.

use egui::Ui;
use jumpline_level::edit::{Edit, MapEdit};
use jumpline_level::level::Mode;
use jumpline_level::vocabulary::{Definition, Owner};

use super::described;
use super::properties::{self, things};
use crate::object_edits::can_have_parts;
use crate::widgets;
use crate::widgets::parts::Parts;
use crate::workspace::{Subject, Workspace};

/// Gives the properties that it has shown.
pub(super) fn show(
    ui: &mut Ui,
    workspace: &mut Workspace,
    subject: Subject,
) -> Vec<&'static Definition> {
    let Some(tab) = workspace.tab() else {
        return Vec::new();
    };
    let level = &tab.level().clone();
    let owner = match subject {
        Subject::Objects if tab.selected().all(|it| can_have_parts(level, it)) => Owner::Thing,
        Subject::Layer(_) if level.mode() == Mode::Platformer => Owner::Layer,
        _ => return Vec::new(),
    };
    let holders = properties::holders(level, tab, subject);
    let parts = Parts {
        level,
        things: &things(level, tab, subject),
        owner,
        elsewhere: &described::definitions(tab, subject),
    };
    widgets::section(ui, "Parts", |ui| {
        parts.show(ui, workspace, &|part, value| {
            let change = |owner| match value {
                Some(value) => MapEdit::SetProperty {
                    owner,
                    property: part.with(value.clone()),
                },
                None => MapEdit::RemoveProperty {
                    owner,
                    name: part.name.into(),
                },
            };
            let owners = holders.iter().map(|(owner, _)| owner.clone());
            owners
                .map(|it| Edit::new(level.path(), change(it)))
                .collect()
        });
    });
    parts.shown().collect()
}
