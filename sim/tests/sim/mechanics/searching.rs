//! The search, where things affect each other.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use jumpline_sim::search::{self, Options, Phase, Verdict};

use super::scene::{Form, misses, scene};
use crate::search::support::{check, route, solve};

#[test]
fn a_route_is_found_through_each_mechanic() {
    for (picture, legend) in [
        ("########### k.....P..LG ###########", "k: key | L: lock"),
        (
            "########### r.B..PbR.RG ###########",
            "r: , set=r = 2, vanish_after=0 | R: lock, flag=r | b: key, flag=b | B: lock, flag=b",
        ),
        (
            "######### s...P..gG #########",
            "s: switch, on=use | g: gate",
        ),
        (
            "######### oo..P..gG #########",
            "o: coin | g: , role=solid, when=coins < 2",
        ),
        (
            "######### .p.cP..gG #########",
            "p: plate | c: crate | g: gate",
        ),
        ("######### a..P...bG #########", "a: ability | b: breakable"),
        ("####### P.d#X.G #######", "d: door, to=#exit"),
        (
            "######## P..b.b.G ########",
            "b: blink, cycle=4, cycle_on=3",
        ),
        ("..G ... #w# #w# #w# #w# #w# Pw# ###", "w: water"),
        ("P..............G #....c....c....#", "c: crumble"),
        (
            "P..............G #m.............#",
            "m: solid, path=384 0, holds=on, move_when=on",
        ),
        (
            "G........ #........ ......... c.w.....P #########",
            "c: cannon, emit_angle=0 | w: walker",
        ),
    ] {
        route(&scene(picture, legend).stage(Form::Cells), picture);
    }
}

const WIRED: &str = "k: key | L: lock | r: key, flag=red | R: lock, flag=red | s: switch | g: gate \
    | p: plate | o: coin | 3: , role=solid, when=coins < 3 | d: door, to=#exit \
    | D: door, to=#exit, needs=key | W: goal, needs=key | +: , set=key += 1 | b: blink";

/// The verdict on a corridor.
fn verdict(row: &str) -> Verdict {
    let wall = "#".repeat(row.len());
    solve(&scene(&format!("{wall} {row} {wall}"), WIRED).stage(Form::Cells))
}

#[test]
fn walls_prove_that_a_goal_is_unreachable_unless_a_to_leads_past_them() {
    assert_eq!(verdict("P.#.G"), Verdict::Unreachable);
    assert_eq!(verdict("PXd#.G"), Verdict::Unreachable);
    assert_eq!(verdict("P.d#X.G").name(), "solved");
}

#[test]
fn the_wiring_proves_that_a_goal_is_unreachable_and_says_why() {
    for (row, why) in [
        ("P.L.G", "Nothing in the level sets `key`"),
        (
            "P.L.k.G",
            "The key at (144, 48) would set `key`, but is behind the lock itself",
        ),
        (
            "k.R.P.L.r.G",
            "is behind the red lock at (80, 48), which needs `red`",
        ),
        ("k#P.L.G", "is walled in"),
        ("k.P.L.L.G", "not enough of `key` for every lock"),
        ("P.g.s.G", "the gate at (80, 48), which depends on `switch`"),
        ("oo.P.3.o.G", "The coin at (240, 48) would set `coins`"),
        ("oo.P.3.G", "brings `coins` only to 2"),
        ("P.D#X.k.G", "the door at (80, 48), which needs `key`"),
        ("P.W", "The goal at (80, 48) needs `key`"),
    ] {
        let verdict = verdict(row);
        assert_eq!(verdict.name(), "unreachable", "{row}");
        assert!(verdict.to_string().contains(why), "{row}: {verdict}");
    }
}

#[test]
fn a_gate_that_might_open_proves_nothing() {
    for row in [
        "p.P....g.G",
        "^k^P.L.G",
        "k^.P.D#X.G",
        "+^P.L.L.L.G",
        "s^P.g.G",
        "P^.b.G",
    ] {
        assert_eq!(verdict(row).name(), "no_route_found", "{row}");
    }
}

#[test]
fn a_checkpoint_past_a_key_is_not_blamed() {
    let level = scene(
        "######### Pk.oC.LoG #########",
        "k: key | C: checkpoint | L: lock | o: coin",
    );
    let report = check(&level.stage(Form::Cells));
    assert!(report.verdict.route().is_some());
    assert_eq!(report.problems(), []);
}

#[test]
fn a_win_without_a_required_thing_is_a_skip() {
    let stage = |picture| scene(picture, "k: key, required=true").stage(Form::Rectangles);
    assert_eq!(check(&stage("##### P.k.G #####")).skips, []);

    let open = stage("..... ..... P.k.G #####");
    let [skip] = &check(&open).skips[..] else {
        panic!("there is one skip");
    };
    assert_eq!(skip.id, Some(25));
    let missed = misses(&open, &skip.route.to_string(), "won=1 key=0");
    assert_eq!(missed, [""; 0]);
}

#[test]
fn a_skip_is_found_though_no_time_is_left_for_the_map() {
    let stage = scene("..... ..... P.k.G #####", "k: key, required=true").stage(Form::Rectangles);
    let (is_out_of_time, mut options) = (AtomicBool::new(false), Options::default());
    (options.budget, options.cancel) = (Duration::MAX, Some(&is_out_of_time));
    let report = search::check(&stage, &options, |report| {
        is_out_of_time.store(report.phase >= Phase::Mapping, Ordering::Relaxed);
    });
    assert!(report.reach.is_cut_short);
    assert_eq!(report.skips.len(), 1);
}
