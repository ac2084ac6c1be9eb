//! Running, jumping and forgiveness.

use jumpline_physics::{Action, Controller, Length, Ratio, Side, Stance};

use crate::scene::*;

#[test]
fn the_first_tick_of_a_fall_is_exact() {
    let mut player = Player::classic(&[], at(92, 252));
    player.hold(1, NONE);
    assert_eq!(
        (player.controller.rect().min.y, player.speed()),
        (px(220) + Length(1500), [0.0, 25.0])
    );
    assert_eq!(player.contacts().fall_distance, Length(1500));
}

#[test]
fn a_classic_jump_has_one_height_and_lands_once() {
    for held in [1, 80] {
        let mut player = Player::classic(&[ground()], at(0, 0));
        let trace = [player.hold(held, JUMP), player.hold(80, NONE)].concat();
        assert_eq!(peak(&trace), px(109.25));
        let landings = trace
            .iter()
            .map(Controller::contacts)
            .filter(|contacts| contacts.landed);
        assert_eq!(
            landings
                .map(|contacts| contacts.fall_distance)
                .collect::<Vec<_>>(),
            [px(109.25)]
        );
        assert_eq!(
            (player.actions.len(), player.contacts().fall_distance),
            (1, Length::ZERO)
        );
    }
}

#[test]
fn letting_go_cuts_a_jump_and_holding_on_hangs() {
    let height = |held| {
        let mut player = Player::modern(&[ground()], at(0, 0));
        peak(&[player.hold(held, JUMP), player.hold(60, NONE)].concat())
    };
    assert!(height(1) < px(40) && height(1) < height(8) && height(8) < height(16));
    assert!(height(60) > px(109.25));
}

#[test]
fn speed_builds_stops_and_turns_in_the_times_given() {
    let mut player = Player::modern(&[ground()], at(0, 0));
    let tuning = player.tuning.clone();
    assert_eq!(
        player.hold_until(RIGHT, |state| state.velocity().x == px(4)),
        tuning.acceleration_time.into()
    );
    assert_eq!(
        player
            .clone()
            .hold_until(NONE, |state| state.velocity().x == px(0)),
        tuning.stop_time.into()
    );
    assert_eq!(
        player.hold_until(LEFT, |state| state.velocity().x <= px(0)),
        tuning.turn_time.into()
    );

    let mut falling = Player::modern(&[], at(0, 0));
    assert_eq!(
        falling.hold_until(LEFT, |state| state.velocity().x == px(-4)),
        tuning.air_acceleration_time.into()
    );
    falling.hold(100, LEFT);
    assert_eq!(falling.speed(), [-240.0, 850.0]);
}

#[test]
fn the_later_direction_wins_or_the_two_cancel() {
    for (later_press_wins, speed) in [(true, -240.0), (false, 0.0)] {
        let mut player = Player::new(
            &[ground()],
            at(0, 0),
            classic(|t| t.later_press_wins = later_press_wins),
        );
        player.hold(5, RIGHT);
        player.hold(5, RIGHT | LEFT);
        assert_eq!(player.speed()[0], speed);
        player.hold(1, RIGHT);
        assert_eq!(player.speed()[0], 240.0);
    }
}

#[test]
fn coyote_time_lasts_exactly_its_ticks() {
    for (coyote_time, late, jumps) in [(0, 0, 0), (6, 0, 1), (6, 5, 1), (6, 6, 0)] {
        let mut player = Player::new(
            &[block(-50, 0, 50, 8)],
            at(0, 0),
            classic(|t| t.coyote_time = coyote_time),
        );
        player.hold_until(RIGHT, |state| !is_grounded(state));
        player.hold(late, NONE);
        assert_eq!(player.controller.can_jump(), jumps == 1);
        for buttons in [JUMP, NONE, JUMP] {
            player.hold(1, buttons);
        }
        assert_eq!(player.actions.len(), jumps, "{late} ticks late");
    }
}

#[test]
fn a_jump_is_buffered_for_exactly_its_ticks() {
    let landing = Player::classic(&[ground()], at(0, -100)).hold_until(NONE, is_grounded);
    for (jump_buffer, early, jumps) in [(0, 1, 0), (5, 1, 1), (5, 5, 1), (5, 6, 0)] {
        let mut player = Player::new(
            &[ground()],
            at(0, -100),
            classic(|t| t.jump_buffer = jump_buffer),
        );
        player.hold(landing - early, NONE);
        player.hold(200, JUMP);
        assert_eq!(player.actions.len(), jumps, "{early} ticks early");
    }
}

#[test]
fn a_clipped_corner_is_rounded_within_the_limit() {
    for (overlap, x, height) in [(8, -8, 109.25), (9, 0, 28.0)] {
        let parts = [ground(), block(12 - overlap, -70, 100, 10)];
        let mut player = Player::new(&parts, at(0, 0), classic(|t| t.corner_correction = px(8)));
        assert_eq!(
            (peak(&player.hold(30, JUMP)), player.feet().x),
            (px(height), px(x))
        );
    }
}

#[test]
fn a_corner_is_not_rounded_into_a_wall() {
    let parts = [ground(), block(8, -70, 100, 10), block(-20, -200, 6, 200)];
    let mut player = Player::modern(&parts, at(0, 0));
    assert_eq!(
        (peak(&player.hold(30, JUMP)), player.feet().x),
        (px(28), px(0))
    );
}

