use egui::{Key, Modifiers};

use super::*;
use jumpline::ActionId;

#[test]
fn duplicating_again_repeats_the_last_offset() {
    let mut session = solids(&[[64, 512, 96, 64]]);
    session.click([112.0, 544.0]);
    session.chord(Modifiers::COMMAND, Key::D);
    assert_eq!(only_selected(&session).bounds.min, [192.0, 512.0]);
    session.drag([240.0, 544.0], [272.0, 480.0]);
    for _ in 0..4 {
        session.chord(Modifiers::COMMAND, Key::D);
    }
    assert_eq!(
        (count(&session), only_selected(&session).bounds.min),
        (6, [864.0, 192.0])
    );
}

#[test]
fn a_duplicate_stays_on_the_map_and_undo_selects_what_it_brings_back() {
    let mut session = solids(&[[1152, 512, 96, 64]]);
    session.action(ActionId::SELECT_ALL);
    session.action(ActionId::DUPLICATE);
    assert_eq!(only_selected(&session).bounds.min, [1024.0, 512.0]);
    session.undo();
    assert_eq!(selected_ids(&session), [1]);
    session.action(ActionId::DELETE);
    session.undo();
    assert_eq!(selected_ids(&session), [1]);
}

#[test]
fn a_duplicated_mover_gets_a_path_of_its_own() {
    let mut session = Session::with_map(&map_with(MOVER));
    session.click([150.0, 270.0]);
    session.chord(Modifiers::COMMAND, Key::D);
    let path = only_selected(&session)
        .property("path")
        .unwrap()
        .as_object()
        .unwrap();
    assert_eq!(
        (count(&session), corner(&session, path)),
        (4, [352.0, 288.0])
    );
}

#[test]
fn a_mover_is_cut_from_one_level_and_pasted_in_another_with_its_path() {
    let mut source = Session::with_map(&map_with(MOVER));
    source.click([150.0, 270.0]);
    source.chord(Modifiers::COMMAND, Key::X);
    assert_eq!(count(&source), 0);

    let mut session = solids(&[[0, 0, 32, 32], [64, 0, 32, 32]]);
    session.clipboard = source.clipboard;
    session.hover([642.0, 419.0]);
    session.chord(Modifiers::COMMAND, Key::V);
    let mover = session.tab().selected().next().unwrap();
    assert_eq!(mover.bounds.min, [448.0, 384.0]);
    assert_eq!(
        session.level().travel(mover).unwrap().offsets,
        [[0.0, 0.0], [320.0, 0.0]]
    );
    assert_eq!(
        (count(&session), session.steps()),
        (4, vec!["Paste objects"])
    );
}

#[test]
fn the_edit_menu_copies_and_pastes_too() {
    let mut session = solids(&[[64, 64, 128, 64]]);
    session.click([128.0, 96.0]);
    for entry in ["Copy", "Paste"] {
        session.click_label("Edit menu");
        session.click_label(entry);
    }
    assert_eq!(count(&session), 2);
}

#[test]
fn other_text_pastes_nothing_and_says_so() {
    for text in ["hello", "<map><object id="] {
        let mut session = Session::new();
        text.clone_into(&mut session.clipboard);
        session.chord(Modifiers::COMMAND, Key::V);
        assert_eq!(
            (session.steps().len(), session.editor().notices().count()),
            (0, 1),
            "{text}"
        );
    }
}
