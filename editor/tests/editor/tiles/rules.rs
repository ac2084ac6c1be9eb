//! The Rules panel.

use egui::{Key, Modifiers};
use jumpline_level::level::Role;

use super::*;
use jumpline::ActionId;

fn game_text(s: &Session) -> String {
    String::from_utf8(s.level().game().unwrap().to_bytes()).unwrap()
}

#[test]
fn rules_are_edited_with_their_comments_kept_and_the_level_follows() {
    let game = "levels = []\n\n# From the old engine\n[[rule]]\nlayer = \"Ground\" # all of it\nrole = \"one_way\"\n";
    let (tmx, tsx) = (map(&layer("Ground", &["abc"])), tileset(""));
    let files = [
        ("level.tmx", tmx.as_bytes()),
        ("t.tsx", tsx.as_bytes()),
        ("t.png", &png(128, 128)),
        ("game.toml", game.as_bytes()),
    ];
    let mut s = Session::with_files(&files, "level.tmx");
    s.action(ActionId::EDIT_RULES);
    s.click_label("Role of rule 1");
    s.click_label("Hazard");
    for condition in ["Tileset", "Tile ids"] {
        s.click_label("Add Condition");
        s.click_label(condition);
    }
    s.fill("Tile ids", "9-1");
    assert!(s.has_notice("9-1"));
    s.fill("Tile ids", "1-2");
    assert_eq!(
        game_text(&s),
        game.replace("one_way", "hazard") + "tileset = \"t\"\ntiles = \"1-2\"\n"
    );
    assert_eq!(
        Vec::from_iter(s.level().counts()),
        [(Role::Solid, 1), (Role::Hazard, 2)]
    );

    s.click_label("In place of a guess");
    assert!(game_text(&s).contains("foreign = true"));

    s.click_label("Add Rule");
    s.click_label("Move rule 2 up");
    assert_eq!(Vec::from_iter(s.level().counts()), [(Role::Solid, 3)]);
    while !s.steps().is_empty() {
        s.undo();
    }
    assert_eq!(game_text(&s), game);
}

#[test]
fn a_rule_for_a_lone_level_starts_a_game_file() {
    let mut s = with_rows(&["a"]);
    s.action(ActionId::EDIT_RULES);
    s.click_label("Add Rule");
    s.chord(Modifiers::COMMAND, Key::S);
    s.wait_until(|s| s.dir().join("game.toml").exists());
    let saved = std::fs::read_to_string(s.dir().join("game.toml")).unwrap();
    assert_eq!(
        saved,
        "title = \"level\"\nlevels = [\"level.tmx\"]\n\n[[rule]]\nlayer = \"Ground\"\nrole = \"solid\"\n"
    );
}
