//! Blobs, from the outside: the traps that others have fallen into, and what always holds.

use std::f64::consts::PI;

use jumpline_physics::blobs::{Blob, BlobId, Mass, Momentum, Swarm, Tuning};
use jumpline_physics::{Ratio, Rect, Shape, Solid, SolidId, Vec2, World};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn blob(id: u64, radius: f64, [x, y]: [f64; 2], velocity: [f64; 2]) -> Blob {
    Blob::new(
        BlobId(id),
        Mass::new(PI * radius * radius),
        Vec2::from_px(x, y),
        velocity,
    )
}

fn still(id: u64, radius: f64, x: f64) -> Blob {
    blob(id, radius, [x, 0.0], [0.0; 2])
}

fn arena(half: f64) -> Rect {
    Rect::from_px(-half, -half, 2.0 * half, 2.0 * half)
}

fn play_in(world: &World, arena: Rect, blobs: &[Blob], ticks: u32) -> Swarm {
    let mut swarm = Swarm::new(blobs.iter().copied());
    for tick in 1..=ticks {
        swarm.tick(world, arena, &Tuning::default(), tick);
    }
    swarm
}

fn play(blobs: &[Blob], ticks: u32) -> Swarm {
    play_in(&World::default(), arena(1e7), blobs, ticks)
}

fn push(swarm: &mut Swarm, degrees: f64) -> Option<Blob> {
    swarm
        .eject(BlobId(0), degrees, &World::default(), &Tuning::default(), 1)
        .copied()
}

fn totals(blobs: &[Blob]) -> (Mass, Momentum) {
    (
        blobs.iter().map(Blob::mass).sum(),
        blobs.iter().map(Blob::momentum).sum(),
    )
}

#[track_caller]
fn assert_near(found: [f64; 2], expected: [f64; 2]) {
    assert!(
        (found[0] - expected[0]).hypot(found[1] - expected[1]) < 1e-3,
        "{found:?} is not {expected:?}"
    );
}

#[test]
fn the_lens_moves_to_the_larger_at_any_density() {
    for density in [1.0, 4.0] {
        let mut tuning = Tuning::default();
        tuning.blob_density = Ratio::new(density);
        let disc = |id, radius: f64, x| {
            Blob::new(
                BlobId(id),
                Mass::of_area(PI * radius * radius, &tuning),
                Vec2::from_px(x, 0.0),
                [0.0; 2],
            )
        };
        let mut swarm = Swarm::new([disc(0, 4.0, 0.0), disc(1, 3.0, 5.0)]);
        swarm.tick(&World::default(), arena(99.0), &tuning, 1);
        let lens = 16.0 * 0.8_f64.acos() + 9.0 * 0.6_f64.acos() - 12.0;
        assert_near(
            [0, 1].map(|index| swarm.blobs()[index].mass().get() / density),
            [PI * 16.0 + lens, PI * 9.0 - lens],
        );
    }
}

#[test]
fn a_blob_inside_another_is_eaten_whole() {
    for distance in [0.0, 3.0] {
        let blobs = [still(0, 10.0, 0.0), still(1, 5.0, distance)];
        let swarm = play(&blobs, 1);
        assert_eq!(
            (swarm.blobs().len(), totals(swarm.blobs())),
            (1, totals(&blobs))
        );
    }
}

#[test]
fn claims_for_more_than_there_is_are_scaled_with_their_momentum() {
    let prey = blob(2, 5.0, [0.0, -1.0], [0.0, 60.0]);
    let blobs = [still(0, 20.0, -18.0), still(1, 20.0, 18.0), prey];
    let swarm = play(&blobs, 1);
    assert_eq!(
        (swarm.blobs().len(), totals(swarm.blobs())),
        (2, totals(&blobs))
    );
    for eater in swarm.blobs() {
        let gains = [
            eater.mass().get() - blobs[0].mass().get(),
            eater.momentum().get()[1] / 60.0,
        ];
        assert_near(gains, [prey.mass().get() / 2.0; 2]);
    }
}

#[test]
fn a_dwindling_blob_keeps_its_speed_to_the_end_and_leaves_nothing_behind() {
    let blobs = [still(0, 30.0, 0.0), blob(1, 4.0, [35.0, 0.0], [-7.0, 1.0])];
    let mut swarm = Swarm::new(blobs);
    let mut absorbed = Vec::new();
    for tick in 1..=200 {
        absorbed.extend(swarm.tick(&World::default(), arena(999.0), &Tuning::default(), tick));
        swarm
            .get(BlobId(1))
            .inspect(|prey| assert!((prey.velocity()[0] + 7.0).abs() < 0.1));
    }
    assert_eq!(
        absorbed
            .iter()
            .map(|end| (end.blob, end.by))
            .collect::<Vec<_>>(),
        [(BlobId(1), BlobId(0))]
    );
    assert_eq!(totals(swarm.blobs()), totals(&blobs));
}

