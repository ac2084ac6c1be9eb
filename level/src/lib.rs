//! Tiled maps as lossless, editable documents.

pub mod document;
pub mod edit;
pub mod game_file;
pub mod level;
#[cfg(not(target_arch = "wasm32"))]
pub mod save;
