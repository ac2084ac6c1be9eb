//! The editor, driven frame by frame with no display.

use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};

use egui::accesskit::{Node, NodeId};
use egui::{Context, Event, Key, Modifiers, OutputCommand, Pos2, RawInput, Rect, vec2};
use jumpline::Tab;
use jumpline::{Camera, Editor, Host};
use jumpline_level::level::Bounds;

const FRAME: Duration = Duration::from_micros(16_667);

/// An editor in a 1920x1080 window that is never shown.
pub struct Bench {
    ctx: Context,
    pub editor: Editor,
    time: f64,
    /// The text that was last copied.
    pub clipboard: String,
    /// The widgets of the last frame that was asked for them.
    widgets: Vec<(NodeId, Node)>,
}

impl Bench {
    pub fn open(folder: &Path, name: &str) -> Result<Self, Box<dyn Error>> {
        let ctx = Context::default();
        let host = Host {
            data_dir: Some(folder.join("data")),
            start_dir: folder.to_owned(),
            desktop: false,
        };
        let editor = Editor::new(&ctx, host, Some(&folder.join(name)));
        let mut bench = Self {
            ctx,
            editor,
            time: 0.0,
            clipboard: String::new(),
            widgets: Vec::new(),
        };
        while bench.editor.workspace().tab().is_none() {
            if let Some(refusal) = bench.editor.notices().next() {
                return Err(refusal.into());
            }
            bench.frame([]);
        }
        bench.frame([]);
        Ok(bench)
    }

    pub fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> Duration {
        self.time += FRAME.as_secs_f64();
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
        if let Some(tree) = output.platform_output.accesskit_update.take() {
            self.widgets = tree.nodes;
        }
        for command in output.platform_output.commands.drain(..) {
            if let OutputCommand::CopyText(text) = command {
                self.clipboard = text;
            }
        }
        // A window sleeps between frames, which is when the system moves it off a busy core.
        std::thread::sleep(FRAME.saturating_sub(elapsed));
        elapsed
    }

    /// The middle of the widget with this label.
    pub fn find(&mut self, label: &str) -> Pos2 {
        self.ctx.enable_accesskit();
        (0..3).for_each(|_| _ = self.frame([]));
        self.ctx.disable_accesskit();
        let says_it = |id: &NodeId| {
            (self.widgets.iter()).any(|(other, node)| other == id && node.value() == Some(label))
        };
        let mut widgets = self.widgets.iter().map(|(_, node)| node);
        let found =
            widgets.find(|it| it.label() == Some(label) || it.labelled_by().iter().any(says_it));
        let area =
            (found.and_then(Node::bounds)).unwrap_or_else(|| panic!("nothing is labelled {label}"));
        egui::pos2(
            area.x0.midpoint(area.x1) as f32,
            area.y0.midpoint(area.y1) as f32,
        )
    }

    pub fn tab(&mut self) -> &mut Tab {
        self.editor
            .workspace_mut()
            .tab_mut()
            .expect("the level stays open")
    }

    pub fn key(&mut self, key: Key, pressed: bool) -> Duration {
        self.frame([Event::Key {
            key,
            physical_key: Some(key),
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        }])
    }

    pub fn tap(&mut self, key: Key) {
        self.key(key, true);
        self.key(key, false);
    }

    /// Aims the camera, and waits for the pictures of far-off chunks to be made.
    pub fn look(&mut self, camera: Camera) {
        self.tab().camera = camera;
        for _ in 0..600 {
            self.frame([]);
            if !self.ctx.has_requested_repaint() {
                break;
            }
        }
    }

    pub fn choose_layer(&mut self, name: &str) {
        let tab = self.tab();
        let mut layers = tab.level().layers().iter();
        tab.layer = layers
            .find(|layer| layer.source().name == name)
            .map(|layer| layer.key);
    }

    /// Selects the objects nearest to the middle of the view, and gives the box of the nearest.
    pub fn select_nearest(&mut self, count: usize) -> Bounds {
        let tab = self.tab();
        let (level, center) = (tab.level().clone(), tab.camera.center);
        let away = |bounds: Bounds| (bounds.min[0] - center[0]).hypot(bounds.min[1] - center[1]);
        let mut nearest: Vec<_> = level.objects().collect();
        nearest.sort_by(|a, b| away(a.bounds).total_cmp(&away(b.bounds)));
        tab.selection
            .set(nearest.iter().take(count).map(|object| object.key));
        nearest[0].bounds
    }
}
