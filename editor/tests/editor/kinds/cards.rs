use jumpline_level::kinds::Kinds;

use super::*;

/// A floor whose top is at 320, with a wall at its right end, and a spawn.
const ROOM: &str = r#"<object id="1" type="solid" y="320" width="640" height="64"/>
<object id="2" type="solid" x="416" y="128" width="224" height="192"/>
<object id="3" type="spawn" x="48" y="320"><point/></object>"#;

#[test]
fn every_stock_kind_is_placed_at_its_size_in_an_unmarked_level() {
    let mut session = Session::with_map(&map_with(ROOM).replace("=\"32\"", "=\"16\""));
    for kind in Kinds::stock(16.0).iter() {
        choose(&mut session, &kind.name);
        session.click([200.0, 200.0]);
        let placed = session.tab().selected().next().unwrap();
        assert_eq!(placed.kind.as_ref(), Some(kind));
        if kind.name != "checkpoint" {
            assert_eq!(placed.size, kind.size.map(|side| side * 16.0));
        }
        assert_eq!(errors(&session), [""; 0], "{}", kind.name);
        session.undo();
        assert!(!session.level().has_mechanics(), "{}", kind.name);
    }
}

#[test]
fn a_door_comes_with_its_other_end_clear_of_walls_or_where_it_is_dragged() {
    let mut session = Session::with_map(&map_with(ROOM));
    choose(&mut session, "door");
    session.click([336.0, 300.0]);
    session.drag([112.0, 300.0], [496.0, 110.0]);
    let ends = [100, 101, 102, 103].map(|id| {
        let door = object(&session, id);
        (&*door.name, text_of(door, "to"), door.feet())
    });
    let expected = [
        ("door_1a", "#door_1b", [336.0, 320.0]),
        ("door_1b", "#door_1a", [208.0, 320.0]),
        ("door_2a", "#door_2b", [112.0, 320.0]),
        ("door_2b", "#door_2a", [496.0, 128.0]),
    ];
    assert_eq!(ends, expected.map(|(name, to, at)| (name, to.into(), at)));
    assert_eq!((session.steps().len(), errors(&session).len()), (2, 0));
}

#[test]
fn a_heart_gives_the_player_health_to_lose_unless_the_designer_has_chosen() {
    for (head, health) in [("", 3), ("jumpline = 2\n[tuning]\nhealth = 1", 1)] {
        let mut session = game(head, [ROOM, ""]);
        choose(&mut session, "heart");
        session.click([200.0, 200.0]);
        let stage = session.workspace().stage().unwrap();
        assert_eq!(stage.settings().movement.health, health);
        assert_eq!(session.editor().notices().count(), usize::from(health == 3));
    }
}

#[test]
fn copies_of_doors_get_names_of_their_own_and_lead_to_each_other() {
    let mut session = Session::with_map(&map_with(ROOM));
    choose(&mut session, "door");
    session.click([336.0, 300.0]);
    session.action(jumpline::ActionId::DUPLICATE);
    session.key(Key::S);
    session.key(Key::Escape);
    session.click([208.0, 300.0]);
    session.action(jumpline::ActionId::COPY);
    session.hover([112.0, 100.0]);
    session.action(jumpline::ActionId::PASTE);
    let ends = Vec::from_iter((100..105).map(|id| {
        let door = object(&session, id);
        format!("{} {}", door.name, text_of(door, "to"))
    }));
    let expected = "door_1a #door_1b, door_1b #door_1a, door_2a #door_2b, door_2b #door_2a, \
                    door_3b #door_1a";
    assert_eq!(ends.join(", "), expected);
    assert!(!session.has_problem("both named"));
}

#[test]
fn a_search_goes_by_the_starts_of_words() {
    let mut session = Session::new();
    session.fill("Search objects", "loc");
    assert!(session.has_label("Place Lock") && !session.has_label("Place Crate"));
}
