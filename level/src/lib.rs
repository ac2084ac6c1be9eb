//! Tiled maps as lossless, editable documents.

pub mod document;
pub mod edit;
mod error;
pub mod files;
pub mod game_file;
pub mod level;
mod problem;
#[cfg(not(target_arch = "wasm32"))]
pub mod save;
pub mod text;

pub use error::{Error, Place};
pub use problem::{Problem, Severity};
