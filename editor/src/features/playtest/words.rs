//! How the playtest's numbers are written and coloured, the same everywhere.

use egui::Color32;
use jumpline_game::analysis::Leeway;
use jumpline_physics::TICKS_PER_SECOND;

use crate::theme;

pub(super) fn seconds(ticks: u32) -> String {
    let seconds = f64::from(ticks) / f64::from(TICKS_PER_SECOND);
    match (seconds / 60.0) as u32 {
        0 => format!("{seconds:.2} s"),
        minutes => format!("{minutes}:{:05.2}", seconds % 60.0),
    }
}

/// A length in tiles, to the hundredth.
pub(super) fn tiles(pixels: f64, tile: f64) -> f64 {
    (pixels / tile * 100.0).round() / 100.0 + 0.0
}

/// "4.5 tiles · 144 px"
pub(super) fn length(pixels: f64, tile: f64) -> String {
    let count = tiles(pixels, tile);
    let noun = if count == 1.0 { "tile" } else { "tiles" };
    format!("{count} {noun} · {} px", (pixels * 10.0).round() / 10.0)
}

/// How tight a jump is, for a person.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tightness {
    Easy,
    Tight,
    /// A twentieth of a second or less.
    Brutal,
}

impl Tightness {
    pub(super) fn of(leeway: Leeway) -> Self {
        match leeway.window() {
            0..=3 => Self::Brutal,
            4..=8 => Self::Tight,
            _ => Self::Easy,
        }
    }

    pub(super) fn color(self) -> Color32 {
        match self {
            Self::Easy => theme::GOOD,
            Self::Tight => theme::WARNING,
            Self::Brutal => theme::DANGER,
        }
    }
}

/// "frame-perfect", "5 ticks", "16+ ticks"
pub(super) fn window(leeway: Leeway) -> String {
    match leeway.window() {
        1 => "frame-perfect".into(),
        ticks if leeway.earlier.max(leeway.later) == Leeway::MOST => format!("{ticks}+ ticks"),
        ticks => format!("{ticks} ticks"),
    }
}

/// "3 earlier, 15+ later"
pub(super) fn leeway(leeway: Leeway) -> String {
    let [earlier, later] = [leeway.earlier, leeway.later]
        .map(|ticks| format!("{ticks}{}", if ticks == Leeway::MOST { "+" } else { "" }));
    format!("{earlier} earlier, {later} later")
}
