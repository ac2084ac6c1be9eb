//! Each part, on things of no kind, and parts together.

use super::scene::{Form, misses, scene};

#[test]
fn presence_follows_a_condition() {
    let legend =
        "a: , set=n += 1, vanish_after=0 | s: , role=solid, when=n < 2 and not (coins or n = 7)";
    scene("Pa.sG #####", legend).expect("60 right", "won=0");
    scene("PaasG #####", legend).expect("60 right", "won=1");
}

#[test]
fn presence_on_a_layer_covers_all_that_is_in_it() {
    let level = scene("P.#G ####", "").in_game("flag.open.start = 1");
    let tmx = level.tmx(Form::Cells);
    let when = r#"<properties><property name="when" value="not open"/></properties>"#;
    let on_layer = tmx.replace("<data", &format!("{when}<data"));
    let on_group = (tmx.replace("<layer", &format!("<group>{when}<layer")))
        .replace("</layer>", "</layer></group>");
    assert_eq!(misses(&level.stage_of(tmx), "10", "y=32"), [""; 0]);
    for tmx in [on_layer, on_group] {
        assert_eq!(misses(&level.stage_of(tmx), "10", "y>40"), [""; 0]);
    }
}

#[test]
fn a_cycle_has_a_phase() {
    scene("P h #", "h: , role=one_way, cycle=2, cycle_on=1, phase=0.5")
        .expect("28", "y=32")
        .expect("55", "y=64");
}

#[test]
fn a_thing_fires_on_its_cues_alone() {
    let runs = [
        ("stand", "P t #", "5"),
        ("stomp", "P . t #", "40"),
        ("bump", "t . P #", "20 jump"),
        ("dash", "P.t ###", "9 right dash"),
        ("use", "Pt ##", "9 right, 1 up"),
    ];
    for (on, ..) in runs {
        for (cue, picture, lines) in runs {
            let fires = cue == on || (on, cue) == ("stand", "stomp");
            scene(picture, &format!("t: , role=solid, on={on}, set=n += 1"))
                .in_game("tuning.dash = true")
                .expect(lines, &format!("n={}", u8::from(fires)));
        }
    }
}

#[test]
fn a_thing_fires_as_soon_as_its_need_is_met_and_once_for_each_contact() {
    scene(
        "P.. tt# ###",
        "t: , role=solid, needs=coins, set=n += 1, joined=true",
    )
    .expect("60", "n=0");
    scene(
        "Po tt",
        "o: coin | t: , role=solid, needs=coins, set=n += 1, joined=true",
    )
    .expect_as(Form::Cells, "30 right", "n=1")
    .expect_as(Form::Cells, "30 right, 60 jump", "n=2");
}

#[test]
fn things_fire_in_the_order_met() {
    let legend = "a: , set=n = 2 | b: , set=n += 3; toggle t";
    let fast = "tuning.run_speed = 10000";
    scene("Pab... ######", legend)
        .in_game(fast)
        .expect("1 right", "n=5 t=1");
    scene("...abP ######", legend)
        .in_game(fast)
        .expect("1 left", "n=2 t=1");
}

#[test]
fn a_flag_is_never_below_zero() {
    scene("Pab. ####", "a: , set=n -= 5 | b: , set=n += 1").expect("20 right", "n=1");
}

#[test]
fn a_hold_lingers() {
    scene("Pp.... ######", "p: , holds=on, hold_time=1")
        .expect("16 right, 50", "on=1")
        .expect("16 right, 65", "on=0");
}

#[test]
fn any_thing_can_make_progress() {
    let legend =
        "a: , coins=5 | b: , checkpoint=true | c: , role=solid, win=true, needs=coins >= 5";
    scene("Pa.c ####", legend).expect("40 right", "won=1 coins=5");
    scene("P..c ####", legend).expect("40 right", "won=0");
    scene("Pb.^ ####", legend).expect("20 right, 60", "x=48");
}

#[test]
fn damage_knocks_back_and_then_spares_the_player_for_a_while() {
    let game = "tuning = { health = 5, invulnerable_time = 1 }";
    scene("...P.d. #######", "d: , damage=2")
        .in_game(game)
        .expect("11 right", "health=3 vx<0 vy<0");
    scene("P d #", "d: , damage=2")
        .in_game("tuning = { health = 5, invulnerable_time = 1, knockback_speed = 0 }")
        .expect("59", "health=3")
        .expect("70", "health=1")
        .expect("125", "deaths=1")
        .expect("151", "deaths=1 health=5");
    scene("P .", "").in_game(game).expect("30", "deaths=1");
}

#[test]
fn a_hazard_spares_a_player_who_moves_its_way() {
    scene("P.d.. #####", "d: hazard, facing=right")
        .expect("40 right", "deaths=0")
        .expect("40 right, 20 left", "deaths=1");
}

#[test]
fn a_stomp_defeats_an_enemy_and_is_counted() {
    scene(
        "P. .. eg ##",
        "e: , damage=1, stompable=true | g: , win=true, needs=enemies = 0",
    )
    .expect("120, 10 right", "deaths=0 won=1");
    scene("e.Pg ####", "e: enemy | g: , win=true, needs=enemies = 0").expect("10 right", "won=0");
}

#[test]
fn a_launch_sets_the_velocity() {
    scene("Pl........ ##########", "l: , launch_x=600, launch_y=-300")
        .expect("2 right", "vx=600 vy=-300")
        .expect("12 right", "vx=600");
}

#[test]
fn grants_add_up() {
    scene(
        "Pgg..... ########",
        "g: , grant=run_speed += 60, vanish_after=0",
    )
    .expect("20 right", "vx=360");
}

