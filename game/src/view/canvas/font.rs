//! The menus' pixel font, drawn in `font.txt`: a line of characters, then their rows of pixels.

use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Of a capital letter, in the font's pixels. Descenders go two further.
pub(crate) const HEIGHT: f32 = 7.0;
const SPACE_WIDTH: usize = 3;

#[derive(Default)]
struct Glyph {
    width: usize,
    dots: Vec<[usize; 2]>,
}

static GLYPHS: LazyLock<BTreeMap<char, Glyph>> = LazyLock::new(|| {
    let mut glyphs = BTreeMap::<char, Glyph>::new();
    glyphs.entry(' ').or_default().width = SPACE_WIDTH;
    let mut lines = include_str!("font.txt").lines();
    while let Some(characters) = lines.next() {
        for (y, row) in lines.by_ref().take_while(|row| !row.is_empty()).enumerate() {
            for (character, pixels) in characters.chars().zip(row.split(' ')) {
                let glyph = glyphs.entry(character).or_default();
                glyph.width = pixels.len();
                let dots = pixels.match_indices('#').map(|(x, _)| [x, y]);
                glyph.dots.extend(dots);
            }
        }
    }
    glyphs
});

/// How many of the font's pixels a character takes up, if the font has it.
pub(crate) fn advance(character: char) -> Option<usize> {
    Some(GLYPHS.get(&character)?.width + 1)
}

/// A line of text as pixels.
pub(super) struct Line {
    pub(super) width: f32,
    pub(super) dots: Vec<[f32; 2]>,
}

/// Sets a line, unless the font lacks one of its characters.
pub(super) fn set(text: &str) -> Option<Line> {
    let (mut left, mut dots) = (0, Vec::new());
    for character in text.chars() {
        let glyph = GLYPHS.get(&character)?;
        dots.extend((glyph.dots.iter()).map(|&[x, y]| [(left + x) as f32, y as f32]));
        left += glyph.width + 1;
    }
    let width = left.saturating_sub(1) as f32;
    Some(Line { width, dots })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_letter_and_digit_has_its_own_shape() {
        let shapes: std::collections::BTreeSet<_> = ('0'..='z')
            .filter(char::is_ascii_alphanumeric)
            .map(|character| &GLYPHS[&character].dots)
            .collect();
        assert_eq!(shapes.len(), 62);
        assert!(set("naïve").is_none());
    }
}
