//! The HUD and the text box together, as a playtest shows them.

use egui::{Painter, Rect};

use super::canvas::Canvas;
use super::hud::{Figures, draw};
use super::{Director, text_box};
use crate::Stage;

/// Draws the player's health, the flags that are marked `show` and the text box, inside `frame`.
pub fn hud(painter: &Painter, frame: Rect, stage: &Stage, director: &Director) {
    let canvas = Canvas::new(painter.clone(), frame, stage.level().face());
    draw(&canvas, stage, director, &Figures::default());
    if let Some(speech) = director.speech() {
        text_box::draw(&canvas, stage, speech);
    }
}