#[test]
fn a_to_keeps_the_speed_and_does_not_bounce_the_player_back() {
    scene("P. .X p. ## ##", "p: , to=#exit").expect("13", "x=48 vy>300");
    let both_ways = scene("Pa#.b.. #######", "a: , to=#b | b: , to=#a");
    let tmx = both_ways.tmx(Form::Rectangles);
    let named = tmx
        .replace(r#"id="3" "#, r#"id="3" name="a" "#)
        .replace(r#"id="9" "#, r#"id="9" name="b" "#);
    let stage = both_ways.stage_of(named);
    assert_eq!(misses(&stage, "2 right, 60", "x=144"), [""; 0]);
    assert_eq!(misses(&stage, "12 right, 4 left", "x<64"), [""; 0]);
}

#[test]
fn a_tune_lasts_only_while_in_contact() {
    scene("Pzz..... ########", "z: , tune=run_speed *= 0.5")
        .expect("20 right", "vx=120")
        .expect("55 right", "vx=240");
}

#[test]
fn a_path_can_rest_start_part_way_and_ease() {
    let lift = |more| format!("m: solid, path=128 0, speed=128{more}");
    let picture = "P..... m.....";
    scene(picture, &lift(""))
        .expect("15", "x=48")
        .expect("75", "x=112");
    scene(picture, &lift(", wait=1"))
        .expect("115", "x=144")
        .expect("135", "x=112");
    scene(picture, &lift(", ease=true"))
        .expect("15", "x<45")
        .expect("30", "x=80");
    scene("..P... m.....", &lift(", phase=0.5")).expect("30", "x=144 y=32");
}

#[test]
fn a_mover_advances_only_while_its_condition_holds() {
    scene(
        "Ps.... m#....",
        "s: switch | m: solid, path=0 -64, speed=32, move_when=switch",
    )
    .expect("60", "y=32");
    scene(
        "P..... m.....",
        "m: solid, path=128 0, speed=60, holds=ridden, move_when=ridden",
    )
    .expect("61", "x>74 x<78");
}

#[test]
fn a_walker_that_ignores_ledges_falls_off() {
    let legend = "w: enemy, walk=walls | g: , win=true, needs=enemies = 0";
    scene("gP#..w ###.##", legend)
        .expect("30 left", "won=0")
        .expect("200 left", "won=1");
}

#[test]
fn an_emitter_sends_any_kind_any_way() {
    scene(
        "e . . P #",
        "e: , emit=coin, emit_every=1, emit_angle=90, emit_speed=320",
    )
    .expect("200", "coins=4");
}

#[test]
fn a_death_puts_back_all_but_what_lasts() {
    let level = scene(
        "Pkb..^ ######",
        "k: key | b: , set=broken += 1, vanish_after=0",
    );
    level.expect("36 right, 60, 20 right", "deaths=1 key=1 broken=1");
    level
        .in_game("flag.key.lasts = \"life\"")
        .expect("36 right, 60", "key=0")
        .expect("36 right, 60, 20 right", "key=1");
    scene("Pc..^ ##.## #####", "c: crate").expect("50 right, 60, 3 right", "deaths=1 x<26");
}

#[test]
fn a_game_can_replace_and_extend_the_stock_kinds() {
    let game = r#"
        kind.coin = { coins = 10, vanish_after = 0 }
        kind.plank = { like = "crumble", role = "one_way", vanish_after = 0.2 }
    "#;
    scene("Po ##", "o: coin")
        .in_game(game)
        .expect("9 right", "coins=10");
    scene("P p #", "p: plank")
        .in_game(game)
        .expect("11", "y=32")
        .expect("30", "y=64");
    scene("P p #", "p: , role=plank, vanish_after=1")
        .in_game(game)
        .expect("55", "y=32")
        .expect("90", "y=64");
}

#[test]
fn parts_work_together() {
    scene(
        "P....... cc...... ........ ########",
        "c: crumble, push_x=30, path=64 0, speed=60",
    )
    .expect("20", "x=46 y=32")
    .expect("90", "y=96");
    scene("...... Pk.L.. ######", "k: key | L: lock, slope=true")
        .expect("30 right", "x=136 y=64 key=0");
    scene("...... P..L#. ######", "L: lock, slope=true").expect("30 right", "y=32");
    scene(
        "sP....c #######",
        "s: switch | c: cannon, when=switch, emit_every=0.5",
    )
    .expect("300", "deaths=0")
    .expect("4 left, 4 right, 120", "deaths>0");
}

#[test]
fn a_dash_is_aimed_by_the_keys() {
    for (directions, keys, expected) in [
        (2, "right up", "vx=640 vy=0"),
        (4, "up", "vx=0 vy=-640"),
        (8, "right up", "vx>450 vx<455 vy<-450 vy>-455"),
        (8, "", "vx=640 vy=0"),
    ] {
        scene("..... ..P.. #####", "")
            .in_game(&format!(
                "tuning = {{ dash = true, dash_directions = {directions} }}"
            ))
            .expect(&format!("2 dash {keys}"), expected);
    }
}

#[test]
fn there_are_as_many_dashes_as_the_tuning_says() {
    let picture = "P.......".to_owned() + &" ........".repeat(40);
    for (dashes, expected) in [(1, "vy>0"), (2, "vy=0")] {
        scene(&picture, "")
            .in_game(&format!("tuning = {{ dash = true, dashes = {dashes} }}"))
            .expect("1, 1 dash, 25, 2 dash", expected);
    }
}

#[test]
fn an_updraught_lifts() {
    scene(".. .u .u .u Pu ##", "u: , push_y=-120").expect("4 right, 120", "y<64");
}
