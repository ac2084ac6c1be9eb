//! Keeping, watching and checking clear runs.

use egui::{Key, Modifiers};
use jumpline_game::Status;
use jumpline_game::search::ClearRun;

use super::{LEAP, gap};
use crate::support::Session;
use jumpline::ActionId;

fn broken(session: &Session) -> Vec<&str> {
    session
        .editor()
        .problems()
        .filter(|problem| problem.contains("old path"))
        .collect()
}

#[test]
fn a_win_is_kept_beside_the_level_and_can_be_watched() {
    let mut session = Session::with_map(&gap(448));
    session.leap();
    let end = session.state().hash();
    session.chord(Modifiers::COMMAND, Key::K);
    let kept = ClearRun::beside(&session.saved_stage()).unwrap().unwrap();
    assert_eq!((kept.wins(), kept.end().hash()), (true, end));

    session.action(ActionId::FORGET_RECORDING);
    session.chord(Modifiers::SHIFT, Key::F6);
    assert!(session.state().tick() < 10);
    session.play_until(|state| state.status() == Status::Won);
    assert_eq!(session.state().hash(), end);
}

#[test]
fn a_win_from_the_pointer_is_not_a_clear_run() {
    let mut session = Session::with_map(&gap(448));
    session.hover([815.0, 380.0]);
    session.chord(Modifiers::SHIFT, Key::F5);
    session.play_until(|state| state.status() == Status::Won);
    session.chord(Modifiers::COMMAND, Key::K);
    assert!(session.has_notice("spawn"));
    assert!(!session.dir().join("level.run").exists());
}

#[test]
fn lowering_the_jump_names_every_level_that_it_breaks_open_or_not() {
    let (wide, none) = (gap(448), gap(320));
    let files = [
        ("game.toml", "levels = ['a.tmx', 'b.tmx', 'c.tmx']"),
        ("a.tmx", &wide),
        ("b.tmx", &wide),
        ("c.tmx", &none),
        ("a.run", LEAP),
        ("b.run", LEAP),
        ("c.run", LEAP),
    ];
    let mut session = Session::with_texts(&files, "a.tmx");
    session.wait_until(|session| !session.editor().playtest().is_checking());
    assert!(broken(&session).is_empty());
    session.click_label("Tuning panel");
    session.fill("Time to the top", "0.1");
    // The levels are reported one by one.
    session.wait_until(|it| !broken(it).is_empty() && !it.editor().playtest().is_checking());
    let problems = broken(&session);
    let at_49 = problems.iter().map(|it| it.contains("tick 49,"));
    assert_eq!(Vec::from_iter(at_49), [true; 2], "{problems:?}");
    session.undo();
    session.wait_until(|session| broken(session).is_empty());
}

#[test]
fn a_malformed_run_names_its_line() {
    let mut session = with_run("10 right\n5 hop\n");
    session.wait_until(|session| session.has_problem("a.run:2"));
    session.chord(Modifiers::SHIFT, Key::F6);
    assert!(session.has_notice("a.run:2"));
}

fn with_run(run: &str) -> Session {
    Session::with_texts(&[("a.tmx", &gap(448)), ("a.run", run)], "a.tmx")
}

fn run_of(session: &Session) -> Option<String> {
    std::fs::read_to_string(session.tab().path().with_extension("run")).ok()
}

#[test]
fn keeping_a_run_or_a_route_is_undone_and_redone() {
    let old = format!("# by hand\n{LEAP}");
    for (mut session, old) in [
        (with_run(&old), Some(old)),
        (Session::with_map(&gap(448)), None),
    ] {
        session.leap();
        session.chord(Modifiers::COMMAND, Key::K);
        let kept = run_of(&session);
        assert!(kept.is_some() && kept != old);
        session.action(ActionId::UNDO);
        assert_eq!(run_of(&session), old);
        session.action(ActionId::REDO);
        assert_eq!(run_of(&session), kept);

        session.action(ActionId::UNDO);
        session.wait_until(|session| {
            let report = session.editor().routes().report(session.workspace());
            report.is_some_and(|report| report.verdict.route().is_some())
        });
        session.action(ActionId::KEEP_ROUTE_AS_CLEAR_RUN);
        session.wait_until(|session| run_of(session) != old);
        session.action(ActionId::UNDO);
        assert_eq!(run_of(&session), old);
    }
}

#[test]
fn undo_leaves_a_run_that_another_program_has_written_since() {
    let mut session = with_run(LEAP);
    session.leap();
    session.chord(Modifiers::COMMAND, Key::K);
    std::fs::write(session.dir().join("a.run"), "# theirs").unwrap();
    session.action(ActionId::UNDO);
    assert_eq!(run_of(&session).unwrap(), "# theirs");
}

#[test]
fn giving_up_a_levels_edits_brings_back_the_run_of_the_saved_level() {
    let mut session = with_run(LEAP);
    session.click([500.0, 500.0]);
    session.key(Key::ArrowLeft);
    session.leap();
    session.chord(Modifiers::COMMAND, Key::K);
    assert_ne!(run_of(&session).unwrap(), LEAP);
    session.action(ActionId::QUIT);
    session.click_label("Don't Save");
    assert_eq!(run_of(&session).unwrap(), LEAP);
}

#[test]
fn an_edit_does_not_wait_for_the_replay_of_a_day_long_run() {
    let mut session = with_run("5184000\n");
    assert!(session.editor().playtest().is_checking());
    // Without its floor, the run ends in a fall within seconds.
    session.click([200.0, 560.0]);
    session.key(Key::Delete);
    session.wait_until(|session| {
        assert!(!session.has_problem("runs out"));
        session.has_problem("falls out")
    });
}
