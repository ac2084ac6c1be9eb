//! The menus' pixel font, drawn in `pixels.txt`: a line of characters, then their rows of pixels.
//!
//! It sets any text, so that no line ever leaves it. An accent is put on its letter, and a rare
//! character is traced from the built-in outlines.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use unicode_normalization::char::decompose_canonical;

use super::{built_in, is_blank};

/// Of a capital letter, in the font's pixels. Descenders go two further.
pub(crate) const HEIGHT: f32 = 7.0;
const BASELINE: i32 = HEIGHT as i32;
const SPACE_WIDTH: i32 = 3;
/// Stands before each accent in the file.
const ACCENT_HOLDER: char = '◌';
const ACCENTS_BELOW: [char; 4] = ['\u{323}', '\u{326}', '\u{327}', '\u{328}'];
/// Characters, and those that are drawn for them.
const LOOK_ALIKES: [[&str; 2]; 4] = [
    ["АВЕКМНОРСТХЅІЈаеорсухѕіј", "ABEKMHOPCTXSIJaeopcyxsij"],
    ["ΑΒΓΕΖΗΙΚΜΝΟΠΡΤΥΦΧκνοµ", "ABГEZHIKMNOПPTYФXкvoμ"],
    ["‘’‚“”‐‑–−", "'',\"\"----"],
    ["Đ", "Ð"],
];

#[derive(Clone, Default)]
struct Glyph {
    width: i32,
    /// Known only of those that are drawn.
    rows: i32,
    /// From the top left of a capital.
    dots: Vec<[i32; 2]>,
}

static DRAWN: LazyLock<BTreeMap<char, Glyph>> = LazyLock::new(|| {
    let mut glyphs = BTreeMap::<char, Glyph>::new();
    let mut lines = include_str!("pixels.txt").lines();
    while let Some(characters) = lines.next() {
        for (y, row) in (0..).zip(lines.by_ref().take_while(|row| !row.is_empty())) {
            let characters = characters.chars().filter(|&it| it != ACCENT_HOLDER);
            for (character, pixels) in characters.zip(row.split(' ')) {
                let glyph = glyphs.entry(character).or_default();
                (glyph.width, glyph.rows) = (pixels.len() as i32, y + 1);
                let dots = pixels.match_indices('#').map(|(x, _)| [x as i32, y]);
                glyph.dots.extend(dots);
            }
        }
    }
    for [characters, drawn] in LOOK_ALIKES {
        for (character, drawn) in characters.chars().zip(drawn.chars()) {
            glyphs.insert(character, glyphs[&drawn].clone());
        }
    }
    glyphs
});

impl Glyph {
    fn of(character: char) -> Self {
        static TRACED: Mutex<BTreeMap<char, Glyph>> = Mutex::new(BTreeMap::new());
        if character.is_whitespace() {
            return Self {
                width: SPACE_WIDTH,
                ..Self::default()
            };
        }
        DRAWN.get(&character).cloned().unwrap_or_else(|| {
            let mut traced = TRACED.lock().unwrap_or_else(PoisonError::into_inner);
            let glyph = traced.entry(character);
            glyph.or_insert_with(|| Self::traced(character)).clone()
        })
    }

    fn traced(character: char) -> Self {
        let Some(dots) = built_in::traced(character) else {
            return DRAWN[&'□'].clone();
        };
        Self {
            width: dots.iter().map(|[x, _]| x + 1).max().unwrap_or(0),
            dots: dots.iter().map(|&[x, y]| [x, y + BASELINE]).collect(),
            ..Self::default()
        }
    }

    fn add_accent(&mut self, character: char) {
        let Some(accent) = DRAWN.get(&character) else {
            return;
        };
        let is_below = ACCENTS_BELOW.contains(&character);
        if !is_below && self.dots == DRAWN[&'i'].dots {
            *self = Self::of('ı');
        }
        let rows = self.dots.iter().map(|[_, y]| *y);
        let top = match is_below {
            true => rows.max().unwrap_or(0) + 1,
            false => rows.min().unwrap_or(0) - accent.rows,
        };
        let width = self.width.max(accent.width);
        let [own_indent, indent] = [self.width, accent.width].map(|it| (width - it) / 2);
        self.dots.iter_mut().for_each(|[x, _]| *x += own_indent);
        (self.dots).extend(accent.dots.iter().map(|[x, y]| [x + indent, y + top]));
        self.width = width;
    }
}

/// Whether a character can be set without tracing.
pub(crate) fn is_drawn(character: char) -> bool {
    let mut is_drawn = true;
    decompose_canonical(character, |it| {
        is_drawn &= is_blank(it) || DRAWN.contains_key(&it)
    });
    is_drawn
}

fn glyphs(text: &str) -> Vec<Glyph> {
    let mut glyphs = Vec::<Glyph>::new();
    for character in text.chars() {
        decompose_canonical(character, |part| {
            if part.is_whitespace() || !is_blank(part) {
                glyphs.push(Glyph::of(part));
            } else if let Some(letter) = glyphs.last_mut() {
                letter.add_accent(part);
            }
        });
    }
    glyphs
}

/// Of a line, in the font's pixels.
pub(crate) fn width(text: &str) -> f32 {
    let advances = glyphs(text).into_iter().map(|glyph| glyph.width + 1);
    (advances.sum::<i32>() - 1).max(0) as f32
}

/// The pixels of a line, from the top left of a capital at its start.
pub(crate) fn dots(text: &str) -> Vec<[f32; 2]> {
    let (mut left, mut dots) = (0, Vec::new());
    for glyph in glyphs(text) {
        dots.extend((glyph.dots.iter()).map(|&[x, y]| [(left + x) as f32, y as f32]));
        left += glyph.width + 1;
    }
    dots
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_letter_of_an_alphabet_is_drawn_with_a_shape_of_its_own() {
        for alphabet in [
            "abcdefghijklmnopqrstuvwxyz0123456789àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿ",
            "aāăąćčďđēėęěğīįķĺļľłńňőœřśşšţťūůűźżžơưạảấầệ",
            "абвгґдђеёєжзиіїйјклљмнњопрстћуўфхцчџшщъыьэюя",
            "αάβγδεέζηήθιίκλμνξοόπρστυύφχψωώ",
        ] {
            let both_cases = format!("{alphabet}{}", alphabet.to_uppercase());
            let mut shapes = BTreeMap::new();
            for letter in both_cases.chars() {
                assert!(is_drawn(letter), "{letter}");
                let twin = shapes.insert(glyphs(&letter.to_string())[0].dots.clone(), letter);
                assert!(twin.is_none_or(|twin| twin == letter), "{letter}, {twin:?}");
            }
        }
    }

    #[test]
    fn no_character_changes_how_the_rest_of_a_line_is_set() {
        let plain = dots("Moss ");
        for other in ["é", "e\u{301}", "Ж", "½", "Қ", "日"] {
            let all = dots(&format!("Moss {other}"));
            assert!(all.starts_with(&plain) && all.len() > plain.len() + 5);
            assert!(all.iter().all(|[_, y]| (-3.0..10.0).contains(y)), "{other}");
        }
        assert_eq!(dots("é"), dots("e\u{301}"));
        assert_ne!(dots("Қ"), dots("日"));
    }
}
