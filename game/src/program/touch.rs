//! Buttons on the screen, for a phone or a tablet.

use std::collections::BTreeMap;

use egui::{Color32, Event, Painter, Pos2, Rect, Shape, Stroke, TouchId, TouchPhase, Vec2, vec2};
use jumpline_physics::Buttons;

use crate::controls::Controls;
use crate::face::Colors;

/// Where the buttons are.
pub(super) struct TouchButtons {
    radius: f32,
    cross: Pos2,
    jump: Pos2,
    dash: Option<Pos2>,
    pause: Pos2,
    /// Off in a level that is steered by touching the picture itself.
    moves: bool,
}

impl TouchButtons {
    pub(super) fn new(window: Rect, moves: bool, dashes: bool) -> Self {
        let radius = (window.size().min_elem() / 9.0).clamp(24.0, 48.0);
        let from_right = |x, y| window.right_bottom() - vec2(x, y) * radius;
        Self {
            radius,
            cross: window.left_bottom() + vec2(2.3, -2.3) * radius,
            jump: from_right(1.6, 2.0),
            dash: dashes.then(|| from_right(3.8, 1.4)),
            pause: window.right_top() + vec2(-0.9, 2.0) * radius,
            moves,
        }
    }

    fn pauses(&self, finger: Pos2) -> bool {
        finger.distance(self.pause) < self.radius * 0.8
    }

    /// Thumbs are not exact, so each button reaches well past what is drawn.
    fn buttons(&self, finger: Pos2) -> Buttons {
        let reach = |center: Pos2| finger.distance(center) / self.radius;
        let lean = (finger - self.cross) / self.radius;
        if !self.moves {
            Buttons::NONE
        } else if lean.length() < 3.2 {
            let (sideways, upright) = (lean.y.abs().max(0.5) / 2.0, lean.x.abs().max(0.6));
            (Buttons::NONE.with(Buttons::LEFT, -lean.x > sideways))
                .with(Buttons::RIGHT, lean.x > sideways)
                .with(Buttons::UP, -lean.y > upright)
                .with(Buttons::DOWN, lean.y > upright)
        } else if (self.dash).is_some_and(|dash| reach(dash) < reach(self.jump).min(1.6)) {
            Buttons::DASH
        } else {
            Buttons::NONE.with(Buttons::JUMP, reach(self.jump) < 2.4)
        }
    }

    pub(super) fn draw(&self, painter: &Painter, colors: &Colors, held: Buttons) {
        let disc = |center, size: f32, down: bool| {
            let fill = if down { colors.accent } else { colors.dark };
            let edge = Stroke::new(2.0, colors.text.gamma_multiply(0.5));
            painter.circle(center, self.radius * size, fill.gamma_multiply(0.45), edge);
        };
        let ink = colors.text.gamma_multiply(0.8);
        disc(self.pause, 0.55, false);
        for side in [-0.12, 0.12] {
            let center = self.pause + vec2(side * self.radius, 0.0);
            let bar = Rect::from_center_size(center, vec2(0.13, 0.45) * self.radius);
            painter.rect_filled(bar, 0.0, ink);
        }
        if !self.moves {
            return;
        }
        let arm = |towards: Vec2| (self.cross + towards * self.radius * 1.25, towards, 0.75);
        let buttons = [
            (Buttons::LEFT, arm(Vec2::LEFT)),
            (Buttons::RIGHT, arm(Vec2::RIGHT)),
            (Buttons::UP, arm(Vec2::UP)),
            (Buttons::DOWN, arm(Vec2::DOWN)),
            (Buttons::JUMP, (self.jump, Vec2::UP, 1.1)),
        ];
        let dash = (self.dash).map(|dash| (Buttons::DASH, (dash, Vec2::RIGHT, 0.85)));
        for (button, (center, towards, size)) in buttons.into_iter().chain(dash) {
            disc(center, size, held.contains(button));
            painter.add(arrow(center, towards * self.radius * size * 0.4, ink));
        }
    }
}

fn arrow(center: Pos2, tip: Vec2, color: Color32) -> Shape {
    let base = center - tip * 0.6;
    let corners = vec![center + tip, base - tip.rot90(), base + tip.rot90()];
    Shape::convex_polygon(corners, color, Stroke::NONE)
}

/// The fingers that are on the screen.
#[derive(Default)]
pub(super) struct Fingers(BTreeMap<TouchId, Pos2>);

impl Fingers {
    /// Passes a frame's touches on to `controls`, and returns whether one asked to pause.
    pub(super) fn note(
        &mut self,
        events: &[Event],
        overlay: &TouchButtons,
        controls: &mut Controls,
    ) -> bool {
        let mut pause = false;
        for event in events {
            if let Event::Touch { id, phase, pos, .. } = *event {
                pause |= phase == TouchPhase::Start && overlay.pauses(pos);
                match phase {
                    TouchPhase::Start | TouchPhase::Move => self.0.insert(id, pos),
                    TouchPhase::End | TouchPhase::Cancel => self.0.remove(&id),
                };
                let held = self.0.values().map(|&finger| overlay.buttons(finger));
                controls.touch(held.fold(Buttons::NONE, |all, one| all | one));
            }
        }
        pause
    }
}
