//! Small pictures of the rooms in view, made on another thread.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::{ColorImage, Context, TextureHandle, TextureId, TextureOptions};
use jumpline_game::draw;
use jumpline_level::level::Level;
use rustc_hash::FxHashMap;

use crate::job::{Job, Worker};

/// The longest side of a picture, in pixels.
const LONGEST: f64 = 2048.0;
/// A job ends after this long, so that the next can start from what is in view by then.
const SHIFT: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(super) struct Thumbnails {
    pictures: FxHashMap<PathBuf, Thumbnail>,
    job: Option<Job<Vec<Made>>>,
    frame: u64,
}

struct Thumbnail {
    level: Level,
    scale: f64,
    texture: TextureHandle,
    last_seen: u64,
}

struct Made {
    level: Level,
    scale: f64,
    image: ColorImage,
}

/// The next power of two, so that zooming seldom needs new pictures. More than the art's own
/// pixels would add nothing.
fn rounded(scale: f64) -> f64 {
    scale.log2().ceil().exp2().min(1.0)
}

/// Whether a level is small enough for one picture, at `scale` pixels to one of the map.
pub(super) fn fits(level: &Level, scale: f64) -> bool {
    level.bounds().width().max(level.bounds().height()) * scale <= LONGEST / 2.0
}

impl Thumbnails {
    /// A room's picture, which may be of an earlier version or for another zoom.
    pub fn get(&self, level: &Level) -> Option<TextureId> {
        Some(self.pictures.get(level.path())?.texture.id())
    }

    pub fn bytes(&self) -> usize {
        (self.pictures.values())
            .map(|it| it.texture.byte_size())
            .sum()
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// Keeps pictures of just the levels `in_view`. Each comes with whether its picture can wait.
    pub fn follow<'a>(
        &mut self,
        ctx: &Context,
        in_view: impl Iterator<Item = (&'a Level, bool)>,
        scale: f64,
    ) {
        self.take_in(ctx);
        self.frame += 1;
        let (scale, mut missing, mut stale) = (rounded(scale), Vec::new(), Vec::new());
        for (level, can_wait) in in_view {
            match self.pictures.get_mut(level.path()) {
                Some(known) => {
                    known.last_seen = self.frame;
                    let is_good = known.scale == scale && known.level.is_same(level);
                    stale.extend((!is_good && !can_wait).then_some(level));
                }
                None => missing.extend((!can_wait).then_some(level)),
            }
        }
        self.pictures.retain(|_, it| it.last_seen == self.frame);
        missing.append(&mut stale);
        if self.job.is_none() && !missing.is_empty() {
            let levels = Vec::from_iter(missing.into_iter().cloned());
            self.job = Some(Job::stream(ctx, move |worker| paint(levels, scale, worker)));
        }
    }

    fn take_in(&mut self, ctx: &Context) {
        let Some(job) = &mut self.job else { return };
        let made = job.poll();
        if made.is_some() || job.is_finished() {
            self.job = None;
        }
        for Made {
            level,
            scale,
            image,
        } in made.into_iter().flatten()
        {
            let path = level.path().to_owned();
            let thumbnail = Thumbnail {
                texture: ctx.load_texture("room", image, TextureOptions::LINEAR),
                last_seen: self.frame,
                level,
                scale,
            };
            self.pictures.insert(path, thumbnail);
        }
    }
}

fn paint(levels: Vec<Level>, scale: f64, worker: &Worker<Vec<Made>>) {
    let (start, mut made) = (Instant::now(), Vec::new());
    for level in levels {
        let area = level.bounds();
        let size = [area.width(), area.height()].map(|side| (side * scale).ceil().max(1.0) as u32);
        let pixels = draw::thumbnail(&level, area, size);
        let image = ColorImage::from_rgba_premultiplied(size.map(|side| side as usize), &pixels);
        made.push(Made {
            level,
            scale,
            image,
        });
        if start.elapsed() > SHIFT || worker.cancelled() {
            break;
        }
    }
    worker.send(made);
}
