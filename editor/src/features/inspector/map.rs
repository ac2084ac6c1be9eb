//! The fields of the map as a whole.

use egui::{Label, RichText, Ui};
use jumpline_level::document::Color;
use jumpline_level::edit::{MapEdit, MapFields};
use jumpline_level::level::Level;

use super::{Browse, described};
use crate::classes::role_icon;
use crate::ids::ActionId;
use crate::theme::{self, Icon};
use crate::widgets;
use crate::widgets::inputs::{self, Changed, labelled};
use crate::workspace::{Subject, Workspace};

/// What the game shows behind a map that names no colour.
const USUAL_BACKGROUND: Color = Color::rgb(0x10, 0x14, 0x18);

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace, browse: &mut Option<Browse>) {
    let Some(level) = workspace.level().cloned() else {
        return;
    };
    widgets::section(ui, workspace.world().map_or("Level", |_| "Map"), |ui| {
        described::show(ui, workspace, Subject::Map, browse);
        // A room's size is shown with its place.
        if workspace.world().is_none() {
            size(ui, workspace, &level);
        }
        header(ui, workspace, &level);
    });
    widgets::section(ui, "Contents", |ui| contents(ui, &level));
}

fn size(ui: &mut Ui, workspace: &mut Workspace, level: &Level) {
    let header = level.map().header();
    let size = egui::Button::new(format!("{} × {} tiles", header.width, header.height))
        .right_text(Icon::Scaling.unicode().to_string());
    let resize = widgets::field(ui, "Size", |ui| {
        ui.add_sized([ui.available_width(), theme::ROW_HEIGHT], size)
            .accessible_name("Resize the level")
    });
    if resize
        .on_hover_text("Add or cut tiles on any side")
        .clicked()
    {
        workspace.invoke(ActionId::RESIZE_LEVEL);
    }
}

fn header(ui: &mut Ui, workspace: &mut Workspace, level: &Level) {
    let header = level.map().header();
    let shared = [header.tile_width, header.tile_height].map(|side| f64::from(side).into());
    let tile = labelled(ui, "Tile size", |ui| {
        inputs::pair(
            ui,
            ["Tile width", "Tile height"],
            shared,
            1.0..=4096.0,
            "px",
        )
    });
    set(workspace, "Set tile size", tile, |fields, (axis, side)| {
        *[&mut fields.tile_width, &mut fields.tile_height][axis] = Some(side.round() as u32)
    });

    let background = labelled(ui, "Background", |ui| {
        inputs::optional_color(ui, header.background, USUAL_BACKGROUND)
    });
    set(workspace, "Set background", background, |fields, color| {
        fields.background = Some(color)
    });

    let infinite = labelled(ui, "Infinite", |ui| {
        inputs::flag(ui, header.infinite.into())
    });
    set(workspace, "Set infinite", infinite, |fields, infinite| {
        fields.infinite = Some(infinite)
    });

    let class = labelled(ui, "Class", |ui| {
        inputs::text(ui, "class", header.class.as_str().into())
    });
    set(workspace, "Set class", class, |fields, class| {
        fields.class = Some(class)
    });
}

fn set<T>(
    workspace: &mut Workspace,
    label: &str,
    field: Changed<T>,
    change: fn(&mut MapFields, T),
) {
    if let Some((widget, value)) = field.get() {
        let mut fields = MapFields::default();
        change(&mut fields, value);
        workspace.adjust_map(&widget, label, [MapEdit::SetMap { fields }]);
    }
}

/// How many cells and objects have each role.
fn contents(ui: &mut Ui, level: &Level) {
    let counts = level.counts();
    if counts.is_empty() {
        return widgets::note(ui, "Nothing yet. Press R and drag to draw some ground.");
    }
    ui.spacing_mut().interact_size.y = 18.0;
    ui.columns(2, |columns| {
        for (index, (role, count)) in counts.into_iter().enumerate() {
            columns[index % 2].horizontal(|ui| {
                ui.label(RichText::new(role_icon(role).unicode()).color(theme::role_color(role)));
                ui.label(count.to_string());
                ui.add(Label::new(RichText::new(role.label()).weak()).truncate());
            });
        }
    });
}
