//! Jumpline's rules, runs, route search and player.
//!
//! A [`Stage`] is a level made ready to play, and never changes. A [`State`] is the little that does.
//! [`step`] advances it by one tick, and nothing else moves the player.
//!
//! ```
//! use std::sync::Arc;
//!
//! use jumpline_game::{Stage, StageOptions, State, Status, step};
//! use jumpline_level::{files::Disk, level::Level};
//! use jumpline_physics::Buttons;
//!
//! let level = Level::load(Arc::new(Disk), "../assets/levels/01.tmx".as_ref(), None)?;
//! let stage = Stage::new(&level, &StageOptions::default())?;
//! let mut state = State::start(&stage);
//! let mut events = Vec::new();
//! for _ in 0..60 {
//!     step(&stage, &mut state, Buttons::RIGHT.into(), &mut events);
//! }
//! assert_eq!(state.status(), Status::Playing);
//! assert!(state.position().x > stage.spawn().x);
//! # Ok::<(), jumpline_level::Error>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | Store inputs, play them back and rewind | [`Run`], [`replay()`], [`Recording`] |
//! | Turn frames into ticks | [`Clock`] |
//! | Add a kind of object | [`Behaviour`], [`StageOptions::with_class`] |
//! | Read a level's settings | [`tuning`] |
//! | Learn what is wrong with a game or a level | [`problems`] |
//! | Find a route, or measure a jump | [`search`], [`analysis`] |
//! | Open the game's window, or ship its files | [`player`], [`pack`] |
//!
//! What these pages show keeps working in later releases. What they leave out is
//! public only so that the editor can share it, and may change in any release.

pub mod analysis;
mod clock;
mod event;
mod fingerprint;
mod input;
pub mod pack;
pub mod player;
pub mod problems;
mod recording;
mod replay;
mod report;
mod rules;
mod run;
pub mod search;
mod stage;
mod state;
pub mod tuning;

// Shared with the editor, and not promised.
#[doc(hidden)]
pub mod audio;
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod controls;
#[doc(hidden)]
pub mod draw;
#[doc(hidden)]
pub mod view;

pub use clock::Clock;
pub use event::{Death, Event, EventKind};
pub use input::{Aim, Input};
pub use recording::{Mark, Recording, TrailPoint};
pub use replay::{Replay, replay};
pub use report::report;
pub use rules::{Behaviour, Blobs, Mode, Platformer, Touch};
pub use run::{Run, Span};
pub use stage::{Entity, EntityKind, Source, Stage, StageOptions};
pub use state::{State, Status, step};
