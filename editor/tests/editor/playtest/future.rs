//! Rewinding, and editing what is to come.

use egui::{Key, Modifiers, PointerButton};
use egui_kittest::kittest::Queryable;
use jumpline_game::{Status, replay};
use jumpline_level::level::Role;
use jumpline_physics::Buttons;

use super::{LEAP, gap};
use crate::support::{Session, map_with};
use jumpline::ActionId;

impl Session {
    /// Drags in the timeline between two shares of its width.
    pub(crate) fn scrub(&mut self, from: f32, to: f32) {
        let plot = self.harness.get_by_label("Scrubber").rect();
        self.point_at(plot.lerp_inside([from, 0.5]));
        self.button(PointerButton::Primary, true);
        self.point_at(plot.lerp_inside([to, 0.5]));
        self.release();
    }

    pub(crate) fn pause(&mut self) {
        self.key(Key::F6);
        self.frames(20);
    }
}

#[test]
fn scrubbing_to_a_tick_gives_the_hash_of_playing_to_it() {
    let mut session = Session::with_map(&gap(448));
    session.leap();
    session.pause();
    let stage = session.workspace().stage().unwrap().clone();
    let check = |session: &Session| {
        let tick = session.state().tick();
        let keys = session.recording().inputs()[..tick as usize]
            .iter()
            .copied()
            .collect();
        assert_eq!(session.state().hash(), replay(&stage, &keys).hash());
        tick
    };
    session.scrub(0.9, 0.3);
    let early = check(&session);
    session.scrub(0.3, 0.7);
    let late = check(&session);
    assert!(0 < early && early < late && late < session.recording().ticks());
    session.key(Key::Comma);
    assert_eq!(check(&session), late - 1);
    session.key(Key::Period);
    assert_eq!(check(&session), late);
}

#[test]
fn dragging_the_landing_platform_turns_a_miss_into_a_landing() {
    let mut session = Session::with_map(&gap(608));
    session.leap();
    session.pause();
    assert_eq!(session.recording().last().deaths(), 1);
    let missed = session.recording().clone();

    session.tab_mut().look_at([560.0, 440.0]);
    session.frames(1);
    session.press([700.0, 510.0]);
    session.move_to([620.0, 510.0]);
    session.move_to([540.0, 510.0]);
    // The button is still down.
    assert_eq!(session.recording().last().deaths(), 0);
    assert_eq!(
        session.editor().playtest().parting(),
        session.recording().parts_from(&missed)
    );
    assert!(session.editor().playtest().parting().is_some());
    session.release();
    let (run, end) = (session.recording().run(), session.recording().last().hash());
    assert_eq!(replay(&session.saved_stage(), &run).hash(), end);

    session.undo();
    assert_eq!(session.recording().last(), missed.last());
}

#[test]
fn taking_over_keeps_the_past_and_records_a_new_future() {
    let mut session = Session::with_map(&gap(608));
    session.leap();
    session.pause();
    session.scrub(0.5, 0.2);
    let tick = session.state().tick() as usize;
    let past = session.recording().inputs()[..tick].to_vec();
    let whole = session.recording().ticks();
    session.key(Key::F7);
    session.frames(20);
    assert_eq!(session.recording().ticks(), whole, "it waits for a key");
    session.hold(Key::ArrowLeft);
    session.frames(20);
    let (kept, new) = session.recording().inputs().split_at(tick);
    assert_eq!(kept, past);
    assert!(new.len() > 15 && new.iter().all(|input| input.buttons == Buttons::LEFT));
    assert_eq!(session.state().status(), Status::Playing);
}

#[test]
fn a_jump_that_is_taken_over_on_the_way_up_is_not_cut_short() {
    let mut session = Session::with_map(&gap(448));
    session.leap();
    let won = session.recording().last().clone();
    let mut inputs = session.recording().inputs().iter();
    let take_off = inputs.position(|input| input.buttons.contains(Buttons::JUMP));
    session.action(ActionId::GO_TO_FIRST_TICK);
    for _ in 0..take_off.unwrap() + 3 {
        session.harness.state_mut().run(ActionId::STEP_FORWARD);
    }
    session.key(Key::F7);
    session.hold(Key::ArrowRight);
    session.play_until(|state| state.status() != Status::Playing);
    assert_eq!((session.state(), won.status()), (&won, Status::Won));
}

#[test]
fn a_jump_that_is_paused_on_the_way_up_goes_on_to_its_top() {
    let mut session = Session::with_map(&gap(448));
    session.key(Key::F5);
    session.frames(3);
    session.hold(Key::Space);
    session.frames(3);
    session.key(Key::F6);
    session.let_go(Key::Space);
    session.key(Key::F6);
    session.hold(Key::ArrowLeft);
    session.play_until(|state| state.position().y.px() < 480.0 - 100.0);
}

