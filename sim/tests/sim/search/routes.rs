//! Routes through everything that a level can hold, and how playable they are.

use jumpline_sim::InRoom;
use std::sync::Arc;

use jumpline_level::files::Disk;
use jumpline_level::game_file::GameFile;
use jumpline_physics::{Buttons, Vec2};
use jumpline_sim::search::{self, Verdict};
use jumpline_sim::{Run, Stage, StageOptions, State, Status, replay, step};

use super::support::{drawn, object_map, patient, rect, route, spawn, tuned};
use crate::level::{mover, object};

const PRESETS: [&str; 2] = ["preset=classic", "preset=modern"];
const CHASM: &str = "
    ..............................
    ..............................
    ..............................
    ..............................
    .P..........................G.
    ####......................####";
const CLIFF: &str = "
    .......G
    ......##
    ......##
    ......##
    ......##
    ......##
    ......##
    ......##
    P.....##
    ########";

#[test]
fn finds_the_way_through_each_kind_of_tile() {
    let levels = [
        ("one-ways", "G... --.. .... --.. .... --.. ...P ####"),
        ("a drop", "P... ---- .... ---- ...G ####"),
        ("a ladder", "...G #H## #H## #H## #H## #H## #H## PH.. ####"),
        ("a ladder down", "P... #H## #H## #H## .H.G ####"),
        ("a spring", ".... ...G ..## ..## ..## ..## Ps## ####"),
        (
            "spikes",
            "............ ............ P..^^^..^^.G ############",
        ),
        (
            "a detour",
            "G.#....... ###....... .......##. .P........ ##########",
        ),
    ];
    for (name, picture) in levels {
        for preset in PRESETS {
            route(&drawn(picture, "", preset), name);
        }
    }
}

#[test]
fn finds_the_way_with_each_kind_of_object() {
    let ramp =
        r#"<object type="solid" x="32" y="288"><polygon points="0,0 160,-160 160,0"/></object>"#;
    let corridor = "############ ############ ............ P..........G ############";
    let stepping_stone = "............ ............ ............ ............ P..........G ##........## ............";
    let levels = [
        ("a slope", CLIFF, ramp.to_owned()),
        (
            "a lift",
            CLIFF,
            mover("solid", [128, 272, 64, 16], [0, -240], 60),
        ),
        (
            "a ferry",
            CHASM,
            mover("solid", [128, 160, 64, 16], [640, 0], 90),
        ),
        (
            "a ferry that is away",
            CHASM,
            mover("solid", [768, 160, 64, 16], [-640, 0], 90),
        ),
        (
            "a slow ferry",
            CHASM,
            mover("solid", [768, 160, 64, 16], [-640, 0], 6),
        ),
        (
            "a fast ferry",
            CHASM,
            mover("solid", [768, 160, 96, 16], [-640, 0], 500),
        ),
        (
            "a gate",
            corridor,
            mover("hazard", [160, 64, 64, 64], [0, -128], 20),
        ),
        (
            "a door",
            corridor,
            mover("solid", [160, 64, 32, 64], [0, -64], 4),
        ),
        (
            "a patrol",
            corridor,
            mover("enemy", [300, 104, 24, 24], [-200, 0], 80),
        ),
        (
            "a bounce",
            stepping_stone,
            object(1, "enemy", [200, 140, 32, 24], &[]),
        ),
    ];
    for (name, picture, objects) in levels {
        for preset in PRESETS {
            route(&drawn(picture, &objects, preset), name);
        }
    }
}

#[test]
fn waits_for_two_platforms_to_fall_into_step() {
    let first = mover("solid", [128, 160, 48, 16], [200, 0], 50);
    let second = object(
        3,
        "solid",
        [784, 160, 48, 16],
        &[("path", 4), ("speed", 50)],
    ) + r#"<object id="4" x="0" y="0"><polyline points="0,0 -230,0"/></object>"#;
    route(&drawn(CHASM, &(first + &second), ""), "two ferries");
}

