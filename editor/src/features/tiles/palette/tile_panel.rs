//! The Tile panel: the role, shape, terrain and animation of the tiles that are chosen.

use std::path::Path;

use egui::{ComboBox, ScrollArea, Ui};
use jumpline_level::document::Value;
use jumpline_level::edit::TilesetEdit;
use jumpline_level::level::{Role, Tile};
use jumpline_level::vocabulary::{Definition, Owner, PROPERTIES, ROLE};

use super::{Bench, shapes};
use crate::features::tiles::{Tiles, roles};
use crate::theme::Icon;
use crate::widgets::inputs::Shared;
use crate::widgets::{self, field, section};
use crate::workspace::Workspace;

pub(super) fn panel(tiles: &mut Tiles, workspace: &mut Workspace, ui: &mut Ui) {
    let Some(level) = workspace.level().cloned() else {
        return;
    };
    let bench =
        Bench::new(tiles, workspace, &level).filter(|bench| !bench.slot.tileset.is_missing());
    let Some(mut bench) = bench else {
        return widgets::empty(
            ui,
            Icon::SquarePen,
            "Import a tileset to give its tiles roles, slopes, terrain and animation.",
        );
    };
    let chosen = bench.kit.chosen_tiles(&level);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        if let Some(first) = chosen.first() {
            bench.heading(ui, first, chosen.len());
            bench.role_and_class(ui, &chosen);
            bench.described(ui, &chosen);
            section(ui, "Collision shape", |ui| bench.shapes(ui, &chosen));
        } else {
            widgets::note(
                ui,
                "Choose tiles in the Tilesets panel to set their role, slope and animation.",
            );
        }
        section(ui, "Terrain", |ui| bench.terrains(ui));
        if !chosen.is_empty() {
            section(ui, "Animation", |ui| bench.animation(ui, &chosen));
        }
    });
}

impl Bench<'_> {
    fn heading(&mut self, ui: &mut Ui, first: &Tile, count: usize) {
        ui.horizontal(|ui| {
            let rect = self.swatch(ui, 48.0, first.id());
            shapes::draw(ui, rect, first);
            ui.vertical(|ui| {
                ui.strong(match count {
                    1 => format!("Tile {}", first.id()),
                    _ => format!("{count} tiles"),
                });
                let file = self.slot.tileset.path().and_then(Path::file_name);
                let home = file.map_or("this level".into(), |file| {
                    format!("{}, for every level that uses it", file.display())
                });
                widgets::note(ui, &format!("Saved in {home}."));
            });
        });
    }

    /// A field for each other row of the property table that applies to all of `tiles`.
    fn described(&mut self, ui: &mut Ui, tiles: &[Tile]) {
        for &definition in PROPERTIES.iter().filter(|it| ***it != ROLE) {
            let applies = |tile: &Tile| {
                let role = roles::stated(tile.properties()).or(tile.class().parse().ok());
                definition.is_on(&[Owner::Thing, Owner::Is(role.unwrap_or_default())])
            };
            if !tiles.iter().all(applies) {
                continue;
            }
            let values = tiles
                .iter()
                .map(|tile| definition.get(tile.properties()).cloned());
            let shared = Shared::of(values);
            let is_set = shared.mixed || shared.first.is_some();
            if let Some((widget, value)) =
                widgets::property_field(ui, definition, shared, is_set).get()
            {
                let changes = setting(tiles, definition, value);
                self.adjust(&widget, &format!("Set Tile {}", definition.label), changes);
            }
        }
    }

    fn role_and_class(&mut self, ui: &mut Ui, tiles: &[Tile]) {
        let shared = Shared::of(tiles.iter().map(|tile| roles::stated(tile.properties())));
        let role = (!shared.mixed).then_some(shared.first);
        let caption = role.map_or("Mixed", |role| role.map_or("Automatic", Role::label));
        let mut picked = None;
        field(ui, "Tile role", |ui| {
            let menu = ComboBox::from_id_salt("role").selected_text(caption);
            menu.show_ui(ui, |ui| {
                picked = roles::entries_or_automatic(ui, role.flatten());
            })
            .response
        });
        if let Some(role) = picked {
            self.edit("Set Tile Role", setting(tiles, &ROLE, role.map(Role::name)));
        }
        field(ui, "Tile class", |ui| {
            let class = Shared::of(tiles.iter().map(Tile::class));
            let entered = widgets::text(ui, "class", if class.mixed { "" } else { class.first });
            if let Some(class) = entered.value {
                let change = |tile: &Tile| TilesetEdit::SetTileClass {
                    tile: tile.id(),
                    class: class.clone(),
                };
                self.adjust(
                    &entered.response,
                    "Set Tile Class",
                    tiles.iter().map(change),
                );
            }
            entered.response
        });
    }
}

/// The edits that give each tile a property of the table, or with no value remove it.
fn setting(
    tiles: &[Tile],
    defined: &Definition,
    value: Option<impl Into<Value>>,
) -> Vec<TilesetEdit> {
    let (name, property) = (defined.name, value.map(|value| defined.with(value)));
    let edit = |tile| match property.clone() {
        Some(property) => TilesetEdit::SetTileProperty { tile, property },
        None => TilesetEdit::RemoveTileProperty {
            tile,
            name: name.into(),
        },
    };
    tiles.iter().map(|tile| edit(Some(tile.id()))).collect()
}
