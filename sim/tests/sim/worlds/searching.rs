//! Routes, proofs, softlocks and skips that take in several rooms.

use jumpline_sim::search::{self, Verdict};
use jumpline_sim::{Recording, Stage, Status, replay};

use super::drawing::{Drawing, row, world};
use crate::mechanics::scene::Form;
use crate::search::cases::maze;
use crate::search::support::{check, patient, route, solve};

const LEGEND: &str = "k: key | L: lock | s: switch | g: gate | p: plate | c: crate | o: coin | C: checkpoint | H: ladder";

fn stage(level: Drawing) -> Stage {
    level.stage(Form::Cells)
}

#[test]
fn generated_worlds_with_keys_and_backtracking_are_solved() {
    for seed in 0..4 {
        route(
            &maze::stage(maze::files(seed, 9, 2)),
            &format!("seed {seed}"),
        );
    }
}

#[test]
#[ignore = "too slow unless optimised"]
fn large_generated_worlds_are_solved_and_have_no_findings() {
    for seed in 0..20 {
        let stage = maze::stage(maze::files(seed, 40, 8));
        let mut options = patient();
        (options.memory, options.threads) = (256 << 20, 2);
        let report = search::check(&stage, &options, |_| {});
        let route = report
            .verdict
            .route()
            .unwrap_or_else(|| panic!("seed {seed}: {}", report.verdict));
        assert_eq!(replay(&stage, route).status(), Status::Won, "seed {seed}");
        assert_eq!(report.problems(), [], "seed {seed}");
        assert_eq!(report.caveat(), None, "seed {seed}");
    }
}

