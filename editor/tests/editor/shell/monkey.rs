//! Random gestures and keys: nothing may panic, and undoing them all must restore the bytes.

use std::ops::Range;
use std::path::{Path, PathBuf};

use egui::{
    Context, Event, Key, KeyboardShortcut, Modifiers, OutputCommand, PointerButton, Pos2, RawInput,
    Rect, WidgetRect, vec2,
};
use fastrand::Rng;
use jumpline::ActionId;
use jumpline::{Editor, Host};
use jumpline::{Tab, ToolId};
use jumpline_level::edit::Document;
use tempfile::TempDir;

use crate::support::png;

const MAP: &str = include_str!("monkey.tmx");
const WINDOW: Rect = Rect::from_min_max(Pos2::ZERO, Pos2::new(1366.0, 768.0));
/// The window below the menus and the toolbar.
const DOCKS: Rect = Rect::from_min_max(Pos2::new(0.0, 72.0), WINDOW.max);
/// The height of a panel's tab, and of the levels' tabs above the canvas.
const TAB_HEIGHT: f32 = 30.0;
/// They would end the run, drop the history or the file that it checks, or spend it loading art.
const SPARED: [ActionId; 5] = [
    ActionId::CLOSE_LEVEL,
    ActionId::MAKE_WORLD_FROM_LEVEL,
    ActionId::OPEN_SAMPLE_GAME,
    ActionId::QUIT,
    ActionId::TAKE_THE_TOUR,
];
/// Keys that come up more often than the rest: the main tools', and those that end something.
const FAVOURITES: &str = "S S S R R P I B E F M Escape Enter Space";
/// Nothing here can spell a path to another folder.
const WORDS: [&str; 8] = ["0", "-3", "48", "1e9", "solid", "é<&\"", "speed", " "];

/// What a monkey is let loose on.
#[derive(Clone, Copy)]
enum Ground {
    Level,
    World,
    /// A world with kinds, flags, wires and rules of its own.
    Mechanics,
    /// A map in another engine's words, with the Guesses panel open.
    Foreign,
}

/// Drives the editor with a bare context, whose frames cost far less than a `Session`'s.
struct Monkey {
    ctx: Context,
    editor: Editor,
    rng: Rng,
    actions: Vec<(ActionId, Vec<KeyboardShortcut>)>,
    clipboard: String,
    /// How many times a panel that it moved has changed the canvas.
    rearrangements: usize,
    path: PathBuf,
    _dir: TempDir,
}

fn stroke(modifiers: Modifiers, key: Key) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key {
        key,
        physical_key: Some(key),
        pressed,
        repeat: false,
        modifiers,
    })
}

