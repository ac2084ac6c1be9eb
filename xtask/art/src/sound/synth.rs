//! A small additive synthesiser: tones with a pitch slide and an envelope, mixed into a track.

use std::f32::consts::TAU;

/// Samples a second.
pub const RATE: u32 = 22_050;

/// One sine wave of a timbre: its multiple of the pitch, its level, and how much faster it fades.
type Partial = (f32, f32, f32);

/// What a tone sounds like.
#[derive(Clone, Copy)]
pub enum Timbre {
    Sine,
    Flute,
    /// A square wave with its harsh top left off.
    Chip,
    Pluck,
    Bell,
    /// Noise, brighter as the pitch rises.
    Breath,
}

impl Timbre {
    fn partials(self) -> &'static [Partial] {
        match self {
            Self::Sine => &[(1.0, 1.0, 0.0)],
            Self::Flute => &[(1.0, 0.9, 0.0), (2.0, 0.2, 1.0), (3.0, 0.1, 2.0)],
            Self::Chip => &[(1.0, 0.8, 0.0), (3.0, 0.22, 2.0), (5.0, 0.08, 5.0)],
            Self::Pluck => &[(1.0, 0.7, 0.0), (2.0, 0.35, 6.0), (3.0, 0.2, 12.0)],
            Self::Bell => &[(1.0, 0.8, 0.0), (2.0, 0.15, 4.0), (4.0, 0.15, 14.0)],
            Self::Breath => &[],
        }
    }
}

/// One sound. Pitches are MIDI note numbers: 60 is middle C, and 12 more is an octave up.
#[derive(Clone, Copy)]
pub struct Tone {
    timbre: Timbre,
    pitch: f32,
    slide: f32,
    seconds: f32,
    gain: f32,
    attack: f32,
    fade: f32,
    vibrato: (f32, f32),
}

impl Tone {
    pub fn new(timbre: Timbre, pitch: i32, seconds: f32) -> Self {
        Self {
            timbre,
            pitch: pitch as f32,
            slide: 0.0,
            seconds,
            gain: 1.0,
            // Starting any faster clicks.
            attack: 0.004,
            fade: 1.6,
            vibrato: (0.0, 0.0),
        }
    }

    /// Glides by this many semitones over the tone's length.
    pub fn slide(self, semitones: i32) -> Self {
        let slide = semitones as f32;
        Self { slide, ..self }
    }

    pub fn gain(self, gain: f32) -> Self {
        Self { gain, ..self }
    }

    /// Swells for `attack` seconds. A `fade` under 1 sustains, and one over 1 dies away early.
    pub fn envelope(self, attack: f32, fade: f32) -> Self {
        Self {
            attack,
            fade,
            ..self
        }
    }

    pub fn vibrato(self, hertz: f32, semitones: f32) -> Self {
        let vibrato = (hertz, semitones);
        Self { vibrato, ..self }
    }

    fn samples(self) -> impl Iterator<Item = f32> {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut phase, mut noise) = (0.0, 0.0);
        (0..sample_count(self.seconds)).map(move |index| {
            let time = index as f32 / RATE as f32;
            let cycles = self.hertz_at(time) / RATE as f32;
            phase = (phase + cycles).fract();
            let wave = if let Timbre::Breath = self.timbre {
                noise += (random.f32() * 4.0 - 2.0 - noise) * (1.0 - (-TAU * cycles).exp());
                noise
            } else {
                let audible = |partial: &&Partial| partial.0 * cycles < 0.45;
                let sine = |&(multiple, level, fade): &Partial| {
                    (TAU * phase * multiple).sin() * level * (-fade * time).exp()
                };
                self.timbre
                    .partials()
                    .iter()
                    .filter(audible)
                    .map(sine)
                    .sum()
            };
            wave * self.level_at(time)
        })
    }

    fn hertz_at(self, time: f32) -> f32 {
        let wobble = (TAU * self.vibrato.0 * time).sin() * self.vibrato.1;
        let pitch = self.pitch + self.slide * time / self.seconds + wobble;
        440.0 * ((pitch - 69.0) / 12.0).exp2()
    }

    fn level_at(self, time: f32) -> f32 {
        let left = (1.0 - time / self.seconds).max(0.0);
        self.gain * (time / self.attack).min(1.0) * left.powf(self.fade)
    }
}

/// Mono samples from -1 to 1, which grow to hold whatever is added.
#[derive(Default)]
pub struct Track(Vec<f32>);

impl Track {
    /// Tones that start together.
    pub fn chord(tones: impl IntoIterator<Item = Tone>) -> Self {
        Self::sequence(0.0, tones)
    }

    /// Tones that start `gap` seconds apart.
    pub fn sequence(gap: f32, tones: impl IntoIterator<Item = Tone>) -> Self {
        let mut track = Self::default();
        for (index, tone) in tones.into_iter().enumerate() {
            track.add(index as f32 * gap, tone);
        }
        track
    }

    pub fn add(&mut self, at: f32, tone: Tone) {
        self.mix(sample_count(at), tone.samples());
    }

    /// Adds one quieter copy, `delay` seconds late.
    pub fn echo(mut self, delay: f32, gain: f32) -> Self {
        let dry = self.0.clone();
        self.mix(sample_count(delay), dry.iter().map(|sample| sample * gain));
        self
    }

    /// Folds whatever rings on past `seconds` into the start, so that the loop has no seam.
    pub fn looped(mut self, seconds: f32) -> Self {
        let length = sample_count(seconds);
        self.0.resize(self.0.len().max(length), 0.0);
        let tail = self.0.split_off(length);
        self.mix(0, tail.into_iter());
        self
    }

    /// As 16-bit samples, scaled so that the loudest is `peak` of the full range.
    pub fn pcm(&self, peak: f32) -> Vec<u8> {
        let loudest = self.0.iter().fold(f32::EPSILON, |a, b| a.max(b.abs()));
        let scale = peak / loudest * f32::from(i16::MAX);
        let bytes = |sample: &f32| ((sample * scale).round() as i16).to_le_bytes();
        self.0.iter().flat_map(bytes).collect()
    }

    fn mix(&mut self, start: usize, samples: impl Iterator<Item = f32>) {
        for (index, sample) in (start..).zip(samples) {
            self.0.resize(self.0.len().max(index + 1), 0.0);
            self.0[index] += sample;
        }
    }
}

fn sample_count(seconds: f32) -> usize {
    (seconds * RATE as f32).round() as usize
}
