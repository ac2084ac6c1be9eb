//! Takes pictures and recordings of a [`Session`].

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use egui::emath::GuiRounding;
use egui::epaint::ClippedShape;
use egui::{Color32, Pos2, Rect, Shape, vec2};
use egui_kittest::Harness;
use tempfile::TempDir;

use crate::painter::Painter;
use crate::session::Session;

pub const LAPTOP: [f32; 2] = [1366.0, 768.0];
/// A recording has every third of the editor's frames, which is 20 in a second.
const FRAMES_PER_PICTURE: usize = 3;

#[derive(Default)]
pub struct Studio {
    painter: Painter,
}

/// A recording of one part of the window.
pub struct Film<'a> {
    studio: &'a Studio,
    area: Rect,
    pictures: Vec<u8>,
}

pub fn checkout() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

impl Studio {
    /// An editor with nothing open. Its folder has a copy of the sample game, as `sample`.
    pub fn session(&self, size: [f32; 2]) -> Session {
        let (dir, assets) = (TempDir::new().unwrap(), checkout().join("assets"));
        let entries = walkdir::WalkDir::new(&assets).into_iter().flatten();
        for file in entries.filter(|it| it.file_type().is_file()) {
            let name = file.path().strip_prefix(&assets).unwrap().to_str().unwrap();
            let bytes = std::fs::read(file.path()).unwrap();
            crate::write(dir.path().join("sample"), name, bytes);
        }
        let builder = Harness::builder().with_size(size);
        Session::built(dir, None, None, builder.renderer(self.painter.clone()))
    }

    pub fn window(&self, session: &mut Session, name: &str) {
        let area = session.harness.ctx.content_rect();
        self.part(session, name, area);
    }

    /// The dialog that is on top.
    pub fn dialog(&self, session: &mut Session, name: &str) {
        session.frames(20);
        let area = session.harness.ctx.memory(|memory| {
            let modal = memory.top_modal_layer().expect("a dialog is open");
            memory.area_rect(modal.id).unwrap()
        });
        self.part(session, name, area);
    }

    /// Waits for the search and for passing remarks first, so that each run gives the same picture.
    pub fn part(&self, session: &mut Session, name: &str, area: Rect) {
        settle(session);
        let picture = self.paint(session, area, None);
        convert(&picture, "-colors 255 -quality 95", &format!("{name}.png"));
    }

    pub fn film(&self, area: Rect) -> Film<'_> {
        Film {
            studio: self,
            area,
            pictures: Vec::new(),
        }
    }

    fn paint(&self, session: &Session, area: Rect, pointer: Option<Pos2>) -> Vec<u8> {
        let mut shapes = session.harness.output().shapes.clone();
        shapes.extend(pointer.map(|tip| {
            let arrow = [vec2(0.0, 0.0), vec2(13.0, 13.0), vec2(0.0, 18.0)].map(|it| tip + it);
            let arrow = Shape::convex_polygon(arrow.into(), Color32::WHITE, (1.5, Color32::BLACK));
            ClippedShape::new(Rect::EVERYTHING, arrow)
        }));
        (self.painter).paint(&session.harness.ctx, shapes, area.round_to_pixels(1.0))
    }
}

pub fn settle(session: &mut Session) {
    session.frames(20);
    session.wait_until(|it| {
        let (editor, workspace) = (it.editor(), it.workspace());
        let is_busy = editor.routes().is_searching(workspace) || editor.playtest().is_checking();
        !is_busy && editor.notices().next().is_none()
    });
    session.frames(3);
}

impl Film<'_> {
    /// Records for so many seconds. Before each picture, `act` hears what share of them has passed.
    pub fn roll(&mut self, session: &mut Session, seconds: f32, act: impl Fn(&mut Session, f32)) {
        let count = (seconds * 60.0) as usize / FRAMES_PER_PICTURE;
        for index in 1..=count {
            let due = session.harness.ctx.cumulative_frame_nr() + FRAMES_PER_PICTURE as u64;
            act(session, index as f32 / count as f32);
            session.frames(due.saturating_sub(session.harness.ctx.cumulative_frame_nr()) as usize);
            self.hold(session, 0.0);
        }
    }

    /// Shows the window as it is now, for so many seconds.
    pub fn hold(&mut self, session: &Session, seconds: f32) {
        let pointer = session.harness.ctx.pointer_latest_pos();
        let picture = self.studio.paint(session, self.area, pointer);
        let count = (seconds * 60.0) as usize / FRAMES_PER_PICTURE;
        self.pictures.extend(picture.repeat(count.max(1)));
    }

    /// Moves the pointer there, as a hand would.
    pub fn glide(&mut self, session: &mut Session, to: Pos2, seconds: f32) {
        let from = session.harness.ctx.pointer_latest_pos().unwrap_or(to);
        self.roll(session, seconds, |session, done| {
            session.point_at(from.lerp(to, egui::emath::easing::quadratic_in_out(done)))
        });
    }

    pub fn save(self, name: &str) {
        let options = "-set delay 5 -layers RemoveDups +remap -layers Optimize -loop 0";
        convert(&self.pictures, options, &format!("{name}.gif"));
    }
}

/// Has ImageMagick give the pictures a palette, and write them into the manual.
fn convert(pictures: &[u8], options: &str, name: &str) {
    let path = checkout().join("docs/images").join(name);
    let mut command = Command::new("convert");
    command.args(["ppm:-", "+dither", "-strip"]);
    command.args(options.split(' ')).arg(&path);
    let running = command.stdin(Stdio::piped()).spawn();
    let mut running = running.expect("ImageMagick's `convert` is needed");
    running.stdin.take().unwrap().write_all(pictures).unwrap();
    assert!(running.wait().unwrap().success(), "{name} was not written");
    eprintln!("{name}: {} kB", path.metadata().unwrap().len() / 1000);
}
