//! The search, where things affect each other.

use jumpline_sim::search::Verdict;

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

#[test]
fn only_fixed_walls_prove_that_a_goal_is_unreachable() {
    let verdict =
        |picture| solve(&scene(picture, "L: lock | d: door, to=#exit").stage(Form::Cells));
    assert_eq!(verdict("##### P.#.G #####"), Verdict::Unreachable);
    assert!(matches!(
        verdict("##### P.L.G #####"),
        Verdict::NoRouteFound(_)
    ));
    assert!(matches!(
        verdict("###### PXd#.G ######"),
        Verdict::NoRouteFound(_)
    ));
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
