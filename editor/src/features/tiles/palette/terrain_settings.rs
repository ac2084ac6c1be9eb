//! A terrain's name, colour and flips, and the edits that set them.

use egui::{Color32, Ui};
use jumpline_level::document::Color;
use jumpline_level::edit::TilesetEdit;
use jumpline_level::level::{Terrain, Transformations};

use crate::theme;
use crate::widgets::field;

pub(super) fn color_of(terrain: &Terrain) -> Color32 {
    Color32::from_rgb(terrain.color.red, terrain.color.green, terrain.color.blue)
}

/// A colour for a terrain that has `count` others before it.
pub(super) fn color_for(count: usize) -> Color {
    let colors = [
        theme::GOOD,
        theme::WARNING,
        theme::VIOLET,
        theme::CYAN,
        theme::DANGER,
    ];
    Color::from_rgba(colors[count % colors.len()].to_array())
}

pub(super) fn name_for(count: usize) -> String {
    match count {
        0 => "Ground".into(),
        _ => format!("Terrain {}", count + 1),
    }
}

/// The edit that makes `tile` the one for a cell of a terrain that has no neighbours.
pub(super) fn set_lone_tile(set: usize, index: u8, tile: u32) -> TilesetEdit {
    TilesetEdit::SetWangColor {
        set,
        index,
        name: None,
        color: None,
        tile: Some(tile),
    }
}

pub(super) fn set_transformations(to: Transformations) -> TilesetEdit {
    TilesetEdit::SetTransformations {
        flip_x: Some(to.flip_x),
        flip_y: Some(to.flip_y),
        rotate: Some(to.rotate),
        prefer_untransformed: Some(to.prefer_untransformed),
    }
}

/// A switch for each way that terrains may flip a tileset's tiles.
pub(super) fn flip_switches(ui: &mut Ui, flips: &mut Transformations) {
    let had_any = flips.flip_x || flips.flip_y || flips.rotate;
    field(ui, "Tiles may be", |ui| {
        ui.checkbox(&mut flips.flip_x, "Mirrored")
    });
    field(ui, "", |ui| ui.checkbox(&mut flips.flip_y, "Upside down"));
    field(ui, "", |ui| ui.checkbox(&mut flips.rotate, "Rotated"));
    let has_any = flips.flip_x || flips.flip_y || flips.rotate;
    if has_any != had_any {
        // Art is lit from one side, so flips begin as stand-ins.
        flips.prefer_untransformed = has_any;
    }
    ui.add_enabled_ui(has_any, |ui| {
        field(ui, "", |ui| {
            ui.checkbox(&mut flips.prefer_untransformed, "Only if none fits")
        })
        .on_hover_text("Without this, flipped tiles are also used for variety");
    });
}
