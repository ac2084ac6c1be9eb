//! All that the view needs to know about each kind of level: what to look at, whom to draw, and what F3 says.

use jumpline_physics::{Contacts, Side, Stance};

use super::blobs;
use super::focus::Focus;
use crate::draw::{DrawList, Play, draw_player};
use crate::{ModeState, Platformer, Stage, State};

/// Adds the player, or the blobs.
pub(super) fn draw(list: &mut DrawList, play: &Play) {
    match play.current.mode() {
        ModeState::Platformer(_) => draw_player(list, play),
        ModeState::Blobs(current) => {
            let previous = play.previous.mode().blobs().unwrap_or(current);
            blobs::draw(list, &play.stage, previous, current, play.alpha);
        }
    }
}

/// What the camera should show now, given what it wanted on the tick before.
pub(super) fn focus(stage: &Stage, state: &State, before: Option<Focus>) -> Focus {
    match state.mode() {
        ModeState::Platformer(rules) => platformer_focus(stage, rules, before),
        ModeState::Blobs(rules) => blobs::focus(stage, rules),
    }
}

/// The mode's own lines of the F3 overlay.
pub(super) fn readings(state: &State) -> Vec<String> {
    match state.mode() {
        ModeState::Platformer(rules) => {
            let contacts = rules.controller().contacts();
            vec![
                format!("contacts {}", describe_contacts(contacts)),
                format!("fallen   {:>9.2}", contacts.fall_distance.px()),
            ]
        }
        ModeState::Blobs(rules) => blobs::readings(rules),
    }
}

/// What the body is touching, in words: "floor, right wall".
pub fn describe_contacts(contacts: Contacts) -> String {
    let named = [
        (contacts.grounded(), "floor"),
        (contacts.wall == Some(Side::Left), "left wall"),
        (contacts.wall == Some(Side::Right), "right wall"),
        (contacts.ceiling(), "ceiling"),
        (contacts.embedded, "embedded"),
    ];
    let touched: Vec<_> = named
        .iter()
        .filter(|(is_so, _)| *is_so)
        .map(|(_, name)| *name)
        .collect();
    if touched.is_empty() {
        "none".into()
    } else {
        touched.join(", ")
    }
}

fn platformer_focus(stage: &Stage, rules: &Platformer, before: Option<Focus>) -> Focus {
    let (controller, settings) = (rules.controller(), stage.settings());
    let ([width, height], tuning) = (settings.view.px(), &settings.movement);
    let [x, y] = controller.rect().center().px();
    let [speed, fall] = controller.velocity().px();
    let share = |speed: f64, full: f64| speed / full.max(f64::EPSILON);
    let [ahead, down] = settings.camera.lead;
    let [slack_x, slack_y] = settings.camera.dead_zone.map(|side| side / 2.0);
    // The view keeps its height through an ordinary jump, and its lead through a pause.
    let [above, below] = match controller.stance() {
        Stance::Airborne => [0.02, 0.24].map(|share| slack_y.max(height * share)),
        _ => [slack_y; 2],
    };
    let held = before.map_or([x, y], |before| before.at);
    let at = [
        held[0].clamp(x - slack_x, x + slack_x),
        held[1].clamp(y - above, y + below),
    ];
    let is_in_dead_zone = (held[0] - x).abs() < slack_x;
    let turn = match is_in_dead_zone {
        true => 0.0,
        false => share(speed, tuning.run_speed.px()).clamp(-1.0, 1.0) * width * ahead / 20.0,
    };
    let lead = before.map_or(0.0, |before| before.lead[0]) + turn;
    let plunge = (share(fall, tuning.jump_speed.px()) - 1.0).clamp(0.0, 0.5) * 2.0;
    Focus {
        at,
        zoom: 1.0,
        lead: [
            lead.clamp(-width * ahead, width * ahead),
            plunge * height * down,
        ],
    }
}
