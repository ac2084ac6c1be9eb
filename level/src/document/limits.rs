//! How large a document may be. Reading and editing both refuse to go past these.

/// Cells in all the tile layers of a map, counted in whole chunks of 32 by 32.
pub const MAX_CELLS: u64 = 1 << 27;
/// Cells along one side of a map, and from the origin to any cell of an infinite one.
pub const MAX_SIDE: u32 = 1 << 20;
/// Pixels along one side of a map's tile.
pub const MAX_TILE_SIZE: u32 = 1 << 14;
/// Objects in a file.
pub const MAX_OBJECTS: usize = 500_000;
/// Layers in a map, groups included.
pub const MAX_LAYERS: usize = 4096;
/// Tilesets in a map.
pub const MAX_TILESETS: usize = 4096;
/// Groups within groups, and class or list values within others.
pub const MAX_NESTING: usize = 32;
/// XML elements within elements.
pub const MAX_DEPTH: usize = 128;
/// XML tags in a file.
pub const MAX_TAGS: usize = 4_000_000;
/// XML attributes in a file.
pub const MAX_ATTRIBUTES: usize = 8_000_000;
/// XML attributes on one element.
pub const MAX_ELEMENT_ATTRIBUTES: usize = 256;
/// The magnitude of any position, size or other measure, in pixels.
pub const MAX_COORDINATE: f64 = 1e9;

/// The cause of a refusal, which names the limit.
pub(crate) fn exceeded(what: &str, limit: impl std::fmt::Display) -> String {
    format!("{what} is over the limit of {limit}")
}
