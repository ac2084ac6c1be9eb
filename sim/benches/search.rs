//! Times the route search on generated levels: `cargo bench --bench search -- [PART OF A NAME]`.

#[expect(dead_code, reason = "the tests of the search use the rest")]
#[path = "../tests/sim/search/cases/mod.rs"]
mod cases;
#[expect(dead_code, reason = "the tests of play use the rest")]
#[path = "../tests/sim/level.rs"]
mod level;

use std::fmt::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use fastrand::Rng;
use jumpline_sim::search::{self, Options, Phase, Report};
use jumpline_sim::{Run, Stage, StageOptions};

use cases::{chain, flight, precision};

const FLOWN_ROOMS: u64 = 12;

fn main() -> Result<(), jumpline_level::Error> {
    // Cargo adds `--bench`.
    let filter = std::env::args().skip(1).find(|it| !it.starts_with("--"));
    let is_wanted = |name: &str| filter.as_ref().is_none_or(|it| name.contains(it));
    let mut levels = Vec::new();
    for (size @ [width, height], has_movers) in [
        ([200, 30], false),
        ([200, 30], true),
        ([2000, 60], false),
        ([2000, 60], true),
    ] {
        let name = format!(
            "{width}x{height}{}",
            if has_movers { ", movers" } else { "" }
        );
        if is_wanted(&name) {
            let (picture, objects) = generate(size, has_movers);
            let level = level::load(level::tmx(&picture, &objects));
            levels.push((name, Stage::new(&level, &StageOptions::default())?));
        }
    }
    let name = "200x30, keys";
    if is_wanted(name) {
        levels.insert(0, (name.into(), chain::large(0).planted.case.stage));
    }
    if !levels.is_empty() {
        time_checks(&levels);
    }

    let named =
        |sort, number| Some(format!("precision, {sort} {number}")).filter(|it| is_wanted(it));
    let drawn = (0..precision::ROOMS.len())
        .filter_map(|index| Some((named("drawn", index as u64)?, precision::drawn_room(index))));
    let flown =
        (0..FLOWN_ROOMS).filter_map(|seed| Some((named("flown", seed)?, flight::flown_room(seed))));
    let rooms = Vec::from_iter(drawn.chain(flown).map(|(name, it)| (name, it.case.stage)));
    if !rooms.is_empty() {
        time_routes(&rooms);
    } else if levels.is_empty() {
        eprintln!("No level has `{}` in its name.", filter.unwrap_or_default());
        std::process::exit(2);
    }
    Ok(())
}

/// Times the whole check of each level, on one thread and on two.
fn time_checks(levels: &[(String, Stage)]) {
    println!(
        "level            threads  first route   tidy route   coarse map    softlocks     fine map  peak memory"
    );
    for (name, stage) in levels {
        let [one, two] = [1, 2].map(|threads| {
            let check = Check::of(stage, threads);
            let times = String::from_iter(check.times.map(|it| format!("{:>13}", in_words(it))));
            println!("{name:<18} {threads:>5}{times}{:>13}", peak_memory());
            check
        });
        let comparison = compare([one.whole, two.whole], one.report == two.report);
        let ceiling = 2.0 * one.whole.div_duration_f64(time_two_at_once(stage));
        println!(
            "  softlocks found: {}; on two threads: {comparison}; two checks at once: {ceiling:.2}x",
            one.report.softlocks.len()
        );
    }
    println!(
        "\nTimes are from the start, with the modern preset. Both maps include traps and softlocks."
    );
    println!("Targets: on 200x30, 250 ms, 500 ms and a fine map in 5000 ms in 256 MB.");
    println!("With keys, a first route in 500 ms, and its one softlock in 5000 ms.");
    println!("On 2000x60, a route in 10 s and a fine map in 30 s. On two threads, 1.6x.\n");
}

/// Two cores may share a processor, so this shows the most that a second thread can give.
fn time_two_at_once(stage: &Stage) -> Duration {
    let started = Instant::now();
    std::thread::scope(|scope| {
        scope.spawn(|| Check::of(stage, 1));
        Check::of(stage, 1);
    });
    started.elapsed()
}

/// Times only the search for a route through each room.
fn time_routes(rooms: &[(String, Stage)]) {
    println!("room                   first route   on two threads");
    let mut times = Vec::new();
    for (name, stage) in rooms {
        let [(time, one), (time_on_two, two)] = [1, 2].map(|threads| first_route(stage, threads));
        let comparison = compare([time, time_on_two], one == two);
        let time = one.map(|_| time);
        println!("{name:<21} {:>12}   {comparison}", in_words(time));
        times.push(time);
    }
    times.sort_by_key(|time| time.unwrap_or(Duration::MAX));
    let [median, worst] = [times.len() / 2, times.len() - 1].map(|index| in_words(times[index]));
    println!("\nMedian: {median}. Worst: {worst}. Target: 3000 ms each.");
}

