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

/// Draws the box below the HUD, or else low down. Returns where it is, in the canvas's units.
pub(crate) fn draw(canvas: &Canvas, stage: &Stage, speech: &Speech) -> Rect {
    let (bounds, around) = (canvas.bounds(), MARGIN + 2.0 * PADDING);
    let room = bounds.width() - around - 8.0;
    let (width, lines) = match room < 2.0 * LINE_DOTS {
        true => (room, canvas.wrap(speech.text(), 2.0, room)),
        false => (2.0 * LINE_DOTS, speech.lines().to_vec()),
    };
    let size = vec2(
        width + around,
        lines.len().max(2) as f32 * LINE + 1.5 * PADDING,
    );
    let (middle, lowest) = (SIZE.y / 2.0, bounds.bottom() - size.y - 4.0);
    let top = match speech.is_low {
        false => (bounds.top() + hud::height(stage)).min(middle - size.y),
        // On an upright screen, there may be room beneath the picture.
        true if bounds.aspect_ratio() < 1.0 => lowest,
        true => lowest.min(middle + PADDING),
    };
    let corner = pos2((SIZE.x - size.x) / 2.0, top.max(bounds.top() + 4.0));
    let rect = Rect::from_min_size(corner, size);
    canvas.plate(rect.expand(2.0), canvas.colors().soft);
    canvas.plate(rect, canvas.colors().dark);

    let mut at = rect.left_center() + vec2(PADDING, (1.0 - lines.len() as f32) * LINE / 2.0);
    for line in &lines {
        let align = match direction::is_leftward(line) {
            true => Align::Max,
            false => Align::Min,
        };
        let pen = Pen::new(canvas.colors().text).aligned(align);
        canvas.text(at + vec2(width * align.to_factor(), 0.0), line, pen);
        at.y += LINE;
    }
    let (inner, (page, count)) = (rect.shrink2(vec2(PADDING, 20.0)), speech.page());
    let right = |color| Pen::new(color).aligned(Align::Max);
    if count > 1 {
        let number = format!("{page}/{count}");
        canvas.text(inner.right_top(), &number, right(canvas.colors().muted));
    }
    // A finger taps the box, where a key or a pad presses up.
    let onwards = if canvas.is_for_fingers() {
        "▶"
    } else {
        "▲"
    };
    canvas.symbol(inner.right_bottom(), onwards, right(canvas.colors().accent));
    rect
}
