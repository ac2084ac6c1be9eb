//! The frame rate changes how often the game is drawn, and nothing else.

use std::time::Duration;

use jumpline_physics::Buttons;
use jumpline_sim::{Aim, Clock, EventKind, Input, Recording, State};

use crate::level::*;

const ROOM: &str = "........ ...--... ........ P.....o. ########";

/// Plays two seconds, with `keys` saying what is held from each millisecond on.
fn play(frames_per_second: u32, keys: &[(u64, Buttons)]) -> Recording {
    let stage = stage(ROOM, "");
    let mut recording = Recording::new(State::start(&stage));
    let mut clock = Clock::default();
    let mut keys = keys.iter().peekable();
    let time = |frame| Duration::from_secs(frame) / frames_per_second;
    for frame in 1..=2 * u64::from(frames_per_second) {
        while let Some(&(_, held)) = keys.next_if(|key| Duration::from_millis(key.0) < time(frame))
        {
            clock.hold(held.into());
        }
        clock.advance(time(frame) - time(frame - 1));
        while let Some(input) = clock.next_tick() {
            recording.push(&stage, input);
        }
    }
    recording
}

#[test]
fn every_frame_rate_gives_the_same_state_on_every_tick() {
    let (stage, script) = (stage(ROOM, ""), run("12 right, 30 right jump, 18 left, 60"));
    let expected = Recording::of(&stage, &script);
    for rate in [20, 30, 60, 144, 240] {
        let (mut clock, mut inputs) = (Clock::default(), script.inputs());
        let mut recording = Recording::new(State::start(&stage));
        // A frame more than two seconds, since a frame is not a whole number of nanoseconds.
        for _ in 0..=2 * rate {
            clock.advance(Duration::from_secs(1) / rate);
            while let Some(input) = clock.next_tick().and_then(|_| inputs.next()) {
                recording.push(&stage, input);
            }
        }
        assert_eq!(recording.trail(), expected.trail(), "{rate} fps");
        assert_eq!(recording.last().hash(), expected.last().hash());
    }
}

#[test]
fn the_same_keys_at_the_same_times_give_the_same_run_at_any_rate() {
    let keys = [
        (0, Buttons::RIGHT),
        (501, Buttons::RIGHT | Buttons::JUMP),
        (1001, Buttons::NONE),
    ];
    for rate in [20, 60, 240] {
        let expected = run("30 right, 30 right jump, 60");
        assert_eq!(play(rate, &keys).run(), expected, "{rate} fps");
    }
}

#[test]
fn one_press_is_one_jump() {
    let tap_between_ticks = [(101, Buttons::JUMP), (103, Buttons::NONE)];
    for rate in [20, 60, 240] {
        for keys in [&tap_between_ticks[..], &[(101, Buttons::JUMP)]] {
            let recording = play(rate, keys);
            let marks = recording.marks().iter();
            let jumps = marks.filter(|mark| mark.event.kind == EventKind::Jumped);
            assert_eq!(jumps.count(), 1, "{keys:?} at {rate} fps");
        }
    }
}

#[test]
fn letting_go_and_pressing_again_between_ticks_is_a_press() {
    let keys = [
        (0, Buttons::JUMP),
        (1001, Buttons::NONE),
        (1002, Buttons::JUMP),
    ];
    assert_eq!(play(60, &keys).run(), run("60 jump, 1, 59 jump"));
}

#[test]
fn a_click_between_ticks_aims_for_one_tick() {
    let aim = Some(Aim::from_degrees(90));
    let mut clock = Clock::default();
    clock.hold(Input::default().aiming(aim));
    clock.hold(Input::default());
    clock.advance(Duration::from_millis(50));
    let aims = std::iter::from_fn(|| clock.next_tick()).map(|input| input.aim);
    assert_eq!(Vec::from_iter(aims), [aim, None, None]);
}

#[test]
fn speed_is_more_ticks_and_a_stall_is_not_made_up() {
    for (speed, millis, ticks) in [
        (1.0, 100, 6),
        (8.0, 100, 48),
        (0.25, 200, 3),
        (1.0, 9000, 15),
    ] {
        let mut clock = Clock::default();
        clock.set_speed(speed);
        clock.advance(Duration::from_millis(millis));
        let given: Vec<Input> = std::iter::from_fn(|| clock.next_tick()).collect();
        assert_eq!(given.len(), ticks);
    }
}
