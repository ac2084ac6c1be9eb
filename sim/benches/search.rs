//! Times the route search on generated levels: `cargo bench --bench search`.

#[expect(dead_code, reason = "the tests of play use the rest")]
#[path = "../tests/sim/level.rs"]
mod level;

use std::fmt::Write;
use std::time::{Duration, Instant};

use fastrand::Rng;
use jumpline_sim::search::{self, Options, Phase};
use jumpline_sim::{Stage, StageOptions};

fn main() -> Result<(), jumpline_level::Error> {
    println!("level                first route   tidy route   coarse map   fine map   peak memory");
    for (size, has_movers) in [
        ([200, 30], false),
        ([200, 30], true),
        ([2000, 60], false),
        ([2000, 60], true),
    ] {
        let (picture, objects) = generate(size, has_movers);
        let level = level::load(level::tmx(&picture, &objects));
        let [first, tidy, coarse, fine] =
            time(&Stage::new(&level, &StageOptions::default())?).map(|time| {
                time.map_or("cut short".into(), |time| {
                    format!("{:.0} ms", time.as_secs_f64() * 1000.0)
                })
            });
        let name = format!(
            "{}x{}{}",
            size[0],
            size[1],
            if has_movers { ", movers" } else { "" }
        );
        println!(
            "{name:<18} {first:>13} {tidy:>12} {coarse:>12} {fine:>10} {:>13}",
            peak_memory()
        );
    }
    println!(
        "\nTimes are from the start, on one core, with the modern preset. Both maps include traps."
    );
    println!(
        "Targets: on 200x30, 250 ms, 500 ms and 5000 ms in 256 MB; a route on 2000x60 in 10 s."
    );
    Ok(())
}

/// When the first route, the tidy route, the coarse map and the fine map were ready.
fn time(stage: &Stage) -> [Option<Duration>; 4] {
    let mut options = Options::default();
    options.always_refine = true;
    let ([mut first, mut tidy, mut coarse], started) = ([None; 3], Instant::now());
    let report = search::check(stage, &options, |so_far| match so_far.phase {
        Phase::Tidying => first = Some(started.elapsed()),
        Phase::Checkpoints if first.is_some() => tidy = Some(started.elapsed()),
        Phase::Refining => coarse = Some(started.elapsed()),
        _ => {}
    });
    [
        first,
        tidy,
        coarse,
        (!report.reach.is_cut_short).then(|| started.elapsed()),
    ]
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
