//! Levels with state that are winnable by construction are solved.

use std::ops::Range;

use jumpline_sim::search::{self, Verdict};
use jumpline_sim::{Status, replay};

use super::cases::chain::{PUZZLES, Winnable, winnable};
use super::tally::{Tally, generous};

fn scripts_win(seeds: Range<u64>) {
    for Winnable { case, win } in seeds.map(winnable) {
        assert_eq!(replay(&case.stage, &win).status(), Status::Won, "{case}");
    }
}

fn are_solved(seeds: Range<u64>) {
    let mut tally = Tally::default();
    for Winnable { case, .. } in seeds.map(winnable) {
        match search::solve(&case.stage, &generous()) {
            Verdict::Solved(route) if replay(&case.stage, &route).status() == Status::Won => {
                tally.pass();
            }
            verdict @ Verdict::NoRouteFound(_) => tally.miss(case, verdict),
            verdict => tally.wrong(case, verdict),
        }
    }
    tally.expect("levels with state", 98);
}

#[test]
fn a_script_wins_each_puzzle() {
    scripts_win(0..PUZZLES.len() as u64);
}

#[test]
#[ignore = "the full count"]
fn a_script_wins_all_300_levels() {
    scripts_win(0..300);
}

#[test]
fn a_few_levels_are_solved() {
    are_solved(0..4);
}

#[test]
#[ignore = "the full count"]
fn nearly_all_of_300_levels_are_solved() {
    are_solved(0..300);
}
