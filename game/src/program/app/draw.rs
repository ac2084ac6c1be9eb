//! Draws a frame from back to front: the level, what is written on it, the menu, the curtain.

use egui::accesskit::Role;
use egui::{CursorIcon, Id, Rect, Sense, Ui, WidgetInfo};
use jumpline_level::game_file::Word;
use jumpline_physics::TICKS_PER_SECOND;

use super::App;
use crate::controls::{ControlNames, Device};
use crate::program::hud;
use crate::program::pages::{MenuCommand, Page};
use crate::program::touch::TouchButtons;
use crate::program::ui::{self, Canvas, Choice, Sheet};
use crate::view::{self, Scaling, Shown};

const MENU_FADE_SECONDS: f32 = 0.12;
const POINTER_REST_SECONDS: f32 = 1.5;

impl App {
    pub(super) fn draw(&mut self, ui: &Ui) {
        let (window, face) = (ui.max_rect(), self.game.face.clone());
        let is_touched = self.controls.device() == Device::Touch;
        let buttons = (is_touched && self.attempt.is_some()).then(|| {
            self.update_touch_needs();
            self.touch_buttons(window)
        });
        let shown = self.paint_level(
            ui,
            buttons.as_ref().map_or(window, |it| it.room_for_picture()),
        );
        self.picture = shown.map_or(window, |shown| shown.rect);
        buttons.iter().for_each(|it| it.draw_deck(ui, &face));
        let whole_window = Canvas::new(ui.painter().clone(), window, &face);
        let canvas = match is_touched || self.is_handheld {
            true => whole_window.clone().for_fingers(),
            false => Canvas::new(
                ui.painter().clone(),
                room_for_menus(ui, self.picture),
                &face,
            ),
        };
        if let Some(shown) = &shown {
            self.draw_over_level(ui, &canvas, shown, buttons.as_ref());
            self.follow_pointer(ui, shown, buttons.as_ref());
        }
        if let Some(page) = self.page() {
            let shade = if *page == Page::Title { 0.25 } else { 0.6 };
            canvas.fill(canvas.bounds(), canvas.colors().dark.gamma_multiply(shade));
            self.draw_map(ui, &canvas);
            self.draw_menu(ui, &canvas);
        } else if let Some(buttons) = &buttons {
            buttons.draw(ui, &face, &self.fingers);
        }
        self.transition.draw(&whole_window);
        if let Some((text, seconds_left)) = &self.notice {
            ui::toast(ui, &canvas.faded(*seconds_left), text);
        }
    }

    fn paint_level(&mut self, ui: &Ui, room: Rect) -> Option<Shown> {
        let scaling = match (self.is_handheld, &self.attempt) {
            (true, Some(_)) => Scaling::Expand,
            (true, None) => Scaling::Cover,
            (false, _) => self.profile.save.settings.scaling(),
        };
        let session = self.session.as_mut()?;
        let names = ControlNames::new(&self.controls, &self.game.face, session.is_aimed());
        session.scene.set_control_names(names);
        Some(session.paint(ui.painter(), room, scaling))
    }

    fn draw_over_level(
        &mut self,
        ui: &Ui,
        canvas: &Canvas,
        shown: &Shown,
        buttons: Option<&TouchButtons>,
    ) {
        let speed = self.speed();
        let (Some(session), Some(attempt)) = (&mut self.session, &self.attempt) else {
            return;
        };
        if self.debug {
            let rate = self.mean_frame_seconds.recip();
            return view::debug_overlay(ui.painter(), shown, &session.stage, &session.state, rate);
        } else if !self.menus.is_empty() {
            return;
        }
        let clear_of = |room: fn(&TouchButtons) -> Rect| {
            buttons.map_or_else(|| canvas.clone(), |it| canvas.over(room(it)))
        };
        let (canvas, speech_canvas) = (
            clear_of(TouchButtons::room_for_hud),
            clear_of(TouchButtons::room_for_speech),
        );
        let (director, stage) = (session.scene.director(), &session.stage);
        view::hud::draw(
            &canvas,
            stage,
            director,
            &hud::figures(session.score(), speed),
        );
        let seconds = session.age() as f32 / TICKS_PER_SECOND as f32;
        hud::caption(&canvas, stage, self.game.level_name(attempt.level), seconds);
        if let Some(speech) = director.speech() {
            let rect = speech_canvas.on_screen(view::text_box::draw(&speech_canvas, stage, speech));
            let response = ui.interact(rect, Id::unique("text box"), Sense::CLICK);
            response
                .widget_info(|| WidgetInfo::labeled(Role::Label, true, speech.lines().join(" ")));
            if response.clicked() {
                session.scene.turn_page();
            }
        }
    }

