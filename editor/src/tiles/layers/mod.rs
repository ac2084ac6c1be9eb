//! The layer stack: its panel, its actions, and a layer's fields in the inspector.

mod fields;
mod panel;

use std::path::Path;

use egui::{Context, Key, Modifiers};
use jumpline_level::document::{self, Layer, LayerKey, LayerKind};
use jumpline_level::edit::{LayerFields, MapEdit, NewLayer};
use jumpline_level::level::{Image, Level, Role};

use super::{Tiles, roles};
use crate::feature::{Action, Dock, Menu, Panel, Registrar};
use crate::theme::Icon;
use crate::widgets::{self, PathPicker, Pick};
use crate::workspace::Workspace;

const TITLE: &str = "Layers";
pub(super) const IMAGE_TYPES: &[&str] = &["png", "jpg", "jpeg", "gif", "bmp"];

const ADD_TILES: &str = "Add Tile Layer";
const ADD_OBJECTS: &str = "Add Object Layer";
const ADD_IMAGE: &str = "Add Image Layer…";
const ADD_GROUP: &str = "Add Group";
const RENAME: &str = "Rename Layer";
const DUPLICATE: &str = "Duplicate Layer";
const DELETE: &str = "Delete Layer";
const RAISE: &str = "Raise Layer";
const LOWER: &str = "Lower Layer";

#[derive(Default)]
pub(super) struct Layers {
    /// The layer whose name is being typed, and the name so far.
    renaming: Option<(LayerKey, String)>,
    /// The current layer when the panel last scrolled to it.
    revealed: Option<LayerKey>,
    image_prompt: Option<ImagePrompt>,
}

/// Asks for the image of a layer, or of a new one.
struct ImagePrompt {
    layer: Option<LayerKey>,
    picker: PathPicker,
    error: Option<String>,
}

pub(super) fn register(registry: &mut Registrar<'_, Tiles>) {
    const CTRL: Modifiers = Modifiers::COMMAND;
    const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);
    registry.panel(Panel::new(
        TITLE,
        Icon::Layers,
        Dock::LeftTop,
        |tiles: &mut Tiles, workspace, ui| {
            tiles.layers.panel(workspace, ui);
        },
    ));
    let adding = |label, kind| {
        Action::new(label, icon(kind), move |_: &mut Tiles, workspace| {
            add(workspace, kind, None);
        })
    };
    let on_current = |label, icon, run: fn(&mut Workspace, &Layer)| {
        let run = move |_: &mut Tiles, workspace: &mut Workspace| {
            if let Some(layer) = current(workspace).cloned() {
                run(workspace, &layer);
            }
        };
        Action::new(label, icon, run).enabled(|_, workspace| current(workspace).is_some())
    };
    let add_image =
        |tiles: &mut Tiles, workspace: &mut Workspace| tiles.layers.ask_for_image(None, workspace);
    let rename = |tiles: &mut Tiles, workspace: &mut Workspace| {
        tiles.layers.renaming = current(workspace).map(|layer| (layer.key, layer.name.clone()));
        workspace.layout.reveal(TITLE);
    };
    for (rank, action) in [
        (10, adding(ADD_TILES, NewLayer::Tiles)),
        (11, adding(ADD_OBJECTS, NewLayer::Objects)),
        (12, Action::new(ADD_IMAGE, Icon::Image, add_image)),
        (13, adding(ADD_GROUP, NewLayer::Group)),
        (
            20,
            Action::new(RENAME, Icon::Pencil, rename)
                .enabled(|_, workspace| current(workspace).is_some()),
        ),
        (21, on_current(DUPLICATE, Icon::CopyPlus, duplicate)),
        (22, on_current(DELETE, Icon::Trash2, delete)),
        (
            30,
            on_current(RAISE, Icon::ArrowUp, |workspace, layer| {
                shift(workspace, layer, 1);
            })
            .shortcut(CTRL_SHIFT, Key::ArrowUp),
        ),
        (
            31,
            on_current(LOWER, Icon::ArrowDown, |workspace, layer| {
                shift(workspace, layer, -1);
            })
            .shortcut(CTRL_SHIFT, Key::ArrowDown),
        ),
        (
            40,
            on_current("Show or Hide Layer", Icon::Eye, toggle_visible)
                .shortcut(CTRL_SHIFT, Key::H),
        ),
        (
            41,
            on_current("Lock or Unlock Layer", Icon::Lock, toggle_locked)
                .shortcut(CTRL_SHIFT, Key::L),
        ),
        (
            50,
            on_current("Select Layer Above", Icon::ChevronUp, |workspace, layer| {
                step(workspace, layer, -1);
            })
            .shortcut(CTRL, Key::PageUp),
        ),
        (
            51,
            on_current(
                "Select Layer Below",
                Icon::ChevronDown,
                |workspace, layer| step(workspace, layer, 1),
            )
            .shortcut(CTRL, Key::PageDown),
        ),
    ] {
        registry.action(action.menu(Menu::Layer, rank));
    }
    registry.submenu("Layer Role", Menu::Layer, 42, |_, workspace, ui| {
        if let Some(layer) = current(workspace).cloned() {
            role_menu(ui, workspace, &layer);
        }
    });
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

