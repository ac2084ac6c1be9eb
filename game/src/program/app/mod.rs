//! The running game. Each frame it reads input, lets time pass, and draws.

mod commands;
mod draw;
mod input;
#[cfg(test)]
mod tests;
mod world;

use std::fmt::Display;
use std::time::Duration;

use egui::{Context, Rect, Ui};
use jumpline_level::game_file::Word;

use super::game::Game;
use super::map::WorldMap;
use super::pages::{Destination, MenuFacts, Page};
use super::platform;
use super::save::{Profile, Score, Store};
use super::session::Session;
use super::steering::AutoRepeat;
use super::touch::Fingers;
use super::transition::Transition;
use super::ui::Cursor;
use crate::audio::Audio;
use crate::controls::{Action, Controls, Device};
use crate::face::Font;
use crate::{EventKind, Status};

const NOTICE_SECONDS: f32 = 10.0;
/// For this long after a choice, the page that it led to takes no other from the same finger.
const STRAY_PRESS_SECONDS: f32 = 0.4;
/// A pad has no button to spare for cancelling, so the question goes away.
const PAD_REBINDING_SECONDS: f32 = 5.0;
/// A thumb wanders this many points in a tap.
const TAP_SLACK: f32 = 12.0;
const FASTER: f64 = 4.0;
const SLOWER: f64 = 0.25;
/// How often a window in the background is drawn.
const IDLE_FRAME: Duration = Duration::from_millis(200);

/// What the game is connected to. Tests give it none of the real ones.
pub(super) struct Devices {
    pub(super) audio: Audio,
    pub(super) controls: Controls,
    pub(super) store: Option<Store>,
    /// Whether the screen is a phone's or a tablet's.
    pub(super) is_handheld: bool,
}

/// A page of the menus that is open.
struct OpenPage {
    page: Page,
    cursor: Cursor,
    age: f32,
}

/// The level that is being played.
struct Attempt {
    level: usize,
    best_before: Option<Score>,
}

pub(super) struct App {
    context: Context,
    game: Game,
    profile: Profile,
    audio: Audio,
    controls: Controls,
    /// Without an attempt, this is the backdrop of the menus.
    session: Option<Session>,
    attempt: Option<Attempt>,
    /// The last is the one that is shown. With none, the level runs.
    menus: Vec<OpenPage>,
    /// What [`Page::Map`] shows.
    map: Option<WorldMap>,
    transition: Transition,
    repeat: AutoRepeat,
    fingers: Fingers,
    is_handheld: bool,
    /// Where the level was last painted.
    picture: Rect,
    /// For how much longer a choice counts as a stray second press.
    stray_seconds: f32,
    /// The level is to pause as soon as a transition lets it.
    is_pause_due: bool,
    /// A message, and for how many more seconds it stays.
    notice: Option<(String, f32)>,
    /// Unknown until the platform says.
    focused: Option<bool>,
    /// Whether the window filled the screen when that was last looked at.
    full_screen: bool,
    debug: bool,
    last_frame: Option<f64>,
    mean_frame_seconds: f32,
}

impl App {
    pub(super) fn new(context: &Context, game: Game) -> Self {
        let devices = Devices {
            audio: Audio::open(&game.title()),
            controls: Controls::new(context),
            store: Store::of_game(game.id()).filter(|_| !game.is_trial),
            is_handheld: platform::is_handheld(),
        };
        Self::with_devices(context, game, devices)
    }

    fn with_devices(context: &Context, game: Game, devices: Devices) -> Self {
        let (profile, notice) = Profile::open(devices.store, &game);
        let mut app = Self {
            context: context.clone(),
            game,
            profile,
            audio: devices.audio,
            controls: devices.controls,
            session: None,
            attempt: None,
            menus: Vec::new(),
            map: None,
            transition: Transition::default(),
            repeat: AutoRepeat::default(),
            fingers: Fingers::default(),
            is_handheld: devices.is_handheld,
            picture: Rect::ZERO,
            stray_seconds: 0.0,
            is_pause_due: false,
            notice: None,
            focused: platform::FOCUS_AT_START,
            full_screen: false,
            debug: false,
            last_frame: None,
            mean_frame_seconds: 1.0 / 60.0,
        };
        app.move_to(context);
        if app.is_handheld {
            app.controls.touch(Vec::new());
        }
        let problems = (app.audio).load_sounds(&*app.game.files, app.game.file.as_ref());
        let of_face = app
            .game
            .file
            .iter()
            .flat_map(|file| crate::face::unusable_files(&app.game.files, file));
        let problems = Vec::from_iter(problems.into_iter().chain(of_face));
        let problems = problems.into_iter().map(|problem| problem.message);
        problems.chain(notice).for_each(|text| app.notify(text));
        app.controls.key_caps = app.profile.save.settings.key_caps.clone();
        app.apply_settings();
        // A browser lets a page fill the screen only when the player asks.
        if app.profile.save.settings.full_screen && cfg!(not(target_arch = "wasm32")) {
            platform::set_full_screen(context, true);
        }
        app.arrive(match app.game.is_lone_level {
            true => Destination::Level(0),
            false => Destination::Title,
        });
        app
    }

    /// Draws with `context` from now on, as after the loss of a graphics context.
    pub(super) fn move_to(&mut self, context: &Context) {
        self.context = context.clone();
        context.options_mut(|options| {
            options.zoom_with_keyboard = false;
            options.input_options.max_click_dist = TAP_SLACK;
            // No long press means anything, so a slow tap is still a tap.
            options.input_options.max_click_duration = f64::INFINITY;
        });
        if let Some(font) = Font::of(&self.game.face) {
            font.install(context);
        }
        if let Some(session) = &mut self.session {
            session.scene.forget_textures();
        }
    }

