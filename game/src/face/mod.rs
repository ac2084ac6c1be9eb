//! The game's own font and colours, made ready for drawing, and the check that its text can be shown.

pub(crate) mod built_in;
mod colors;
pub(crate) mod coverage;
pub(crate) mod direction;
mod font;
pub(crate) mod pixels;
pub(crate) mod wrap;

use std::sync::Arc;

use jumpline_level::files::Files;
use jumpline_level::game_file::{GameFile, KeyType};
use jumpline_level::level::Image;
use jumpline_level::{Error, Problem};

pub(crate) use built_in::fonts;
pub(crate) use colors::Colors;
pub use font::Font;

/// The longest side of a logo or an icon of the HUD, in pixels. Every graphics card takes this.
pub const MAX_PICTURE_SIDE: u32 = 2048;

/// Decodes a logo or an icon of the HUD, to find out whether it can be drawn.
pub fn check_picture(image: &Image) -> Result<(), Error> {
    let [width, height] = image.size();
    if width.max(height) > MAX_PICTURE_SIDE {
        let cause = format!(
            "the image size of {width}x{height} is over the limit of {MAX_PICTURE_SIDE} px a side"
        );
        return Err(Error::new(image.path(), cause));
    }
    image.pixels();
    image.error().cloned().map_or(Ok(()), Err)
}

/// Whether a character needs no shape: a space, a joiner, a mark of direction or of variation,
/// or an accent, which is joined to its letter or else left out.
fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || character.is_control()
        || matches!(
            character,
            '\u{ad}' | '\u{300}'..='\u{36f}' | '\u{61c}' | '\u{200b}'..='\u{200f}'
                | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
        )
}

/// The game's logo, font and icons that cannot be used.
pub(crate) fn unusable_files(files: &Arc<dyn Files>, game: &GameFile) -> Vec<Problem> {
    let problems = game.face_files().into_iter().filter_map(|(key, written)| {
        let path = game.resolve(&**files, written);
        let error = match key.holds {
            KeyType::Font => Font::load(&**files, &path).err(),
            _ => check_picture(&Image::load(files, &path)).err(),
        };
        Some(Problem::error(format!(
            "{}; it is the game's {}",
            error?,
            key.label.to_lowercase()
        )))
    });
    problems.collect()
}
