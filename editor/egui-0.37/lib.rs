//! `egui_tiles` 0.18 asks for egui 0.37, and builds unchanged on 0.38. The workspace puts this
//! crate in the place of 0.37, so that there is one egui. Delete it when `egui_tiles` catches up.

pub use current::*;
