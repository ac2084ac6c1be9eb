//! How the buttons look.

use egui::accesskit::Role;
use egui::{Color32, Id, Rect, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, vec2};
use jumpline_level::game_file::Word;
use jumpline_level::level::Face;

use super::{Button, Fingers, TouchButtons};
use crate::controls::Action;
use crate::face::Colors;

/// Convex pieces, in a square from -1 to 1.
type Icon = &'static [&'static [[f32; 2]]];

#[rustfmt::skip]
fn icon(button: Button) -> Icon {
    let Button::Action(action) = button else {
        return &[
            &[[-0.25, -1.0], [0.25, -1.0], [0.15, 0.3], [-0.15, 0.3]],
            &[[-0.2, 0.6], [0.2, 0.6], [0.2, 1.0], [-0.2, 1.0]],
        ];
    };
    match action {
        Action::Left => &[&[[-0.9, 0.0], [0.6, -0.9], [0.6, 0.9]]],
        Action::Right => &[&[[0.9, 0.0], [-0.6, 0.9], [-0.6, -0.9]]],
        Action::Up => &[&[[0.0, -0.9], [0.9, 0.6], [-0.9, 0.6]]],
        Action::Down => &[&[[0.0, 0.9], [-0.9, -0.6], [0.9, -0.6]]],
        Action::Jump => &[
            &[[0.0, -1.1], [0.75, -0.25], [-0.75, -0.25]],
            &[[-0.25, -0.25], [0.25, -0.25], [0.25, 0.45], [-0.25, 0.45]],
            &[[-0.8, 0.7], [0.8, 0.7], [0.8, 0.95], [-0.8, 0.95]],
        ],
        Action::Dash => &[
            &[[0.35, -1.15], [0.1, 0.2], [-0.7, 0.2]],
            &[[-0.35, 1.15], [-0.1, -0.2], [0.7, -0.2]],
        ],
        Action::Faster => &[
            &[[-0.9, -0.7], [0.1, 0.0], [-0.9, 0.7]],
            &[[0.1, -0.7], [1.1, 0.0], [0.1, 0.7]],
        ],
        Action::Slower => &[
            &[[-0.7, -0.9], [0.7, -0.9], [0.0, 0.1]],
            &[[0.7, 0.9], [-0.7, 0.9], [0.0, -0.1]],
        ],
        Action::Pause | Action::Restart => &[
            &[[-0.7, -0.8], [-0.2, -0.8], [-0.2, 0.8], [-0.7, 0.8]],
            &[[0.2, -0.8], [0.7, -0.8], [0.7, 0.8], [0.2, 0.8]],
        ],
    }
}

impl TouchButtons {
    /// What lies under the buttons of an upright screen, even while a menu hides them.
    pub(in crate::program) fn draw_deck(&self, ui: &Ui, face: &Face) {
        if let Some(deck) = self.deck() {
            let (painter, colors) = (ui.painter(), Colors::of(face));
            painter.rect_filled(deck, 0.0, colors.panel);
            painter.rect_filled(deck.with_max_y(deck.top() + 2.0), 0.0, colors.edge);
        }
    }

    pub(in crate::program) fn draw(&self, ui: &Ui, face: &Face, fingers: &Fingers) {
        let (colors, held) = (Colors::of(face), Vec::from_iter(fingers.held(self)));
        let (edge, ink) = (
            colors.text.gamma_multiply(0.5),
            colors.text.gamma_multiply(0.85),
        );
        let pause = [(Button::Action(Action::Pause), self.pause)];
        for &(button, rect) in self.directions.iter().chain(&self.others).chain(&pause) {
            let fill = if held.contains(&button) {
                colors.accent
            } else {
                colors.dark
            };
            let (radius, fill) = (rect.width() / 2.0 - 1.0, fill.gamma_multiply(0.5));
            (ui.painter()).circle(rect.center(), radius, fill, Stroke::new(2.0, edge));
            draw_icon(ui, icon(button), rect, ink);
            let word = match button {
                Button::Action(action) => action.label(),
                Button::Use => Word::Use,
            };
            let response = ui.interact(rect, Id::unique(button), Sense::empty());
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, face.word(word)));
        }
        let corners = [
            vec2(-1.0, -1.0),
            vec2(1.0, -1.0),
            vec2(-1.0, 1.0),
            vec2(1.0, 1.0),
        ];
        for way in corners.into_iter().filter(|_| self.has_diagonals) {
            let tip = self.cross.center() + way * self.side;
            let [across, down] = [Vec2::X, Vec2::Y].map(|axis| tip - way * axis * self.side * 0.3);
            let points = vec![tip, across, down];
            (ui.painter()).add(Shape::convex_polygon(points, edge, Stroke::NONE));
        }
    }
}

fn draw_icon(ui: &Ui, icon: Icon, button: Rect, ink: Color32) {
    let place = |&point| button.center() + Vec2::from(point) * button.width() * 0.22;
    for piece in icon {
        let points = piece.iter().map(place).collect();
        (ui.painter()).add(Shape::convex_polygon(points, ink, Stroke::NONE));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_button_has_an_icon_of_its_own() {
        let actions = Action::ALL.into_iter().filter(|&it| it != Action::Restart);
        let icons = Vec::from_iter(actions.map(Button::Action).chain([Button::Use]).map(icon));
        for (index, icon) in icons.iter().enumerate() {
            assert!(!icons[..index].contains(icon));
        }
    }
}