/// The route before it is tidied, and the time that it took to find it or to give up.
fn first_route(stage: &Stage, threads: usize) -> (Duration, Option<Run>) {
    let is_found = AtomicBool::new(false);
    let mut options = Options::default();
    (options.threads, options.cancel) = (threads, Some(&is_found));
    let (mut found, started) = (None, Instant::now());
    search::check(stage, &options, |so_far| {
        if let Some(route) = so_far.verdict.route() {
            found.get_or_insert((started.elapsed(), Some(route.clone())));
            is_found.store(true, Ordering::Relaxed);
        }
    });
    found.unwrap_or((started.elapsed(), None))
}

struct Check {
    /// When the first route, the tidy route, the coarse map, the first softlock and the fine map were ready.
    times: [Option<Duration>; 5],
    whole: Duration,
    report: Report,
}

impl Check {
    fn of(stage: &Stage, threads: usize) -> Self {
        let mut options = Options::default();
        (options.always_refine, options.threads) = (true, threads);
        let ([mut first, mut tidy, mut coarse, mut softlock], started) =
            ([None; 4], Instant::now());
        let report = search::check(stage, &options, |so_far| {
            let now = Some(started.elapsed());
            match so_far.phase {
                Phase::Tidying => first = first.or(now),
                Phase::Checkpoints if first.is_some() => tidy = tidy.or(now),
                Phase::Refining => coarse = coarse.or(now),
                _ => {}
            }
            if !so_far.softlocks.is_empty() {
                softlock = softlock.or(now);
            }
        });
        let whole = started.elapsed();
        let softlock = softlock.or((!report.softlocks.is_empty()).then_some(whole));
        let fine = (!report.reach.is_cut_short).then_some(whole);
        Self {
            times: [first, tidy, coarse, softlock, fine],
            whole,
            report,
        }
    }
}

fn in_words(time: Option<Duration>) -> String {
    time.map_or("none".into(), |time| {
        format!("{:.0} ms", time.as_secs_f64() * 1000.0)
    })
}

fn compare([one, two]: [Duration; 2], is_same: bool) -> String {
    let answer = if is_same { "the same" } else { "A DIFFERENT" };
    format!("{:.2}x, with {answer} answer", one.div_duration_f64(two))
}

/// Rolling ground with pits, spikes and ledges, as a picture and objects.
fn generate([width, height]: [usize; 2], has_movers: bool) -> (String, String) {
    let mut rng = Rng::with_seed(1);
    let (mut rows, mut objects) = (vec![vec!['.'; width]; height], String::new());
    let (mut x, mut ground) = (0, height - 6);
    while x < width {
        let length = if x + 24 > width {
            width - x
        } else {
            rng.usize(6..13)
        };
        rows[ground..]
            .iter_mut()
            .for_each(|row| row[x..x + length].fill('#'));
        for storey in 1..=rng.usize(0..3) {
            let from = x + rng.usize(..length - 3);
            rows[ground - 3 * storey][from..from + 3].fill(if rng.bool() { '-' } else { '#' });
            rows[ground - 3 * storey - 1][from + 1] = 'o';
        }
        let (left, top) = (x as i32 * 32, ground as i32 * 32);
        match rng.u8(..4) {
            _ if x == 0 => rows[ground - 1][1] = 'P',
            0 => rows[ground - 1][x + 3] = '^',
            1 if has_movers => add_mover(&mut objects, "enemy", [left + 32, top - 24, 24, 24], 96),
            _ => {}
        }
        x += length;
        if x == width {
            rows[ground - 1][width - 2] = 'G';
        } else if has_movers && x + 24 < width && rng.u8(..5) == 0 {
            add_mover(&mut objects, "solid", [x as i32 * 32, top, 64, 16], 320);
            x += 12;
        } else {
            x += rng.usize(0..4);
            ground = (ground + rng.usize(0..5) - 2).clamp(10, height - 2);
        }
    }
    let lines: Vec<String> = rows.into_iter().map(String::from_iter).collect();
    (lines.join("\n"), objects)
}

fn add_mover(objects: &mut String, class: &str, area: [i32; 4], travel: i32) {
    let id = 100 + objects.len() as u32;
    let mover = level::object(id, class, area, &[("path", id as i32 + 1), ("speed", 70)]);
    let path = format!(r#"<polyline points="0,0 {travel},0"/>"#);
    _ = write!(
        objects,
        r#"{mover}<object id="{}" x="0" y="0">{path}</object>"#,
        id + 1
    );
}

/// The most that the process has held so far, where the system tells.
fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let line = status.lines().find(|line| line.starts_with("VmHWM"));
    let kilobytes = line.and_then(|line| line.split_whitespace().nth(1)?.parse::<u64>().ok());
    kilobytes.map_or("unknown".into(), |kilobytes| {
        format!("{} MB", kilobytes / 1024)
    })
}
