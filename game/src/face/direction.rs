//! Puts a line in its reading order. egui shapes a stretch of one script and direction well, but
//! takes all that one font has for one stretch, and sets stretches in the order of their bytes.

use egui::epaint::text::{LayoutJob, TextFormat};
use unicode_bidi::{BidiClass, Direction, ParagraphBidiInfo, bidi_class, get_base_direction};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

/// Keeps egui from joining two stretches into one.
const SEAM: f32 = 1e-4;
const MIRRORED: [[char; 2]; 5] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>'], ['«', '»']];

/// Whether a line as a whole runs to the left, as its first letter or mark of direction does.
pub(crate) fn is_leftward(line: &str) -> bool {
    get_base_direction(line) == Direction::Rtl
}

/// A piece of a line that was wrapped, marked if on its own it would run the other way.
pub(crate) fn continuing(piece: &str, is_line_leftward: bool) -> String {
    match (is_line_leftward, is_leftward(piece)) {
        (true, false) => format!("\u{200f}{piece}"),
        (false, true) => format!("\u{200e}{piece}"),
        _ => piece.to_owned(),
    }
}

/// A job that shows each line of `text` in its reading order.
pub(crate) fn job(text: &str, format: TextFormat) -> LayoutJob {
    if text.is_ascii() {
        return LayoutJob::single_section(text.to_owned(), format);
    }
    let mut job = LayoutJob::default();
    for (index, line) in text.lines().enumerate() {
        if index > 0 {
            job.append("\n", SEAM, format.clone());
        }
        for stretch in stretches(line) {
            job.append(&stretch, SEAM, format.clone());
        }
    }
    job
}

/// The stretches of one script and direction in a line, from left to right.
fn stretches(line: &str) -> Vec<String> {
    if line.is_empty() {
        return Vec::new();
    }
    let (levels, runs) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
    let mut stretches = Vec::new();
    for run in runs {
        let is_leftward = levels[run.start].is_rtl();
        let mut pieces = by_script(&line[run]);
        if is_leftward {
            pieces.reverse();
        }
        stretches.extend(pieces.iter().map(|piece| for_shaper(piece, is_leftward)));
    }
    stretches.retain(|it| !it.is_empty());
    stretches
}

/// Punctuation and accents have no script of their own.
fn script(character: char) -> Option<Script> {
    Some(character.script()).filter(|it| !matches!(it, Script::Common | Script::Inherited))
}

fn by_script(text: &str) -> Vec<&str> {
    let (mut pieces, mut start, mut current) = (Vec::new(), 0, None);
    for (at, character) in text.char_indices() {
        if let Some(script) = script(character)
            && current.replace(script).is_some_and(|last| last != script)
        {
            pieces.push(&text[start..at]);
            start = at;
        }
    }
    pieces.push(&text[start..]);
    pieces
}

/// The shaper goes by a stretch's script, which misleads it about Arabic digits and bare
/// punctuation. Those are given to it backwards.
fn for_shaper(stretch: &str, is_leftward: bool) -> String {
    let stretch = stretch.replace(is_mark_of_direction, "");
    let first = stretch.chars().find(|&it| script(it).is_some());
    let is_shaped_leftward = first.is_some_and(|it| {
        it.script() == Script::Arabic || matches!(bidi_class(it), BidiClass::R | BidiClass::AL)
    });
    match is_shaped_leftward == is_leftward {
        true => stretch,
        false => (stretch.graphemes(true).rev())
            .flat_map(|it| it.chars().map(mirrored))
            .collect(),
    }
}

fn is_mark_of_direction(character: char) -> bool {
    matches!(
        character,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    )
}

fn mirrored(character: char) -> char {
    let mut pairs = MIRRORED.iter().flat_map(|&[a, b]| [(a, b), (b, a)]);
    let pair = pairs.find(|&(it, _)| it == character);
    pair.map_or(character, |(_, other)| other)
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_line_is_cut_into_stretches_of_one_script_in_the_order_that_they_are_seen() {
        for (line, from_the_left) in [
            ("שלב 12", &["12", "שלב "][..]),
            ("שיא 1:05.50!", &["!", "1:05.50", "שיא "]),
            ("Esc: חזרה", &["Esc: ", "חזרה"]),
            ("01  מערה", &["  מערה", "01"]),
            ("Go לשלב 12 now", &["Go ", "12", "לשלב ", " now"]),
            ("\u{200f}Esc: חזרה", &[": חזרה", "Esc"]),
            ("اضغط (Esc)", &["(", "Esc", "اضغط ("]),
            ("مرحلة ١٢", &["٢١", "مرحلة "]),
            ("שלום سلام", &["سلام", "שלום "]),
            ("Level น้ำ", &["Level ", "น้ำ"]),
        ] {
            assert_eq!(super::stretches(line), from_the_left);
        }
    }
}