#[test]
fn a_route_goes_through_doors_and_rooms_that_overlap() {
    let rooms = [
        ([0, 0], "#### PdL. ####"),
        ([1, 0], "### Xke ###"),
        ([4, 0], "### ..G ###"),
        ([90_000, -70_000], "### .P. ###"),
    ];
    let legend = format!("{LEGEND} | d: door, to=b.tmx#exit | e: door, to=a.tmx#d");
    let files = world(&rooms, &legend).files(Form::Rectangles);
    let files =
        super::drawing::edited(&files, "a.tmx", r#"type="door""#, r#"type="door" name="d""#);
    route(
        &super::drawing::load(files, &crate::level::classic()),
        "the key is behind a door",
    );
}

#[test]
fn each_room_s_own_puzzle_is_solved_though_leaving_undoes_it() {
    let switched = "######## ..s..g.. ########";
    let level = row(
        &format!("## P. ## / {switched} / {switched} / {switched} / ## .G ##"),
        LEGEND,
    );
    route(
        &stage(level.in_game("flag.switch.lasts = \"room\"")),
        "switches",
    );
    let pushed = "########## .......### .......### ..c....g.. #####p#### ##########";
    let [first, last] = ["P.", ".G"].map(|it| format!("## ## ## {it} ## ##"));
    route(
        &stage(row(
            &format!("{first} / {pushed} / {pushed} / {last}"),
            LEGEND,
        )),
        "crates",
    );
}

#[test]
fn walls_and_wiring_prove_a_goal_unreachable_across_rooms() {
    for pictures in [
        "### P.. ### / ### #.G ###",
        "### P.. ### / ### ... ### / ### .#G ###",
    ] {
        assert_eq!(
            solve(&stage(row(pictures, LEGEND))),
            Verdict::Unreachable,
            "{pictures}"
        );
    }
    let apart = world(&[([0, 0], "P. ##"), ([3, 0], ".G ##")], LEGEND);
    assert_eq!(solve(&stage(apart)), Verdict::Unreachable);
    let locked = solve(&stage(row(
        "### P.. ### / ### L.. ### / ### k.G ###",
        LEGEND,
    )));
    let is_named = |why: &str| why.contains("in b.tmx") && why.contains("in c.tmx");
    assert!(
        matches!(&locked, Verdict::LockedOut(why) if is_named(why)),
        "{locked}"
    );
}

#[test]
fn a_sky_that_runs_through_another_room_is_still_open() {
    let rock = ["#####"; 8].join(" ");
    let level = world(&[([0, 0], "P#G ###"), ([-1, -9], &rock)], LEGEND);
    route(&stage(level.clone()), "over the wall");
    let heavy = level.in_game("tuning.jump_speed = 60");
    let verdict = solve(&super::drawing::load(
        heavy.files(Form::Cells),
        &Default::default(),
    ));
    assert!(matches!(verdict, Verdict::NoRouteFound(_)), "{verdict}");
}

#[test]
fn a_key_spent_in_the_wrong_room_is_a_softlock_in_that_room() {
    let level = stage(row(
        "#### .L.. #### / #### .Pk. #### / #### .L.G ####",
        LEGEND,
    ));
    let report = check(&level);
    let [softlock] = &report.softlocks[..] else {
        panic!("{:?}", report.softlocks);
    };
    let end = Recording::of(&level, &softlock.route).last().clone();
    assert_eq!((softlock.room, softlock.feet), (end.room(), end.position()));
    assert!(
        softlock.is_proved && softlock.room.index() == 0,
        "{softlock:?}"
    );
    assert!(
        softlock.cause.contains("the lock at (48, 48) in a.tmx"),
        "{}",
        softlock.cause
    );
    assert_eq!(report.problems()[0].room, Some(softlock.room));
}

#[test]
fn a_drop_into_a_room_with_no_way_back_is_found_and_a_ladder_cures_it() {
    let level = |top: &str, shaft: &str| {
        let shaft = [shaft; 6].join(" ") + " ###";
        stage(world(&[([0, 0], top), ([2, 3], &shaft)], LEGEND))
    };
    let report = check(&level("....... P.....G ###.###", "#.#"));
    assert!(
        matches!(&report.reach.traps[..], [trap] if trap.room.index() == 1 && trap.at.max.y.px() == 192.0)
    );
    assert_eq!(report.softlocks[0].room.index(), 1);
    assert_eq!(
        check(&level("....... P.....G ###H###", "#H#")).problems(),
        []
    );
}

#[test]
fn a_crate_that_leaving_puts_back_is_no_softlock() {
    let puzzle = "########## ........## ........## .#.c....g. ######p### ##########";
    let level = |start: &str| {
        stage(row(
            &format!("{start} / {puzzle} / ## ## ## .G ## ##"),
            LEGEND,
        ))
    };
    assert_eq!(check(&level("## .. .. P. ## ##")).problems(), []);
    let shut_in = puzzle
        .replace(".#.c", "##Pc")
        .replace(" ........", " #.......");
    let report = check(&stage(row(
        &format!("{shut_in} / ## ## ## .G ## ##"),
        LEGEND,
    )));
    assert!(
        report.softlocks.iter().any(|it| it.cause.contains("crate")),
        "{:?}",
        report.softlocks
    );
}

/// Five keys that can be had in any mix, among ten checkpoints, and then a pit that only dying leads out of.
fn many_checkpoints(pit: &str) -> Stage {
    let sky = "......... ".repeat(2);
    let keyed = |key| format!("{sky} ....{key}.... ......... .C..#..C. #########");
    let keyed = Vec::from_iter(('1'..='5').map(keyed)).join(" / ");
    let shaft = "#...#### ".repeat(7);
    let end = format!("........ ........ ........ ......o. ......LG {shaft} #{pit}#### ########");
    let keys = ('1'..='5').map(|key| format!("{key}: key, flag=key{key} | "));
    let legend = String::from_iter(keys)
        + "C: checkpoint | o: coin | ^: hazard | L: gate, when=not (key1 and key2 and key3 and key4 and key5)";
    stage(row(
        &format!(".. .. .. .. P. ## / {keyed} / {end}"),
        &legend,
    ))
}

fn check_within(stage: &Stage, memory: usize) -> search::Report {
    let mut options = patient();
    options.memory = memory;
    search::check(stage, &options, |_| {})
}

#[test]
fn more_checkpoints_than_can_be_mapped_apart_hide_no_softlock_and_no_coin() {
    let sound = check_within(&many_checkpoints("..^"), 16 << 20);
    assert_eq!((sound.problems(), sound.caveat()), (vec![], None));
    let report = check_within(&many_checkpoints("C.^"), 16 << 20);
    assert!(!report.reach.is_cut_short && report.reach.coins_missed.is_empty());
    let rooms = Vec::from_iter(report.softlocks.iter().map(|it| it.room.index()));
    assert_eq!(rooms, [6], "{:?}", report.problems());
}

#[test]
fn a_map_that_memory_did_not_suffice_for_says_so() {
    let report = check_within(&many_checkpoints("..^"), 2 << 20);
    assert!(report.verdict.route().is_some(), "{}", report.verdict);
    assert!(report.caveat().is_some() && report.reach.resolution.is_none());
}

#[test]
fn a_skip_a_missed_coin_and_the_reach_are_given_by_room() {
    let level = row(
        "... ... ... P.. ### / .r. ... ... ... ### / #o# ### ... ..G ###",
        "r: key, required=true | o: coin",
    );
    let level = level.stage(Form::Rectangles);
    let report = check(&level);
    let [skip] = &report.skips[..] else {
        panic!("{:?}", report.skips);
    };
    assert_eq!(
        (skip.source.room().index(), skip.position.px(), skip.id),
        (1, [48.0, 16.0], Some(3))
    );
    assert_eq!(replay(&level, &skip.route).status(), Status::Won);
    let missed = Vec::from_iter(
        report
            .reach
            .coins_missed
            .iter()
            .map(|it| (it.room.index(), it.at.px())),
    );
    assert_eq!(missed, [(2, [48.0, 16.0])]);
    for room in level.each_room() {
        let mut floors = report
            .reach
            .surfaces
            .iter()
            .filter(|it| it.room == room.room_id());
        assert!(floors.any(|it| it.left.x.px() <= 0.0 && it.left.y.px() == 128.0));
    }
}