    /// What is being played and held, and where the picture is.
    #[cfg(target_arch = "wasm32")]
    pub(super) fn status(&self) -> serde_json::Value {
        let session = self.session.as_ref().filter(|_| self.attempt.is_some());
        let report = session.map(|it| crate::report_on(&it.stage, &it.state));
        let Rect { min, max } = self.picture;
        serde_json::json!({
            "level": report.and_then(|it| it.parse::<serde_json::Value>().ok()),
            "held": self.controls.held().to_string(),
            "picture": [min.x, min.y, max.x, max.y],
        })
    }

    pub(super) fn frame(&mut self, ui: &Ui) {
        let now = ui.input(|input| input.time);
        let elapsed = now - self.last_frame.replace(now).unwrap_or(now);
        let elapsed = Duration::try_from_secs_f64(elapsed).unwrap_or_default();
        self.read_input(ui, elapsed.as_secs_f32());
        self.play(elapsed);
        self.follow_journey();
        self.animate(elapsed.as_secs_f32());
        self.follow_full_screen();
        self.draw(ui);
        match self.focused {
            Some(false) if !self.is_playing() => self.context.request_repaint_after(IDLE_FRAME),
            _ => self.context.request_repaint(),
        }
    }

    fn is_playing(&self) -> bool {
        self.menus.is_empty() && !self.transition.is_closing()
    }

    /// How fast the level runs, where 1 is real time.
    fn speed(&self) -> f64 {
        let paced = self.session.as_ref().is_some_and(Session::is_aimed);
        let pace = [(Action::Faster, FASTER), (Action::Slower, SLOWER)]
            .into_iter()
            .find(|&(action, _)| paced && self.controls.is_held(action));
        self.profile.save.settings.speed() * pace.map_or(1.0, |(_, pace)| pace)
    }

    fn play(&mut self, elapsed: Duration) {
        let (playing, speed) = (self.is_playing(), self.speed());
        let Some(session) = &mut self.session else {
            return;
        };
        if !playing {
            self.controls.forget_taps();
            if self.attempt.is_none() || session.is_finished() {
                session.advance(elapsed);
            }
            return;
        }
        let aimed = session.is_aimed();
        session.clock.set_speed(speed);
        self.controls.feed(&mut session.clock, aimed);
        let (events, sounds) = session.advance(elapsed);
        self.audio.hear(&sounds);
        let (score, status) = (session.score(), session.state.status());
        let finished = session.is_finished();
        if (events.iter()).any(|event| matches!(event.kind, EventKind::Won)) {
            self.record(score);
        }
        if finished {
            let best_before = self.attempt.as_ref().and_then(|run| run.best_before);
            self.stray_seconds = STRAY_PRESS_SECONDS;
            self.open(match status {
                Status::Won => Page::Results { score, best_before },
                _ => Page::Lost,
            });
        }
    }

    fn record(&mut self, score: Score) {
        if let (Some(attempt), true) = (&mut self.attempt, self.game.keeps_progress()) {
            let key = &self.game.levels[attempt.level].key;
            attempt.best_before = self.profile.record(key, score);
            self.write_save();
        }
    }

    fn animate(&mut self, seconds: f32) {
        self.mean_frame_seconds += (seconds - self.mean_frame_seconds) * 0.05;
        if let Some(menu) = self.menus.last_mut() {
            menu.age += seconds;
            let is_for_pad = self.controls.device() == Device::Pad;
            if matches!(menu.page, Page::Rebinding(_))
                && is_for_pad
                && menu.age > PAD_REBINDING_SECONDS
            {
                self.back();
            }
        }
        if self.is_playing() {
            self.stray_seconds = 0.0;
        } else if !self.transition.is_closing() {
            self.stray_seconds -= seconds;
        }
        self.notice.take_if(|(_, seconds_left)| {
            *seconds_left -= seconds;
            *seconds_left < 0.0
        });
        if let Some(destination) = self.transition.advance(seconds) {
            self.arrive(destination);
            // The time spent loading is not owed to the new level.
            self.last_frame = None;
        }
    }

    /// The setting follows the window, since a window manager or a browser may refuse or undo it.
    fn follow_full_screen(&mut self) {
        let actual = platform::is_full_screen(&self.context);
        let changed = actual != std::mem::replace(&mut self.full_screen, actual);
        if changed && actual != self.profile.save.settings.full_screen {
            self.profile.save.settings.full_screen = actual;
            self.write_save();
        }
    }

    fn apply_settings(&mut self) {
        let settings = &self.profile.save.settings;
        self.audio.set_volumes(settings.volumes());
        self.controls.bindings = settings.bindings.clone();
    }

    fn write_save(&mut self) {
        self.profile.save.settings.key_caps = self.controls.key_caps.clone();
        if let Err(error) = self.profile.write() {
            self.notify(self.game.face.phrase(Word::SaveFailed, &[&error]));
        }
    }

    fn notify(&mut self, text: impl Display) {
        platform::log(&text);
        self.notice = Some((text.to_string(), NOTICE_SECONDS));
    }

    fn pages(&self) -> MenuFacts<'_> {
        MenuFacts {
            game: &self.game,
            save: &self.profile.save,
            controls: &self.controls,
            level: self.attempt.as_ref().map(|attempt| attempt.level),
            is_in_world: self.journey().is_some(),
            is_full_screen: self.full_screen,
            is_handheld: self.is_handheld,
        }
    }

    fn page(&self) -> Option<&Page> {
        self.menus.last().map(|menu| &menu.page)
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.frame(ui);
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        egui::Color32::BLACK.to_normalized_gamma_f32()
    }
}
