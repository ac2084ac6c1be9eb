//! What is written over the level while it is played.

use egui::{Rect, pos2, vec2};
use jumpline_physics::TICKS_PER_SECOND;

use super::save::Score;
use super::ui::{Canvas, Pen, SIZE};
use crate::Stage;
use crate::view::hud::{self, CHIP_HEIGHT, Figures, INSET};

const CAPTION_SECONDS: f32 = 3.5;

/// Minutes, seconds and hundredths.
pub(super) fn time(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    let hundredths = ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND;
    format!("{}:{:02}.{hundredths:02}", seconds / 60, seconds % 60)
}

/// What the HUD says of the score and the pace.
pub(super) fn figures(score: Score, speed: f64) -> Figures {
    Figures {
        coins: (score.coin_count > 0).then(|| format!("{}/{}", score.coins, score.coin_count)),
        deaths: (score.deaths > 0).then(|| score.deaths.to_string()),
        time: Some(time(score.ticks)),
        speed: (speed != 1.0).then(|| format!("{:.0}%", speed * 100.0)),
    }
}

/// Draws the level's name, which fades a little while after the level began.
pub(super) fn caption(canvas: &Canvas, stage: &Stage, name: &str, seconds: f32) {
    if seconds < CAPTION_SECONDS {
        let (canvas, bounds) = (
            canvas.faded((CAPTION_SECONDS - seconds) * 2.0),
            canvas.bounds(),
        );
        // A narrow HUD leaves no room for it between its items.
        let top = if bounds.width() < SIZE.x - 40.0 {
            hud::height(stage)
        } else {
            INSET
        };
        let at = pos2(SIZE.x / 2.0, bounds.top() + top + CHIP_HEIGHT / 2.0);
        let width = canvas
            .width(name, 2.0)
            .min((bounds.width() - 40.0).min(360.0));
        let rect = Rect::from_center_size(at, vec2(width + 24.0, CHIP_HEIGHT));
        canvas.plate(rect, canvas.colors().dark.gamma_multiply(0.6));
        canvas.text(at, name, Pen::new(canvas.colors().accent).within(width));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn time_reads_as_a_stopwatch() {
        assert_eq!(super::time(3600 + 5 * 60 + 30), "1:05.50");
        assert_eq!(super::time(59), "0:00.98");
    }
}
