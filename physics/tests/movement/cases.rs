//! Faults that other engines have shipped, each as a small case.
//!
//! Every case also runs far from the origin and with its solids in reverse, and must give the same trace.

use jumpline_physics::{
    Body, BodyOptions, Length, Rect, Side, SolidId, Trigger, Triggers, Vec2, World,
};

use crate::scene::*;

struct Case {
    parts: Vec<Part>,
    options: BodyOptions,
    /// Set again on each tick. With gravity, the vertical part is set only once.
    velocity: Vec2,
    gravity: bool,
}

fn case(parts: impl IntoIterator<Item = Part>, position: Vec2, velocity: Vec2) -> Case {
    let options = BodyOptions {
        position,
        ..BodyOptions::default()
    };
    Case {
        parts: parts.into_iter().collect(),
        options,
        velocity,
        gravity: false,
    }
}

impl Case {
    fn with_gravity(self) -> Self {
        Self {
            gravity: true,
            ..self
        }
    }

    fn stepping(mut self) -> Self {
        self.options.step_up = px(8);
        self
    }

    /// The body after each tick, from tick 1.
    fn run(&self, ticks: u32) -> Vec<Body> {
        let trace = self.run_in(&world(&self.parts), Vec2::ZERO, ticks);
        for shift in [1e6, -4e6].map(|distance| at(distance, distance)) {
            let numbered = self.parts.iter().enumerate().rev();
            let world = numbered
                .map(|(id, part)| part.clone().shifted(shift).solid(id as u64))
                .collect();
            for (here, there) in trace.iter().zip(self.run_in(&world, shift, ticks)) {
                assert_eq!(
                    (here.position() + shift, here.contacts()),
                    (there.position(), there.contacts())
                );
            }
        }
        trace
    }

    fn run_in(&self, world: &World, shift: Vec2, ticks: u32) -> Vec<Body> {
        let mut body = Body::new(BodyOptions {
            position: self.options.position + shift,
            ..self.options
        });
        let tick = |tick| {
            let falling = body.velocity().y + Length::from_acceleration(1500.0);
            let is_set = !self.gravity || (tick == 1 && self.velocity.y != Length::ZERO);
            body.set_velocity(Vec2::new(
                self.velocity.x,
                if is_set { self.velocity.y } else { falling },
            ));
            body.advance(world, tick);
            body
        };
        (1..=ticks).map(tick).collect()
    }

    #[track_caller]
    fn ends_at(&self, ticks: u32, position: Vec2) -> Vec<Body> {
        let trace = self.run(ticks);
        assert_eq!(trace.last().map(Body::position), Some(position));
        trace
    }
}

fn grounded(body: &Body) -> bool {
    body.contacts().grounded()
}

fn touches_nothing(body: &Body) -> bool {
    !grounded(body) && body.contacts().wall.is_none() && !body.contacts().ceiling()
}

fn heights(trace: &[Body]) -> Vec<f64> {
    trace.iter().map(|body| body.position().y.px()).collect()
}

fn hill() -> [Part; 3] {
    [
        block(0, 100, 100, 32),
        ramp(100, 68, 32, 32),
        block(132, 68, 100, 64),
    ]
}

#[test]
fn does_not_stop_under_a_tiled_ceiling() {
    let tiles = (0..10).map(|i| block(32 * i, 0, 32, 32));
    assert!(
        case(tiles, at(0, 32), at(4, 0))
            .ends_at(50, at(200, 32))
            .iter()
            .all(touches_nothing)
    );
}

#[test]
fn does_not_catch_between_floor_tiles() {
    let tiles = (0..10).map(|i| block(32 * i, 100, 32, 32));
    assert!(
        case(tiles, at(4, 68), at(4, 1))
            .ends_at(50, at(204, 68))
            .iter()
            .all(grounded)
    );
}

#[test]
fn a_fast_fall_stops_on_a_thin_floor() {
    let contacts =
        case([block(0, 500, 200, 1)], at(50, 0), at(0, 5000)).ends_at(1, at(50, 468))[0].contacts();
    assert_eq!(
        (contacts.floor, contacts.landed, contacts.fall_distance),
        (Some(SolidId(0)), true, px(468))
    );
}

#[test]
fn a_fast_body_slides_along_a_wall() {
    let trace = case([block(300, -500, 8, 2000)], at(0, 0), at(1000, 8)).ends_at(1, at(276, 8));
    assert_eq!(trace[0].contacts().wall, Some(Side::Right));
}

#[test]
fn hits_what_both_axes_reach_at_once() {
    assert!(grounded(
        &case([block(30, 40, 32, 32)], at(0, 0), at(12, 12)).ends_at(1, at(12, 8))[0]
    ));
}

#[test]
fn leaves_a_touching_corner_freely() {
    let mut case = case([block(16, 0, 32, 32)], at(0, 32), at(-2, -2));
    case.options.size = at(16, 16);
    assert!(touches_nothing(&case.ends_at(1, at(-2, 30))[0]));
}

