//! The fonts of a game that has none of its own.

use std::sync::Arc;

use egui::{FontData, FontDefinitions, FontFamily, FontTweak};
use epaint_default_fonts::{EGUI_ICONS, UBUNTU_LIGHT};

/// Those of egui, without the one of fixed width, which would add a twentieth to a web export.
pub(crate) fn fonts() -> FontDefinitions {
    let smaller = FontTweak {
        scale: 0.9,
        ..FontTweak::default()
    };
    let faces = [
        ("letters", FontData::from_static(UBUNTU_LIGHT)),
        ("icons", FontData::from_static(EGUI_ICONS).tweak(smaller)),
    ];
    let names = Vec::from_iter(faces.iter().map(|(name, _)| (*name).to_owned()));
    FontDefinitions {
        font_data: (faces.map(|(name, face)| (name.to_owned(), Arc::new(face)))).into(),
        families: ([FontFamily::Proportional, FontFamily::Monospace].map(|it| (it, names.clone())))
            .into(),
    }
}
