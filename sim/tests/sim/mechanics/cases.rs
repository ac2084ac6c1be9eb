//! What goes wrong in other engines.

use jumpline_sim::{Recording, Stage};

use super::scene::{Form, scene};
use crate::level::run;

/// The bottom left corner of each thing of `kind` after a run, from left to right.
fn places(stage: &Stage, lines: &str, kind: &str) -> Vec<[f64; 2]> {
    let recording = Recording::of(stage, &run(lines));
    let (view, mut places) = (
        recording.last().view(stage).expect("a platformer"),
        Vec::new(),
    );
    view.things_in(stage.bounds(), |thing| {
        if thing
            .entity
            .parts
            .kind
            .as_ref()
            .is_some_and(|it| it.name == kind)
        {
            places.push([thing.bounds().min.x, thing.bounds().max.y]);
        }
    });
    places.sort_unstable();
    places
        .iter()
        .map(|place| place.map(|it| it.px().round()))
        .collect()
}

#[test]
fn a_solid_waits_until_the_player_is_clear() {
    scene("Pb.. ####", "b: blink, phase=1")
        .expect("8 right, 80", "x=48 y=32 deaths=0")
        .expect("8 right, 60, 10 right, 20 left", "x=76");
    scene("Ppg. ####", "p: plate | g: gate").expect("16 right, 60", "switch=0 x=80 y=32 deaths=0");
}

#[test]
fn a_solid_waits_until_a_crate_is_clear() {
    let stage = scene("c. bP ##", "c: crate | b: blink, phase=1").stage(Form::Cells);
    assert_eq!(places(&stage, "100", "crate"), [[0.0, 64.0]]);
}

#[test]
fn things_of_one_kind_count_once_and_unlike_kinds_add_up() {
    let game = "kind.gale = { push_x = 60 }";
    scene("P...... wwwwwww #######", "w: wind").expect("20, 10", "x>65 x<77");
    scene(
        "P...... wwwwwww ccccccc",
        "w: gale | c: conveyor, push_x=120",
    )
    .in_game(game)
    .expect("30", "x>75 x<85");
}

#[test]
fn the_floor_with_more_of_the_feet_counts() {
    let legend = "l: conveyor, push_x=-6 | r: conveyor, push_x=6";
    scene("P. l#", legend)
        .expect("3 right, 10", "x<28")
        .expect("5 right, 10", "x=35.5");
    scene(".P #r", legend)
        .expect("3 left, 10", "x>36")
        .expect("5 left, 10", "x=28.5");
}

#[test]
fn a_jump_from_a_conveyor_keeps_its_speed() {
    scene("P...... c......", "c: conveyor").expect("2, 20 jump", "x>45");
}

#[test]
fn a_jump_at_the_top_of_water_clears_a_bank() {
    scene(".... .... P.## ww## ww## ####", "w: water")
        .expect("60, 90 up right, 40 right jump, 30", "x>64 y=64");
}

#[test]
fn a_push_moves_a_row_and_what_is_on_it() {
    let stage = scene("..c.... Pcc...# #######", "c: crate").stage(Form::Cells);
    let expected = [[128.0, 64.0], [160.0, 32.0], [160.0, 64.0]];
    assert_eq!(places(&stage, "120 right", "crate"), expected);
}

#[test]
fn a_crate_rests_on_the_player_that_it_falls_on() {
    let level = scene("c.. ... P.. ###", "c: crate").expect("60", "deaths=0 y=96");
    let stage = level.stage(Form::Cells);
    assert_eq!(places(&stage, "60", "crate"), [[0.0, 64.0]]);
    assert_eq!(places(&stage, "60, 60 right", "crate"), [[0.0, 96.0]]);
}

#[test]
fn a_walker_follows_a_slope_and_stands_still_on_a_perch() {
    let stage = scene("P#.... ##w./# ######", "w: walker, facing=right").stage(Form::Cells);
    assert_eq!(places(&stage, "75", "walker")[0][1], 32.0);
    let perch = scene("P.w. #... ####", "w: walker");
    let post = r#"<object id="70" type="solid" x="76" y="32" width="8" height="32"/></objectgroup>
</map>"#;
    let stage = perch.stage_of(
        perch
            .tmx(Form::Cells)
            .replace("</objectgroup>\n</map>", post),
    );
    for lines in ["7", "100"] {
        assert_eq!(places(&stage, lines, "walker"), [[64.0, 32.0]]);
    }
}

#[test]
fn a_shot_is_stopped_by_a_solid_that_is_there_or_a_crate() {
    for (between, deaths) in [
        ("solid", "deaths=0"),
        ("crate", "deaths=0"),
        ("ice", "deaths=0"),
        ("gate", "deaths=0"),
        ("gate, when=coins", "deaths>0"),
        ("one_way", "deaths>0"),
    ] {
        scene("P.b..c ######", &format!("c: cannon | b: {between}")).expect("300", deaths);
    }
}
