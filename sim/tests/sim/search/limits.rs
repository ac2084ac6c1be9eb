//! Budgets, cancelling, memory, odd tunings and determinism.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::Duration;

use jumpline_sim::search::{self, Limit, Phase};
use jumpline_sim::{Behaviour, Run, Stage, StageOptions, Touch};

use super::support::{check, drawn, patient, solve};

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

/// Counts the ticks that are played, and cancels the search at one of them.
#[derive(Clone, Debug)]
struct Meter {
    ticks: Arc<AtomicU32>,
    cancel: Arc<AtomicBool>,
    cancels_at: u32,
}

impl Behaviour for Meter {
    fn touch(&self, _: &mut Touch<'_>) {
        if self.ticks.fetch_add(1, Ordering::Relaxed) == self.cancels_at {
            self.cancel.store(true, Ordering::Relaxed);
        }
    }
}

#[test]
fn a_cancel_holds_in_every_part_of_a_check() {
    let everywhere = r#"<object id="50" type="meter" x="0" y="-999" width="999" height="1999"/>"#;
    let level = drawn(LEVEL, everywhere, "").level().clone();
    let dawdle = Run::parse(b"50000", "a.run".as_ref()).unwrap();
    let mut cancelled = 0;
    for cancels_at in [100].into_iter().chain((50_100..400_000).step_by(7001)) {
        let meter = Meter {
            ticks: Arc::default(),
            cancel: Arc::default(),
            cancels_at,
        };
        let copy = meter.clone();
        let classes = StageOptions::default().with_class("meter", move |_| Ok(copy.clone()));
        let mut options = patient();
        options.cancel = Some(&meter.cancel);
        options.known_runs.push(dawdle.clone());
        search::check(&Stage::new(&level, &classes).unwrap(), &options, |_| {});
        let late = meter
            .ticks
            .load(Ordering::Relaxed)
            .saturating_sub(cancels_at);
        assert!(late < 200, "{late} ticks after a cancel at {cancels_at}");
        cancelled += u32::from(late > 0);
    }
    assert!(cancelled > 10, "{cancelled}");
}
