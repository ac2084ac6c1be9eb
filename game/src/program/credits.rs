//! Cuts the game's credits into pages.

use jumpline_level::level::Face;

use super::ui::Credit;
use crate::face::{Font, wrap};
use crate::view::fits_line;

pub(super) const PAGE_LINES: usize = 10;

/// A page never starts with an empty line, and ends with neither that nor a heading. One that a
/// narrow screen or a long paragraph makes too long scrolls.
pub(super) fn pages(face: &Face) -> Vec<Vec<Credit>> {
    let (font, text) = (Font::of(face), face.credits().unwrap_or_default());
    let lines = Vec::from_iter(text.trim().lines().map(str::trim).map(|line| Credit {
        text: line.trim_start_matches('#').trim_start().to_owned(),
        is_heading: line.starts_with('#'),
    }));
    let (mut rest, mut pages) = (&lines[..], Vec::new());
    while let Some(first) = rest.iter().position(|line| !line.text.is_empty()) {
        rest = &rest[first..];
        let mut used = 0;
        let fitting = rest.iter().take_while(|line| {
            used += wrap::pieces(&line.text, |it| fits_line(it, font.as_ref())).len();
            used <= PAGE_LINES
        });
        let most = fitting.count().max(1);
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
