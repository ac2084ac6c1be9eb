//! Slopes of every shape.

use jumpline_physics::{Length, Side, SlopeLimit};

use crate::scene::*;

const HILLS: [(i32, i32); 8] = [
    (-100, 0),
    (40, 0),
    (90, -37),
    (130, -37),
    (200, 21),
    (260, -20),
    (290, 0),
    (4000, 0),
];

fn hills_as_every_shape() -> [Part; 3] {
    let closed = [&HILLS[..], &[(4000, 100), (-100, 100)]].concat();
    [
        polygon(&closed),
        polyline(&HILLS),
        polyline(&HILLS).one_way(),
    ]
}

#[test]
fn keeps_to_hills_at_any_speed_and_size() {
    for part in hills_as_every_shape() {
        for (speed, width) in [
            (7.0, 24),
            (240.0, 24),
            (240.0, 1),
            (3000.0, 24),
            (100_000.0, 3),
        ] {
            let tuning =
                classic(|t| (t.run_speed, t.player_width) = (Length::from_speed(speed), px(width)));
            let mut player = Player::new(std::slice::from_ref(&part), at(0, 0), tuning);
            let ticks = (400.0 * 60.0 / speed).ceil() as u32;
            let trace = [player.hold(ticks, RIGHT), player.hold(ticks, LEFT)].concat();
            assert!(
                trace
                    .iter()
                    .all(|state| is_grounded(state) && state.contacts().wall.is_none()),
                "{speed}"
            );
            assert_eq!(player.feet(), at(0, 0));
        }
    }
}

#[test]
fn is_still_where_a_slope_meets_a_wall_a_ceiling_or_a_steeper_slope() {
    for obstacle in [
        block(70, -200, 20, 200),
        block(0, -80, 200, 21),
        ramp(70, -200, 30, 180),
    ] {
        let mut player = Player::modern(&[ground(), ramp(20, -70, 130, 70), obstacle], at(0, 0));
        player.hold(60, RIGHT);
        let rest = player.feet();
        assert!(rest.y < px(-20));
        for state in player.hold(60, RIGHT) {
            assert_eq!(
                (state.feet(), state.contacts().wall, is_grounded(&state)),
                (rest, Some(Side::Right), true)
            );
        }
    }
}

#[test]
fn slides_down_a_steep_slope_and_cannot_jump_off_it() {
    let mut player = Player::modern(&[ground(), ramp(0, -300, 100, 300)], at(60, -260));
    for _ in 0..12 {
        player.hold(1, JUMP | RIGHT);
        player.hold(1, RIGHT);
    }
    assert_eq!(player.actions, []);
    player.hold(60, NONE);
    assert_eq!(player.feet(), at(-12, 0));
}

#[test]
fn stands_when_wedged_between_steep_slopes() {
    let mut player = Player::classic(
        &[polyline(&[(-50, -200), (0, 0), (50, -200)])],
        at(20, -250),
    );
    player.hold(120, NONE);
    assert!(player.contacts().grounded());
    assert!((player.feet() - at(0, -48)).length() < px(0.01));
}

#[test]
fn the_limit_decides_what_is_a_floor() {
    for (degrees, climbs) in [(44.0, false), (45.0, true)] {
        let tuning = modern(|t| t.max_slope = SlopeLimit::from_degrees(degrees));
        let mut player = Player::new(&[ground(), ramp(20, -300, 300, 300)], at(0, 0), tuning);
        player.hold(30, RIGHT);
        assert_eq!(player.feet().y < px(0), climbs);
    }
}

#[test]
fn a_step_whose_side_leans_is_still_a_step() {
    for (top, is_climbed) in [(-8, true), (-9, false)] {
        let boulder = polygon(&[(20, 50), (24, -3), (26, top), (300, top), (300, 50)]);
        let mut player = Player::modern(&[ground(), boulder], at(0, 0));
        assert!(player.hold(30, RIGHT).iter().all(is_grounded));
        assert_eq!(player.feet().y, px(if is_climbed { top } else { 0 }));
    }
}

#[test]
fn a_sloped_ceiling_ends_a_jump_and_lets_a_run_go_on() {
    let roof = polygon(&[(-100, -120), (300, -40), (300, -200), (-100, -200)]);
    let mut player = Player::classic(&[ground(), roof], at(0, 0));
    let trace = player.hold(40, RIGHT | JUMP);
    assert!(trace.iter().any(|state| state.contacts().ceiling()));
    assert_eq!(player.feet(), at(160, 0));
}

#[test]
fn a_one_way_slope_is_open_from_below_and_can_be_dropped_through() {
    let mut player = Player::classic(
        &[ground(), polyline(&[(-100, -20), (100, -120)]).one_way()],
        at(0, 0),
    );
    player.hold(60, JUMP);
    assert_eq!(player.feet(), at(0, -76));
    player.hold(1, NONE);
    player.hold(60, DOWN | JUMP);
    assert_eq!(player.feet(), at(0, 0));
}

#[test]
fn a_concave_polygon_has_a_hollow_and_either_winding() {
    let mut cave = vec![
        (0, 0),
        (200, 0),
        (200, -150),
        (0, -150),
        (0, -100),
        (150, -100),
        (150, -20),
        (0, -20),
    ];
    for _ in 0..2 {
        let mut player = Player::classic(&[polygon(&cave)], at(20, -20));
        let trace = player.hold(60, RIGHT | JUMP);
        assert_eq!((peak(&trace), player.feet()), (px(68), at(138, -20)));
        cave.reverse();
    }
}

#[test]
fn falls_off_a_cliff_instead_of_snapping_to_a_slope_below() {
    let mut player = Player::modern(
        &[block(-50, 0, 50, 200), polyline(&[(0, 40), (200, 140)])],
        at(-20, 0),
    );
    player.hold_until(RIGHT, |state| !is_grounded(state));
    assert!(player.feet().y < px(1));
}

#[test]
fn a_fast_climb_does_not_skip_a_thin_post() {
    let tuning = classic(|t| t.run_speed = Length::from_speed(60_000.0));
    let mut player = Player::new(
        &[
            ground(),
            ramp(20, -1000, 2000, 1000),
            block(420, -202, 0, 2),
        ],
        at(0, 0),
        tuning,
    );
    player.hold(1, RIGHT);
    assert_eq!(player.feet(), at(408, -200));
}