#[test]
fn uses_each_ability_where_the_level_needs_it() {
    let shaft = "#..G #..# #..# #..# #..# #..# #..# #..# #P.# ####";
    let gap = "............ ............ ............ ............ P..........G ##........##";
    let levels = [
        (shaft, "wall_jump=true wall_slide=true"),
        (CLIFF, "air_jumps=2"),
        (gap, "air_jumps=1"),
        (gap, "dash=true"),
    ];
    for (picture, ability) in levels {
        route(&drawn(picture, "", ability), ability);
    }
}

/// The widest gap that a long run-up clears, by trying every tick for the jump and for `second`.
fn widest_gap(tuning: &str, unit: f64, second: Buttons) -> f64 {
    let clears = |stage: &Stage, jump: u32, again: u32| {
        let (mut state, mut events) = (State::start(stage), Vec::new());
        while state.status() == Status::Playing && state.tick() < 400 {
            let held = Buttons::RIGHT.with(Buttons::JUMP, state.tick() >= jump);
            let keys = held.with(second, state.tick() > jump + again || second.is_empty());
            let is_early = second == Buttons::JUMP && state.tick() < jump + again;
            step(
                stage,
                &mut state,
                if is_early { held } else { keys }.into(),
                &mut events,
            );
        }
        state.status() == Status::Won
    };
    let (mut cleared, mut failed) = (0.0, 600.0 * unit);
    while failed - cleared > 0.1 {
        let gap = f64::midpoint(cleared, failed);
        let stages = [0.01, 1.0, 2.0, 3.0].map(|lead| gap_level(gap, lead * unit, unit, tuning));
        let seconds = || if second.is_empty() { 0..1 } else { 20..60 };
        let works = |stage| (36..56).any(|jump| seconds().any(|again| clears(stage, jump, again)));
        match stages.iter().any(works) {
            true => cleared = gap,
            false => failed = gap,
        }
    }
    cleared
}

fn gap_level(gap: f64, lead: f64, unit: f64, tuning: &str) -> Stage {
    let scaled = |area: [f64; 4]| area.map(|length| length * unit);
    let mut landing = scaled([200.0, 200.0, 900.0, 120.0]);
    landing[0] += gap;
    let objects = [
        spawn([40.0 * unit + lead, 200.0 * unit]),
        rect("solid", scaled([0.0, 200.0, 200.0, 120.0])),
        rect("solid", landing),
        rect("goal", scaled([900.0, 168.0, 32.0, 32.0])),
    ];
    tuned(
        &object_map([30, 10], (32.0 * unit) as i32, &objects.concat()),
        tuning,
    )
}

fn clears_nearly_the_widest_gap(tuning: &str, unit: f64, second: Buttons) {
    let widest = widest_gap(tuning, unit, second);
    assert!(widest > 190.0 * unit, "{widest}");
    for lead in [0.0, 1.3, 2.9] {
        route(&gap_level(widest - 4.0, lead, unit, tuning), tuning);
    }
}

#[test]
fn clears_the_widest_gap_less_four_pixels() {
    for (tuning, unit) in [(PRESETS[0], 1.0), (PRESETS[1], 1.0), (PRESETS[1], 4.0)] {
        clears_nearly_the_widest_gap(tuning, unit, Buttons::NONE);
    }
}

#[test]
#[ignore = "needs half a minute"]
fn clears_the_widest_gap_less_four_pixels_with_an_air_jump_or_a_dash() {
    clears_nearly_the_widest_gap("air_jumps=1", 1.0, Buttons::JUMP);
    clears_nearly_the_widest_gap("dash=true", 1.0, Buttons::DASH);
}

