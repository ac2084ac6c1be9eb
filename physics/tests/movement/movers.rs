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

#[test]
fn a_mover_that_passes_just_overhead_does_not_crush_at_any_speed() {
    for speed in [0.5, 3.0, 5.0, 7.0, 40.0, 240.0] {
        // Its lower right corner clears the player's head by a pixel.
        let mover = block(-69, -1, 20, 8).shuttle(at(185, -200), px(speed));
        let parts = [ground(), block(12, -20, 30, 20), mover];
        for parts in [parts.clone(), parts.map(Part::mirrored)] {
            let trace = Player::classic(&parts, at(0, 0)).hold(300, NONE);
            let is_crushed = trace.iter().any(|state| state.contacts().crushed);
            assert!(!is_crushed, "at {speed} px a tick");
        }
    }
}

#[test]
fn a_press_crushes_unless_it_only_clips_the_player() {
    for (overlap, speed, crushes) in [(2, 1, false), (2, 90, false), (4, 1, true), (24, 90, true)] {
        let press = block(12 - overlap, -100, 60, 20).moving(0, speed);
        let trace = Player::classic(&[ground(), press], at(0, 0)).hold(90, NONE);
        let is_crushed = trace.iter().any(|state| state.contacts().crushed);
        assert_eq!(is_crushed, crushes, "by {overlap} px at {speed}");
    }
}

#[test]
fn a_player_keeps_to_a_slope_that_slides_away_or_that_they_are_pushed_down() {
    for speed in [1, 2, 7] {
        let held_back = [
            ramp(-812, -200, 824, 206).moving(speed, 0),
            block(12, -400, 20, 700),
        ];
        let pushed = [
            ramp(-812, -200, 824, 206),
            block(12, -400, 20, 700).moving(-speed, 0),
        ];
        for parts in [held_back, pushed] {
            let trace = Player::modern(&parts, at(0, -200)).hold(60, NONE);
            assert!(trace.iter().all(is_grounded), "at {speed} px a tick");
            assert_eq!(trace[59].feet().y, px(-200 + 15 * speed));
        }
    }
}

#[test]
fn a_player_is_put_down_clear_of_a_mover_and_never_across_a_wall() {
    let mover = |x| block(x, -60, 100, 60).moving(0, -1);
    let roof = block(-500, -70, 1000, 10);
    for (parts, feet) in [
        (vec![mover(-50)], Some(at(0, -60))),
        (vec![mover(-30), roof.clone()], Some(at(-42, 0))),
        (
            vec![mover(-30), roof.clone(), block(-31, -60, 1, 60)],
            Some(at(82, 0)),
        ),
        (vec![mover(-50), roof], None),
    ] {
        let player = Player::modern(&[parts, vec![ground()]].concat(), at(0, 0));
        assert_eq!((!player.contacts().embedded).then(|| player.feet()), feet);
    }
}
