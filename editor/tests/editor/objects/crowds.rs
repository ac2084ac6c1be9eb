//! Gestures on so many objects that their preview is made in the background.

use egui::{Event, Key, Modifiers, PointerButton};

use super::*;
use jumpline::ActionId;

/// A hundred solids of 16x16, in a square from (64, 64) to (368, 368), all selected.
fn crowd() -> Session {
    let place = |index: u32| [64 + index % 10 * 32, 64 + index / 10 * 32, 16, 16];
    let mut session = solids(&Vec::from_iter((0..100).map(place)));
    session.tab_mut().look_at([320.0, 240.0]);
    session.action(ActionId::SELECT_ALL);
    session
}

/// Carries the crowd two tiles to the right, and leaves the preview on its way.
fn carry(session: &mut Session, lets_go: bool) {
    session.press([200.0, 200.0]);
    session.move_to([232.0, 200.0]);
    let pos = session.editor().to_screen([264.0, 200.0]);
    let events = &mut session.harness.input_mut().events;
    events.push(Event::PointerMoved(pos));
    events.extend(lets_go.then_some(Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed: false,
        modifiers: Modifiers::NONE,
    }));
    session.harness.step();
    assert!(session.workspace().is_preview_deferred());
    assert_eq!(corner(session, 1), [96.0, 64.0], "they came when it rested");
}

#[test]
fn a_crowd_that_is_let_go_arrives_as_one_step() {
    let mut session = crowd();
    let before = session.bytes();
    carry(&mut session, true);
    session.frames(1);
    assert_eq!(
        [1, 100].map(|id| corner(&session, id)),
        [[128.0, 64.0], [416.0, 352.0]]
    );
    assert_eq!(session.steps(), ["Move 100 objects"]);
    session.undo();
    assert_eq!(session.bytes(), before);
}

#[test]
fn an_action_right_after_the_drop_sees_it_done() {
    let mut session = crowd();
    carry(&mut session, true);
    session.harness.state_mut().run(ActionId::ALIGN_LEFT);
    session.frames(2);
    assert_eq!(corner(&session, 100), [128.0, 352.0]);
    assert_eq!(session.steps(), ["Move 100 objects", "Align 100 objects"]);
}

#[test]
fn escape_drops_a_preview_that_is_on_its_way() {
    let mut session = crowd();
    let before = session.bytes();
    carry(&mut session, false);
    session.key(Key::Escape);
    session.release();
    assert!(session.bytes() == before && session.steps().is_empty());
}

#[test]
fn resizing_a_group_leaves_the_other_axis_as_it_was() {
    let solid = |id, x| {
        format!(r#"<object id="{id}" type="solid" x="{x}" y="100.25" width="64" height="60.5"/>"#)
    };
    let mut session = Session::with_map(&map_with(&[solid(1, 64), solid(2, 192)].concat()));
    session.action(ActionId::SELECT_ALL);
    session.drag([256.0, 130.0], [320.0, 130.0]);
    assert_eq!(box_of(object(&session, 2)), [235.0, 100.25, 85.0, 60.5]);
}

#[test]
fn a_crowd_is_resized_by_its_frame() {
    let mut session = crowd();
    session.drag([368.0, 216.0], [672.0, 216.0]);
    assert_eq!(box_of(object(&session, 100)), [640.0, 352.0, 32.0, 16.0]);
    assert_eq!(session.steps(), ["Resize 100 objects"]);

    session.drag([672.0, 216.0], [576.0, 216.0]);
    let mut measures = session.level().objects().flat_map(box_of);
    assert!(session.steps().len() == 2 && measures.all(|measure| measure.fract() == 0.0));
}
