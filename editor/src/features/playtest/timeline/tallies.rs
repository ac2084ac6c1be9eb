//! The plot's lanes for health and flags.

use egui::{Align2, Color32, FontId, Painter, Rect, pos2};
use jumpline_game::{Recording, Tally};
use jumpline_level::formula::Flag;

use super::axis::TimeAxis;
use crate::theme;

/// A number that changes in the course of a recording.
#[derive(PartialEq)]
pub(super) enum Lane<'a> {
    Health,
    Flag(&'a Flag),
}

impl<'a> Lane<'a> {
    /// Health, if there is ever more than one point, and then the flags in the order of being set.
    pub(super) fn all(recording: &'a Recording, most: usize) -> Vec<Self> {
        let tallies = recording.tallies();
        let health = tallies
            .iter()
            .any(|it| it.health > 1)
            .then_some(Self::Health);
        let flags = tallies.iter().flat_map(|it| &it.flags);
        let mut lanes = Vec::new();
        for lane in health
            .into_iter()
            .chain(flags.map(|(flag, _)| Self::Flag(flag)))
        {
            if lanes.len() == most {
                break;
            }
            lanes.extend((!lanes.contains(&lane)).then_some(lane));
        }
        lanes
    }

    pub(super) fn name(&self) -> &str {
        match self {
            Self::Health => "health",
            Self::Flag(flag) => flag.name(),
        }
    }

    pub(super) fn color(&self) -> Color32 {
        match self {
            Self::Health => theme::DANGER,
            Self::Flag(flag) => theme::flag_color(flag),
        }
    }

    fn value(&self, tally: &Tally) -> u32 {
        match self {
            Self::Health => tally.health.into(),
            Self::Flag(flag) => (tally.flags.iter().find(|it| it.0 == **flag)).map_or(0, |it| it.1),
        }
    }

    /// A bar for each stretch above 0, with its value where there is room.
    pub(super) fn draw(&self, painter: &Painter, recording: &Recording, axis: TimeAxis, y: f32) {
        let stretches = recording
            .tallies()
            .chunk_by(|a, b| self.value(a) == self.value(b));
        let mut starts = stretches
            .map(|it| (it[0].tick, self.value(&it[0])))
            .peekable();
        while let Some((from, value)) = starts.next() {
            let to = starts.peek().map_or(recording.ticks(), |next| next.0);
            let left = axis.x(from);
            let bar =
                Rect::from_x_y_ranges(left..=(axis.x(to) - 1.0).max(left + 1.5), y - 4.0..=y + 4.0);
            let bar = bar.intersect(painter.clip_rect());
            if value > 0 && bar.is_positive() {
                painter.rect_filled(bar, 2, self.color());
                if bar.width() > 16.0 {
                    let (at, font) = (pos2(bar.left() + 3.0, y), FontId::proportional(9.0));
                    painter.text(at, Align2::LEFT_CENTER, value, font, theme::BACKDROP);
                }
            }
        }
    }
}
