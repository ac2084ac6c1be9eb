//! The Tile panel: the role, shape, terrain and animation of the tiles that are chosen.

use std::path::Path;

use egui::{ComboBox, ScrollArea, Ui};
use jumpline_level::document::Value;
use jumpline_level::edit::{Edit, TilesetEdit};
use jumpline_level::level::{Role, Tile};
use jumpline_level::vocabulary::{Definition, Owner, PROPERTIES, ROLE};

use super::{Bench, shapes};
use crate::features::tiles::{Tiles, roles};
use crate::names::tile_name;
use crate::theme::Icon;
use crate::widgets::inputs::Shared;
use crate::widgets::parts::{Parts, Provenance, Thing};
use crate::widgets::{self, field, section};
use crate::workspace::Workspace;

const MOST_PROBABILITY: f64 = 100.0;

pub(super) fn panel(tiles: &mut Tiles, workspace: &mut Workspace, ui: &mut Ui) {
    let Some(level) = tiles.kit_mut(workspace).level(workspace).cloned() else {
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
            bench.probability(ui, &chosen);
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
            section(ui, "Custom properties", |ui| {
                bench.custom_properties(ui, &chosen)
            });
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
                    1 => tile_name(first)
                        .map_or_else(|| format!("Tile {}", first.id()), str::to_owned),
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
        let level = self.level;
        let thing = |tile: &Tile| {
            let names = [ROLE.text(tile.properties()), Some(tile.class())].into_iter();
            let kind = names.flatten().find_map(|name| level.kinds().get(name));
            Thing::new(tile.properties(), kind.map(|kind| &**kind))
        };
        let things = Vec::from_iter(tiles.iter().map(thing));
        let applies = |definition: &&Definition| {
            let is_on = |tile: &Tile| {
                let role = roles::stated(tile.properties()).or(tile.class().parse().ok());
                definition.is_on(&[Owner::Thing, Owner::Is(role.unwrap_or_default())])
            };
            definition.part.is_none() && **definition != ROLE && tiles.iter().all(is_on)
        };
        let plain = Vec::from_iter(PROPERTIES.iter().copied().filter(applies));
        let (files, index) = (level.files(), self.kit.tileset);
        let setting = |definition: &Definition, value: Option<&Value>| {
            let changes = setting(tiles, definition, value.cloned()).into_iter();
            Vec::from_iter(changes.filter_map(|it| Edit::tileset(level.map(), index, &**files, it)))
        };
        for &definition in &plain {
            let shared = Shared::of(things.iter().map(|it| it.value(definition).cloned()));
            let provenance = Provenance::of(&things, definition);
            let field = widgets::property_field(ui, level, definition, &shared, &provenance);
            if let Some((widget, value)) = field.get() {
                let label = format!("Set Tile {}", definition.label);
                (self.workspace).adjust(&widget, &label, setting(definition, value.as_ref()));
            }
        }
        let parts = Parts {
            level,
            things: &things,
            owner: Owner::Thing,
            elsewhere: &plain,
        };
        ui.push_id((index, tiles.first().map(Tile::id), tiles.len()), |ui| {
            section(ui, "Parts", |ui| parts.show(ui, self.workspace, &setting));
        });
    }

    fn probability(&mut self, ui: &mut Ui, tiles: &[Tile]) {
        let Shared {
            first: mut probability,
            mixed,
        } = Shared::of(tiles.iter().map(Tile::probability));
        let number = field(ui, "Probability", |ui| {
            widgets::mixed_number(ui, &mut probability, mixed, 0.0..=MOST_PROBABILITY, "")
        });
        let help = "How often random mode and terrain pick it, against 1 for a plain tile";
        if number.clone().on_hover_text(help).changed() {
            let change = |tile: &Tile| TilesetEdit::SetTileProbability {
                tile: tile.id(),
                probability,
            };
            self.adjust(&number, "Set Tile Probability", tiles.iter().map(change));
        }
    }

    fn role_and_class(&mut self, ui: &mut Ui, tiles: &[Tile]) {
        let shared = Shared::of(tiles.iter().map(|tile| ROLE.text(tile.properties())));
        let role = (!shared.mixed).then_some(shared.first);
        let caption = match role {
            None => "Mixed",
            Some(None) => "Automatic",
            Some(Some(name)) => name.parse().map_or(name, |role: Role| role.label()),
        };
        let mut picked = None;
        field(ui, "Tile role", |ui| {
            let menu = ComboBox::from_id_salt("role").selected_text(caption);
            menu.show_ui(ui, |ui| {
                picked = roles::entries_or_automatic(ui, self.level, role.flatten());
            })
            .response
        });
        if let Some(role) = picked {
            self.edit("Set Tile Role", setting(tiles, &ROLE, role));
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
