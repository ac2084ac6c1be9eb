//! The game that designers ship: its menus, saves and window, around the step function.

mod app;
mod credits;
mod game;
mod hud;
mod journey;
mod map;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod native;
mod pages;
mod save;
mod session;
mod settings;
mod steering;
mod touch;
mod transition;
mod ui;
#[cfg(target_arch = "wasm32")]
pub(crate) mod web;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use self::game::Game;
pub use self::game::{level_music, save_id};
pub(crate) use self::game::{name_from_file, own_title};
#[cfg(not(target_arch = "wasm32"))]
use self::native as platform;
pub use self::save::Save;
#[cfg(target_arch = "wasm32")]
use self::web as platform;

/// The PNG that stands for a game which names no `icon`.
pub const DEFAULT_ICON: &[u8] = include_bytes!("../../../assets/icon.png");
