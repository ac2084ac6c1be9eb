//! F5, Esc, and all that happens between them.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use jumpline_game::analysis::{Guide, GuideEnd, GuideKind};
use jumpline_game::{Status, replay};
use jumpline_physics::Side;

use super::gap;
use crate::support::Session;

#[test]
fn esc_comes_back_with_selection_view_and_history_untouched() {
    let mut session = Session::with_map(&gap(448));
    session.drag([600.0, 510.0], [632.0, 510.0]);
    let look = |session: &Session| {
        let tab = session.tab();
        (
            Vec::from_iter(tab.selection.iter()),
            tab.camera,
            session.steps().len(),
            session.bytes(),
        )
    };
    let before = look(&session);
    session.key(Key::F5);
    // In the editor these nudge the selection, choose a tool and pan.
    for key in [Key::ArrowRight, Key::S, Key::Space] {
        session.hold(key);
        session.frames(8);
        session.let_go(key);
    }
    assert!(session.state().position().x.px() > 140.0 && !session.state().is_grounded());
    session.key(Key::F6);
    session.key(Key::Escape);
    assert!(!session.editor().playtest().is_playing());
    assert!(look(&session) == before);
    assert!(session.recording().ticks() > 20);
}

#[test]
fn space_presses_no_button() {
    let mut session = Session::with_map(&gap(448));
    session.key(Key::F5);
    session.harness.get_by_label("Stop").focus();
    session.frames(2);
    session.key(Key::Space);
    session.frames(2);
    assert!(session.editor().playtest().is_playing() && !session.state().is_grounded());
}

#[test]
fn shift_f5_plays_from_the_pointer_and_lifts_the_player_out_of_the_ground() {
    let mut session = Session::with_map(&gap(448));
    for (pointer, feet) in [
        ([600.0, 200.0], [600.0, 200.0]),
        ([60.0, 520.0], [60.0, 480.0]),
    ] {
        session.hover(pointer);
        session.chord(Modifiers::SHIFT, Key::F5);
        assert_eq!(
            session.recording().start().position().px().map(f64::round),
            feet
        );
        session.key(Key::Escape);
    }
}

#[test]
fn a_solid_drawn_in_mid_play_catches_the_player() {
    let mut session = Session::with_map(&gap(608));
    session.key(Key::F5);
    session.frames(5);
    session.key(Key::R);
    session.drag([320.0, 480.0], [608.0, 512.0]);
    session.hold(Key::ArrowRight);
    session.play_until(|state| state.status() != Status::Playing);
    assert_eq!(session.state().status(), Status::Won);
}

#[test]
fn a_playtest_has_the_hash_of_its_replay_at_any_frame_rate() {
    let hashes = [20, 60, 240].map(|rate: u32| {
        let mut session = Session::with_map(&gap(448));
        let (start, mut frame) = (session.harness.ctx.input(|input| input.time), 0);
        // The keys change on twentieths of a second, which all three rates can show.
        let mut play = |twentieths: u32, key: Key, pressed: bool| {
            let event = session.key_event(key, pressed);
            session.harness.input_mut().events.push(event);
            for _ in 0..(twentieths * rate / 20).max(1) {
                let nudge = if frame == 0 { 0.0 } else { 1e-4 };
                session.harness.input_mut().time =
                    Some(start + 1.0 + f64::from(frame) / f64::from(rate) + nudge);
                session.harness.step();
                frame += 1;
            }
        };
        play(0, Key::F5, true);
        play(4, Key::ArrowRight, true);
        play(3, Key::Space, true);
        play(3, Key::Space, false);
        let (state, run) = (session.state().clone(), session.recording().run());
        assert_eq!(replay(&session.saved_stage(), &run).hash(), state.hash());
        (state.tick(), state.hash())
    });
    assert_eq!(hashes, [(30, hashes[0].1); 3]);
}

/// The height from which the guide of a running jump to one side starts, and how it ends.
fn running(guides: &[Guide], side: Side) -> Option<(f64, GuideEnd)> {
    let is_it = |guide: &&Guide| guide.kind == GuideKind::Running && guide.side == side;
    guides
        .iter()
        .find(is_it)
        .map(|it| (it.path[0].y.px(), it.end))
}

fn pinned(session: &Session) -> Option<GuideEnd> {
    Some(running(session.editor().playtest().pinned_guides(), Side::Right)?.1)
}

#[test]
fn guides_follow_a_platform_while_it_is_dragged() {
    let mut session = Session::with_map(&gap(448));
    let leftwards = |session: &Session| running(session.editor().playtest().guides(), Side::Left);
    session.hover([470.0, 100.0]);
    assert_eq!(leftwards(&session), None);
    session.hover([470.0, 470.0]);
    assert_eq!(leftwards(&session), Some((480.0, GuideEnd::Lands)));
    session.press([470.0, 530.0]);
    session.move_to([566.0, 530.0]);
    session.hover([662.0, 562.0]);
    assert_eq!(leftwards(&session), Some((512.0, GuideEnd::Dies)));
}

#[test]
fn pinned_guides_outlast_the_pointer_and_follow_edits_until_they_are_unpinned() {
    let mut session = Session::with_map(&gap(608));
    session.hover([310.0, 470.0]);
    session.key(Key::J);
    session.hover([470.0, 100.0]);
    assert!(session.editor().playtest().guides().is_empty());
    assert_eq!(pinned(&session), Some(GuideEnd::Dies));

    session.drag([700.0, 510.0], [540.0, 510.0]);
    assert_eq!(pinned(&session), Some(GuideEnd::Lands));
    session.hover([470.0, 100.0]);
    session.key(Key::J);
    assert_eq!(pinned(&session), None);
}

#[test]
fn the_guides_of_a_ledge_stay_while_the_next_one_is_drawn() {
    let mut session = Session::with_map(&gap(608));
    session.key(Key::R);
    session.hover([310.0, 470.0]);
    session.hover([450.0, 390.0]);
    assert_eq!(pinned(&session), Some(GuideEnd::Dies));
    session.press([448.0, 512.0]);
    session.hover([576.0, 544.0]);
    assert_eq!(pinned(&session), Some(GuideEnd::Lands));
    session.release();
    session.key(Key::S);
    assert_eq!(pinned(&session), None);
}

#[test]
fn the_zoom_label_gives_the_zoom_that_the_canvas_has() {
    let mut session = Session::with_map(&gap(448));
    session.tab_mut().camera.zoom = 0.37;
    session.key(Key::F5);
    let [left, right] = [0.0, 100.0].map(|x| session.editor().to_screen([x, 0.0]).x);
    assert!(session.has_label(&format!("{:.0}%", right - left)) && !session.has_label("37%"));
    session.key(Key::Escape);
    assert!(session.has_label("37%"));
}
