//! Draws what a thing says.

use egui::{Align, Rect, pos2, vec2};

use super::canvas::{Canvas, LINE, Pen, SIZE};
use super::speech::LINE_DOTS;
use super::{Speech, hud};
use crate::Stage;
use crate::face::direction;

const PADDING: f32 = 14.0;
/// Beside the text, for the page number and the key that turns it.
const MARGIN: f32 = 64.0;

/// Where the box is, in the canvas's units: below the HUD, or else below the middle.
/// Both are clear of thumbs on a touch screen.
pub(crate) fn place(canvas: &Canvas, stage: &Stage, speech: &Speech) -> Rect {
    let rows = speech.lines().len().max(2) as f32;
    let size = vec2(2.0 * LINE_DOTS as f32 + MARGIN, rows * LINE) + vec2(2.0, 1.5) * PADDING;
    let middle = SIZE.y / 2.0;
    let high = (canvas.bounds().top() + hud::height(stage)).min(middle - size.y);
    let corner = pos2(
        (SIZE.x - size.x) / 2.0,
        if speech.is_low {
            middle + PADDING
        } else {
            high
        },
    );
    Rect::from_min_size(corner, size)
}

pub(super) fn draw(canvas: &Canvas, stage: &Stage, speech: &Speech) {
    let (rect, lines) = (place(canvas, stage, speech), speech.lines());
    canvas.plate(rect.expand(2.0), canvas.colors().soft);
    canvas.plate(rect, canvas.colors().dark);
    let (lettering, pen) = (
        canvas.for_text(&lines.concat()),
        Pen::new(canvas.colors().text),
    );
    let mut at = rect.left_center() + vec2(PADDING, (1.0 - lines.len() as f32) * LINE / 2.0);
    let align = match lines
        .first()
        .is_some_and(|line| direction::is_leftward(line))
    {
        true => Align::Max,
        false => Align::Min,
    };
    at.x += 2.0 * LINE_DOTS as f32 * align.to_factor();
    for line in lines {
        lettering.text(at, line, pen.aligned(align));
        at.y += LINE;
    }
    let (inner, (page, count)) = (rect.shrink2(vec2(PADDING, 20.0)), speech.page());
    let right = |color| Pen::new(color).aligned(Align::Max);
    if count > 1 {
        canvas.text(
            inner.right_top(),
            &format!("{page}/{count}"),
            right(canvas.colors().muted),
        );
    }
    canvas.symbol(inner.right_bottom(), "▲", right(canvas.colors().accent));
}
