//! Automapping rules: reading them, applying them to a whole map, and following a stroke.
#![cfg(test)]

mod files;
mod objects;
mod strokes;
mod support;
mod tiled;
mod whole;
