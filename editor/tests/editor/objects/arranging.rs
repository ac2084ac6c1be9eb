use egui::{Key, Modifiers};
use jumpline_level::level::{Bounds, Role};

use super::*;

const SCATTERED: [[u32; 4]; 3] = [[64, 64, 64, 32], [160, 128, 128, 64], [512, 320, 64, 32]];

fn all_selected(mut session: Session) -> Session {
    session.chord(Modifiers::COMMAND, Key::A);
    session
}

#[test]
fn arrows_nudge_by_a_pixel_and_with_shift_by_a_tile() {
    let mut session = all_selected(solids(&SCATTERED[..1]));
    session.key(Key::ArrowRight);
    session.chord(Modifiers::SHIFT, Key::ArrowUp);
    assert_eq!(corner(&session, 1), [65.0, 32.0]);
}

#[test]
fn a_held_arrow_is_one_step() {
    let mut session = all_selected(solids(&SCATTERED[..1]));
    for presses in [5, 2] {
        (0..presses).for_each(|_| session.hold(Key::ArrowRight));
        session.let_go(Key::ArrowRight);
    }
    assert_eq!(
        (corner(&session, 1), session.steps().len()),
        ([71.0, 64.0], 2)
    );
}

#[test]
fn aligns_and_distributes() {
    let mut session = all_selected(solids(&SCATTERED));
    for (action, axis, expected) in [
        ("Align Left", 0, [64.0, 64.0, 64.0]),
        ("Align Centres", 0, [288.0, 256.0, 288.0]),
        ("Align Right", 0, [512.0, 448.0, 512.0]),
        ("Align Top", 1, [64.0, 64.0, 64.0]),
        ("Align Middles", 1, [192.0, 176.0, 192.0]),
        ("Align Bottom", 1, [320.0, 288.0, 320.0]),
        ("Distribute Horizontally", 0, [64.0, 256.0, 512.0]),
        ("Distribute Vertically", 1, [64.0, 176.0, 320.0]),
    ] {
        session.click_label(action);
        assert_eq!(
            [1, 2, 3].map(|id| corner(&session, id)[axis]),
            expected,
            "{action}"
        );
        assert_eq!(session.steps().len(), 1);
        session.undo();
    }
}

#[test]
fn stacking_changes_what_is_drawn_on_top() {
    let mut session = solids(&[
        [0, 0, 64, 64],
        [128, 32, 64, 64],
        [256, 64, 64, 64],
        [384, 96, 64, 64],
    ]);
    session.drag([100.0, 200.0], [300.0, 40.0]);
    for (key, expected) in [
        (Key::Home, [1, 4, 2, 3]),
        (Key::End, [2, 3, 1, 4]),
        (Key::PageUp, [1, 4, 2, 3]),
        (Key::PageDown, [2, 3, 1, 4]),
    ] {
        session.key(key);
        let drawn = session
            .level()
            .objects_in(Bounds::new(0.0, 0.0, 500.0, 500.0));
        assert_eq!(
            Vec::from_iter(drawn.iter().map(|object| object.id)),
            expected,
            "{key:?}"
        );
        session.undo();
    }
}

#[test]
fn o_makes_six_ledges_one_way_in_any_tool_and_one_undo_reverts_them() {
    let ledges = [0, 1, 2, 3, 4, 5].map(|index| [index * 160, 256, 128, 32]);
    let mut session = all_selected(solids(&ledges));
    let before = session.bytes();
    session.key(Key::R);
    session.key(Key::O);
    assert_eq!(session.level().objects_with(Role::OneWay).count(), 6);
    session.undo();
    assert_eq!(session.bytes(), before);
}

#[test]
fn o_twice_leaves_the_file_as_it_was() {
    let mut session = all_selected(solids(&SCATTERED));
    let before = session.text();
    session.key(Key::O);
    session.key(Key::O);
    assert_eq!(session.text(), before);
}

#[test]
fn o_outranks_whatever_gave_the_role() {
    let by_role = r#"<object id="1" x="0" y="0" width="64" height="32"><properties><property name="role" value="one_way"/></properties></object>"#;
    let mut session = all_selected(Session::with_map(&map_with(by_role)));
    for expected in [Role::Solid, Role::OneWay] {
        session.key(Key::O);
        assert_eq!(object(&session, 1).role, expected);
    }
    assert_eq!(session.steps().len(), 2);
}

#[test]
fn a_movers_own_path_moves_and_goes_with_it() {
    let mut session = Session::with_map(&map_with(MOVER));
    session.drag([150.0, 270.0], [150.0, 334.0]);
    assert_eq!(
        [corner(&session, 1), corner(&session, 2)],
        [[128.0, 320.0], [192.0, 352.0]]
    );
    session.key(Key::Delete);
    assert_eq!(count(&session), 0);
}

#[test]
fn a_shared_path_stays() {
    let second = r#"<object id="3" type="enemy" x="640" y="64" width="32" height="32"><properties><property name="path" type="object" value="2"/></properties></object>"#;
    let mut session = Session::with_map(&map_with(&format!("{MOVER}{second}")));
    session.drag([150.0, 270.0], [150.0, 334.0]);
    session.key(Key::Delete);
    assert_eq!((count(&session), corner(&session, 2)), (2, [192.0, 288.0]));
}
