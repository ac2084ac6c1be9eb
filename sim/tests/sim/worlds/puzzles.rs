//! The generated levels with state, with a room for each of their puzzles.

use std::ops::Range;

use jumpline_sim::search::{self, Verdict};
use jumpline_sim::{Recording, Status, replay};

use crate::search::cases::chain::{pair, winnable};
use crate::search::tally::{Tally, generous};

/// Leaving the room and coming back undoes these. The last has a mine that comes back, to die on.
const CURED: [&str; 3] = [
    "a crate pushed into a corner",
    "a floor that crumbles for good",
    "health spent before a gate that needs it",
];

fn are_solved(seeds: Range<u64>) {
    let mut tally = Tally::default();
    for case in seeds.map(|seed| winnable(seed).case) {
        let world = case.in_rooms();
        match search::solve(&world, &generous()) {
            Verdict::Solved(route) if replay(&world, &route).status() == Status::Won => {
                tally.pass()
            }
            verdict @ Verdict::NoRouteFound(_) => tally.miss(case, verdict),
            verdict => tally.wrong(case, verdict),
        }
    }
    tally.expect("worlds with state", 98);
}

fn faults_are_told_from_twins(seeds: Range<u64>) {
    let mut tally = Tally::default();
    for pair in seeds.map(pair) {
        let has_fault = !CURED.contains(&pair.kind);
        for (case, has_fault) in [(pair.planted.case, has_fault), (pair.twin.case, false)] {
            let world = case.in_rooms();
            let report = search::check(&world, &generous(), |_| {});
            let is_real = report.softlocks.iter().all(|it| {
                let end = Recording::of(&world, &it.route).last().clone();
                (end.room(), end.position()) == (it.room, it.feet)
            });
            let findings = report.softlocks.len() + report.skips.len();
            if !is_real || findings > 0 && !has_fault {
                tally.wrong(case, format!("{:?}", report.problems()));
            } else if report.verdict.route().is_none() || findings == 0 && has_fault {
                tally.miss(case, report.verdict);
            } else {
                tally.pass();
            }
        }
    }
    tally.expect("worlds with a fault, and their twins", 95);
}

#[test]
fn a_few_are_solved() {
    are_solved(0..3);
}

#[test]
fn a_drop_before_a_key_is_told_from_its_twin() {
    faults_are_told_from_twins(1..2);
}

#[test]
#[ignore = "the full count"]
fn nearly_all_of_150_are_solved() {
    are_solved(0..150);
}

#[test]
#[ignore = "the full count"]
fn nearly_every_fault_is_told_from_its_twin() {
    faults_are_told_from_twins(0..48);
}
