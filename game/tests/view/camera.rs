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

/// A hall whose map has the mark and these tuning keys, with the player in its middle.
fn tuned(keys: &str) -> Stage {
    let game = format!("jumpline = 2\nlevels = ['level.tmx']\n[tuning]\n{keys}");
    let objects = object("solid", [0, 1600, 3200, 32]) + &object("spawn", [1600, 1600, 0, 0]);
    let level = crate::support::level_with(
        r#"width="200" height="140""#,
        &format!("<objectgroup>{objects}</objectgroup>"),
        &[("game.toml", game.as_bytes())],
    );
    Stage::new(&level, &Default::default()).expect("a stage")
}

#[test]
fn its_follow_and_look_ahead_can_be_tuned() {
    let lead = |keys| {
        let (feet, frame) = film(&tuned(keys), "200 right")[199];
        frame.center()[0] - feet[0]
    };
    assert!(lead("camera_follow = 6\ncamera_look_ahead = 0").abs() < 1e-6);
    assert!((lead("camera_follow = 6\ncamera_look_ahead = 0.25") - 100.0).abs() < 1e-6);
    assert!(lead("camera_follow = 0.3") < lead("") - 20.0);
}

#[test]
fn it_keeps_still_while_the_player_is_in_its_dead_zone() {
    let stage = tuned("camera_dead_zone_width = 200\ncamera_dead_zone_height = 200");
    let film = film(&stage, "20 right jump\n200 right");
    let (inside, outside): (Vec<_>, Vec<_>) = film.iter().partition(|it| it.0[0] < 1700.0);
    assert!(inside.len() > 20 && inside.iter().all(|it: &&(Point, Bounds)| it.1 == film[0].1));
    assert!(outside[outside.len() - 1].1.min[0] > film[0].1.min[0] + 100.0);
}

#[test]
fn its_tuning_changes_nothing_of_the_game() {
    let report = |keys| {
        let stage = tuned(keys);
        jumpline_game::report_on(
            &stage,
            &jumpline_game::replay(&stage, &run("90 right jump")),
        )
    };
    assert!(report("").contains("hash"));
    assert_eq!(
        report(""),
        report("camera_follow = 3\ncamera_look_down = 0\ncamera_dead_zone_width = 50")
    );
}
