//! Choosing a terrain, and making terrains.

use egui::{Button, ComboBox, Context, Popup, Response, RichText, Ui, vec2};
use jumpline_level::document::Color;
use jumpline_level::edit::{TilesetEdit, WangKind};
use jumpline_level::level::{Terrain, TerrainSet};

use super::new_terrain::NewTerrain;
use super::terrain_settings::{color_for, color_of, flip_switches, name_for, set_transformations};
use super::{Bench, Mode};
use crate::features::tiles::terrain::{SetId, TerrainId};
use crate::features::tiles::{TileKit, Tiles, chosen_tool};
use crate::ids::{ActionId, PanelId, ToolId};
use crate::registry::{Action, Menu, Registrar};
use crate::theme::{Icon, ROW_HEIGHT};
use crate::widgets::{self, field, icon_button, icon_toggle};
use crate::workspace::Workspace;

const KINDS: [(WangKind, &str); 3] = [
    (WangKind::Mixed, "Edges and corners"),
    (WangKind::Corner, "Corners"),
    (WangKind::Edge, "Edges"),
];

/// The edit that gives a set, which has `count` terrains, one more.
fn new_terrain(set: usize, count: usize) -> TilesetEdit {
    let (name, color) = (name_for(count), color_for(count));
    TilesetEdit::AddWangColor { set, name, color }
}

pub(super) fn register(registry: &mut Registrar<'_, Tiles>) {
    let begin = |tiles: &mut Tiles, workspace: &mut Workspace| {
        tiles.palette.new_terrain = NewTerrain::new(tiles.kit_mut(workspace), workspace);
    };
    let has_sheet = |tiles: &Tiles, workspace: &Workspace| {
        let shown = |kit: &TileKit| {
            Some(
                kit.level(workspace)?
                    .tilesets()
                    .get(kit.tileset)?
                    .tileset
                    .columns(),
            )
        };
        tiles
            .kit(workspace)
            .and_then(shown)
            .is_some_and(|columns| columns > 0)
    };
    registry.action(
        Action::new(ActionId::NEW_TERRAIN, begin)
            .menu(Menu::Tile, 31)
            .enabled(has_sheet),
    );
}

pub(super) fn dialog(tiles: &mut Tiles, workspace: &mut Workspace, ctx: &Context) {
    if let Some(mut dialog) = tiles.palette.new_terrain.take()
        && dialog.show(tiles.kit_mut(workspace), workspace, ctx)
    {
        tiles.palette.new_terrain = Some(dialog);
    }
}

