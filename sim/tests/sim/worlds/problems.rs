//! What is wrong with a world, and in which room.

use std::sync::Arc;

use jumpline_sim::Stage;
use jumpline_sim::search::Verdict;

use super::drawing::{edited, load, row};
use crate::level::classic;
use crate::mechanics::scene::{Form, misses};
use crate::search::support::solve;

/// Each error, with the index of its room.
fn errors(stage: &Stage) -> Vec<(Option<usize>, String)> {
    let errors = stage.all_problems().filter(|it| it.is_error());
    errors
        .map(|it| (it.room.map(|it| it.index()), it.message.clone()))
        .collect()
}

#[test]
fn a_door_that_leads_nowhere_is_an_error_that_names_its_room_and_its_target() {
    for (to, cause) in [
        ("cave.tmx#exit", "\"cave.tmx\" is not a room of this world"),
        (
            "a.tmx#exot",
            "no object in a.tmx is named \"exot\"; did you mean `exit`?",
        ),
        ("#exit", "no object is named \"exit\""),
    ] {
        let stage = row("PX ## / dG ##", &format!("d: door, to={to}")).stage(Form::Rectangles);
        let [(room, message)] = &errors(&stage)[..] else {
            panic!("{:?}", errors(&stage));
        };
        assert!(
            *room == Some(1) && message.contains("b.tmx") && message.contains(cause),
            "{message}"
        );
        assert_eq!(solve(&stage), Verdict::Incomplete);
    }
}

#[test]
fn a_door_into_a_solid_of_another_room_is_an_error() {
    let files =
        row("Pd ## / .X. ### ### ### G##", "d: door, to=b.tmx#exit").files(Form::Rectangles);
    let stage = load(
        edited(
            &files,
            "b.tmx",
            r#"name="exit" x="48" y="32""#,
            r#"name="exit" x="48" y="96""#,
        ),
        &classic(),
    );
    let found = errors(&stage);
    assert!(
        matches!(&found[..], [(Some(0), it)] if it.contains("into a solid")),
        "{found:?}"
    );
}

#[test]
fn a_room_whose_tuning_is_wrong_stops_the_verdict_and_not_the_other_rooms() {
    let files = row("P. ## / .G ##", "").files(Form::Cells);
    let wrong = r#"<properties><property name="gravity" value="-4"/></properties><tileset"#;
    let stage = load(edited(&files, "b.tmx", "<tileset", wrong), &classic());
    let found = errors(&stage);
    assert!(
        matches!(&found[..], [(Some(1), it)] if it.contains("b.tmx") && it.contains("gravity")),
        "{found:?}"
    );
    assert_eq!(solve(&stage), Verdict::Incomplete);
    assert_eq!(misses(&stage, "40 right", "room=0 x=52"), [""; 0]);
}

#[test]
fn a_checkpoint_over_a_drop_into_the_next_room_is_no_death_loop() {
    let rooms =
        |below| super::drawing::world(&[([0, 0], "P#C# G#.#"), ([2, 2], below)], "C: checkpoint");
    assert_eq!(errors(&rooms(". #").stage(Form::Cells)), []);
    let found = errors(&rooms(". ^").stage(Form::Cells));
    assert!(
        matches!(&found[..], [(Some(0), it)] if it.contains("can only die")),
        "{found:?}"
    );
}

#[test]
fn a_room_that_is_asked_for_must_be_there() {
    let files = Arc::new(row("P. ## / .G ##", "").files(Form::Cells));
    let mut options = classic();
    options.room = Some("bb.tmx".into());
    for (path, cause) in [("w.world", "did you mean `b.tmx`"), ("a.tmx", "no world")] {
        let error =
            Stage::load(files.clone(), path.as_ref(), None, &options).expect_err("there is none");
        assert!(error.to_string().contains(cause), "{error}");
    }
}
