//! The fields that every object has.

use egui::{Label, RichText, Ui, vec2};
use jumpline_level::document::LayerKind;
use jumpline_level::edit::ObjectFields;
use jumpline_level::level::{Bounds, Outline, ResolvedObject, Role};
use jumpline_level::vocabulary::Definition;

use super::inspected::Inspected;
use super::{Browse, Focus, behaviour, parts};
use crate::classes::{self, kind_label, role_icon};
use crate::geometry::{points_of, with_points};
use crate::names::tile_name;
use crate::object_edits::{ARRANGING, move_to_layer};
use crate::theme::{self, Icon};
use crate::widgets::inputs::{self, COORDINATE, Changed, LENGTH, Shared, labelled};
use crate::widgets::{self, Offer};
use crate::workspace::{Subject, Workspace};

/// Gives the properties that its Parts section has shown.
pub(super) fn show(
    ui: &mut Ui,
    workspace: &mut Workspace,
    focus: Option<Focus>,
    browse: &mut Option<Browse>,
) -> Vec<&'static Definition> {
    let Some(tab) = workspace.tab() else {
        return Vec::new();
    };
    let level = &tab.level().clone();
    let inspected = Inspected {
        level,
        focus,
        objects: tab
            .selection
            .iter()
            .filter_map(|key| level.object(key))
            .collect(),
    };
    heading(ui, &inspected);
    if inspected.objects.len() > 1 {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = 26.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            for action in ARRANGING {
                widgets::action_button(ui, workspace, action);
            }
        });
    }
    let parts = parts::show(ui, workspace, Subject::Objects);
    if focus == Some(Focus::Name) {
        widgets::unfold(ui, "Object");
    }
    widgets::section(ui, "Object", |ui| {
        identity(ui, workspace, &inspected);
        placement(ui, workspace, &inspected);
    });
    behaviour::show(ui, workspace, &inspected, browse);
    parts
}

/// What the selection is to the game, and why.
fn heading(ui: &mut Ui, inspected: &Inspected<'_>) {
    let Some(first) = inspected.objects.first() else {
        return;
    };
    let (count, alike) = (
        inspected.objects.len(),
        inspected.all(|object| object.role == first.role),
    );
    let (icon, color) = if alike {
        (role_icon(first.role), theme::role_color(first.role))
    } else {
        (Icon::Shapes, theme::TEXT_DIM)
    };
    let kind = first.kind.as_ref();
    let kind = kind.filter(|_| inspected.all(|object| object.kind == first.kind));
    let is_picture = inspected.all(|it| it.role == Role::None && it.tile.is_some());
    let role = match first.tile.as_ref().filter(|_| is_picture) {
        Some(tile) => tile_name(tile).filter(|_| count == 1).unwrap_or("Picture"),
        None => first.role.label(),
    };
    let icon = if is_picture { Icon::Image } else { icon };
    let what = kind.map_or_else(|| role.to_owned(), |kind| kind_label(&kind.name));
    let (title, detail) = match (count, alike) {
        (1, _) => (what, format!("id {}", first.id)),
        (_, true) => (format!("{count} objects"), what),
        (_, false) => (format!("{count} objects"), String::new()),
    };
    ui.horizontal(|ui| {
        ui.label(RichText::new(icon.unicode()).size(18.0).color(color));
        ui.add(Label::new(RichText::new(title).size(15.0)).truncate());
        ui.weak(detail);
    });
    if let Some(help) = kind.and_then(|kind| kind.help.as_ref()) {
        widgets::note(ui, help);
    }
    let is_plainly_its_class =
        kind.is_some_and(|it| it.name == first.class && it.role == first.role);
    if count == 1 && is_picture {
        widgets::note(
            ui,
            &format!("It is only scenery, because {}.", first.reason),
        );
    } else if count == 1 && !is_plainly_its_class {
        widgets::note(ui, &format!("Because {}.", first.reason));
    }
}

fn identity(ui: &mut Ui, workspace: &mut Workspace, inspected: &Inspected<'_>) {
    let name = labelled(ui, "Name", |ui| {
        inputs::text(ui, "name", inspected.shared(|object| object.name.as_str()))
    });
    if inspected.focus == Some(Focus::Name) {
        name.widget.request_focus();
    }
    inspected.set(workspace, "Rename", name, |fields, _, name| {
        fields.name = Some(name.clone())
    });

    let class = labelled(ui, "Class", |ui| {
        class_field(
            ui,
            workspace,
            inspected.shared(|object| object.class.as_str()),
        )
    });
    inspected.set(workspace, "Set class", class, |fields, _, class| {
        fields.class = Some(class.clone())
    });

    let layers = inspected
        .level
        .layers()
        .iter()
        .filter(|layer| matches!(layer.source().kind, LayerKind::Objects(_)));
    if layers.clone().count() > 1 {
        let shared = inspected.shared(|object| Some(object.layer));
        let current = shared
            .first
            .filter(|_| !shared.mixed)
            .and_then(|key| inspected.level.layer(key));
        let current = current.map_or("Mixed", |layer| &layer.source().name);
        let options = layers
            .rev()
            .filter(|layer| !layer.locked)
            .map(|layer| (layer.key, &layer.source().name));
        if let Some(layer) = labelled(ui, "Layer", |ui| {
            inputs::choice(ui, "layer", current, options)
        })
        .value
        {
            move_to_layer(workspace, Some(layer));
        }
    }
}

