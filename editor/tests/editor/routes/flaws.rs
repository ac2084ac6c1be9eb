//! Softlocks, skips, tiers of reach and a route's steps, in the window.

use egui::Key;
use egui_kittest::kittest::Queryable;
use jumpline_game::{Run, Status};

use super::level::{LEFT_LOCK, RIGHT_LOCK, SKIPPED_COIN, hall};
use super::settled;
use crate::support::Session;

fn on_timeline(session: &Session) -> Run {
    let inputs = session.editor().playtest().recording().unwrap().inputs();
    let mut run = Run::default();
    inputs.iter().for_each(|&input| run.push(input, 1));
    run
}

/// Lets what is being watched play to its end.
fn play_out(session: &mut Session) -> jumpline_game::State {
    let ticks = on_timeline(session).ticks();
    session.frames(ticks as usize + 5);
    let state = session.editor().playtest().state().unwrap().clone();
    assert_eq!(state.tick(), ticks);
    state
}

#[test]
fn a_skip_is_on_the_badge_and_plays_from_its_rows() {
    let mut session = Session::with_map(&hall(&[RIGHT_LOCK, SKIPPED_COIN]));
    let skip = settled(&mut session).skips[0].route.clone();
    session.click_label("Solved, 1 skip");
    session.click_label("Watch Skip 1");
    assert_eq!(on_timeline(&session), skip);

    session.key(Key::F5);
    session.key(Key::Escape);
    assert_ne!(on_timeline(&session), skip);
    session.click_label("1 problem");
    session.click_label("Watch it happen");
    assert_eq!(on_timeline(&session), skip);
    assert_eq!(play_out(&mut session).status(), Status::Won);
}

#[test]
fn a_click_on_a_step_pauses_the_route_there() {
    let mut session = Session::with_map(&hall(&[RIGHT_LOCK]));
    settled(&mut session);
    session.click_label("Solved");
    let mut ticks = Vec::new();
    for (step, keys) in [("Take the key", 1), ("Open the lock", 0)] {
        session.harness.get_by_label_contains(step).click();
        session.frames(10);
        let state = session.editor().playtest().state().unwrap();
        assert_eq!(state.platformer().unwrap().flags().len(), keys, "{step}");
        ticks.push(state.tick());
    }
    assert!(ticks[0] < ticks[1]);
}

#[test]
fn one_key_plays_each_softlock_and_skip_in_turn() {
    let mut session = Session::with_map(&hall(&[LEFT_LOCK, RIGHT_LOCK, SKIPPED_COIN]));
    let report = settled(&mut session);
    assert!(session.has_label("Solved, 1 softlock, 1 skip"));
    let (softlock, skip) = (&report.softlocks[0], &report.skips[0]);
    assert!(session.has_problem(&softlock.cause));
    for route in [&softlock.route, &skip.route, &softlock.route] {
        session.key(Key::F9);
        session.frames(2);
        assert_eq!(on_timeline(&session), *route);
    }
    assert_eq!(play_out(&mut session).position(), softlock.feet);

    session.key(Key::Escape);
    session.click([112.0, 128.0]);
    session.key(Key::Delete);
    assert_eq!(settled(&mut session).softlocks, []);
    session.click_label("Solved, 1 skip");
    assert!(session.has_label("From the start") && session.has_label("After the key"));
}

#[test]
fn a_key_behind_its_own_lock_is_unreachable_and_says_why() {
    let level = hall(&[RIGHT_LOCK]).replace(r#""key" x="352""#, r#""key" x="560""#);
    let mut session = Session::with_map(&level);
    let why = settled(&mut session).verdict.to_string();
    session.click_label("Unreachable");
    assert!(why.contains("key") && session.has_label(&why), "{why}");
}

#[test]
fn a_softlock_that_a_death_causes_is_played_through_the_death() {
    // A gate shuts behind the player, and a death puts them back on its other side.
    let trapdoor = r#"<object id="9" type="gate" x="400" y="96" width="16" height="64">
        <properties><property name="when" value="shut"/></properties></object>
        <object id="10" x="448" y="96" width="16" height="64">
        <properties><property name="set" value="shut = 1"/></properties></object>
        <object id="11" type="hazard" x="520" y="96" width="32" height="16"/>"#;
    let mut session = Session::with_map(&hall(&[trapdoor]));
    let softlock = settled(&mut session).softlocks.remove(0);
    session.key(Key::F9);
    let end = play_out(&mut session);
    assert_eq!((end.deaths(), end.status()), (1, Status::Playing));
    assert_eq!(end.position(), softlock.feet);
}
