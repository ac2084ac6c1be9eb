//! The cells of tile layers, in memory and in a file.

mod codec;
mod csv;
pub(crate) mod data;
mod gid;
mod grid;

pub use codec::TileEncoding;
pub use gid::Gid;
pub use grid::{CHUNK_SIZE, CellRect, Chunk, ChunkPos, TileGrid};
