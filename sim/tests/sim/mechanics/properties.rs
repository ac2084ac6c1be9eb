//! What holds in any level, tried on seeded heaps of every kind.

use jumpline_level::document::Gid;
use jumpline_level::edit::{LayerRef, MapEdit};
use jumpline_physics::SolidKind;
use jumpline_sim::{Recording, Run, Stage, State, Status, step};
use proptest::prelude::*;

use super::scene::{Form, scene};
use crate::level::run;

const LEGEND: &str = "k: key | L: lock | s: switch | p: plate | g: gate | c: crumble | b: blink, cycle=0.5, cycle_on=0.3 \
    | v: conveyor | w: water | W: walker | C: cannon | B: crate";
const GAME: &str = "tuning = { health = 3, dash = true, dash_directions = 8 }";

fn picture() -> impl Strategy<Value = String> {
    let letters = Vec::from_iter("kLspgcbvwWCBB###-/".chars().chain(['.'; 30]));
    let row = prop::collection::vec(prop::sample::select(letters), 10).prop_map(String::from_iter);
    prop::collection::vec(row, 5)
        .prop_map(|rows| format!("....P..... {} ##########", rows.join(" ")))
}

fn keys() -> impl Strategy<Value = Run> {
    let held = prop::sample::subsequence(&["left", "right", "up", "down", "jump", "dash"], 0..3);
    let line = (1..25, held).prop_map(|(ticks, held)| format!("{ticks} {}", held.join(" ")));
    prop::collection::vec(line, 30).prop_map(|lines| run(&lines.join(",")))
}

fn states(stage: &Stage, run: &Run) -> Vec<State> {
    let mut state = State::start(stage);
    let play = |input| {
        step(stage, &mut state, input, &mut Vec::new());
        state.clone()
    };
    run.inputs().map(play).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: prop::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_living_player_is_never_inside_a_fixed_wall_or_a_crate(picture in picture(), keys in keys()) {
        let stage = scene(&picture, LEGEND).in_game(GAME).stage(Form::Cells);
        for state in states(&stage, &keys).iter().filter(|it| it.status() == Status::Playing) {
            let body = state.platformer().expect("a platformer").controller().rect();
            let mut is_inside = false;
            state.view(&stage).expect("a platformer").scene().pieces_in(body, |piece| {
                is_inside |= piece.kind == SolidKind::Solid && piece.overlaps(body);
            });
            prop_assert!(!is_inside, "at tick {}", state.tick());
        }
    }

    #[test]
    fn rewinding_gives_the_states_that_were_played(picture in picture(), keys in keys()) {
        let level = scene(&picture, LEGEND).in_game(GAME);
        let (stage, again) = (level.stage(Form::TileObjects), level.stage(Form::TileObjects));
        let recording = Recording::of(&stage, &keys);
        for state in states(&again, &keys).iter().step_by(37) {
            prop_assert_eq!(recording.state_at(&stage, state.tick()).hash(), state.hash());
        }
    }

    #[test]
    fn an_edited_stage_plays_as_one_that_is_made_afresh(
        picture in picture(),
        keys in keys(),
        cells in prop::collection::vec((0..10, 1..6, 0..18_u32), 1..6),
    ) {
        let mut stage = scene(&picture, LEGEND).in_game(GAME).stage(Form::Cells);
        for (x, y, gid) in cells {
            let (layer, cells) = (LayerRef::Name("Cells".into()), vec![([x, y], Gid(gid))]);
            let map = stage.level().map().apply(&MapEdit::SetTiles { layer, cells })?;
            stage = stage.updated(&stage.level().with_map(map))?;
        }
        let fresh = Stage::new(stage.level(), &crate::level::classic()).expect("it plays");
        prop_assert!(states(&stage, &keys) == states(&fresh, &keys));
    }
}
