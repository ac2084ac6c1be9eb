//! Ladders.

use jumpline_physics::{Action, Stance};

use crate::scene::*;

/// Three tiles of ladder, through a platform half way up.
fn tower() -> Vec<Part> {
    let rungs = (1..=3).map(|tile| ladder(-16, -32 * tile, 32, 32));
    rungs
        .chain([ground(), block(-50, -50, 100, 4).one_way()])
        .collect()
}

#[test]
fn climbs_to_the_top_stands_there_and_climbs_back_down() {
    let mut player = Player::modern(&tower(), at(0, 0));
    assert_eq!(peak(&player.hold(90, UP)), px(96));
    assert_eq!(
        (player.feet(), player.controller.stance()),
        (at(0, -96), Stance::Standing)
    );
    let trace = player.hold(90, DOWN);
    assert!(
        trace
            .iter()
            .all(|state| state.velocity().y <= player.tuning.climb_speed)
    );
    assert_eq!(
        (player.feet(), player.controller.stance()),
        (at(0, 0), Stance::Standing)
    );
}

#[test]
fn hangs_on_until_it_steps_off_the_side() {
    let mut player = Player::modern(&tower(), at(0, 0));
    player.hold(8, UP);
    player.hold(60, NONE);
    assert_eq!(
        (player.feet(), player.controller.stance()),
        (at(0, -20), Stance::Climbing)
    );
    player.hold(60, LEFT);
    assert_eq!(
        (player.feet().y, player.controller.stance()),
        (px(0), Stance::Standing)
    );
}

#[test]
fn only_the_top_of_a_stack_is_a_floor() {
    let mut player = Player::modern(&tower()[..4], at(0, -90));
    player.hold(60, NONE);
    assert_eq!(player.feet(), at(0, 0));
}

#[test]
fn jumps_and_drops_off_while_still_holding_the_key() {
    let mut player = Player::modern(&[ladder(-16, -1000, 32, 2000)], at(0, 0));
    player.hold(4, UP);
    assert!(
        player
            .hold(20, UP | JUMP)
            .iter()
            .all(|state| state.stance() == Stance::Airborne)
    );
    player.hold(20, UP);
    player.hold(1, DOWN);
    assert_eq!(player.controller.stance(), Stance::Climbing);
    assert!(
        player
            .hold(20, DOWN | JUMP)
            .iter()
            .all(|state| state.stance() == Stance::Airborne)
    );
    assert_eq!(player.actions, [Action::Jumped, Action::DroppedThrough]);
}

#[test]
fn does_not_climb_through_a_platform_at_its_foot() {
    let mut player = Player::modern(
        &[ladder(-16, -99, 32, 99), block(-50, 0, 100, 4).one_way()],
        at(0, -99),
    );
    player.hold(90, DOWN);
    assert_eq!(player.feet(), at(0, 0));
}

#[test]
fn a_moving_ladder_carries_its_climber() {
    let mut player = Player::modern(&[ladder(-16, -100, 32, 200).moving(3, 0)], at(3, 0));
    player.hold(1, UP);
    player.hold(50, NONE);
    assert_eq!(player.feet(), at(153, -2.5));
}

#[test]
fn climbing_can_be_switched_off() {
    let mut player = Player::new(&tower(), at(0, 0), modern(|t| t.ladders = false));
    assert_eq!(peak(&player.hold(10, UP)), px(0));
}

#[test]
fn a_player_is_nudged_into_a_ladder_hole_on_the_way_down_as_on_the_way_up() {
    let floors = [block(-200, -96, 184, 32), block(16, -96, 184, 32)];
    let parts = [&floors[..], &[ground(), ladder(-16, -96, 32, 96)]].concat();
    for x in -20..=20 {
        let mut climber = Player::modern(&parts, at(x, 0));
        climber.hold(90, UP);
        let mut descender = Player::modern(&parts, at(x, -96));
        descender.hold(90, DOWN);
        let passes = i32::abs(x) <= 12;
        assert_eq!(climber.feet().y == px(-96), passes, "up at {x}");
        assert_eq!(descender.feet().y == px(0), passes, "down at {x}");
    }
}
