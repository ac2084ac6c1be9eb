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

/// For a word that may be the designer's own: the known word that it is so like that it is
/// probably a mistake.
pub fn slip_of<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = folded(word);
    let meant = nearest(&word, known, |length| if length < 10 { 1 } else { 2 })?;
    // `speed2` and `gravity_x` say something more than `speed` and `gravity`.
    let is_variant = word.strip_prefix(&folded(meant)).is_some_and(|rest| {
        !rest.is_empty()
            && rest
                .chars()
                .all(|c| c.is_ascii_digit() || "xyz".contains(c))
    });
    (!is_variant).then_some(meant)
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
