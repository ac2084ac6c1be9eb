//! A source of files that remembers what was asked of it.

use std::mem;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use jumpline_game::pack::Pack;
use jumpline_level::Error;
use jumpline_level::files::{Disk, Files, normalize};

/// The disk as seen from a game's folder, so that no path in the pack says where that folder was.
#[derive(Debug)]
pub(super) struct Recorder {
    /// As the user named it.
    folder: PathBuf,
    absolute: PathBuf,
    seen: Mutex<Seen>,
}

/// What a [`Recorder`] was asked for.
#[derive(Debug, Default)]
pub(super) struct Seen {
    pub(super) pack: Pack,
    pub(super) unreadable: Vec<Error>,
}

impl Recorder {
    pub(super) fn new(folder: &Path) -> Result<Self, Error> {
        let absolute = std::path::absolute(folder.join("."));
        Ok(Self {
            folder: folder.to_owned(),
            absolute: absolute.map_err(|cause| Error::new(folder, cause))?,
            seen: Mutex::default(),
        })
    }

    /// The files that were read so far.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        self.seen().pack.paths().map(PathBuf::from).collect()
    }

    pub(super) fn finish(&self) -> Seen {
        mem::take(&mut self.seen())
    }

    pub(super) fn on_disk(&self, path: &Path) -> PathBuf {
        normalize(&self.absolute.join(path))
    }

    /// A path that leads to the file from where the user is.
    pub(super) fn shown(&self, path: &Path) -> PathBuf {
        normalize(&self.folder.join(path))
    }

    /// The same error, with its file as it is [`shown`](Self::shown).
    pub(super) fn locate(&self, error: &Error) -> Error {
        let located = Error::new(self.shown(error.file()), error.cause());
        error.place().into_iter().fold(located, Error::at)
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for Recorder {
    fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        let read = Disk.read(&self.on_disk(path));
        let read = read.map_err(|error| Error::new(path, error.cause()));
        match &read {
            Ok(bytes) => self.seen().pack.insert(path, bytes.clone()),
            Err(error) => self.seen().unreadable.push(error.clone()),
        }
        read
    }

    fn exists(&self, path: &Path) -> bool {
        Disk.exists(&self.on_disk(path))
    }
}
