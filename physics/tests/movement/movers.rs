//! Moving solids.

use jumpline_physics::{Motion, Ratio, Rect, Repeat, Vec2};

use crate::scene::*;

#[test]
fn a_path_is_followed_back_and_forth_or_round() {
    let path = [at(100, 100), at(130, 100), at(130, 100), at(130, 140)];
    let offsets = |motion: &Motion| [0, 3, 5, 7, 9, 12, 14].map(|tick| motion.offset_at(tick));
    let shuttle = Motion::new(&path, px(10), Repeat::BackAndForth);
    assert_eq!(
        offsets(&shuttle),
        [
            at(0, 0),
            at(30, 0),
            at(30, 20),
            at(30, 40),
            at(30, 20),
            at(20, 0),
            at(0, 0)
        ]
    );
    let round = Motion::new(&path, px(10), Repeat::Loop);
    assert_eq!(
        offsets(&round),
        [
            at(0, 0),
            at(30, 0),
            at(30, 20),
            at(30, 40),
            at(18, 24),
            at(0, 0),
            at(20, 0)
        ]
    );
    assert_eq!((shuttle.period(), round.period()), (14, 12));
    assert_eq!(
        round.reach(Rect::from_px(0.0, 0.0, 5.0, 5.0)),
        Rect::from_px(0.0, 0.0, 35.0, 45.0)
    );
}

#[test]
fn a_path_with_no_length_or_speed_stays_put() {
    for (path, speed) in [
        (vec![], 1),
        (vec![at(5, 5); 2], 1),
        (vec![at(0, 0), at(9, 9)], 0),
    ] {
        let motion = Motion::new(&path, px(speed), Repeat::Loop);
        assert_eq!(
            (motion.offset_at(u32::MAX), motion.period()),
            (Vec2::ZERO, 0)
        );
    }
}

#[test]
fn a_rider_keeps_its_place_on_any_shape_going_any_way() {
    let bucket = polygon(&[
        (-40, -20),
        (-12, -20),
        (-12, 0),
        (12, 0),
        (12, -20),
        (40, -20),
        (40, 9),
        (-40, 9),
    ]);
    for part in [
        block(-30, 0, 60, 8),
        block(-30, 0, 60, 8).one_way(),
        ramp(-18, -30, 60, 60),
        bucket,
    ] {
        for (offset, speed) in [
            (at(300, 0), 3.0),
            (at(-170, 230), 1.7),
            (at(90, -400), 55.0),
        ] {
            let mover = part.clone().shuttle(offset, px(speed));
            let motion = mover.solid(0).motion.unwrap();
            for (tick, state) in (1..).zip(Player::modern(&[mover], at(0, 0)).hold(400, NONE)) {
                assert_eq!(
                    (state.feet(), is_grounded(&state)),
                    (motion.offset_at(tick), true)
                );
            }
        }
    }
}

#[test]
fn a_jump_takes_the_speed_of_its_floor_along() {
    for (boost, lands_on_it) in [(1.0, true), (0.0, false)] {
        let tuning = modern(|t| t.platform_boost = Ratio::new(boost));
        let mut player = Player::new(&[block(-16, 0, 32, 8).moving(3, 0)], at(0, 0), tuning);
        player.hold(5, NONE);
        player.hold(95, JUMP);
        assert_eq!(player.feet() == at(300, 0), lands_on_it);
    }
    for (lift, speed) in [(-2, -680.0), (2, -560.0)] {
        let mut player = Player::classic(&[block(-16, 0, 32, 8).moving(0, lift)], at(0, 0));
        player.hold(1, JUMP);
        assert_eq!(player.speed()[1], speed);
    }
}

#[test]
fn a_wall_scrapes_a_rider_off_without_crushing_it() {
    let mut player = Player::classic(
        &[block(-30, 0, 60, 8).moving(2, 0), block(40, -50, 10, 50)],
        at(0, 0),
    );
    assert!(
        player
            .hold(60, NONE)
            .iter()
            .all(|state| !state.contacts().crushed)
    );
    assert!(player.feet().x == px(28) && player.feet().y > px(0));
}

#[test]
fn a_pusher_crushes_against_a_wall_however_fast_and_thin() {
    for speed in [1, 500] {
        let parts = [
            ground(),
            block(-40, -40, 1, 40).moving(speed, 0),
            block(50, -100, 1, 100),
        ];
        let mut player = Player::modern(&parts, at(0, 0));
        player.hold_until(NONE, |state| state.contacts().crushed);
        assert_eq!(player.feet(), at(38, 0));
    }
}

#[test]
fn a_pusher_pushes_up_a_ramp() {
    let parts = [
        ground(),
        block(-40, -200, 10, 200).moving(2, 0),
        ramp(30, -100, 200, 100),
    ];
    let mut player = Player::classic(&parts, at(0, 0));
    assert!(
        player
            .hold(60, NONE)
            .iter()
            .all(|state| !state.contacts().crushed)
    );
    assert_eq!(player.feet(), at(102, -42));
}

#[test]
fn a_lift_crushes_against_a_roof_unless_it_is_one_way() {
    let lift = block(-30, 0, 60, 8).moving(0, -2);
    for (lift, crushes) in [(lift.clone(), true), (lift.one_way(), false)] {
        let trace = Player::classic(&[lift, block(-50, -80, 100, 20)], at(0, 0)).hold(20, NONE);
        assert_eq!(trace.iter().any(|state| state.contacts().crushed), crushes);
        assert_eq!(peak(&trace), px(28));
    }
}

#[test]
fn a_sinking_lift_leaves_its_rider_on_a_ledge() {
    let mut player = Player::classic(
        &[
            block(-30, 0, 60, 8).moving(0, 3),
            block(5, 20, 50, 8).one_way(),
        ],
        at(0, 0),
    );
    assert!(player.hold(30, NONE).iter().all(is_grounded));
    assert_eq!(player.feet(), at(0, 20));
}

#[test]
fn a_sinking_one_way_can_be_dropped_through() {
    let mut player = Player::modern(&[block(-30, 0, 60, 8).one_way().moving(0, 4)], at(0, 0));
    assert!(!player.hold(30, DOWN | JUMP).iter().any(is_grounded));
}
