#![doc = include_str!("../README.md")]

pub mod blobs;
mod body;
mod controller;
mod geometry;
mod grid;
mod motion;
mod path;
mod triggers;
mod tuning;
mod world;

pub use body::{Body, BodyOptions, Contacts};
pub use controller::{Action, Buttons, Controller, Influence, Outcome, Stance};
pub use geometry::{Length, Ratio, Rect, Shape, Side, SlopeLimit, TICKS_PER_SECOND, Vec2};
pub use grid::{Bounded, Grid};
pub use motion::{Motion, Pace, Repeat};
pub use path::Path;
pub use triggers::{Progress, Trigger, Triggers};
pub use tuning::{Key, KeyError, Preset, Tuning, Unit};
pub use world::{Extras, Piece, Scene, Solid, SolidId, SolidKind, World};
