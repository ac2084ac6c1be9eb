//! One row of Game Settings, and the fields that hold no file.

use egui::{Align, Button, Label, Layout, Response, Ui, UiBuilder, vec2};
use jumpline_game::tuning;
use jumpline_level::edit::Edit;
use jumpline_level::game_file::{GameEdit, GameFile, Key, KeyType, KeyValue};
use jumpline_level::vocabulary::FORMAT;
use jumpline_physics::Preset;

use super::Media;
use super::chooser::{Chooser, Target};
use super::edits::{setting, step};
use super::previews::{self, complain};
use super::rows::{Field, Row};
use crate::ids::{ActionId, PanelId};
use crate::theme::{Icon, ROW_HEIGHT};
use crate::widgets::{self, inputs};
use crate::workspace::Workspace;

const LABEL_WIDTH: f32 = 150.0;

/// What the rows act on.
pub(super) struct Form<'a> {
    pub workspace: &'a mut Workspace,
    pub game: GameFile,
    pub media: &'a mut Media,
    pub chooser: &'a mut Option<Chooser>,
    pub new_sound: String,
    pub complaint: Option<Complaint>,
    /// Whether the window is to close.
    pub closes: bool,
}

/// Why the last thing that was done in a row came to nothing.
pub(super) struct Complaint {
    row: String,
    text: String,
}

/// Leaves room for `buttons` small buttons after `control`.
pub(super) fn before_buttons<R>(ui: &mut Ui, buttons: u8, control: impl FnOnce(&mut Ui) -> R) -> R {
    let each = ui.spacing().interact_size.y + ui.spacing().item_spacing.x;
    let room = vec2(ui.available_width() - f32::from(buttons) * each, ROW_HEIGHT);
    let shown = ui.allocate_ui(room, |ui| {
        ui.set_min_width(room.x);
        control(ui)
    });
    shown.inner
}