    /// The pointer or a finger aims in a blob level. In the others, the pointer gets out of the way.
    fn follow_pointer(&mut self, ui: &Ui, shown: &Shown, buttons: Option<&TouchButtons>) {
        let session = self.session.as_ref().filter(|_| self.is_playing());
        let pointer = ui.input(|input| input.pointer.clone());
        // A tap on a trackpad is down and up again within one frame.
        let is_pushed = pointer.primary_down() || pointer.primary_pressed();
        let held_at = match buttons {
            Some(buttons) if self.fingers.are_down() => self.fingers.on_picture(buttons),
            _ => (pointer.latest_pos()).filter(|_| is_pushed && !self.fingers.is_pointer_stuck),
        };
        let player = session.map(|session| shown.to_screen(session.state.position().px()));
        let aim = held_at
            .zip(player)
            .map(|(held_at, player)| held_at - player);
        self.controls.aim_away_from(aim);
        let resting = pointer.time_since_last_movement() > POINTER_REST_SECONDS;
        if resting && session.is_some_and(|session| !session.is_aimed()) {
            self.context.set_cursor_icon(CursorIcon::None);
        }
    }

    fn draw_map(&mut self, ui: &Ui, canvas: &Canvas) {
        let menu = self.menus.last().filter(|menu| menu.page == Page::Map);
        let Some((menu, map)) = menu.zip(self.map.as_mut()) else {
            return;
        };
        let canvas = canvas.faded(menu.age / MENU_FADE_SECONDS);
        let hint: &[Word] = match (self.controls.device(), map.can_zoom()) {
            (Device::Touch, true) => &[Word::HintTouchMap],
            (Device::Touch, false) => &[],
            (Device::Keyboard, true) => {
                &[Word::HintKeysMove, Word::HintKeysZoom, Word::HintKeysBack]
            }
            (Device::Keyboard, false) => &[Word::HintKeysBack],
            (Device::Pad, true) => &[Word::HintPadMove, Word::HintPadZoom, Word::HintPadBack],
            (Device::Pad, false) => &[Word::HintPadBack],
        };
        draw_hint(ui, &canvas, hint);
        if map.show(ui, &canvas, menu.age, self.stray_seconds > 0.0) {
            self.choose(Choice {
                command: MenuCommand::Back,
                step: 1,
            });
        }
    }

    fn draw_menu(&mut self, ui: &Ui, canvas: &Canvas) {
        let Some(sheet) = self.page().and_then(|page| self.pages().sheet(page)) else {
            return;
        };
        let hint = self.hint(&sheet);
        let Some(menu) = self.menus.last_mut() else {
            return;
        };
        let (canvas, mut cursor) = (canvas.faded(menu.age / MENU_FADE_SECONDS), menu.cursor);
        let clicked = sheet.show(ui, &canvas, &mut cursor, !hint.is_empty());
        draw_hint(ui, &canvas, &hint);
        if clicked.is_none() || (self.stray_seconds <= 0.0 && !self.transition.is_closing()) {
            menu.cursor = cursor;
            clicked.into_iter().for_each(|choice| self.choose(choice));
        }
    }

    /// How to work a page with the device in use.
    fn hint(&self, sheet: &Sheet<MenuCommand>) -> Vec<Word> {
        let [scroll, choose, back] = match (self.controls.device(), self.page()) {
            (Device::Touch, Some(Page::Title)) => return vec![Word::HintTouchChoose],
            (Device::Keyboard, Some(Page::Rebinding(_))) => return vec![Word::HintKeysCancel],
            (Device::Touch, _) | (_, Some(Page::Rebinding(_))) => return Vec::new(),
            (Device::Keyboard, _) => [Word::HintKeysMove, Word::HintKeysChoose, Word::HintKeysBack],
            (Device::Pad, _) => [Word::HintPadMove, Word::HintPadChoose, Word::HintPadBack],
        };
        let has_more = (self.menus.last()).is_some_and(|it| it.cursor.has_more_to_read(sheet));
        let words = [
            has_more.then_some(scroll),
            Some(choose),
            self.can_go_back().then_some(back),
        ];
        words.into_iter().flatten().collect()
    }
}

fn draw_hint(ui: &Ui, canvas: &Canvas, words: &[Word]) {
    let hints = Vec::from_iter(words.iter().map(|&word| canvas.face().word(word)));
    ui::hint(ui, canvas, &hints);
}

/// Menus stay on the picture, unless that is too small to read them on.
fn room_for_menus(ui: &Ui, picture: Rect) -> Rect {
    let fit = (picture.size() * ui.pixels_per_point() / ui::SIZE).min_elem();
    if fit > 0.99 { picture } else { ui.max_rect() }
}
