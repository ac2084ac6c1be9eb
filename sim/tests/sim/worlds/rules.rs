//! What is put back on entering a room, and what lasts.

use jumpline_sim::{Behaviour, Touch};

use super::drawing::{edited, load, row, world};
use crate::level::classic;
use crate::mechanics::scene::{Form, misses};

/// To the end of the second room, and back to the start of the first.
const THERE_AND_BACK: &str = "60 right, 60 left";

#[test]
fn play_starts_in_the_first_room_that_has_a_spawn() {
    let level = row(".. ## / .P ## / P. ##", "").expect("1", "room=1 x=48");
    let mut options = classic();
    options.room = Some("c.tmx".into());
    let stage = load(level.files(Form::Cells), &options);
    assert_eq!(misses(&stage, "1", "room=2 x=16"), [""; 0]);
    let first = stage
        .rooms()
        .and_then(|it| it.find("a.tmx"))
        .expect("it is listed");
    assert_eq!(
        misses(
            &stage.starting_in(first, Some([20.0, 32.0])),
            "1",
            "room=0 x=20"
        ),
        [""; 0]
    );
}

#[test]
fn flags_coins_and_grants_last_and_nothing_is_taken_twice() {
    row("Pko. #### / .. ##", "k: key | o: coin").expect(
        &format!("{THERE_AND_BACK}, 60 right"),
        "key=1 coins=1 room=1",
    );
    row("Pa ## / ....... #######", "a: ability, grant=dash = true")
        .expect("14 right, 8 dash", "room=1 x>70");
}

#[test]
fn a_flag_lasts_as_its_table_says_and_its_key_comes_back_with_it() {
    let level = |lasts| {
        row("Pk.. #### / ...^ ####", "k: key").in_game(&format!("flag.key.lasts = \"{lasts}\""))
    };
    let (visit, die) = ("32 right, 32 left", "60 right, 40");
    level("room")
        .expect("32 right", "key=0")
        .expect(visit, "key=1");
    level("life")
        .expect("32 right", "key=1")
        .expect(visit, "key=1")
        .expect(die, "key=0 room=0 deaths=1")
        .expect(&format!("{die}, 8 right"), "key=1");
    level("level").expect(&format!("{die}, 8 right"), "key=1 deaths=1");
}

#[test]
fn entering_a_room_puts_back_its_crates_blocks_and_enemies() {
    row("... ### / Pc... #####", "c: crate")
        .expect("60 right, 70 left, 10 right, 24 right", "room=1 x<60");
    let legend = "b: solid, vanish_after=0, on=use | e: enemy | G: goal, needs=enemies = 0";
    row(".. ## / Pb. ###", legend)
        .expect("4 right, 1 up, 20 right", "x=84")
        .expect("4 right, 1 up, 10 left, 30 right", "room=1 x=20");
    // The enemy next door is not one of this room's.
    row("P.G ### / .e ##", legend).expect("30 right", "won=1");
}

#[test]
fn a_room_s_clock_starts_on_entering_and_the_timer_runs_on() {
    let level = row("P. ## / ..b. ####", "b: blink, cycle=2, cycle_on=1");
    for wait in [0, 45, 70] {
        level.clone().expect(
            &format!("{wait}, 40 right"),
            &format!("room=1 x=52 clock=27 tick={}", wait + 40),
        );
    }
}

#[test]
fn a_timed_flag_runs_on_into_the_next_room() {
    row("Pp ## / ...g. #####", "p: plate, hold_time=1 | g: gate")
        .expect("60 right", "x>120")
        .expect("14 right, 60, 40 right", "x=84 switch=0");
    row("Pp ## / ...g. #####", "p: plate | g: gate").expect("60 right", "x=84");
}

#[test]
fn a_death_goes_back_to_the_last_checkpoint_in_whatever_room() {
    row("P. ## / .C. ### / .^ ##", "C: checkpoint")
        .expect("44 right", "room=2 deaths=1")
        .expect("44 right, 40", "room=1 x=48 y=32 deaths=1 clock<20");
    row("P. ## / .^ ##", "").expect("20 right, 40", "room=0 x=16 deaths=1");
}

#[test]
fn a_portal_leads_into_another_room_with_the_player_s_speed() {
    let rooms = [([0, 0], "Pt ##"), ([50, 9], ".X.. ####")];
    world(&rooms, "t: portal, to=b.tmx#exit")
        .expect("2 right", "room=1 x=48 vx=240")
        .expect("5 right", "x=60");
}

#[test]
fn a_grant_is_made_on_top_of_each_room_s_own_tuning() {
    let files = row(
        "Pa. ### / ...... ######",
        "a: ability, grant=run_speed *= 2",
    )
    .files(Form::Cells);
    let slow = r#"<properties><property name="run_speed" value="60"/></properties><tileset"#;
    let stage = load(
        edited(&files, "b.tmx", "<tileset", slow),
        &Default::default(),
    );
    assert_eq!(misses(&stage, "60 right", "room=1 vx=120"), [""; 0]);
}

#[derive(Debug)]
struct Shove;

impl Behaviour for Shove {
    fn touch(&self, touch: &mut Touch<'_>) {
        if touch.player().feet().x.px() < 64.0 {
            touch.teleport(jumpline_physics::Vec2::from_px(112.0, 32.0));
        }
    }
}

#[test]
fn a_game_s_own_code_has_its_room_s_positions_in_the_search_too() {
    let level = world(&[([7, 3], "P. ##"), ([9, 3], ".s#G ####")], "s: shove");
    let files = edited(
        &level.files(Form::Rectangles),
        "game.toml",
        "levels",
        "tuning.jump_speed = 0\nlevels",
    );
    let stage = load(files, &classic().with_class("shove", |_| Ok(Shove)));
    crate::search::support::route(&stage, "through the wall");
}
