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
pub use controller::{Action, Buttons, Controller, Outcome, Stance};
pub use geometry::{Length, Ratio, Rect, Shape, Side, SlopeLimit, TICKS_PER_SECOND, Vec2};
pub use motion::{Motion, Repeat};
pub use path::Path;
pub use triggers::{Progress, Trigger, Triggers};
pub use tuning::{Key, KeyError, Preset, Tuning, Unit};
pub use world::{Piece, Solid, SolidId, SolidKind, World};