impl<'a> Bench<'a> {
    pub(super) fn terrain_set(&self) -> Option<&'a TerrainSet> {
        self.slot.tileset.terrains().get(self.kit.terrain_set)
    }

    /// A button for each terrain of the tileset, which takes it in hand, and one that makes another.
    pub(super) fn terrain_chips(&mut self, ui: &mut Ui) {
        let sets = self.slot.tileset.terrains();
        if sets.iter().all(|set| set.terrains.is_empty()) {
            return self.new_terrain_button(ui);
        }
        let is_marking = self.palette.mode == Mode::MarkTerrain;
        let held = (is_marking || self.kit.paints_terrain(self.workspace))
            .then_some((self.kit.terrain_set, self.kit.terrain.unwrap_or(1)));
        let mut clicked = None;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (index, set) in sets.iter().enumerate() {
                for (number, terrain) in (1..=u8::MAX).zip(&set.terrains) {
                    let icon = RichText::new(Icon::Mountain.unicode()).color(color_of(terrain));
                    let chip =
                        Button::new((icon, &*terrain.name)).selected(held == Some((index, number)));
                    let chip = ui
                        .add(chip)
                        .accessible_name(format!("Terrain {}", terrain.name));
                    let hint = format!("Paint terrain from \"{}\"", set.name);
                    if chip.on_hover_text(hint).clicked() {
                        clicked = Some((index, number));
                    }
                }
            }
            let eraser = (self.kit.terrain_set, 0);
            if icon_toggle(ui, Icon::Eraser, "Erase terrain", held == Some(eraser)).clicked() {
                clicked = Some(eraser);
            }
            if self.slot.tileset.columns() > 0
                && icon_button(ui, Icon::Plus, ActionId::NEW_TERRAIN.label).clicked()
            {
                self.workspace.invoke(ActionId::NEW_TERRAIN);
            }
        });
        if let Some((index, number)) = clicked {
            let set = SetId {
                index,
                ..self.kit.set_id()
            };
            self.kit.take_terrain(TerrainId { set, number });
            if !chosen_tool::takes_either(self.workspace) {
                self.workspace.choose_tool(ToolId::TERRAIN);
            }
        }
    }

    /// A template is laid over a sheet, so a collection of images has none.
    fn new_terrain_button(&mut self, ui: &mut Ui) {
        let id = ActionId::NEW_TERRAIN;
        let button = Button::new((id.icon.unicode().to_string(), id.label));
        if self.slot.tileset.columns() > 0 && ui.add(button).accessible_name(id.label).clicked() {
            self.workspace.invoke(id);
        }
    }

    /// The Terrain section of the Tile panel.
    pub(super) fn terrains(&mut self, ui: &mut Ui) {
        let Some(set) = self.terrain_set() else {
            widgets::note(
                ui,
                "New Terrain makes one from a template. Or add a set, and mark its tiles by hand.",
            );
            return self.add_set_menu(&ui.button("Add Terrain Set"));
        };
        let index = self.kit.terrain_set;
        field(ui, "Set", |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let menu = ComboBox::from_id_salt("set")
                .selected_text(&set.name)
                .truncate();
            let menu = menu
                .width(ui.available_width() - 2.0 * ROW_HEIGHT - 4.0)
                .show_ui(ui, |ui| {
                    for (index, set) in self.slot.tileset.terrains().iter().enumerate() {
                        if ui
                            .selectable_value(&mut self.kit.terrain_set, index, &set.name)
                            .changed()
                        {
                            self.kit.terrain = None;
                        }
                    }
                });
            self.add_set_menu(&icon_button(ui, Icon::Plus, "Add Terrain Set"));
            if icon_button(ui, Icon::Trash2, "Remove Terrain Set").clicked() {
                self.edit(
                    "Remove Terrain Set",
                    [TilesetEdit::RemoveWangSet { set: index }],
                );
            }
            menu.response
        });
        field(ui, "Set name", |ui| {
            let entered = widgets::text(ui, ("set name", index), &set.name);
            if let name @ Some(_) = entered.value {
                self.adjust(
                    &entered.response,
                    "Rename Terrain Set",
                    [TilesetEdit::SetWangSet {
                        set: index,
                        name,
                        kind: None,
                    }],
                );
            }
            entered.response
        });
        for (number, terrain) in (1..=u8::MAX).zip(&set.terrains) {
            ui.push_id(number, |ui| {
                ui.horizontal(|ui| self.terrain_row(ui, index, number, terrain))
            });
        }
        ui.horizontal(|ui| {
            let mark = Button::new("Mark Tiles").selected(self.palette.mode == Mode::MarkTerrain);
            if ui.add_enabled(!set.terrains.is_empty(), mark).clicked() {
                self.palette.toggle(Mode::MarkTerrain);
                self.workspace.layout.reveal(PanelId::TILESETS);
            }
            if ui.button("Add Terrain").clicked() {
                self.edit("Add Terrain", [new_terrain(index, set.terrains.len())]);
                self.kit.terrain = u8::try_from(set.terrains.len() + 1).ok();
            }
        });
        let mut flips = self.slot.tileset.transformations();
        flip_switches(ui, &mut flips);
        if flips != self.slot.tileset.transformations() {
            self.edit("Set Terrain Flips", [set_transformations(flips)]);
        }
    }

    fn add_set_menu(&mut self, button: &Response) {
        Popup::menu(button).show(|ui| {
            ui.weak("Tiles join by their");
            for (kind, label) in KINDS {
                if ui.button(label).clicked() {
                    let set = self.slot.tileset.terrains().len();
                    let name = format!("Terrains {}", set + 1);
                    self.edit(
                        "Add Terrain Set",
                        [TilesetEdit::AddWangSet { name, kind }, new_terrain(set, 0)],
                    );
                    (self.kit.terrain_set, self.kit.terrain, self.palette.mode) =
                        (set, None, Mode::MarkTerrain);
                }
            }
        });
    }

    fn terrain_row(&mut self, ui: &mut Ui, set: usize, index: u8, terrain: &Terrain) {
        let edit = |name, color| {
            [TilesetEdit::SetWangColor {
                set,
                index,
                name,
                color,
                tile: None,
            }]
        };
        let mut rgb = [terrain.color.red, terrain.color.green, terrain.color.blue];
        let picker = ui
            .color_edit_button_srgb(&mut rgb)
            .accessible_name(format!("Colour of terrain {index}"));
        if picker.changed() {
            let color = Some(Color::rgb(rgb[0], rgb[1], rgb[2]));
            self.adjust(&picker, "Set Terrain Colour", edit(None, color));
        }
        let room = vec2(ui.available_width() - ROW_HEIGHT - 6.0, ROW_HEIGHT);
        let entered = ui
            .allocate_ui(room, |ui| widgets::text(ui, "name", &terrain.name))
            .inner;
        let field = entered
            .response
            .accessible_name(format!("Name of terrain {index}"));
        if let name @ Some(_) = entered.value {
            self.adjust(&field, "Rename Terrain", edit(name, None));
        }
        if icon_button(ui, Icon::X, &format!("Remove terrain {index}")).clicked() {
            self.edit(
                "Remove Terrain",
                [TilesetEdit::RemoveWangColor { set, index }],
            );
            self.kit.terrain = None;
        }
    }
}
