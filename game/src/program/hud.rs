//! What is written over the level while it is played.

use egui::{Align, Rect, pos2, vec2};
use jumpline_physics::TICKS_PER_SECOND;

use super::save::Score;
use super::ui::{Canvas, Pen, SIZE, color};
use crate::view::hud::{CHIP_HEIGHT, INSET, chip};

const CAPTION_SECONDS: f32 = 3.5;

/// Minutes, seconds and hundredths.
pub(super) fn time(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    let hundredths = ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND;
    format!("{}:{:02}.{hundredths:02}", seconds / 60, seconds % 60)
}

/// Draws the coins and deaths at the top left, `indent` in, and the time and pace at the top right.
pub(super) fn draw(canvas: &Canvas, indent: f32, score: Score, speed: f64) {
    let bounds = canvas.bounds().shrink(INSET);
    let mut left = bounds.left_top() + vec2(indent, 0.0);
    if score.coin_count > 0 {
        let coins = format!("{}/{}", score.coins, score.coin_count);
        left.x += chip(canvas, left, Align::Min, ("●", color::GOLD), &coins);
    }
    if score.deaths > 0 {
        chip(
            canvas,
            left,
            Align::Min,
            ("×", color::GOLD),
            &score.deaths.to_string(),
        );
    }
    let mut right = bounds.right_top();
    right.x -= chip(
        canvas,
        right,
        Align::Max,
        ("", color::GOLD),
        &time(score.ticks),
    );
    if speed != 1.0 {
        let percent = format!("{:.0}%", speed * 100.0);
        chip(canvas, right, Align::Max, ("▶", color::GOLD), &percent);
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
        canvas.plate(rect, color::INK.gamma_multiply(0.6));
        canvas.text(at, name, Pen::new(color::GOLD).within(360.0));
    }
}

/// Draws a line of help along the bottom.
pub(super) fn hint(canvas: &Canvas, text: &str) {
    let at = pos2(SIZE.x / 2.0, canvas.bounds().bottom() - 20.0);
    canvas.text(at, text, Pen::new(color::SOFT));
}

#[cfg(test)]
mod tests {
    #[test]
    fn time_reads_as_a_stopwatch() {
        assert_eq!(super::time(3600 + 5 * 60 + 30), "1:05.50");
        assert_eq!(super::time(59), "0:00.98");
    }
}
