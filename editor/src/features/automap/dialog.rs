//! The dialog in which one rule is made or changed.

use std::path::Path;

use egui::{Button, Context, Popup, RichText, Slider, TextEdit, Ui, vec2};
use jumpline_game::view::LevelView;
use jumpline_level::Error;
use jumpline_level::automap::{Listed, is_rule_map};
use jumpline_level::document::Map;
use jumpline_level::level::{Level, Role};

use super::grids::{self, Focus, Grids};
use super::palette::Palette;
use super::presets::{MIDDLE, PRESETS, Preset};
use super::preview::Preview;
use super::rule_files::RuleFiles;
use super::sketch::Sketch;
use crate::ids::PanelId;
use crate::names::{fit_path, numbered, short_name};
use crate::theme::{self, Icon};
use crate::widgets::{self, inputs};
use crate::workspace::{Tab, Workspace};

const WIDTH: f32 = 800.0;

pub(super) struct RuleDialog {
    files: RuleFiles,
    /// The rule map that it changes, unless the rule is new.
    old: Option<Listed>,
    name: String,
    /// Whether the name is a preset's, and so follows the next one.
    has_stock_name: bool,
    sketch: Sketch,
    focus: Focus,
    palette: Palette,
    tileset: usize,
    view: LevelView,
    /// With the sketch that it shows.
    preview: Option<(Sketch, Result<Preview, Error>)>,
    refusal: Option<String>,
}

fn tile_layers(level: &Level) -> impl DoubleEndedIterator<Item = &str> {
    let layers = level.map().all_layers().filter(|it| it.tiles().is_some());
    Vec::from_iter(layers.map(|it| &*it.name)).into_iter()
}

/// The layer that the designer most likely paints the ground on.
fn ground_of(tab: &Tab) -> Option<&str> {
    let level = tab.level();
    let layers = level.layers().iter().filter(|it| it.tiles().is_some());
    let likeliest = layers.max_by_key(|layer| {
        let is_dressing = PRESETS.iter().any(|it| it.layer == layer.source().name);
        let is_solid = level.layer_role(layer.key).role == Role::Solid;
        (!is_dressing, Some(layer.key) == tab.layer, is_solid)
    });
    likeliest.map(|layer| &*layer.source().name)
}

impl RuleDialog {
    fn new(workspace: &mut Workspace) -> Option<Self> {
        let palette = Palette::of(workspace.level()?, workspace.documents());
        Some(Self {
            palette: palette
                .map_err(|error| workspace.notices.error(error))
                .ok()?,
            files: RuleFiles::of(workspace)?,
            old: None,
            name: String::new(),
            has_stock_name: true,
            sketch: Sketch::default(),
            focus: Focus::Result(MIDDLE),
            tileset: 0,
            view: LevelView::default(),
            preview: None,
            refusal: None,
        })
    }

    /// Says why, if the level can have no rule yet.
    pub fn for_new_rule(workspace: &mut Workspace) -> Option<Self> {
        let tab = workspace.tab()?;
        let ground = ground_of(tab).filter(|_| !tab.level().tilesets().is_empty());
        let input = match ground {
            _ if is_rule_map(tab.level().map()) => {
                Err("This is a rule map. Add a rule from a level that it dresses.")
            }
            _ if tab.is_untitled() && !tab.path().is_file() => {
                Err("Save the level first, so that its rules have a folder")
            }
            Some(name) => Ok(name.to_owned()),
            None => Err("Paint some tiles first, for a rule to dress"),
        };
        let input = input
            .map_err(|advice| workspace.notices.info(advice))
            .ok()?;
        let mut dialog = Self::new(workspace)?;
        (dialog.sketch.input, dialog.sketch.chance) = (input, 1.0);
        dialog.start_from(&PRESETS[0], workspace);
        Some(dialog)
    }

    /// Gives nothing for a rule map that has more in it than the dialog can show.
    pub fn for_rule(workspace: &mut Workspace, listed: &Listed) -> Option<Self> {
        let mut dialog = Self::new(workspace)?;
        let map = Map::load(workspace.documents(), &listed.path).ok()?;
        dialog.sketch = Sketch::read(&map, &mut dialog.palette)?;
        let (&cell, tiles) = dialog.sketch.result.first_key_value()?;
        let mut slots = dialog.palette.level().tilesets().iter();
        dialog.tileset = (slots.rposition(|it| it.first_gid <= tiles[0].number())).unwrap_or(0);
        Some(Self {
            old: Some(listed.clone()),
            name: short_name(&listed.path),
            has_stock_name: false,
            focus: Focus::Result(cell),
            ..dialog
        })
    }

    /// Takes the preset's pattern, and keeps the tiles that have been chosen.
    fn start_from(&mut self, preset: &Preset, workspace: &Workspace) {
        let (sketch, folder) = (&mut self.sketch, self.files.folder());
        let tiles = std::mem::take(&mut sketch.result).into_values().next();
        sketch
            .result
            .extend(tiles.map(|tiles| (preset.cell(), tiles)));
        if let Some(level) = workspace.level() {
            sketch.pattern = preset.pattern(level, &sketch.input);
        }
        if sketch.output.is_empty() || PRESETS.iter().any(|it| it.layer == sketch.output) {
            sketch.output = preset.layer.into();
        }
        self.focus = Focus::Result(preset.cell());
        if self.has_stock_name {
            let is_free = |name: &String| {
                !workspace
                    .documents()
                    .is_taken(&folder.join(format!("{name}.tmx")))
            };
            self.name = numbered(preset.name, ' ').find(is_free).unwrap_or_default();
        }
    }

