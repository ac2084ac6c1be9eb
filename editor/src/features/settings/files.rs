//! The fields of Game Settings that name a file.

use std::path::PathBuf;

use egui::{Button, RichText, TextEdit, Ui, vec2};
use jumpline_game::audio;
use jumpline_level::files::Disk;
use jumpline_level::game_file::{Key, KeyType};

use super::chooser::{Chooser, Target};
use super::edits::step;
use super::fields::{Form, before_buttons};
use super::rows::Row;
use crate::theme::{Icon, ROW_HEIGHT};
use crate::widgets;

impl Form<'_> {
    fn resolve(&self, written: Option<&str>) -> Option<PathBuf> {
        let written = written.filter(|it| !it.is_empty())?;
        Some(self.game.resolve(&Disk, written))
    }

    /// Shows what is `written`, or else `stand_in`, and opens the chooser when it is clicked.
    fn path_button(&mut self, ui: &mut Ui, target: Target, written: Option<&str>, stand_in: &str) {
        let current = self.resolve(written);
        let text = match written.filter(|_| current.is_some()) {
            Some(path) => RichText::new(path),
            None => RichText::new(stand_in).weak(),
        };
        let button = Button::new(text).right_text(Icon::FolderOpen.unicode().to_string());
        let button = ui.add_sized([ui.available_width(), ROW_HEIGHT], button.truncate());
        let name = format!("Choose {}", target.label());
        if button.accessible_name(name).clicked() {
            self.complaint = None;
            *self.chooser = Some(Chooser::new(self.workspace, target, current));
        }
    }

    pub fn file(&mut self, ui: &mut Ui, row: &Row, key: &Key) {
        let (game, target) = (self.game.clone(), Target::Key(key.clone()));
        let (written, reset) = (game.text(key), target.game_edit(None));
        let path = self.resolve(written);
        let music = path.as_ref().filter(|_| key.holds == KeyType::Sound);
        ui.horizontal(|ui| {
            before_buttons(ui, 1 + u8::from(music.is_some()), |ui| {
                self.path_button(ui, target, written, "Not set");
            });
            let (speaker, host) = (&mut self.media.speaker, &self.workspace.host);
            if let Some(played) =
                music.and_then(|it| speaker.music_button(ui, host, &row.label, it))
            {
                self.report(row, played);
            }
            self.reset_button(ui, &row.label, written.is_some(), reset);
        });
        if key.holds == KeyType::Sound && self.chooser.is_none() {
            let speaker = &mut self.media.speaker;
            if speaker.playing() != music.map(PathBuf::as_path) {
                speaker.stop();
            }
        }
        // A sprite that has just been made has no file until it is saved.
        let is_draft =
            |path: &PathBuf| self.workspace.documents().is_modified(path) && !path.exists();
        if let Some(path) = path.filter(|it| !is_draft(it)) {
            self.media.previews.show(ui, key.holds, &path);
        }
    }

    pub fn sound(&mut self, ui: &mut Ui, row: &Row, name: &str) {
        let (game, target) = (self.game.clone(), Target::Sound(name.into()));
        let (written, label) = (game.sound(name), target.label());
        let (path, is_silent) = (self.resolve(written), written == Some(""));
        let reset = target.game_edit(None);
        let silence = target.game_edit((!is_silent).then(String::new));
        ui.horizontal(|ui| {
            let play = |ui: &mut Ui| widgets::icon_button(ui, Icon::Play, &format!("Play {name}"));
            if ui.add_enabled(!is_silent, play).clicked() {
                let (speaker, host) = (&mut self.media.speaker, &self.workspace.host);
                let played = speaker.effect(host, name, path.as_deref());
                self.report(row, played);
            }
            let stand_in = if is_silent { "Silent" } else { "Built in" };
            before_buttons(ui, 2, |ui| self.path_button(ui, target, written, stand_in));
            let mute =
                widgets::icon_toggle(ui, Icon::VolumeX, &format!("Silence {name}"), is_silent);
            if let Some(edit) = silence.filter(|_| mute.clicked()) {
                self.edit(&step("Set", &label), edit);
            }
            self.reset_button(ui, &label, written.is_some(), reset);
        });
        if let Some(path) = path {
            self.media.previews.show(ui, KeyType::Sound, &path);
        }
    }

    pub fn new_sound(&mut self, ui: &mut Ui, row: &Row) {
        ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.new_sound).hint_text("Its name");
            let field = ui.add(field.margin(vec2(6.0, 3.0)).desired_width(160.0));
            let is_entered = field.lost_focus() && ui.input(|it| it.key_pressed(egui::Key::Enter));
            field.accessible_name("Name of a new sound");
            if !(ui.button("Add a Sound…").clicked() || is_entered) {
                return;
            }
            // The chooser that opens must not take the same Enter as its answer.
            ui.input_mut(|it| it.consume_key(egui::Modifiers::NONE, egui::Key::Enter));
            let name = self.new_sound.trim().to_lowercase().replace(' ', "_");
            let is_taken =
                self.game.sound(&name).is_some() || audio::built_in_names().any(|it| it == name);
            let checked = match (name.is_empty(), is_taken) {
                (true, _) => Err("Give it a name first."),
                (_, true) => Err("There is a sound of this name already."),
                _ => Ok(()),
            };
            if checked.is_ok() {
                self.new_sound.clear();
                *self.chooser = Some(Chooser::new(self.workspace, Target::Sound(name), None));
            }
            self.report(row, checked);
        });
    }
}
