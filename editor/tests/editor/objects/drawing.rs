use egui::{Key, Modifiers};
use jumpline_level::level::Role;

use super::*;

#[test]
fn a_rectangle_in_any_direction_is_a_snapped_solid_that_is_selected_and_is_one_step() {
    let mut session = Session::new();
    let before = session.bytes();
    session.key(Key::R);
    for (from, to, expected) in [
        ([101.0, 197.0], [251.0, 250.0], [96.0, 192.0, 160.0, 64.0]),
        ([251.0, 250.0], [101.0, 197.0], [96.0, 192.0, 160.0, 64.0]),
        ([96.0, 200.0], [256.0, 202.0], [96.0, 192.0, 160.0, 32.0]),
        ([96.0, 216.0], [256.0, 214.0], [96.0, 192.0, 160.0, 32.0]),
        ([96.0, 191.0], [256.0, 191.0], [96.0, 192.0, 160.0, 32.0]),
    ] {
        session.drag(from, to);
        let solid = only_selected(&session);
        assert_eq!((solid.role, box_of(solid)), (Role::Solid, expected));
        assert_eq!(session.steps(), ["Draw solid"]);
        session.undo();
        assert!(session.bytes() == before && session.tab().selection.is_empty());
    }
}

#[test]
fn ctrl_leaves_the_grid_for_whole_pixels() {
    let mut session = Session::new();
    session.key(Key::R);
    session.with(Modifiers::COMMAND, |session| {
        session.drag([101.2, 197.3], [251.1, 250.2])
    });
    assert_eq!(box_of(only_selected(&session)), [101.0, 197.0, 150.0, 53.0]);
}

#[test]
fn a_corner_snaps_to_a_neighbours_edge_that_is_off_the_grid() {
    let mut session = solids(&[[0, 430, 400, 60]]);
    session.key(Key::R);
    session.drag([96.0, 320.0], [160.0, 428.0]);
    assert_eq!(box_of(only_selected(&session)), [96.0, 320.0, 64.0, 110.0]);
}

#[test]
fn a_click_draws_nothing() {
    let mut session = Session::new();
    session.key(Key::R);
    session.click([100.0, 100.0]);
    assert_eq!((count(&session), session.steps().len()), (0, 0));
}

#[test]
fn escape_cancels_the_drag_of_every_tool_even_if_it_goes_on() {
    let none = Modifiers::NONE;
    for (modifiers, key) in [
        (none, Key::S),
        (none, Key::R),
        (none, Key::P),
        (Modifiers::SHIFT, Key::P),
        (none, Key::I),
    ] {
        let mut session = solids(&[[64, 64, 128, 128]]);
        let before = session.bytes();
        session.chord(modifiers, key);
        session.press([128.0, 128.0]);
        session.move_to([400.0, 300.0]);
        session.key(Key::Escape);
        session.move_to([500.0, 400.0]);
        session.release();
        assert_eq!(
            (session.bytes(), session.steps().len()),
            (before, 0),
            "{key:?}"
        );
    }
}

#[test]
fn shortcuts_wait_until_a_drag_has_ended() {
    let mut session = solids(&[[64, 64, 128, 128]]);
    session.press([128.0, 128.0]);
    session.move_to([192.0, 128.0]);
    session.key(Key::Delete);
    session.move_to([256.0, 128.0]);
    session.release();
    assert_eq!(corner(&session, 1), [192.0, 64.0]);
    assert_eq!(session.steps().len(), 1);
}

#[test]
fn one_drag_of_the_polygon_tool_makes_a_slope() {
    let mut session = Session::new();
    session.key(Key::P);
    session.drag([128.0, 320.0], [320.0, 224.0]);
    let slope = only_selected(&session);
    assert_eq!(slope.role, Role::Solid);
    assert_eq!(
        slope.outline.points(),
        [[128.0, 320.0], [320.0, 224.0], [320.0, 320.0]]
    );
}

#[test]
fn a_polygon_ends_with_enter_a_double_click_or_its_first_point() {
    let corners = [[128.0, 320.0], [256.0, 192.0], [384.0, 320.0]];
    let endings: [fn(&mut Session); 3] = [
        |session| session.key(Key::Enter),
        |session| session.click([384.0, 320.0]),
        |session| session.click([128.0, 320.0]),
    ];
    for end in endings {
        let mut session = Session::new();
        session.key(Key::P);
        corners.iter().for_each(|&corner| session.click(corner));
        end(&mut session);
        assert_eq!(only_selected(&session).outline.points(), corners);
        assert_eq!(session.steps(), ["Draw polygon"]);
    }
}

#[test]
fn backspace_takes_back_a_point_and_a_flat_polygon_is_refused() {
    let mut session = Session::new();
    session.key(Key::P);
    for point in [[128.0, 320.0], [256.0, 320.0], [256.0, 192.0]] {
        session.click(point);
    }
    session.key(Key::Backspace);
    session.click([384.0, 320.0]);
    session.key(Key::Enter);
    assert_eq!(count(&session), 0);
    assert!(session.has_notice("three corners"));
}

#[test]
fn a_path_that_starts_on_a_solid_moves_it_and_replaces_its_old_path() {
    let mut session = solids(&[[128, 256, 128, 64]]);
    session.chord(Modifiers::SHIFT, Key::P);
    session.drag([192.0, 288.0], [512.0, 288.0]);
    for point in [[192.0, 288.0], [192.0, 96.0], [416.0, 96.0]] {
        session.click(point);
    }
    session.key(Key::Enter);
    let travel = session.level().travel(object(&session, 1)).unwrap();
    assert_eq!(travel.offsets, [[0.0, 0.0], [0.0, -192.0], [224.0, -192.0]]);
    assert_eq!((count(&session), session.steps().len()), (2, 2));
}

#[test]
fn a_path_that_nothing_follows_does_not_collide() {
    let mut session = Session::new();
    session.chord(Modifiers::SHIFT, Key::P);
    session.drag([192.0, 288.0], [512.0, 288.0]);
    assert_eq!(only_selected(&session).role, Role::Path);
}

#[test]
fn objects_land_under_the_pointer_whatever_layers_there_are() {
    let offset = map_with("").replace(
        r#"name="Objects""#,
        r#"name="Objects" offsetx="10" offsety="-7""#,
    );
    let locked = map_with("").replace(r#"name="Objects""#, r#"name="Objects" locked="1""#);
    for (map, layers) in [(offset, 1), (locked, 2)] {
        let mut session = Session::with_map(&map);
        session.key(Key::R);
        session.drag([96.0, 192.0], [256.0, 256.0]);
        assert_eq!(box_of(only_selected(&session)), [96.0, 192.0, 160.0, 64.0]);
        assert_eq!(
            (session.level().layers().len(), session.steps().len()),
            (layers, 1)
        );
    }
}
