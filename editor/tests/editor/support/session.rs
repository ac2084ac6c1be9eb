//! An editor with no display, in a temporary folder of its own.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::style::ScrollAnimation;
use egui::{
    Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, ViewportCommand, ViewportId,
};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, HarnessBuilder};
use jumpline::ActionId;
use jumpline::{Editor, Host, Point};
use jumpline::{Tab, Workspace};
use jumpline_level::level::Level;
use tempfile::TempDir;

use super::Memory;

const FIRST_SIZE: [f32; 2] = [1440.0, 900.0];

/// A 40x20 map of 32 px tiles whose one layer holds these `<object>` elements, with ids below 100.
pub fn map_with(objects: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="40" height="20" tilewidth="32" tileheight="32" infinite="0" nextlayerid="2" nextobjectid="100">
 <objectgroup id="1" name="Objects">
{objects}
 </objectgroup>
</map>
"#
    )
}

/// An editor of its first size, with frames of 1/60 s. Points are on the map, in pixels.
pub struct Session {
    pub harness: Harness<'static, Editor>,
    /// Stands in for the system's.
    pub clipboard: String,
    pointer: Pos2,
    modifiers: Modifiers,
    dir: TempDir,
}

impl Session {
    /// An empty map, saved as `level.tmx`.
    pub fn new() -> Self {
        Self::with_map(&map_with(""))
    }

    pub fn with_map(tmx: &str) -> Self {
        Self::with_files(&[("level.tmx", tmx.as_bytes())], "level.tmx")
    }

    /// Writes these files, and opens one of them or their folder.
    pub fn with_files(files: &[(&str, &[u8])], open: &str) -> Self {
        Self::opened(files, open, FIRST_SIZE)
    }

    /// Laid out as a real [`Window`](super::Window) is, so that it says where things are in one.
    pub fn like_a_window(tmx: &str) -> Self {
        Self::opened(
            &[("level.tmx", tmx.as_bytes())],
            "level.tmx",
            [1280.0, 720.0],
        )
    }

    fn opened(files: &[(&str, &[u8])], open: &str, size: [f32; 2]) -> Self {
        let dir = TempDir::new().unwrap();
        for (name, bytes) in files {
            super::write(&dir, name, bytes);
        }
        Self::started(dir, Some(open), size).with_its_level()
    }

    /// Starts an editor on a file of `dir`, and waits until it is open.
    pub fn editing(dir: TempDir, open: &str) -> Self {
        Self::in_dir(dir, Some(open)).with_its_level()
    }

    fn with_its_level(mut self) -> Self {
        self.wait_until(|session| {
            let refusal = session.editor().notices().next();
            assert!(
                session.workspace().tab().is_some() || refusal.is_none(),
                "{refusal:?}"
            );
            session.workspace().tab().is_some()
        });
        self.frames(2);
        self
    }

    /// [`Self::with_files`], for files that are all text.
    pub fn with_texts(files: &[(&str, &str)], open: &str) -> Self {
        let files = files.iter().map(|(name, text)| (*name, text.as_bytes()));
        Self::with_files(&Vec::from_iter(files), open)
    }

    /// No level open.
    pub fn empty() -> Self {
        Self::in_dir(TempDir::new().unwrap(), None)
    }

    /// Starts an editor in `dir`, with its own data in `.data` there. Does not wait for `open`.
    pub fn in_dir(dir: TempDir, open: Option<&str>) -> Self {
        Self::started(dir, open, FIRST_SIZE)
    }

    fn started(dir: TempDir, open: Option<&str>, size: [f32; 2]) -> Self {
        Self::built(dir, open, None, Harness::builder().with_size(size))
    }

    /// As [`Self::in_dir`], with all that a designer would be shown after the runs in `memory`.
    pub fn on_a_desktop(dir: TempDir, open: Option<&str>, memory: &Memory) -> Self {
        Self::built(
            dir,
            open,
            Some(memory),
            Harness::builder().with_size(FIRST_SIZE),
        )
    }

