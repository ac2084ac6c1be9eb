//! Worlds: their file, their rooms, and the edits that change both.

#[path = "../common/mod.rs"]
mod common;
mod edits;
mod file;
mod loading;
mod renaming;
mod scripts;
mod support;
mod tiled;