impl Form<'_> {
    pub fn row(&mut self, ui: &mut Ui, row: &Row) {
        // Its field keeps the keyboard, whatever comes and goes above it.
        let scope = UiBuilder::new().scope_id(egui::Id::unique(("setting", &row.path)));
        ui.scope_builder(scope, |ui| {
            ui.horizontal_top(|ui| {
                let size = vec2(LABEL_WIDTH.min(ui.available_width() * 0.3), ROW_HEIGHT);
                ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                    ui.set_min_size(size);
                    let label = ui.add(Label::new(&row.label).wrap());
                    label.on_hover_text(format!("In game.toml: {}", row.path));
                });
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
                    self.control(ui, row);
                    if let Some(complaint) = self.complaint.as_ref().filter(|it| it.row == row.path)
                    {
                        complain(ui, &complaint.text);
                    }
                    if !row.help.is_empty() {
                        widgets::note(ui, row.help);
                        ui.add_space(4.0);
                    }
                });
            });
        });
    }

    fn control(&mut self, ui: &mut Ui, row: &Row) {
        match &row.field {
            Field::Key(key) => match key.holds {
                KeyType::Text | KeyType::LongText => self.text(ui, row, key),
                KeyType::Color => self.color(ui, row, key),
                KeyType::Choice(words) => self.choice(ui, row, key, words),
                KeyType::Choices(words) => self.choices(ui, row, key, words),
                KeyType::Maps => self.panel_button(ui, PanelId::LEVELS),
                KeyType::Folders => self.folders(ui, row, key),
                KeyType::Image
                | KeyType::Sound
                | KeyType::Font
                | KeyType::Map
                | KeyType::Tileset => self.file(ui, row, key),
            },
            Field::Sound(name) => self.sound(ui, row, name),
            Field::NewSound => self.new_sound(ui, row),
            Field::View => self.view(ui),
            Field::Mark => self.mark(ui, row),
            Field::Renamed => self.renamed(ui),
            Field::Panel(id) => self.panel_button(ui, *id),
            Field::Sprites => {
                if ui.button("Open the Sprite Editor").clicked() {
                    self.workspace.invoke(ActionId::EDIT_SPRITES);
                    self.closes = true;
                }
            }
        }
    }

    /// Shows below `row` why something failed, until something else is done.
    pub fn report(&mut self, row: &Row, outcome: Result<(), impl ToString>) {
        self.complaint = outcome.err().map(|cause| Complaint {
            row: row.path.clone(),
            text: cause.to_string(),
        });
    }

    pub fn edit(&mut self, label: &str, edit: GameEdit) {
        self.complaint = None;
        (self.workspace).edit(label, vec![Edit::new(self.game.path(), edit)]);
    }

    /// Gives a key the value of its widget, or says why not.
    fn adjust(&mut self, widget: &Response, row: &Row, key: &Key, text: String) {
        let value = (!text.is_empty()).then_some(KeyValue::Text(text));
        let checked = value.as_ref().map_or(Ok(()), |value| key.check(value));
        if checked.is_ok() {
            let edits = vec![Edit::new(self.game.path(), setting(key, value))];
            self.workspace
                .adjust(widget, &step("Set", &row.label), edits);
        }
        self.report(
            row,
            checked.map_err(|cause| format!("Not changed: it {cause}.")),
        );
    }

    /// A button that takes a value away, if there is one.
    pub fn reset_button(&mut self, ui: &mut Ui, name: &str, is_set: bool, edit: Option<GameEdit>) {
        let button =
            |ui: &mut Ui| widgets::icon_button(ui, Icon::RotateCcw, &format!("Reset {name}"));
        let is_clicked = is_set && button(ui).clicked();
        if let Some(edit) = edit.filter(|_| is_clicked) {
            self.edit(&step("Reset", name), edit);
        }
    }

    fn reset_key(&mut self, ui: &mut Ui, name: &str, key: &Key) {
        let is_set = self.game.value(key).is_some();
        self.reset_button(ui, name, is_set, Some(setting(key, None)));
    }

    fn text(&mut self, ui: &mut Ui, row: &Row, key: &Key) {
        // Two parts of the game may have the same word.
        let name = (row.heading).map_or(row.label.clone(), |it| format!("{} ({it})", row.label));
        ui.horizontal_top(|ui| {
            let current = self.game.text(key).unwrap_or_default();
            let entered = before_buttons(ui, 1, |ui| match key.holds {
                KeyType::LongText => widgets::hinted_paragraph(ui, "text", current, key.default),
                _ => widgets::hinted_text(ui, "text", current, key.default),
            });
            let widget = entered.response.accessible_name(&name);
            if let Some(text) = entered.value {
                self.adjust(&widget, row, key, text);
            }
            if !key.default.is_empty() {
                self.reset_key(ui, &name, key);
            }
        });
    }

    fn color(&mut self, ui: &mut Ui, row: &Row, key: &Key) {
        ui.horizontal(|ui| {
            let mut rgb = previews::rgb(&self.game, key);
            let swatch = ui.color_edit_button_srgb(&mut rgb);
            let swatch = swatch.accessible_name(format!("Pick {}", row.label));
            if swatch.changed() {
                let [red, green, blue] = rgb;
                self.adjust(
                    &swatch,
                    row,
                    key,
                    format!("#{red:02x}{green:02x}{blue:02x}"),
                );
            }
            let current = self.game.text(key).unwrap_or(key.default);
            let field = |ui: &mut Ui| widgets::hinted_text(ui, "text", current, key.default);
            let entered = ui.allocate_ui(vec2(84.0, ROW_HEIGHT), field).inner;
            let widget = entered.response.accessible_name(&row.label);
            if let Some(text) = entered.value {
                // Palettes are often listed without the sign.
                let digits = text.trim().trim_start_matches('#');
                let sign = if digits.is_empty() { "" } else { "#" };
                self.adjust(&widget, row, key, format!("{sign}{digits}"));
            }
            self.reset_key(ui, &row.label, key);
        });
    }

    fn choice(&mut self, ui: &mut Ui, row: &Row, key: &Key, words: &[&str]) {
        ui.horizontal(|ui| {
            let current = self.game.text(key).unwrap_or(key.default).to_owned();
            for &word in words {
                let button = Button::selectable(word == current, word.replace('_', " "));
                if ui.add(button.frame_when_inactive(true)).clicked() && word != current {
                    let value = Some(KeyValue::Text(word.into()));
                    self.edit(&step("Set", &row.label), setting(key, value));
                }
            }
            self.reset_key(ui, &row.label, key);
        });
    }

    /// The chosen words in their order, each a button that takes it out, and a menu of the rest.
    fn choices(&mut self, ui: &mut Ui, row: &Row, key: &Key, words: &[&str]) {
        let before = Vec::from_iter(self.game.list(key).into_iter().map(str::to_owned));
        let mut list = before.clone();
        ui.horizontal_wrapped(|ui| {
            list.retain(|word| {
                let chip = ui.button(format!("{word}  {}", Icon::X.unicode()));
                let name = format!("Take {word} out of {}", row.label);
                !chip.accessible_name(name).clicked()
            });
            let rest = words
                .iter()
                .filter(|word| before.iter().all(|it| it != *word));
            let rest = Vec::from_iter(rest);
            if !rest.is_empty() {
                let add = widgets::icon_button(ui, Icon::Plus, &format!("Add to {}", row.label));
                egui::Popup::menu(&add).show(|ui| {
                    let chosen = rest.into_iter().filter(|word| ui.button(**word).clicked());
                    list.extend(chosen.map(ToString::to_string));
                });
            }
            self.reset_key(ui, &row.label, key);
        });
        if list != before {
            let edit = setting(key, Some(KeyValue::List(list)));
            self.edit(&step("Set", &row.label), edit);
        }
    }

    fn folders(&mut self, ui: &mut Ui, row: &Row, key: &Key) {
        let before = Vec::from_iter(self.game.list(key).into_iter().map(str::to_owned));
        let mut list = before.clone();
        list.retain(|folder| {
            let line = ui.horizontal(|ui| {
                let remove = widgets::icon_button(ui, Icon::X, &format!("Take out {folder}"));
                ui.add(Label::new(folder).truncate());
                remove.clicked()
            });
            !line.inner
        });
        if list != before {
            let value = (!list.is_empty()).then_some(KeyValue::List(list));
            self.edit(&step("Set", &row.label), setting(key, value));
        }
        if ui.button("Add a Folder…").clicked() {
            *self.chooser = Some(Chooser::new(self.workspace, Target::Key(key.clone()), None));
        }
    }

    fn panel_button(&mut self, ui: &mut Ui, id: PanelId) {
        if ui.button(format!("Open the {} Panel", id.label)).clicked() {
            self.workspace.layout.reveal(id);
            self.closes = true;
        }
    }

    /// The game's own view, which a level may overrule.
    fn view(&mut self, ui: &mut Ui) {
        let tile_height = (self.workspace.level()).map_or(32.0, |level| level.tile_size()[1]);
        ui.horizontal(|ui| {
            for (name, label) in [("view_width", "View width"), ("view_height", "View height")] {
                let Some(key) = tuning::key(name) else {
                    continue;
                };
                let written = self.game.tuning().iter().find(|it| it.key == name);
                let written = written.and_then(|it| key.parse(&it.value).ok());
                let side = written.unwrap_or(key.default_in(Preset::default(), tile_height));
                let field = |ui: &mut Ui| inputs::number(ui, side.into(), key.min..=key.max, "px");
                let changed = ui.allocate_ui(vec2(84.0, ROW_HEIGHT), field).inner;
                let widget = changed.widget.accessible_name(label).on_hover_text(label);
                if let Some(side) = changed.value {
                    let (key, value) = (name.into(), Some(side.round().into()));
                    let edit = Edit::new(self.game.path(), GameEdit::SetTuning { key, value });
                    self.workspace
                        .adjust(&widget, &step("Set", label), vec![edit]);
                }
                if name == "view_width" {
                    ui.weak("×");
                }
            }
        });
    }

    fn mark(&mut self, ui: &mut Ui, row: &Row) {
        let flag = inputs::flag(ui, (self.game.format() >= FORMAT).into());
        flag.widget.accessible_name(&row.label);
        match flag.value {
            Some(true) => self.workspace.add_mark(),
            Some(false) => self.edit("Turn off mechanics", GameEdit::SetMark { on: false }),
            None => {}
        }
    }

    fn renamed(&self, ui: &mut Ui) {
        let levels = self.game.levels().iter();
        let renames = levels.flat_map(|level| {
            let former = self.game.former_paths(level);
            former.map(move |former| format!("{former} is now {level}"))
        });
        let lines = Vec::from_iter(renames).join("\n");
        ui.add_space(3.0);
        ui.weak(if lines.is_empty() { "None" } else { &lines });
    }
}
