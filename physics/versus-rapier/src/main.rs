//! Times jumpline-physics beside rapier2d's character controller, on the same level and inputs.
//!
//! `cargo run --release --manifest-path physics/versus-rapier/Cargo.toml`

mod level;
mod ours;
mod theirs;

use std::alloc::System;
use std::hint::black_box;
use std::time::Instant;

use level::Block;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Twice to and fro. Rounds are short and many, so that the best of them ran undisturbed.
const TICKS: u32 = 2400;
const ROUNDS: usize = 100;
const BUILDS: usize = 3;

trait Engine {
    fn build(blocks: &[Block]) -> Self;
    /// Plays from the start, and shows `watch` each tick's x and whether the player is grounded.
    fn play(&self, ticks: u32, watch: impl FnMut(f64, bool));
}

struct Figures {
    tick_ns: f64,
    allocations: usize,
    build_ms: f64,
    megabytes: f64,
    /// These two show that both engines played much the same game.
    distance_px: f64,
    grounded_percent: f64,
}

fn best_seconds<T>(rounds: usize, mut work: impl FnMut() -> T) -> f64 {
    let time = |_| {
        let clock = Instant::now();
        let _kept_until_timed = black_box(work());
        clock.elapsed().as_secs_f64()
    };
    (0..rounds).map(time).fold(f64::INFINITY, f64::min)
}

fn measure<E: Engine>(blocks: &[Block]) -> Figures {
    let build_ms = best_seconds(BUILDS, || E::build(blocks)) * 1e3;
    let heap = Region::new(HEAP);
    let engine = E::build(blocks);
    let kept = heap.change().bytes_allocated - heap.change().bytes_deallocated;

    let (mut last_x, mut distance_px, mut grounded_ticks) = (level::START[0], 0.0, 0);
    engine.play(TICKS, |x, grounded| {
        distance_px += (x - std::mem::replace(&mut last_x, x)).abs();
        grounded_ticks += u32::from(grounded);
    });
    let heap = Region::new(HEAP);
    let seconds = best_seconds(ROUNDS, || engine.play(TICKS, |x, _| _ = black_box(x)));
    Figures {
        tick_ns: seconds * 1e9 / f64::from(TICKS),
        allocations: heap.change().allocations + heap.change().reallocations,
        build_ms,
        megabytes: kept as f64 / 1e6,
        distance_px,
        grounded_percent: f64::from(grounded_ticks * 100) / f64::from(TICKS),
    }
}

fn compare(name: &str, blocks: &[Block]) {
    let (ours, theirs) = (
        measure::<ours::Jumpline>(blocks),
        measure::<theirs::Rapier>(blocks),
    );
    for (level, engine, figures) in [(name, "jumpline", &ours), ("", "rapier", &theirs)] {
        let Figures {
            tick_ns,
            allocations,
            build_ms,
            megabytes,
            distance_px,
            grounded_percent,
        } = figures;
        println!(
            "{level:<22} {engine:<9} {tick_ns:>8.0} {build_ms:>9.2} {megabytes:>8.2} {allocations:>7} {distance_px:>7.0} {grounded_percent:>8.0}%"
        );
    }
    let [tick, build, memory] = [
        theirs.tick_ns / ours.tick_ns,
        theirs.build_ms / ours.build_ms,
        theirs.megabytes / ours.megabytes,
    ];
    println!(
        "{:<22} {:<9} {tick:>7.1}x {build:>8.1}x {memory:>7.1}x",
        "", "ratio"
    );
}

fn main() {
    println!(
        "{:<22} {:<9} {:>8} {:>9} {:>8} {:>7} {:>7} {:>9}",
        "solids", "engine", "tick ns", "build ms", "MB", "allocs", "px run", "grounded"
    );
    compare("100", &level::rooms(100, 1.0));
    compare("10,000", &level::rooms(10_000, 1.0));
    compare("1,000,000", &level::rooms(1_000_000, 1.0));
    compare("10,000, far apart", &level::rooms(10_000, 10_000.0));
    compare(
        "10,000 and 4 huge",
        &level::rooms(10_000, 1.0)
            .into_iter()
            .chain(level::huge_slabs())
            .collect::<Vec<_>>(),
    );
}