#[test]
fn equal_blobs_pass_through_each_other() {
    let blobs = [
        blob(0, 9.0, [-30.0, 0.0], [60.0, 0.0]),
        blob(1, 9.0, [30.0, 0.0], [-60.0, 0.0]),
    ];
    let first = play(&blobs, 60).blobs()[0];
    assert_eq!(
        (first.mass(), first.position().px()),
        (blobs[0].mass(), [30.0, 0.0])
    );
}

#[test]
fn a_push_ejects_behind_at_the_players_velocity_plus_the_exhaust_and_recoils_at_once() {
    let blobs = [blob(0, 20.0, [0.0; 2], [50.0, -20.0])];
    let mut swarm = Swarm::new(blobs);
    let ejected = push(&mut swarm, 90.0).unwrap();
    assert_near(
        ejected.velocity(),
        [50.0, -20.0 - Tuning::default().blob_exhaust_speed.speed()],
    );
    assert!(ejected.position().y.px() < -20.0);
    assert_eq!(
        swarm.blobs()[0].momentum(),
        blobs[0].momentum() - ejected.momentum()
    );
    assert_eq!(play(swarm.blobs(), 5).blobs()[1].mass(), ejected.mass());
}

#[test]
fn opposite_pushes_are_both_paid_for() {
    let mut swarm = Swarm::new([still(0, 20.0, 0.0)]);
    push(&mut swarm, 0.0);
    push(&mut swarm, 180.0);
    assert_near(
        [
            swarm.blobs()[0].mass().get(),
            swarm.blobs()[0].velocity()[0],
        ],
        [PI * 400.0 * 0.98 * 0.98, 0.0],
    );
}

#[test]
fn a_blob_cannot_push_itself_away_to_nothing() {
    let mut swarm = Swarm::new([still(0, 2.0, 0.0)]);
    assert!((0..1000).any(|_| push(&mut swarm, 0.0).is_none()));
    assert!(swarm.blobs()[0].mass() > Mass::ZERO);
}

#[test]
fn a_wall_turns_back_only_a_blob_that_moves_into_it() {
    let solid = World::from_iter([Solid::new(
        SolidId(0),
        Rect::from_px(100.0, -99.0, 50.0, 200.0),
    )]);
    for (world, arena) in [(World::default(), arena(100.0)), (solid, arena(999.0))] {
        for speed in [30.0, -30.0] {
            let after = play_in(
                &world,
                arena,
                &[blob(0, 10.0, [95.0, 0.0], [speed, 6.0])],
                1,
            )
            .blobs()[0];
            assert_near(after.velocity(), [-30.0, 6.0]);
            assert_near(after.position().px(), [90.0, 0.1]);
        }
    }
}

#[test]
fn bounces_are_true_off_tiles_and_slopes() {
    let tiles = (-9..9).map(|i| {
        Solid::new(
            SolidId(0),
            Rect::from_px(f64::from(i) * 8.0, 30.0, 8.0, 8.0),
        )
    });
    let slope = Solid::new(
        SolidId(0),
        Shape::polyline(&[Vec2::from_px(-60.0, 120.0), Vec2::from_px(120.0, -60.0)]),
    );
    for (world, velocity) in [
        (tiles.collect(), [37.0, -100.0]),
        (World::from_iter([slope]), [-100.0, -37.0]),
    ] {
        let swarm = play_in(
            &world,
            arena(999.0),
            &[blob(0, 10.0, [0.0; 2], [37.0, 100.0])],
            60,
        );
        assert_near(swarm.blobs()[0].velocity(), velocity);
    }
}

#[test]
fn nothing_gets_through_a_thin_wall() {
    let world = World::from_iter([Solid::new(
        SolidId(0),
        Rect::from_px(20.0, -999.0, 0.0, 1998.0),
    )]);
    let bullet = play_in(
        &world,
        arena(999.0),
        &[blob(0, 0.5, [0.0; 2], [100_000.0, 0.0])],
        20,
    );
    let mut pusher = Swarm::new([still(0, 20.0, 0.0)]);
    pusher.eject(BlobId(0), 180.0, &world, &Tuning::default(), 1);
    assert!(
        bullet
            .blobs()
            .iter()
            .chain(pusher.blobs())
            .all(|blob| blob.position().x.px() < 20.0)
    );
}

