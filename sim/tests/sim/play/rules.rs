use jumpline_physics::Vec2;
use jumpline_sim::{Behaviour, Death, EventKind, Recording, Stage, Status, Touch};

use crate::level::*;

const FLAT: &str = "........ ........ ........ P....... ########";

fn death(stage: &Stage, lines: &str) -> Option<Death> {
    events(stage, lines)
        .into_iter()
        .find_map(|kind| match kind {
            EventKind::Died(death) => Some(death),
            _ => None,
        })
}

#[test]
fn runs_end_as_the_rules_say() {
    use Status::*;
    for (picture, lines, status, tick, coins) in [
        ("P..G ####", "60 right", Won, 18, 0),
        ("P..G ####", "17 right", Playing, 17, 0),
        ("P.^G ####", "60 right", Dead, 10, 0),
        ("Poo. ####", "60 right, 60 left", Playing, 120, 2),
        ("P... ....", "60", Dead, 18, 0),
        ("P... ####", "600 left", Playing, 600, 0),
        ("G - . P #", "60 jump", Won, 9, 0),
    ] {
        let state = end(&stage(picture, ""), lines);
        let found = (state.status(), state.tick(), state.coins());
        assert_eq!(found, (status, tick, coins), "{picture}: {lines}");
    }
}

#[test]
fn a_fast_player_meets_things_in_order() {
    for (row, status, coins) in [
        ("P.o.G.^.o", Status::Won, 1),
        ("P.o.^.G.o", Status::Dead, 1),
    ] {
        let mut options = classic();
        options.set.push(("run_speed".into(), "100000".into()));
        let stage = Stage::new(&load(tmx(&format!("{row} #########"), "")), &options).unwrap();
        let state = end(&stage, "5 right");
        assert_eq!(
            (state.tick(), state.status(), state.coins()),
            (1, status, coins)
        );
    }
}

#[test]
fn a_death_returns_to_the_last_checkpoint_with_coins_kept() {
    for (row, feet) in [("P.o...^", 16.0), ("P.oC.C^", 176.0)] {
        let stage = stage(&format!("{row} #######"), "");
        let recording = Recording::of(&stage, &run("45 right, 60"));
        let state = recording.last();
        assert_eq!(
            (state.status(), state.deaths(), state.coins()),
            (Status::Playing, 1, 1)
        );
        assert_eq!(state.position(), Vec2::from_px(feet, 32.0));
        assert_eq!(state.tick(), 105, "the timer runs on through a death");
    }
}

#[test]
fn a_checkpoint_is_reported_once() {
    let found = events(&stage("PC.. ####", ""), "30 right, 30 left");
    assert!(matches!(found[..], [EventKind::Checkpoint(_)]), "{found:?}");
}

#[test]
fn standing_in_two_checkpoints_is_not_reported_again() {
    let stage = stage("PCC. ####", "");
    let arrival = events(&stage, "12 right");
    assert_eq!(arrival.len(), 2, "{arrival:?}");
    assert_eq!(events(&stage, "12 right, 60"), arrival);
}

#[test]
fn a_goal_of_several_shapes_is_listed_with_them_all() {
    let shapes = r#"<tile id="5"><objectgroup>
        <object width="8" height="8"/><object x="24" y="24" width="8" height="8"/>
    </objectgroup>"#;
    let level = load(tmx("PG ##", "").replace(r#"<tile id="5">"#, shapes));
    let stage = Stage::new(&level, &classic()).unwrap();
    let goals: Vec<_> = stage.goals().map(|goal| goal.bounds.px()).collect();
    assert_eq!(goals, [[32.0, 0.0, 32.0, 32.0]]);
}

#[test]
fn a_spring_throws_once_at_its_own_speed() {
    let stage = stage(
        FLAT,
        &object(1, "spring", [32, 112, 32, 16], &[("speed", 900)]),
    );
    assert_eq!(end(&stage, "2 right").velocity().speed()[1], -900.0);
    let found = events(&stage, "2 right, 30");
    assert!(matches!(found[..], [EventKind::Spring(_)]), "{found:?}");
}

#[test]
fn a_ladder_of_tiles_is_climbed_to_its_top() {
    let level = load(tmx("... .H. .H. .H. PH. ###", ""));
    let stage = Stage::new(&level, &Default::default()).unwrap();
    let state = end(&stage.starting_at(Some([48.0, 160.0])), "180 up");
    assert_eq!(
        (state.position().px()[1], state.is_grounded()),
        (32.0, true)
    );
}

#[test]
fn an_enemy_kills_from_the_side_and_is_beaten_from_above() {
    let stage = stage(FLAT, &mover("enemy", [128, 104, 32, 24], [64, 0], 30));
    assert_eq!(death(&stage, "60 right"), Some(Death::Enemy));

    let above = stage.starting_at(Some([150.0, 40.0]));
    let found = events(&above, "240");
    let [EventKind::Stomped(enemy), EventKind::Landed { .. }] = found[..] else {
        panic!("{found:?}");
    };
    assert!(end(&above, "240").platformer().unwrap().is_gone(enemy));
}

#[test]
fn a_beaten_enemy_is_back_after_a_death() {
    let stage = stage("P. .. .. #.", &object(1, "enemy", [0, 72, 32, 24], &[]));
    let found = events(&stage, "90, 20 right, 120");
    let stomps = found.iter().filter(|e| matches!(e, EventKind::Stomped(_)));
    assert_eq!(stomps.count(), 2, "{found:?}");
}

#[test]
fn movers_carry_crush_and_cut() {
    let lift = stage(
        "P... .... ....",
        &mover("solid", [0, 32, 32, 8], [60, 0], 60),
    );
    assert_eq!(end(&lift, "60").position(), Vec2::from_px(76.0, 32.0));
    assert_eq!(end(&lift, "120").position(), lift.spawn());

    let press = stage(FLAT, &mover("solid", [0, 0, 64, 16], [0, 110], 120));
    assert_eq!(death(&press, "120"), Some(Death::Crushed));

    let saw = stage(FLAT, &mover("hazard", [200, 112, 2, 16], [-400, 0], 24_000));
    assert_eq!(death(&saw, "1"), Some(Death::Hazard));
}

#[derive(Debug)]
struct Door(f64);

impl Behaviour for Door {
    fn touch(&self, touch: &mut Touch<'_>) {
        touch.report("door");
        touch.teleport(Vec2::from_px(self.0, 128.0));
    }
}

#[test]
fn a_custom_class_acts_or_says_what_is_wrong() {
    let options = classic().with_class("door", |object| {
        object.number("to").map(Door).ok_or("no `to`".into())
    });
    let doors = object(1, "Door", [32, 96, 8, 32], &[("to", 200)])
        + &object(2, "door", [100, 96, 8, 32], &[]);
    let stage = Stage::new(&load(tmx(FLAT, &doors)), &options).unwrap();
    assert_eq!(end(&stage, "2 right").position().px(), [200.0, 128.0]);
    assert_eq!(events(&stage, "2 right"), [EventKind::Custom("door")]);
    assert_eq!(stage.problems()[0].message, "Object 2 (door): no `to`");
}
