//! Finds text that the game's font cannot show.

use std::sync::{LazyLock, Mutex, PoisonError};

use egui::FontId;
use egui::epaint::text::{Fonts, TextOptions};
use jumpline_level::Problem;
use jumpline_level::level::Face;

use super::Font;

/// A problem lists no more characters than this.
const MOST_LISTED: usize = 12;

/// The font that a game's text is checked against.
pub(crate) struct Coverage {
    own: Option<(Font, String)>,
}

impl Coverage {
    /// There is none if the game's font cannot be used, which is a problem of its own.
    pub(crate) fn of(face: &Face) -> Option<Self> {
        if !face.names_font() {
            return Some(Self { own: None });
        }
        let name = face.font()?.path().file_name()?.display().to_string();
        Some(Self {
            own: Some((Font::of(face)?, name)),
        })
    }

    /// The characters of `text` that cannot be shown, each once.
    pub(crate) fn lacks(&self, text: &str) -> Vec<char> {
        let mut lacking = Vec::new();
        for character in text.chars().filter(|&it| !is_blank(it) && !self.has(it)) {
            if lacking.len() <= MOST_LISTED && !lacking.contains(&character) {
                lacking.push(character);
            }
        }
        lacking
    }

    /// As [`lacks`](Self::lacks), for a menu or the text box, which have the pixel font too.
    pub(crate) fn lacks_in_menus(
        &self,
        text: &str,
        is_in_pixel_font: impl Fn(char) -> bool,
    ) -> Vec<char> {
        match self.own.is_none() && text.chars().all(|it| is_blank(it) || is_in_pixel_font(it)) {
            true => Vec::new(),
            false => self.lacks(text),
        }
    }

    fn has(&self, character: char) -> bool {
        static BUILT_IN: LazyLock<Mutex<Fonts>> =
            LazyLock::new(|| Mutex::new(Fonts::new(TextOptions::default(), super::fonts())));
        match &self.own {
            Some((font, _)) => font.has(character),
            None if character.is_ascii() => true,
            None => (BUILT_IN.lock().unwrap_or_else(PoisonError::into_inner))
                .has_glyph(&FontId::default(), character),
        }
    }

    /// The error for the characters that the text of `owner` is `lacking`, if there are any.
    pub(crate) fn problem(
        &self,
        lacking: &[char],
        owner: impl FnOnce() -> String,
    ) -> Option<Problem> {
        if lacking.is_empty() {
            return None;
        }
        // The editor's own font may lack them too, so each comes with its number.
        let named = lacking
            .iter()
            .map(|&it| format!("{it} (U+{:04X})", u32::from(it)));
        let listed = Vec::from_iter(named.take(MOST_LISTED)).join(", ");
        let more = if lacking.len() > MOST_LISTED {
            " and more"
        } else {
            ""
        };
        let (font, advice) = match &self.own {
            Some((_, name)) => (format!("The font {name}"), "choose a font that has them"),
            None => (
                "The built-in font".to_owned(),
                "give the game a font that has them",
            ),
        };
        let owner = owner();
        Some(Problem::error(format!(
            "{font} lacks {listed}{more}, used in {owner}; {advice}"
        )))
    }
}

/// Whether a character needs no shape: a space, a joiner, a mark of direction or of variation,
/// or an accent, which is joined to its letter or else left out.
fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || character.is_control()
        || matches!(
            character,
            '\u{ad}' | '\u{300}'..='\u{36f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
                | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
        )
}
