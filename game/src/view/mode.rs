//! All that the view needs to know about each kind of level: what to look at, whom to draw, and what F3 says.

use jumpline_physics::{Contacts, Side, Stance};

use super::blobs;
use super::camera::Focus;
use crate::draw::{DrawList, Play, draw_player};
use crate::{ModeState, Platformer, Stage, State};

/// At full speed the camera looks this share of the view's width ahead.
const LOOK_AHEAD: f64 = 0.14;
/// In a fast fall it looks up to this share of the view's height down.
const LOOK_DOWN: f64 = 0.22;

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
    // The view keeps its height through an ordinary jump, and its lead through a pause.
    let y = match before {
        Some(before) if controller.stance() == Stance::Airborne => {
            before.at[1].clamp(y - height * 0.02, y + height * 0.24)
        }
        _ => y,
    };
    let turn = share(speed, tuning.run_speed.px()).clamp(-1.0, 1.0) * width * LOOK_AHEAD / 20.0;
    let lead = before.map_or(0.0, |before| before.lead[0]) + turn;
    let plunge = (share(fall, tuning.jump_speed.px()) - 1.0).clamp(0.0, 0.5) * 2.0;
    Focus {
        at: [x, y],
        zoom: 1.0,
        lead: [
            lead.clamp(-width * LOOK_AHEAD, width * LOOK_AHEAD),
            plunge * height * LOOK_DOWN,
        ],
    }
}
