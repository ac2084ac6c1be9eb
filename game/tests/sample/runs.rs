//! The clear runs.

use jumpline_game::{EventKind, Run, Stage, State, Status, replay, step};
use jumpline_level::files::Disk;
use jumpline_physics::Stance;

use crate::{name, stages};

fn clear_run(stage: &Stage) -> Run {
    Run::load(&Disk, &Run::path_beside(stage.path())).expect("the level has a clear run")
}

#[test]
fn every_clear_run_wins() {
    for stage in stages() {
        let end = replay(&stage, &clear_run(&stage));
        let (tick, place) = (end.tick(), end.position().px());
        assert_eq!(
            end.status(),
            Status::Won,
            "{}: tick {tick}, at {place:?}",
            name(&stage)
        );
    }
}

#[test]
fn the_clear_runs_use_every_way_to_move() {
    let (mut events, mut stances) = (Vec::new(), Vec::new());
    for stage in stages() {
        let mut state = State::start(&stage);
        for input in clear_run(&stage).inputs() {
            step(&stage, &mut state, input, &mut events);
            stances.extend(
                state
                    .platformer()
                    .map(|player| player.controller().stance()),
            );
        }
    }
    let moves = [
        EventKind::AirJumped,
        EventKind::WallJumped,
        EventKind::Dashed,
        EventKind::DroppedThrough,
    ];
    for kind in moves {
        assert!(events.iter().any(|event| event.kind == kind), "{kind:?}");
    }
    assert!(
        events
            .iter()
            .any(|event| matches!(event.kind, EventKind::Spring(_)))
    );
    for stance in [Stance::Climbing, Stance::WallSliding] {
        assert!(stances.contains(&stance), "{stance:?}");
    }
}
