//! Moving between rooms, and the Rooms tool.

use jumpline::ToolId;
use jumpline::features::world::Worlds;

use super::*;

const IN_ROOM_B: Point = [480.0, 64.0];
const IN_ROOM_C: Point = [160.0, 448.0];

#[test]
fn a_click_on_a_neighbour_makes_it_current_and_neither_edits_nor_moves_anything() {
    let mut s = caves();
    s.key(Key::R);
    let corner = |s: &Session| s.editor().to_screen(s.on_canvas([320.0, 0.0]));
    let before = corner(&s);
    s.drag_world(IN_ROOM_B, [560.0, 128.0]);
    assert_eq!((s.current_room(), corner(&s)), ("b.tmx", before));
    assert!(s.steps().is_empty() && !s.has_unsaved_work());
    assert!(s.editor().title().starts_with("caves.world - b.tmx"));

    s.drag_world([384.0, 32.0], [448.0, 64.0]);
    let drawn = s.room_level("b.tmx").object_by_id(100).unwrap().bounds;
    assert_eq!((drawn.min, drawn.max), ([64.0, 32.0], [128.0, 64.0]));

    s.click_world(IN_ROOM_C);
    s.undo();
    assert_eq!(s.current_room(), "b.tmx");
    assert!(!s.has_unsaved_work());
}

#[test]
fn the_view_goes_out_to_the_world_and_into_another_room() {
    let mut s = caves();
    s.tab_mut().camera.zoom = 4.0;
    let is_in_view = |s: &Session, room: &str| {
        let corners = s.room(room).bounds.corners();
        (corners.iter()).all(|&it| {
            s.editor()
                .canvas_rect()
                .contains(s.editor().to_screen(s.on_canvas(it)))
        })
    };
    s.chord(Modifiers::SHIFT, Key::W);
    s.frames(15);
    assert_eq!(
        ["a.tmx", "b.tmx", "c.tmx"].map(|it| is_in_view(&s, it)),
        [true; 3]
    );
    let worlds = |s: &Session| s.editor().feature::<Worlds>().thumbnail_bytes();
    s.wait_until(|s| worlds(s) > 0);

    s.click_world(IN_ROOM_C);
    s.click_world(IN_ROOM_C);
    s.frames(15);
    assert_eq!(
        ["a.tmx", "b.tmx", "c.tmx"].map(|it| is_in_view(&s, it)),
        [false, false, true]
    );
    assert_eq!(
        (s.current_room(), s.workspace().tool()),
        ("c.tmx", ToolId::SELECT)
    );
    assert_eq!(worlds(&s), 0, "pictures of rooms out of view are dropped");
    assert!(s.steps().is_empty());
}

#[test]
fn a_drawn_room_snaps_to_its_neighbour_and_takes_after_the_current_one() {
    let mut s = caves();
    s.take_rooms_tool();
    s.click_world(IN_ROOM_B);
    s.drag_world([652.0, 12.0], [803.0, 186.0]);
    assert_eq!(s.current_room(), "room_4.tmx");
    assert_eq!(s.area("room_4.tmx"), [640.0, 0.0, 160.0, 192.0]);
    let level = s.level();
    let layers = Vec::from_iter(level.layers().iter().map(|it| &*it.source().name));
    assert_eq!(
        (layers, level.tilesets()[0].first_gid),
        (vec!["Ground", "Things"], 101)
    );
    assert!(level.counts().is_empty() && level.has_mechanics());

    assert_eq!(s.steps(), ["Draw room"]);
    s.undo();
    assert_eq!((s.room_names().len(), s.current_room()), (3, "b.tmx"));
    assert!(!s.has_unsaved_work());
}

