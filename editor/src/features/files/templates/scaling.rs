//! The sample's own maps, tilesets and images at another size.

use std::io::Cursor;
use std::path::Path;

use image::ImageFormat;
use image::imageops::FilterType;
use jumpline_level::Error;
use roxmltree::{Attribute, Document, Node};

/// The height of a sign's letters where the map gives none.
const USUAL_TEXT_SIZE: f64 = 16.0;

/// A length that must be a whole number of pixels.
pub(super) fn side(length: f64, scale: f64) -> u32 {
    (length * scale).round() as u32
}

/// Rounds off what would only clutter a file.
pub(super) fn tidy(length: f64) -> f64 {
    (length * 10_000.0).round() / 10_000.0
}

/// The PNG at the size that `size` makes of its own.
pub(super) fn image(
    png: &[u8],
    path: &Path,
    size: impl FnOnce([u32; 2]) -> [u32; 2],
) -> Result<Vec<u8>, Error> {
    let fault = |cause| Error::new(path, cause);
    let image = image::load_from_memory(png).map_err(fault)?;
    let old = [image.width(), image.height()];
    let [width, height] = size(old);
    if [width, height] == old {
        return Ok(png.to_vec());
    }
    let mut bytes = Cursor::new(Vec::new());
    let resized = image.resize_exact(width, height, FilterType::Nearest);
    (resized.write_to(&mut bytes, ImageFormat::Png)).map_err(fault)?;
    Ok(bytes.into_inner())
}

/// The tileset, and the size that its image must have for each tile to be whole pixels.
pub(super) fn tileset(tsx: &[u8], path: &Path, scale: f64) -> Result<(Vec<u8>, [u32; 2]), Error> {
    let mut size = [0; 2];
    let text = scaled(tsx, path, scale, |image, axis, length| {
        let tile = image.parent()?.attribute(["tilewidth", "tileheight"][axis]);
        let tile: f64 = tile?.parse().ok()?;
        size[axis] = (length / tile) as u32 * side(tile, scale);
        Some(size[axis])
    })?;
    Ok((text.into_bytes(), size))
}

/// The map, whose image layers have a scale of their own.
pub(super) fn map(tmx: &[u8], path: &Path, scale: f64, of_images: f64) -> Result<Vec<u8>, Error> {
    let text = scaled(tmx, path, scale, |_, _, it| Some(side(it, of_images)))?;
    let sized = format!(r#"<text pixelsize="{}" "#, side(USUAL_TEXT_SIZE, scale));
    let text = match scale == 1.0 {
        true => text,
        false => text.replace("<text ", &sized),
    };
    Ok(text.into_bytes())
}

/// Scales tiles and objects. `image_side` gives an image's length along an axis, from the old one.
fn scaled(
    xml: &[u8],
    path: &Path,
    scale: f64,
    mut image_side: impl FnMut(Node, usize, f64) -> Option<u32>,
) -> Result<String, Error> {
    let text = str::from_utf8(xml).map_err(|cause| Error::new(path, cause))?;
    let tree = Document::parse(text).map_err(|cause| Error::new(path, cause))?;
    let length = |text: &str| Some(tidy(text.parse::<f64>().ok()? * scale).to_string());
    let point = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(format!("{},{}", length(x)?, length(y)?))
    };
    let mut new_value = |node: Node, attribute: &Attribute| {
        let value = attribute.value();
        match (node.tag_name().name(), attribute.name()) {
            (_, "tilewidth" | "tileheight") => Some(side(value.parse().ok()?, scale).to_string()),
            ("image", name @ ("width" | "height")) => {
                let axis = usize::from(name == "height");
                Some(image_side(node, axis, value.parse().ok()?)?.to_string())
            }
            ("object", "x" | "y" | "width" | "height") => length(value),
            (_, "points") => {
                let points: Option<Vec<_>> = value.split(' ').map(point).collect();
                Some(points?.join(" "))
            }
            _ => None,
        }
    };
    let (mut scaled, mut done) = (String::new(), 0);
    for node in tree.descendants() {
        for attribute in node.attributes() {
            if let Some(value) = new_value(node, &attribute) {
                let range = attribute.range_value();
                scaled.extend([&text[done..range.start], &value]);
                done = range.end;
            }
        }
    }
    Ok(scaled + &text[done..])
}