#[test]
fn does_not_freeze_on_an_exact_corner() {
    assert!(grounded(
        &case([block(100, 100, 32, 32)], at(76, 68), at(2, 2)).ends_at(1, at(78, 68))[0]
    ));
}

#[test]
fn floor_and_wall_flags_hold_at_low_speed() {
    let trace = case(
        [block(0, 100, 200, 32), block(100, 0, 32, 100)],
        at(76, 68),
        at(0.05, 0.05),
    )
    .run(20);
    assert!(
        trace
            .iter()
            .all(|body| grounded(body) && body.contacts().wall == Some(Side::Right))
    );
}

#[test]
fn stays_flush_with_a_wall_at_a_fractional_place() {
    case(
        [block_between(at(100.3, 0), at(132.3, 200))],
        at(70, 100),
        at(4, 1),
    )
    .ends_at(20, at(76.3, 120));
}

#[test]
fn is_grounded_without_downward_speed() {
    let trace = case([block(0, 100, 200, 32)], at(10, 68), at(0, 0)).run(10);
    assert!(trace.iter().all(grounded));
    assert!(trace[1..].iter().all(|body| !body.contacts().landed));
}

#[test]
fn the_side_of_a_one_way_does_not_block() {
    let trace =
        case([block(100, 100, 64, 8).one_way()], at(70, 90), at(4, 1)).ends_at(10, at(110, 100));
    assert!(trace.iter().all(touches_nothing));
}

#[test]
fn a_one_way_holds_right_to_its_end() {
    let fall_from = |x| case([block(100, 100, 64, 8).one_way()], at(x, 40), at(0, 9)).run(5);
    assert_eq!(heights(&fall_from(76.25)), [49.0, 58.0, 67.0, 68.0, 68.0]);
    assert!(fall_from(76.25)[3].contacts().landed);
    assert!(fall_from(76.0).iter().all(touches_nothing));
}

#[test]
fn a_rising_one_way_picks_up_its_rider() {
    let trace = case(
        [block(0, 100, 64, 8).one_way().moving(0, -3)],
        at(10, 66),
        at(0, 1),
    )
    .ends_at(20, at(10, 8));
    assert_eq!(trace[0].position(), at(10, 65));
}

#[test]
fn a_wall_does_not_end_a_jump_through_a_one_way() {
    let parts = [block(0, 100, 200, 8).one_way(), block(100, 60, 32, 40)];
    let trace = case(parts, at(76, 96), at(2, -6)).ends_at(5, at(76, 66));
    assert!(trace.iter().all(|body| !body.contacts().ceiling()));
}

#[test]
fn a_one_way_holds_from_just_above_and_not_from_inside() {
    case([block(0, 100, 64, 8).one_way()], at(10, 67.75), at(0, 2)).ends_at(5, at(10, 68));
    case([block(0, 100, 64, 8).one_way()], at(10, 70), at(0, 2)).ends_at(5, at(10, 80));
}

#[test]
fn dropping_through_is_one_body_and_one_platform() {
    let world = world(&[
        block(0, 100, 200, 8).one_way(),
        block(0, 108, 200, 8).one_way(),
    ]);
    let [mut first, mut second] =
        [22, 112].map(|x| Player::in_world(world.clone(), at(x, 100), classic(|_| {})));
    first.hold(60, DOWN | JUMP);
    second.hold(60, NONE);
    assert_eq!([first.feet(), second.feet()], [at(22, 108), at(112, 100)]);
}

#[test]
fn does_not_take_off_at_a_crest() {
    assert!(
        case(hill(), at(60, 68), at(4, 0))
            .with_gravity()
            .ends_at(30, at(180, 36))
            .iter()
            .all(grounded)
    );
}

#[test]
fn does_not_hop_downhill() {
    assert!(
        case(hill(), at(180, 36), at(-4, 0))
            .with_gravity()
            .ends_at(30, at(60, 68))
            .iter()
            .all(grounded)
    );
}

#[test]
fn does_not_creep_downhill() {
    case(hill(), at(92, 52), at(0, 0))
        .with_gravity()
        .ends_at(600, at(92, 52));
}

#[test]
fn climbs_slopes_that_meet_only_at_a_corner() {
    let parts = [
        block(0, 100, 100, 32),
        ramp(100, 68, 32, 32),
        ramp(132, 36, 32, 32),
    ];
    case(parts, at(60, 68), at(4, 0))
        .with_gravity()
        .ends_at(16, at(124, 20));
}

#[test]
fn a_slope_over_the_limit_is_a_wall() {
    let steep = || {
        case(
            [block(0, 100, 200, 32), ramp(100, 36, 16, 64)],
            at(70, 68),
            at(4, 0),
        )
        .with_gravity()
    };
    for case in [steep(), steep().stepping()] {
        assert_eq!(
            case.ends_at(30, at(76, 68))[29].contacts().wall,
            Some(Side::Right)
        );
    }
}

