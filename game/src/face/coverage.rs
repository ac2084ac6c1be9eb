//! Finds text that the game's font cannot show.

use jumpline_level::Problem;
use jumpline_level::level::Face;

use super::{Font, built_in, is_blank, pixels};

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
    pub(crate) fn lacks_in_menus(&self, text: &str) -> Vec<char> {
        self.lacks(&text.replace(|it| self.own.is_none() && pixels::is_drawn(it), ""))
    }

    fn has(&self, character: char) -> bool {
        match &self.own {
            Some((font, _)) => font.has(character),
            None => built_in::has(character),
        }
    }

    /// The error for the characters that the text of `owner` is `lacking`, if there are any.
    pub(crate) fn problem(&self, lacking: &[char], owner: &str) -> Option<Problem> {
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
        Some(Problem::error(format!(
            "{font} lacks {listed}{more}, used in {owner}; {advice}"
        )))
    }
}
