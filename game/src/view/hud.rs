//! What the game and a playtest both write over a level: health, flags and speech.

use egui::{Align, Color32, Painter, Pos2, Rect, pos2, vec2};

use super::canvas::{Canvas, Pen, color};
use super::{Director, color32, text_box};
use crate::draw::palette::flag_color;
use crate::{Platformer, Stage};

pub(crate) const INSET: f32 = 10.0;
pub(crate) const CHIP_HEIGHT: f32 = 28.0;
const GAP: f32 = 6.0;
/// More health than this is written as a number.
const MOST_HEARTS: u16 = 8;

/// Draws the player's health, the flags that are marked `show` and the text box, inside `frame`.
pub fn hud(painter: &Painter, frame: Rect, stage: &Stage, director: &Director) {
    draw(&Canvas::new(painter.clone(), frame), stage, director);
}

/// As [`hud`], and returns how much of the top row it took.
pub(crate) fn draw(canvas: &Canvas, stage: &Stage, director: &Director) -> f32 {
    let Some(game) = director.state().platformer() else {
        return 0.0;
    };
    let stage = stage.room_of(director.state());
    let corner = canvas.bounds().shrink(INSET).left_top();
    let shown = stage.level().flag_tables().iter().filter(|it| it.show);
    for (row, table) in (1_u16..).zip(shown) {
        let (flag, down) = (&table.flag, f32::from(row) * (CHIP_HEIGHT + GAP));
        let text = format!("{} {}", flag.name().replace('_', " "), game.flag(flag));
        let icon = ("★", color32(flag_color(flag)));
        chip(canvas, corner + vec2(0.0, down), Align::Min, icon, &text);
    }
    if let Some(speech) = director.speech() {
        text_box::draw(canvas, stage, speech);
    }
    health(canvas, corner, stage, game)
}

/// How far down the picture the top row and the flags reach.
pub(super) fn height(stage: &Stage) -> f32 {
    let flags = stage.level().flag_tables().iter().filter(|it| it.show);
    INSET + (flags.count() + 1) as f32 * (CHIP_HEIGHT + GAP) + GAP
}

fn health(canvas: &Canvas, corner: Pos2, stage: &Stage, game: &Platformer) -> f32 {
    const PITCH: f32 = 18.0;
    let (health, most) = (game.health(), game.tuning(stage).health);
    if most <= 1 {
        return 0.0;
    } else if most > MOST_HEARTS {
        let text = format!("{health}/{most}");
        return chip(canvas, corner, Align::Min, ("♥", color::HEART), &text);
    }
    let rect = Rect::from_min_size(corner, vec2(f32::from(most) * PITCH + 14.0, CHIP_HEIGHT));
    canvas.plate(rect, color::INK.gamma_multiply(0.6));
    for heart in 0..most {
        let tint = if heart < health {
            color::HEART
        } else {
            color::EDGE
        };
        let at = rect.left_center() + vec2(16.0 + f32::from(heart) * PITCH, 0.0);
        canvas.text(at, "♥", Pen::new(tint));
    }
    rect.width() + GAP
}

/// Draws a figure on a dark plate beside `corner`, and returns the room that it took.
pub(crate) fn chip(
    canvas: &Canvas,
    corner: Pos2,
    side: Align,
    (icon, tint): (&str, Color32),
    text: &str,
) -> f32 {
    let icon_width = if icon.is_empty() { 0.0 } else { 20.0 };
    let width = icon_width + canvas.width(text, 2.0) + 20.0;
    let left = corner.x - width * side.to_factor();
    let rect = Rect::from_min_size(pos2(left, corner.y), vec2(width, CHIP_HEIGHT));
    canvas.plate(rect, color::INK.gamma_multiply(0.6));
    let start = rect.left_center() + vec2(10.0, 0.0);
    canvas.text(start + vec2(6.0, 0.0), icon, Pen::new(tint));
    let pen = Pen::new(color::TEXT).aligned(Align::Min);
    canvas.text(start + vec2(icon_width, 0.0), text, pen);
    width + GAP
}