#[test]
fn clears_one_tight_gap_after_another() {
    let gap = widest_gap(PRESETS[1], 1.0, Buttons::NONE) - 4.0;
    let bank = |index: u8| {
        rect(
            "solid",
            [f64::from(index) * (gap + 97.3), 200.0, 97.3, 120.0],
        )
    };
    let goal = rect("goal", [40.0 * (gap + 97.3) + 32.0, 168.0, 32.0, 32.0]);
    let objects = (0..=40).map(bank).collect::<String>() + &goal + &spawn([16.0, 200.0]);
    route(
        &tuned(&object_map([500, 10], 32, &objects), PRESETS[1]),
        "forty gaps",
    );
}

#[test]
fn falls_through_a_hole_that_only_just_fits() {
    // A classic player moves in steps of 4 px, and can miss a narrower hole for ever.
    for (preset, width) in [(PRESETS[0], 28.0), (PRESETS[1], 28.0), (PRESETS[1], 25.0)] {
        let objects = [
            spawn([40.0, 100.0]),
            rect("solid", [0.0, 100.0, 201.7, 32.0]),
            rect("solid", [201.7 + width, 100.0, 300.0, 32.0]),
            rect("goal", [0.0, 200.0, 320.0, 32.0]),
        ];
        let stage = tuned(&object_map([10, 10], 32, &objects.concat()), preset);
        route(&stage, &format!("{preset}, {width} px"));
    }
}

#[test]
fn a_plain_level_gets_a_plain_route() {
    let flat = drawn("............ P..........G ############", "", "");
    assert_eq!(route(&flat, "flat").spans().len(), 1);

    let picture = ".................. .................. P................G #####..#####..####";
    for preset in PRESETS {
        let stage = drawn(picture, "", preset);
        let route = route(&stage, preset);
        assert!(route.spans().len() <= 5, "{route}");
        for (boundary, by) in (1..route.spans().len()).flat_map(|at| [(at, -3), (at, 3)]) {
            let mut sloppy = Run::default();
            for (index, span) in route.spans().iter().enumerate() {
                let change = by * (i32::from(index + 1 == boundary) - i32::from(index == boundary));
                sloppy.push(span.input, span.ticks.saturating_add_signed(change));
            }
            sloppy.push(Buttons::RIGHT.into(), 60);
            assert_eq!(
                replay(&stage, &sloppy).status(),
                Status::Won,
                "{route}\n{sloppy}"
            );
        }
    }
}

#[test]
fn routes_to_a_point() {
    let stage = drawn(
        "........ ......## ........ ...##... P....... ######## ........",
        "",
        "",
    );
    let ledge = Vec2::from_px(230.0, 30.0);
    let route_to = |at| {
        let room = stage.room_id();
        search::route_to(&stage, InRoom { room, at }, &patient())
    };
    let verdict = route_to(ledge);
    let end = replay(&stage, verdict.route().expect("a route")).position() - ledge;
    assert!(
        end.x.abs().px() <= 24.0 && end.y.abs().px() <= 44.0,
        "{end:?}"
    );

    let cellar = Vec2::from_px(100.0, 215.0);
    assert_eq!(route_to(cellar), Verdict::Unreachable);
}

#[test]
fn solves_every_platformer_level_of_the_sample_without_its_clear_run() {
    let game = GameFile::load(&Disk, "../assets/game.toml".as_ref()).expect("the sample");
    let mut solved = 0;
    for path in game.level_paths(&Disk) {
        let stage = Stage::load(Arc::new(Disk), &path, None, &StageOptions::default());
        let stage = stage.expect("a stage");
        if stage.rooms().is_some() {
            // Its second ability lies far from the way that the first seems to open.
            let mut options = patient();
            options.memory = search::Options::default().memory;
            let verdict = search::solve(&stage, &options);
            let end = replay(&stage, verdict.route().expect("a route"));
            assert_eq!(end.status(), Status::Won);
        } else if State::start(&stage).platformer().is_some() {
            route(&stage, &path.display().to_string());
            solved += 1;
        }
    }
    assert!(solved >= 8);
}
