//! The welcome of a first launch, and the tour.

use eframe::App;
use egui::Key;
use egui_kittest::Harness;
use jumpline::{ActionId, PanelId};
use jumpline_game::{Status, replay};
use tempfile::TempDir;

use crate::support::{Memory, Session};

const WELCOME: &str = "Welcome to Jumpline";

fn launch(memory: &Memory) -> Session {
    let builder = Harness::builder().with_size([1366.0, 768.0]);
    let mut s = Session::built(TempDir::new().unwrap(), None, Some(memory), builder);
    s.wait_until(|it| it.workspace().tab().is_some());
    s.frames(3);
    s
}

/// The tour, begun beside a level of the designer's, after so many presses of Next.
fn at_lesson(index: usize) -> Session {
    let mut s = Session::new();
    s.click_label("Help menu");
    s.click_label("Take the Tour");
    s.wait_for_label("Next");
    (0..index).for_each(|_| s.click_label("Next"));
    s
}

fn end_of_recording(s: &Session) -> Status {
    let run = s.editor().playtest().recording().unwrap().run();
    replay(s.tab().stage().unwrap(), &run).status()
}

#[test]
fn a_newcomer_is_welcomed_once_over_the_sample() {
    let mut s = launch(&Memory::default());
    assert!(s.has_label(WELCOME) && s.editor().title().contains("Sprout"));
    s.key(Key::Escape);
    assert!(!s.has_label(WELCOME));

    let mut memory = Memory::default();
    s.harness.state_mut().save(&mut memory);
    let later = launch(&memory);
    assert!(!later.has_label(WELCOME) && later.editor().title().contains("Sprout"));
}

#[test]
fn the_welcome_leads_on_and_goes() {
    for (button, next) in [
        ("Take the one-minute tour", "See where a jump lands"),
        ("New Game", "Make a new game"),
        ("Import…", "Import from LDtk or Tiled"),
    ] {
        let mut s = launch(&Memory::default());
        s.click_label(button);
        s.wait_for_label(next);
        assert!(!s.has_label(WELCOME));
    }
}

#[test]
fn the_tour_shows_jumps_a_replay_and_a_softlock_by_itself() {
    let mut s = at_lesson(0);
    assert!(!s.editor().playtest().pinned_guides().is_empty());

    s.click_label("Next");
    assert_eq!(end_of_recording(&s), Status::Dead);
    s.wait_until(|it| it.steps() == ["Move"]);
    assert_eq!(end_of_recording(&s), Status::Won);

    s.click_label("Next");
    s.wait_until(|it| it.editor().playtest().recording().is_some());
    assert!(s.has_problem("can never finish"));
    let report = s.editor().routes().report(s.workspace()).unwrap();
    let shown = s.editor().playtest().recording().unwrap().run();
    assert_eq!(shown.ticks(), report.softlocks[0].route.ticks());

    s.click_label("Finish");
    assert!(s.has_label("Now it is your turn"));
    assert_eq!(s.workspace().tabs().len(), 1);
}

#[test]
fn leaving_the_tour_leaves_nothing_behind_and_the_designers_edits_alone() {
    let mut s = Session::new();
    s.key(Key::R);
    s.drag([64.0, 64.0], [128.0, 96.0]);
    s.action(ActionId::TAKE_THE_TOUR);
    s.wait_for_label("Next");
    s.click_label("Next");
    s.click_label("Tuning panel");
    s.fill("Run speed", "300");
    assert_eq!(s.workspace().documents().modified().count(), 3);
    s.click_label("End Tour");
    assert_eq!((s.tab().name(), s.steps().len()), ("level.tmx".into(), 1));
    assert_eq!(s.workspace().documents().modified().count(), 1);
    assert!(!s.editor().shows(PanelId::TIMELINE) && !s.has_label("Next"));
}

#[test]
fn the_tour_lets_go_of_a_platform_that_the_designer_takes() {
    let mut s = at_lesson(1);
    s.drag([368.0, 396.0], [368.0, 428.0]);
    s.frames(250);
    let platform = s.level().object_by_id(1).unwrap().bounds;
    assert_eq!(platform.min, [320.0, 416.0]);
}

#[test]
fn closing_the_practice_level_ends_the_tour() {
    let mut s = at_lesson(0);
    s.action(ActionId::CLOSE_LEVEL);
    assert!(!s.has_label("Next") && s.tab().name() == "level.tmx");
}
