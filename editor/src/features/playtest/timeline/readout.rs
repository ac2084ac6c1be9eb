//! The keys, the velocity and the contacts at the playhead.

use egui::{Align2, Color32, FontId, Grid, Label, RichText, Sense, Ui, vec2};
use jumpline_game::view::describe_contacts;
use jumpline_game::{Input, Status};
use jumpline_physics::Buttons;

use crate::features::playtest::playthrough::Playthrough;
use crate::features::playtest::words::{self, Tightness};
use crate::theme::{self, Icon};

pub(super) fn show(playthrough: &Playthrough, ui: &mut Ui) {
    let (state, playhead) = (playthrough.state(), playthrough.playhead());
    // The keys that led to this tick.
    let input = playhead
        .checked_sub(1)
        .and_then(|tick| playthrough.recording().inputs().get(tick as usize));
    ui.horizontal(|ui| keys(input.copied().unwrap_or_default(), ui));
    let pair = |[x, y]: [f64; 2]| format!("{:.1}, {:.1}", x + 0.0, y + 0.0);
    let place = state.platformer().map_or("Centre", |_| "Feet");
    let mut rows = vec![
        (place, pair(state.position().px()), theme::TEXT),
        (
            "Velocity",
            pair(state.velocity().speed()) + " px/s",
            theme::TEXT,
        ),
    ];
    match (state.status(), state.platformer()) {
        (Status::Dead, _) => rows.push(("Status", "dead".into(), theme::DANGER)),
        (_, Some(rules)) => {
            rows.push((
                "Contacts",
                describe_contacts(rules.controller().contacts()),
                theme::TEXT,
            ));
        }
        _ => {}
    }
    if let Some(rules) = state.platformer()
        && let most @ 2.. = rules.tuning(playthrough.stage()).health
    {
        rows.push((
            "Health",
            format!("{} of {most}", rules.health()),
            theme::TEXT,
        ));
    }
    if let Some(leeway) = playthrough.jump_at(playhead).and_then(|jump| jump.leeway) {
        rows.push((
            "Leeway",
            words::leeway(leeway),
            Tightness::of(leeway).color(),
        ));
    }
    Grid::new("readout")
        .min_row_height(14.0)
        .spacing([8.0, 2.0])
        .show(ui, |ui| {
            for (name, value, color) in rows {
                ui.label(RichText::new(name).small().weak());
                ui.add(Label::new(RichText::new(value).small().color(color)).extend());
                ui.end_row();
            }
        });
}

fn keys(input: Input, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 3.0;
    let arrows = [
        (Icon::ArrowLeft, Buttons::LEFT),
        (Icon::ArrowRight, Buttons::RIGHT),
        (Icon::ArrowUp, Buttons::UP),
        (Icon::ArrowDown, Buttons::DOWN),
    ];
    for (icon, button) in arrows {
        key(
            ui,
            icon.unicode().into(),
            22.0,
            input.buttons.contains(button),
        );
    }
    if let Some(aim) = input.aim {
        return key(ui, format!("aim {}°", aim.degrees()), 70.0, true);
    }
    for (name, button) in [("jump", Buttons::JUMP), ("dash", Buttons::DASH)] {
        key(ui, name.into(), 42.0, input.buttons.contains(button));
    }
}

fn key(ui: &mut Ui, name: String, width: f32, is_held: bool) {
    let (rect, _) = ui.allocate_exact_size(vec2(width, 20.0), Sense::hover());
    let (fill, ink): (Color32, _) = match is_held {
        true => (theme::ACCENT, theme::BACKDROP),
        false => (theme::BACKDROP, theme::TEXT_DIM.gamma_multiply(0.6)),
    };
    ui.painter().rect_filled(rect, theme::RADIUS, fill);
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        name,
        FontId::proportional(12.0),
        ink,
    );
}
