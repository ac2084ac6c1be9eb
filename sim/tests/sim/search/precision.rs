//! Tight one-screen rooms are solved.

use jumpline_sim::{Status, replay, search};

use super::cases::chain::Winnable;
use super::cases::flight::flown_room;
use super::cases::precision::{ROOMS, drawn_room};
use super::tally::{Tally, generous};

fn are_solved(rooms: impl Iterator<Item = Winnable>) {
    let mut tally = Tally::default();
    for Winnable { case, .. } in rooms {
        let verdict = search::solve(&case.stage, &generous());
        match verdict
            .route()
            .map(|route| replay(&case.stage, route).status())
        {
            Some(Status::Won) => tally.pass(),
            None if verdict.attempt().is_some() => tally.miss(case, verdict),
            _ => tally.wrong(case, verdict),
        }
    }
    tally.expect("precision rooms", 100);
}

#[test]
fn a_known_run_wins_each_room() {
    let rooms = (0..ROOMS.len()).map(drawn_room).chain([flown_room(0)]);
    for Winnable { case, win } in rooms {
        assert_eq!(replay(&case.stage, &win).status(), Status::Won, "{case}");
    }
}

#[test]
fn a_room_of_each_sort_is_solved() {
    are_solved([drawn_room(2), flown_room(0)].into_iter());
}

#[test]
#[ignore = "the full count"]
fn every_drawn_room_is_solved() {
    are_solved((0..ROOMS.len()).map(drawn_room));
}

#[test]
#[ignore = "the full count"]
fn forty_flown_rooms_are_solved() {
    are_solved((0..40).map(flown_room));
}
