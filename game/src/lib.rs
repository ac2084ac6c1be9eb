//! Jumpline's rules, runs, route search and player.

pub mod analysis;
pub mod audio;
#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod controls;
pub mod draw;
pub mod pack;
pub mod player;
pub mod search;
pub mod tuning;
pub mod view;
