//! The layer stack: its panel, its actions, and a layer's fields in the inspector.

mod actions;
pub(super) mod backdrop;
mod fields;
mod image_prompt;
mod panel;

use std::path::Path;

use egui::{Response, Ui};
use jumpline_level::document::{self, Layer, LayerKey, LayerKind};
use jumpline_level::edit::{LayerFields, MapEdit, NewLayer};
use jumpline_level::files::stem_of;
use jumpline_level::level::Role;
use jumpline_level::vocabulary::ROLE;

pub(super) use actions::register;

use super::roles;
use crate::ids::ActionId;
use crate::theme::Icon;
use crate::widgets;
use crate::workspace::Workspace;
use image_prompt::ImagePrompt;

#[derive(Default)]
pub(super) struct Layers {
    renaming: Option<Renaming>,
    /// The current layer when the panel last scrolled to it.
    revealed: Option<LayerKey>,
    image_prompt: Option<ImagePrompt>,
}

/// A layer whose name is being typed in its row.
struct Renaming {
    layer: LayerKey,
    /// Whether the field has yet to be given the keyboard.
    is_new: bool,
}

impl Renaming {
    fn of(layer: &Layer) -> Self {
        Self {
            layer: layer.key,
            is_new: true,
        }
    }
}

/// A field for a layer's name.
fn name_field(ui: &mut Ui, workspace: &mut Workspace, layer: &Layer) -> Response {
    let entered = widgets::text(ui, "name", &layer.name);
    if let name @ Some(_) = entered.value {
        let edit = set(layer.key, |fields| fields.name = name);
        workspace.adjust_map(&entered.response, ActionId::RENAME_LAYER.label, edit);
    }
    entered.response
}

fn current(workspace: &Workspace) -> Option<&Layer> {
    let tab = workspace.tab()?;
    tab.level().map().layer(tab.layer?)
}

fn kind_of(layer: &Layer) -> NewLayer {
    match layer.kind {
        LayerKind::Tiles(_) => NewLayer::Tiles,
        LayerKind::Objects(_) => NewLayer::Objects,
        LayerKind::Image(_) => NewLayer::Image,
        LayerKind::Group(_) => NewLayer::Group,
    }
}

fn icon(kind: NewLayer) -> Icon {
    match kind {
        NewLayer::Tiles => Icon::Grid3x3,
        NewLayer::Objects => Icon::Shapes,
        NewLayer::Image => Icon::Image,
        _ => Icon::Folder,
    }
}

/// The layers as the panel lists them: topmost first, each group above its children.
fn rows(layers: &[Layer]) -> Vec<&Layer> {
    let with_children = |layer| std::iter::once(layer).chain(rows(Layer::children(layer)));
    layers.iter().rev().flat_map(with_children).collect()
}

/// Whether it is an image, or a group of nothing else.
fn is_backdrop(layer: &Layer) -> bool {
    match layer.children() {
        [] => kind_of(layer) == NewLayer::Image,
        children => children.iter().all(is_backdrop),
    }
}

/// Adds a layer where it is most likely wanted, and makes it current. `image` is an image layer's.
pub(super) fn add(workspace: &mut Workspace, kind: NewLayer, image: Option<&Path>) {
    let Some(level) = workspace.level() else {
        return;
    };
    let map = level.map();
    let is_first_of_tiles =
        kind == NewLayer::Tiles && map.all_layers().all(|layer| layer.tiles().is_none());
    let stem = match kind {
        NewLayer::Tiles if is_first_of_tiles => "Ground".into(),
        NewLayer::Tiles => "Tiles".into(),
        NewLayer::Objects => "Objects".into(),
        NewLayer::Image => image.map_or("Image".into(), stem_of),
        _ => "Group".into(),
    };
    let (parent, index) = match current(workspace).and_then(|layer| map.layer_place(layer.key)) {
        // A backdrop and the first tiles go behind what is there, and in front of other backdrops.
        _ if is_first_of_tiles || kind == NewLayer::Image => {
            let backdrops = map.layers().iter().take_while(|layer| is_backdrop(layer));
            (None, Some(backdrops.count()))
        }
        Some((parent, index)) => (parent, Some(index + 1)),
        None => (None, None),
    };
    let fields = LayerFields {
        name: Some(map.unused_layer_name(&stem)),
        // The first tiles can be stood on. Unlike a `role`, a class leaves a spike among them a hazard.
        class: is_first_of_tiles.then(|| Role::Solid.name().into()),
        image: image.map(|image| document::reference(level.path(), image)),
        ..LayerFields::default()
    };
    let parent = parent.map(Into::into);
    let edit = MapEdit::AddLayer {
        kind,
        parent,
        index,
        fields,
    };
    create(workspace, "Add Layer", edit);
}

fn create(workspace: &mut Workspace, label: &str, edit: MapEdit) {
    let created = workspace.edit_map(label, [edit]);
    let first = created.and_then(|created| created.layers.first().copied());
    if let Some((key, tab)) = first.zip(workspace.tab_mut()) {
        tab.select_layer(key);
    }
}

fn set(key: LayerKey, change: impl FnOnce(&mut LayerFields)) -> [MapEdit; 1] {
    let mut fields = LayerFields::default();
    change(&mut fields);
    [MapEdit::SetLayer {
        layer: key.into(),
        fields,
    }]
}

fn toggle_visible(workspace: &mut Workspace, layer: &Layer) {
    let verb = if layer.visible { "Hide" } else { "Show" };
    let edit = set(layer.key, |fields| fields.visible = Some(!layer.visible));
    workspace.edit_map(&format!("{verb} Layer"), edit);
}

fn toggle_locked(workspace: &mut Workspace, layer: &Layer) {
    let verb = if layer.locked { "Unlock" } else { "Lock" };
    let edit = set(layer.key, |fields| fields.locked = Some(!layer.locked));
    workspace.edit_map(&format!("{verb} Layer"), edit);
}

fn place(workspace: &mut Workspace, layer: LayerKey, parent: Option<LayerKey>, index: usize) {
    let (layer, parent) = (layer.into(), parent.map(Into::into));
    workspace.edit_map(
        "Move Layer",
        [MapEdit::MoveLayer {
            layer,
            parent,
            index,
        }],
    );
}

/// The one menu that sets a layer's role.
fn role_menu(ui: &mut Ui, workspace: &mut Workspace, layer: &Layer) {
    let Some(level) = workspace.level() else {
        return;
    };
    if let Some(role) = roles::entries_or_automatic(ui, level, ROLE.text(&layer.properties)) {
        let edit = MapEdit::property(layer.key, &ROLE, role);
        workspace.edit_map("Set Layer Role", [edit]);
    }
}

/// A layer's role as its menu is captioned.
fn role_caption(layer: &Layer, role: Role) -> String {
    match roles::stated(&layer.properties) {
        Some(_) => role.label().into(),
        None => match roles::stated_kind(&layer.properties) {
            Some(kind) => kind.into(),
            None => format!("Automatic: {}", roles::caption(layer, role)),
        },
    }
}