#[test]
fn the_speed_sets_how_many_ticks_a_frame_plays() {
    let mut session = Session::with_map(&gap(448));
    session.key(Key::F5);
    for (key, presses, ticks) in [(Key::CloseBracket, 5, 64), (Key::OpenBracket, 7, 2)] {
        (0..presses).for_each(|_| session.key(key));
        let before = session.state().tick();
        session.frames(8);
        assert!((session.state().tick() - before).abs_diff(ticks) <= 1);
    }
}

#[test]
fn coins_go_along_the_chosen_stretch_in_one_step_and_the_run_takes_them_all() {
    let mut session = Session::with_map(&gap(448));
    session.leap();
    session.pause();
    session.wait_until(|session| {
        session
            .editor()
            .playtest()
            .jumps()
            .iter()
            .any(|jump| jump.leeway.is_some())
    });
    session.with(Modifiers::SHIFT, |session| session.scrub(0.33, 0.6));
    session.chord(Modifiers::SHIFT, Key::C);
    let coins: Vec<_> = session
        .level()
        .objects_with(Role::Coin)
        .map(|coin| coin.bounds)
        .collect();
    assert!(
        coins.len() >= 4
            && coins
                .iter()
                .all(|coin| (280.0..560.0).contains(&coin.min[0])),
        "{coins:?}"
    );
    assert_eq!(session.recording().last().coins() as usize, coins.len());
    assert_eq!(session.steps(), ["Lay Coins"]);
}

#[test]
fn a_paused_mover_is_picked_and_resized_where_it_stands() {
    let mut session = Session::with_map(&map_with(
        r#"<object id="1" type="solid" x="0" y="480" width="960" height="160"/>
        <object id="2" type="solid" x="192" y="320" width="64" height="32"><properties>
            <property name="path" type="object" value="3"/>
            <property name="speed" type="float" value="200"/>
        </properties></object>
        <object id="3" type="path" x="224" y="256"><polyline points="0,0 512,0"/></object>
        <object id="4" type="spawn" x="320" y="480"><point/></object>"#,
    ));
    session.key(Key::F5);
    session.play_until(|state| state.tick() >= 40);
    session.pause();
    let key = session.level().object_by_id(2).unwrap().key;
    let stage = session.workspace().stage().unwrap();
    let gone = stage.offset_of(key, session.state().tick()).x.px();
    let is_selected = |session: &Session| session.tab().selection.contains(key);

    session.click([224.0, 336.0]);
    assert!(!is_selected(&session));
    session.drag([160.0 + gone, 290.0], [220.0 + gone, 340.0]);
    assert!(is_selected(&session));
    session.click([100.0 + gone, 400.0]);
    assert!(!is_selected(&session));
    session.click([224.0 + gone, 336.0]);
    assert!(is_selected(&session));

    session.drag([256.0 + gone, 336.0], [320.0 + gone, 336.0]);
    let mover = session.level().object(key).unwrap();
    assert_eq!(
        [mover.position, mover.size],
        [[192.0, 320.0], [128.0, 32.0]]
    );

    session.key(Key::Escape);
    session.key(Key::Escape);
    assert!(!is_selected(&session));
    session.click([224.0, 336.0]);
    assert!(is_selected(&session));
}

#[test]
fn a_recording_of_over_ten_minutes_catches_up_with_every_edit() {
    let (map, run) = (gap(608), format!("36000\n{LEAP}"));
    let files = [("a.tmx", &*map), ("a.run", &run)];
    let mut session = Session::with_texts(&files, "a.tmx");
    session.chord(Modifiers::SHIFT, Key::F6);
    session.pause();
    let (missed, playhead) = (session.recording().clone(), session.state().tick());
    assert!(missed.ticks() > 36_000 && missed.last().deaths() == 1);

    session.tab_mut().look_at([560.0, 440.0]);
    session.frames(1);
    session.drag([700.0, 510.0], [540.0, 510.0]);
    let landed = replay(session.workspace().stage().unwrap(), &missed.run());
    assert_eq!(landed.status(), Status::Won);
    session.wait_until(|session| session.recording().last().hash() == landed.hash());
    let parting = session.recording().parts_from(&missed);
    assert!(parting > Some(36_000));
    assert_eq!(session.editor().playtest().parting(), parting);
    assert_eq!(session.state().tick(), playhead);

    session.undo();
    session.wait_until(|session| session.recording().last() == missed.last());
}