    /// With `memory` of earlier runs, the editor starts as it does on a desktop.
    pub fn built(
        dir: TempDir,
        open: Option<&str>,
        memory: Option<&dyn eframe::Storage>,
        builder: HarnessBuilder<Editor>,
    ) -> Self {
        let host = Host {
            data_dir: Some(dir.path().join(".data")),
            start_dir: dir.path().to_owned(),
            desktop: memory.is_some(),
        };
        let path = open.map(|name| dir.path().join(name));
        // Most tests' maps have guesses, whose list would cover the Tilesets panel.
        let undisturbed = Memory([("preferences".into(), "(opens_guesses: false)".into())].into());
        let harness = builder.with_step_dt(1.0 / 60.0).build_eframe(|creation| {
            let mut editor = Editor::new(&creation.egui_ctx, host, path.as_deref());
            editor.restore(memory.unwrap_or(&undisturbed));
            editor
        });
        Self {
            harness,
            clipboard: String::new(),
            pointer: Pos2::ZERO,
            modifiers: Modifiers::NONE,
            dir,
        }
    }

    /// Ends the editor with no farewell, as a crash would, and keeps its folder.
    pub fn into_dir(self) -> TempDir {
        self.dir
    }

    pub fn dir(&self) -> &Path {
        self.dir.path()
    }

    pub fn editor(&self) -> &Editor {
        self.harness.state()
    }

    pub fn workspace(&self) -> &Workspace {
        self.editor().workspace()
    }

    pub fn tab(&self) -> &Tab {
        self.workspace().tab().expect("a level is open")
    }

    pub fn tab_mut(&mut self) -> &mut Tab {
        self.harness
            .state_mut()
            .workspace_mut()
            .tab_mut()
            .expect("a level is open")
    }

    pub fn level(&self) -> &Level {
        self.tab().level()
    }

    /// The map as it would be saved now.
    pub fn bytes(&self) -> Vec<u8> {
        self.level().map().to_bytes()
    }

    pub fn text(&self) -> String {
        String::from_utf8(self.bytes()).unwrap()
    }

    pub fn has_notice(&self, words: &str) -> bool {
        self.editor().notices().any(|it| it.contains(words))
    }

    pub fn has_problem(&self, words: &str) -> bool {
        self.editor().problems().any(|it| it.contains(words))
    }

    /// The labels of the steps that are done, oldest first.
    pub fn steps(&self) -> Vec<&str> {
        let history = self.tab().history();
        history.labels().take(history.position()).collect()
    }

    /// A save, a reload or a large preview that begins in one of these frames also ends.
    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.frame();
            while self.workspace().is_preview_deferred()
                || self.editor().files().is_busy() && !self.workspace().in_gesture()
            {
                std::thread::sleep(Duration::from_millis(1));
                self.frame();
            }
        }
    }

    fn frame(&mut self) {
        self.harness.step();
        let output = self.harness.output();
        for command in &output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
        if output.viewport_output[&ViewportId::ROOT]
            .commands
            .contains(&ViewportCommand::RequestPaste)
        {
            self.harness.event(Event::Paste(self.clipboard.clone()));
        }
    }

    /// Runs frames until something that a background job does has happened.
    #[track_caller]
    pub fn wait_until(&mut self, mut done: impl FnMut(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !done(self) {
            assert!(
                Instant::now() < deadline,
                "gave up; notices: {:?}; on screen: {:?}",
                Vec::from_iter(self.editor().notices()),
                Vec::from_iter(
                    (self.harness.query_all_by(|_| true))
                        .filter_map(|it| it.accesskit_node().label().or(it.value()))
                )
            );
            std::thread::sleep(Duration::from_millis(2));
            self.frames(1);
        }
    }

    #[track_caller]
    pub fn wait_for_label(&mut self, label: &str) {
        self.wait_until(|session| session.has_label(label));
        self.frames(3);
    }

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
