//! The one crate that a game's code depends on: the simulation, and the drawing, sound and input around it.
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
//! | Add a kind of object | [`Behaviour`], [`StageOptions::with_class`], [`player::main`] |
//! | Read a level's settings | [`tuning`] |
//! | Learn what is wrong with a game or a level | [`problems`] |
//! | Find a route, or measure a jump | [`search`], [`analysis`] |
//! | Open the game's window, or ship its files | [`player`], [`pack`] |
//! | Check and preview a game's own font | [`face`] |
//! | Show a level in a window of your own | [`view`], [`draw`], [`audio`], [`controls`] |

pub mod audio;
#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod controls;
mod cue;
pub mod draw;
pub mod face;
mod look;
pub mod pack;
pub mod problems;
mod program;
mod task;
pub mod view;
pub mod wording;

pub use jumpline_sim::*;

/// The program that players get: its menus, saves and window.
pub mod player {
    #[cfg(not(target_arch = "wasm32"))]
    pub use crate::cli::main_with as main;
    #[cfg(not(target_arch = "wasm32"))]
    pub use crate::program::native::{play, try_out};
    #[cfg(target_arch = "wasm32")]
    pub use crate::program::web::main_with as main;
    pub use crate::program::{DEFAULT_ICON, Save, level_music, save_id};
}
