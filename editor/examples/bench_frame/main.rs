//! Times the editor's own work in a frame, tessellation included, on very large levels.
//!
//! `cargo run --release --example bench_frame`, with `-- --tenfold` for a level ten times as large,
//! or `-- dragging` for one activity alone.

mod level;

use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};

use egui::{Context, Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, vec2};
use jumpline::workspace::Tab;
use jumpline::{Camera, Editor, Host};
use jumpline_level::level::Bounds;

use level::Size;

const FRAMES: u16 = 120;
const DRAGGED: usize = 1000;

/// Does something for a while, and gives the time of each frame.
type Activity = fn(&mut Bench) -> Vec<Duration>;

/// An editor in a 1920x1080 window that is never shown.
struct Bench {
    ctx: Context,
    editor: Editor,
    time: f64,
}

impl Bench {
    fn open(folder: &Path) -> Result<Self, Box<dyn Error>> {
        let ctx = Context::default();
        let host = Host {
            data_dir: Some(folder.join("data")),
            start_dir: folder.to_owned(),
            desktop: false,
        };
        let editor = Editor::new(&ctx, host, Some(&folder.join(level::FILE_NAME)));
        let mut bench = Self {
            ctx,
            editor,
            time: 0.0,
        };
        while bench.editor.workspace().tab().is_none() {
            if let Some(refusal) = bench.editor.notices().next() {
                return Err(refusal.into());
            }
            bench.frame([]);
            std::thread::sleep(Duration::from_millis(16));
        }
        bench.frame([]);
        Ok(bench)
    }

    fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> Duration {
        self.time += 1.0 / 60.0;
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0))),
            max_texture_side: Some(8192),
            time: Some(self.time),
            events: events.into_iter().collect(),
            ..RawInput::default()
        };
        let start = Instant::now();
        let mut output = self.ctx.run_ui(input, |ui| {
            self.editor.update();
            self.editor.show(ui);
        });
        std::hint::black_box(
            self.ctx
                .tessellate(std::mem::take(&mut output.shapes), output.pixels_per_point),
        );
        let elapsed = start.elapsed();
        output.textures_delta.clear();
        elapsed
    }

    fn tab(&mut self) -> &mut Tab {
        self.editor
            .workspace_mut()
            .tab_mut()
            .expect("the level stays open")
    }

    fn key(&mut self, key: Key, pressed: bool) {
        self.frame([Event::Key {
            key,
            physical_key: Some(key),
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        }]);
    }

    fn tap(&mut self, key: Key) {
        self.key(key, true);
        self.key(key, false);
    }

    /// Aims the camera, and waits for the pictures of far-off chunks to be made.
    fn look(&mut self, camera: Camera) {
        self.tab().camera = camera;
        for _ in 0..600 {
            self.frame([]);
            if !self.ctx.has_requested_repaint() {
                break;
            }
        }
    }

    /// Drags in a widening spiral, and gives the time of each frame.
    fn drag(&mut self, button: PointerButton, from: Pos2) -> Vec<Duration> {
        let along = |step: u16| {
            from + egui::Vec2::angled(f32::from(step) / 6.0) * (20.0 + 2.5 * f32::from(step))
        };
        self.frame([Event::PointerMoved(from)]);
        self.frame([click(button, from, true)]);
        let mut times: Vec<_> = (0..FRAMES)
            .map(|step| self.frame([Event::PointerMoved(along(step))]))
            .collect();
        times.push(self.frame([click(button, along(FRAMES - 1), false)]));
        times
    }

    /// Undoes the gesture that was just timed, which shows that it did edit.
    fn undo(&mut self) {
        assert_eq!(
            self.tab().history().position(),
            1,
            "the gesture made one step"
        );
        self.editor.workspace_mut().invoke("Undo");
        self.frame([]);
    }

    fn panning(&mut self) -> Vec<Duration> {
        self.drag(PointerButton::Middle, self.editor.canvas_rect().center())
    }

    fn choose_layer(&mut self, name: &str) {
        let tab = self.tab();
        let mut layers = tab.level().layers().iter();
        tab.layer = layers
            .find(|layer| layer.source().name == name)
            .map(|layer| layer.key);
    }

    /// Right-drags over three by three cells of the background, which makes them the stamp.
    fn capture_stamp(&mut self) {
        self.choose_layer("Background");
        let center = self.tab().camera.center;
        let [from, to] = [0.5, 2.5].map(|cells| {
            self.editor
                .to_screen(center.map(|at| at + cells * level::TILE))
        });
        self.frame([Event::PointerMoved(from)]);
        self.frame([click(PointerButton::Secondary, from, true)]);
        self.frame([Event::PointerMoved(to)]);
        self.frame([click(PointerButton::Secondary, to, false)]);
    }

    fn painting(&mut self) -> Vec<Duration> {
        self.tap(Key::B);
        self.capture_stamp();
        self.choose_layer("Ground");
        let times = self.drag(PointerButton::Primary, self.editor.canvas_rect().center());
        self.undo();
        times
    }

    fn dragging(&mut self) -> Vec<Duration> {
        self.tap(Key::S);
        let tab = self.tab();
        let (level, center) = (tab.level().clone(), tab.camera.center);
        let away = |bounds: Bounds| (bounds.min[0] - center[0]).hypot(bounds.min[1] - center[1]);
        let mut nearest: Vec<_> = level.objects().collect();
        nearest.sort_by(|a, b| away(a.bounds).total_cmp(&away(b.bounds)));
        tab.selection
            .set(nearest.iter().take(DRAGGED).map(|object| object.key));
        let times = self.drag(
            PointerButton::Primary,
            self.editor.to_screen(nearest[0].bounds.center()),
        );
        self.undo();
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

fn click(button: PointerButton, pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let size = if std::env::args().any(|arg| arg == "--tenfold") {
        Size {
            tiles: 3240,
            objects_across: 316,
        }
    } else {
        Size {
            tiles: 1024,
            objects_across: 100,
        }
    };
    let folder = tempfile::tempdir()?;
    size.write_to(folder.path())?;
    let mut bench = Bench::open(folder.path())?;

    println!(
        "{0}x{0} tiles, 3 layers, {1} objects, 1920x1080",
        size.tiles,
        size.objects_across.pow(2)
    );
    println!(
        "{:<24}{:>8}{:>12}{:>12}{:>12}",
        "while", "zoom", "median ms", "95th ms", "worst ms"
    );
    let activities: [(&str, Activity); 4] = [
        ("panning", Bench::panning),
        ("painting", Bench::painting),
        ("dragging 1,000 objects", Bench::dragging),
        ("playing", Bench::playing),
    ];
    let whole = f64::from(bench.editor.canvas_rect().height()) / size.pixels();
    let only = std::env::args()
        .skip(1)
        .find(|arg| !arg.starts_with('-'))
        .unwrap_or_default();
    for (name, activity) in activities
        .into_iter()
        .filter(|(name, _)| name.starts_with(&only))
    {
        for zoom in [1.0, 0.5, 0.25, 0.1, whole] {
            bench.look(Camera {
                center: [size.pixels() / 2.0; 2],
                zoom,
            });
            let mut times = activity(&mut bench);
            times.sort();
            let [median, slow, worst] = [50, 95, 100]
                .map(|percent| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1e3);
            println!(
                "{name:<24}{:>7.1}%{median:>12.2}{slow:>12.2}{worst:>12.2}",
                zoom * 100.0
            );
        }
    }
    Ok(())
}
