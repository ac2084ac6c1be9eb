//! Text that is written from right to left. egui shapes a stretch of one direction well, but puts
//! stretches and wrapped rows in the order of their bytes.

use egui::epaint::text::{LayoutJob, TextFormat};

/// Keeps egui from joining two stretches into one.
const SEAM: f32 = 1e-4;

/// Whether a character runs to the left, if it has a direction of its own.
fn runs_left(character: char) -> Option<bool> {
    let is_of_such_a_script = matches!(
        character,
        '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}'
    );
    (character.is_alphanumeric()).then(|| is_of_such_a_script && !character.is_numeric())
}

pub(crate) fn has_leftward(text: &str) -> bool {
    !text.is_ascii() && text.chars().any(|it| runs_left(it) == Some(true))
}

/// Whether a line as a whole runs to the left, as its first letter does.
pub(crate) fn is_leftward(line: &str) -> bool {
    let mut letters = line.chars().filter(|it| it.is_alphabetic());
    letters.find_map(runs_left) == Some(true)
}

/// A job that shows each line of `text` in its reading order.
pub(crate) fn job(text: &str, format: TextFormat) -> LayoutJob {
    if !has_leftward(text) {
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

/// The stretches of one direction in a line, from left to right.
fn stretches(line: &str) -> Vec<String> {
    let is_leftward = is_leftward(line);
    // What runs against the line, from its first letter to its last. All else goes with the line.
    let mut islands: Vec<std::ops::Range<usize>> = Vec::new();
    let mut is_open = false;
    for (at, character) in line.char_indices() {
        let Some(is_against) = runs_left(character).map(|it| it != is_leftward) else {
            continue;
        };
        let end = at + character.len_utf8();
        match islands.last_mut() {
            Some(island) if is_against && is_open => island.end = end,
            _ if is_against => islands.push(at..end),
            _ => {}
        }
        is_open = is_against;
    }
    let along = |text: &str| match is_leftward && !has_leftward(text) {
        // With no letter to go by, egui would set it from the left.
        true => text.chars().rev().map(mirrored).collect(),
        false => text.to_owned(),
    };
    let (mut stretches, mut done) = (Vec::new(), 0);
    for island in islands {
        stretches.extend([
            along(&line[done..island.start]),
            line[island.clone()].to_owned(),
        ]);
        done = island.end;
    }
    stretches.push(along(&line[done..]));
    stretches.retain(|it| !it.is_empty());
    if is_leftward {
        stretches.reverse();
    }
    stretches
}

fn mirrored(character: char) -> char {
    match character {
        '(' => ')',
        ')' => '(',
        other => other,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_and_latin_words_keep_their_order_in_a_leftward_line() {
        for (line, from_the_left) in [
            ("שלב 12", &["12", "שלב "][..]),
            ("שיא 1:05.50!", &["!", "1:05.50", "שיא "]),
            ("Esc: חזרה", &["Esc: ", "חזרה"]),
            ("01  מערה", &["  מערה", "01"]),
        ] {
            assert_eq!(super::stretches(line), from_the_left);
        }
    }
}
