use jumpline_sim::{Recording, State, Status, step};

use crate::level::*;

const COURSE: &str = "............ ....o....... ...---...... P.o....C..^. ############";
const SCRIPT: &str = "10 right, 40 right jump, 70 right, 45, 30 left jump, 50 left";

#[test]
fn scrubbing_to_a_tick_is_playing_to_it() {
    let stage = stage(COURSE, &mover("solid", [200, 40, 32, 8], [60, 20], 50));
    let recording = Recording::of(&stage, &run(SCRIPT));
    assert!(recording.last().deaths() > 0 && recording.last().coins() > 0);
    let mut state = State::start(&stage);
    for (tick, input) in (1..).zip(run(SCRIPT).inputs()) {
        step(&stage, &mut state, input, &mut Vec::new());
        assert_eq!(
            recording.state_at(&stage, tick).hash(),
            state.hash(),
            "tick {tick}"
        );
    }
}

#[test]
fn taking_over_is_as_if_the_rest_had_never_been_played() {
    let stage = stage(COURSE, "");
    for tick in [0, 1, 59, 60, 61, 130] {
        let mut taken_over = Recording::of(&stage, &run(SCRIPT));
        taken_over.truncate(&stage, tick);
        for input in run("70 left jump").inputs() {
            taken_over.push(&stage, input);
        }
        let fresh = Recording::of(&stage, &taken_over.run());
        assert_eq!(taken_over.ticks(), tick + 70);
        assert_eq!(
            (taken_over.trail(), taken_over.marks()),
            (fresh.trail(), fresh.marks())
        );
        assert_eq!(
            taken_over.state_at(&stage, tick + 65),
            fresh.state_at(&stage, tick + 65)
        );
    }
}

#[test]
fn an_edit_that_wins_early_does_not_lose_the_rest_of_the_run() {
    let (long, short) = (
        stage("P......G ########", ""),
        stage("P.G..... ########", ""),
    );
    let original = Recording::of(&long, &run("100 right"));
    let early = original.resimulated(&short);
    assert_eq!((early.last().status(), early.ticks()), (Status::Won, 10));
    assert_eq!(original.parts_from(&early), Some(10));
    assert_eq!(early.resimulated(&long).trail(), original.trail());
}
