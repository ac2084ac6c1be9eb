//! A planted softlock or skip is found, and nothing is reported in its sound twin.

use jumpline_sim::search::{self, Report, Skip, Softlock};
use jumpline_sim::{EventKind, Recording, Run, Source, Stage, Status, replay};

use super::cases::chain::{Fault, PLANTS, Pair, large, pair};
use super::oracle::required;
use super::tally::{Tally, generous};

/// Seven of each kind.
const FULL_COUNT: u64 = 112;

/// The required thing in the cell that has the middle of its bottom edge at `feet`.
fn required_at(stage: &Stage, [x, y]: [f64; 2]) -> Source {
    let found = required(stage).find(|it| it.bounds.feet().px() == [x, y]);
    found.expect("the required thing is in its cell").source
}

pub fn wins_without(stage: &Stage, run: &Run, thing: Source) -> bool {
    let recording = Recording::of(stage, run);
    let mut events = recording.marks().iter().map(|mark| mark.event.kind);
    recording.last().status() == Status::Won && events.all(|it| it != EventKind::Fired(thing))
}

fn scripts_hold(pairs: impl Iterator<Item = Pair>) {
    for pair in pairs {
        for level in [&pair.planted, &pair.twin] {
            let status = replay(&level.case.stage, &level.win).status();
            assert_eq!(status, Status::Won, "{}", level.case);
        }
        let case = &pair.planted.case;
        if let Fault::Skip(feet) = pair.fault {
            let thing = required_at(&case.stage, feet);
            assert!(wins_without(&case.stage, &pair.showing, thing), "{case}");
            assert!(
                !wins_without(&case.stage, &pair.planted.win, thing),
                "{case}"
            );
        } else {
            let status = Recording::of(&case.stage, &pair.showing).last().status();
            assert_eq!(status, Status::Playing, "{case}");
        }
    }
}

/// What is false in the report of a planted level.
fn falsehood(pair: &Pair, report: &Report) -> Option<String> {
    let stage = &pair.planted.case.stage;
    let of_softlock = |Softlock {
                           feet, cause, route, ..
                       }: &Softlock| {
        let end = Recording::of(stage, route).last().position();
        let mut words = cause.split(|letter: char| !letter.is_alphabetic());
        match &pair.fault {
            Fault::Skip(_) => Some(format!("there is no softlock, but: {cause}")),
            _ if end != *feet => Some(format!("the route ends at {end:?}, not {feet:?}: {cause}")),
            Fault::Softlock(blame) => {
                let is_named = words.any(|word| blame.contains(&word.to_lowercase()));
                (!is_named).then(|| format!("the cause names none of {blame:?}: {cause}"))
            }
        }
    };
    let of_skip = |Skip {
                       source,
                       name,
                       route,
                       ..
                   }: &Skip| {
        let is_planted = matches!(pair.fault, Fault::Skip(at) if required_at(stage, at) == *source);
        let is_true = is_planted && wins_without(stage, route, *source);
        (!is_true).then(|| format!("the skip of {name} is not planted, or its route is false"))
    };
    let false_softlock = report.softlocks.iter().find_map(of_softlock);
    false_softlock.or_else(|| report.skips.iter().find_map(of_skip))
}

fn faults_are_found(pairs: impl Iterator<Item = Pair>) {
    let mut tally = Tally::default();
    for pair in pairs {
        let case = &pair.planted.case;
        let report = search::check(&case.stage, &generous(), |_| {});
        match falsehood(&pair, &report) {
            Some(what) => tally.wrong(case, what),
            None if report.softlocks.is_empty() && report.skips.is_empty() => {
                tally.miss(case, format!("{}. {}", pair.kind, report.verdict));
            }
            None => tally.pass(),
        }
    }
    tally.expect("planted faults", 95);
}

fn twins_are_clean(pairs: impl Iterator<Item = Pair>) {
    let mut tally = Tally::default();
    for case in pairs.map(|pair| pair.twin.case) {
        let report = search::check(&case.stage, &generous(), |_| {});
        let softlocks = report.softlocks.iter().map(|it| it.cause.clone());
        let skips = report
            .skips
            .iter()
            .map(|it| format!("a skip of {}", it.name));
        let traps = report
            .reach
            .traps
            .iter()
            .map(|it| format!("a trap at {it:?}"));
        let findings = Vec::from_iter(softlocks.chain(skips).chain(traps));
        if !findings.is_empty() {
            tally.wrong(case, findings.join("\n"));
        } else if report.verdict.route().is_none() || report.reach.resolution.is_none() {
            // A search that did not finish has not shown that it would stay silent.
            tally.miss(case, format!("no route, or no map. {}", report.verdict));
        } else {
            tally.pass();
        }
    }
    tally.expect("sound twins", 95);
}

#[test]
fn scripts_show_each_kind_of_fault() {
    scripts_hold((0..PLANTS.len() as u64).map(pair));
}

#[test]
#[ignore = "the full count"]
fn scripts_show_every_fault() {
    scripts_hold((0..FULL_COUNT).map(pair));
}

#[test]
fn a_few_faults_are_found() {
    faults_are_found([0, 3, 14].into_iter().map(pair));
}

#[test]
fn a_few_twins_are_clean() {
    twins_are_clean([0, 3, 14].into_iter().map(pair));
}

#[test]
#[ignore = "the full count"]
fn nearly_every_fault_is_found() {
    faults_are_found((0..FULL_COUNT).map(pair));
}

#[test]
#[ignore = "the full count"]
fn every_twin_is_clean() {
    twins_are_clean((0..FULL_COUNT).map(pair));
}

#[test]
fn scripts_show_the_large_level_to_be_as_it_claims() {
    let pair = large(0);
    let size = pair.planted.case.stage.bounds().size().px();
    assert_eq!(size, [200.0 * 32.0, 30.0 * 32.0]);
    scripts_hold([pair].into_iter());
}

#[test]
#[ignore = "slow"]
fn the_large_level_has_its_softlock_and_its_twin_has_none() {
    faults_are_found([large(0)].into_iter());
    twins_are_clean([large(0)].into_iter());
}
