//! How a game presents itself: its logo, font, colours, icons and words.

use std::sync::Arc;

use super::library::Library;
use super::{FontFile, Image};
use crate::document::ImageRef;
use crate::files::Files;
use crate::game_file::{GameFile, Key, KeyGroup, KeyType, Word, keys};

/// What `game.toml` says of a game's face, with the files that it names. The default is the
/// built-in face. A file that cannot be used is left out. Clones share everything.
#[derive(Clone, Debug, Default)]
pub struct Face(Option<Arc<Inner>>);

#[derive(Debug)]
struct Inner {
    game: GameFile,
    font: Option<FontFile>,
    images: Vec<(Key, Image)>,
    has_colors: bool,
}

impl Face {
    /// Reads the face of a game. A [level](super::Level::face) has its game's already.
    pub fn load(files: &Arc<dyn Files>, game: &GameFile) -> Self {
        Self::new(Some(game), &mut Library::new(files.clone()))
    }

    pub(super) fn new(game: Option<&GameFile>, library: &mut Library) -> Self {
        Self(game.map(|game| {
            let (mut font, mut images) = (None, Vec::new());
            for (key, written) in game.face_files() {
                match key.holds {
                    KeyType::Font => font = library.font(&library.resolve(game.path(), written)),
                    _ => images.push((key, library.image(game.path(), &ImageRef::at(written)))),
                }
            }
            let mut colors = keys::FIXED.iter().filter(|it| it.group == KeyGroup::Colors);
            Arc::new(Inner {
                has_colors: colors.any(|key| game.value(key).is_some()),
                game: game.clone(),
                font,
                images,
            })
        }))
    }

    fn text(&self, key: &Key) -> Option<&str> {
        self.0.as_ref()?.game.text(key)
    }

    /// The game's own font.
    pub fn font(&self) -> Option<&FontFile> {
        self.0.as_ref()?.font.as_ref()
    }

    /// Whether the game names a font, even one that cannot be used.
    pub fn names_font(&self) -> bool {
        self.text(&keys::FONT).is_some()
    }

    /// The logo, or an icon.
    pub fn image(&self, key: &Key) -> Option<&Image> {
        let mut images = self.0.as_ref()?.images.iter();
        let (_, image) = images.find(|(known, _)| known.path == key.path)?;
        (!image.is_missing()).then_some(image)
    }

    /// The red, green and blue of a colour that the game sets.
    pub fn color(&self, key: &Key) -> Option<[u8; 3]> {
        keys::rgb(self.text(key)?)
    }

    /// Whether the game sets any colour.
    pub fn has_colors(&self) -> bool {
        self.0.as_ref().is_some_and(|face| face.has_colors)
    }

    /// Whether particles take their colours from the art.
    pub fn has_art_particles(&self) -> bool {
        match self.text(&keys::PARTICLES) {
            Some("art") => true,
            Some("built_in") => false,
            _ => self.has_colors() || self.font().is_some() || self.image(&keys::LOGO).is_some(),
        }
    }

    /// The entries of one of the HUD's lists.
    pub fn list(&self, key: &Key) -> Vec<&str> {
        (self.0.as_ref()).map_or_else(|| key.default_list(), |face| face.game.list(key))
    }

    /// The text of the credits page, if there is one.
    pub fn credits(&self) -> Option<&str> {
        self.text(&keys::CREDITS)
            .filter(|text| !text.trim().is_empty())
    }

    /// The game's own word, or else the English.
    pub fn word(&self, word: Word) -> &str {
        self.text(&Key::of_word(word)).unwrap_or(word.english())
    }

    /// A word with its blanks filled, by `values` in the order that the English has them.
    pub fn phrase(&self, word: Word, values: &[&dyn std::fmt::Display]) -> String {
        let fill = |text: String, (blank, value): (&str, &&dyn std::fmt::Display)| {
            text.replace(blank, &value.to_string())
        };
        (word.blanks().zip(values)).fold(self.word(word).to_owned(), fill)
    }
}