fn primary(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

fn vault_files() -> Vec<(&'static str, Vec<u8>)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/format-2/game");
    let names = "game.toml vault.world hall.tmx camp.tmx crypt.tmx rock.tsx rock.png".split(' ');
    Vec::from_iter(names.map(|name| (name, std::fs::read(folder.join(name)).unwrap())))
}

impl Monkey {
    fn new(seed: u64, ground: Ground) -> Self {
        let dir = TempDir::new().unwrap();
        let (name, files) = match ground {
            Ground::Level => (
                "level.tmx",
                vec![("level.tmx", MAP.into()), ("art.png", png(64, 64))],
            ),
            Ground::World => ("caves.world", crate::world::caves_files()),
            Ground::Mechanics => ("vault.world", vault_files()),
            Ground::Foreign => {
                let map = MAP
                    .replace("\"solid\"", "\"Wall\"")
                    .replace("\"spawn\"", "\"Player\"");
                let map = map.replace("\"coin\"", "\"Pass\"");
                (
                    "level.tmx",
                    vec![("level.tmx", map.into()), ("art.png", png(64, 64))],
                )
            }
        };
        for (name, bytes) in files {
            std::fs::write(dir.path().join(name), bytes).unwrap();
        }
        let path = dir.path().join(name);
        let ctx = Context::default();
        let host = Host {
            data_dir: Some(dir.path().join(".data")),
            start_dir: dir.path().to_owned(),
            desktop: false,
        };
        let editor = Editor::new(&ctx, host, Some(&path));
        let mut actions = editor.actions();
        actions.retain(|(action, _)| !SPARED.contains(action));
        let mut monkey = Self {
            ctx,
            editor,
            rng: Rng::with_seed(seed),
            actions,
            clipboard: String::new(),
            rearrangements: 0,
            path,
            _dir: dir,
        };
        while monkey.editor.workspace().tab().is_none() {
            assert_eq!(monkey.editor.notices().next(), None);
            monkey.frame([]);
        }
        let is_foreign = matches!(ground, Ground::Foreign);
        monkey.invoke(ActionId::SETTLE_GUESSES, is_foreign.into());
        monkey
    }

    fn frame(&mut self, events: impl IntoIterator<Item = Event>) {
        let input = RawInput {
            screen_rect: Some(WINDOW),
            events: events.into_iter().collect(),
            ..RawInput::default()
        };
        let mut output = self.ctx.run_ui(input, |ui| {
            self.editor.update();
            self.editor.show(ui);
        });
        output.textures_delta.clear();
        for command in &output.platform_output.commands {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard.clone_from(text);
            }
        }
    }

    fn tab(&self) -> &Tab {
        self.editor.workspace().tab().expect("a level is open")
    }

    fn invoke(&mut self, action: ActionId, times: usize) {
        (0..times).for_each(|_| self.editor.workspace_mut().invoke(action));
        self.frame([]);
    }

    fn level_tabs(&self) -> Rect {
        let canvas = self.editor.canvas_rect();
        canvas
            .with_min_y(canvas.top() - TAB_HEIGHT)
            .with_max_y(canvas.top())
    }

    /// Those of the last frame.
    fn widgets(&self) -> Vec<WidgetRect> {
        self.ctx.viewport(|viewport| {
            let layers = viewport.prev_pass.widgets.layers();
            layers.flat_map(|layer| layer.1).copied().collect()
        })
    }

    /// Mostly over the map. Never on the menu bar or the levels' tabs, which can close the level.
    fn somewhere(&mut self) -> Pos2 {
        let is_roaming = self.tab().world().is_some() && self.rng.bool();
        let (canvas, tab) = (self.editor.canvas_rect(), self.tab());
        let world = tab
            .world()
            .and_then(|it| it.bounds())
            .filter(|_| is_roaming);
        let bounds = world.map_or(tab.level().bounds(), |all| tab.on_canvas(all));
        let map = Rect::from_min_max(
            self.editor.to_screen(bounds.min),
            self.editor.to_screen(bounds.max),
        );
        let share = vec2(self.rng.f32(), self.rng.f32());
        let level_tabs = self.level_tabs();
        let anywhere = DOCKS.lerp_inside(share);
        match self.rng.u8(..10) {
            0..=2 if !level_tabs.expand(8.0).contains(anywhere) => anywhere,
            _ => canvas
                .shrink2((canvas.size() / 4.0).min(vec2(8.0, 8.0)))
                .clamp(map.expand(20.0).lerp_inside(share)),
        }
    }

    fn pointer_gesture(&mut self) {
        let buttons = [PointerButton::Secondary, PointerButton::Middle];
        let button = buttons
            .get(self.rng.usize(..12))
            .copied()
            .unwrap_or(PointerButton::Primary);
        let held = [Modifiers::SHIFT, Modifiers::ALT, Modifiers::COMMAND];
        let modifiers = held.get(self.rng.usize(..9)).copied().unwrap_or_default();
        let change = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        };

        let mut pos = self.somewhere();
        self.frame([
            Event::ModifiersChanged(modifiers),
            Event::PointerMoved(pos),
            change(pos, true),
        ]);
        if self.rng.bool() {
            pos = self.somewhere();
            self.frame([Event::PointerMoved(pos)]);
            match self.rng.u8(..16) {
                0 => self.frame(stroke(modifiers, Key::Escape)),
                1 => self.action(),
                2 => self.frame([Event::PointerGone]),
                _ => {}
            }
        }
        self.frame([change(pos, false)]);
    }

    /// Brings some panel to the front, or drags it somewhere else.
    fn handle_panel(&mut self) {
        let tabs = self.widgets().into_iter();
        let tabs = tabs.filter(|it| it.sense.senses_drag() && it.rect.height() == TAB_HEIGHT);
        let tabs = Vec::from_iter(tabs.map(|tab| tab.rect.center()));
        let Some(from) = self.rng.choice(tabs) else {
            return self.invoke(ActionId::RESET_LAYOUT, 1);
        };
        let anywhere = DOCKS.lerp_inside(vec2(self.rng.f32(), self.rng.f32()));
        let to = if self.rng.bool() { from } else { anywhere };
        let canvas = self.editor.canvas_rect();
        self.frame([Event::PointerMoved(from), primary(from, true)]);
        self.frame([Event::PointerMoved(to)]);
        self.frame([primary(to, false)]);
        self.frame([]);
        assert!(self.editor.canvas_rect().is_positive());
        self.rearrangements += usize::from(self.editor.canvas_rect() != canvas);
    }

    /// Clicks some control of a panel, a window or a menu that is open, which chance alone seldom hits.
    fn press_a_control(&mut self) {
        let level_tabs = self.level_tabs();
        let widgets = self.widgets().into_iter();
        let shown = widgets.filter(|it| it.sense.senses_click() && it.interact_rect.is_positive());
        let middles = shown.map(|it| it.interact_rect.center());
        let controls =
            Vec::from_iter(middles.filter(|it| DOCKS.contains(*it) && !level_tabs.contains(*it)));
        if let Some(pos) = self.rng.choice(controls) {
            self.frame([Event::PointerMoved(pos), primary(pos, true)]);
            self.frame([primary(pos, false)]);
        }
    }

    fn action(&mut self) {
        let (action, keys) = self.rng.choice(&self.actions).unwrap();
        let is_paste = *action == ActionId::PASTE;
        match keys
            .first()
            .filter(|_| ![ActionId::CUT, ActionId::COPY].contains(action))
        {
            // Copied TMX has slashes in it.
            _ if is_paste && self.ctx.text_edit_focused() => {}
            _ if is_paste => self.frame([Event::Paste(self.clipboard.clone())]),
            None => self.invoke(*action, 1),
            Some(key) => self.frame(stroke(key.modifiers, key.logical_key)),
        }
    }

    fn act(&mut self) {
        let key = self
            .rng
            .choice(Vec::from_iter(FAVOURITES.split(' ')))
            .and_then(Key::from_name)
            .unwrap();
        let (word, zoom) = (self.rng.choice(WORDS).unwrap(), 0.25 + self.rng.f32() * 3.0);
        match self.rng.u8(..100) {
            0..28 => self.pointer_gesture(),
            28..42 => self.press_a_control(),
            42..48 => self.handle_panel(),
            48..75 => self.action(),
            75..77 => self.frame(stroke(Modifiers::COMMAND, Key::Z)),
            77..80 if self.tab().world().is_some() => self.invoke(ActionId::SHOW_WORLD, 1),
            80..84 if self.tab().world().is_some() => self.invoke(ToolId::ROOMS.into(), 1),
            77..94 => self.frame(stroke(Modifiers::NONE, key)),
            94..98 => self.frame([Event::Text(word.to_owned())]),
            _ => self.frame([Event::Zoom(zoom)]),
        }
        self.leave_dialogs();
    }

    /// A dialog may hold a path, and a monkey could make that point anywhere.
    fn leave_dialogs(&mut self) {
        for attempt in 0.. {
            if self.ctx.memory(|memory| memory.top_modal_layer().is_none()) {
                return;
            }
            assert!(attempt < 8, "Esc does not close a dialog");
            self.frame(stroke(Modifiers::NONE, Key::Escape));
        }
    }

    /// Returns from any level that it has made to the one whose bytes are checked.
    fn go_home(&mut self) {
        // A level that is being made takes the front when it is ready.
        while self.editor.files().is_loading() {
            self.frame([]);
        }
        for _ in 0..self.editor.workspace().tabs().len() {
            self.invoke(
                ActionId::NEXT_TAB,
                usize::from(self.tab().path() != self.path),
            );
        }
        let open = Vec::from_iter(self.editor.workspace().tabs().iter().map(Tab::path));
        assert_eq!(self.tab().path(), self.path, "among {open:?}");
    }

    /// The level's file, or the world's and its rooms', as they would be saved now.
    fn texts(&self) -> Vec<(PathBuf, String)> {
        let tab = self.tab();
        let documents: Vec<Document> = match tab.world() {
            Some(world) => {
                let maps = (world.rooms().iter())
                    .map(|it| it.level.as_ref().unwrap().map().clone().into());
                maps.chain([world.file().clone().into()]).collect()
            }
            None => vec![tab.level().map().clone().into()],
        };
        let text = |it: &Document| {
            (
                it.path().to_owned(),
                String::from_utf8(it.to_bytes()).unwrap(),
            )
        };
        documents.iter().map(text).collect()
    }

    /// Gives the number of steps that there were to undo.
    fn undo_everything(&mut self, original: &[(PathBuf, String)]) -> usize {
        self.frame(stroke(Modifiers::NONE, Key::Escape));
        self.go_home();
        let (steps, edited) = (self.tab().history().position(), self.texts());
        self.invoke(ActionId::UNDO, steps);
        assert_eq!(self.texts(), original);
        self.invoke(ActionId::REDO, steps);
        assert_eq!(self.texts(), edited);
        for (path, text) in edited {
            Document::parse(text.as_bytes(), &path).expect("what was made can be read back");
        }
        steps
    }
}

