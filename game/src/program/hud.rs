//! What is written over the level while it is played.

use egui::{Rect, pos2, vec2};
use jumpline_level::game_file::Word;
use jumpline_physics::TICKS_PER_SECOND;

use super::save::Score;
use super::ui::{Canvas, Pen, SIZE};
use crate::view::hud::{CHIP_HEIGHT, Figures, INSET};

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
pub(super) fn caption(canvas: &Canvas, name: &str, seconds: f32) {
    if seconds < CAPTION_SECONDS {
        let canvas = canvas.faded((CAPTION_SECONDS - seconds) * 2.0);
        let width = canvas.width(name, 2.0).min(360.0);
        let at = pos2(
            SIZE.x / 2.0,
            canvas.bounds().top() + INSET + CHIP_HEIGHT / 2.0,
        );
        let rect = Rect::from_center_size(at, vec2(width + 24.0, CHIP_HEIGHT));
        canvas.plate(rect, canvas.colors().dark.gamma_multiply(0.6));
        canvas.text(at, name, Pen::new(canvas.colors().accent).within(360.0));
    }
}

/// Draws a line of help along the bottom.
pub(super) fn hint(canvas: &Canvas, words: &[Word]) {
    let text = &Vec::from_iter(words.iter().map(|&word| canvas.face().word(word))).join("      ");
    let at = pos2(SIZE.x / 2.0, canvas.bounds().bottom() - 20.0);
    canvas.text(at, text, Pen::new(canvas.colors().soft));
}

#[cfg(test)]
mod tests {
    #[test]
    fn time_reads_as_a_stopwatch() {
        assert_eq!(super::time(3600 + 5 * 60 + 30), "1:05.50");
        assert_eq!(super::time(59), "0:00.98");
    }
}
