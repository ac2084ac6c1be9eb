//! Sends each key, button and touch to the level or to the menu.

use egui::{Event, Key, Rect, Ui};

use super::App;
use crate::Status;
use crate::controls::{Action, Control, Device, PadButton};
use crate::program::pages::Page;
use crate::program::steering;
use crate::program::touch::{Needs, TouchButtons};
use crate::program::ui::Steer;

/// A player who is still hammering the jump key should not skip the results.
const RESULTS_DEAF_SECONDS: f32 = 0.3;

impl App {
    pub(super) fn read_input(&mut self, ui: &Ui, seconds: f32) {
        let mut events = ui.input(|input| input.events.clone());
        let is_touched = events.iter().any(|it| matches!(it, Event::Touch { .. }));
        if is_touched || self.controls.device() == Device::Touch {
            self.update_touch_needs();
        }
        let buttons = self.touch_buttons(ui.max_rect());
        if self.fingers.note(&events, &buttons, &mut self.controls) {
            self.pause();
        }
        for event in &events {
            match *event {
                Event::WindowFocused(true) => self.focused = Some(true),
                Event::WindowFocused(false) if self.focused.is_some() => {
                    self.focused = Some(false);
                    self.is_pause_due = true;
                }
                _ => {}
            }
        }
        self.controls.take_keys(&mut events);
        let alt = ui.input(|input| input.modifiers.alt);
        for control in self.controls.take_presses() {
            // A pad goes on talking to a window in the background.
            let overheard = control.device() == Device::Pad && self.focused == Some(false);
            if !overheard && !self.transition.is_closing() {
                self.press(control, alt);
            }
        }
        if let Some(steer) = self.repeat.next(&self.controls, seconds) {
            self.steer(steer);
        }
        if !self.transition.is_closing() && std::mem::take(&mut self.is_pause_due) {
            self.pause();
        }
    }

    pub(super) fn update_touch_needs(&mut self) {
        if let Some(session) = self.session.as_mut().filter(|_| self.attempt.is_some()) {
            session.touch_needs.update(&session.stage, &session.state);
        }
    }

    pub(super) fn touch_buttons(&self, window: Rect) -> TouchButtons {
        let none = Needs::default();
        TouchButtons::new(
            window,
            self.session.as_ref().map_or(&none, |it| &it.touch_needs),
        )
    }

    fn pause(&mut self) {
        if self.is_playing() {
            self.note_bookmark();
            self.open(Page::Paused);
        }
    }

    fn press(&mut self, control: Control, alt: bool) {
        let is_for_menu = self.page().is_some() && steering::menu_key(control).is_some();
        let action = match control {
            _ if is_for_menu => None,
            Control::Key(Key::Escape) => Some(Action::Pause),
            _ => self.controls.bindings.action(control),
        };
        match (control, action, self.page()) {
            (Control::Key(Key::Enter), ..) if alt => self.toggle_full_screen(),
            (_, _, Some(&Page::Rebinding(action))) => {
                let is_stray =
                    self.stray_seconds > 0.0 && steering::menu_key(control) == Some(Steer::Confirm);
                match control {
                    _ if is_stray => {}
                    Control::Key(Key::Escape | Key::Enter) => self.back(),
                    _ => self.rebind(action, control),
                }
            }
            (Control::Key(Key::F3), ..) => self.debug ^= true,
            (Control::Key(Key::F11), ..) => self.toggle_full_screen(),
            (_, Some(Action::Pause), None) => self.pause(),
            (_, Some(Action::Pause), Some(Page::Paused | Page::Map)) => self.back(),
            (_, Some(Action::Restart), None | Some(Page::Paused | Page::Lost)) => self.restart(),
            (_, Some(Action::Restart), Some(Page::Results { .. })) => self.restart(),
            (_, _, Some(_)) => {
                if let Some(steer) = steering::steer(control, &self.controls) {
                    if matches!(steer, Steer::Confirm | Steer::Back) {
                        self.controls.spend(control);
                    }
                    self.repeat.begin(control, steer);
                    self.steer(steer);
                }
            }
            (Control::Key(Key::Enter) | Control::Pad(PadButton::North), None, None) => {
                if let Some(session) = &mut self.session {
                    session.scene.turn_page();
                }
            }
            (_, _, None) => {}
        }
    }

    fn steer(&mut self, steer: Steer) {
        match steer {
            Steer::Confirm if self.stray_seconds > 0.0 => return,
            // A player who steers has seen the page.
            _ => self.stray_seconds = 0.0,
        }
        if self.page() == Some(&Page::Map)
            && let Some(map) = &mut self.map
        {
            return match steer {
                Steer::Back => self.back(),
                _ => map.steer(steer),
            };
        }
        let Some(sheet) = self.page().and_then(|page| self.pages().sheet(page)) else {
            return;
        };
        let over = (self.session.as_ref()).is_some_and(|run| run.state.status() != Status::Playing);
        let Some(menu) = self.menus.last_mut() else {
            return;
        };
        if over && menu.age < RESULTS_DEAF_SECONDS {
            return;
        }
        let row = menu.cursor.row;
        match menu.cursor.steer(&sheet, steer) {
            Some(choice) => self.choose(choice),
            None if steer == Steer::Back => self.back(),
            None if menu.cursor.row != row => self.audio.play("menu_move"),
            None => {}
        }
    }
}
