//! Starting play, editing the future, and scrubbing.

use std::error::Error;
use std::hint::black_box;

use jumpline_game::analysis::{Abilities, Guide, Jump};
use jumpline_game::draw::Effects;
use jumpline_game::view::Director;
use jumpline_game::{Input, Recording, Stage, StageOptions, State, step};
use jumpline_level::edit::{MapEdit, ObjectRef};
use jumpline_level::level::Level;
use jumpline_physics::{Buttons, TICKS_PER_SECOND};

use crate::time;

const MINUTE: u32 = 60 * TICKS_PER_SECOND;

/// Runs to and fro, and jumps once a second.
pub fn keys(tick: u32) -> Input {
    let steer = if tick % (2 * MINUTE) < MINUTE {
        Buttons::RIGHT
    } else {
        Buttons::LEFT
    };
    steer
        .with(Buttons::JUMP, tick % TICKS_PER_SECOND < 20)
        .into()
}

pub fn run(level: &Level) -> Result<(), Box<dyn Error>> {
    let stage = Stage::new(level, &StageOptions::default())?;
    time("start of play", 20, |_| {
        let stage = stage.starting_at(None);
        black_box((
            Director::new(&stage, &State::start(&stage)),
            stage.coin_count(),
        ));
    });

    let minute = Recording::of(&stage, &(0..MINUTE).map(keys).collect());
    let edited = |round: u32| -> Result<Stage, jumpline_level::Error> {
        let edit = MapEdit::MoveObject {
            object: ObjectRef::Id(2),
            dx: f64::from(round + 1),
            dy: 0.0,
        };
        stage.updated(&level.with_map(level.map().apply(&edit)?))
    };
    edited(0)?;
    time("edit, new stage and a 60 s run again", 100, |round| {
        black_box(edited(round).map(|stage| minute.resimulated(&stage)).ok());
    });
    time("jump guides from one place", 100, |_| {
        drop(black_box(Guide::all_from(
            &stage,
            stage.spawn(),
            minute.start(),
        )))
    });
    time("measured read-outs", 20, |_| {
        _ = black_box(Abilities::of(&stage.settings().movement))
    });
    time("forgiveness of a 60 s run (background)", 5, |_| {
        _ = black_box(Jump::all(&stage, &minute).collect::<Vec<_>>())
    });

    let mut hour = Recording::new(State::start(&stage));
    for tick in 0..60 * MINUTE {
        hour.push(&stage, keys(tick));
    }

    let mut dice = fastrand::Rng::with_seed(2);
    time("scrub anywhere in an hour", 200, |_| {
        scrub(&stage, &hour, dice.u32(..hour.ticks() - Effects::MEMORY))
    });
    let keyframes = (hour.ticks() / TICKS_PER_SECOND) as usize * size_of::<State>();
    let listed = keyframes
        + size_of_val(hour.trail())
        + size_of_val(hour.marks())
        + size_of_val(hour.inputs());
    println!(
        "\nan hour's trail, events, keys and keyframes: {:.1} MB",
        listed as f64 / 1e6
    );

    Ok(())
}

/// As the timeline does it: by way of the second before, for the camera and the dust.
fn scrub(stage: &Stage, recording: &Recording, from: u32) {
    let mut state = recording.state_at(stage, from);
    let mut director = Director::new(stage, &state);
    for &input in &recording.inputs()[from as usize..][..Effects::MEMORY as usize] {
        let mut events = Vec::new();
        step(stage, &mut state, input, &mut events);
        director.tick(stage, &state, &events);
    }
    black_box(director);
}
