//! Makes short sounds out of sliding tones and noise.

use std::f32::consts::TAU;

use kira::Frame;
use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};

const SAMPLE_RATE: u32 = 22_050;
/// A note takes this many seconds to swell, so that it starts with no click.
const ATTACK: f32 = 0.004;

#[derive(Clone, Copy)]
pub(super) enum Wave {
    Sine,
    /// A tone with a reedy edge.
    Reed,
    /// Hiss, which is duller the lower its pitch.
    Noise,
    /// Noise that swells before it dies away.
    Gust,
}

/// A wave, when it starts and how long it lasts in seconds, its first and last pitch in Hz, and its loudness.
pub(super) type Note = (Wave, [f32; 2], [f32; 2], f32);

pub(super) fn sound(notes: &[Note]) -> StaticSoundData {
    let rate = SAMPLE_RATE as f32;
    let (mut samples, mut dice) = (Vec::<f32>::new(), fastrand::Rng::with_seed(1));
    for &(wave, times, [from, to], loudness) in notes {
        let [first, count] = times.map(|seconds| (seconds * rate) as usize);
        samples.resize(samples.len().max(first + count), 0.0);
        let (mut phase, mut hiss) = (0.0_f32, 0.0);
        for (index, sample) in samples[first..first + count].iter_mut().enumerate() {
            let life = index as f32 / count as f32;
            let step = TAU * from * (to / from).powf(life) / rate;
            phase = (phase + step) % TAU;
            hiss += (dice.f32() * 2.0 - 1.0 - hiss) * step.min(1.0);
            let noise = hiss / step.min(1.0).sqrt();
            let value = match wave {
                Wave::Sine => phase.sin(),
                Wave::Reed => phase.sin() + (phase * 3.0).sin() / 3.0 + (phase * 5.0).sin() / 6.0,
                Wave::Noise => noise,
                Wave::Gust => noise * life * 5.0,
            };
            let swell = (index as f32 / rate / ATTACK).min(1.0);
            *sample += value * loudness * swell * (1.0 - life).powi(2);
        }
    }
    let frames = samples.iter().map(|it| Frame::from_mono(it.tanh()));
    StaticSoundData {
        sample_rate: SAMPLE_RATE,
        frames: frames.collect(),
        settings: StaticSoundSettings::default(),
        slice: None,
    }
}
