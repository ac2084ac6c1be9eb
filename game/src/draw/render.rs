//! A whole level as one image.

use image::RgbaImage;
use jumpline_level::Error;
use jumpline_level::document::LayerKind;
use jumpline_level::level::{Bounds, Level, Point};
use tiny_skia::{PixmapMut, PremultipliedColorU8};

use super::artist::{Artist, draw_backdrop, draw_layers};
use super::layer_pass::{StandIns, has_art, is_backdrop};
use super::{DrawList, Moment, Rasterizer, Viewport};

/// The most pixels that [`render`] will make: 16,384 by 16,384, which takes 1 GB.
pub const MAX_RENDER_PIXELS: u64 = 1 << 28;

/// The image is painted in strips of about this many pixels, to keep each draw list short.
const STRIP_PIXELS: u32 = 1 << 22;

/// Tiled measures an infinite map in chunks of this many cells a side.
const TILED_CHUNK: f64 = 16.0;

/// What [`render`] includes besides the map's art.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RenderOptions {
    /// Adds the backdrop, and the built-in look of objects that have no art, as the game shows
    /// them. A level made of our own classes, with no art at all, always gets these.
    pub as_played: bool,
}

/// Draws the map's art at 1:1, with the size and the origin that `tmxrasterizer` gives it.
///
/// # Errors
/// If the image would be empty, or have more than [`MAX_RENDER_PIXELS`].
pub fn render(level: &Level, options: &RenderOptions) -> Result<RgbaImage, Error> {
    let as_played = options.as_played || is_blocked_out(level);
    let frame = picture_frame(level, as_played);
    let (width, height) = (frame.width(), frame.height());
    if !(1.0..=MAX_RENDER_PIXELS as f64).contains(&(width * height)) {
        let cause = format!(
            "the picture would be {width} x {height} px, and a render must have from 1 to \
             {MAX_RENDER_PIXELS} pixels (16384 x 16384)"
        );
        return Err(Error::new(level.path(), cause));
    }
    let mut rasterizer = Rasterizer::default();
    let moment = Moment::portrait(level).without_parallax();
    let mut image = RgbaImage::new(width as u32, height as u32);
    let (row_bytes, strip_rows) = (width as usize * 4, (STRIP_PIXELS / width as u32).max(1));
    for (index, bytes) in image
        .chunks_mut(row_bytes * strip_rows as usize)
        .enumerate()
    {
        let rows = (bytes.len() / row_bytes) as u32;
        let top = frame.min[1] + index as f64 * f64::from(strip_rows);
        let strip = Bounds::new(frame.min[0], top, width, rows.into());
        if let Some(mut pixmap) = PixmapMut::from_bytes(bytes, width as u32, rows) {
            let list = strip_list(level, &moment, strip, as_played);
            (list.items()).for_each(|item| rasterizer.paint(item, &mut pixmap));
        }
    }
    for pixel in image
        .pixels_mut()
        .filter(|pixel| !matches!(pixel[3], 0 | u8::MAX))
    {
        let [red, green, blue, alpha] = pixel.0;
        if let Some(color) = PremultipliedColorU8::from_rgba(red, green, blue, alpha) {
            let color = color.demultiply();
            pixel.0 = [color.red(), color.green(), color.blue(), alpha];
        }
    }
    Ok(image)
}

/// A small picture of an `area` of the level as it is edited, `size` pixels large, with premultiplied alpha.
pub fn thumbnail(level: &Level, area: Bounds, size: [u32; 2]) -> RgbaImage {
    let size = size.map(|side| side.max(1));
    let [width, height] = size.map(f64::from);
    let zoom = (width / area.width()).min(height / area.height());
    let mut list = DrawList::new(Viewport::new(area.center(), zoom, [width, height]));
    let moment = Moment::default().without_parallax();
    Artist::default().draw_at_once(&mut list, level, &moment);
    Rasterizer::default().image(list.items(), size)
}

/// Whether the level was made with our own classes and no art, so that their look is its art.
fn is_blocked_out(level: &Level) -> bool {
    !has_art(level)
        && level.objects().any(|object| {
            let is_shown =
                object.visible && level.layer(object.layer).is_some_and(|layer| layer.visible);
            is_shown && object.role.is_tangible() && !object.reason.is_foreign()
        })
}

fn strip_list(level: &Level, moment: &Moment, strip: Bounds, as_played: bool) -> DrawList {
    let viewport = Viewport::new(strip.center(), 1.0, [strip.width(), strip.height()]);
    let mut list = DrawList::new(viewport);
    let stand_ins = if as_played {
        draw_backdrop(&mut list, level);
        StandIns::Drawn
    } else {
        StandIns::Omitted
    };
    draw_layers(&mut list, level, moment, stand_ins, None);
    list
}

/// What a picture of a map shows: its cells, with room for the offset of every layer, hidden ones too. As played, a
/// backdrop is placed by the camera and needs none.
pub fn picture_frame(level: &Level, as_played: bool) -> Bounds {
    let cells = cell_area(level);
    let layers = level.layers().iter();
    let offsets = layers
        .filter(|layer| !matches!(layer.source().kind, LayerKind::Group(_)))
        .filter(|layer| !(as_played && is_backdrop(layer)))
        .map(|layer| layer.offset);
    rounded_out(
        offsets.fold(cells, |frame, offset| frame.union(cells.translated(offset))),
        [1.0; 2],
    )
}

fn cell_area(level: &Level) -> Bounds {
    let (header, [width, height]) = (level.map().header(), level.tile_size());
    let in_pixels = |x: f64, y: f64, columns: u32, rows: u32| {
        Bounds::new(
            x * width,
            y * height,
            f64::from(columns) * width,
            f64::from(rows) * height,
        )
    };
    if !header.infinite {
        return in_pixels(0.0, 0.0, header.width, header.height);
    }
    let used = level
        .layers()
        .iter()
        .filter_map(|layer| layer.tiles()?.bounds());
    let used =
        used.map(|cells| in_pixels(cells.x.into(), cells.y.into(), cells.width, cells.height));
    match used.reduce(|all, layer| all.union(layer)) {
        Some(used) => rounded_out(used, [width * TILED_CHUNK, height * TILED_CHUNK]),
        // Tiled would give one empty cell, and so none of the objects.
        None if level.objects().next().is_some() => level.bounds(),
        None => in_pixels(0.0, 0.0, 1, 1),
    }
}

fn rounded_out(area: Bounds, step: Point) -> Bounds {
    Bounds {
        min: [0, 1].map(|axis| (area.min[axis] / step[axis]).floor() * step[axis]),
        max: [0, 1].map(|axis| (area.max[axis] / step[axis]).ceil() * step[axis]),
    }
}
