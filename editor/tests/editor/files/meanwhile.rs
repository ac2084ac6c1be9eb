//! What the designer does while a file is still being written or read.

use std::time::{Duration, Instant};

use egui::Modifiers;
use egui_kittest::kittest::Queryable;

use super::*;
use jumpline::ActionId;

/// Runs these actions between two frames, so that nothing which the first starts can have ended.
fn at_once(session: &mut Session, actions: &[ActionId]) {
    for &action in actions {
        session.harness.state_mut().run(action);
    }
    assert!(session.editor().files().is_busy(), "the window went on");
    session.frames(3);
}

fn objects_in(session: &Session, file: &str) -> usize {
    read(session.dir(), file).matches("<object ").count()
}

fn with_a_solid_drawn() -> Session {
    let mut session = Session::new();
    draw(&mut session);
    assert_eq!(session.tab().selection.len(), 1);
    session
}

#[test]
fn an_edit_during_a_save_stays_unsaved_and_a_second_save_waits_its_turn() {
    let mut session = with_a_solid_drawn();
    at_once(&mut session, &[ActionId::SAVE, ActionId::DUPLICATE]);
    assert!(objects_in(&session, "level.tmx") == 1 && is_unsaved(&session));
    session.undo();
    assert!(!is_unsaved(&session));

    at_once(
        &mut session,
        &[
            ActionId::REDO,
            ActionId::SAVE,
            ActionId::UNDO,
            ActionId::SAVE,
        ],
    );
    assert!(objects_in(&session, "level.tmx") == 1 && !is_unsaved(&session));
    assert!(!session.has_label("Overwrite"), "the first save is our own");
}

#[test]
fn closing_waits_for_a_save_and_asks_only_about_what_it_lacks() {
    let mut session = with_a_solid_drawn();
    at_once(
        &mut session,
        &[ActionId::SAVE, ActionId::DUPLICATE, ActionId::CLOSE_LEVEL],
    );
    session.click_label("Cancel");
    at_once(&mut session, &[ActionId::SAVE, ActionId::QUIT]);
    assert!(session.editor().files().is_quitting());
    assert_eq!(objects_in(&session, "level.tmx"), 2);
}

#[test]
fn a_program_that_is_made_to_end_finishes_its_saves() {
    let mut session = with_a_solid_drawn();
    for action in [ActionId::SAVE, ActionId::DUPLICATE, ActionId::SAVE] {
        session.harness.state_mut().run(action);
    }
    eframe::App::on_exit(session.harness.state_mut(), None);
    assert_eq!(objects_in(&session, "level.tmx"), 2);
}

/// Steps until a change has begun, and duplicates the selection before it can end.
fn duplicate_once_busy(session: &mut Session) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !session.editor().files().is_busy() {
        assert!(Instant::now() < deadline, "nothing began");
        session.harness.step();
    }
    session.harness.state_mut().run(ActionId::DUPLICATE);
    session.frames(3);
}

#[test]
fn an_edit_during_save_as_moves_with_the_level() {
    let mut session = with_a_solid_drawn();
    session.action(ActionId::SAVE_AS);
    session.chord(Modifiers::COMMAND, Key::A);
    session.type_text("sub/copy");
    let pressed = session.key_event(Key::Enter, true);
    session.harness.event(pressed);
    duplicate_once_busy(&mut session);
    assert_eq!(session.tab().name(), "copy.tmx");
    assert_eq!(session.level().map().object_count(), 2);
    assert_eq!(objects_in(&session, "level.tmx"), 0);
    session.undo();
    session.undo();
    assert_eq!(session.bytes(), map_with("").as_bytes());
}

#[test]
fn an_edit_during_a_reload_is_not_replaced_without_asking() {
    let mut session = with_a_solid_drawn();
    session.action(ActionId::SAVE);
    fs::write(session.tab().path(), map_with("")).unwrap();
    duplicate_once_busy(&mut session);
    assert_eq!(session.level().map().object_count(), 2);
    session.click_label("Reload");
    assert_eq!(session.level().map().object_count(), 0);
}

#[test]
fn a_save_as_that_fails_comes_back_with_the_cause() {
    let mut session = with_a_solid_drawn();
    session.action(ActionId::SAVE_AS);
    answer(&mut session, "File", "level.tmx/inside");
    let said = session.harness.query_by_label_contains("cannot save");
    assert!(said.is_some() && session.tab().name() == "level.tmx");
    answer(&mut session, "File", "other");
    assert_eq!(objects_in(&session, "other.tmx"), 1);
}