#[test]
fn a_step_is_taken_up_to_the_limit_and_only_from_the_ground() {
    let walk = |parts: &[Part], from| {
        let mut player = Player::new(parts, from, classic(|t| t.step_up = px(8)));
        player.hold(10, RIGHT);
        player.feet().x
    };
    assert_eq!(walk(&[ground(), block(20, -8, 100, 8)], at(0, 0)), px(40));
    assert_eq!(walk(&[ground(), block(20, -9, 100, 9)], at(0, 0)), px(8));
    assert_eq!(walk(&[block(12, -2, 100, 100)], at(0, 0)), px(0));
}

#[test]
fn down_and_jump_on_solid_ground_jumps() {
    let mut player = Player::classic(
        &[block(-50, 0, 50, 8), block(0, 0, 50, 8).one_way()],
        at(0, 0),
    );
    player.hold(1, DOWN | JUMP);
    assert_eq!(player.actions, [Action::Jumped]);
}

#[test]
fn air_jumps_are_counted_and_come_back_on_landing() {
    let mut player = Player::new(&[ground()], at(0, 0), classic(|t| t.air_jumps = 2));
    for _ in 0..5 {
        player.hold(3, JUMP);
        player.hold(1, NONE);
    }
    assert_eq!(
        player.actions,
        [Action::Jumped, Action::AirJumped, Action::AirJumped]
    );
    player.hold_until(NONE, is_grounded);
    player.hold(1, JUMP);
    assert_eq!(player.controller.air_jumps_left(), 2);
}

#[test]
fn a_wall_slows_a_fall_and_can_be_jumped_off() {
    let tuning = modern(|t| (t.wall_slide, t.wall_jump) = (true, true));
    let mut player = Player::new(&[block(12, -1000, 32, 2000)], at(0, 0), tuning);
    player.hold(30, RIGHT);
    assert_eq!(
        (player.controller.stance(), player.speed()),
        (Stance::WallSliding, [0.0, 120.0])
    );
    player.hold(1, RIGHT | JUMP);
    assert_eq!(
        (&player.actions[..], player.speed()),
        (&[Action::WallJumped][..], [-260.0, -560.0])
    );
    player.hold(8, RIGHT | JUMP);
    assert_eq!(
        (player.speed()[0], player.controller.facing()),
        (-260.0, Side::Left)
    );
}

#[test]
fn the_edges_of_the_world_stop_a_player_and_give_no_hold() {
    let mut player = Player::new(
        &[],
        at(0, 0),
        modern(|t| (t.wall_slide, t.wall_jump) = (true, true)),
    );
    player.world.set_edges(Some([px(-100), px(20)]));
    player.hold(60, RIGHT);
    player.hold(1, RIGHT | JUMP);
    assert_eq!(
        (player.feet().x, player.contacts().wall),
        (px(8), Some(Side::Right))
    );
    assert_eq!((player.actions.len(), player.speed()[1]), (0, 850.0));
}

#[test]
fn abilities_are_off_unless_turned_on() {
    let mut player = Player::modern(&[block(12, -1000, 32, 2000)], at(0, 0));
    player.hold(60, RIGHT);
    player.hold(1, RIGHT | JUMP | DASH);
    assert_eq!((player.actions.len(), player.speed()[1]), (0, 850.0));
}

#[test]
fn a_dash_is_level_and_comes_once_in_the_air() {
    let mut player = Player::new(&[], at(0, 0), modern(|t| t.dash = true));
    player.hold(9, LEFT | DASH);
    assert_eq!(player.feet(), at(-96, 0));
    player.hold(60, NONE);
    player.hold(1, DASH);
    assert_eq!(
        (&player.actions[..], player.speed()[0]),
        (&[Action::Dashed][..], 0.0)
    );
}

#[test]
fn a_launch_is_neither_cut_short_nor_replaced_by_a_jump() {
    let height = |buttons| {
        let mut player = Player::new(
            &[ground()],
            at(0, 0),
            modern(|t| t.jump_cut = Ratio::new(0.0)),
        );
        player.hold(1, NONE);
        player.controller.launch(Length::from_speed(900.0));
        peak(&player.hold(60, buttons))
    };
    assert_eq!([height(NONE), height(JUMP)], [px(262.5); 2]);
}

#[test]
fn no_jump_slows_a_launch() {
    let tuning = modern(|t| (t.air_jumps, t.wall_jump) = (1, true));
    for parts in [vec![ground()], vec![ground(), block(12, -900, 20, 900)]] {
        let mut launched = Player::new(&parts, at(0, 0), tuning.clone());
        launched.controller.launch(px(16));
        let unaided = peak(&launched.clone().hold(90, NONE));
        for (wait, held) in (0..40).flat_map(|wait| [1, 3, 40].map(|held| (wait, held))) {
            let mut player = launched.clone();
            let trace =
                [(wait, NONE), (held, JUMP), (90, NONE)].map(|(n, key)| player.hold(n, key));
            assert!(peak(&trace.concat()) >= unaided, "after {wait}, for {held}");
        }
    }
}
