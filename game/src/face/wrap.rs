//! Breaks text into lines, for the menus, speech and signs alike.

use std::ops::Range;

use unicode_linebreak::linebreaks;
use unicode_segmentation::UnicodeSegmentation;

use super::direction;

/// Breaks text where its script allows, and inside a word only if that is longer than a line.
pub(crate) fn wrap(text: &str, mut fits: impl FnMut(&str) -> bool) -> Vec<String> {
    let mut lines = Vec::new();
    for line in text.lines() {
        let is_leftward = direction::is_leftward(line);
        let pieces = pieces(line, &mut fits).into_iter();
        lines.extend(pieces.map(|it| direction::continuing(line[it].trim_end(), is_leftward)));
    }
    lines
}

/// Where in one line the pieces are that [`wrap`] makes of it. There is at least one.
pub(crate) fn pieces(line: &str, mut fits: impl FnMut(&str) -> bool) -> Vec<Range<usize>> {
    let mut fits = |range: Range<usize>| fits(line[range].trim_end());
    let (mut pieces, mut piece) = (Vec::new(), 0..0);
    for (word_end, _) in linebreaks(line) {
        let ends = if fits(piece.start..word_end) {
            piece.end = word_end;
            continue;
        } else if fits(piece.end..word_end) {
            vec![word_end]
        } else {
            let word = &line[piece.end..word_end];
            Vec::from_iter(syllable_ends(word).map(|end| piece.end + end))
        };
        for end in ends {
            if !piece.is_empty() && !fits(piece.start..end) {
                pieces.push(piece.clone());
                piece.start = piece.end;
            }
            piece.end = end;
        }
    }
    pieces.push(piece);
    pieces
}

/// Thai has no spaces between words. Its vowels at least stay with their consonants.
fn syllable_ends(word: &str) -> impl Iterator<Item = usize> {
    let leads = |it| matches!(it, '\u{e40}'..='\u{e44}' | '\u{e31}');
    let follows = |it| matches!(it, '\u{e2f}'..='\u{e33}' | '\u{e45}' | '\u{e46}' | ' ');
    let ends = word
        .grapheme_indices(true)
        .map(|(at, it)| (at + it.len(), it));
    ends.filter(move |&(end, it)| {
        end == word.len() || !(it.contains(leads) || word[end..].starts_with(follows))
    })
    .map(|(end, _)| end)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_script_breaks_where_its_readers_expect() {
        for (text, letters, lines) in [
            (
                "one two  three\n\nfour",
                7,
                &["one two", "three", "", "four"][..],
            ),
            ("a unbreakable b", 5, &["a unb", "reaka", "ble b"]),
            (
                "e\u{301}e\u{301}e\u{301}",
                2,
                &["e\u{301}e\u{301}", "e\u{301}"],
            ),
            ("ab", 0, &["a", "b"]),
            ("右へ進め。「出口」", 4, &["右へ進", "め。「出", "口」"]),
            ("มาเลยนะ", 3, &["มา", "เลย", "นะ"]),
            ("มา\u{200b}เลย", 5, &["มา\u{200b}", "เลย"]),
            ("לחצו Esc לחזרה", 5, &["לחצו", "\u{200f}Esc", "לחזרה"]),
        ] {
            assert_eq!(
                wrap(text, |it| it.graphemes(true).count() <= letters),
                lines
            );
        }
    }
}
