//! All of a file's frames as one PNG, which says that Jumpline made it.

use std::io::Cursor;

use image::{ImageFormat, RgbaImage, imageops};

use super::{Aseprite, MAX_PIXELS};
use crate::Digest;

/// A row of frames is no wider than this, unless one frame is.
const WIDEST_ROW: u32 = 2048;
/// The length of the chunk that ends every PNG.
const END: usize = 12;

impl Aseprite<'_> {
    /// Every frame, row by row. A frame keeps its place when others are added after it.
    pub fn sheet(&self) -> Result<RgbaImage, String> {
        let ([width, height], count) = (self.size(), self.file.frames.len() as u32);
        // In a tileset, each tag needs a tile to itself.
        let cells = count.max(self.file.tags.len() as u32);
        let columns = (WIDEST_ROW / width).clamp(1, cells);
        let rows = cells.div_ceil(columns);
        if u64::from(columns * width) * u64::from(rows * height) > MAX_PIXELS {
            return Err(format!(
                "its {count} frames of {width}x{height} are over the limit of {MAX_PIXELS} pixels in all"
            ));
        }
        let mut sheet = RgbaImage::new(columns * width, rows * height);
        for index in 0..count {
            let [x, y] = [index % columns * width, index / columns * height].map(i64::from);
            imageops::replace(&mut sheet, &self.frame(index as usize)?, x, y);
        }
        Ok(sheet)
    }
}

/// A PNG of these pixels, which [`is_our_png`] knows again.
pub fn to_png(pixels: &RgbaImage) -> Result<Vec<u8>, String> {
    let mut png = Cursor::new(Vec::new());
    (pixels.write_to(&mut png, ImageFormat::Png)).map_err(|error| error.to_string())?;
    let png = png.into_inner();
    let (body, end) = png.split_at(png.len() - END);
    Ok([body, &stamp(body), end].concat())
}

/// Whether a file is just as [`to_png`] made it, so that nobody's work is lost with it.
pub fn is_our_png(bytes: &[u8]) -> bool {
    let body = bytes.len().checked_sub(stamp(&[]).len() + END);
    body.is_some_and(|body| bytes[body..].starts_with(&stamp(&bytes[..body])))
}

/// A text chunk with the digest of all that comes before it.
fn stamp(body: &[u8]) -> Vec<u8> {
    let chunk = format!("tEXtSoftware\0Jumpline {}", Digest::of(body));
    let mut checksum = flate2::Crc::new();
    checksum.update(chunk.as_bytes());
    let length = (chunk.len() - "tEXt".len()) as u32;
    [
        &length.to_be_bytes(),
        chunk.as_bytes(),
        &checksum.sum().to_be_bytes(),
    ]
    .concat()
}
