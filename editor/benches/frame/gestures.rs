//! What goes on for many frames: panning, painting, dragging and playing.

use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2};

use crate::level;
use crate::window::Bench;
use jumpline::ActionId;

const FRAMES: u16 = 120;
const DRAGGED: usize = 1000;

/// Does something for a while, and gives the time of each frame.
type Gesture = fn(&mut Bench) -> Vec<Duration>;

pub const ALL: [(&str, Gesture); 5] = [
    ("panning", Bench::panning),
    ("painting", Bench::painting),
    ("painting terrain", Bench::painting_terrain),
    ("dragging 1,000 objects", Bench::dragging),
    ("playing", Bench::playing),
];

impl Bench {
    /// Drags in a widening spiral, and gives the time of each frame.
    pub fn drag(&mut self, button: PointerButton, from: Pos2) -> Vec<Duration> {
        let along = |step: u16| {
            from + egui::Vec2::angled(f32::from(step) / 6.0) * (20.0 + 2.5 * f32::from(step))
        };
        self.frame([Event::PointerMoved(from)]);
        self.frame([click(button, from, true)]);
        let mut times: Vec<_> = (0..FRAMES)
            .map(|step| self.frame([Event::PointerMoved(along(step))]))
            .collect();
        times.push(self.frame([click(button, along(FRAMES - 1), false)]));
        while self.editor.workspace().is_preview_deferred() {
            times.push(self.frame([]));
        }
        times
    }

    /// Undoes the gesture that was just timed, which shows that it did edit.
    pub fn undo(&mut self, before: usize) {
        let position = self.tab().history().position();
        assert_eq!(position, before + 1, "the gesture made one step");
        self.perform(ActionId::UNDO);
    }

    fn panning(&mut self) -> Vec<Duration> {
        self.drag(PointerButton::Middle, self.editor.canvas_rect().center())
    }

    /// Right-drags over a square of the background, which makes it the stamp.
    pub fn capture_stamp(&mut self, side: f64) {
        self.tap(Key::B);
        self.choose_layer("Background");
        self.drag_square(PointerButton::Secondary, side);
    }

    /// Drags over this many cells each way, from the middle of the view.
    pub fn drag_square(&mut self, button: PointerButton, side: f64) {
        let center = self.tab().camera.center;
        let [from, to] = [0.5, side - 0.5].map(|cells| {
            self.editor
                .to_screen(center.map(|at| at + cells * level::TILE))
        });
        self.frame([Event::PointerMoved(from)]);
        self.frame([click(button, from, true)]);
        self.frame([Event::PointerMoved(to)]);
        self.frame([click(button, to, false)]);
    }

    pub fn painting(&mut self) -> Vec<Duration> {
        self.capture_stamp(3.0);
        self.choose_layer("Ground");
        let before = self.tab().history().position();
        let times = self.drag(PointerButton::Primary, self.editor.canvas_rect().center());
        self.undo(before);
        times
    }

    /// Right-clicks the terrain in the middle of the map with the terrain brush.
    pub fn pick_terrain(&mut self) {
        self.choose_layer("Ground");
        self.tap(Key::T);
        let middle = self.tab().camera.center.map(|at| at + level::TILE / 2.0);
        let at = self.editor.to_screen(middle);
        self.frame([Event::PointerMoved(at)]);
        for pressed in [true, false] {
            self.frame([click(PointerButton::Secondary, at, pressed)]);
        }
    }

    pub fn painting_terrain(&mut self) -> Vec<Duration> {
        let before = self.tab().history().position();
        self.pick_terrain();
        (0..2).for_each(|_| self.tap(Key::Equals));
        let times = self.drag(PointerButton::Primary, self.editor.canvas_rect().center());
        (0..2).for_each(|_| self.tap(Key::Minus));
        self.undo(before);
        times
    }

    fn dragging(&mut self) -> Vec<Duration> {
        self.tap(Key::S);
        let nearest = self.select_nearest(DRAGGED);
        let before = self.tab().history().position();
        let times = self.drag(
            PointerButton::Primary,
            self.editor.to_screen(nearest.center()),
        );
        self.undo(before);
        self.tab().selection.set([]);
        times
    }

    fn playing(&mut self) -> Vec<Duration> {
        self.tap(Key::F5);
        self.key(Key::ArrowRight, true);
        let times = (0..FRAMES).map(|_| self.frame([])).collect();
        let played = self.editor.playtest().recording();
        assert!(
            played.is_some_and(|played| played.start().position().x < played.last().position().x),
            "the player ran to the right"
        );
        self.key(Key::ArrowRight, false);
        self.tap(Key::Escape);
        times
    }
}

pub fn click(button: PointerButton, pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button,
        pressed,
        modifiers: Modifiers::NONE,
    }
}
