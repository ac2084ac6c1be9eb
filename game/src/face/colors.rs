//! The colours of the menus and the HUD.

use egui::Color32;
use jumpline_level::game_file::{Key, keys};
use jumpline_level::level::Face;

/// The game's colours, and the built-in ones where it sets none. Their keys say what each is for.
#[derive(Clone, Copy)]
pub(crate) struct Colors {
    pub(crate) dark: Color32,
    pub(crate) panel: Color32,
    pub(crate) edge: Color32,
    pub(crate) muted: Color32,
    pub(crate) soft: Color32,
    pub(crate) text: Color32,
    pub(crate) accent: Color32,
    pub(crate) heart: Color32,
}

impl Colors {
    pub(crate) fn of(face: &Face) -> Self {
        let color = |key: &Key| {
            let rgb = face.color(key).or_else(|| keys::rgb(key.default));
            let [red, green, blue] = rgb.unwrap_or_default();
            Color32::from_rgb(red, green, blue)
        };
        Self {
            dark: color(&keys::DARK),
            panel: color(&keys::PANEL),
            edge: color(&keys::EDGE),
            muted: color(&keys::MUTED),
            soft: color(&keys::SOFT),
            text: color(&keys::TEXT),
            accent: color(&keys::ACCENT),
            heart: color(&keys::HEART),
        }
    }
}
