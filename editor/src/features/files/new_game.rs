//! File > New Game.

use std::path::PathBuf;

use clap::ValueEnum;
use egui::{Button, Response, TextEdit, Ui, vec2};

use super::LevelFiles;
use super::dialog::{Dialog, Flow, Submit, warning};
use super::templates::{NewGame, TILE_SIZES, Template};
use crate::names::unused_path;
use crate::theme::ROW_HEIGHT;
use crate::widgets::{self, PathPicker, Pick};
use crate::workspace::Workspace;

const USUAL_TILE_SIZES: [u32; 4] = [8, 16, 32, 64];
/// Views in the shape of a screen, for 16 px tiles.
const WIDE_VIEWS: [[u32; 2]; 4] = [[320, 180], [384, 216], [480, 270], [640, 360]];

pub(super) fn ask(files: &mut LevelFiles, workspace: &mut Workspace) {
    let mut dialog = NewGameDialog {
        game: NewGame {
            title: String::new(),
            template: Template::Starter,
            tile_size: 32,
            view: None,
        },
        picker: PathPicker::new(Pick::Folder, &workspace.host.start_dir),
        suggested: workspace.host.start_dir.join("My Game"),
        wants_focus: true,
        submit: Submit::default(),
    };
    dialog.suggest_folder();
    files.ask(workspace, dialog);
}

struct NewGameDialog {
    game: NewGame,
    picker: PathPicker,
    /// The folder's name follows the title for as long as it is the name of this one.
    suggested: PathBuf,
    wants_focus: bool,
    submit: Submit,
}

impl Dialog for NewGameDialog {
    fn title(&self) -> &'static str {
        "Make a new game"
    }

    fn show(&mut self, files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) -> Flow {
        let folder = self.picker.path(&workspace.host);
        let title = widgets::field(ui, "Title", |ui| {
            let field = TextEdit::singleline(&mut self.game.title).margin(vec2(6.0, 3.0));
            ui.add(field.hint_text(super::name_of(&folder)))
        });
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            title.request_focus();
        }
        if title.changed() && folder.file_name() == self.suggested.file_name() {
            self.suggested = folder;
            self.suggest_folder();
        }
        self.template(ui);
        widgets::field(ui, "Tile size", |ui| self.tile_size(ui));
        widgets::field(ui, "View size", |ui| self.view(ui));
        match self.game.check() {
            Ok(()) => {
                let tiles =
                    |side| (f64::from(side) * 10.0 / f64::from(self.game.tile_size)).round();
                let [across, down] = self.game.view().map(|side| tiles(side) / 10.0);
                remark(ui, &format!("Players see {across} × {down} tiles at once."));
            }
            Err(cause) => warning(ui, &format!("This will not do: {cause}.")),
        }
        (self.picker).show(ui, "A new or empty folder", &workspace.host);
        let folder = self.picker.path(&workspace.host);
        self.submit.show(ui, "Create", || {
            let made = self.game.create(&folder);
            made.map(|()| files.open_path(workspace, &folder))
        })
    }
}

impl NewGameDialog {
    fn suggest_folder(&mut self) {
        let everywhere = sanitize_filename::Options {
            windows: true,
            truncate: true,
            replacement: "",
        };
        let name = sanitize_filename::sanitize_with_options(self.game.title.trim(), everywhere);
        let name = Some(name.trim()).filter(|name| !name.is_empty());
        let parent = self.suggested.parent().unwrap_or(&self.suggested);
        self.suggested = unused_path(parent, name.unwrap_or("My Game"), "", |_| false);
        self.picker.suggest(&self.suggested);
    }

    fn template(&mut self, ui: &mut Ui) {
        widgets::field(ui, "Template", |ui| {
            for (template, label) in [
                (Template::Starter, "Starter"),
                (Template::Empty, "Empty"),
                (Template::World, "World"),
            ] {
                if option(ui, label, 84.0, self.game.template == template) {
                    self.game.template = template;
                }
            }
            ui.response()
        });
        let described = self.game.template.to_possible_value();
        if let Some(help) = described.as_ref().and_then(|it| it.get_help()) {
            remark(ui, &format!("{help}."));
        }
    }

    fn tile_size(&mut self, ui: &mut Ui) -> Response {
        let mut size = self.game.tile_size;
        let typed = pixels(ui, &mut size);
        for usual in USUAL_TILE_SIZES {
            if option(ui, &usual.to_string(), 40.0, size == usual) {
                size = usual;
            }
        }
        // A size that is half typed would spoil the view.
        let is_sound = |size| TILE_SIZES.contains(&size);
        if !typed.has_focus() && is_sound(size) && is_sound(self.game.tile_size) {
            let old = self.game.tile_size;
            self.game.view = (self.game.view).map(|view| view.map(|side| side * size / old));
        }
        self.game.tile_size = size;
        typed
    }

    fn view(&mut self, ui: &mut Ui) -> Response {
        let mut view = self.game.view();
        let width = pixels(ui, &mut view[0]).accessible_name("View width");
        ui.weak("×");
        pixels(ui, &mut view[1]).accessible_name("View height");
        if view != self.game.view() {
            self.game.view = Some(view);
        }
        ui.menu_button("Presets", |ui| {
            for wide in WIDE_VIEWS {
                let [width, height] = wide.map(|side| side * self.game.tile_size / 16);
                if ui.button(format!("{width} × {height}  (16:9)")).clicked() {
                    self.game.view = Some([width, height]);
                }
            }
            if ui.button("25 × 15 tiles").clicked() {
                self.game.view = None;
            }
        });
        width
    }
}

/// One of a row of buttons, of which one is lit. Says whether it was clicked.
fn option(ui: &mut Ui, label: &str, width: f32, is_chosen: bool) -> bool {
    let button = Button::selectable(is_chosen, label).frame_when_inactive(true);
    ui.add_sized([width, ROW_HEIGHT], button).clicked()
}

fn pixels(ui: &mut Ui, value: &mut u32) -> Response {
    let mut number = f64::from(*value);
    let field = widgets::styled_number(ui, &mut number, vec2(72.0, ROW_HEIGHT), |number| {
        number.range(1..=9999).fixed_decimals(0).suffix(" px")
    });
    *value = number.round() as u32;
    field
}

/// A note below a field.
fn remark(ui: &mut Ui, text: &str) {
    widgets::field(ui, "", |ui| ui.scope(|ui| widgets::note(ui, text)).response);
}