#[test]
fn the_outlook_eats_in_ascending_order() {
    let outlook = |masses: &[f64]| {
        let blobs = (0..)
            .zip(masses)
            .map(|(id, &mass)| Blob::new(BlobId(id), Mass::new(mass), Vec2::ZERO, [0.0; 2]));
        let outlook = Swarm::new(blobs).outlook(BlobId(0)).unwrap();
        (
            outlook.edible.get(),
            outlook.next_larger.map(|blob| blob.mass().get()),
            outlook.can_become_largest,
        )
    };
    assert_eq!(
        outlook(&[10.0, 30.0, 14.0, 4.0, 3.0]),
        (7.0, Some(14.0), true)
    );
    assert_eq!(
        outlook(&[10.0, 31.0, 14.0, 4.0, 3.0]),
        (7.0, Some(14.0), false)
    );
    assert_eq!(outlook(&[10.0, 10.0]), (0.0, Some(10.0), false));
    assert_eq!(outlook(&[10.0, 9.0]), (9.0, None, true));
}

/// Crowded enough that most blobs overlap several others.
fn crowd(seed: u64) -> Vec<Blob> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut around = |reach: f64| (rng.f64() * 2.0 - 1.0) * reach;
    (0..60)
        .map(|id| {
            blob(
                id,
                0.01 + (around(5.0) * around(7.0)).abs(),
                [around(90.0), around(90.0)],
                [around(200.0), around(200.0)],
            )
        })
        .collect()
}

fn obstacles() -> Vec<Solid> {
    let wedge = Shape::polygon(&[
        Vec2::from_px(-60.0, 0.0),
        Vec2::from_px(-20.0, 50.0),
        Vec2::from_px(-90.0, 40.0),
    ]);
    vec![
        Solid::new(SolidId(0), Rect::from_px(10.0, 10.0, 40.0, 9.0)),
        Solid::new(SolidId(1), wedge),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn mass_and_momentum_are_conserved_exactly(seed: u64) {
        let blobs = crowd(seed);
        let mut swarm = Swarm::new(blobs.clone());
        for tick in 1..60 {
            push(&mut swarm, f64::from(tick) * 47.0);
            swarm.tick(&World::default(), arena(1e7), &Tuning::default(), tick);
            prop_assert_eq!(totals(swarm.blobs()), totals(&blobs));
            prop_assert!(swarm.blobs().iter().all(|blob| blob.mass() > Mass::ZERO));
        }
        let walled = play_in(&obstacles().into_iter().collect(), arena(100.0), &blobs, 60);
        prop_assert_eq!(totals(walled.blobs()).0, totals(&blobs).0);
    }

    #[test]
    fn the_order_of_blobs_and_solids_does_not_matter(seed: u64) {
        let mut blobs = crowd(seed);
        let expected = play_in(&obstacles().into_iter().collect(), arena(100.0), &blobs, 30);
        fastrand::Rng::with_seed(seed).shuffle(&mut blobs);
        prop_assert_eq!(play_in(&obstacles().into_iter().rev().collect(), arena(100.0), &blobs, 30), expected);
    }

    #[test]
    fn ids_decide_only_who_gets_the_last_crumb(seed: u64) {
        let blobs = crowd(seed);
        let renamed = blobs.iter().map(|b| Blob::new(BlobId(99 - b.id().0), b.mass(), b.position(), b.velocity()));
        let (swarm, renamed) = (play(&blobs, 1), play(&renamed.collect::<Vec<_>>(), 1));
        prop_assert_eq!(swarm.blobs().len(), renamed.blobs().len());
        for (a, b) in swarm.blobs().iter().zip(renamed.blobs().iter().rev()) {
            prop_assert!((a.mass().get() - b.mass().get()).abs() < 1e-3);
        }
    }
}

/// A change here breaks every recorded run, so it must be meant.
#[test]
fn runs_are_pinned() {
    let mut swarm = play_in(
        &obstacles().into_iter().collect(),
        arena(400.0),
        &crowd(1),
        100,
    );
    let id = swarm.blobs()[0].id();
    swarm.eject(id, 33.0, &World::default(), &Tuning::default(), 1);
    let numbers = swarm
        .blobs()
        .iter()
        .flat_map(|blob| [blob.position().px(), blob.momentum().get()])
        .flatten();
    assert_eq!(
        numbers.fold(0_u64, |hash, number| hash.rotate_left(7) ^ number.to_bits()),
        12_854_910_133_289_417_703
    );
}

#[test]
fn a_heap_of_thousands_is_eaten_with_nothing_lost() {
    let heap = (0..3000).map(|id| still(id, 10.0 + id as f64 / 1000.0, id as f64 / 500.0));
    let heap = Vec::from_iter(heap);
    let swarm = play(&heap, 100);
    assert_eq!(
        (swarm.blobs().len(), totals(swarm.blobs())),
        (1, totals(&heap))
    );
}