#[test]
fn rooms_are_moved_and_resized_in_one_step_each_with_their_contents_still() {
    let mut s = caves();
    s.take_rooms_tool();
    let coin = |s: &Session| {
        let bounds = s.room_level("a.tmx").object_by_id(2).unwrap().bounds;
        bounds.translated(s.room("a.tmx").position).min
    };
    for (from, to, room, area) in [
        (
            IN_ROOM_C,
            [210.0, 268.0],
            "c.tmx",
            [48.0, 192.0, 320.0, 192.0],
        ),
        (
            [2.0, 40.0],
            [-47.0, 40.0],
            "a.tmx",
            [-48.0, 0.0, 368.0, 192.0],
        ),
        (
            [60.0, 2.0],
            [60.0, 51.0],
            "a.tmx",
            [0.0, 48.0, 320.0, 144.0],
        ),
        (
            [320.0, 192.0],
            [258.0, 287.0],
            "a.tmx",
            [0.0, 0.0, 256.0, 288.0],
        ),
    ] {
        s.click_world([160.0, 64.0]);
        s.drag_world(from, to);
        assert_eq!((s.area(room), coin(&s)), (area, [96.0, 96.0]));
        assert_eq!(s.steps().len(), 1);
        s.undo();
        assert_eq!(s.world().file().to_bytes(), WORLD.as_bytes());
        assert!(!s.has_unsaved_work());
    }

    s.click_label("Whole screens");
    s.drag_world(IN_ROOM_C, [170.0, 300.0]);
    let screen = (s.tab().stage().unwrap().settings().view.px()[1] / 16.0).ceil() * 16.0;
    assert_eq!(s.area("c.tmx")[1] % screen, 0.0);
    assert_eq!(s.steps(), ["Move room"]);
}

#[test]
fn overlapping_rooms_can_each_be_picked() {
    let mut s = caves_with(
        &[("caves.world", &WORLD.replace("384", "0"))],
        "caves.world",
    );
    s.take_rooms_tool();
    for expected in ["c.tmx", "a.tmx", "c.tmx"] {
        s.with(Modifiers::ALT, |s| s.click_world([160.0, 64.0]));
        assert_eq!(s.current_room(), expected);
    }
    s.frames(30);
    s.drag_world([160.0, 64.0], [160.0, 320.0]);
    assert_eq!([s.area("a.tmx")[1], s.area("c.tmx")[1]], [0.0, 256.0]);
}

#[test]
fn rooms_are_duplicated_started_in_added_and_removed() {
    let mut s = caves_with(&[("spare.tmx", &room(1, ""))], "caves.world");
    s.take_rooms_tool();
    s.chord(Modifiers::COMMAND, Key::D);
    s.frames(2);
    assert_eq!(s.area("a_2.tmx"), [640.0, 0.0, 320.0, 192.0]);
    assert_eq!(
        (s.current_room(), s.level().map().object_count()),
        ("a_2.tmx", 3)
    );

    s.click_world(IN_ROOM_C);
    s.action(ActionId::START_IN_ROOM);
    assert_eq!(s.world().start(), Some(s.room("c.tmx").id));

    s.action(ActionId::ADD_MAP_AS_ROOM);
    s.fill("A .tmx file", "spare.tmx");
    s.frames(3);
    assert_eq!(s.area("spare.tmx"), [320.0, 384.0, 320.0, 192.0]);

    s.click_world(IN_ROOM_B);
    s.key(Key::Delete);
    s.action(ActionId::SAVE);
    assert_eq!(s.room_names(), ["c.tmx", "a.tmx", "a_2.tmx", "spare.tmx"]);
    assert!(s.on_disk("b.tmx").is_some() && s.on_disk("a_2.tmx").is_some());

    assert_eq!(s.steps().len(), 4);
    (0..4).for_each(|_| s.undo());
    assert_eq!(s.world().file().to_bytes(), WORLD.as_bytes());
    assert_eq!(
        s.room_level("c.tmx").map().to_bytes(),
        room(1, IN_C).as_bytes()
    );
}

#[test]
fn a_world_with_no_rooms_refuses_edits_and_takes_a_first_one() {
    let mut s = caves_with(&[("caves.world", r#"{"maps": []}"#)], "caves.world");
    s.key(Key::R);
    s.drag_world([64.0, 64.0], [128.0, 128.0]);
    assert!(s.has_notice("no map here") && s.steps().is_empty());
    s.take_rooms_tool();
    s.drag_world([64.0, 64.0], [384.0, 256.0]);
    assert_eq!(s.area("room_1.tmx"), [64.0, 64.0, 320.0, 192.0]);
}

#[test]
fn an_opening_into_a_wall_is_marked_until_the_wall_is_gone() {
    let wall = r#"<object id="9" type="solid" x="0" y="0" width="16" height="176"/>"#;
    let mut s = caves_with(&[("b.tmx", &room(1, wall))], "caves.world");
    let has_mark = |s: &Session| {
        let mut reasons = s.editor().feature::<Worlds>().marked_openings();
        reasons.any(|it| it.contains("into a wall"))
    };
    s.wait_until(has_mark);
    s.click_world(IN_ROOM_B);
    s.click_world([329.0, 64.0]);
    s.key(Key::Delete);
    s.wait_until(|s| !has_mark(s));
}
