//! The search agrees with a plain exhaustive one, and so do the claims of the planted levels.

use std::ops::Range;

use jumpline_sim::search::{self, Report};

use super::cases::chain::{Fault, PLANTS, pair_alone};
use super::cases::small::small_room;
use super::oracle::{Truth, truth};
use super::tally::{Tally, generous};

/// For how many ticks the oracle holds its keys. It turns to single ticks to settle a disagreement.
const COARSE: u32 = 4;

fn disagreement(report: &Report, truth: &Truth) -> Option<String> {
    let skips = Vec::from_iter(report.skips.iter().map(|it| it.source));
    let causes = Vec::from_iter(report.softlocks.iter().map(|it| &it.cause));
    if report.verdict.route().is_some() != truth.is_winnable {
        Some(format!("the verdict is: {}", report.verdict))
    } else if !truth.is_winnable {
        None
    } else if causes.is_empty() != truth.softlock.is_none() {
        Some(format!("the softlocks are {causes:?}"))
    } else {
        let agree = truth.skips.iter().all(|it| skips.contains(it))
            && skips.iter().all(|it| truth.skips_with_deaths.contains(it));
        (!agree).then(|| format!("the skips are {skips:?}"))
    }
}

fn rooms_agree(seeds: Range<u64>) {
    let mut tally = Tally::default();
    for case in seeds.map(small_room) {
        let report = search::check(&case.stage, &generous(), |_| {});
        let judge = |ticks| {
            let truth = truth(&case.stage, ticks);
            disagreement(&report, &truth).map(|what| format!("{what}, but {truth:?}"))
        };
        match judge(COARSE).and_then(|_| judge(1)) {
            Some(what) => tally.wrong(case, what),
            None => tally.pass(),
        }
    }
    tally.expect("small rooms", 100);
}

#[test]
fn a_few_small_rooms_agree_with_the_oracle() {
    rooms_agree(0..4);
}

#[test]
#[ignore = "the full count"]
fn a_hundred_small_rooms_agree_with_the_oracle() {
    rooms_agree(0..100);
}

#[test]
#[ignore = "the full count"]
fn small_rooms_have_every_outcome() {
    let truths = Vec::from_iter((0..40).map(|seed| truth(&small_room(seed).stage, COARSE)));
    let won = Vec::from_iter(truths.iter().filter(|it| it.is_winnable));
    let softlocked = won.iter().filter(|it| it.softlock.is_some()).count();
    let skipped = won.iter().filter(|it| !it.skips.is_empty()).count();
    println!(
        "of 40, {} can be won: {softlocked} with a softlock, {skipped} with a skip",
        won.len()
    );
    for (part, whole) in [
        (won.len(), 40),
        (softlocked, won.len()),
        (skipped, won.len()),
    ] {
        assert!(part >= 4 && part + 4 <= whole, "{part} of {whole}");
    }
}

#[test]
#[ignore = "the full count"]
fn each_fault_is_real_and_its_twin_sound_by_the_oracle() {
    let mut tally = Tally::default();
    for pair in (0..PLANTS.len()).map(pair_alone) {
        let is_skip = matches!(pair.fault, Fault::Skip(_));
        for (level, expected) in [(pair.planted, [!is_skip, is_skip]), (pair.twin, [false; 2])] {
            let truth = truth(&level.case.stage, COARSE);
            let found = [
                truth.softlock.is_some(),
                !truth.skips_with_deaths.is_empty(),
            ];
            if truth.is_winnable && found == expected {
                tally.pass();
            } else {
                tally.wrong(level.case, format!("{truth:?}"));
            }
        }
    }
    tally.expect("faults and twins alone", 100);
}
