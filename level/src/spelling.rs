//! Finds the known word that a misspelt one was meant to be.
//!
//! Words are compared in lower case, without spaces, `_` or `-`. A slip is a letter that is added,
//! left out or changed, or two letters that are swapped.

/// For a word that is certainly wrong: the end of a message that offers the nearest known word,
/// unless all are far from it.
pub fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let meant = nearest(&folded(word), known, |length| (length / 3).max(1))?;
    Some(format!("did you mean `{meant}`?"))
}

/// Ordinary words that a game may well use, and that are one slip from one of ours.
#[rustfmt::skip]
const ORDINARY_WORDS: &[&str] = &[
    "goat", "coil", "corn", "string", "sprint", "sprig", "sold", "lander", "larder", "leader",
    "loader", "adder", "spawned", "sigh", "blow", "bob", "loot", "look", "patch", "seed", "spend",
    "steed", "layer", "played", "block", "clock", "grate", "crane", "create", "game", "gaze", "gale",
    "wine", "wing", "wand", "waiter", "later", "hearth", "heat", "doom", "place", "plane", "slate",
    "shop", "slot", "spot", "shoe", "shoot", "short", "link", "blank", "witch", "mortal", "canyon",
    "then", "head", "face", "flap", "wall", "east", "edit", "exit", "coin", "need", "hold", "bounds",
];

/// For a word that may be the designer's own: the known word that it is so like that it is
/// probably a mistake.
pub fn slip_of<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = folded(word);
    let most_slips = |length| match length {
        0..4 => 0,
        4..10 => 1,
        _ => 2,
    };
    let meant = nearest(&word, known, most_slips)?;
    let plain = folded(meant);
    // `speed2` and `gravity_x` say something more than `speed` and `gravity`.
    let is_suffix = |letter: char| letter.is_ascii_digit() || "xy".contains(letter);
    let is_variant = word.strip_suffix(is_suffix) == Some(&plain);
    // `coal` and `pawn` are other words, but `ogal` is not.
    let is_rhyme = plain.len() < 6 && !word.chars().take(2).any(|letter| plain.starts_with(letter));
    (!is_variant && !is_rhyme && !ORDINARY_WORDS.contains(&&*word)).then_some(meant)
}

fn nearest<'a>(
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
    most_slips: impl Fn(usize) -> usize,
) -> Option<&'a str> {
    let near = known.into_iter().filter_map(|known| {
        let candidate = folded(known);
        let most = most_slips(candidate.len());
        // Counting slips costs the product of the lengths, and a word may be of any length.
        let slips = (word.len().abs_diff(candidate.len()) <= most)
            .then(|| strsim::osa_distance(word, &candidate))?;
        (slips <= most).then_some((slips, known))
    });
    near.min_by_key(|(slips, _)| *slips).map(|(_, known)| known)
}

fn folded(word: &str) -> String {
    let letters = word.chars().filter(|letter| !" _-".contains(*letter));
    letters.flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_told_from_another_word() {
        let known = ["goal", "hazard", "one_way", "speed", "spawn", "vx"];
        for (word, meant) in [
            ("gaol", Some("goal")),
            ("ogal", Some("goal")),
            ("Hazrd", Some("hazard")),
            ("azard", Some("hazard")),
            ("one_wya", Some("one_way")),
            ("sped", Some("speed")),
            ("goat", None),
            ("coal", None),
            ("pawn", None),
            ("lizard", None),
            ("speed_x", None),
            ("dx", None),
            ("", None),
        ] {
            assert_eq!(slip_of(word, known), meant, "{word}");
        }
    }
}
