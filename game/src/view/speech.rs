//! What a thing says, cut into pages. It only watches the game, which plays on beneath it.

use std::sync::Arc;

use jumpline_level::vocabulary::SAY;
use jumpline_physics::{Buttons, Length, Rect};

use super::canvas::font;
use crate::cue::{Cue, Deed};
use crate::face::Font;
use crate::{EventKind, Source, Stage, State, Status};

/// The most lines on a page.
pub(super) const PAGE_LINES: usize = 3;
/// The width of a line, in the font's pixels.
pub(super) const LINE_DOTS: usize = 270;
/// The room that is kept for a letter which the pixel font lacks: as much as the widest takes.
const WIDEST_LETTER: usize = 10;
/// The player has walked away when they are this many tiles from the speaker.
const EARSHOT_TILES: f64 = 2.0;

/// An open text box.
#[derive(Clone, Debug)]
pub struct Speech {
    speaker: Source,
    place: Rect,
    /// A speaker that vanishes cannot be asked again, so it is heard to the end.
    is_last_word: bool,
    /// The player was high in the picture, where the box would hide them.
    pub(super) is_low: bool,
    pages: Arc<[Vec<String>]>,
    page: usize,
    /// For how many ticks the page has been shown.
    age: u32,
}

impl Speech {
    /// The lines of the page that is shown.
    pub fn lines(&self) -> &[String] {
        &self.pages[self.page]
    }

    /// Which page is shown, counted from 1, and how many there are.
    pub fn page(&self) -> (usize, usize) {
        (self.page + 1, self.pages.len())
    }

    /// The text box after one more tick.
    pub(super) fn after_tick(
        open: Option<Self>,
        stage: &Stage,
        [before, now]: [&State; 2],
        cues: &[Cue],
        sight: Rect,
    ) -> Option<Self> {
        // The press that turns a page fires its speaker again, and must not start it over.
        let is_new = |cue: &&Cue| open.as_ref().is_none_or(|open| open.speaker != cue.source);
        let begun_by = |cue| Self::begun_by(cue, stage);
        if let Some(new) = cues.iter().filter(is_new).find_map(begun_by) {
            let is_low = now.position().y < sight.center().y - sight.height() / 16;
            return Some(Self { is_low, ..new });
        }
        let mut speech = open.filter(|_| now.status() != Status::Dead)?;
        let (was, player) = (
            before.platformer()?.controller(),
            now.platformer()?.controller(),
        );
        if player.held().without(was.held()).contains(Buttons::UP) {
            return speech.turned();
        }
        speech.age = speech.age.saturating_add(1);
        let earshot = Length::from_px(EARSHOT_TILES * stage.room_of(now).level().tile_size()[1]);
        let is_near = speech.speaker.room() == now.room()
            && speech.place.expanded(earshot).touches(player.rect());
        if is_near || speech.age < speech.reading_ticks() {
            Some(speech)
        } else {
            speech.is_last_word.then(|| speech.turned())?
        }
    }

    fn begun_by(cue: &Cue, stage: &Stage) -> Option<Self> {
        let has_fired = matches!(cue.deed, Deed::Caused(EventKind::Fired(_)));
        let text = SAY.get(&cue.parts.properties).filter(|_| has_fired)?;
        let pages = pages(&text.to_string(), Font::of(stage.level().face()).as_ref());
        (!pages.is_empty()).then(|| Self {
            speaker: cue.source,
            place: cue.bounds,
            is_last_word: cue.parts.vanishes_after().is_some(),
            is_low: false,
            pages: pages.into(),
            page: 0,
            age: 0,
        })
    }

    pub(super) fn turned(self) -> Option<Self> {
        let page = self.page + 1;
        (page < self.pages.len()).then_some(Self {
            page,
            age: 0,
            ..self
        })
    }

    /// A second, and then as long as a slow reader needs.
    fn reading_ticks(&self) -> u32 {
        let letters = self.lines().iter().map(|line| line.chars().count());
        60 + 4 * letters.sum::<usize>() as u32
    }
}

/// An empty line ends a page, and so does running out of room.
fn pages(text: &str, own: Option<&Font>) -> Vec<Vec<String>> {
    let lines = Vec::from_iter(text.lines().map(str::trim));
    let mut pages = Vec::new();
    for paragraph in lines.split(|line| line.is_empty()) {
        let wrapped = Vec::from_iter(paragraph.iter().flat_map(|line| wrap(line, own)));
        pages.extend(wrapped.chunks(PAGE_LINES).map(<[_]>::to_vec));
    }
    pages
}

/// Breaks a line at spaces, and inside a word only if that is longer than a line.
pub(crate) fn wrap(text: &str, own: Option<&Font>) -> Vec<String> {
    let advance = |letter| match own {
        Some(own) => own.advance(letter, own.size_for(font::HEIGHT)),
        None => font::advance(letter).unwrap_or(WIDEST_LETTER) as f32,
    };
    let spaced = text.replace(char::is_control, " ");
    let (mut rest, mut lines) = (spaced.as_str(), Vec::new());
    while !rest.is_empty() {
        let mut width = 0.0;
        let overflow = rest.char_indices().find(|&(at, letter)| {
            width += advance(letter);
            at > 0 && width > LINE_DOTS as f32
        });
        let end = overflow.map_or(rest.len(), |(at, letter)| {
            rest[..at + letter.len_utf8()].rfind(' ').unwrap_or(at)
        });
        lines.push(rest[..end].trim_end().to_owned());
        rest = rest[end..].trim_start();
    }
    lines
}
