//! The looping tunes: a written melody over a bass, broken chords and drums made from its chords.

use super::synth::{Timbre, Tone, Track};

/// A chord's three pitches, root first.
type Chord = [i32; 3];

const C: Chord = [60, 64, 67];
const D_MINOR: Chord = [62, 65, 69];
const E_MINOR: Chord = [52, 55, 59];
const F: Chord = [53, 57, 60];
const G: Chord = [55, 59, 62];
const A_MINOR: Chord = [57, 60, 64];

/// Steps in a bar; a step is an eighth note.
const STEPS: usize = 8;

pub struct Tune {
    pub name: &'static str,
    beats_a_minute: f32,
    lead: Timbre,
    /// A character for each step: `k` kick, `s` snare, `h` hi-hat.
    drums: &'static str,
    /// A character for each step: `1` the root, `5` the fifth.
    bass: &'static str,
    /// A word for each step: a note such as `E5`, `-` to hold it, or `.` to rest.
    bars: &'static [(Chord, &'static str)],
}

pub const TUNES: [Tune; 3] = [
    Tune {
        name: "day",
        beats_a_minute: 120.0,
        lead: Timbre::Flute,
        drums: "k.h.s.hh",
        bass: "1..15.1.",
        bars: &[
            (C, "E5 - G5 - C6 - G5 E5"),
            (G, "D5 - G5 - B5 - - ."),
            (A_MINOR, "C5 - E5 - A5 - G5 E5"),
            (F, "F5 - E5 - C5 - - ."),
            (C, "E5 - G5 - C6 - D6 E6"),
            (G, "D6 - B5 - G5 - - ."),
            (F, "A5 - C6 A5 G5 - F5 -"),
            (C, "E5 - - - . . E5 G5"),
            (A_MINOR, "A5 - - G5 A5 - C6 -"),
            (E_MINOR, "B5 - G5 - E5 - - ."),
            (F, "A5 - - G5 F5 - A5 -"),
            (C, "G5 - E5 - C5 - - ."),
            (D_MINOR, "D5 - F5 - A5 - G5 F5"),
            (C, "E5 - G5 - C6 - - ."),
            (F, "A5 - G5 - F5 - E5 -"),
            (G, "D5 - - - . . . ."),
        ],
    },
    Tune {
        name: "dawn",
        beats_a_minute: 135.0,
        lead: Timbre::Chip,
        drums: "k.hks.h.",
        bass: "1.11.15.",
        bars: &[
            (A_MINOR, "A4 - - C5 E5 - D5 C5"),
            (F, "A4 - - C5 F5 - E5 -"),
            (C, "E5 - - G5 E5 - C5 -"),
            (G, "D5 - - - B4 - - ."),
            (A_MINOR, "A4 - - C5 E5 - G5 -"),
            (F, "A5 - - G5 F5 - E5 -"),
            (G, "D5 - - E5 D5 - B4 -"),
            (A_MINOR, "A4 - - - . . C5 E5"),
            (F, "F5 - F5 - A5 - G5 F5"),
            (C, "E5 - - C5 E5 - G5 -"),
            (D_MINOR, "F5 - F5 - A5 - F5 D5"),
            (A_MINOR, "E5 - - - C5 - - ."),
            (F, "F5 - A5 - C6 - B5 A5"),
            (G, "B5 - - G5 D5 - G5 -"),
            (E_MINOR, "E5 - - G5 E5 - D5 -"),
            (E_MINOR, "B4 - - - . . . ."),
        ],
    },
    Tune {
        name: "night",
        beats_a_minute: 90.0,
        lead: Timbre::Bell,
        drums: "..h...h.",
        bass: "1...5...",
        bars: &[
            (F, "A5 - - - C6 - E6 -"),
            (C, "E6 - D6 C6 G5 - - -"),
            (D_MINOR, "F5 - - - A5 - D6 -"),
            (A_MINOR, "C6 - B5 A5 E5 - - -"),
            (F, "A5 - - - C6 - E6 -"),
            (C, "G6 - E6 D6 C6 - - -"),
            (D_MINOR, "D6 - A5 - F5 - A5 -"),
            (G, "G5 - - - - - . ."),
            (A_MINOR, "E5 - A5 - C6 - B5 A5"),
            (E_MINOR, "B5 - - - G5 - - -"),
            (F, "A5 - G5 - F5 - D5 -"),
            (C, "E5 - - - - - . ."),
        ],
    },
];

impl Tune {
    pub fn track(&self) -> Track {
        let mut track = Track::default();
        for (bar, (chord, melody)) in self.bars.iter().enumerate() {
            let start = (bar * STEPS) as f32 * self.step();
            self.play_melody(&mut track, start, melody);
            self.play_backing(&mut track, start, *chord);
        }
        let seconds = (self.bars.len() * STEPS) as f32 * self.step();
        track.echo(3.0 * self.step(), 0.18).looped(seconds)
    }

    /// The length of a step in seconds.
    fn step(&self) -> f32 {
        30.0 / self.beats_a_minute
    }

    fn play_melody(&self, track: &mut Track, start: f32, melody: &str) {
        let words: Vec<&str> = melody.split(' ').collect();
        for (index, word) in words.iter().enumerate() {
            let Some(pitch) = pitch(word) else { continue };
            let held = words[index + 1..].iter().take_while(|word| **word == "-");
            let seconds = (held.count() as f32 + 1.2) * self.step();
            let tone = match self.lead {
                Timbre::Bell => Tone::new(self.lead, pitch, seconds + 0.5),
                _ => Tone::new(self.lead, pitch, seconds)
                    .envelope(0.015, 0.8)
                    .vibrato(5.5, 0.08),
            };
            track.add(start + index as f32 * self.step(), tone.gain(0.5));
        }
    }

    fn play_backing(&self, track: &mut Track, start: f32, chord: Chord) {
        let [root, third, fifth] = chord;
        let broken = [
            root,
            fifth,
            root + 12,
            third + 12,
            root + 12,
            fifth,
            third,
            fifth,
        ];
        let patterns = self.bass.chars().zip(self.drums.chars());
        for (index, (bass, drum)) in patterns.enumerate() {
            let pluck = Tone::new(Timbre::Pluck, broken[index], 1.8 * self.step()).gain(0.2);
            let low = |pitch| Tone::new(Timbre::Flute, pitch - 12, 1.9 * self.step()).gain(0.45);
            let bass = match bass {
                '1' => Some(low(root)),
                '5' => Some(low(fifth)),
                _ => None,
            };
            for tone in [Some(pluck), bass, drum_tone(drum)].into_iter().flatten() {
                track.add(start + index as f32 * self.step(), tone);
            }
        }
    }
}

fn drum_tone(drum: char) -> Option<Tone> {
    match drum {
        'k' => Some(Tone::new(Timbre::Sine, 48, 0.11).slide(-20).gain(0.5)),
        's' => Some(Tone::new(Timbre::Breath, 98, 0.1).gain(0.13)),
        'h' => Some(Tone::new(Timbre::Breath, 120, 0.035).gain(0.035)),
        _ => None,
    }
}

/// The pitch of a note such as `E5`.
fn pitch(note: &str) -> Option<i32> {
    let (letter, octave) = note.split_at_checked(1)?;
    let semitone = "C D EF G A B".find(letter)? as i32;
    Some(12 * (octave.parse::<i32>().ok()? + 1) + semitone)
}