/// A fresh editor for each seed, so that a failure is quick to replay.
fn let_loose(ground: Ground, seeds: Range<u64>, acts_each: usize) {
    let (mut steps, mut rearrangements) = (0, 0);
    for seed in seeds {
        let mut monkey = Monkey::new(seed, ground);
        let on_disk = |(path, _)| {
            (
                PathBuf::clone(&path),
                std::fs::read_to_string(path).unwrap(),
            )
        };
        let original = Vec::from_iter(monkey.texts().into_iter().map(on_disk));
        for _ in 0..acts_each / 100 {
            monkey.go_home();
            (0..100).for_each(|_| monkey.act());
        }
        let undone = monkey.undo_everything(&original);
        println!("seed {seed} passed, with {undone} steps to undo");
        steps += undone;
        rearrangements += monkey.rearrangements;
    }
    assert!(steps > 0, "the monkey edited nothing");
    assert!(rearrangements > 0, "the monkey moved no panel");
}

#[test]
fn a_monkey_breaks_nothing_that_undo_cannot_mend() {
    let_loose(Ground::Level, 0..1, 300);
}

#[test]
fn nor_does_one_in_a_world() {
    let_loose(Ground::World, 0..2, 300);
}

#[test]
fn nor_among_mechanics_or_guesses() {
    let_loose(Ground::Mechanics, 0..1, 300);
    let_loose(Ground::Foreign, 0..1, 300);
}

#[test]
#[ignore = "slow: 100,000 gestures and keys"]
fn nor_do_a_hundred_thousand_gestures() {
    std::thread::scope(|threads| {
        let grounds = [
            Ground::Level,
            Ground::World,
            Ground::Mechanics,
            Ground::Foreign,
        ];
        for (ground, first) in grounds.into_iter().zip([100, 200, 300, 400]) {
            threads.spawn(move || let_loose(ground, first..first + 50, 500));
        }
    });
}