#[test]
fn a_rider_keeps_exactly_to_a_lift() {
    for (speed, ticks) in [(5, 20), (-2, 30)] {
        let trace = case(
            [block(0, 100, 64, 16).moving(0, speed)],
            at(10, 68),
            at(0, 0),
        )
        .run(ticks);
        for (tick, body) in (1..).zip(&trace) {
            assert_eq!(
                (body.position(), grounded(body)),
                (at(10, 68 + speed * tick), true)
            );
        }
    }
}

#[test]
fn two_lifts_carry_a_rider_once() {
    let lifts = [0, 24].map(|x| block(x, 100, 40, 16).moving(0, -2));
    assert!(
        case(lifts, at(20, 68), at(0, 0))
            .ends_at(10, at(20, 48))
            .iter()
            .all(grounded)
    );
}

#[test]
fn a_press_crushes_and_does_not_push_through_the_floor() {
    let trace = case(
        [block(0, 100, 200, 32), block(0, 40, 64, 16).moving(0, 4)],
        at(20, 68),
        at(0, 0),
    )
    .run(30);
    assert_eq!(
        trace.iter().position(|body| body.contacts().crushed),
        Some(3)
    );
    assert!(trace.iter().all(|body| body.rect().max.y <= px(100)));
}

#[test]
fn does_not_stick_under_a_descending_platform() {
    let trace = case([block(0, 0, 64, 16).moving(0, 2)], at(10, 20), at(0, -8))
        .with_gravity()
        .run(10);
    assert_eq!(
        (trace[0].position(), trace[0].velocity()),
        (at(10, 18), Vec2::ZERO)
    );
    assert_eq!(trace[0].contacts().roof, Some(SolidId(0)));
    assert!(trace[9].position().y > px(16 + 20 + 5));
}

#[test]
fn a_side_push_does_not_stop_a_fall() {
    case([block(40, 0, 16, 400).moving(-2, 0)], at(16, 50), at(0, 4)).ends_at(10, at(-4, 90));
}

#[test]
fn a_rider_does_not_overshoot_when_a_lift_turns() {
    let lift = block(0, 100, 64, 16).shuttle(at(0, -20), px(4));
    let trace = case([lift.clone()], at(10, 68), at(0, 0))
        .with_gravity()
        .run(7);
    assert_eq!(heights(&trace), [64.0, 60.0, 56.0, 52.0, 48.0, 52.0, 56.0]);

    let spikes = Trigger {
        shape: Rect::from_px(0.0, 40.0, 64.0, 7.0).into(),
        motion: None,
        payload: (),
    };
    let (spikes, world) = (Triggers::from_iter([spikes]), world(&[lift]));
    let mut body = Body::new(BodyOptions {
        position: at(10, 68),
        ..BodyOptions::default()
    });
    for tick in 1..=30 {
        spikes.along(&body.advance(&world, tick), tick, |(), _| {
            panic!("hurt on tick {tick}")
        });
    }
}

#[test]
fn steps_up_only_where_there_is_headroom() {
    for (ceiling, end) in [(32, at(110, 64)), (33, at(76, 68))] {
        let parts = [
            block(0, 100, 300, 32),
            block(100, 96, 200, 4),
            block(0, ceiling, 300, 32),
        ];
        case(parts, at(70, 68), at(4, 0))
            .stepping()
            .ends_at(10, end);
    }
}

#[test]
fn a_step_costs_no_speed() {
    let parts = [block(0, 100, 300, 32), block(100, 96, 200, 4)];
    assert_eq!(
        case(parts, at(70, 68), at(20, 0))
            .stepping()
            .ends_at(1, at(90, 64))[0]
            .velocity(),
        at(20, 0)
    );
}

#[test]
fn fits_a_hole_of_its_own_width() {
    case(
        [block(0, 100, 100, 32), block(124, 100, 100, 32)],
        at(100, 60),
        at(0, 4),
    )
    .ends_at(20, at(100, 140));
}

#[test]
fn is_pushed_out_of_a_floor_or_reported() {
    case([block(0, 100, 200, 32)], at(10, 72), at(0, 0))
        .with_gravity()
        .ends_at(1, at(10, 68));
    let trace = case([block(0, 100, 200, 32)], at(10, 99), at(0, 0))
        .with_gravity()
        .ends_at(60, at(10, 99));
    assert!(
        trace
            .iter()
            .all(|body| body.contacts().embedded && body.velocity() == Vec2::ZERO)
    );
}

#[test]
fn is_pushed_out_of_a_corner() {
    case(
        [block(0, 100, 200, 32), block(100, 0, 32, 100)],
        at(79, 70),
        at(0, 0),
    )
    .ends_at(1, at(76, 68));
}

#[test]
fn lines_with_no_thickness_block() {
    case(
        [block(0, 100, 200, 0), block(150, 0, 0, 100)],
        at(10, 0),
        at(50, 500),
    )
    .ends_at(5, at(126, 68));
}
