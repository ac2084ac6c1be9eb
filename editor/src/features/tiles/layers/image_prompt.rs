//! The dialog that asks for a layer's image.

use egui::Context;
use jumpline_level::document::{self, LayerKey};
use jumpline_level::edit::NewLayer;
use jumpline_level::level::Image;

use super::{Layers, add, set};
use crate::features::tiles::palette;
use crate::theme;
use crate::widgets::{self, PathPicker, Pick};
use crate::workspace::Workspace;

const IMAGE_TYPES: &[&str] = &["png", "jpg", "jpeg", "gif", "bmp"];

/// Asks for the image of a layer, or of a new one.
pub(super) struct ImagePrompt {
    layer: Option<LayerKey>,
    picker: PathPicker,
    error: Option<String>,
}

impl Layers {
    pub(super) fn ask_for_image(&mut self, layer: Option<LayerKey>, workspace: &Workspace) {
        self.image_prompt = Some(ImagePrompt {
            layer,
            picker: PathPicker::new(Pick::Open(IMAGE_TYPES), &palette::art_folder(workspace)),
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
                prompt.error = Image::load(level.files(), &path)
                    .error()
                    .map(ToString::to_string);
                match (&prompt.error, prompt.layer) {
                    (Some(_), _) => {}
                    (None, None) => return add(workspace, NewLayer::Image, Some(&path)),
                    (None, Some(key)) => {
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
