//! What a check tells of a level with state: softlocks and their causes, tiers of reach, and steps.

use jumpline_sim::search::{self, Report};
use jumpline_sim::{Recording, Stage};

use super::scene::{Form, scene};
use crate::level::run;
use crate::search::support::{check, patient};

const LEGEND: &str = "u: plate, hold_time=1, vanish_after=0.1 \
    | n: switch, set=n += 1 | 3: goal, needs=n = 1 | m: solid, path=0 -224, holds=on, move_when=on \
    | k: key | L: lock | r: key, flag=red | R: lock, flag=red | s: switch | g: gate \
    | p: plate | c: crate | C: checkpoint | o: coin | 2: , role=solid, when=coins < 2 \
    | a: ability | b: breakable | t: , set=shut = 1 | T: , role=solid, when=shut \
    | w: cannon, emit_angle=180, emit_every=2.5";

fn stage(picture: &str) -> Stage {
    scene(picture, LEGEND).stage(Form::Cells)
}

fn causes(report: &Report) -> Vec<&str> {
    assert_eq!(report.verdict.name(), "solved");
    assert!(!report.reach.is_cut_short);
    report.softlocks.iter().map(|it| &*it.cause).collect()
}

/// Each is a level with one softlock, the words of its cause, and the change that mends it.
const FAULTS: [(&str, &str, [&str; 2]); 6] = [
    (
        "########## .L..kP.L.G ##########",
        "spends the key on the lock at (48, 48) can never finish",
        [".L..k", "kL..k"],
    ),
    (
        "######### k.P...### ###.##### ###.##### ###.##### ###...L.G #########",
        "cannot get to the key at (16, 48), which sets `key` for the lock at (208, 176)",
        ["###...L", "##^...L"],
    ),
    (
        "######### o.Po..### ###.##### ###.##### ###.##### ###...2.G #########",
        "cannot get to the coin at",
        ["###...2", "##^...2"],
    ),
    (
        "######### t...P.T.G #########",
        "uses the shut trigger at (16, 48) can never finish",
        ["t...P", "....P"],
    ),
    (
        "######### P.u..g..G #########",
        "lets the time of the plate at (80, 48) run out",
        ["P.u", "^Pu"],
    ),
    (
        "######### n.P.....3 #########",
        "brings `n` to 2 can never finish",
        [".3", "G."],
    ),
];

#[test]
fn a_softlock_has_a_real_route_and_a_cause_and_its_mended_twin_has_none() {
    for (picture, words, [fault, cure]) in FAULTS {
        let level = stage(picture);
        let report = check(&level);
        let [cause] = causes(&report)[..] else {
            panic!("{picture}: {:?}", causes(&report));
        };
        assert!(cause.contains(words), "{picture}: {cause}");
        let end = Recording::of(&level, &report.softlocks[0].route)
            .last()
            .position();
        assert_eq!(end, report.softlocks[0].feet, "{picture}");

        let mended = picture.replace(fault, cure);
        assert_eq!(causes(&check(&stage(&mended))), [""; 0], "{mended}");
    }
}

#[test]
fn a_death_that_leads_back_to_the_same_place_is_no_way_out() {
    let report = check(&stage(
        "######### k.P...### ###.##### ###.##### ###.##### ##^.C.L.G #########",
    ));
    let [cause] = causes(&report)[..] else {
        panic!("{:?}", causes(&report));
    };
    assert!(
        cause.contains("reaches the checkpoint") && cause.contains("Dying only leads back"),
        "{cause}"
    );
}

#[test]
fn a_crate_that_misses_its_plate_is_blamed_on_that_plate() {
    let report = check(&stage(
        "############# #.........#.. #.........#.. #P.c..p...g.G #############",
    ));
    assert!(
        causes(&report)
            .iter()
            .all(|it| it.contains("the plate at (208, 112)")),
        "{:?}",
        causes(&report)
    );
    assert!(!report.softlocks.is_empty());
}

#[test]
fn the_reach_is_told_by_what_the_player_must_have_first() {
    let report = check(&stage("############### r.P..R..a..b..G ###############"));
    let tiers = Vec::from_iter(report.reach.tiers.iter().map(|tier| {
        let right = tier
            .surfaces
            .iter()
            .map(|it| it.right.x.px())
            .fold(0.0, f64::max);
        (
            &*tier.label,
            tier.flag.as_ref().map(|it| it.name()),
            (right / 32.0) as u32,
        )
    }));
    let [
        ("From the start", None, 5..=6),
        ("After the red key", Some("red"), 8..=12),
        ("After the dash", None, 14..),
    ] = tiers[..]
    else {
        panic!("{tiers:?}");
    };
    assert_eq!(check(&stage("P...G #####")).reach.tiers, []);
}

#[test]
fn a_route_is_told_in_steps() {
    let level = stage("########### r.Poo.sgR.G ###########");
    let texts = |run| Vec::from_iter(search::steps(&level, &run).into_iter().map(|it| it.text));
    assert_eq!(
        texts(run("20 left, 200 right")),
        [
            "Take the red key at (16, 48)",
            "Take the coin at (112, 48), and 1 more",
            "Use the switch at (208, 48)",
            "Open the red lock at (272, 48)",
            "Reach the goal at (336, 48)",
        ]
    );
    let steps = search::steps(&stage("P.^.G #####"), &run("20 right, 60"));
    assert_eq!(
        steps.last().map(|it| &*it.text),
        Some("Die, and come back at (16, 32)")
    );
}

#[test]
fn the_map_goes_down_a_tunnel_that_must_be_timed() {
    let picture = "####################### P....................w# ######.#####.#####.#### ##################.o..# #######################";
    let report = check(&stage(picture));
    assert_eq!(
        (report.reach.coins, report.reach.coins_missed),
        (1, Vec::new())
    );
}

#[test]
fn the_findings_are_the_same_on_any_number_of_threads() {
    let row = format!(".L..kP{}s..g{}L.G", ".".repeat(30), ".".repeat(40));
    let wall = "#".repeat(row.len());
    let level = stage(&format!(
        "{wall} {} {row} {wall}",
        row.replace(['k', 'P', 's', 'G'], ".")
    ));
    let alone = check(&level);
    assert_eq!(causes(&alone).len(), 1);
    for threads in [2, 5] {
        let mut options = patient();
        options.threads = threads;
        assert_eq!(search::check(&level, &options, |_| {}), alone);
    }
}

#[test]
fn a_crate_that_has_fallen_out_of_the_map_is_no_floor() {
    scene("P.c.. ###.#", LEGEND).expect("29 right, 60, 8 right, 100", "deaths=1");
}

#[test]
fn a_lift_that_is_left_out_of_reach_is_a_softlock() {
    let report = check(&stage(
        "......G ...#### ...#### ...#### ...#### ...#### ...#### P..#### ##m#### #######",
    ));
    assert!(
        matches!(causes(&report)[..], [cause, ..] if cause.contains("platform")),
        "{:?}",
        causes(&report)
    );
}

#[test]
fn a_level_that_takes_a_death_to_win_says_so() {
    let picture = "####### G.L.P.# #####.# #####.# #####.# #####.# ###^k.# #######";
    let verdict = check(&stage(picture)).verdict;
    assert!(
        verdict.attempt().is_some_and(|it| it.wins_by_dying),
        "{verdict}"
    );
}
