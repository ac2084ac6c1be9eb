//! Cuts the game's credits into pages.

use jumpline_level::level::Face;

use super::ui::Credit;
use crate::face::Font;
use crate::view::wrap;

const PAGE_LINES: usize = 10;

/// A page never starts with an empty line, and ends with neither that nor a heading.
pub(super) fn pages(face: &Face) -> Vec<Vec<Credit>> {
    let (font, mut lines) = (Font::of(face), Vec::new());
    for line in face
        .credits()
        .unwrap_or_default()
        .trim()
        .lines()
        .map(str::trim)
    {
        let is_heading = line.starts_with('#');
        let mut rows = wrap(line.trim_start_matches('#').trim_start(), font.as_ref());
        rows.resize(rows.len().max(1), String::new());
        lines.extend(rows.into_iter().map(|text| Credit { text, is_heading }));
    }
    let (mut rest, mut pages) = (&lines[..], Vec::new());
    while let Some(first) = rest.iter().position(|line| !line.text.is_empty()) {
        rest = &rest[first..];
        let most = rest.len().min(PAGE_LINES);
        let can_end = |line: &Credit| !line.is_heading && !line.text.is_empty();
        let last = rest[..most]
            .iter()
            .rposition(can_end)
            .filter(|_| most < rest.len());
        let (page, after) = rest.split_at(last.map_or(most, |last| last + 1));
        pages.push(page.to_vec());
        rest = after;
    }
    pages
}
