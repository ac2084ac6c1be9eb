//! Giving a tileset other pictures.

use crate::document::Cut;
use crate::document::limits::exceeded;
use crate::document::xml::{Element, Fault};

/// What Tiled writes before the tiles.
pub(super) const BEFORE_TILES: [&str; 7] = [
    "editorsettings",
    "tileoffset",
    "grid",
    "transformations",
    "properties",
    "image",
    "terraintypes",
];

/// The most frames that a sprite can have.
pub const MAX_FRAMES: u32 = 16_384;

/// An image that is cut into the frames of a sprite.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FrameSheet {
    /// The path of the image, from the tileset's folder.
    pub image: String,
    /// The size of the image in pixels.
    pub image_size: [u32; 2],
    /// The size of a frame in pixels.
    pub frame_size: [u32; 2],
    /// The pixels between the image's top and left edges and the first frame.
    pub margin: u32,
    /// The pixels between two frames.
    pub spacing: u32,
}

impl FrameSheet {
    fn cut(&self) -> Cut {
        Cut {
            tile_size: self.frame_size,
            margin: self.margin,
            spacing: self.spacing,
        }
    }

    /// Its columns and rows of frames.
    pub fn grid(&self) -> [u32; 2] {
        self.cut().grid(self.image_size)
    }

    /// How many frames it has.
    pub fn count(&self) -> u32 {
        let [columns, rows] = self.grid();
        columns.saturating_mul(rows)
    }

    /// The x, y, width and height of each frame, row by row.
    pub fn rects(&self) -> impl Iterator<Item = [u32; 4]> {
        let ([columns, _], cut) = (self.grid(), self.cut());
        (0..self.count()).filter_map(move |index| cut.rect([index % columns, index / columns]))
    }

    fn element(&self) -> Result<Element, Fault> {
        let (mut image, [width, height]) = (Element::new("image"), self.image_size);
        image.set_text("source", &self.image)?;
        Ok(image.with("width", width).with("height", height))
    }
}

/// One sheet is the tileset's own image. Several make it a collection, whose ids count through them.
pub(super) fn set(tileset: &mut Element, sheets: &[FrameSheet]) -> Result<(), Fault> {
    if let Some(sheet) = sheets.iter().find(|sheet| sheet.count() == 0) {
        let ([width, height], image) = (sheet.frame_size, &sheet.image);
        return Err(format!("no frame of {width}x{height} fits in {image}").into());
    }
    let count = sheets
        .iter()
        .map(FrameSheet::count)
        .fold(0, u32::saturating_add);
    if count > MAX_FRAMES {
        return Err(exceeded("the number of frames", MAX_FRAMES).into());
    }
    let only = sheets.first().filter(|_| sheets.len() == 1);
    let old = tileset.child("image");
    let key = old.and_then(|image| image.get("trans")).map(String::from);
    tileset.remove_children(|child| ["image", "tile", "wangsets"].contains(&child.name()));
    for (axis, name) in ["tilewidth", "tileheight"].into_iter().enumerate() {
        let sides = sheets.iter().map(|sheet| sheet.frame_size[axis]);
        tileset.set(name, sides.max().unwrap_or(1));
    }
    tileset.set("tilecount", count);
    tileset.set("columns", only.map_or(0, |sheet| sheet.grid()[0]));
    let [margin, spacing] = only.map_or([0; 2], |sheet| [sheet.margin, sheet.spacing]);
    tileset.setter().word("margin", Some(margin), 0);
    tileset.setter().word("spacing", Some(spacing), 0);
    if let Some(sheet) = only {
        let mut image = sheet.element()?;
        key.iter()
            .try_for_each(|key| image.set_text("trans", key))?;
        let position = tileset.position_after(|child| BEFORE_TILES.contains(&child.name()));
        tileset.insert(position, image);
        return Ok(());
    }
    let frames = sheets
        .iter()
        .flat_map(|sheet| sheet.rects().map(move |rect| (sheet, rect)));
    for (id, (sheet, [x, y, width, height])) in frames.enumerate() {
        let mut tile = Element::new("tile").with("id", id);
        if [width, height] != sheet.image_size {
            tile = tile
                .with("x", x)
                .with("y", y)
                .with("width", width)
                .with("height", height);
        }
        tile.push(sheet.element()?);
        tileset.push(tile);
    }
    Ok(())
}
