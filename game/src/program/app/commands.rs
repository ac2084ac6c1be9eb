//! Getting from one page or level to another.

use egui::ViewportCommand;
use jumpline_level::game_file::Word;

use super::{App, Attempt, OpenPage, STRAY_PRESS_SECONDS};
use crate::controls::{Action, Bindings, Control, Device};
use crate::program::credits;
use crate::program::journey::Journey;
use crate::program::pages::{Destination, MenuCommand, Page};
use crate::program::platform;
use crate::program::session::Session;
use crate::program::settings::Settings;
use crate::program::ui::{Choice, Cursor};
use crate::task::Task;
use crate::{Stage, Status};

const REMARK_SECONDS: f32 = 4.0;

impl App {
    pub(super) fn choose(&mut self, Choice { command, step }: Choice<MenuCommand>) {
        if !command.stays_on_page() {
            self.stray_seconds = STRAY_PRESS_SECONDS;
        }
        match command {
            MenuCommand::ToggleFullScreen => self.toggle_full_screen(),
            MenuCommand::Go(destination) => self.transition.begin(destination),
            MenuCommand::Back => self.back(),
            MenuCommand::OpenLevels => self.open_levels(self.pages().next_level()),
            MenuCommand::OpenMap => self.open_map(),
            MenuCommand::Restart => self.restart(),
            MenuCommand::OpenSettings => self.open(Page::Settings),
            MenuCommand::OpenControls => self.open(Page::Controls),
            MenuCommand::OpenCredits => self.open(Page::Credits(0)),
            MenuCommand::TurnCredits => self.turn_credits(step),
            MenuCommand::Rebind(action) => {
                // A pad's buttons are all there to be bound, so none may seem to choose Cancel.
                let row = usize::from(self.controls.device() == Device::Pad);
                self.open_at(Page::Rebinding(action), row);
            }
            MenuCommand::AskToErase => self.open(Page::Erasing),
            MenuCommand::Adjust(setting) => self.change(|settings| settings.adjust(setting, step)),
            MenuCommand::ResetControls => {
                self.change(|settings| settings.bindings = Bindings::default())
            }
            MenuCommand::Erase => {
                self.profile.erase_progress();
                self.write_save();
                self.transition.begin(Destination::Title);
            }
            MenuCommand::Quit => self.context.send_viewport_cmd(ViewportCommand::Close),
        }
        self.audio.play("menu_select");
    }

    fn change(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.profile.save.settings);
        self.apply_settings();
        self.write_save();
    }

    pub(super) fn toggle_full_screen(&self) {
        platform::set_full_screen(&self.context, !self.full_screen);
    }

    /// Gives an action a control, or says why not. It also says what that did to another action.
    pub(super) fn rebind(&mut self, action: Action, control: Control) {
        let face = self.game.face.clone();
        if !control.can_be_bound() {
            self.notice = Some((face.word(Word::KeyRefused).to_owned(), REMARK_SECONDS));
            return;
        }
        let robbed = self.profile.save.settings.bindings.rebind(action, control);
        self.apply_settings();
        self.notice = robbed.map(|other| {
            let names = self.controls.names(other, control.device(), &face);
            let remark = face.phrase(Word::ControlMoved, &[&face.word(other.label()), &names]);
            (remark, REMARK_SECONDS)
        });
        self.write_save();
        self.back();
    }

    pub(super) fn open(&mut self, page: Page) {
        self.open_at(page, 0);
    }

    fn turn_credits(&mut self, step: i8) {
        let count = credits::pages(&self.game.face).len().max(1);
        if let Some(Page::Credits(page)) = self.menus.last_mut().map(|menu| &mut menu.page) {
            *page = (*page + count).saturating_add_signed(step.into()) % count;
        }
    }

    fn open_levels(&mut self, level: usize) {
        self.open_at(Page::Levels, level);
    }

    fn open_at(&mut self, page: Page, row: usize) {
        self.menus.push(OpenPage {
            page,
            cursor: Cursor::on(row),
            age: 0.0,
        });
    }

    /// Closes the page, unless there is nothing to go back to.
    pub(super) fn back(&mut self) {
        if self.can_go_back() {
            self.menus.pop();
        }
    }

    pub(super) fn can_go_back(&self) -> bool {
        self.menus.len() > 1 || matches!(self.page(), Some(Page::Paused | Page::Restarting))
    }

    pub(super) fn restart(&mut self) {
        let is_won = (self.session.as_ref()).is_some_and(|it| it.state.status() == Status::Won);
        if !is_won && self.journey().is_some_and(Journey::has_much_to_lose) {
            self.note_bookmark();
            self.open(Page::Restarting);
        } else if let Some(attempt) = &self.attempt {
            self.transition.begin(Destination::Afresh(attempt.level));
        }
    }

    pub(super) fn arrive(&mut self, destination: Destination) {
        match destination {
            Destination::Afresh(level) => self.forget_bookmark(level),
            _ => self.note_bookmark(),
        }
        if self.profile.is_behind() {
            self.write_save();
        }
        let last_played = self.attempt.take().map(|attempt| attempt.level);
        self.menus.clear();
        self.session = None;
        match destination {
            Destination::Level(level) | Destination::Afresh(level) => self.start_level(level),
            Destination::Title => self.open(Page::Title),
            Destination::Ending => self.open(Page::Ending),
            Destination::Levels => {
                self.open(Page::Title);
                self.open_levels(last_played.unwrap_or(0));
            }
        }
        let level = self.session.as_ref().and_then(Session::music_level);
        let music = self.game.music(level);
        if let Err(error) = self.audio.play_music(&*self.game.files, music.as_deref()) {
            self.notify(error);
        }
        if self.session.is_none() {
            self.session = self.game.opening.clone().map(Session::new);
            self.session.iter_mut().for_each(|it| it.scene.hide_signs());
        }
    }

    fn start_level(&mut self, level: usize) {
        match self.game.stage(level) {
            Ok(stage) => {
                log_problems(stage.clone());
                self.session = Some(self.session_of(level, stage));
                self.attempt = Some(Attempt {
                    level,
                    best_before: None,
                });
            }
            Err(error) => {
                platform::log(&error);
                self.open(Page::Failed(error.to_string()));
            }
        }
    }
}

/// Finding a world's problems plays a little of every room, which its start does not wait for.
fn log_problems(stage: Stage) {
    let is_world = stage.rooms().is_some();
    let log = move || stage.all_problems().for_each(platform::log);
    match is_world {
        true => _ = Task::start(log),
        false => log(),
    }
}
