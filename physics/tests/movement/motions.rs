//! Ways that were worked out beforehand.

use fastrand::Rng;
use jumpline_physics::{Length, Motion, Vec2};

#[test]
fn a_timeline_goes_evenly_between_its_offsets_and_repeats() {
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        let mut offsets = vec![(0, Vec2::ZERO)];
        // Where it is on each tick. Some legs divide evenly into ticks, and some do not.
        let mut places = vec![Vec2::ZERO];
        for _ in 0..rng.usize(1..6) {
            let (from, ticks) = (places[places.len() - 1], rng.i64(1..8));
            let factor = if rng.bool() { ticks } else { 1 };
            let way = [(); 2].map(|()| Length(rng.i64(-50..50) * factor));
            let at = |tick| from + Vec2::new(way[0] * tick / ticks, way[1] * tick / ticks);
            places.extend((1..=ticks).map(at));
            offsets.push((places.len() as u32 - 1, at(ticks)));
        }
        let end = places.len() as u32 - 1;
        let repeats_from = rng.bool().then(|| rng.u32(0..end));
        let motion = Motion::through(&offsets, repeats_from, Length::ZERO);

        let (mut place, mut before) = (0, Vec2::ZERO);
        for tick in 0..end * 4 {
            let now = places[place as usize];
            assert_eq!(motion.offset_at(tick), now, "seed {seed}, tick {tick}");
            assert_eq!(
                motion.arrival(tick),
                (now, now - before),
                "seed {seed}, tick {tick}"
            );
            place = if place + 1 < end {
                place + 1
            } else {
                repeats_from.unwrap_or(end)
            };
            before = now;
        }
    }
}
