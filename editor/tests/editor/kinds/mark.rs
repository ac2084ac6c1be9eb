use jumpline::ActionId;

use super::*;

const FOREIGN_DOOR: &str = r#"<object id="2" type="door" x="320" y="64" width="32" height="64"/>"#;

#[test]
fn the_first_new_word_marks_the_game_or_a_lone_map_in_the_same_step() {
    for mut session in [game("", [BLOCK, ""]), Session::with_map(&map_with(BLOCK))] {
        session.click(ON_BLOCK);
        session.type_into("Class", "keyboard");
        session.key(Key::Enter);
        assert!(!session.level().has_mechanics());

        session.fill("Class", "crumble");
        assert_eq!(object(&session, 1).kind.as_ref().unwrap().name, "crumble");
        let is_on_map = session.level().map().properties().get("jumpline").is_some();
        assert_eq!(is_on_map, session.level().game().is_none());
        session.undo();
        assert_eq!(object(&session, 1).class, "keyboard");
        assert!(!session.level().has_mechanics());
    }
}

#[test]
fn what_else_would_change_is_said_first() {
    for (answer, class, is_marked) in [
        ("Turn On", "ice", true),
        ("Keep It Off", "ice", false),
        ("Cancel", "solid", false),
    ] {
        let mut session = game("", [BLOCK, FOREIGN_DOOR]);
        session.click(ON_BLOCK);
        session.fill("Class", "ice");
        session.frames(2);
        assert!(session.has_label("b.tmx uses door.") && !session.level().has_mechanics());
        session.click_label(answer);
        assert_eq!(object(&session, 1).class, class);
        assert_eq!(game_text(&session).contains("jumpline = 2"), is_marked);
        assert_eq!(session.steps().len(), usize::from(class == "ice"));
    }
}

#[test]
fn another_engines_door_can_be_copied_and_its_hint_adds_the_mark() {
    let mut session = Session::with_map(&map_with(FOREIGN_DOOR));
    session.action(ActionId::SELECT_ALL);
    session.action(ActionId::DUPLICATE);
    assert!(!session.level().has_mechanics() && !session.has_label("Turn On"));
    session.action(ActionId::SHOW_PROBLEMS);
    session.frames(20);
    session.click_label("Turn On Mechanics");
    assert!(object(&session, 2).kind.is_some());
}
