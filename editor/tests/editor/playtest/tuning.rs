//! The Tuning panel.

use egui::{Key, PointerButton};
use egui_kittest::kittest::Queryable;
use jumpline_game::analysis::Abilities;
use jumpline_physics::Tuning;

use super::gap;
use crate::support::Session;

const GAME: &str = "# Ours.\nlevels = [\"level.tmx\"]\n\n[tuning]\ngravity = 1500\n";

impl Session {
    fn tuning_a_game() -> Self {
        let files = [("game.toml", GAME), ("level.tmx", &gap(448))];
        let mut session = Self::with_texts(&files, "level.tmx");
        session.click_label("Tuning panel");
        session
    }

    fn movement(&self) -> &Tuning {
        let stage = self.workspace().stage();
        &stage.expect("a stage").settings().movement
    }

    fn game_text(&self) -> String {
        String::from_utf8(self.level().game().expect("a game").to_bytes()).expect("text")
    }
}

#[test]
fn a_jump_is_tuned_by_height_and_time_and_the_widest_gap_is_read_off() {
    let mut session = Session::tuning_a_game();
    session.fill("Jump height", "3.5");
    session.fill("Time to the top", "0.35");
    let abilities = Abilities::of(session.movement()).unwrap();
    assert!((112.0..112.1).contains(&abilities.jump_height));
    assert_eq!(session.movement().jump_time(), 21);
    let gap = format!("· {} px", abilities.widest_gap);
    assert!(
        session
            .harness
            .query_all_by_label_contains(&gap)
            .next()
            .is_some()
    );
    let text = session.game_text();
    assert!(
        text.starts_with("# Ours.")
            && text.contains("jump_height = 112")
            && !text.contains("gravity"),
        "{text}"
    );
}

#[test]
fn dragging_a_slider_redraws_the_trail_and_one_undo_restores_it() {
    let mut session = Session::tuning_a_game();
    session.leap();
    session.key(Key::Escape);
    let won = session.recording().last().clone();
    let slider = session.harness.get_by_label("Jump height slider").rect();
    session.point_at(slider.center());
    session.button(PointerButton::Primary, true);
    for share in [0.4, 0.3, 0.2] {
        session.point_at(slider.lerp_inside([share, 0.5]));
    }
    assert!(session.editor().playtest().parting().is_some());
    session.release();
    assert_eq!(session.steps(), ["Change Jump height"]);
    session.undo();
    assert_eq!(
        (session.game_text().as_str(), session.recording().last()),
        (GAME, &won)
    );
}

#[test]
fn a_levels_own_value_is_live_in_play_saved_in_its_map_and_can_be_reset() {
    let mut session = Session::tuning_a_game();
    session.click_label("This level");
    session.key(Key::F5);
    session.fill("Run speed", "60");
    session.hold(Key::ArrowRight);
    session.frames(15);
    assert_eq!(session.state().velocity().speed(), [60.0, 0.0]);
    session.key(Key::Escape);
    assert_eq!(
        session.saved_stage().settings().movement.run_speed.speed(),
        60.0
    );
    assert_eq!(session.game_text(), GAME);
    session.click_label("Reset Run speed");
    assert_eq!(session.movement().run_speed.speed(), 240.0);
}
