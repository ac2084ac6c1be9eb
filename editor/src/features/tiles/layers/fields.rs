//! A layer's section of the inspector.

use egui::{Button, ComboBox, Response, Slider, Ui, vec2};
use jumpline_level::document::limits::MAX_COORDINATE;
use jumpline_level::document::{Color, ImageLayer, Layer, LayerKey, LayerKind};
use jumpline_level::edit::LayerFields;
use jumpline_level::level::Level;

use super::image_prompt::ImageUse;
use super::{Layers, name_field, set};
use crate::theme::ROW_HEIGHT;
use crate::widgets::{self, field};
use crate::workspace::Workspace;

impl Layers {
    pub(in crate::features::tiles) fn inspect(
        &mut self,
        workspace: &mut Workspace,
        key: LayerKey,
        ui: &mut Ui,
    ) {
        let Some(level) = workspace.level().cloned() else {
            return;
        };
        let Some(layer) = level.map().layer(key) else {
            return;
        };
        widgets::section(ui, "Layer", |ui| {
            field(ui, "Name", |ui| name_field(ui, workspace, layer));
            field(ui, "Class", |ui| class_field(ui, workspace, layer));
            match &layer.kind {
                LayerKind::Image(image) => self.image(ui, workspace, key, image),
                _ => role(ui, workspace, &level, layer),
            }
            looks(ui, workspace, layer);
        });
    }

    fn image(&mut self, ui: &mut Ui, workspace: &mut Workspace, key: LayerKey, layer: &ImageLayer) {
        let source = layer
            .image
            .as_ref()
            .map_or("Choose…", |image| &image.source);
        if field(ui, "Image", |ui| ui.add(Button::new(source).truncate())).clicked() {
            self.ask_for_image(ImageUse::Layer(key), workspace);
        }
        let mut repeat = layer.repeat;
        let [across, down] = &mut repeat;
        let boxes = field(ui, "Repeat", |ui| {
            ui.checkbox(across, "Across") | ui.checkbox(down, "Down")
        });
        if boxes.changed() {
            let edit = set(key, |fields| fields.repeat = Some(repeat));
            workspace.edit_map("Set Layer Repeat", edit);
        }
    }
}

fn role(ui: &mut Ui, workspace: &mut Workspace, level: &Level, layer: &Layer) {
    let verdict = level.layer_role(layer.key);
    field(ui, "Role", |ui| {
        let menu =
            ComboBox::from_id_salt("role").selected_text(super::role_caption(layer, verdict.role));
        menu.show_ui(ui, |ui| super::role_menu(ui, workspace, layer))
            .response
    });
    widgets::note(ui, &format!("Because {}.", verdict.reason));
}

fn looks(ui: &mut Ui, workspace: &mut Workspace, layer: &Layer) {
    let mut adjust = |widget: &Response, name: &str, change: &dyn Fn(&mut LayerFields)| {
        if widget.changed() {
            workspace.adjust_map(widget, &format!("Set Layer {name}"), set(layer.key, change));
        }
    };
    let mut percent = (layer.opacity * 100.0).round();
    let slider = field(ui, "Opacity", |ui| {
        ui.add(Slider::new(&mut percent, 0.0..=100.0).integer().suffix("%"))
    });
    adjust(&slider, "Opacity", &|it| it.opacity = Some(percent / 100.0));

    let (widget, parallax) = pair(ui, "Parallax", layer.parallax, 4.0, "");
    adjust(&widget, "Parallax", &|it| it.parallax = Some(parallax));
    if layer.parallax != [1.0; 2] {
        widgets::note(
            ui,
            "At 1 a layer moves with the level, and at 0 it stays with the camera. Pan to see it.",
        );
    }
    let (widget, offset) = pair(ui, "Offset", layer.offset, MAX_COORDINATE, "px");
    adjust(&widget, "Offset", &|it| it.offset = Some(offset));

    let mut tint = layer.tint.map_or([255; 4], Color::to_rgba);
    let picker = field(ui, "Tint", |ui| {
        ui.color_edit_button_srgba_unmultiplied(&mut tint)
    });
    let tint = (tint != [255; 4]).then(|| Color::from_rgba(tint));
    adjust(&picker, "Tint", &|it| it.tint = Some(tint));
}

fn class_field(ui: &mut Ui, workspace: &mut Workspace, layer: &Layer) -> Response {
    let entered = widgets::text(ui, "class", &layer.class);
    if let class @ Some(_) = entered.value {
        let edit = set(layer.key, |fields| fields.class = class);
        workspace.adjust_map(&entered.response, "Set Layer Class", edit);
    }
    entered.response
}

/// An x and a y, side by side. Gives the one that changed, if any, and both values.
fn pair(
    ui: &mut Ui,
    label: &str,
    mut values: [f64; 2],
    limit: f64,
    unit: &str,
) -> (Response, [f64; 2]) {
    let widget = field(ui, label, |ui| {
        let half = vec2(
            (ui.available_width() - ui.spacing().item_spacing.x) / 2.0,
            ROW_HEIGHT,
        );
        let [x, y] = [(0, "x"), (1, "y")].map(|(axis, name)| {
            let number = ui.allocate_ui(half, |ui| {
                widgets::number(ui, &mut values[axis], -limit..=limit, unit)
            });
            number.inner.accessible_name(format!("{label} {name}"))
        });
        if y.changed() { y } else { x }
    });
    (widget, values)
}
