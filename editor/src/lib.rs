//! The Jumpline editor.
//!
//! This library is the inside of the `jumpline` program, open so that its tests and benchmarks can
//! drive it. It is not a stable API: build on `jumpline-game`, `jumpline-level` and
//! `jumpline-physics` instead.

mod app;
mod canvas;
pub mod cli;
mod feature;
pub mod features;
mod file_stamp;
mod host;
mod job;
mod memory;
mod shell;
mod theme;
mod tool;
mod widgets;
mod window;
pub mod workspace;

pub use app::Editor;
pub use canvas::Camera;
pub use host::Host;

/// A place on the map, in pixels, with y down.
pub type Point = [f64; 2];
