//! Random gestures and keys: nothing may panic, and undoing them all must restore the bytes.

use egui::{Event, Key, KeyboardShortcut, Modifiers, PointerButton, Pos2, Rect, pos2, vec2};
use fastrand::Rng;

use crate::support::Session;

const MAP: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!-- a comment, odd spacing and odd numbers, all of which must come back -->
<map version="1.10" orientation="orthogonal" width="8" height="4" tilewidth="32" tileheight="32" nextlayerid="3" nextobjectid="8">
 <tileset firstgid="1" name="art" tilewidth="32" tileheight="32" tilecount="4" columns="2">
  <image source="art.png" width="64" height="64"/>
  <tile id="3" type="coin"/>
 </tileset>
 <layer id="1" name="Ground" width="8" height="4">
  <data encoding="csv">
0,0,0,0,0,0,0,0,
0,0,0,0,0,0,0,0,
0,0,0,0,0,0,2,0,
1,1,1,1,1,1,1,1
</data>
 </layer>
 <objectgroup id="2"  name='Things' offsetx="3">
  <object id="1" type="spawn" x="16.0" y="96"><point/></object>
  <object id="2" class="solid" x="64" y="32" width="64" height="8" rotation="10">
   <properties><property name="path" type="object" value="3"/></properties>
  </object>
  <object id="3" x="96" y="36"><polyline points="0,0 64,0 64,-20"/></object>
  <object id="4" type="solid" x="128" y="96"><polygon points="0,0 64,-32 64,0"/></object>
  <object id="5" gid="4" x="32" y="64" width="32" height="32"/>
  <object id="6" x="0" y="0" width="90" height="20"><text wrap="1">Hi &amp; bye</text></object>
  <object id="7" type="goal" x="224" y="64" width="32" height="32"/>
 </objectgroup>
</map>
"#;

/// They would end the run or drop the history that it checks.
const SPARED: [&str; 2] = ["Close Level", "Quit"];
/// Nothing here can spell a path to another folder.
const WORDS: [&str; 8] = ["0", "-3", "48", "1e9", "solid", "é<&\"", "speed", " "];

struct Monkey {
    session: Session,
    rng: Rng,
    actions: Vec<(&'static str, Vec<KeyboardShortcut>)>,
}

impl Monkey {
    fn new(seed: u64) -> Self {
        let mut art = std::io::Cursor::new(Vec::new());
        image::RgbaImage::from_pixel(64, 64, [90, 140, 60, 255].into()).write_to(&mut art, image::ImageFormat::Png).unwrap();
        let session = Session::with_files(&[("level.tmx", MAP.as_bytes()), ("art.png", art.get_ref())], "level.tmx");
        let mut actions = session.editor().actions();
        actions.retain(|(label, _)| !SPARED.contains(label));
        Self { session, rng: Rng::with_seed(seed), actions }
    }

    fn within(&mut self, rect: Rect) -> Pos2 {
        rect.lerp_inside(vec2(self.rng.f32(), self.rng.f32()))
    }

    /// Mostly over the map. Never on the menu bar or the tabs, which can close the level.
    fn somewhere(&mut self) -> Pos2 {
        let editor = self.session.editor();
        let canvas = editor.canvas_rect();
        let bounds = self.session.level().bounds();
        let map = Rect::from_min_max(editor.to_screen(bounds.min), editor.to_screen(bounds.max));
        match self.rng.u8(..10) {
            0..=2 => self.within(Rect::from_min_max(pos2(0.0, canvas.top()), pos2(1280.0, 720.0))),
            _ => canvas.clamp(self.within(map.expand(20.0))),
        }
    }

    fn modifiers(&mut self) -> Modifiers {
        let held = [Modifiers::SHIFT, Modifiers::ALT, Modifiers::COMMAND];
        held.get(self.rng.usize(..9)).copied().unwrap_or_default()
    }

    fn pointer_gesture(&mut self) {
        let buttons = [PointerButton::Secondary, PointerButton::Middle];
        let button = buttons.get(self.rng.usize(..12)).copied().unwrap_or(PointerButton::Primary);
        let modifiers = self.modifiers();
        self.session.set_modifiers(modifiers);
        let start = self.somewhere();
        self.session.point_at(start);
        self.session.button(button, true);
        for _ in 0..self.rng.u8(..3) {
            let next = self.somewhere();
            self.session.point_at(next);
            match self.rng.u8(..24) {
                0 => self.session.key(Key::Escape),
                1 => self.action(),
                2 => self.session.send(Event::PointerGone),
                _ => {}
            }
        }
        self.session.button(button, false);
        self.session.set_modifiers(Modifiers::NONE);
    }

    fn action(&mut self) {
        let (label, keys) = self.rng.choice(&self.actions).unwrap();
        match keys.first() {
            Some(key) => self.session.chord(key.modifiers, key.logical_key),
            None => self.session.action(label),
        }
    }

    fn act(&mut self) {
        match self.rng.u8(..100) {
            0..45 => self.pointer_gesture(),
            45..85 => self.action(),
            85..88 => self.session.undo(),
            88..93 => self.session.key(self.rng.choice([Key::Escape, Key::Enter, Key::Space]).unwrap()),
            93..97 => self.session.type_text(self.rng.choice(WORDS).unwrap()),
            _ => self.session.send(Event::Zoom(0.25 + self.rng.f32() * 3.0)),
        }
        self.leave_dialogs();
    }

    /// A dialog may hold a path, and a monkey could make that point anywhere.
    fn leave_dialogs(&mut self) {
        let in_dialog = |session: &Session| session.harness.ctx.memory(|memory| memory.top_modal_layer().is_some());
        self.session.frames(1);
        for _ in 0..8 {
            if in_dialog(&self.session) {
                self.session.key(Key::Escape);
                self.session.frames(1);
            }
        }
        assert!(!in_dialog(&self.session), "Esc does not close a dialog");
    }

    /// Gives the number of steps that there were to undo.
    fn undo_everything(&mut self) -> usize {
        let path = self.session.dir().join("level.tmx");
        let is_ours = |session: &Session| session.tab().path() == path;
        for _ in 0..self.session.workspace().tabs().len() {
            if !is_ours(&self.session) {
                self.session.action("Next Tab");
            }
        }
        assert!(is_ours(&self.session), "the level's tab is gone");
        self.session.key(Key::Escape);
        let (steps, edited) = (self.session.steps().len(), self.session.bytes());
        self.session.repeat("Undo", steps);
        assert_eq!(String::from_utf8(self.session.bytes()).unwrap(), MAP);
        self.session.repeat("Redo", steps);
        assert_eq!(self.session.bytes(), edited);
        jumpline_level::document::Map::parse(&edited, &path).expect("what was made can be read back");
        steps
    }
}

/// Fresh editors, one for each seed, so that a failure is quick to replay.
fn let_loose(seeds: std::ops::Range<u64>, acts_each: usize) {
    let mut steps = 0;
    for seed in seeds {
        println!("seed {seed}");
        let mut monkey = Monkey::new(seed);
        (0..acts_each).for_each(|_| monkey.act());
        steps += monkey.undo_everything();
    }
    assert!(steps > 0, "the monkey edited nothing");
}

#[test]
fn a_monkey_breaks_nothing_that_undo_cannot_mend() {
    let_loose(0..2, 250);
}

#[test]
#[ignore = "slow: 100,000 gestures and keys"]
fn nor_do_a_hundred_thousand_gestures() {
    std::thread::scope(|threads| {
        for first in [100, 150, 200, 250] {
            threads.spawn(move || let_loose(first..first + 50, 500));
        }
    });
}
