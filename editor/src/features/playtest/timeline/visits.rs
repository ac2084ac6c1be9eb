//! The plot's lane for the rooms that a run goes through.

use egui::{FontId, Painter, Rangef, Rect, pos2};
use jumpline_game::{EventKind, Mark};

use super::axis::TimeAxis;
use crate::features::playtest::playthrough::Playthrough;
use crate::names::room_name;
use crate::theme;

pub(super) const HEIGHT: f32 = 15.0;
/// A narrower bar has no room for a name, or for a line down the plot.
const NARROWEST: f32 = 14.0;

/// A bar with its room's name for each visit, and a faint line where that begins.
pub(super) fn draw(painter: &Painter, playthrough: &Playthrough, axis: TimeAxis, lane: Rangef) {
    let (recording, playhead) = (playthrough.recording(), playthrough.playhead());
    let is_entry = |mark: &&Mark| matches!(mark.event.kind, EventKind::Entered { .. });
    let entries = (recording.marks().iter().filter(is_entry)).map(|it| (it.tick, it.event.room));
    let first = (0, recording.start().room());
    let mut visits = [first].into_iter().chain(entries).peekable();
    while let Some((from, room)) = visits.next() {
        let to = visits.peek().map(|next| next.0);
        let (left, right) = (axis.x(from), axis.x(to.unwrap_or(recording.ticks())));
        let bar = Rect::from_x_y_ranges(left..=(right - 1.0).max(left + 1.0), lane.shrink(1.0));
        let bar = bar.intersect(painter.clip_rect());
        if !bar.is_positive() {
            continue;
        }
        let (fill, ink) = match (from..to.unwrap_or(u32::MAX)).contains(&playhead) {
            true => (theme::SELECTED, theme::TEXT),
            false => (theme::HOVERED, theme::TEXT_DIM),
        };
        painter.rect_filled(bar, 2, fill);
        if bar.width() < NARROWEST {
            continue;
        }
        if from > 0 {
            let down = lane.max..=axis.rect.bottom();
            painter.vline(left, down, (1.0, theme::TEXT_DIM.gamma_multiply(0.4)));
        }
        let name = room_name(playthrough.stage().rooms(), room).unwrap_or_default();
        let text = painter.layout_no_wrap(name, FontId::proportional(10.5), ink);
        let at = pos2(bar.left() + 4.0, bar.center().y - text.size().y / 2.0);
        painter.with_clip_rect(bar).galley(at, text, ink);
    }
}