    /// Gives false once it is closed.
    pub fn show(&mut self, ctx: &Context, workspace: &mut Workspace) -> bool {
        let Some(tab) = workspace.tab() else {
            return false;
        };
        let (title, verb) = match self.old {
            Some(_) => ("Change an automapping rule", "Change Rule"),
            None => ("New automapping rule", "Add Rule"),
        };
        let pressed = widgets::wide_dialog(ctx, title, WIDTH, |ui| {
            ui.horizontal(|ui| self.heading(ui, workspace));
            ui.separator();
            self.grids(ui, tab.level());
            ui.separator();
            self.preview(ui, tab);
            widgets::dialog_buttons(ui, &[verb, "Cancel"])
        });
        match pressed {
            Some(Some(0)) => {
                self.refusal = match self.sketch.lack() {
                    Some(lack) => Some(lack.into()),
                    None => self.save(workspace).err().map(|error| error.to_string()),
                };
                self.refusal.is_some()
            }
            Some(None) => true,
            _ => false,
        }
    }

    fn heading(&mut self, ui: &mut Ui, workspace: &Workspace) {
        for preset in &PRESETS {
            let is_current = preset.is_like(&self.sketch.pattern);
            let button = Button::new(format!("{}  {}", preset.icon.unicode(), preset.name));
            if ui
                .add(button.selected(is_current))
                .accessible_name(preset.name)
                .clicked()
            {
                self.start_from(preset, workspace);
            }
        }
        ui.add_space(12.0);
        let name = widgets::field(ui, "Name", |ui| ui.text_edit_singleline(&mut self.name));
        self.has_stock_name &= !name.changed();
    }

    fn grids(&mut self, ui: &mut Ui, level: &Level) {
        let mut grids = Grids {
            sketch: &mut self.sketch,
            focus: &mut self.focus,
            view: &mut self.view,
            level: self.palette.level(),
        };
        let column = |ui: &mut Ui, width, title: &str, contents: &mut dyn FnMut(&mut Ui)| {
            ui.vertical(|ui| {
                ui.set_width(width);
                ui.strong(title);
                contents(ui);
            });
        };
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = 16.0;
            column(ui, grids::WIDTH, "Where this pattern is on", &mut |ui| {
                let names = tile_layers(level).rev().map(|name| (name, name));
                if let Some(name) = inputs::choice(ui, "input", &grids.sketch.input, names).value {
                    grids.sketch.input = name.to_owned();
                }
                grids.pattern(ui);
            });
            column(ui, grids::WIDTH, "put this result on", &mut |ui| {
                ui.horizontal(|ui| layer_field(ui, &mut grids.sketch.output, level));
                grids.result(ui);
            });
            let title = "Click a tile for the marked cell. Ctrl+click adds more.";
            column(ui, ui.available_width(), title, &mut |ui| {
                grids.sheet(ui, &mut self.tileset)
            });
        });
        ui.horizontal(|ui| grids.choices(ui));
    }

    fn preview(&mut self, ui: &mut Ui, tab: &Tab) {
        ui.horizontal(|ui| {
            let (mut percent, mut is_on) = (self.sketch.chance * 100.0, !self.sketch.is_disabled);
            let label = ui.weak("Chance");
            let slider = Slider::new(&mut percent, 1.0..=100.0).integer().suffix("%");
            if ui.add(slider).labelled_by(label.id).changed() {
                self.sketch.chance = percent / 100.0;
            }
            ui.add_space(12.0);
            ui.checkbox(&mut is_on, "Rule is on");
            self.sketch.is_disabled = !is_on;
        });
        if self.preview.take_if(|(of, _)| *of != self.sketch).is_some() {
            self.refusal = None;
        }
        let (_, preview) = self.preview.get_or_insert_with(|| {
            let preview = Preview::new(&self.sketch, &self.palette, tab.level(), tab.camera.center);
            (self.sketch.clone(), preview)
        });
        let caption = match preview {
            Ok(preview) => {
                preview.show(ui, &mut self.view, &self.palette);
                self.sketch.lack().unwrap_or(match preview.is_of_level {
                    true => "This is the rule on a part of your level.",
                    false => "This is the rule on a sample of ground.",
                })
            }
            Err(error) => error.cause(),
        };
        ui.label(match &self.refusal {
            Some(refusal) => RichText::new(refusal).color(theme::WARNING),
            None => RichText::new(caption).weak(),
        });
    }

    fn save(&self, workspace: &mut Workspace) -> Result<(), Error> {
        let own = self.old.as_ref().and_then(|old| old.path.parent());
        let folder = own.map_or_else(|| self.files.folder(), Path::to_owned);
        let map = (self.sketch).to_map(&self.palette, &fit_path(&folder, &self.name, "tmx")?)?;
        match &self.old {
            Some(old) => self.files.change(workspace, old, map),
            None => self.files.add(workspace, map),
        }?;
        workspace.layout.reveal(PanelId::AUTOMAPPING);
        Ok(())
    }
}

/// The name of a layer: one of the level's, or one to be made.
fn layer_field(ui: &mut Ui, name: &mut String, level: &Level) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let size = vec2(grids::WIDTH - 26.0, ui.spacing().interact_size.y);
    ui.add_sized(size, TextEdit::singleline(name))
        .accessible_name("Layer for the result");
    let button = widgets::icon_button(ui, Icon::ChevronDown, "Choose one of the level's layers");
    Popup::menu(&button).show(|ui| {
        for layer in tile_layers(level).rev() {
            if ui.button(layer).clicked() {
                layer.clone_into(name);
            }
        }
    });
}
