//! Levels and game files: what maps mean once everything they name is resolved.

mod corpus;
mod files;
mod game_file;
mod gaps;
mod geometry;
mod roles;
mod support;
mod travel;
mod updates;
mod vocabulary;
