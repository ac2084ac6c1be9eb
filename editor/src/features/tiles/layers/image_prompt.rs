//! The dialog that asks for a layer's image.

use egui::Context;
use jumpline_level::document::{self, LayerKey};
use jumpline_level::edit::NewLayer;

use super::{Layers, add, backdrop, set};
use crate::assets::Asset;
use crate::features::tiles::art_folder;
use crate::theme;
use crate::widgets::{self, PathPicker, Pick};
use crate::workspace::Workspace;

/// What the image is for.
#[derive(Clone, Copy)]
pub(super) enum ImageUse {
    NewLayer,
    Backdrop,
    Layer(LayerKey),
}

/// Asks for the image of a layer, or of a new one.
pub(super) struct ImagePrompt {
    purpose: ImageUse,
    picker: PathPicker,
    error: Option<String>,
}

impl Layers {
    pub(super) fn ask_for_image(&mut self, purpose: ImageUse, workspace: &Workspace) {
        self.image_prompt = Some(ImagePrompt {
            purpose,
            picker: PathPicker::new(
                Pick::Open(Asset::Image.extensions()),
                &art_folder::art_folder(workspace),
            ),
            error: None,
        });
    }

    pub(in crate::features::tiles) fn dialogs(&mut self, workspace: &mut Workspace, ctx: &Context) {
        let Some((mut prompt, level)) = self.image_prompt.take().zip(workspace.level().cloned())
        else {
            return;
        };
        let pressed = widgets::dialog(ctx, "Choose an Image", |ui| {
            if prompt.picker.show(ui, "Image", &workspace.host).changed() {
                prompt.error = None;
            }
            if let Some(error) = &prompt.error {
                ui.colored_label(theme::DANGER, error);
            }
            widgets::dialog_buttons(ui, &["Use Image", "Cancel"])
        });
        match pressed {
            Some(None) => {}
            Some(Some(0)) => {
                let path = prompt.picker.path(&workspace.host);
                match (workspace.bring_in(Asset::Image, &path), prompt.purpose) {
                    (Err(error), _) => prompt.error = Some(error.to_string()),
                    (Ok(path), ImageUse::NewLayer) => {
                        return add(workspace, NewLayer::Image, Some(&path));
                    }
                    (Ok(path), ImageUse::Backdrop) => return backdrop::add(workspace, &[path]),
                    (Ok(path), ImageUse::Layer(key)) => {
                        let image = Some(document::reference(level.path(), &path));
                        workspace
                            .edit_map("Set Layer Image", set(key, |fields| fields.image = image));
                        return;
                    }
                }
            }
            _ => return,
        }
        self.image_prompt = Some(prompt);
    }
}
