//! Times a tick of a swarm of mixed sizes, beside testing every pair of the same blobs for overlap.
//!
//! `cargo bench --bench blobs`

use std::f64::consts::PI;
use std::hint::black_box;
use std::time::{Duration, Instant};

use jumpline_physics::blobs::{Blob, BlobId, Mass, Swarm, Tuning};
use jumpline_physics::{Rect, Vec2, World};

/// The arena grows with the swarm, so that every size is as crowded.
const ROOM_PER_BLOB: f64 = 60.0 * 60.0;
const TICKS: u32 = 60;

fn main() {
    println!(
        "{:>8} {:>10} {:>10} {:>12} {:>14} {:>10}",
        "blobs", "at the end", "tick (ms)", "ns per blob", "all pairs (ms)", "overlaps"
    );
    for count in [1000, 10_000, 100_000] {
        let side = (f64::from(count) * ROOM_PER_BLOB).sqrt();
        let start = field(count, side);
        let (all_pairs, overlaps) = test_all_pairs(&start);
        let (tick, end) = (0..3).map(|_| play(&start, side)).min().unwrap_or_default();
        let [tick, all_pairs] = [tick, all_pairs].map(|time| time.as_secs_f64() * 1e3);
        let each = tick * 1e6 / f64::from(count);
        println!("{count:>8} {end:>10} {tick:>10.3} {each:>12.0} {all_pairs:>14.1} {overlaps:>10}");
    }
}

/// Radii of 2 to 10 px, with one in a hundred up to 40 px and one in 2,000 up to 200 px.
fn field(count: u32, side: f64) -> Swarm {
    let mut rng = fastrand::Rng::with_seed(1);
    Swarm::new((0..count).map(|id| {
        let largest = if id % 2000 == 0 {
            200.0
        } else if id % 100 == 0 {
            40.0
        } else {
            10.0
        };
        let radius = 2.0 + rng.f64() * (largest - 2.0);
        let position = Vec2::from_px(rng.f64() * side, rng.f64() * side);
        let velocity = [(); 2].map(|()| rng.f64() * 40.0 - 20.0);
        Blob::new(
            BlobId(id.into()),
            Mass::new(PI * radius * radius),
            position,
            velocity,
        )
    }))
}

/// The mean time of a whole tick over one second of play, and how many blobs are left after it.
fn play(start: &Swarm, side: f64) -> (Duration, usize) {
    let (mut swarm, world, tuning) = (start.clone(), World::default(), Tuning::default());
    let clock = Instant::now();
    for tick in 1..=TICKS {
        black_box(swarm.tick(&world, Rect::from_px(0.0, 0.0, side, side), &tuning, tick));
    }
    (clock.elapsed() / TICKS, swarm.blobs().len())
}

/// Only finds the overlaps, which is the least that a tick done this way could cost.
fn test_all_pairs(swarm: &Swarm) -> (Duration, usize) {
    let tuning = Tuning::default();
    let discs: Vec<_> = swarm
        .blobs()
        .iter()
        .map(|blob| (blob.position().px(), blob.radius(&tuning)))
        .collect();
    let clock = Instant::now();
    let overlaps_with_earlier = |(index, &([x, y], radius)): (usize, &([f64; 2], f64))| {
        let overlaps = |([u, v], other): &&([f64; 2], f64)| {
            (x - u).powi(2) + (y - v).powi(2) < (radius + other).powi(2)
        };
        discs[..index].iter().filter(overlaps).count()
    };
    let overlaps = black_box(discs.iter().enumerate().map(overlaps_with_earlier).sum());
    (clock.elapsed(), overlaps)
}
