//! The Tile panel's section for properties of the designer's own.

use egui::Ui;
use jumpline_level::document::Property;
use jumpline_level::edit::TilesetEdit;
use jumpline_level::level::Tile;
use jumpline_level::vocabulary::PROPERTIES;

use super::Bench;
use crate::widgets::inputs::Shared;
use crate::widgets::value::{self, Request};

impl Bench<'_> {
    /// Shows the properties that all of `tiles` have, but for those with a field of their own.
    pub(super) fn custom_properties(&mut self, ui: &mut Ui, tiles: &[Tile]) {
        let set = |property: &Property| {
            Vec::from_iter(tiles.iter().map(|tile| TilesetEdit::SetTileProperty {
                tile: Some(tile.id()),
                property: property.clone(),
            }))
        };
        let remove = |name: &str| {
            Vec::from_iter(tiles.iter().map(|tile| TilesetEdit::RemoveTileProperty {
                tile: Some(tile.id()),
                name: name.to_owned(),
            }))
        };
        let all = Vec::from_iter(tiles.iter().take(1).flat_map(|it| it.properties().iter()));
        let is_own = |it: &&&Property| {
            !PROPERTIES
                .iter()
                .any(|known| known.name.eq_ignore_ascii_case(&it.name))
        };
        for &first in all.iter().filter(is_own) {
            let name = &first.name;
            let values = tiles.iter().map(|tile| tile.properties().get(name));
            let Some(values) = values.collect::<Option<Vec<_>>>() else {
                continue;
            };
            let mixed = values.iter().any(|value| **value != first.value);
            let row = |ui: &mut Ui| value::property_row(ui, name, &Shared { first, mixed }, false);
            // A row that is being renamed goes by its old name, so that it keeps the keyboard.
            let renamed = self.palette.renamed.clone().filter(|[_, new]| new == name);
            let old = renamed.map_or_else(|| name.clone(), |[old, _]| old);
            match ui.push_id(&old, row).inner {
                Some(Request::Set(widget, new)) => {
                    self.adjust(&widget, &format!("Set Tile {name}"), set(&new))
                }
                Some(Request::Remove(widget)) => {
                    self.adjust(&widget, &format!("Remove Tile {name}"), remove(name))
                }
                Some(Request::Rename(_, to))
                    if all
                        .iter()
                        .any(|it| it.name != *name && it.name.eq_ignore_ascii_case(&to)) => {}
                Some(Request::Rename(widget, to)) => {
                    let renamed = tiles.iter().zip(values).map(|(tile, value)| {
                        let mut property = first.clone();
                        (property.name, property.value) = (to.clone(), value.clone());
                        TilesetEdit::SetTileProperty {
                            tile: Some(tile.id()),
                            property,
                        }
                    });
                    let old = if self.workspace.in_gesture() {
                        old
                    } else {
                        name.clone()
                    };
                    self.adjust(
                        &widget,
                        "Rename Tile Property",
                        remove(&old).into_iter().chain(renamed),
                    );
                    self.palette.renamed = Some([old, to]);
                }
                Some(Request::Browse) | None => {}
            }
        }
        let taken = Vec::from_iter(all.iter().map(|it| it.name.as_str()));
        if let Some(property) = value::add_row(ui, "Add tile property", Some(&taken)) {
            self.edit(&format!("Add Tile {}", property.name), set(&property));
        }
    }
}
