//! Choosing a terrain, and making terrains.

use egui::{Button, Color32, ComboBox, Popup, Response, RichText, Ui, vec2};
use jumpline_level::document::Color;
use jumpline_level::edit::{TilesetEdit, WangKind};
use jumpline_level::level::{Terrain, TerrainSet};

use super::{Bench, Mode};
use crate::ids::{PanelId, ToolId};
use crate::theme::{self, Icon, ROW_HEIGHT};
use crate::widgets::{self, field, icon_button, icon_toggle};

const KINDS: [(WangKind, &str); 3] = [
    (WangKind::Mixed, "Edges and corners"),
    (WangKind::Corner, "Corners"),
    (WangKind::Edge, "Edges"),
];

pub(super) fn color_of(terrain: &Terrain) -> Color32 {
    Color32::from_rgb(terrain.color.red, terrain.color.green, terrain.color.blue)
}

/// The edit that gives a set, which has `count` terrains, one more.
fn new_terrain(set: usize, count: usize) -> TilesetEdit {
    let colors = [
        theme::GOOD,
        theme::WARNING,
        theme::VIOLET,
        theme::CYAN,
        theme::DANGER,
    ];
    TilesetEdit::AddWangColor {
        set,
        name: match count {
            0 => "Ground".into(),
            _ => format!("Terrain {}", count + 1),
        },
        color: Color::from_rgba(colors[count % colors.len()].to_array()),
    }
}

impl<'a> Bench<'a> {
    pub(super) fn terrain_set(&self) -> Option<&'a TerrainSet> {
        self.slot.tileset.terrains().get(self.kit.terrain_set)
    }

    /// A button for each terrain of the tileset, which takes up the terrain brush.
    pub(super) fn terrain_chips(&mut self, ui: &mut Ui) {
        let sets = self.slot.tileset.terrains();
        if sets.iter().all(|set| set.terrains.is_empty()) {
            return;
        }
        let is_marking = self.palette.mode == Mode::MarkTerrain;
        let held = (is_marking || self.workspace.tool() == ToolId::TERRAIN)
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
        });
        if let Some((set, terrain)) = clicked {
            (self.kit.terrain_set, self.kit.terrain) = (set, Some(terrain));
            self.workspace.choose_tool(ToolId::TERRAIN);
        }
    }

    /// The Terrain section of the Tile panel.
    pub(super) fn terrains(&mut self, ui: &mut Ui) {
        let Some(set) = self.terrain_set() else {
            widgets::note(
                ui,
                "Mark where each tile has ground, and the terrain brush picks tiles that join up.",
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
