//! Sound effects and music. They only listen to the game, which plays the same without them.

mod effects;
mod loading;
#[cfg(not(target_arch = "wasm32"))]
mod looping;
mod music;
mod names;
#[cfg(target_os = "linux")]
mod pulse;
mod recipes;
mod synth;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jumpline_level::files::Files;
use jumpline_level::game_file::GameFile;
use jumpline_level::{Error, Problem};
use kira::sound::FromFileError;
use kira::track::{TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};

pub use self::effects::built_in_names;
use self::loading::Loading;
use self::music::Music;
pub(crate) use self::names::names;

#[cfg(target_os = "linux")]
type Backend = pulse::Pulse;
#[cfg(not(target_os = "linux"))]
type Backend = kira::DefaultBackend;

/// No more pieces of music than this are kept ready, since on the web each is large.
const MOST_PIECES_READY: usize = 3;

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
    /// What was last asked for. It is what plays, unless it cannot be played.
    chosen: Option<PathBuf>,
    upcoming: BTreeMap<PathBuf, Loading>,
    effects: TrackHandle,
    music: TrackHandle,
    _output: AudioManager<Backend>,
}

impl Mixer {
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    fn open(name: &str) -> Option<Self> {
        let settings = AudioManagerSettings {
            #[cfg(target_os = "linux")]
            backend_settings: name.to_owned(),
            ..AudioManagerSettings::default()
        };
        let mut output = AudioManager::new(settings).ok()?;
        Some(Self {
            playing: None,
            chosen: None,
            upcoming: BTreeMap::new(),
            effects: output.add_sub_track(TrackBuilder::new()).ok()?,
            music: output.add_sub_track(TrackBuilder::new()).ok()?,
            _output: output,
        })
    }

    fn is_playing(&self, path: Option<&Path>) -> bool {
        self.playing.as_ref().map(|music| &*music.path) == path
    }
}

impl Audio {
    /// Opens the default sound device. Where there is none, the result is [`Audio::silent`].
    ///
    /// On Linux, the desktop's mixer shows `name` and keeps a volume for it.
    pub fn open(name: &str) -> Self {
        Self {
            mixer: Mixer::open(name),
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
        mixer.upcoming.clear();
        mixer.chosen = path.map(Path::to_owned);
        if !mixer.is_playing(path) {
            mixer.playing = None;
            let started =
                path.map(|it| Music::start(&mut mixer.music, music::open(files, it)?, it));
            mixer.playing = started.transpose()?;
        }
        Ok(())
    }

    /// As [`play_music`](Self::play_music), but for every frame, since it never waits: what is
    /// playing goes on until `path` is ready. It also gets the `next` pieces ready.
    pub fn follow_music(
        &mut self,
        files: &Arc<dyn Files>,
        path: Option<&Path>,
        next: &[PathBuf],
    ) -> Result<(), Error> {
        let Some(mixer) = &mut self.mixer else {
            return Ok(());
        };
        if path.is_none() || mixer.is_playing(path) {
            mixer.playing.take_if(|_| path.is_none());
            mixer.chosen = path.map(Path::to_owned);
        }
        let pieces = path.into_iter().chain(next.iter().map(PathBuf::as_path));
        let wanted = pieces.filter(|&it| Some(it) != mixer.chosen.as_deref());
        let wanted = Vec::from_iter(wanted.take(MOST_PIECES_READY));
        mixer.upcoming.retain(|it, _| wanted.contains(&&**it));
        let mut is_ready = false;
        for piece in wanted {
            let loading = mixer.upcoming.entry(piece.to_owned());
            let loading = loading.or_insert_with(|| Loading::start(files, piece));
            is_ready |= loading.advance() && Some(piece) == path;
        }
        let ready = path.filter(|_| is_ready);
        if let Some((path, loading)) = ready.and_then(|it| mixer.upcoming.remove_entry(it)) {
            let data = loading.finish(&**files, &path);
            let path = mixer.chosen.insert(path);
            mixer.playing = Some(Music::start(&mut mixer.music, data?, path)?);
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
