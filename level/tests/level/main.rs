//! Levels and game files: what maps mean once everything they name is resolved.

mod aseprite;
#[path = "../common/mod.rs"]
mod common;
mod corpus;
mod files;
mod formulas;
mod game_file;
mod gaps;
mod geometry;
mod keys;
#[path = "../common/aseprite.rs"]
mod made;
mod roles;
mod support;
mod tiled_project;
mod travel;
mod updates;
mod vocabulary;
