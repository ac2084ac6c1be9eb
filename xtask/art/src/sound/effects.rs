//! One short sound for each event. The pitched ones keep to C major, as the tunes do.

use super::synth::Timbre::{Bell, Breath, Chip, Flute, Pluck, Sine};
use super::synth::{Tone, Track};

/// Each effect's name, its peak level, and its sound. What is heard most often is quietest.
pub fn all() -> [(&'static str, f32, Track); 16] {
    let blip = |timbre, pitch, seconds, slide| Tone::new(timbre, pitch, seconds).slide(slide);
    let notes = |timbre, gap, seconds, pitches: &[i32]| {
        Track::sequence(
            gap,
            pitches
                .iter()
                .map(|&pitch| Tone::new(timbre, pitch, seconds)),
        )
    };
    let puff = |pitch, seconds| Tone::new(Breath, pitch, seconds).slide(-12).gain(0.5);
    [
        ("jump", 0.32, Track::chord([blip(Chip, 60, 0.15, 17)])),
        (
            "air_jump",
            0.32,
            Track::sequence(0.05, [blip(Flute, 67, 0.1, 9), blip(Flute, 74, 0.14, 12)]),
        ),
        (
            "wall_jump",
            0.34,
            Track::chord([puff(96, 0.05), blip(Chip, 64, 0.14, 14)]),
        ),
        (
            "dash",
            0.36,
            Track::chord([
                puff(104, 0.22).envelope(0.04, 1.8),
                blip(Sine, 79, 0.16, -19).gain(0.2),
            ]),
        ),
        (
            "land",
            0.3,
            Track::chord([puff(76, 0.07), blip(Sine, 52, 0.09, -14)]),
        ),
        (
            "coin",
            0.3,
            Track::sequence(0.06, [Tone::new(Bell, 84, 0.08), Tone::new(Bell, 91, 0.28)]),
        ),
        (
            "checkpoint",
            0.4,
            notes(Bell, 0.08, 0.3, &[72, 76, 79, 86]).echo(0.12, 0.25),
        ),
        (
            "spring",
            0.42,
            Track::chord([blip(Pluck, 50, 0.36, 26).vibrato(22.0, 1.8)]),
        ),
        (
            "stomp",
            0.44,
            Track::sequence(
                0.03,
                [
                    puff(90, 0.06),
                    blip(Chip, 64, 0.07, -16),
                    blip(Sine, 62, 0.13, 19),
                ],
            ),
        ),
        ("die", 0.44, die()),
        ("respawn", 0.28, notes(Flute, 0.04, 0.12, &[60, 67, 72, 79])),
        ("win", 0.5, win()),
        ("eject", 0.2, Track::chord([blip(Sine, 62, 0.07, -10)])),
        (
            "absorb",
            0.3,
            Track::sequence(0.06, [blip(Sine, 60, 0.1, 12), blip(Sine, 67, 0.16, 12)]),
        ),
        ("menu_move", 0.18, notes(Pluck, 0.0, 0.06, &[76])),
        ("menu_select", 0.28, notes(Pluck, 0.06, 0.14, &[72, 79])),
    ]
}

fn die() -> Track {
    let sigh = |pitch| Tone::new(Chip, pitch, 0.16).slide(-3);
    let mut track = Track::sequence(0.09, [69, 65, 60, 53].map(sigh));
    track.add(0.0, Tone::new(Breath, 98, 0.2).slide(-30).gain(0.6));
    track
}

fn win() -> Track {
    let run = [67, 72, 76, 79, 76, 79].map(|pitch| Tone::new(Chip, pitch, 0.16));
    let mut track = Track::sequence(0.09, run);
    for pitch in [60, 76, 79, 84] {
        track.add(
            0.58,
            Tone::new(Flute, pitch, 0.8).vibrato(6.0, 0.1).gain(0.45),
        );
    }
    track.echo(0.14, 0.2)
}
