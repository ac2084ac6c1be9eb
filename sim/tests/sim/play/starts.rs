use jumpline_sim::{Recording, Status};

use crate::level::*;

#[test]
fn a_map_with_no_spawn_starts_on_a_safe_floor() {
    for (picture, feet) in [
        ("...... ...... ...... ######", [48.0, 96.0]),
        ("###### #....# #....# ######", [48.0, 96.0]),
        ("...... ...... ^^^... ######", [120.0, 96.0]),
        ("...... ...... ....-- ......", [144.0, 64.0]),
    ] {
        let stage = stage(picture, "");
        assert_eq!(stage.spawn().px(), feet, "{picture}");
        assert_eq!(end(&stage, "60").position(), stage.spawn(), "{picture}");
    }
}

#[test]
fn a_start_that_cannot_be_played_is_a_problem() {
    let stage = stage("P..### ...### .^.### ######", "");
    for (feet, fault) in [
        ([16.0, 96.0], None),
        ([16.0, 98.0], None),
        ([144.0, 80.0], Some("inside a wall")),
        ([48.0, 96.0], Some("on a hazard")),
        ([-50.0, 96.0], Some("outside the map")),
    ] {
        let stage = stage.starting_at(Some(feet));
        let expected = fault.map(|f| format!("The spawn at ({}, {}) is {f}.", feet[0], feet[1]));
        let found = stage.problems().first().map(|p| p.message.clone());
        assert_eq!(found, expected);
    }
}

#[test]
fn a_checkpoint_at_which_the_player_can_only_die_is_an_error() {
    const FLOOR: &str = "........... ........... P....C....G ###########";
    const PIT: &str = "........... P....C....G ........... #.........#";
    let (on_enemy, only_death) = ("on an enemy", "where the player can only die");
    for (picture, objects, fault) in [
        (FLOOR, String::new(), None),
        (
            FLOOR,
            object(1, "enemy", [164, 72, 24, 24], &[]),
            Some(on_enemy),
        ),
        (
            FLOOR,
            mover("enemy", [160, 72, 24, 24], [8, 0], 30),
            Some(only_death),
        ),
        (
            FLOOR,
            mover("hazard", [150, 20, 50, 76], [4, 0], 90),
            Some(only_death),
        ),
        (FLOOR, mover("enemy", [164, 72, 24, 24], [96, 0], 60), None),
        (FLOOR, mover("solid", [130, 20, 90, 76], [0, -90], 20), None),
        (PIT, String::new(), Some(only_death)),
        (
            PIT,
            object(1, "hazard", [32, 110, 288, 18], &[]),
            Some(only_death),
        ),
        (PIT, object(1, "solid", [230, 110, 8, 8], &[]), None),
        (PIT, object(1, "spring", [160, 110, 32, 8], &[]), None),
        (
            PIT,
            mover("solid", [-900, 110, 32, 8], [1100, 0], 200),
            None,
        ),
    ] {
        let stage = stage(picture, &objects);
        let [x, y] = stage.checkpoint_starts()[0].px();
        let expected =
            fault.map(|fault| format!("error: The checkpoint at ({x}, {y}) is {fault}."));
        let found = Vec::from_iter(stage.problems().iter().map(ToString::to_string));
        assert_eq!(found, Vec::from_iter(expected), "{picture} {objects}");
    }
}

#[test]
fn a_player_comes_back_clear_of_a_mover_and_of_what_lies_on_it() {
    const PICTURE: &str = "......... ......... ......... ......... PC......^ #########";
    // It comes down on the checkpoint while the player is dead, and stays for a second.
    let press = mover("solid", [0, -110, 100, 170], [0, 170], 90);
    let thorns = object(5, "hazard", [100, 0, 4, 120], &[]);
    let roof = object(6, "solid", [0, -10, 200, 4], &[]);
    for extra in [String::new(), roof.clone() + &thorns, roof] {
        let stage = stage(PICTURE, &(press.clone() + &extra));
        let mut lives =
            (91..400).map(|wait| Recording::of(&stage, &run(&format!("58 right, {}", wait - 58))));
        let is_back =
            |it: &Recording| it.last().deaths() == 1 && it.last().status() == Status::Playing;
        let life = lives.find(is_back).expect("the player comes back");
        let (state, player) = (life.last(), *life.last().platformer().unwrap().controller());
        assert!(
            !stage.world().blocks(player.rect(), state.tick()),
            "{extra}"
        );
        assert_ne!(state.position(), stage.checkpoint_starts()[0], "{extra}");
    }
}
