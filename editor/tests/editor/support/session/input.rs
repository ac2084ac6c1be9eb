//! What a designer does in a [`Session`]: keys, typing, and the pointer on controls and on the map.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::style::ScrollAnimation;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, ViewportCommand, ViewportId};
use egui_kittest::kittest::{NodeT, Queryable};
use jumpline::ActionId;
use jumpline::Point;

use super::Session;

impl Session {
    /// One frame, with this event.
    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.frames(1);
    }

    /// Does something with these modifiers held.
    pub fn with(&mut self, modifiers: Modifiers, act: impl FnOnce(&mut Self)) {
        let before = self.modifiers;
        self.set_modifiers(modifiers);
        act(self);
        self.set_modifiers(before);
    }

    fn set_modifiers(&mut self, mut modifiers: Modifiers) {
        modifiers.ctrl |= modifiers.command;
        if std::mem::replace(&mut self.modifiers, modifiers) != modifiers {
            self.send(Event::ModifiersChanged(modifiers));
        }
    }

    pub fn hold(&mut self, key: Key) {
        self.send(self.key_event(key, true));
    }

    pub fn let_go(&mut self, key: Key) {
        self.send(self.key_event(key, false));
    }

    pub fn key_event(&self, key: Key, pressed: bool) -> Event {
        match key {
            Key::X if pressed && self.modifiers.command_only() => Event::Cut,
            Key::C if pressed && self.modifiers.command => Event::Copy,
            Key::V if pressed && self.modifiers.command_only() => {
                Event::Paste(self.clipboard.clone())
            }
            _ => Event::Key {
                key,
                physical_key: Some(key),
                pressed,
                repeat: false,
                modifiers: self.modifiers,
            },
        }
    }

    pub fn key(&mut self, key: Key) {
        self.hold(key);
        self.let_go(key);
    }

    pub fn chord(&mut self, modifiers: Modifiers, key: Key) {
        self.with(modifiers, |session| session.key(key));
    }

    pub fn undo(&mut self) {
        self.chord(Modifiers::COMMAND, Key::Z);
    }

    pub fn type_text(&mut self, text: &str) {
        self.send(Event::Text(text.to_owned()));
    }

    /// Replaces what the field with this label holds, and presses Enter.
    #[track_caller]
    pub fn fill(&mut self, label: &str, text: &str) {
        self.select_field(label);
        self.type_text(text);
        self.key(Key::Enter);
    }

    /// Types over what the field with this label holds, letter by letter, and stays in it.
    #[track_caller]
    pub fn type_into(&mut self, label: &str, text: &str) {
        self.select_field(label);
        for letter in text.chars() {
            self.type_text(&letter.to_string());
        }
    }

    #[track_caller]
    pub fn select_field(&mut self, label: &str) {
        let is_field = |node: &egui_kittest::Node<'_>| {
            egui::accessibility::is_input(node.accesskit_node().role())
        };
        let field = self.harness.query_all_by_label(label).find(is_field);
        field
            .unwrap_or_else(|| panic!("no field is labelled {label:?}"))
            .focus();
        self.frames(2);
        self.chord(Modifiers::COMMAND, Key::A);
    }

    /// Drops files of the session's folder on the window, in the next frame.
    pub fn drop_files(&mut self, names: &[&str]) {
        for name in names {
            let dropped = Arc::new(Dropped(self.dir().join(name)));
            self.harness.input_mut().dropped_files.push(dropped);
        }
    }

    /// Presses the window's close button, and checks that the editor keeps it open.
    #[track_caller]
    pub fn try_to_close(&mut self) {
        let windows = &mut self.harness.input_mut().viewports;
        let window = windows.entry(ViewportId::ROOT).or_default();
        window.events.push(egui::ViewportEvent::Close);
        self.frames(1);
        let commands = &self.harness.output().viewport_output[&ViewportId::ROOT].commands;
        assert!(commands.contains(&ViewportCommand::CancelClose));
    }

    /// Runs an action, as a menu would.
    pub fn action(&mut self, action: ActionId) {
        self.harness.state_mut().workspace_mut().invoke(action);
        self.frames(3);
    }

    pub fn has_label(&self, label: &str) -> bool {
        self.harness.query_all_by_label(label).next().is_some()
    }

    /// The middle of the control with this label. Of several, it takes the last, which is on top.
    #[track_caller]
    pub fn position_of(&self, label: &str) -> Pos2 {
        let nodes = self.harness.query_all_by_label(label);
        let node =
            nodes.max_by_key(|node| egui::accessibility::is_input(node.accesskit_node().role()));
        node.unwrap_or_else(|| panic!("nothing is labelled {label:?}"))
            .rect()
            .center()
    }

    /// Brings the control with this label into view.
    #[track_caller]
    pub fn scroll_to(&mut self, label: &str) {
        let ctx = &self.harness.ctx;
        ctx.all_styles_mut(|style| style.scroll_animation = ScrollAnimation::none());
        let node = self.harness.query_all_by_label(label).last();
        node.unwrap_or_else(|| panic!("nothing is labelled {label:?}"))
            .scroll_to_me();
        self.frames(3);
    }

    /// Whether a control has its middle here, and is scrolled too far to be clicked there.
    fn is_scrolled_away(&self, middle: Pos2) -> bool {
        self.harness.ctx.viewport(|viewport| {
            let mut widgets = viewport
                .prev_pass
                .widgets
                .layers()
                .flat_map(|layer| layer.1);
            widgets.any(|it| it.rect.center() == middle && !it.interact_rect.contains(middle))
        })
    }

    /// Scrolls to the control first, if need be.
    #[track_caller]
    pub fn click_label(&mut self, label: &str) {
        if self.is_scrolled_away(self.position_of(label)) {
            self.scroll_to(label);
        }
        self.point_at(self.position_of(label));
        self.button(PointerButton::Primary, true);
        self.release();
        self.frames(2);
    }

    /// Moves the pointer to a position in the window.
    pub fn point_at(&mut self, position: Pos2) {
        self.pointer = position;
        self.send(Event::PointerMoved(position));
    }

    pub fn button(&mut self, button: PointerButton, pressed: bool) {
        self.send(Event::PointerButton {
            pos: self.pointer,
            button,
            pressed,
            modifiers: self.modifiers,
        });
    }

    pub fn move_to(&mut self, point: Point) {
        self.point_at(self.editor().to_screen(point));
    }

    pub fn hover(&mut self, point: Point) {
        self.move_to(point);
        self.frames(1);
    }

    pub fn press(&mut self, point: Point) {
        self.move_to(point);
        self.button(PointerButton::Primary, true);
    }

    pub fn release(&mut self) {
        self.button(PointerButton::Primary, false);
        self.frames(1);
    }

    /// Two clicks in a row at one place are a double click.
    pub fn click(&mut self, point: Point) {
        self.press(point);
        self.release();
    }

    pub fn right_click(&mut self, point: Point) {
        self.move_to(point);
        self.button(PointerButton::Secondary, true);
        self.button(PointerButton::Secondary, false);
        self.frames(2);
    }

    pub fn drag_in_window(&mut self, from: Pos2, to: Pos2, button: PointerButton) {
        self.point_at(from);
        self.button(button, true);
        self.point_at(from.lerp(to, 0.5));
        self.point_at(to);
        self.frames(1);
        self.button(button, false);
        self.frames(2);
    }

    pub fn drag(&mut self, from: Point, to: Point) {
        self.press(from);
        self.move_to([0, 1].map(|axis| from[axis].midpoint(to[axis])));
        self.move_to(to);
        self.release();
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}
