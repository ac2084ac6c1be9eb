use egui::Key;

use super::*;

const CORNERS: [Point; 4] = [
    [128.0, 128.0],
    [384.0, 128.0],
    [384.0, 384.0],
    [128.0, 384.0],
];

fn selected_square() -> Session {
    let square = r#"<object id="1" type="solid" x="128" y="128"><polygon points="0,0 256,0 256,256 0,256"/></object>"#;
    let mut session = Session::with_map(&map_with(square));
    session.click([256.0, 256.0]);
    session
}

fn points(session: &Session) -> Vec<Point> {
    object(session, 1).outline.points()
}

#[test]
fn a_point_is_dragged_and_snapped() {
    let mut session = selected_square();
    session.drag(CORNERS[1], [450.0, 61.0]);
    assert_eq!(
        points(&session),
        [CORNERS[0], [448.0, 64.0], CORNERS[2], CORNERS[3]]
    );
    assert_eq!(session.steps(), ["Move point"]);
}

#[test]
fn dragging_the_middle_of_an_edge_adds_a_point_even_on_the_closing_edge() {
    let mut session = selected_square();
    session.drag([128.0, 256.0], [64.0, 256.0]);
    assert_eq!(points(&session), [&CORNERS[..], &[[64.0, 256.0]]].concat());
}

#[test]
fn a_double_click_adds_a_point_to_an_edge_and_removes_a_point() {
    let mut session = selected_square();
    for _ in 0..2 {
        session.click([192.0, 128.0]);
    }
    assert_eq!(
        points(&session)[..3],
        [CORNERS[0], [192.0, 128.0], CORNERS[1]]
    );
    for _ in 0..2 {
        session.click(CORNERS[2]);
    }
    assert_eq!(
        points(&session),
        [CORNERS[0], [192.0, 128.0], CORNERS[1], CORNERS[3]]
    );
}

#[test]
fn delete_removes_the_touched_point_but_never_below_three() {
    let mut session = selected_square();
    session.click(CORNERS[0]);
    session.key(Key::Delete);
    assert_eq!(points(&session), CORNERS[1..]);
    session.click(CORNERS[1]);
    session.key(Key::Delete);
    assert_eq!(points(&session), CORNERS[1..]);
}

#[test]
fn a_paths_points_change_where_its_mover_goes() {
    let mut session = Session::with_map(&map_with(MOVER));
    session.click([440.0, 288.0]);
    session.drag([512.0, 288.0], [512.0, 96.0]);
    let travel = session.level().travel(object(&session, 1)).unwrap();
    assert_eq!(travel.offsets, [[0.0, 0.0], [320.0, -192.0]]);
}
