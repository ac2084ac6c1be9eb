use std::time::Duration;

use egui::Modifiers;

use super::*;

fn key(place: Key, cap: Key, pressed: bool, modifiers: Modifiers) -> Event {
    Event::Key {
        key: cap,
        physical_key: Some(place),
        pressed,
        repeat: false,
        modifiers,
    }
}

fn plain(place: Key, pressed: bool) -> Event {
    key(place, place, pressed, Modifiers::NONE)
}

fn next_input(controls: &mut Controls, aiming: bool) -> String {
    let mut clock = Clock::default();
    controls.feed(&mut clock, aiming);
    clock.advance(Duration::from_millis(17));
    clock.next_tick().unwrap().to_string()
}

#[test]
fn a_french_keyboard_moves_by_place_and_shows_its_own_letters() {
    let mut controls = Controls::default();
    let press = key(Key::A, Key::Q, true, Modifiers::NONE);
    let mut events = vec![press, Event::Text("q".into())];
    controls.take_keys(&mut events);
    assert_eq!(events, []);
    assert_eq!(next_input(&mut controls, false), "left");
    assert_eq!(
        controls.name(Control::Key(Key::A), &Default::default()),
        "Q"
    );
}

#[test]
fn shortcuts_and_other_keys_are_left_for_the_widgets() {
    let mut controls = Controls::default();
    let others = vec![
        key(Key::S, Key::S, true, Modifiers::COMMAND),
        plain(Key::O, true),
        Event::Text("o".into()),
    ];
    let mut events = others.clone();
    controls.take_keys(&mut events);
    assert_eq!(events, others);
    assert_eq!(next_input(&mut controls, false), "");
}

#[test]
fn ctrl_as_a_game_key_does_not_block_the_others() {
    let mut controls = Controls::default();
    (controls.bindings).rebind(Action::Jump, Control::Key(Key::ControlLeft));
    let with_ctrl = |place| key(place, place, true, Modifiers::COMMAND);
    controls.take_keys(&mut vec![with_ctrl(Key::ControlLeft), with_ctrl(Key::D)]);
    assert_eq!(next_input(&mut controls, false), "right jump");
}

#[test]
fn a_tap_within_one_frame_reaches_a_tick() {
    let mut controls = Controls::default();
    controls.take_keys(&mut vec![plain(Key::Space, true), plain(Key::Space, false)]);
    assert_eq!(next_input(&mut controls, false), "jump");
    assert_eq!(next_input(&mut controls, false), "");
}

#[test]
fn an_action_is_held_until_its_last_key_is_released_or_focus_is_lost() {
    let mut controls = Controls::default();
    let both = [plain(Key::D, true), plain(Key::ArrowRight, true)];
    controls.take_keys(&mut both.to_vec());
    controls.take_keys(&mut vec![plain(Key::D, false)]);
    assert!(controls.is_held(Action::Right));
    controls.take_keys(&mut vec![Event::WindowFocused(false)]);
    assert_eq!(next_input(&mut controls, false), "");
}

#[test]
fn a_stick_has_a_dead_zone_and_does_not_chatter() {
    let mut controls = Controls::default();
    for (tilt, held) in [(0.4, false), (0.6, true), (0.4, true), (0.2, false)] {
        controls.note_pad(1, PadEvent::StickX(tilt));
        assert_eq!(controls.is_held(Action::Right), held, "at {tilt}");
    }
}

#[test]
fn unplugging_a_pad_releases_only_its_own_buttons() {
    let mut controls = Controls::default();
    controls.note_pad(1, PadEvent::Button(PadButton::Left, true));
    controls.note_pad(2, PadEvent::Button(PadButton::South, true));
    controls.note_pad(1, PadEvent::Unplugged);
    assert_eq!(controls.held().to_string(), "jump");
}

#[test]
fn the_stick_and_the_pointer_aim_only_when_asked() {
    let mut controls = Controls::default();
    controls.note_pad(1, PadEvent::StickY(0.4));
    assert_eq!(next_input(&mut controls, true), "aim=90");
    assert_eq!(next_input(&mut controls, false), "");
    controls.aim_away_from(Some(Vec2::new(30.0, 0.0)));
    assert_eq!(next_input(&mut controls, true), "aim=180");
}
