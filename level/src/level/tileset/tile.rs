//! One tile of a tileset.

use std::sync::LazyLock;

use image::GenericImageView;

use super::{Sheet, Tileset};
use crate::document::Properties;
use crate::level::{Image, Outline, Point};

/// One tile of a tileset. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Tile {
    tileset: Tileset,
    id: u32,
}

/// Where a tile's pixels are.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Picture<'a> {
    /// The image, which may be missing.
    pub image: &'a Image,
    /// The x, y, width and height of the tile within the image.
    pub rect: [u32; 4],
}

/// A step of a tile's animation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The id of the tile that is shown.
    pub tile: u32,
    /// For how long, in milliseconds.
    pub millis: u32,
}

/// One of a tile's collision shapes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileShape {
    /// The shape, relative to the top left of the unflipped tile.
    pub outline: Outline,
    /// Whether the shape itself is marked as one-way.
    pub one_way: bool,
    /// The place of its object among the tile's, some of which may not collide.
    pub index: usize,
    /// The position of that object. A slope that only the tile's properties describe has none yet.
    pub position: Option<Point>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct TileData {
    pub class: String,
    pub properties: Properties,
    /// Without the defaults of its class.
    pub own_properties: Properties,
    pub shapes: Vec<TileShape>,
    pub frames: Vec<Frame>,
    pub probability: Option<f64>,
    /// A collection's tile has an image of its own.
    pub picture: Option<(Image, [u32; 4])>,
}

impl Tile {
    pub(super) fn new(tileset: Tileset, id: u32) -> Self {
        Self { tileset, id }
    }

    fn data(&self) -> &TileData {
        static PLAIN: LazyLock<TileData> = LazyLock::new(TileData::default);
        self.tileset.0.tiles.get(&self.id).unwrap_or(&PLAIN)
    }

    /// Its id within its tileset.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// The tileset that it belongs to.
    pub fn tileset(&self) -> &Tileset {
        &self.tileset
    }

    /// Its class.
    pub fn class(&self) -> &str {
        &self.data().class
    }

    /// Whether it has a property itself, and not by its class.
    pub(in crate::level) fn states(&self, name: &str) -> bool {
        self.data().own_properties.get(name).is_some()
    }

    /// Its properties, over the defaults of its class.
    pub fn properties(&self) -> &Properties {
        &self.data().properties
    }

    /// Its collision shapes. With none, it collides as a box.
    pub fn shapes(&self) -> &[TileShape] {
        &self.data().shapes
    }

    /// Its animation.
    pub fn frames(&self) -> &[Frame] {
        &self.data().frames
    }

    /// How likely a terrain brush is to pick it, relative to others that fit as well.
    pub fn probability(&self) -> f64 {
        self.data().probability.unwrap_or(1.0)
    }

    /// The size of its picture, unless neither the image nor the tileset tells.
    pub(in crate::level) fn known_size(&self) -> Option<[f64; 2]> {
        let own = self
            .data()
            .picture
            .as_ref()
            .map(|(_, rect)| [rect[2], rect[3]]);
        let mut sizes = own.into_iter().chain([self.tileset.tile_size()]);
        Some(sizes.find(|size| !size.contains(&0))?.map(f64::from))
    }

    /// The size of its picture in pixels, at least 1 by 1.
    pub fn size(&self) -> [f64; 2] {
        self.known_size().unwrap_or([1.0; 2])
    }

    /// Where its pixels are.
    pub fn picture(&self) -> Option<Picture<'_>> {
        if let Some((image, rect)) = &self.data().picture {
            return Some(Picture { image, rect: *rect });
        }
        let Sheet { image, numbering } = self.tileset.0.sheet.as_ref()?;
        let rect = self.tileset.0.cut.rect(numbering.place(self.id)?)?;
        Some(Picture { image, rect })
    }

    /// Whether it is an unused part of its image: nothing shows, and nothing is said of it.
    pub fn is_blank(&self) -> bool {
        let is_clear = |Picture {
                            image,
                            rect: [x, y, width, height],
                        }| {
            image.pixels().is_some_and(|pixels| {
                let part = image::imageops::crop_imm(pixels, x, y, width, height);
                part.pixels().all(|(_, _, pixel)| pixel[3] == 0)
            })
        };
        self.class().is_empty()
            && self.properties().is_empty()
            && self.shapes().is_empty()
            && self.frames().is_empty()
            && self.picture().is_some_and(is_clear)
    }

    /// The tile that is shown in its place `millis` after its animation began. As in Tiled, a
    /// frame of no duration is the last: the animation stops on it.
    #[must_use]
    pub fn at_time(&self, millis: u64) -> Self {
        let frames = self.frames();
        let length: u64 = frames.iter().map(|frame| u64::from(frame.millis)).sum();
        let stops = frames.iter().any(|frame| frame.millis == 0);
        let now = millis.checked_rem(length).filter(|_| !stops);
        let (now, mut end) = (now.unwrap_or(millis), 0);
        let current = frames.iter().find(|frame| {
            end += u64::from(frame.millis);
            now < end || frame.millis == 0
        });
        let shown = current.and_then(|frame| self.tileset.tile(frame.tile));
        shown.unwrap_or_else(|| self.clone())
    }
}