/// Adds a layer where it is most likely wanted, and makes it current. `image` is an image layer's.
pub(super) fn add(workspace: &mut Workspace, kind: NewLayer, image: Option<&Path>) {
    let Some(level) = workspace.level() else {
        return;
    };
    let map = level.map();
    let is_first_of_tiles =
        kind == NewLayer::Tiles && map.all_layers().all(|layer| layer.tiles().is_none());
    let stem = match kind {
        // The built-in rules make a layer of this name solid, so the first tiles can be stood on.
        NewLayer::Tiles if is_first_of_tiles => "Ground".into(),
        NewLayer::Tiles => "Tiles".into(),
        NewLayer::Objects => "Objects".into(),
        NewLayer::Image => image
            .and_then(Path::file_stem)
            .map_or("Image".into(), |stem| stem.to_string_lossy()),
        _ => "Group".into(),
    };
    let (parent, index) = match current(workspace).and_then(|layer| map.layer_place(layer.key)) {
        // A backdrop and the first tiles go behind what is there, and in front of other backdrops.
        _ if is_first_of_tiles || kind == NewLayer::Image => {
            let backdrops = map
                .layers()
                .iter()
                .take_while(|layer| kind_of(layer) == NewLayer::Image);
            (None, Some(backdrops.count()))
        }
        Some((parent, index)) => (parent, Some(index + 1)),
        None => (None, None),
    };
    let fields = LayerFields {
        name: Some(unused_name(level, &stem)),
        image: image.map(|image| document::reference(level.path(), image)),
        ..LayerFields::default()
    };
    let parent = parent.map(Into::into);
    create(
        workspace,
        "Add Layer",
        MapEdit::AddLayer {
            kind,
            parent,
            index,
            fields,
        },
    );
}

fn unused_name(level: &Level, stem: &str) -> String {
    let mut names =
        std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem} {number}")));
    names
        .find(|name| level.map().all_layers().all(|layer| layer.name != *name))
        .unwrap_or_default()
}

fn create(workspace: &mut Workspace, label: &str, edit: MapEdit) {
    let created = workspace.edit_map(label, [edit]);
    if let Some((key, tab)) = created
        .and_then(|created| created.layers.first().copied())
        .zip(workspace.tab_mut())
    {
        tab.select_layer(key);
    }
}

fn duplicate(workspace: &mut Workspace, layer: &Layer) {
    create(
        workspace,
        DUPLICATE,
        MapEdit::DuplicateLayer {
            layer: layer.key.into(),
        },
    );
}

