//! Sound effects and music. They only listen to the game, which plays the same without them.

mod effects;
mod music;
mod names;
#[cfg(target_os = "linux")]
mod pulse;
mod recipes;
mod synth;

use std::collections::BTreeSet;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;

use jumpline_level::files::Files;
use jumpline_level::game_file::GameFile;
use jumpline_level::{Error, Problem};
use kira::sound::FromFileError;
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};

pub use self::effects::built_in_names;
use self::music::Music;
pub(crate) use self::names::names;

#[cfg(target_os = "linux")]
type Backend = pulse::Pulse;
#[cfg(not(target_os = "linux"))]
type Backend = kira::DefaultBackend;

/// How loud things are, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    /// Of the sound effects.
    pub effects: f32,
    /// Of the music.
    pub music: f32,
}

/// The game's speakers.
pub struct Audio {
    mixer: Option<Mixer>,
    effects: effects::Sounds,
}

struct Mixer {
    playing: Option<Music>,
    effects: TrackHandle,
    music: TrackHandle,
    _output: AudioManager<Backend>,
}

impl Mixer {
    fn open() -> Option<Self> {
        let mut output = AudioManager::new(AudioManagerSettings::default()).ok()?;
        Some(Self {
            playing: None,
            effects: output.add_sub_track(TrackBuilder::new()).ok()?,
            music: output.add_sub_track(TrackBuilder::new()).ok()?,
            _output: output,
        })
    }
}

impl Audio {
    /// Opens the default sound device. Where there is none, the result is [`Audio::silent`].
    pub fn open() -> Self {
        Self {
            mixer: Mixer::open(),
            ..Self::silent()
        }
    }

    /// Speakers that play nothing.
    pub fn silent() -> Self {
        Self {
            mixer: None,
            effects: effects::Sounds::new(),
        }
    }

    /// Loads the built-in effects, and in their place those under the game's `[sounds]`.
    pub fn load_sounds(&mut self, files: &dyn Files, game: Option<&GameFile>) -> Vec<Problem> {
        if self.mixer.is_none() {
            return Vec::new();
        }
        let problems;
        (self.effects, problems) = effects::load(files, game);
        problems
    }

    /// Plays the sounds that a [`Director`](crate::view::Director) names. Ten coins at once sound as one.
    pub fn hear(&mut self, names: &[String]) {
        for name in BTreeSet::from_iter(names) {
            self.play(name);
        }
    }

    /// Plays the effect with this name under `[sounds]`, if there is one.
    pub fn play(&mut self, name: &str) {
        if let (Some(mixer), Some(sound)) = (&mut self.mixer, self.effects.get(name)) {
            // This fails only when so much is playing that nobody will miss one more.
            _ = mixer.effects.play(sound.clone());
        }
    }

    /// Fades to a WAV or Ogg file, which loops, or to silence. The same file just plays on.
    pub fn play_music(&mut self, files: &dyn Files, path: Option<&Path>) -> Result<(), Error> {
        let Some(mixer) = &mut self.mixer else {
            return Ok(());
        };
        if mixer.playing.as_ref().map(|music| &*music.path) != path {
            mixer.playing = None;
            let started = path.map(|path| Music::start(&mut mixer.music, files, path));
            mixer.playing = started.transpose()?;
        }
        Ok(())
    }

    /// Changes the volumes, also of what is already playing.
    pub fn set_volumes(&mut self, Volumes { effects, music }: Volumes) {
        if let Some(mixer) = &mut self.mixer {
            (mixer.effects).set_volume(decibels(effects), Tween::default());
            (mixer.music).set_volume(decibels(music), Tween::default());
        }
    }
}

/// Decodes a whole sound or music file, to find out whether it plays.
pub fn check(files: &dyn Files, path: &Path) -> Result<(), Error> {
    effects::decode(&files.read(path)?, path).map(drop)
}

/// The amplitude is the square of the volume, which makes even steps sound even.
fn decibels(volume: f32) -> Decibels {
    Decibels((40.0 * volume.clamp(0.0, 1.0).log10()).max(Decibels::SILENCE.0))
}

/// Runs a decoder on a designer's file. Some nonsense in a header makes it panic.
fn decoded<T>(path: &Path, decode: impl FnOnce() -> Result<T, FromFileError>) -> Result<T, Error> {
    match panic::catch_unwind(AssertUnwindSafe(decode)) {
        Ok(result) => result.map_err(|cause| unplayable(path, cause)),
        Err(_) => Err(unplayable(path, "its header is damaged")),
    }
}

fn unplayable(path: &Path, cause: impl Display) -> Error {
    Error::new(
        path,
        format!("cannot be played as WAV or Ogg Vorbis: {cause}"),
    )
}
