//! Times play and the search on generated worlds: `cargo bench --bench worlds -- [ROOMS [SEEDS]]`.

#[expect(dead_code, reason = "the tests of the search use the rest")]
#[path = "../tests/sim/search/cases/mod.rs"]
mod cases;

use std::error::Error;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use jumpline_level::edit::{Documents, Edit, History, MapEdit, ObjectRef};
use jumpline_sim::search::{self, Options, Report};
use jumpline_sim::{EventKind, Replay, Run, Stage};

use cases::maze;

const KEYS: usize = 8;

fn main() -> Result<(), Box<dyn Error>> {
    // Cargo adds `--bench`.
    let mut numbers = std::env::args()
        .skip(1)
        .filter_map(|it| it.parse::<usize>().ok());
    let sizes = numbers.next().map_or(vec![40, 400], |rooms| vec![rooms]);
    let seeds = numbers.next().unwrap_or(3) as u64;
    println!(
        "rooms  seed     open  first route  whole check  after an edit  entering   route  findings"
    );
    for (rooms, seed) in sizes
        .into_iter()
        .flat_map(|it| (0..seeds).map(move |seed| (it, seed)))
    {
        let files = maze::files(seed, rooms, KEYS);
        let (stage, open) = timed(|| maze::stage(files));
        let ((report, first), whole) = timed(|| check(&stage));
        print!(
            "{rooms:>5} {seed:>5} {:>8} {:>12} {:>12}",
            ms(Some(open)),
            ms(first),
            ms(Some(whole))
        );
        let Some(route) = report.verdict.route() else {
            println!("  {}", report.verdict);
            continue;
        };
        let (again, entering) = (after_an_edit(&stage, route)?, slowest_entry(&stage, route));
        let findings = report.problems().len();
        let end = if report.reach.is_cut_short {
            ", cut short"
        } else {
            ""
        };
        println!(
            " {:>14} {:>6} µs {:>5} s  {findings}{end}",
            ms(again),
            entering.as_micros(),
            route.ticks() / 60
        );
    }
    println!("\nEach world has {KEYS} keys. The check has two threads and the default 30 s.");
    println!(
        "Targets for 40 rooms: a first route in 10,000 ms, and a verdict 300 ms after an edit."
    );
    Ok(())
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let started = Instant::now();
    (work(), started.elapsed())
}

fn ms(time: Option<Duration>) -> String {
    time.map_or("none".into(), |time| format!("{} ms", time.as_millis()))
}

/// The report, and when it first had a route.
fn check(stage: &Stage) -> (Report, Option<Duration>) {
    let (mut options, mut first, started) = (Options::default(), None, Instant::now());
    options.threads = 2;
    let report = search::check(stage, &options, |so_far| {
        first = first.or(so_far.verdict.route().map(|_| started.elapsed()));
    });
    (report, first)
}

/// From moving a thing that makes no difference to the route, until the check says so.
fn after_an_edit(stage: &Stage, route: &Run) -> Result<Option<Duration>, Box<dyn Error>> {
    let world = stage.rooms().ok_or("it is no world")?;
    let mut levels = world.rooms().iter().filter_map(|room| room.level.as_ref());
    let found = levels.find_map(|it| Some((it, it.objects().find(|it| it.class.is_empty())?.id)));
    let (level, id) = found.ok_or("it has no path")?;
    let mut documents = Documents::new(world.files().clone());
    documents.insert_saved(level.map().clone());
    let nudge = MapEdit::MoveObject {
        object: ObjectRef::Id(id),
        dx: 1.0,
        dy: 0.0,
    };

    let (is_found, started) = (AtomicBool::new(false), Instant::now());
    (History::default().extend(&mut documents, "Move", &[Edit::new(level.path(), nudge)]))
        .map_err(|it| it.error)?;
    let edited = stage.updated_world(&world.updated(&documents))?;
    let (mut options, mut time) = (Options::default(), None);
    (options.known_runs, options.cancel) = (vec![route.clone()], Some(&is_found));
    search::check(&edited, &options, |so_far| {
        time = time.or(so_far.verdict.route().map(|_| started.elapsed()));
        is_found.store(time.is_some(), Ordering::Relaxed);
    });
    Ok(time)
}

/// The longest tick of `route` that goes into another room.
fn slowest_entry(stage: &Stage, route: &Run) -> Duration {
    let (mut replay, mut slowest) = (Replay::new(stage, route), Duration::ZERO);
    while let (true, time) = timed(|| replay.advance().is_some()) {
        if (replay.events().iter()).any(|it| matches!(it.kind, EventKind::Entered { .. })) {
            slowest = slowest.max(time);
        }
    }
    slowest
}
