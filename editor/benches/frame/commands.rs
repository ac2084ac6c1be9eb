//! What is asked for once, and may then go on in the background.

use std::fs;
use std::time::{Duration, Instant};

use egui::{Event, Key, PointerButton, Pos2};

use crate::gestures::click;
use crate::window::Bench;
use jumpline::ActionId;

/// Does something, and gives the time of each frame until it is done.
type Command = fn(&mut Bench) -> Vec<Duration>;

pub const ALL: [(&str, Command); 15] = [
    ("nudging one object", |bench| {
        bench.edit(1, ActionId::NUDGE_RIGHT)
    }),
    ("deleting one object", |bench| {
        bench.edit(1, ActionId::DELETE)
    }),
    ("duplicating 100 objects", |bench| {
        bench.edit(100, ActionId::DUPLICATE)
    }),
    ("hiding a layer", |bench| {
        bench.edit(0, ActionId::SHOW_OR_HIDE_LAYER)
    }),
    ("filling with terrain", Bench::filling),
    ("resizing the map", Bench::resizing),
    ("pasting a section", Bench::pasting_section),
    ("stamping 128x128 tiles", Bench::stamping),
    ("adding a tileset", Bench::adding_tileset),
    ("dragging a tile's value", Bench::dragging_probability),
    ("marking terrain", Bench::marking_terrain),
    ("removing a tileset", |bench| {
        bench.edit(0, ActionId::REMOVE_TILESET)
    }),
    ("selecting everything", Bench::selecting),
    ("saving", Bench::saving),
    ("reloading", Bench::reloading),
];

impl Bench {
    pub fn perform(&mut self, action: ActionId) -> Vec<Duration> {
        self.editor.workspace_mut().invoke(action);
        self.frames_until(Self::is_idle)
    }

    /// Clicks, and gives the time of each frame until what that began is done.
    pub fn click_at(&mut self, at: Pos2) -> Vec<Duration> {
        self.frame([Event::PointerMoved(at)]);
        let clicks = [true, false].map(|it| self.frame([click(PointerButton::Primary, at, it)]));
        [&clicks[..], &self.frames_until(Self::is_idle)].concat()
    }

    fn is_idle(&mut self) -> bool {
        !self.editor.files().is_busy() && !self.editor.workspace().is_preview_deferred()
    }

    /// Runs frames until a few have gone by since `done` first held.
    fn frames_until(&mut self, done: impl Fn(&mut Self) -> bool) -> Vec<Duration> {
        let (mut times, mut after, start) = (Vec::new(), 0, Instant::now());
        while after < 10 {
            assert!(start.elapsed().as_secs() < 120, "it never ended");
            times.push(self.frame([]));
            after += usize::from(after > 0 || done(self));
        }
        times
    }

    /// An action on this many objects, and its undo.
    fn edit(&mut self, objects: usize, action: ActionId) -> Vec<Duration> {
        self.select_nearest(objects);
        self.frame([]);
        let before = self.tab().history().position();
        let mut times = self.perform(action);
        assert_eq!(self.tab().history().position(), before + 1, "it edited");
        times.extend(self.perform(ActionId::UNDO));
        times
    }

    /// Fills all the air of the map.
    fn filling(&mut self) -> Vec<Duration> {
        self.pick_terrain();
        self.tap(Key::F);
        let at = self.editor.canvas_rect().center() + egui::vec2(80.0, 80.0);
        let times = self.click_at(at);
        self.undo(0);
        self.tap(Key::S);
        times
    }

    /// Adds a column on the left, which moves every cell and object, and undoes that.
    fn resizing(&mut self) -> Vec<Duration> {
        let width = self.tab().level().map().header().width;
        self.perform(ActionId::RESIZE_LEVEL);
        self.tap(Key::Tab);
        self.tap(Key::ArrowUp);
        self.tap(Key::Enter);
        let mut times = vec![self.key(Key::Enter, true), self.key(Key::Enter, false)];
        times.extend(self.frames_until(Self::is_idle));
        assert_eq!(self.tab().level().map().header().width, width + 1);
        times.extend(self.perform(ActionId::UNDO));
        times
    }

    fn selecting(&mut self) -> Vec<Duration> {
        self.tap(Key::S);
        self.choose_layer("Objects");
        let times = self.perform(ActionId::SELECT_ALL);
        let tab = self.tab();
        assert_eq!(tab.selection.len(), tab.level().map().object_count());
        tab.selection.set([]);
        times
    }

    fn saving(&mut self) -> Vec<Duration> {
        self.select_nearest(1);
        self.perform(ActionId::NUDGE_RIGHT);
        let times = self.perform(ActionId::SAVE);
        assert!(!self.editor.title().contains('*'), "it saved");
        times
    }

    /// Another program renames a layer.
    fn reloading(&mut self) -> Vec<Duration> {
        let path = self.tab().path().to_owned();
        let tmx = fs::read_to_string(&path).expect("the level is there");
        fs::write(path, tmx.replace("Decoration", "Details")).expect("the level can be written");
        self.frames_until(|bench| {
            let mut layers = bench.tab().level().layers().iter();
            layers.any(|layer| layer.source().name == "Details")
        })
    }
}
