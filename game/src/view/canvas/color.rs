//! The colours of the menus and the HUD.

use egui::Color32;

pub(crate) const INK: Color32 = Color32::from_rgb(0x0d, 0x10, 0x1c);
pub(crate) const PANEL: Color32 = Color32::from_rgb(0x1a, 0x20, 0x36);
pub(crate) const EDGE: Color32 = Color32::from_rgb(0x3d, 0x4a, 0x73);
pub(crate) const MUTED: Color32 = Color32::from_rgb(0x6b, 0x77, 0x9e);
pub(crate) const SOFT: Color32 = Color32::from_rgb(0xb4, 0xc0, 0xe0);
pub(crate) const TEXT: Color32 = Color32::from_rgb(0xf6, 0xf2, 0xe4);
pub(crate) const GOLD: Color32 = Color32::from_rgb(0xff, 0xcd, 0x4f);
pub(crate) const HEART: Color32 = Color32::from_rgb(0xff, 0x5c, 0x7a);
