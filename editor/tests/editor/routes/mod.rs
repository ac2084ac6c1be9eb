//! The route search in the editor, and on the command line.

mod command;
mod findings;
mod flaws;
mod level;
mod worlds;

use egui::{Key, Modifiers};
use jumpline_game::search::{Report, Verdict};
use jumpline_game::{Run, Status, replay};
use jumpline_level::files::Disk;

use crate::support::Session;
use jumpline::ActionId;
use level::{BURIED_COIN, PIT_FLOOR, SEAL, banks};

/// Lets the search finish.
fn settled(session: &mut Session) -> Report {
    session.frames(2);
    session.wait_until(|s| !s.editor().routes().is_searching(s.workspace()));
    session.frames(2);
    let report = session.editor().routes().report(session.workspace());
    report.expect("a report").clone()
}

#[test]
fn the_badge_follows_edits_and_undo() {
    let mut session = Session::with_map(&banks(0, SEAL));
    assert_eq!(settled(&mut session).verdict, Verdict::Unreachable);
    assert!(session.has_label("Unreachable"));

    session.click([552.0, 130.0]);
    session.key(Key::Delete);
    assert!(
        !session.has_label("Unreachable"),
        "a verdict on the level as it was"
    );
    assert!(settled(&mut session).verdict.route().is_some());
    assert!(session.has_label("Solved"));

    session.chord(Modifiers::COMMAND, Key::Z);
    assert_eq!(settled(&mut session).verdict, Verdict::Unreachable);
}

#[test]
fn an_edit_that_leaves_the_route_standing_keeps_it() {
    let hurdle = r#"<object id="9" type="hazard" x="300" y="128" width="32" height="32"/>"#;
    let mut session = Session::with_map(&banks(0, hurdle));
    let before = settled(&mut session).verdict;
    session.click([316.0, 140.0]);
    session.key(Key::Delete);
    assert_eq!(settled(&mut session).verdict, before);

    session.action(ActionId::SEARCH_AGAIN);
    let afresh = settled(&mut session).verdict;
    assert_eq!(afresh.route().map(|route| route.spans().len()), Some(1));
}

#[test]
fn traps_and_missed_coins_are_listed_in_the_panel() {
    let mut session = Session::with_map(&banks(96, &[PIT_FLOOR, BURIED_COIN].concat()));
    assert_eq!(settled(&mut session).problems().len(), 2);
    session.click_label("Solved, 1 trap");
    session.click_label("Coin with no route (72, 264)");
    assert_eq!(session.tab().camera.center, [72.0, 264.0]);
}

#[test]
fn a_level_behind_is_searched_again_when_its_game_changes() {
    let (coin, plain) = (banks(96, BURIED_COIN), banks(96, ""));
    let game = "levels = ['a.tmx', 'b.tmx']";
    let files = [("game.toml", game), ("a.tmx", &coin), ("b.tmx", &plain)];
    let mut session = Session::with_texts(&files, "a.tmx");
    session.click_label("Levels panel");
    session.click_label("2.  b.tmx");
    session.wait_until(|session| session.tab().name() == "b.tmx");
    session.click_label("Play level earlier");
    session.wait_until(|session| session.has_problem("coin"));
}

#[test]
fn routes_to_the_pointer_until_escape() {
    let mut session = Session::with_map(&banks(96, ""));
    let verdict = |s: &Session| {
        s.editor()
            .routes()
            .verdict_on_point(s.workspace())
            .map(Verdict::name)
    };
    for (point, expected) in [([400.0, 150.0], "solved"), ([80.0, 300.0], "unreachable")] {
        session.hover(point);
        session.chord(Modifiers::SHIFT, Key::F8);
        settled(&mut session);
        assert_eq!(verdict(&session), Some(expected));
    }
    session.key(Key::Escape);
    assert_eq!(verdict(&session), None);
}

#[test]
fn the_route_is_kept_as_the_clear_run() {
    let mut session = Session::with_map(&banks(96, ""));
    settled(&mut session);
    session.action(ActionId::KEEP_ROUTE_AS_CLEAR_RUN);
    let path = session.dir().join("level.run");
    session.wait_until(|_| path.exists());
    let run = Run::load(&Disk, &path).expect("a run");
    let stage = session.workspace().stage().expect("a stage");
    assert_eq!(replay(stage, &run).status(), Status::Won);
}

#[test]
fn part_of_a_level_has_no_verdict_until_it_is_mended() {
    let slip = r#"<object id="9" type="hazrd" x="300" y="128" width="32" height="32"/>"#;
    let mut session = Session::with_map(&banks(0, slip));
    assert_eq!(settled(&mut session).verdict, Verdict::Incomplete);
    assert!(session.has_label("No verdict"));
    session.click([316.0, 128.0]);
    session.key(Key::Delete);
    settled(&mut session);
    assert!(session.has_label("Solved"));
}

#[test]
fn problems_has_the_files_that_a_game_and_its_levels_lack() {
    let music = r#"<properties><property name="music" value="tune.ogg"/></properties><objectgroup"#;
    let level = banks(0, "").replace("<objectgroup", music);
    let game = "levels = ['a.tmx', 'gone.tmx']\nbackdrop = 'sky.tmx'";
    let mut session = Session::with_texts(&[("game.toml", game), ("a.tmx", &level)], "a.tmx");
    for file in ["tune.ogg", "gone.tmx", "sky.tmx"] {
        session.wait_until(|session| session.has_problem(file));
    }
}
