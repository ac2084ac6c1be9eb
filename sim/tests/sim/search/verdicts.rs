//! Each verdict says no more than is known.

use std::sync::Arc;

use jumpline_level::Severity;
use jumpline_level::files::Memory;
use jumpline_level::level::Level;
use jumpline_sim::search::{self, ClearRun, Limit, Verdict};
use jumpline_sim::{Stage, replay};

use super::support::{check, drawn, object_map, patient, rect, route, solve, spawn, tuned};
use crate::level::{classic, mover, run, tmx};

#[test]
fn a_goal_that_solids_and_edges_seal_is_unreachable() {
    let pictures = [
        "........ ...###.. P..#G#.. ########",
        "........ .....### P....#.G ########",
        "P....... ######## .......G ........",
        "P....... ######## .......# ......#G",
        "###..... #P#....G ######## ........",
        "P....... ##...### ##...#G# .....#.#",
    ];
    for picture in pictures {
        let stage = drawn(picture, "", "air_jumps=3 dash=true");
        assert_eq!(solve(&stage), Verdict::Unreachable, "{picture}");
    }
}

/// A room in the corner of the map, with `wall` for its left side.
fn room(wall: &str) -> Stage {
    let objects = [
        spawn([40.0, 288.0]),
        rect("solid", [0.0, 288.0, 640.0, 32.0]),
        rect("solid", [400.0, 100.0, 240.0, 1.0]),
        rect("goal", [600.0, 256.0, 32.0, 32.0]),
    ];
    tuned(&object_map([20, 10], 32, &(objects.concat() + wall)), "")
}

#[test]
fn thin_walls_slants_and_slits_narrower_than_the_player_seal_too() {
    let walls = [
        rect("solid", [403.3, 100.0, 0.5, 188.0]),
        rect("solid", [400.0, 100.0, 16.0, 159.0]),
        r#"<object type="solid" x="410" y="100"><polyline points="0,0 -150,188"/></object>"#.into(),
    ];
    for wall in walls {
        assert_eq!(solve(&room(&wall)), Verdict::Unreachable, "{wall}");
    }
    route(
        &room(&rect("solid", [400.0, 100.0, 16.0, 156.0])),
        "a door of the player's height",
    );
}

#[test]
fn only_fixed_solids_prove_anything() {
    let too_high = "....#... ....#... ....#... ....#... ....#... P...#..G ########";
    let boxed = ".....### P......G ########";
    let levels = [
        (too_high, String::new()),
        (".....### P....^.G ########", String::new()),
        (boxed, mover("solid", [160, 32, 32, 32], [8, 0], 5)),
    ];
    for (picture, objects) in levels {
        let verdict = solve(&drawn(picture, &objects, "preset=classic"));
        assert_eq!(verdict.name(), "no_route_found", "{picture}");
    }
}

#[test]
fn a_checkpoint_that_reaches_through_the_wall_breaks_the_seal() {
    let wall = rect("solid", [400.0, 100.0, 16.0, 188.0]);
    let checkpoint = rect("checkpoint", [380.0, 256.0, 160.0, 32.0]);
    assert_eq!(solve(&room(&(wall + &checkpoint))).name(), "no_route_found");
}

#[test]
fn no_route_comes_with_the_closest_approach() {
    let picture = "................ ................ P..............G ###..........###";
    let stage = drawn(picture, "", "preset=classic");
    let verdict = solve(&stage);
    let attempt = verdict.attempt().expect("no route");
    assert_ne!(attempt.limit, Limit::Time);
    assert_eq!(attempt.resolution.px(), 2.0);
    assert_eq!(replay(&stage, &attempt.run).position(), attempt.closest);
    assert!(
        (240.0..340.0).contains(&attempt.closest.x.px()),
        "{verdict}"
    );
    assert!(verdict.to_string().contains("2 px"), "{verdict}");
}

#[test]
fn a_level_with_no_goal_is_still_mapped() {
    let report = check(&drawn("o... .... .... .... .... .... P..o ####", "", ""));
    assert_eq!(report.verdict, Verdict::NoGoal);
    assert_eq!(report.reach.surfaces.len(), 1);
    assert_eq!(report.reach.coins_missed.len(), 1);
    assert_eq!(report.reach.traps, []);
}

#[test]
fn a_known_run_is_taken_only_if_it_wins_and_only_up_to_the_win() {
    let stage = drawn("........ ........ P......G ########", "", "preset=classic");
    let mut options = patient();
    options.known_runs = vec![run("10 right"), run("7,500 right")];
    let verdict = search::solve(&stage, &options);
    assert_eq!(verdict.route(), Some(&run("7,50 right")));
}

#[test]
fn each_checkpoint_gets_a_verdict_of_its_own() {
    let picture = "P.C....G ####.### ####.### ####.### ####.### ####C### ########";
    let report = check(&drawn(picture, "", ""));
    let verdicts: Vec<_> = report
        .checkpoints
        .iter()
        .map(|from| from.verdict.name())
        .collect();
    assert_eq!(verdicts, ["solved", "no_route_found"]);
    let names_it =
        |problem: &jumpline_level::Problem| problem.message.contains("checkpoint at (144, 192)");
    assert!(report.problems().iter().any(names_it));
}

#[test]
fn a_clear_run_says_where_and_how_it_ends() {
    let beside = |run: Option<&str>| {
        let map = tmx("...... P.^..G ######", "");
        let files = [("a.tmx", Some(&*map)), ("a.run", run)];
        let files = Memory::from_iter(
            files
                .into_iter()
                .filter_map(|(name, text)| Some((name, text?))),
        );
        let level = Level::load(Arc::new(files), "a.tmx".as_ref(), None)?;
        ClearRun::beside(&Stage::new(&level, &classic())?)
    };
    let problem = |run| {
        beside(Some(run))
            .expect("well formed")
            .expect("there")
            .problem()
    };
    assert!(beside(None).expect("no error").is_none());
    assert_eq!(problem("35 right jump\n30"), None);
    let broken = problem("60 right").expect("it dies");
    assert_eq!(broken.severity, Severity::Error);
    assert!(
        broken.message.contains("hazard at (56, 64), on tick 10"),
        "{broken}"
    );
    assert!(problem("2 right").is_some_and(|p| p.message.contains("runs out")));
    let malformed = beside(Some("2 right\n3 sideways")).expect_err("a bad key");
    assert!(malformed.to_string().contains("a.run:2"), "{malformed}");
}