/// Any class can be typed; Jumpline's and the game's can also be picked.
fn class_field(ui: &mut Ui, workspace: &Workspace, shared: Shared<&str>) -> Changed<String> {
    ui.spacing_mut().item_spacing.x = 2.0;
    let room = vec2(
        ui.available_width() - theme::ROW_HEIGHT - 2.0,
        theme::ROW_HEIGHT,
    );
    let typed = ui
        .allocate_ui(room, |ui| inputs::text(ui, "class", shared))
        .inner;
    let button = widgets::icon_button(ui, Icon::ChevronDown, "Pick a class");
    let picked = widgets::pick(&button, || class_offers(workspace));
    if picked.is_some() {
        Changed {
            widget: button,
            value: picked,
        }
    } else {
        typed
    }
}

fn class_offers(workspace: &Workspace) -> Vec<Offer<String>> {
    let level = workspace.level().into_iter();
    let classes = level.flat_map(|level| classes::offered(level, &workspace.classes));
    let mut offers = Vec::from_iter(classes.map(Offer::from));
    offers.retain(|offer| !offer.value.is_empty());
    offers.dedup_by(|a, b| a.value == b.value);
    offers
}

fn placement(ui: &mut Ui, workspace: &mut Workspace, inspected: &Inspected<'_>) {
    // As the file has it, and as Tiled shows it: without the layer's offset.
    let written = |object: &ResolvedObject| {
        inspected
            .level
            .map()
            .object(object.key)
            .map_or([0.0; 2], |own| [own.x, own.y])
    };
    let shared = [0, 1].map(|axis| inspected.shared(|object| written(object)[axis]));
    let position = labelled(ui, "Position", |ui| {
        inputs::pair(ui, ["X", "Y"], shared, COORDINATE, "")
    });
    inspected.set(
        workspace,
        "Set position",
        position,
        |fields, _, &(axis, value)| *[&mut fields.x, &mut fields.y][axis] = Some(value),
    );

    if inspected.all(|object| !matches!(object.outline, Outline::Point(_))) {
        let shared = [0, 1].map(|axis| inspected.shared(|object| extent(object)[axis]));
        let tiles = [0, 1]
            .map(|axis| widgets::tidy(shared[axis].first / inspected.level.tile_size()[axis]));
        let alike = shared.iter().all(|side| !side.mixed);
        let size = labelled(ui, "Size", |ui| {
            inputs::pair(ui, ["Width", "Height"], shared, LENGTH, "")
        });
        inspected.set(
            workspace,
            "Set size",
            size,
            |fields, object, &(axis, value)| resize(fields, object, axis, value),
        );
        if alike {
            widgets::field(ui, "", |ui| {
                ui.label(
                    RichText::new(format!("{} × {} tiles", tiles[0], tiles[1]))
                        .small()
                        .weak(),
                )
            });
        }

        let shared = inspected.shared(|object| object.rotation);
        let rotation = labelled(ui, "Rotation", |ui| {
            inputs::number(ui, shared, -360.0..=360.0, "°")
        });
        inspected.set(workspace, "Rotate", rotation, |fields, _, &degrees| {
            fields.rotation = Some(degrees)
        });
    }
    let visible = labelled(ui, "Visible", |ui| {
        inputs::flag(ui, inspected.shared(|object| object.visible))
    });
    inspected.set(
        workspace,
        "Set visibility",
        visible,
        |fields, _, &visible| fields.visible = Some(visible),
    );
}

/// An object's size, which for a polygon or a path is that of its points.
fn extent(object: &ResolvedObject) -> [f64; 2] {
    let around = points_of(&object.shape).and_then(|points| Bounds::around(points.iter().copied()));
    around.map_or(object.size, |bounds| [bounds.width(), bounds.height()])
}

fn resize(fields: &mut ObjectFields, object: &ResolvedObject, axis: usize, length: f64) {
    let Some(points) = points_of(&object.shape) else {
        *[&mut fields.width, &mut fields.height][axis] = Some(length);
        return;
    };
    // Points that have been squashed flat could never be spread out again.
    let mut scale = [1.0; 2];
    scale[axis] = length.max(1.0) / extent(object)[axis];
    if scale[axis].is_finite() {
        fields.shape = Some(with_points(
            &object.shape,
            points.iter().map(|[x, y]| [x * scale[0], y * scale[1]]),
        ));
    }
}
