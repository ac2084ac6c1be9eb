//! What a thing says, cut into pages. It only watches the game, which plays on beneath it.

use std::sync::Arc;

use jumpline_level::vocabulary::SAY;
use jumpline_physics::{Buttons, Length, Rect};

use crate::controls::ControlNames;
use crate::cue::{Cue, Deed};
use crate::face::{Font, direction, pixels, wrap};
use crate::{EventKind, Source, Stage, State, Status};

/// The most lines on a page.
pub(super) const PAGE_LINES: usize = 3;
/// The width of a line, in the font's pixels.
pub(super) const LINE_DOTS: f32 = 270.0;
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
    pages: Arc<[Page]>,
    page: usize,
    /// For how many ticks the page has been shown.
    age: u32,
}

#[derive(Clone, Debug, Default)]
struct Page {
    lines: Vec<String>,
    /// With only the line breaks that its writer made.
    text: String,
}

impl Speech {
    /// The lines of the page that is shown.
    pub fn lines(&self) -> &[String] {
        &self.pages[self.page].lines
    }

    /// The page that is shown, for a box too narrow for its [lines](Self::lines).
    pub(super) fn text(&self) -> &str {
        &self.pages[self.page].text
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
        names: &ControlNames,
    ) -> Option<Self> {
        // The press that turns a page fires its speaker again, and must not start it over.
        let is_new = |cue: &&Cue| open.as_ref().is_none_or(|open| open.speaker != cue.source);
        let begun_by = |cue| Self::begun_by(cue, stage, names);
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

    fn begun_by(cue: &Cue, stage: &Stage, names: &ControlNames) -> Option<Self> {
        let has_fired = matches!(cue.deed, Deed::Caused(EventKind::Fired(_)));
        let text = SAY.get(&cue.parts.properties).filter(|_| has_fired)?;
        let face = stage.level().face();
        let pages = pages(
            &names.fill(&text.to_string(), face),
            Font::of(face).as_ref(),
        );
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
fn pages(text: &str, own: Option<&Font>) -> Vec<Page> {
    let mut pages = vec![Page::default()];
    for line in text.lines() {
        let line = line.trim().replace(char::is_control, " ");
        let is_leftward = direction::is_leftward(&line);
        for piece in wrap::pieces(&line, |it| fits_line(it, own)) {
            let is_full = pages.last().is_some_and(|it| it.lines.len() == PAGE_LINES);
            if is_full || line.is_empty() {
                pages.push(Page::default());
            }
            if let Some(page) = pages.last_mut().filter(|_| !line.is_empty()) {
                let (ends_line, piece) = (piece.end == line.len(), &line[piece]);
                let piece = direction::continuing(piece, is_leftward);
                page.lines.push(piece.trim_end().to_owned());
                page.text
                    .extend([&*piece, if ends_line { "\n" } else { "" }]);
            }
        }
    }
    pages.retain(|page| !page.lines.is_empty());
    pages
}

/// Whether text fits on one line of a box that has its full width.
pub(crate) fn fits_line(text: &str, own: Option<&Font>) -> bool {
    let in_outlines = |own: &Font| own.width(text, own.size_for(pixels::HEIGHT));
    own.map_or_else(|| pixels::width(text), in_outlines) <= LINE_DOTS
}
