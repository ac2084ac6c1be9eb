//! Changes to tilesets, which have the whole map resolved again, and very large blocks of tiles.

use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton};
use jumpline::ActionId;

use crate::level;
use crate::window::Bench;

impl Bench {
    /// Times something that makes one step, and undoes that.
    fn undone(&mut self, act: impl FnOnce(&mut Self) -> Vec<Duration>) -> Vec<Duration> {
        let before = self.tab().history().position();
        let mut times = act(self);
        times.push(self.frame([]));
        self.undo(before);
        times
    }

    fn click_label(&mut self, label: &str) -> Vec<Duration> {
        let at = self.find(label);
        self.click_at(at)
    }

    fn drag_label(&mut self, label: &str) -> Vec<Duration> {
        let at = self.find(label);
        self.undone(|bench| bench.drag(PointerButton::Primary, at))
    }

    /// Puts down a copy of 512 by 512 cells, on every layer and with their objects.
    pub fn pasting_section(&mut self) -> Vec<Duration> {
        self.choose_layer("Ground");
        self.tap(Key::M);
        self.tab().camera.zoom = 0.02;
        self.drag_square(PointerButton::Primary, 512.0);
        self.perform(ActionId::COPY_SECTION);
        self.tab().camera.zoom = 1.0;
        self.frame([Event::Paste(self.clipboard.clone())]);
        let times = self.undone(|bench| bench.click_at(bench.editor.canvas_rect().center()));
        self.tap(Key::S);
        times
    }

    pub fn stamping(&mut self) -> Vec<Duration> {
        self.tab().camera.zoom = 0.05;
        self.capture_stamp(128.0);
        self.tab().camera.zoom = 1.0;
        self.choose_layer("Ground");
        let middle = self.editor.canvas_rect().center();
        self.undone(|bench| bench.drag(PointerButton::Primary, middle))
    }

    pub fn adding_tileset(&mut self) -> Vec<Duration> {
        self.perform(ActionId::IMPORT_TILESET);
        self.click_label("Image or .tsx");
        self.frame([Event::Key {
            key: Key::A,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::COMMAND,
        }]);
        self.key(Key::A, false);
        let path = self.tab().path().with_file_name(level::SPARE_TILESET);
        self.frame([Event::Text(path.display().to_string())]);
        self.undone(|bench| bench.click_label("Import"))
    }

    pub fn dragging_probability(&mut self) -> Vec<Duration> {
        self.capture_stamp(1.0);
        self.perform(ActionId::EDIT_TILE);
        self.drag_label("Probability")
    }

    pub fn marking_terrain(&mut self) -> Vec<Duration> {
        self.capture_stamp(1.0);
        self.perform(ActionId::EDIT_TILE);
        self.click_label("Add Terrain Set");
        self.undone(|bench| {
            bench.click_label("Edges");
            let times = bench.drag_label("Tiles of art");
            bench.tap(Key::Escape);
            times
        })
    }
}
