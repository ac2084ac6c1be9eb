//! The search of a whole world, in the window.

use egui::{Key, Modifiers};
use jumpline::ActionId;
use jumpline_game::search::Verdict;

use super::settled;
use crate::support::Session;
use crate::support::keep::post;

/// Beyond the key, with nothing behind it.
fn wasteful_lock() -> (&'static str, String) {
    ("west", post(7, "lock", 160, ""))
}

#[test]
fn one_search_serves_all_rooms_and_its_route_is_drawn_in_each() {
    let mut session = Session::keep(&[]);
    let report = settled(&mut session);
    session.click_label("World solved");
    for room in ["vault.tmx", "attic.tmx"] {
        session.enter(room);
        let routes = session.editor().routes();
        assert!(!routes.is_searching(session.workspace()));
        assert_eq!(routes.report(session.workspace()), Some(&report));
    }
    for zoom in [0.6, 0.1] {
        session.look([160.0, 190.0], zoom);
        let mut route = session.painted_lines(2.0);
        assert!(route.iter().map(|line| line.len()).sum::<usize>() < (900.0 * zoom) as usize);
        // Its feet are on the floor, which from afar is a room's very rim.
        let raised = Vec::from_iter(
            route
                .drain(..)
                .flatten()
                .map(|&it| it - egui::vec2(0.0, 4.0)),
        );
        let rooms = session.rooms_under(&[&raised]);
        assert_eq!(rooms, ["hall.tmx", "west.tmx", "east.tmx", "vault.tmx"]);
    }
    session.enter("hall.tmx");
    session.scroll_to("No floor reached in attic");
    session.click_label("No floor reached in attic");
    assert_eq!(session.current_room(), "attic.tmx");
}

#[test]
fn the_first_verdict_after_an_edit_is_the_last_route() {
    let mut session = Session::keep(&[("attic", post(5, "hazard", 64, ""))]);
    let before = settled(&mut session).verdict;
    session.enter("attic.tmx");
    session.click_world([72.0, -40.0]);
    session.key(Key::Delete);
    assert_eq!(session.steps().len(), 1);
    session.wait_until(|it| it.editor().routes().report(it.workspace()).is_some());
    let report = session.editor().routes().report(session.workspace());
    assert_eq!(report.unwrap().verdict, before);

    session.enter("west.tmx");
    session.click_world([-56.0, 150.0]);
    session.key(Key::Delete);
    session.wait_until(|it| it.editor().routes().report(it.workspace()).is_some());
    assert!(!session.has_label("World solved"));
    assert_eq!(settled(&mut session).verdict.route(), None);
}

#[test]
fn a_softlock_is_marked_in_its_room_and_its_row_goes_there() {
    let mut session = Session::keep(&[wasteful_lock()]);
    let softlock = settled(&mut session).softlocks[0].clone();
    assert_eq!(softlock.room, session.room("west.tmx").id);
    let [x, y] = softlock.feet.px();
    let mark = session.painted_text("Softlock 1")[0];
    assert!(mark.distance(session.on_screen([x - 320.0, y])) < 70.0);

    session.click_label("World solved, 1 softlock");
    session.click_label("Softlock 1 in west");
    assert_eq!(session.current_room(), "west.tmx");
    assert_eq!(session.tab().camera.center, [x, y]);

    session.enter("vault.tmx");
    session.key(Key::F9);
    session.key(Key::CloseBracket);
    session.key(Key::CloseBracket);
    session.frames(softlock.route.ticks() as usize / 4 + 5);
    assert_eq!(session.current_room(), "west.tmx");
    assert_eq!(session.state().position(), softlock.feet);
}

#[test]
fn a_click_on_a_step_goes_to_its_room() {
    let mut session = Session::keep(&[]);
    let report = settled(&mut session);
    let stage = session.tab().whole_stage().unwrap().clone();
    session.click_label("World solved");
    let mut rooms = Vec::new();
    for step in jumpline_game::search::steps(&stage, report.verdict.route().unwrap()) {
        session.scroll_to(&step.text);
        session.click_label(&step.text);
        rooms.push(session.current_room().to_owned());
    }
    rooms.dedup();
    assert_eq!(rooms, ["west.tmx", "east.tmx", "vault.tmx"]);
}

#[test]
fn route_to_asks_about_a_point_of_another_room_for_as_long_as_that_is_there() {
    let mut session = Session::keep(&[]);
    session.hover(session.on_canvas([110.0, 555.0]));
    session.chord(Modifiers::SHIFT, Key::F8);
    let verdict = |session: &mut Session| {
        settled(session);
        session
            .editor()
            .routes()
            .verdict_on_point(session.workspace())
            .cloned()
    };
    let ends_in = |session: &mut Session| {
        let Some(Verdict::Solved(route)) = verdict(session) else {
            panic!("no route");
        };
        let stage = session.tab().whole_stage().unwrap();
        let end = jumpline_game::replay(stage, &route);
        stage.room_name(end.room()).unwrap().to_owned()
    };
    assert_eq!(ends_in(&mut session), "vault.tmx");
    session.enter("attic.tmx");
    session.action(ActionId::START_IN_ROOM);
    session.enter("hall.tmx");
    session.action(ActionId::START_IN_ROOM);
    assert_eq!(session.room("vault.tmx").id.index(), 4);
    assert_eq!(ends_in(&mut session), "vault.tmx");
    session.enter("vault.tmx");
    session.action(ActionId::REMOVE_ROOM);
    assert_eq!(verdict(&mut session), None);
}
