//! Saving at a checkpoint, and resuming in a game that may have changed since.

use jumpline_level::edit::{Documents, History};
use jumpline_level::files::Memory;
use jumpline_level::formula::Flag;
use jumpline_sim::{Progress, Recording, Stage, State, step};

use super::drawing::{edited, load, row};
use crate::level::{classic, run};
use crate::mechanics::scene::Form;

fn files(form: Form) -> Memory {
    let legend =
        "k: key | o: coin | a: ability, grant=air_jumps += 1 | C: checkpoint | l: key, flag=torch";
    row("Pkoal ##### / ..C. #### / .G ##", legend)
        .in_game("flag.torch.lasts = \"life\"")
        .files(form)
}

/// By way of its text.
fn saved(files: Memory) -> Progress {
    let stage = load(files, &classic());
    let progress = Recording::of(&stage, &run("56 right"))
        .last()
        .progress(&stage);
    let text = serde_json::to_string(&progress).expect("it is plain data");
    serde_json::from_str(&text).expect("it was just written")
}

/// The room, the x of the feet, the keys, the torches, the coins and the air jumps.
fn summary(stage: &Stage, state: &State) -> (usize, f64, [u32; 4]) {
    let game = state.platformer().expect("a platformer");
    let [keys, torches] = ["key", "torch"].map(|it| game.flag(&Flag::parse(it).expect("a name")));
    let counts = [
        keys,
        torches,
        state.coins(),
        game.tuning(stage).air_jumps.into(),
    ];
    (state.room().index(), state.position().x.px(), counts)
}

fn after(stage: &Stage, mut state: State, lines: &str) -> State {
    run(lines)
        .inputs()
        .for_each(|input| step(stage, &mut state, input, &mut Vec::new()));
    state
}

#[test]
fn play_resumes_at_the_checkpoint_as_after_a_death() {
    for form in [Form::Rectangles, Form::Cells] {
        let stage = load(files(form), &classic());
        let state = State::resume(&stage, &saved(files(form)));
        assert_eq!(summary(&stage, &state), (1, 80.0, [1, 0, 1, 1]));
        assert_eq!((state.tick(), state.clock()), (56, 0));
        assert_eq!(state.progress(&stage), Some(saved(files(form))));
        // Only the torch is there to take again.
        assert_eq!(
            summary(&stage, &after(&stage, state, "70 left")),
            (0, 12.0, [1, 1, 1, 1])
        );
    }
}

#[test]
fn after_an_update_play_resumes_somewhere_sound_with_what_was_had() {
    let old = files(Form::Rectangles);
    let checkpoint = r#"id="5" type="checkpoint" y="0" x="64""#;
    let start = (0, 16.0);
    for (file, from, to, (room, x)) in [
        (
            "b.tmx",
            checkpoint,
            r#"id="5" type="checkpoint" y="0" x="32""#,
            (1, 48.0),
        ),
        (
            "b.tmx",
            checkpoint,
            r#"id="77" type="checkpoint" y="0" x="96""#,
            (1, 112.0),
        ),
        (
            "b.tmx",
            checkpoint,
            r#"id="5" type="coin" y="0" x="64""#,
            start,
        ),
        (
            "b.tmx",
            checkpoint,
            r#"id="5" type="checkpoint" y="0" x="640""#,
            start,
        ),
        (
            "w.world",
            r#"{"fileName": "b.tmx", "x": 160, "y": 0},"#,
            "",
            start,
        ),
    ] {
        let stage = load(edited(&old, file, from, to), &classic());
        let state = State::resume(&stage, &saved(old.clone()));
        assert_eq!(summary(&stage, &state), (room, x, [1, 0, 1, 1]), "{to}");
    }
}

#[test]
fn progress_that_makes_no_sense_starts_the_world() {
    let text = r#"{"room": "?", "ticks": 4294967295, "flags": {"no flag": 1}, "grants": ["x"], "gone": {"a.tmx": [404]}}"#;
    let stage = load(files(Form::Cells), &classic());
    let state = State::resume(
        &stage,
        &serde_json::from_str(text).expect("it has the form"),
    );
    assert_eq!(
        summary(&stage, &after(&stage, state, "1")),
        (0, 16.0, [0; 4])
    );
}

#[test]
fn progress_follows_rooms_that_are_renamed_in_the_editor() {
    let mut world = load(files(Form::Cells), &classic())
        .rooms()
        .expect("a world")
        .clone();
    let mut documents = Documents::new(world.files().clone());
    for (from, to) in [("a.tmx", "hall.tmx"), ("b.tmx", "cave.tmx")] {
        let room = world.find(from).expect("it is listed");
        let edits = world
            .renaming(room, to.as_ref(), &documents)
            .expect("the name is free");
        History::default()
            .extend(&mut documents, "Rename", &edits)
            .expect("it can be done");
        world = world.updated(&documents);
    }
    let stage = Stage::of_world(&world, &classic()).expect("it plays");
    let state = State::resume(&stage, &saved(files(Form::Cells)));
    assert_eq!(stage.room_name(state.room()), Some("cave.tmx"));
    assert_eq!(summary(&stage, &after(&stage, state, "70 left")).2, [1; 4]);
}
