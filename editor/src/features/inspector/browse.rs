//! The dialog that chooses the file for a property.

use egui::Context;
use jumpline_level::document::{Property, Value, reference};
use jumpline_level::edit::{MapEdit, Owner};
use jumpline_level::vocabulary::MUSIC;

use crate::assets::Asset;
use crate::theme;
use crate::widgets::{self, PathPicker, Pick};
use crate::workspace::Workspace;

pub(super) struct Browse {
    owners: Vec<Owner>,
    property: Property,
    picker: PathPicker,
    error: Option<String>,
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
            error: None,
        })
    }

    /// Gives false once it is closed.
    pub(super) fn show(&mut self, ctx: &Context, workspace: &mut Workspace) -> bool {
        let pressed = widgets::dialog(ctx, "Choose a file", |ui| {
            self.picker.show(ui, &self.property.name, &workspace.host);
            if let Some(error) = &self.error {
                ui.colored_label(theme::DANGER, error);
            }
            widgets::dialog_buttons(ui, &["Choose", "Cancel"])
        });
        if let (Some(Some(0)), Some(level)) = (pressed, workspace.level()) {
            let picked = self.picker.path(&workspace.host);
            let is_music = self.property.name.eq_ignore_ascii_case(MUSIC.name);
            let asset = is_music.then_some(Asset::Sound).or(Asset::of(&picked));
            match asset.map_or(Ok(picked.clone()), |it| workspace.bring_in(it, &picked)) {
                Ok(path) => self.property.value = Value::File(reference(level.path(), &path)),
                Err(error) => {
                    self.error = Some(error.to_string());
                    return true;
                }
            }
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
