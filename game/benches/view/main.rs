//! Times drawing and playtesting on a large map: `cargo bench --bench view [-- SIDE]`.
//!
//! The map is SIDE (1024) tiles square, with three tile layers and an object for every 105 cells.

mod frames;
mod map;
mod playtest;

use std::time::{Duration, Instant};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let side = std::env::args()
        .skip(1)
        .find(|arg| arg != "--bench")
        .map_or(Ok(1024), |side| side.parse())?;
    let level = map::generate(side)?;
    println!(
        "{side} x {side} tiles, {} objects\n",
        level.map().object_count()
    );
    println!("{:<46}{:>10}{:>10}", "ms", "median", "worst");
    frames::run(&level)?;
    playtest::run(&level)
}

/// Runs `work` for each round, and prints a row of the table.
fn time(name: &str, rounds: u32, mut work: impl FnMut(u32)) {
    let timed = |round| {
        let began = Instant::now();
        work(round);
        began.elapsed()
    };
    let mut times: Vec<Duration> = (0..rounds).map(timed).collect();
    times.sort();
    let [median, worst] =
        [times.len() / 2, times.len() - 1].map(|index| times[index].as_secs_f64() * 1e3);
    println!("{name:<46}{median:>10.3}{worst:>10.3}");
}
