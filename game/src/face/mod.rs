//! The game's own font and colours, made ready for drawing, and the check that its text can be shown.

mod colors;
pub(crate) mod coverage;
pub(crate) mod direction;
mod font;

use jumpline_level::Error;
use jumpline_level::level::Image;

pub(crate) use colors::{Colors, own_color};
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
