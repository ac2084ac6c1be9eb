//! The dialog that chooses the file for a property.

use egui::Context;
use jumpline_level::document::{Property, Value, reference};
use jumpline_level::edit::{MapEdit, Owner};

use crate::widgets::{self, PathPicker, Pick};
use crate::workspace::Workspace;

pub(super) struct Browse {
    owners: Vec<Owner>,
    property: Property,
    picker: PathPicker,
}

impl Browse {
    pub(super) fn new(workspace: &Workspace, owners: &[Owner], property: Property) -> Option<Self> {
        let start = workspace
            .tab()?
            .path()
            .parent()?
            .join(property.value.as_str()?);
        Some(Self {
            owners: owners.to_vec(),
            property,
            picker: PathPicker::new(Pick::Open(&[]), &start),
        })
    }

    /// Gives false once it is closed.
    pub(super) fn show(&mut self, ctx: &Context, workspace: &mut Workspace) -> bool {
        let pressed = widgets::dialog(ctx, "Choose a file", |ui| {
            self.picker.show(ui, &self.property.name, &workspace.host);
            widgets::dialog_buttons(ui, &["Choose", "Cancel"])
        });
        if let (Some(Some(0)), Some(tab)) = (pressed, workspace.tab()) {
            self.property.value = Value::File(reference(
                tab.level().path(),
                &self.picker.path(&workspace.host),
            ));
            let set = |owner: &Owner| MapEdit::SetProperty {
                owner: owner.clone(),
                property: self.property.clone(),
            };
            workspace.edit_map(
                &format!("Set {}", self.property.name),
                self.owners.iter().map(set),
            );
        }
        pressed == Some(None)
    }
}
