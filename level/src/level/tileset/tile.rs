//! One tile of a tileset.

use std::sync::LazyLock;

use super::Tileset;
use crate::document::Properties;
use crate::level::{Image, Outline};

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
}

#[derive(Clone, Debug, Default)]
pub(super) struct TileData {
    pub class: String,
    pub properties: Properties,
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

    /// Its properties.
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
        let sheet = self
            .tileset
            .0
            .sheet
            .as_ref()
            .filter(|sheet| self.id < sheet.count)?;
        let [width, height] = self.tileset.tile_size();
        let start = |index: u32, size: u32| {
            let step = size.checked_add(sheet.spacing)?;
            index.checked_mul(step)?.checked_add(sheet.margin)
        };
        let x = start(self.id.checked_rem(sheet.columns)?, width)?;
        let y = start(self.id / sheet.columns, height)?;
        Some(Picture {
            image: &sheet.image,
            rect: [x, y, width, height],
        })
    }

    /// The tile that is shown in its place `millis` after its animation began.
    #[must_use]
    pub fn at_time(&self, millis: u64) -> Self {
        let frames = self.frames();
        let length: u64 = frames.iter().map(|frame| u64::from(frame.millis)).sum();
        let (now, mut end) = (millis.checked_rem(length).unwrap_or(0), 0);
        let current = frames.iter().find(|frame| {
            end += u64::from(frame.millis);
            now < end
        });
        let shown = current
            .or(frames.first())
            .and_then(|frame| self.tileset.tile(frame.tile));
        shown.unwrap_or_else(|| self.clone())
    }
}
