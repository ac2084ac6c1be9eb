//! The list of what a map's words are taken for, and the rules that answer it.

use std::sync::Arc;

use jumpline_level::files::Disk;
use jumpline_level::game_file::{GameEdit, GameFile};
use jumpline_level::level::{Certainty, Level, Reading};

use crate::common::corpus_files;
use crate::support::*;

/// Marked solids, a spike and plain tiles on the ground, the same solid behind, and two objects.
fn foreign() -> Level {
    let tile = |id, pairs| format!(r#"<tile id="{id}">{}</tile>"#, properties(pairs));
    let tiles = tile(0, "collides=true")
        + &tile(1, "collides=true isSpike=true")
        + &tile(2, "slippery=true");
    let things =
        r#"<object type="Key" width="8" height="8"/><object type="Door" width="8" height="8"/>"#;
    load(
        &[
            tileset(&tiles),
            layer(r#"name="Background""#, "", &[1]),
            layer(r#"name="Ground""#, "", &[1, 1, 2, 3, 4]),
            objects("Things", things),
        ]
        .concat(),
    )
}

fn game_of(level: &Level) -> GameFile {
    level
        .game()
        .cloned()
        .unwrap_or_else(|| GameFile::new("game.toml", ""))
}

fn edited(level: &Level, edits: &[GameEdit]) -> Level {
    let game = edits
        .iter()
        .fold(game_of(level), |game, edit| game.apply(edit).unwrap());
    level.with_game(Some(game))
}

fn answered(level: &Level, clue: &str, meaning: &str) -> Level {
    let readings = Reading::all([level]);
    let reading = readings
        .iter()
        .find(|it| it.clue.to_string() == clue)
        .unwrap();
    edited(level, &reading.answer(meaning, game_of(level).rules()))
}

fn confirmed(level: &Level) -> Level {
    edited(
        level,
        &Reading::confirm_all(&Reading::all([level]), game_of(level).rules()),
    )
}

#[test]
fn layers_classes_and_tile_properties_are_listed_with_what_they_are_taken_for() {
    let line = |it: &Reading| {
        format!(
            "{} {} {:?} {}",
            it.clue,
            it.meaning,
            it.certainty,
            it.cells + it.objects
        )
    };
    assert_eq!(
        Vec::from_iter(Reading::all([&foreign()]).iter().map(line)),
        [
            "Background none Guessed 1",
            "Ground none Guessed 5",
            "Things none Unused 2",
            "Door goal Guessed 1",
            "Key none Unknown 1",
            "collides solid Guessed 4",
            "isSpike hazard Guessed 1",
            "slippery none Unused 1",
        ]
    );
}

#[test]
fn an_answer_changes_what_it_is_about_and_nothing_else() {
    for (clue, meaning, expected) in [
        ("collides", "solid", "solid=2 hazard=1 goal=1"),
        ("Ground", "solid", "solid=4 hazard=1 goal=1"),
        ("slippery", "one_way", "solid=2 one_way=1 hazard=1 goal=1"),
        ("isSpike", "solid", "solid=3 goal=1"),
        ("Key", "coin", "solid=2 hazard=1 goal=1 coin=1"),
        ("Door", "none", "solid=2 hazard=1"),
    ] {
        assert_eq!(
            counts(&answered(&foreign(), clue, meaning)),
            expected,
            "{clue}"
        );
    }
}

#[test]
fn a_second_answer_replaces_the_first_and_art_is_all_art() {
    let level = answered(&answered(&foreign(), "Ground", "solid"), "Ground", "none");
    assert_eq!(
        (&*counts(&level), game_of(&level).rules().len()),
        ("goal=1", 1)
    );
}

#[test]
fn their_class_need_not_be_our_kind_of_that_name() {
    let level = edited(&foreign(), &[GameEdit::SetMark { on: true }]);
    assert!(level.kind_counts().contains_key("door"));
    let kinds = answered(&level, "Door", "lock").kind_counts();
    assert!(kinds.contains_key("lock") && !kinds.contains_key("door"));
}

#[test]
fn confirming_all_changes_no_role_and_leaves_no_guess() {
    let (before, after) = (foreign(), confirmed(&foreign()));
    assert_eq!(pieces(&after), pieces(&before));
    assert!(
        Reading::all([&after])
            .iter()
            .all(|it| it.certainty != Certainty::Guessed)
    );
}

#[test]
#[ignore = "needs the corpus"]
fn confirming_all_changes_no_role_in_any_real_map() {
    let levels = corpus_files("tmx")
        .into_iter()
        .filter_map(|it| Level::load(Arc::new(Disk), &it, None).ok());
    let changed = levels.filter(|before| {
        let after = confirmed(before);
        (pieces(&after), after.spawn()) != (pieces(before), before.spawn())
    });
    let changed = Vec::from_iter(changed.map(|it| (counts(&it), counts(&confirmed(&it)), it)));
    assert!(changed.is_empty(), "{changed:#?}");
}
