//! The Jumpline editor.
//!
//! This library is the inside of the `jumpline` program, open so that its tests and benchmarks can
//! drive it. It is not a stable API: build on `jumpline-game`, `jumpline-level` and
//! `jumpline-physics` instead.

mod app;
pub mod assets;
mod camera;
mod canvas;
mod classes;
pub mod cli;
pub mod features;
mod file_version;
mod geometry;
mod host;
mod ids;
mod job;
mod memory;
mod names;
mod object_edits;
mod registry;
mod shell;
mod theme;
mod tool;
mod widgets;
mod workspace;

pub use app::Editor;
pub use camera::Camera;
pub use host::Host;
pub use ids::{ActionId, PanelId, ToolId};
pub use workspace::{Launch, Tab, Workspace, spell};

/// A place on the map, in pixels, with y down.
pub type Point = [f64; 2];