fn delete(workspace: &mut Workspace, layer: &Layer) {
    workspace.edit_map(
        DELETE,
        [MapEdit::RemoveLayer {
            layer: layer.key.into(),
        }],
    );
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
    let label = if layer.visible {
        "Hide Layer"
    } else {
        "Show Layer"
    };
    workspace.edit_map(
        label,
        set(layer.key, |fields| fields.visible = Some(!layer.visible)),
    );
}

fn toggle_locked(workspace: &mut Workspace, layer: &Layer) {
    let label = if layer.locked {
        "Unlock Layer"
    } else {
        "Lock Layer"
    };
    workspace.edit_map(
        label,
        set(layer.key, |fields| fields.locked = Some(!layer.locked)),
    );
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

/// Raises a layer for 1, and lowers it for -1, into and out of groups on the way.
fn shift(workspace: &mut Workspace, layer: &Layer, by: isize) {
    let destination = || {
        let map = workspace.level()?.map();
        let (parent, index) = map.layer_place(layer.key)?;
        let siblings = parent
            .and_then(|parent| map.layer(parent))
            .map_or(map.layers(), Layer::children);
        let next = index
            .checked_add_signed(by)
            .and_then(|index| Some((index, siblings.get(index)?)));
        Some(match next {
            Some((_, group)) if kind_of(group) == NewLayer::Group => (
                Some(group.key),
                if by > 0 { 0 } else { group.children().len() },
            ),
            Some((index, _)) => (parent, index),
            None => map
                .layer_place(parent?)
                .map(|(outer, index)| (outer, index + usize::from(by > 0)))?,
        })
    };
    if let Some((parent, index)) = destination() {
        place(workspace, layer.key, parent, index);
    }
}

/// Makes current the layer that is listed this many rows further down.
fn step(workspace: &mut Workspace, layer: &Layer, by: isize) {
    let Some(tab) = workspace.tab_mut() else {
        return;
    };
    let rows = rows(tab.level().map().layers());
    let row = rows.iter().position(|row| row.key == layer.key);
    if let Some(next) = row.and_then(|row| rows.get(row.checked_add_signed(by)?)) {
        tab.select_layer(next.key);
    }
}

/// The one menu that sets a layer's role.
fn role_menu(ui: &mut egui::Ui, workspace: &mut Workspace, layer: &Layer) {
    let owner = layer.key.into();
    let edit = match roles::entries_or_automatic(ui, roles::stated(&layer.properties)) {
        None => return,
        Some(None) => MapEdit::RemoveProperty {
            owner,
            name: roles::PROPERTY.into(),
        },
        Some(Some(role)) => MapEdit::SetProperty {
            owner,
            property: roles::property(role),
        },
    };
    workspace.edit_map("Set Layer Role", [edit]);
}

/// A layer's role as its menu is captioned.
fn role_caption(layer: &Layer, role: Role) -> String {
    match roles::stated(&layer.properties) {
        Some(_) => role.label().into(),
        None => format!("Automatic: {}", roles::caption(layer, role)),
    }
}

impl Layers {
    fn ask_for_image(&mut self, layer: Option<LayerKey>, workspace: &Workspace) {
        self.image_prompt = Some(ImagePrompt {
            layer,
            picker: PathPicker::new(
                Pick::Open(IMAGE_TYPES),
                &super::palette::art_folder(workspace),
            ),
            error: None,
        });
    }

    pub(super) fn dialogs(&mut self, workspace: &mut Workspace, ctx: &Context) {
        let Some((mut prompt, level)) = self.image_prompt.take().zip(workspace.level().cloned())
        else {
            return;
        };
        let pressed = widgets::dialog(ctx, "Choose an Image", |ui| {
            if prompt.picker.show(ui, "Image", &workspace.host).changed() {
                prompt.error = None;
            }
            if let Some(error) = &prompt.error {
                ui.colored_label(crate::theme::DANGER, error);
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
