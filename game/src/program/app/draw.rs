//! Draws a frame from back to front: the level, what is written on it, the menu, the curtain.

use egui::accesskit::Role;
use egui::{CursorIcon, Id, Rect, Sense, Ui, WidgetInfo};
use jumpline_level::game_file::Word;
use jumpline_physics::TICKS_PER_SECOND;

use super::App;
use crate::controls::Device;
use crate::program::hud;
use crate::program::pages::Page;
use crate::program::ui::{self, Canvas, Cursor};
use crate::view::{self, Shown};

const MENU_FADE_SECONDS: f32 = 0.12;
/// The second half of a double click must not answer the question that the first half raised.
const QUESTION_DEAF_SECONDS: f32 = 0.5;
const POINTER_REST_SECONDS: f32 = 1.5;

impl App {
    pub(super) fn draw(&mut self, ui: &Ui) {
        let (painter, window) = (ui.painter(), ui.max_rect());
        let scaling = self.profile.save.settings.scaling();
        let shown = (self.session.as_mut()).map(|session| session.paint(painter, window, scaling));
        let picture = shown.as_ref().map_or(window, |shown| shown.rect);
        let canvas = Canvas::new(
            painter.clone(),
            room_for_menus(ui, picture),
            &self.game.face,
        )
        .for_text(&self.own_words);
        let whole_window = Canvas::new(painter.clone(), window, &self.game.face);
        if let Some(shown) = &shown {
            self.draw_over_level(ui, &canvas, shown);
            self.follow_pointer(ui, shown);
            self.tap_text_box(ui, &canvas);
        }
        if let Some(page) = self.page() {
            let shade = if *page == Page::Title { 0.25 } else { 0.6 };
            canvas.fill(canvas.bounds(), canvas.colors().dark.gamma_multiply(shade));
            self.draw_map(ui, &canvas);
            self.draw_menu(ui, &canvas);
        } else if self.controls.device() == Device::Touch {
            (self.overlay(window)).draw(painter, canvas.colors(), self.controls.held().buttons);
        }
        self.transition.draw(&whole_window);
        if let Some((text, seconds_left)) = &self.notice {
            ui::toast(&canvas.faded(*seconds_left), text);
        }
    }

    fn draw_over_level(&self, ui: &Ui, canvas: &Canvas, shown: &Shown) {
        let (Some(session), Some(attempt)) = (&self.session, &self.attempt) else {
            return;
        };
        if self.debug {
            let rate = self.mean_frame_seconds.recip();
            view::debug_overlay(ui.painter(), shown, &session.stage, &session.state, rate);
        } else if self.menus.is_empty() {
            let figures = hud::figures(session.score(), self.speed());
            view::hud::draw(canvas, &session.stage, session.scene.director(), &figures);
            let seconds = session.age() as f32 / TICKS_PER_SECOND as f32;
            hud::caption(canvas, self.game.level_name(attempt.level), seconds);
        }
    }

    /// A click or a tap on the text box turns its page.
    fn tap_text_box(&mut self, ui: &Ui, canvas: &Canvas) {
        let is_playing = self.is_playing();
        if let Some(session) = self.session.as_mut().filter(|_| is_playing)
            && let Some(speech) = session.scene.director().speech()
        {
            let rect = canvas.on_screen(view::text_box::place(canvas, &session.stage, speech));
            let response = ui.interact(rect, Id::unique("text box"), Sense::CLICK);
            response
                .widget_info(|| WidgetInfo::labeled(Role::Label, true, speech.lines().join(" ")));
            if response.clicked() {
                session.scene.turn_page();
            }
        }
    }

    /// The pointer aims in a blob level, and in the others gets out of the way.
    fn follow_pointer(&mut self, ui: &Ui, shown: &Shown) {
        let session = self.session.as_ref().filter(|_| self.is_playing());
        let pointer = ui.input(|input| input.pointer.clone());
        // A tap on a trackpad is down and up again within one frame.
        let is_pushed = pointer.primary_down() || pointer.primary_pressed();
        let held_at = pointer.latest_pos().filter(|_| is_pushed);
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
        hud::hint(&canvas, hint);
        if map.show(ui, &canvas, menu.age) {
            self.back();
        }
    }

    fn draw_menu(&mut self, ui: &Ui, canvas: &Canvas) {
        let Some(sheet) = self.page().and_then(|page| self.pages().sheet(page)) else {
            return;
        };
        let can_go_back = self.can_go_back();
        let Some(menu) = self.menus.last_mut() else {
            return;
        };
        let canvas = canvas.faded(menu.age / MENU_FADE_SECONDS);
        let clicked = sheet.show(ui, &canvas, &mut menu.cursor);
        let hint: &[Word] = match (self.controls.device(), can_go_back) {
            (Device::Touch, _) => &[],
            _ if matches!(menu.page, Page::Rebinding(_)) => &[Word::HintKeysCancel],
            (Device::Keyboard, true) => &[Word::HintKeysChoose, Word::HintKeysBack],
            (Device::Keyboard, false) => &[Word::HintKeysChoose],
            (Device::Pad, true) => &[Word::HintPadChoose, Word::HintPadBack],
            (Device::Pad, false) => &[Word::HintPadChoose],
        };
        hud::hint(&canvas, hint);
        let is_deaf = menu.page == Page::Restarting && menu.age < QUESTION_DEAF_SECONDS;
        if is_deaf && clicked.is_some() {
            menu.cursor = Cursor::default();
        } else if let Some(choice) = clicked.filter(|_| !self.transition.is_closing()) {
            self.choose(choice);
        }
    }
}

/// Menus stay on the picture, unless that is too small to read them on.
fn room_for_menus(ui: &Ui, picture: Rect) -> Rect {
    let fit = (picture.size() * ui.pixels_per_point() / ui::SIZE).min_elem();
    if fit > 0.99 { picture } else { ui.max_rect() }
}
