//! Keeps what `toml_edit` would lose: line ends, and the comments around what moves or goes.

use toml_edit::{Array, RawString, Value};

/// `new`, with the bytes of `old` on every line outside the part that changed.
pub(super) fn restore(old: &str, new: &str) -> String {
    let old: Vec<_> = old.split_inclusive('\n').collect();
    let new: Vec<_> = new.lines().collect();
    let same = |(old, new): &(&&str, &&str)| old.trim_end_matches(['\r', '\n']) == **new;
    let head = old.iter().zip(&new).take_while(same).count();
    let backwards = old[head..].iter().rev().zip(new[head..].iter().rev());
    let tail = backwards.take_while(same).count();
    let (gone, mut added) = (
        &old[head..old.len() - tail],
        new[head..new.len() - tail].to_vec(),
    );

    if added.is_empty() {
        // A comment above a removed line may be about more than that line.
        let comments = gone
            .iter()
            .filter(|line| line.trim_start().starts_with('#'));
        added.extend(comments.map(|line| line.trim_end_matches(['\r', '\n'])));
        if !added.is_empty() && tail > 0 && gone.iter().any(|line| line.starts_with('[')) {
            added.push("");
        }
    }
    let crlf = old.first().is_some_and(|line| line.ends_with("\r\n"));
    let line_end = if crlf { "\r\n" } else { "\n" };
    let mut text = old[..head].concat();
    for line in added {
        if !text.is_empty() && !text.ends_with('\n') {
            text += line_end;
        }
        text.extend([line, line_end]);
    }
    text + &old[old.len() - tail..].concat()
}

/// An array's value with the comments above it and after it on its line.
pub(super) struct Element {
    above: String,
    value: Value,
    after: String,
}

/// Lets `change` reorder an array. It gets the elements, and a way to make one in the array's style.
pub(super) fn edit_array(
    array: &mut Array,
    change: impl FnOnce(&mut Vec<Element>, &dyn Fn(Value) -> Element) -> Result<(), String>,
) -> Result<(), String> {
    let raw = |text: Option<&RawString>| text.and_then(RawString::as_str).unwrap_or("").to_owned();
    // The text between two values: the end of the first one's line, then what is above the second.
    let mut gaps = vec![String::new()];
    for value in &*array {
        let before = gaps.pop().unwrap_or_default() + &raw(value.decor().prefix());
        gaps.extend([before, raw(value.decor().suffix())]);
    }
    let last = gaps.pop().unwrap_or_default() + &raw(Some(array.trailing()));
    gaps.push(last);
    let gaps: Vec<_> = gaps
        .iter()
        .map(|gap| gap.split_at(gap.find('\n').unwrap_or(0)))
        .collect();

    let elements = array.iter().zip(gaps.windows(2));
    let mut elements: Vec<_> = elements
        .map(|(value, gaps)| Element {
            above: gaps[0].1.to_owned(),
            value: value.clone(),
            after: gaps[1].0.to_owned(),
        })
        .collect();
    let indent = elements
        .iter()
        .find_map(|e| Some(e.above.rsplit_once('\n')?.1));
    let new_line = indent.map(|indent| format!("\n{indent}"));
    change(&mut elements, &|value| Element {
        above: new_line.clone().unwrap_or_default(),
        value,
        after: String::new(),
    })?;

    array.clear();
    let mut line_end = gaps[0].0.to_owned();
    for element in elements {
        let above = match (element.above.contains('\n'), &new_line) {
            (true, _) => &element.above,
            (false, Some(new_line)) if line_end.contains('#') => new_line,
            (false, _) if line_end.contains('#') => "\n",
            (false, _) if array.is_empty() => "",
            (false, _) => " ",
        };
        array.push_formatted(element.value.decorated(line_end + above, ""));
        line_end = element.after;
    }
    let closing = gaps[gaps.len() - 1].1;
    let must_break = line_end.contains('#') && !closing.contains('\n');
    array.set_trailing(line_end + if must_break { "\n" } else { closing });
    Ok(())
}
