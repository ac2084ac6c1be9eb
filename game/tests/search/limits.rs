//! Budgets, cancelling, memory, odd tunings and determinism.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use jumpline_game::search::{self, Limit, Phase};

use crate::support::{check, drawn, patient, solve};

const LEVEL: &str = "
    ..................o.
    P..C......C....C...G
    #####...#####.######
    #####...#####.######
    #####...#####.######
    #####...#####.######
    #####...#####.######
    #############.######";

#[test]
fn the_answer_is_the_same_every_time_and_on_any_number_of_threads() {
    let stage = drawn(LEVEL, "", "");
    let mut options = patient();
    options.threads = 3;
    let report = search::check(&stage, &options, |_| {});
    assert_eq!(report.reach.traps.len(), 1);
    assert_eq!(report, check(&drawn(LEVEL, "", "")));
}

#[test]
fn a_search_that_is_cut_short_keeps_its_route_and_reports_no_traps() {
    let (stage, cancel) = (drawn(LEVEL, "", ""), AtomicBool::new(false));
    let mut options = patient();
    options.cancel = Some(&cancel);
    let report = search::check(&stage, &options, |so_far| {
        cancel.store(so_far.verdict.route().is_some(), Ordering::Relaxed);
    });
    assert_eq!(
        (report.verdict.name(), report.phase),
        ("solved", Phase::Done)
    );
    assert!(report.reach.is_cut_short && report.reach.traps.is_empty());
    assert!(report.caveat().is_some());
    assert_eq!(report.problems(), []);
}

#[test]
fn no_time_and_no_memory_are_named_as_the_limit() {
    let stage = drawn("P...........G ##.........##", "", "");
    let limit = |options| {
        search::solve(&stage, &options)
            .attempt()
            .map(|attempt| attempt.limit)
    };
    let (mut hurried, mut cramped) = (patient(), patient());
    hurried.budget = Duration::ZERO;
    cramped.memory = 20_000;
    assert_eq!(limit(hurried), Some(Limit::Time));
    assert_eq!(limit(cramped), Some(Limit::Memory));
}

#[test]
fn any_valid_tuning_gets_a_route_across_a_flat_floor() {
    let tunings = [
        "player_width=1 player_height=1",
        "run_speed=100000",
        "run_speed=3",
        "jump_speed=100000",
        "gravity=1",
        "air_jumps=8 dash=true wall_jump=true dash_speed=100000 wall_jump_speed=100000",
    ];
    for tuning in tunings {
        let verdict = solve(&drawn("...... .P...G ######", "", tuning));
        assert_eq!(verdict.name(), "solved", "{tuning}");
    }
}
