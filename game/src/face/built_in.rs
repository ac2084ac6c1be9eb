//! The outline font of a game that has none of its own.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use egui::epaint::text::{Fonts, TextOptions};
use egui::{Color32, FontData, FontDefinitions, FontFamily, FontId, FontTweak};
use epaint_default_fonts::EGUI_ICONS;

/// Where a web export's pack has the letters. The web runtime lacks them, since many games need none.
pub(crate) const LETTERS_IN_PACK: &str = "jumpline/letters.ttf";

#[cfg(target_arch = "wasm32")]
pub(crate) static PACKED_LETTERS: std::sync::OnceLock<Vec<u8>> = std::sync::OnceLock::new();

/// The file of the built-in letters.
pub(crate) fn letters() -> Option<&'static [u8]> {
    #[cfg(target_arch = "wasm32")]
    return PACKED_LETTERS.get().map(Vec::as_slice);
    #[cfg(not(target_arch = "wasm32"))]
    Some(epaint_default_fonts::UBUNTU_LIGHT)
}

/// Those of egui, without the one of fixed width.
pub(crate) fn fonts() -> FontDefinitions {
    let smaller = FontTweak {
        scale: 0.9,
        ..FontTweak::default()
    };
    let letters = letters().map(|file| ("letters", FontData::from_static(file)));
    let icons = ("icons", FontData::from_static(EGUI_ICONS).tweak(smaller));
    let faces = letters.into_iter().chain([icons]);
    let faces = Vec::from_iter(faces.map(|(name, face)| (name.to_owned(), Arc::new(face))));
    let names = Vec::from_iter(faces.iter().map(|(name, _)| name.clone()));
    FontDefinitions {
        font_data: faces.into_iter().collect(),
        families: ([FontFamily::Proportional, FontFamily::Monospace].map(|it| (it, names.clone())))
            .into(),
    }
}

/// Answers questions about letters where there is no window.
fn alone() -> MutexGuard<'static, Fonts> {
    static ALONE: LazyLock<Mutex<Fonts>> =
        LazyLock::new(|| Mutex::new(Fonts::new(TextOptions::default(), fonts())));
    ALONE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn has(character: char) -> bool {
    character.is_ascii() || alone().has_glyph(&FontId::default(), character)
}

/// The dots that a character covers where a capital is seven tall, from its left and the baseline.
pub(super) fn traced(character: char) -> Option<Vec<[i32; 2]>> {
    const SIZE: f32 = 40.0;
    const DOT: i32 = 4;
    /// So low that a thin stroke which falls between two dots keeps one of them.
    const LEAST_INK: u32 = 255 * (DOT * DOT) as u32 * 3 / 10;

    let mut fonts = has(character).then(alone)?;
    let (text, font) = (character.into(), FontId::proportional(SIZE));
    let galley = (fonts.with_pixels_per_point(1.0)).layout_no_wrap(text, font, Color32::WHITE);
    let (place, atlas) = (galley.rows.first()?.glyphs.first()?.uv_rect, fonts.image());
    let mut ink = std::collections::BTreeMap::<[i32; 2], u32>::new();
    for (y, row) in (place.offset.y as i32..).zip(place.min[1]..place.max[1]) {
        for (x, column) in (0..).zip(place.min[0]..place.max[0]) {
            let alpha = atlas[(column.into(), row.into())].a();
            *ink.entry([x / DOT, y.div_euclid(DOT)]).or_default() += u32::from(alpha);
        }
    }
    ink.retain(|_, ink| *ink >= LEAST_INK);
    Some(ink.into_keys().collect())
}
