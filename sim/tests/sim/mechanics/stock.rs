//! Each stock kind, as it is placed.

use super::scene::{Form, scene};
use crate::level::events;
use jumpline_sim::EventKind;

#[test]
fn the_first_six_play_as_in_a_map_with_no_mark() {
    let legend = "o: coin | C: checkpoint | s: spring | e: enemy";
    scene("PoG ###", legend).expect("30 right", "won=1 coins=1");
    scene("PC.^ ####", legend).expect("20 right, 60", "deaths=1 x=48");
    scene("... ... Ps. ###", legend).expect("6 right, 20", "y<0");
    scene("P.e ###", legend).expect("12 right", "deaths=1");
    scene("P . e #", legend).expect("120", "deaths=0 y=96");
}

#[test]
fn a_key_opens_one_lock() {
    let legend = "k: key | L: lock | r: key, flag=red";
    scene("P.LG ####", legend).expect("60 right", "won=0 x=52");
    scene("PrLG ####", legend).expect("60 right", "won=0 red=1");
    scene("PkLG ####", legend).expect("60 right", "won=1 key=0");
    scene("Pk.L.. ######", legend).expect("18 right", "key=0 vx=240");
    scene("PkL.LG ######", legend).expect("90 right", "x=116 key=0");
}

#[test]
fn the_cells_of_a_lock_are_one_lock() {
    scene("...L. Pk.L. #####", "k: key | L: lock").expect_as(
        Form::Cells,
        "24 right, 12 jump",
        "x=112 y<20 key=0",
    );
}

#[test]
fn a_switch_toggles_a_gate_once_for_each_touch() {
    scene("Ps..gG ######", "s: switch | g: gate")
        .expect("8 right, 100", "switch=1")
        .expect("60 right", "won=1")
        .expect("18 right, 18 left", "switch=0");
}

#[test]
fn a_plate_holds_a_gate_open() {
    let legend = "p: plate | g: gate | c: crate";
    scene("Pp..gG ######", legend)
        .expect("8 right, 9", "switch=1")
        .expect("60 right", "switch=0 x=116");
    scene("c... p.Pg ####", legend).expect("60, 30 right", "switch=1 x=116");
}

#[test]
fn a_crumble_goes_and_comes_back() {
    scene("P c . . #", "c: crumble")
        .expect("29", "y=32")
        .expect("100", "y=128")
        .expect("100, 10 jump", "y<70")
        .expect("160, 8 jump", "y>95");
}

#[test]
fn a_breakable_goes_at_a_bump_or_a_dash() {
    scene(". . b . P #", "b: breakable").expect("40 jump, 5, 20 jump", "y<70");
    scene("P.bG ####", "b: breakable")
        .in_game("tuning.dash = true")
        .expect("60 right", "won=0")
        .expect("4 right, 9 right dash", "won=1");
}

#[test]
fn a_blink_comes_and_goes() {
    scene("P b . #", "b: blink")
        .expect("58", "y=32")
        .expect("100", "y=96");
}

#[test]
fn a_conveyor_carries() {
    scene("P..... cccccc", "c: conveyor").expect("60", "x=112");
}

#[test]
fn ice_is_slippery_and_gives_no_wall_slide() {
    scene("P......... iiiiiiiiii", "i: ice")
        .expect("10 right", "vx<100")
        .expect("40 right, 10", "vx>100");
    let shaft = |wall| "Pw .w .w .w .w .w .w .w".replace('w', wall);
    let game = "tuning.wall_slide = true";
    scene(&shaft("#"), "")
        .in_game(game)
        .expect("25 right", "vy=120");
    scene(&shaft("i"), "i: ice")
        .in_game(game)
        .expect("25 right", "vy>500");
}

#[test]
fn water_can_be_swum() {
    scene("P w w w w w w #", "w: water")
        .expect("60", "vy>0 vy<100")
        .expect("400", "y=224")
        .expect("400, 30 up", "y<190")
        .expect("400, 200 up, 1 up", "y<70");
}

#[test]
fn wind_carries_what_is_inside() {
    scene("Pwww... #######", "w: wind").expect("4 right, 200", "x>139 x<143");
}

#[test]
fn a_refill_is_taken_only_when_it_is_needed() {
    let column = scene("... .r. ... .P. ###", "r: refill").in_game("tuning.air_jumps = 1");
    let stage = column.stage(Form::Cells);
    let is_taken = |lines| {
        events(&stage, lines)
            .iter()
            .any(|it| matches!(it, EventKind::Fired(_)))
    };
    assert!(!is_taken("40 jump"));
    assert!(is_taken("1 jump, 1, 40 jump"));
    column.expect("1 jump, 1, 20 jump, 1, 1 jump", "vy<-500");
}

#[test]
fn an_ability_gives_the_dash_for_good() {
    scene("Pa..^ #####", "a: ability")
        .expect("1 dash", "vx=0")
        .expect("28 right, 60, 1 dash", "deaths=1 vx>600");
}

#[test]
fn a_heart_heals() {
    scene("P^....h. ########", "h: heart")
        .in_game("tuning = { health = 3, knockback_speed = 0 }")
        .expect("20 right", "health=2")
        .expect("50 right", "health=3");
}

#[test]
fn a_walker_turns_at_a_ledge() {
    let legend = "w: walker";
    scene("P...w. ######", legend)
        .expect("80", "deaths=0")
        .expect("110", "deaths=1");
    scene("P...w. ##.###", legend).expect("900", "deaths=0");
}

#[test]
fn a_cannon_fires_shots_that_hurt() {
    scene("P....c ######", "c: cannon")
        .expect("30", "deaths=0")
        .expect("200", "deaths>0");
}

#[test]
fn a_crate_is_pushed_and_stood_on() {
    scene("Pc...# ######", "c: crate")
        .expect("20 right", "vx=120")
        .expect("200 right", "x=116 vx=0");
    scene("P . c #", "c: crate").expect("60", "y=64");
}

#[test]
fn a_door_needs_a_press_and_a_portal_does_not() {
    scene("Pd#X. #####", "d: door, to=#exit")
        .expect("30 right", "x=52")
        .expect("30 right up", "x=52")
        .expect("30 right, 1 up", "x=112");
    scene("Pp#X. #####", "p: portal, to=#exit").expect("30 right", "x>112");
}

#[test]
fn talk_cameras_and_secrets_change_nothing() {
    for kind in ["npc", "camera", "secret"] {
        scene("Pnn... ######", &format!("n: {kind}")).expect("30 right up", "x=136 y=32");
    }
}
