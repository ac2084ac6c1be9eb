//! Blob levels: thrust, winning, losing and their problems.

use std::f64::consts::PI;

use jumpline_level::Severity;
use jumpline_sim::{Death, EventKind, Stage, StageOptions, Status, report};
use serde_json::Value;

use crate::level::{end, events, load, object};

const PLAYER: &str = r#"<property name="player" type="bool" value="true"/>"#;

fn blob(id: u32, [x, y]: [i32; 2], radius: i32, properties: &str) -> String {
    let (x, y, size) = (x - radius, y - radius, 2 * radius);
    format!(
        r#"<object id="{id}" type="blob" x="{x}" y="{y}" width="{size}" height="{size}">
            <properties>{properties}</properties><ellipse/></object>"#
    )
}

fn drifting(vx: i32) -> String {
    format!(r#"<property name="vx" type="float" value="{vx}"/>"#)
}

/// An arena of 3,200 px square.
fn stage(objects: &[String]) -> Stage {
    let level = load(format!(
        r#"<map orientation="orthogonal" width="100" height="100" tilewidth="32" tileheight="32">
            <properties><property name="mode" value="blobs"/></properties>
            <objectgroup>{}</objectgroup></map>"#,
        objects.concat()
    ));
    Stage::new(&level, &StageOptions::default()).expect("the tuning is the default")
}

fn player_and_giant() -> Stage {
    stage(&[
        blob(1, [1600, 1600], 20, PLAYER),
        blob(2, [200, 200], 100, ""),
    ])
}

fn reported(stage: &Stage, lines: &str) -> Vec<Value> {
    let line: Value = serde_json::from_str(&report(&end(stage, lines))).expect("a report is JSON");
    line["blobs"].as_array().cloned().unwrap_or_default()
}

fn total(blobs: &[Value], field: &str) -> f64 {
    blobs.iter().filter_map(|blob| blob[field].as_f64()).sum()
}

#[test]
fn a_report_gives_each_blobs_centre_area_and_momentum() {
    let stage = stage(&[
        blob(7, [100, 200], 10, &(drifting(60) + PLAYER)),
        blob(3, [900, 900], 50, ""),
    ]);
    let blobs = reported(&stage, "2");
    let player = &blobs[1];
    assert_eq!([&player["id"], &player["x"], &player["y"]], [7, 102, 200]);
    assert_eq!([&blobs[0]["player"], &player["player"]], [false, true]);
    let mass = total(&blobs[1..], "mass");
    assert!((mass - PI * 100.0).abs() < 1e-4);
    assert_eq!(
        [total(&blobs, "px"), total(&blobs, "py")],
        [mass * 60.0, 0.0]
    );
}

#[test]
fn thrust_ejects_every_ten_ticks_however_it_is_tapped_and_conserves_exactly() {
    let stage = player_and_giant();
    let mass = total(&reported(&stage, "1"), "mass");
    for (lines, ejected) in [
        ("1 right", 1),
        ("10 up", 1),
        ("11 aim=33", 2),
        ("31 left down", 4),
        ("1 up,1,1 up", 1),
        ("30 left right", 0),
    ] {
        let blobs = reported(&stage, lines);
        assert_eq!(blobs.len(), 2 + ejected, "{lines}");
        assert_eq!(
            ["mass", "px", "py"].map(|field| total(&blobs, field)),
            [mass, 0.0, 0.0]
        );
    }
}

#[test]
fn the_player_goes_the_way_of_the_arrows_or_the_aim() {
    for (lines, signs) in [
        ("1 right", [1, 0]),
        ("1 left up", [-1, -1]),
        ("1 left aim=90", [0, 1]),
    ] {
        let velocity = end(&player_and_giant(), lines).velocity();
        assert_eq!([velocity.x.signum(), velocity.y.signum()], signs, "{lines}");
    }
}

#[test]
fn becoming_the_largest_wins_and_being_absorbed_loses_for_good() {
    let player = blob(1, [500, 500], 20, &(drifting(120) + PLAYER));
    let rival = blob(3, [2000, 2000], 22, "");
    let feast = stage(&[
        player.clone(),
        blob(2, [560, 500], 5, ""),
        blob(4, [620, 500], 15, ""),
        rival,
    ]);
    assert_eq!(events(&feast, "200"), [EventKind::Absorbed, EventKind::Won]);

    let doom = stage(&[player, blob(2, [600, 500], 40, "")]);
    assert_eq!(end(&doom, "200").status(), Status::Dead);
    assert_eq!(events(&doom, "400"), [EventKind::Died(Death::Absorbed)]);
}

#[test]
fn solids_are_walls() {
    let wall = object(3, "solid", [600, 0, 32, 1000], &[]);
    let stage = stage(&[
        blob(1, [500, 500], 20, &(drifting(120) + PLAYER)),
        blob(2, [2000, 2000], 99, ""),
        wall,
    ]);
    assert_eq!(end(&stage, "100").velocity().speed(), [-120.0, 0.0]);
}

#[test]
fn problems_name_what_keeps_a_level_from_being_played() {
    let [player, food, rival] = [(1, 20, PLAYER), (2, 15, ""), (3, 22, "")]
        .map(|(id, radius, rest)| blob(id, [id as i32 * 200, 200], radius, rest));
    let fair = |extra: String| vec![player.clone(), food.clone(), rival.clone(), extra];
    assert_eq!(stage(&fair(String::new())).problems(), []);
    for (objects, severity, words) in [
        (vec![food.clone()], Severity::Error, "no player"),
        (
            fair(blob(4, [900, 900], 9, PLAYER)),
            Severity::Error,
            "Blob 4 is a second player",
        ),
        (
            vec![player.clone(), rival.clone()],
            Severity::Warning,
            "not enough mass",
        ),
        (
            vec![player.clone(), food.clone()],
            Severity::Warning,
            "wins at once",
        ),
        (
            fair(blob(4, [900, 900], 0, "")),
            Severity::Warning,
            "no size",
        ),
        (
            fair(blob(4, [-90, 900], 9, "")),
            Severity::Warning,
            "outside the map",
        ),
    ] {
        let stage = stage(&objects);
        let [problem] = stage.problems() else {
            panic!("{words}: {:?}", stage.problems())
        };
        assert!(
            problem.severity == severity && problem.message.contains(words),
            "{problem}"
        );
        end(&stage, "30 up");
    }
    let stage = stage(&fair(blob(4, [900, 900], 9, &drifting(i32::MAX))));
    let mut problems = stage.level().problems().iter();
    assert!(problems.any(|problem| problem.message.contains("`vx`")));
    end(&stage, "30 up");
}

#[test]
fn blobs_that_share_an_id_stay_apart() {
    let stage = stage(&[
        blob(5, [200, 200], 20, PLAYER),
        blob(5, [900, 900], 50, ""),
        blob(0, [500, 500], 9, ""),
    ]);
    let ids: Vec<_> = reported(&stage, "1 up")
        .iter()
        .map(|blob| blob["id"].clone())
        .collect();
    assert_eq!(ids, [5, 6, 7, 8]);
}
