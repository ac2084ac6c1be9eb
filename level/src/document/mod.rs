//! TMX maps, tilesets and templates as lossless values.
//!
//! A document keeps the text it was read from, and writes back every byte that no edit touched.
//! Cloning one is cheap, and an edited copy shares all that the edit left alone. Only an
//! [`Edit`](crate::edit::Edit) changes a document.
//!
//! ```
//! use jumpline_level::document::Map;
//!
//! let text = r#"<map width="2" height="1" tilewidth="16" tileheight="16">
//!   <!-- kept -->
//!   <objectgroup name="Things"><object id="7" type="coin" x="8.50" y="4"/></objectgroup>
//! </map>"#;
//! let map = Map::parse(text.as_bytes(), "level.tmx".as_ref())?;
//! assert_eq!(map.object_by_id(7).map(|coin| coin.x), Some(8.5));
//! assert_eq!(map.to_bytes(), text.as_bytes());
//! # Ok::<(), jumpline_level::Error>(())
//! ```

mod color;
pub(crate) mod keyword;
pub(crate) mod layer;
pub mod limits;
pub(crate) mod map;
mod object;
pub(crate) mod paged;
pub(crate) mod paths;
pub(crate) mod properties;
mod shape;
mod sheet;
pub(crate) mod source;
mod template;
mod tiled_json;
pub(crate) mod tiles;
mod tileset;
pub(crate) mod xml;

pub use crate::key::{LayerKey, ObjectKey};
pub use color::Color;
pub use layer::{
    BlendMode, DrawOrder, ImageLayer, ImageRef, Layer, LayerKind, ObjectLayer, TileLayer,
};
pub use map::{Map, MapChanges, MapHeader, RenderOrder};
pub use object::Object;
pub use paths::reference;
pub use properties::{Properties, Property, Value};
pub use shape::{HAlign, Shape, Text, VAlign};
pub(crate) use sheet::{Cut, Numbering};
pub use source::{is_json, read_xml, require_xml};
pub use template::Template;
pub use tiles::{CHUNK_SIZE, CellRect, Chunk, ChunkPos, Gid, TileEncoding, TileGrid};
pub(crate) use tileset::{TileData, TilesetIdentity};
pub use tileset::{TilesetFile, TilesetRef, TilesetSource};
