//! Aseprite's files: their frames with the visible layers merged, their durations and their tags.
//!
//! `aseprite-loader` parses the chunks and blends the pixels. It trusts the sizes and the indices
//! in a file, so those are checked here before it sees them.

mod chunks;
mod sheet;

use std::path::Path;

use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use image::RgbaImage;

use crate::files::has_extension;
pub use sheet::{is_our_png, to_png};

/// How the names of Aseprite's files end.
pub const EXTENSIONS: [&str; 2] = ["aseprite", "ase"];
/// The most pixels in a frame, in a cel, and in all the frames of a [sheet](Aseprite::sheet).
pub const MAX_PIXELS: u64 = 4096 * 4096;
/// The most frames in a file.
pub const MAX_FRAMES: usize = 4096;

/// A file whose structure is sound. Its pixels are decoded when they are asked for.
pub struct Aseprite<'a> {
    file: AsepriteFile<'a>,
}

/// A named run of frames.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tag {
    /// Its name.
    pub name: String,
    /// One round of it, in the order of playing: each frame's index and its milliseconds.
    pub frames: Vec<(u32, u32)>,
}

/// Whether a file is named as one of Aseprite's.
pub fn is_named(path: &Path) -> bool {
    EXTENSIONS.iter().any(|it| has_extension(path, it))
}

/// Whether these bytes begin as Aseprite's files do, and not as another image does.
pub fn is_aseprite(bytes: &[u8]) -> bool {
    // The file's size comes first, and may happen to spell the mark of another format.
    let has_frame = bytes.get(132..134) == Some(&[0xfa, 0xf1]);
    bytes.get(4..6) == Some(&[0xe0, 0xa5]) && (has_frame || image::guess_format(bytes).is_err())
}

impl<'a> Aseprite<'a> {
    /// Reads a file, or says what is wrong with it.
    pub fn parse(bytes: &'a [u8]) -> Result<Self, String> {
        chunks::read(bytes).map(|file| Self { file })
    }

    /// The width and height of a frame.
    pub fn size(&self) -> [u32; 2] {
        <[u16; 2]>::from(self.file.size()).map(u32::from)
    }

    /// Every frame's index and its milliseconds. There is at least one.
    pub fn frames(&self) -> Vec<(u32, u32)> {
        // To Tiled, a frame of no duration ends the animation.
        let durations = self.file.frames.iter().map(|it| it.duration.max(1).into());
        (0..).zip(durations).collect()
    }

    /// Its tags, in the file's order.
    pub fn tags(&self) -> Vec<Tag> {
        use AnimationDirection::{PingPong, PingPongReverse, Reverse};
        let all = self.frames();
        let tags = self.file.tags.iter().map(|tag| {
            let mut frames =
                all[usize::from(*tag.range.start())..=(*tag.range.end()).into()].to_vec();
            if matches!(tag.direction, Reverse | PingPongReverse) {
                frames.reverse();
            }
            if matches!(tag.direction, PingPong | PingPongReverse) && frames.len() > 2 {
                let between = frames[1..frames.len() - 1].to_vec();
                frames.extend(between.into_iter().rev());
            }
            let name = tag.name.clone();
            Tag { name, frames }
        });
        tags.collect()
    }

    /// The picture that a tileset or an image layer shows of it. As in Tiled, that is the first frame.
    pub fn picture(&self) -> Result<RgbaImage, String> {
        self.frame(0)
    }

    fn frame(&self, index: usize) -> Result<RgbaImage, String> {
        let damaged = |error| format!("the pixels of frame {} are damaged: {error}", index + 1);
        for cel in &self.file.frames[index].cels {
            // Rendering takes for granted that this works.
            let mut pixels = vec![0; usize::from(cel.size.0) * usize::from(cel.size.1) * 4];
            (self.file.load_image(cel.image_index, &mut pixels)).map_err(damaged)?;
        }
        let [width, height] = self.size();
        let mut pixels = RgbaImage::new(width, height);
        (self
            .file
            .render_frame(index, &mut pixels, &LayerSelection::All))
        .map_err(damaged)?;
        Ok(pixels)
    }
}
