use egui::{Key, Modifiers};

use super::*;
use jumpline::ToolId;

const ROW: [[u32; 4]; 3] = [[64, 64, 128, 64], [256, 64, 128, 64], [448, 64, 128, 64]];

#[test]
fn clicks_select_shift_toggles_and_empty_space_clears() {
    let mut session = solids(&ROW);
    session.click([128.0, 96.0]);
    assert_eq!(selected_ids(&session), [1]);
    session.with(Modifiers::SHIFT, |session| session.click([512.0, 96.0]));
    assert_eq!(selected_ids(&session), [1, 3]);
    session.with(Modifiers::SHIFT, |session| session.click([128.0, 96.0]));
    assert_eq!(selected_ids(&session), [3]);
    session.click([800.0, 400.0]);
    assert!(session.tab().selection.is_empty() && session.steps().is_empty());
}

#[test]
fn a_box_selects_what_it_touches_and_adds_with_shift() {
    let mut session = solids(&ROW);
    session.drag([20.0, 20.0], [300.0, 100.0]);
    assert_eq!(selected_ids(&session), [1, 2]);
    session.with(Modifiers::SHIFT, |session| {
        session.drag([700.0, 200.0], [500.0, 100.0])
    });
    assert_eq!(selected_ids(&session), [1, 2, 3]);
}

#[test]
fn alt_picks_what_is_below_and_that_can_then_be_dragged_out() {
    let mut session = solids(&[[128, 128, 128, 128], [64, 128, 320, 192]]);
    session.click([192.0, 192.0]);
    assert_eq!(selected_ids(&session), [2]);
    session.with(Modifiers::ALT, |session| session.click([192.0, 192.0]));
    assert_eq!(selected_ids(&session), [1]);
    session.drag([192.0, 192.0], [704.0, 192.0]);
    assert_eq!(
        [corner(&session, 1), corner(&session, 2)],
        [[640.0, 128.0], [64.0, 128.0]]
    );
}

#[test]
fn a_key_goes_down_through_the_pile_under_the_pointer() {
    let mut session = solids(&[[128, 128, 128, 128], [64, 128, 320, 192]]);
    session.hover([160.0, 160.0]);
    for id in [2, 1, 2] {
        session.chord(Modifiers::SHIFT, Key::S);
        assert_eq!(selected_ids(&session), [id]);
    }
}

