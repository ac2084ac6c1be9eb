//! Where the game's camera goes.

use jumpline_game::view::Camera;
use jumpline_game::{Stage, State, step};
use jumpline_level::level::{Bounds, Point};

use crate::support::{object, run, stage};

/// The player's feet and the camera's frame after each tick.
fn film(stage: &Stage, keys: &str) -> Vec<(Point, Bounds)> {
    let mut state = State::start(stage);
    let mut camera = Camera::new(stage, &state);
    let run = run(keys);
    let frames = run.inputs().map(|input| {
        step(stage, &mut state, input, &mut Vec::new());
        camera.follow(stage, &state);
        (state.position().px(), camera.shot(1.0).frame(stage))
    });
    frames.collect()
}

fn hall(spawn: [i32; 2], set: &[(&str, &str)]) -> Stage {
    let objects = [
        object("solid", [0, 1600, 3200, 32]),
        object("spawn", [spawn[0], spawn[1], 0, 0]),
    ];
    stage([100, 70], &objects, set)
}

#[test]
fn it_looks_ahead_moves_smoothly_and_stops_at_the_edges() {
    let film = film(&hall([100, 1600], &[]), "900 right");
    assert_eq!(
        [film[0].1.min[0], film[899].1.max[0].round()],
        [0.0, 3200.0]
    );
    let (feet, frame) = film[400];
    assert!(frame.center()[0] > feet[0] + 40.0);
    for three in film.windows(3) {
        let [a, b, c] = [0, 1, 2].map(|index| three[index].1.min[0]);
        assert!(((c - b) - (b - a)).abs() < 0.6, "a jolt at {b}");
    }
}

#[test]
fn it_follows_a_fall_but_not_an_ordinary_jump() {
    let film = film(&hall([900, 300], &[]), "240\n60 jump");
    let rest = film[239].1.center()[1];
    assert!((rest - 1584.0).abs() < 1.0);
    assert!(
        film[240..]
            .iter()
            .all(|(_, frame)| (frame.center()[1] - rest).abs() < 4.0)
    );
}

#[test]
fn it_never_loses_a_very_fast_player() {
    let stage = hall(
        [100, 100],
        &[
            ("run_speed", "20000"),
            ("preset", "classic"),
            ("gravity", "90000"),
        ],
    );
    assert!(
        film(&stage, "20 right\n20 left")
            .iter()
            .all(|(feet, frame)| frame.contains(*feet))
    );
}

#[test]
fn it_centres_a_level_smaller_than_the_view() {
    let stage = stage([10, 5], &[object("solid", [0, 128, 320, 32])], &[]);
    assert!(
        film(&stage, "60 right")
            .iter()
            .all(|(_, frame)| frame.center() == [160.0, 80.0])
    );
}
