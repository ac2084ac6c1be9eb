//! The attributes of a map.

use crate::document::Color;
use crate::document::keyword::keywords;
use crate::document::limits::{MAX_SIDE, MAX_TILE_SIZE};
use crate::document::xml::{Element, Fault};

/// The size of a map, and its other attributes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MapHeader {
    /// The layout of its cells, such as `orthogonal` or `isometric`.
    pub orientation: String,
    /// The order in which its cells are drawn.
    pub render_order: RenderOrder,
    /// Its class.
    pub class: String,
    /// Its width in cells, which does not bound an infinite map.
    pub width: u32,
    /// Its height in cells, likewise.
    pub height: u32,
    /// The width of a cell in pixels.
    pub tile_width: u32,
    /// The height of a cell in pixels.
    pub tile_height: u32,
    /// Whether tiles may be anywhere.
    pub infinite: bool,
    /// The colour behind all layers.
    pub background: Option<Color>,
    /// The point at which the view's centre sees all layers unshifted.
    pub parallax_origin: [f64; 2],
}

keywords! {
    /// The order in which cells are drawn: along each row, then from row to row.
    pub enum RenderOrder {
        /// From the top left.
        RightDown = "right-down",
        /// From the bottom left.
        RightUp = "right-up",
        /// From the top right.
        LeftDown = "left-down",
        /// From the bottom right.
        LeftUp = "left-up",
    }
}

impl MapHeader {
    /// Whether its cells are plain rectangles, as a level's must be.
    pub fn is_orthogonal(&self) -> bool {
        self.orientation.eq_ignore_ascii_case("orthogonal")
    }

    pub(crate) fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    pub(super) fn read(map: &Element) -> Result<Self, Fault> {
        let attributes = map.attributes();
        let infinite = attributes.flag("infinite")?.unwrap_or(false);
        let side = |name| attributes.required_whole(name, u32::from(!infinite)..=MAX_SIDE);
        Ok(Self {
            orientation: attributes
                .text("orientation")
                .unwrap_or_else(|| "orthogonal".into()),
            render_order: attributes.keyword("renderorder")?,
            class: attributes.class().unwrap_or_default(),
            width: side("width")?,
            height: side("height")?,
            tile_width: attributes.required_whole("tilewidth", 1..=MAX_TILE_SIZE)?,
            tile_height: attributes.required_whole("tileheight", 1..=MAX_TILE_SIZE)?,
            infinite,
            background: attributes.color("backgroundcolor")?,
            parallax_origin: attributes.pair(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
        })
    }
}

/// The element of a new, empty map.
pub(super) fn element([width, height]: [u32; 2], [tile_width, tile_height]: [u32; 2]) -> Element {
    Element::new("map")
        .with("version", "1.10")
        .with("orientation", "orthogonal")
        .with("renderorder", RenderOrder::RightDown.name())
        .with("width", width)
        .with("height", height)
        .with("tilewidth", tile_width)
        .with("tileheight", tile_height)
        .with("infinite", 0)
}
