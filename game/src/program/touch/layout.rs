//! Where the buttons are, and which of them a finger means.

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::{Button, Needs};
use crate::controls::Action;
use crate::view::canvas::FINGER;

/// The side of an ordinary button on a tablet, in points. All else is measured in such sides.
const LARGEST_SIDE: f32 = 72.0;
/// The cross, the buttons of the right thumb, and a gap between them.
const SIDES_ACROSS: f32 = 5.9;
/// Thumbs are not exact, so the nearest button reaches this far past what is drawn.
const REACH: f32 = 0.8;
/// In points.
const NARROWEST_SPEECH: f32 = 240.0;

pub(in crate::program) struct TouchButtons {
    window: Rect,
    pub(super) side: f32,
    /// The square around the directions, which share it so that a thumb can roll between them.
    pub(super) cross: Rect,
    pub(super) directions: Vec<(Button, Rect)>,
    pub(super) others: Vec<(Button, Rect)>,
    pub(super) has_diagonals: bool,
    pub(super) pause: Rect,
    reach: f32,
}

impl TouchButtons {
    pub(in crate::program) fn new(window: Rect, needs: &Needs) -> Self {
        let side = ((window.width() - 24.0) / SIDES_ACROSS).min(window.height() / 6.5);
        let side = side.clamp(FINGER, LARGEST_SIDE);
        let margin = ((window.width() - SIDES_ACROSS * side) / 2.0).clamp(4.0, 0.4 * side);
        let lift = if is_upright(window) { 0.7 } else { 0.25 } * side;
        let [left, right] = [window.left() + margin, window.right() - margin];
        let square = |from: f32, [x, y]: [f32; 2], size: f32| {
            let center = pos2(from + x * side, window.bottom() - lift - y * side);
            Rect::from_center_size(center, Vec2::splat(size * side))
        };
        let arm = |action, at, size| (Button::Action(action), square(left, at, size));
        let thumb = |action, at, size| (Button::Action(action), square(right, at, size));
        let (mut directions, mut others) = (Vec::new(), Vec::new());
        if needs.is_aimed {
            others.push(thumb(Action::Faster, [-0.5, 0.5], 1.0));
            others.push(thumb(Action::Slower, [-1.7, 0.5], 1.0));
        } else {
            let size = if needs.down { 1.0 } else { 1.4 };
            directions.push(arm(Action::Left, [size / 2.0, 1.5], size));
            directions.push(arm(Action::Right, [3.0 - size / 2.0, 1.5], size));
            directions.extend(needs.up.then(|| arm(Action::Up, [1.5, 2.5], 1.0)));
            directions.extend(needs.down.then(|| arm(Action::Down, [1.5, 0.5], 1.0)));
            others.push(thumb(Action::Jump, [-0.75, 1.1], 1.5));
            others.extend(needs.dash.then(|| thumb(Action::Dash, [-2.2, 0.55], 1.1)));
            others.extend((needs.using).then(|| (Button::Use, square(right, [-0.75, 2.5], 1.0))));
        }
        let corner = window.right_top() + vec2(-4.0 - FINGER, 4.0);
        Self {
            window,
            side,
            cross: square(left, [1.5, 1.5], 3.0),
            directions,
            others,
            has_diagonals: needs.diagonals,
            pause: Rect::from_min_size(corner, Vec2::splat(FINGER)),
            reach: if needs.is_aimed { 0.0 } else { REACH * side },
        }
    }

    /// On an upright screen, the buttons have the bottom to themselves.
    pub(super) fn deck(&self) -> Option<Rect> {
        let top = self.cross.top() - 0.3 * self.side;
        (is_upright(self.window) && !self.directions.is_empty())
            .then(|| self.window.with_min_y(top))
    }

    pub(in crate::program) fn room_for_picture(&self) -> Rect {
        (self.deck()).map_or(self.window, |deck| self.window.with_max_y(deck.top()))
    }

    pub(in crate::program) fn room_for_hud(&self) -> Rect {
        self.room_for_picture().with_max_x(self.pause.left())
    }

    /// Between the thumbs, unless they are below the picture or too close together.
    pub(in crate::program) fn room_for_speech(&self) -> Rect {
        let thumbs = self.cross.right() - self.window.left();
        let between = self.window.shrink2(vec2(thumbs, 0.0));
        match self.deck().is_none() && between.width() >= NARROWEST_SPEECH {
            true => between,
            // The pause button reaches lower than the HUD, which the box hangs from.
            false => (self.room_for_picture()).with_min_y(self.pause.top() + FINGER / 3.0),
        }
    }

    pub(super) fn under(&self, finger: Pos2) -> Vec<Button> {
        if self.pause.expand(4.0).contains(finger) {
            return vec![Button::Action(Action::Pause)];
        }
        let all = self.directions.iter().chain(&self.others);
        let distances = all.map(|(button, rect)| (rect.distance_to_pos(finger), *button));
        match distances.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((distance, button)) if distance <= self.reach => match self.is_direction(button) {
                true => self.leaning(finger),
                false => vec![button],
            },
            _ if self.cross.contains(finger) => self.leaning(finger),
            _ => Vec::new(),
        }
    }

    fn is_direction(&self, button: Button) -> bool {
        self.directions.iter().any(|it| it.0 == button)
    }

    /// A corner of the cross holds both of the arms beside it.
    fn leaning(&self, finger: Pos2) -> Vec<Button> {
        let Vec2 { x, y } = (finger - self.cross.center()) / self.side;
        let y = if self.directions.len() > 2 { y } else { 0.0 };
        let leans = |along: f32, across: f32| along > across.abs().clamp(0.15, 0.5);
        let ways = [
            (Action::Left, leans(-x, y)),
            (Action::Right, leans(x, y)),
            (Action::Up, leans(-y, x)),
            (Action::Down, leans(y, x)),
        ];
        let held = ways
            .into_iter()
            .filter(|it| it.1)
            .map(|it| Button::Action(it.0));
        held.filter(|&it| self.is_direction(it)).collect()
    }
}

fn is_upright(window: Rect) -> bool {
    window.aspect_ratio() < 1.0
}
