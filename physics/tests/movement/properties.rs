//! What holds in any world, with slopes, platforms, ladders and movers at random.

use fastrand::Rng;
use jumpline_physics::{
    Body, BodyOptions, Buttons, Controller, Length, Rect, Shape, Side, SolidKind, Tuning, Vec2,
    World,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::scene::*;

/// The same cases on every run. `PROPTEST_CASES` asks for more.
pub fn config(cases: u32) -> ProptestConfig {
    let cases = ProptestConfig::default().cases.max(256) / 256 * cases;
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// On an 8 px grid half of the time, so that exact fits and ties come up.
fn point(rng: &mut Rng, reach: i64) -> Vec2 {
    let step = if rng.bool() { px(8).0 } else { 1 };
    let [x, y] =
        [(); 2].map(|()| Length(rng.i64(-px(1).0 * reach..=px(1).0 * reach) / step * step));
    Vec2::new(x, y)
}

fn random_part(rng: &mut Rng) -> Part {
    let corners = (0..rng.u8(3..7))
        .map(|_| point(rng, 70))
        .collect::<Vec<_>>();
    let part = match rng.u8(..5) {
        0 | 1 => block_between(corners[0], corners[1]),
        2 => ramp(0, 0, 8 * rng.i32(-12..12), 8 * rng.i32(-8..8)),
        3 => Part::new(corners[..3].to_vec(), Shape::polygon),
        _ => Part::new(corners, Shape::polyline),
    };
    let kinds = [SolidKind::OneWay, SolidKind::OneWay, SolidKind::Ladder];
    let part = part
        .shifted(point(rng, 260))
        .kind(kinds.get(rng.usize(..9)).copied().unwrap_or_default());
    if rng.u8(..4) == 0 {
        part.shuttle(point(rng, 200), Length(rng.i64(900..px(9).0)))
    } else {
        part
    }
}

/// A closed room full of things, a player's tuning, and what they press.
struct Trial {
    parts: Vec<Part>,
    feet: Vec2,
    tuning: Tuning,
    script: Vec<Buttons>,
}

impl Trial {
    fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let mut parts = vec![polyline(&[
            (-300, -300),
            (300, -300),
            (300, 300),
            (0, 260),
            (-300, 300),
            (-300, -300),
        ])];
        parts.extend((0..rng.u8(5..30)).map(|_| random_part(rng)));
        let tuning = modern(|t| {
            (t.player_width, t.player_height) = (px(rng.u8(1..40)), px(rng.u8(1..40)));
            t.run_speed = px([1, 4, 4, 30, 1600][rng.usize(..5)]);
            (t.step_up, t.corner_correction) = (px(rng.u8(..2) * 8), px(rng.u8(..2) * 8));
            (t.wall_slide, t.wall_jump, t.dash, t.air_jumps) =
                (rng.bool(), rng.bool(), rng.bool(), rng.u16(..3));
        });
        let (world, size) = (world(&parts), tuning.size());
        let is_free = |&feet: &Vec2| !world.blocks(Rect::from_feet(feet, size), 0);
        let feet = std::iter::repeat_with(|| point(rng, 250))
            .find(is_free)
            .expect("the search is endless");
        // The first press settles which way the player faces.
        let mut script = vec![RIGHT];
        for _ in 0..40 {
            script.extend(std::iter::repeat_n(
                Buttons::from_bits(rng.u8(..) & rng.u8(..) | rng.u8(1..3) & rng.u8(..)),
                rng.usize(1..15),
            ));
        }
        Self {
            parts,
            feet,
            tuning,
            script,
        }
    }

    /// Each tick, up to and including one that crushes the player.
    fn play_in(&self, world: World) -> Vec<Controller> {
        let mut player = Player::in_world(world, self.feet, self.tuning.clone());
        let mut trace = Vec::new();
        for &buttons in &self.script {
            trace.extend(player.hold(1, buttons));
            if player.contacts().crushed {
                break;
            }
        }
        trace
    }

    fn play(&self) -> Vec<Controller> {
        self.play_in(world(&self.parts))
    }
}

fn mirror(vector: Vec2) -> Vec2 {
    Vec2::new(-vector.x, vector.y)
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn a_player_is_never_inside_a_solid_unless_crushed_and_never_leaves_the_room(seed: u64) {
        let trial = Trial::new(seed);
        let world = world(&trial.parts);
        let room = Rect::from_px(-300.0, -300.0, 600.0, 600.0);
        for (tick, state) in (1..).zip(trial.play()) {
            prop_assert!(state.contacts().crushed || !world.blocks(state.rect(), tick), "inside on tick {tick}");
            prop_assert_eq!(room.union(state.rect()), room, "outside on tick {}", tick);
        }
    }

    #[test]
    fn a_mover_that_never_touches_a_cornered_player_leaves_them_alone(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let body = Rect::from_px(-12.0, -32.0, 24.0, 32.0);
        let corners = Vec::from_iter((0..rng.u8(3..6)).map(|_| point(rng, 20)));
        let part = if rng.bool() { block_between(corners[0], corners[1]) } else { Part::new(corners, Shape::polygon) };
        let (from, to) = (point(rng, 60) + at(-90, 40), point(rng, 60) + at(70, -130));
        let is_touched_by = |part: &Part| {
            let shape = part.solid(0).shape;
            (0..=1024).any(|step| shape.overlaps(body.translated(-from - Vec2::new((to - from).x * step / 1024, (to - from).y * step / 1024)).expanded(px(0.5))))
        };
        // Raised until it just misses.
        let raised = (0..).map(|lift| part.clone().shifted(at(0, -lift))).find(|part| !is_touched_by(part)).expect("the search is endless");
        let mover = raised.shifted(from).shuttle(to - from, Length(rng.i64(900..px(90).0)));
        let trace = Player::classic(&[ground(), block(12, -32, 30, 32), mover], at(0, 0)).hold(120, NONE);
        prop_assert!(trace.iter().all(|state| !state.contacts().crushed && state.feet() == at(0, 0)));
    }

    #[test]
    fn a_shared_shape_collides_as_one_of_its_own(seed: u64) {
        let trial = Trial::new(seed);
        let away = at(1000, -7);
        let copies = (0..).zip(&trial.parts).map(|(id, part)| {
            let mut solid = part.clone().shifted(away).solid(id);
            solid.shape = solid.shape.translated(-away);
            solid
        });
        prop_assert!(trial.play() == trial.play_in(copies.collect()));
    }

    #[test]
    fn a_body_never_passes_through_a_solid(seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let trial = Trial::new(seed);
        let world: World = (0..).zip(&trial.parts).map(|(id, part)| part.solid(id)).filter(|solid| solid.motion.is_none()).collect();
        let size = trial.tuning.size();
        let position = Rect::from_feet(trial.feet, size).min;
        let mut body = Body::new(BodyOptions { position, size, ..BodyOptions::default() });
        for tick in 1..100 {
            body.set_velocity(point(rng, 60));
            let path = body.advance(&world, tick);
            // A path that is full may have had its corners cut.
            for (from, offset) in path.legs().filter(|_| path.legs().len() < 7) {
                for eighth in 0..=8 {
                    let on_the_way = from.translated(Vec2::new(offset.x * eighth / 8, offset.y * eighth / 8));
                    prop_assert!(!world.blocks(on_the_way.expanded(Length(-4)), tick), "on tick {tick}");
                }
            }
        }
    }

    #[test]
    fn a_mirrored_world_gives_the_mirrored_run(seed: u64) {
        let trial = Trial::new(seed);
        let swap = |held: &Buttons| held.with(LEFT, held.contains(RIGHT)).with(RIGHT, held.contains(LEFT));
        let mirrored = Trial {
            parts: trial.parts.iter().cloned().map(Part::mirrored).collect(),
            feet: mirror(trial.feet),
            script: trial.script.iter().map(swap).collect(),
            tuning: trial.tuning.clone(),
        };
        for (tick, (a, b)) in (1..).zip(trial.play().into_iter().zip(mirrored.play())) {
            prop_assert_eq!((mirror(a.feet()), mirror(a.velocity())), (b.feet(), b.velocity()), "on tick {}", tick);
            prop_assert_eq!((a.contacts().floor, a.contacts().wall.map(Side::opposite)), (b.contacts().floor, b.contacts().wall));
        }
    }

    #[test]
    fn a_shifted_world_gives_the_shifted_run(seed: u64) {
        let mut trial = Trial::new(seed);
        let here = trial.play();
        let shift = point(&mut Rng::with_seed(seed), 900_000_000);
        trial.parts = trial.parts.into_iter().map(|part| part.shifted(shift)).collect();
        trial.feet += shift;
        for (a, b) in here.iter().zip(trial.play()) {
            prop_assert_eq!((a.feet() + shift, a.velocity(), a.contacts()), (b.feet(), b.velocity(), b.contacts()));
        }
    }

    #[test]
    fn the_order_of_solids_does_not_matter(seed: u64) {
        let trial = Trial::new(seed);
        let mut solids: Vec<_> = (0..).zip(&trial.parts).map(|(id, part)| part.solid(id)).collect();
        Rng::with_seed(seed).shuffle(&mut solids);
        prop_assert!(trial.play() == trial.play_in(solids.into_iter().collect()));
    }
}

/// A change here breaks every recorded run, so it must be meant.
#[test]
fn runs_are_pinned() {
    let states = (0..50).flat_map(|seed| Trial::new(seed).play());
    let numbers = states
        .flat_map(|state| [state.feet(), state.velocity()])
        .flat_map(|vector| [vector.x, vector.y]);
    let hash = numbers.fold(0_u64, |hash, number| {
        (hash ^ number.0 as u64)
            .wrapping_mul(0x0100_0000_01b3)
            .rotate_left(5)
    });
    assert_eq!(hash, 13_916_027_349_056_199_029);
}
