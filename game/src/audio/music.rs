//! One looping piece of music.

use std::path::{Path, PathBuf};
use std::time::Duration;

use jumpline_level::Error;
use jumpline_level::files::Files;
use kira::Tween;
use kira::sound::SoundData;
use kira::track::TrackHandle;

const FADE: Duration = Duration::from_millis(400);

/// Decoded as it plays, so that a long piece starts at once and takes little memory.
#[cfg(not(target_arch = "wasm32"))]
pub(super) type Data = kira::sound::streaming::StreamingSoundData<kira::sound::FromFileError>;
/// The web has no thread to decode on.
#[cfg(target_arch = "wasm32")]
pub(super) type Data = kira::sound::static_sound::StaticSoundData;

/// Music that is playing. It fades out when dropped.
pub(super) struct Music {
    pub(super) path: PathBuf,
    handle: <Data as SoundData>::Handle,
}

impl Music {
    pub(super) fn start(track: &mut TrackHandle, data: Data, path: &Path) -> Result<Self, Error> {
        #[cfg(target_arch = "wasm32")]
        let data = data.loop_region(..);
        let handle = track.play(data.fade_in_tween(fade()));
        Ok(Self {
            path: path.to_owned(),
            handle: handle.map_err(|cause| super::unplayable(path, cause))?,
        })
    }
}

impl Drop for Music {
    fn drop(&mut self) {
        self.handle.stop(fade());
    }
}

fn fade() -> Tween {
    Tween {
        duration: FADE,
        ..Tween::default()
    }
}

#[cfg(not(target_arch = "wasm32"))]
pub(super) fn open(files: &dyn Files, path: &Path) -> Result<Data, Error> {
    let bytes = files.read(path)?;
    super::decoded(path, || super::looping::Looping::new(bytes.into())).map(Data::from_decoder)
}

#[cfg(target_arch = "wasm32")]
pub(super) fn open(files: &dyn Files, path: &Path) -> Result<Data, Error> {
    super::effects::decode(&files.read(path)?, path)
}
