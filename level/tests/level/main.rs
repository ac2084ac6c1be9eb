//! Levels and game files: what maps mean once everything they name is resolved.
#![cfg(test)]

mod aseprite;
mod class_defaults;
#[path = "../common/mod.rs"]
mod common;
mod corpus;
mod files;
mod formulas;
mod game_file;
mod gaps;
mod geometry;
mod guesses;
mod keys;
#[path = "../common/aseprite.rs"]
mod made;
mod readings;
mod roles;
mod support;
mod tiled_project;
mod travel;
mod updates;
mod vocabulary;