#[test]
fn locked_and_hidden_layers_are_out_of_reach() {
    for attribute in [r#"locked="1""#, r#"visible="0""#] {
        let map = map_with(MOVER).replace(
            r#"name="Objects""#,
            &format!(r#"name="Objects" {attribute}"#),
        );
        let mut session = Session::with_map(&map);
        session.click([150.0, 270.0]);
        session.chord(Modifiers::COMMAND, Key::A);
        assert!(session.tab().selection.is_empty(), "{attribute}");
    }
}

#[test]
fn a_spawn_is_picked_by_the_figure_that_stands_on_it() {
    let mut session = Session::with_map(&map_with(
        r#"<object id="1" type="spawn" x="100" y="200"><point/></object>"#,
    ));
    session.click([100.0, 175.0]);
    assert_eq!(selected_ids(&session), [1]);
}

#[test]
fn a_drag_moves_the_whole_selection_in_one_step_and_changes_one_line_each() {
    let mut session = solids(&ROW);
    let before = session.text();
    session.drag([20.0, 20.0], [300.0, 100.0]);
    session.drag([128.0, 96.0], [131.0, 290.0]);
    assert_eq!(
        [1, 2, 3].map(|id| corner(&session, id)),
        [[64.0, 256.0], [256.0, 256.0], [448.0, 64.0]]
    );
    assert_eq!(session.steps(), ["Move 2 objects"]);
    let after = session.text();
    let lines = before.lines().zip(after.lines());
    assert_eq!(lines.filter(|(a, b)| a != b).count(), 2);
}

#[test]
fn hundreds_of_objects_move_in_one_step_or_not_at_all() {
    let boxes = Vec::from_iter((0..300).map(|index| [index % 20 * 32, index / 20 * 32, 32, 32]));
    let mut session = solids(&boxes);
    session.chord(Modifiers::COMMAND, Key::A);
    session.press([208.0, 208.0]);
    session.move_to([400.0, 400.0]);
    session.key(Key::Escape);
    session.release();
    session.drag([208.0, 208.0], [528.0, 240.0]);
    assert_eq!(
        [corner(&session, 1), corner(&session, 300)],
        [[320.0, 32.0], [928.0, 480.0]]
    );
    assert_eq!(session.steps(), ["Move 300 objects"]);
}

#[test]
fn what_is_off_the_grid_keeps_its_height_when_dragged_sideways() {
    let mut session = solids(&[[180, 330, 180, 24]]);
    session.drag([270.0, 342.0], [334.0, 343.0]);
    assert_eq!(corner(&session, 1), [244.0, 330.0]);
}

#[test]
fn a_drag_that_comes_back_leaves_no_step() {
    let mut session = solids(&ROW);
    session.press([128.0, 96.0]);
    session.move_to([128.0, 300.0]);
    session.move_to([128.0, 96.0]);
    session.release();
    assert!(session.steps().is_empty());
}

#[test]
fn edges_and_corners_resize() {
    for (from, to, expected) in [
        ([384.0, 288.0], [450.0, 400.0], [256.0, 256.0, 192.0, 64.0]),
        ([320.0, 256.0], [500.0, 190.0], [256.0, 192.0, 128.0, 128.0]),
        ([256.0, 320.0], [190.0, 386.0], [192.0, 256.0, 192.0, 128.0]),
        ([384.0, 288.0], [100.0, 288.0], [256.0, 256.0, 1.0, 64.0]),
    ] {
        let mut session = solids(&[[256, 256, 128, 64]]);
        session.click([320.0, 288.0]);
        session.drag(from, to);
        assert_eq!(box_of(object(&session, 1)), expected, "{from:?} to {to:?}");
        assert_eq!(session.steps(), ["Resize solid"]);
    }
}

#[test]
fn a_turned_object_resizes_along_its_own_axes() {
    let turned =
        r#"<object id="1" type="solid" x="256" y="128" width="128" height="64" rotation="90"/>"#;
    let mut session = Session::with_map(&map_with(turned));
    session.click([224.0, 192.0]);
    session.drag([224.0, 128.0], [224.0, 64.0]);
    let solid = object(&session, 1);
    assert_eq!((solid.position, solid.size), ([256.0, 64.0], [192.0, 64.0]));
}

#[test]
fn several_objects_resize_together() {
    let mut session = solids(&ROW[..2]);
    session.chord(Modifiers::COMMAND, Key::A);
    session.drag([384.0, 96.0], [704.0, 96.0]);
    assert_eq!(
        [1, 2].map(|id| box_of(object(&session, id))),
        [[64.0, 64.0, 256.0, 64.0], [448.0, 64.0, 256.0, 64.0]]
    );
}

#[test]
fn a_right_click_selects_and_offers_actions() {
    let mut session = solids(&ROW);
    session.right_click([320.0, 96.0]);
    session.click_label("Delete");
    assert!(session.level().object_by_id(2).is_none());
    assert_eq!(count(&session), 2);
}

#[test]
fn escape_clears_the_selection_and_then_the_tool() {
    let mut session = solids(&ROW);
    session.click([128.0, 96.0]);
    session.key(Key::R);
    session.key(Key::Escape);
    assert_eq!(
        (session.tab().selection.len(), session.workspace().tool()),
        (0, ToolId::RECTANGLE)
    );
    session.key(Key::Escape);
    assert_eq!(session.workspace().tool(), ToolId::SELECT);
}
