//! Cutting and pasting between rooms, and linking their doors.

use super::*;

#[test]
fn objects_and_tiles_are_cut_in_one_room_and_pasted_at_the_pointer_in_another() {
    let mut s = caves();
    s.click_world([104.0, 104.0]);
    s.chord(Modifiers::COMMAND, Key::X);
    s.hover(s.on_canvas([392.0, 72.0]));
    s.chord(Modifiers::COMMAND, Key::V);
    assert!(s.room_level("a.tmx").object_by_id(2).is_none());
    let coin = s.room_level("b.tmx").object_by_id(100).unwrap();
    assert_eq!((&*coin.class, coin.bounds.min), ("coin", [64.0, 64.0]));

    let gid = |s: &Session, room, x, y| s.room_level(room).layers()[0].tiles().unwrap().get(x, y).0;
    s.key(Key::M);
    s.drag_world([424.0, 184.0], [440.0, 184.0]);
    s.chord(Modifiers::COMMAND, Key::X);
    s.hover(s.on_canvas([136.0, 424.0]));
    s.chord(Modifiers::COMMAND, Key::V);
    s.click_world([136.0, 424.0]);
    assert_eq!(
        [
            gid(&s, "b.tmx", 5, 11),
            gid(&s, "b.tmx", 6, 11),
            gid(&s, "c.tmx", 8, 2)
        ],
        [102, 0, 2]
    );

    // The stamp stays the same tile in a room that numbers it differently.
    s.click_world([456.0, 40.0]);
    s.click_world([488.0, 40.0]);
    assert_eq!([gid(&s, "b.tmx", 7, 2), gid(&s, "b.tmx", 10, 2)], [0, 102]);
}

#[test]
fn two_clicks_link_doors_in_two_rooms_both_ways_in_one_step() {
    let mut s = caves();
    s.key(Key::W);
    s.click_world([200.0, 160.0]);
    s.click_world([200.0, 544.0]);
    assert_eq!(
        [s.leads_to("a.tmx", 3), s.leads_to("c.tmx", 2)],
        ["c.tmx#door_2", "a.tmx#door_3"]
    );
    assert_eq!(
        s.room_level("a.tmx").object_by_id(3).unwrap().name,
        "door_3"
    );
    assert_eq!(s.steps(), ["Link doors"]);
    s.undo();
    assert!(!s.has_unsaved_work());

    s.drag_world([104.0, 544.0], [200.0, 160.0]);
    assert_eq!(
        [s.leads_to("c.tmx", 1), s.leads_to("a.tmx", 3)],
        ["a.tmx#door_3", ""]
    );
}

#[test]
fn a_door_that_is_cut_and_pasted_in_another_room_stays_linked() {
    let mut s = caves();
    s.key(Key::W);
    s.click_world([200.0, 160.0]);
    s.click_world([200.0, 544.0]);
    s.key(Key::S);
    s.click_world([72.0, 40.0]);
    s.click_world([200.0, 160.0]);
    s.chord(Modifiers::COMMAND, Key::X);
    s.hover(s.on_canvas([392.0, 72.0]));
    s.chord(Modifiers::COMMAND, Key::V);
    assert_eq!(
        [s.leads_to("b.tmx", 100), s.leads_to("c.tmx", 2)],
        ["c.tmx#door_2", "b.tmx#door_3"]
    );
    s.undo();
    assert_eq!(s.leads_to("c.tmx", 2), "a.tmx#door_3");
}

#[test]
fn the_menu_of_a_door_offers_the_doors_of_other_rooms() {
    let mut s = caves();
    s.click_world([480.0, 64.0]);
    s.click_world([424.0, 160.0]);
    s.scroll_to("Leads to");
    s.click_label("Leads to");
    s.click_label("door 3 at 12, 10");
    assert_eq!(s.leads_to("b.tmx", 2), "a.tmx#door_3");
    assert_eq!(
        s.room_level("a.tmx").object_by_id(3).unwrap().name,
        "door_3"
    );
}
