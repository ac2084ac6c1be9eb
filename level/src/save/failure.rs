//! Why a write did not happen, in words that name the real cause.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::thread;
use std::time::Duration;

use crate::Error;

/// The pauses before each new try at a file that is held. They come to about two seconds.
const PAUSES_MS: [u64; 8] = [5, 10, 25, 60, 150, 250, 500, 1000];

/// Why nothing was written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    /// The file that this names is not one that the write may [replace](super::Replace).
    #[error(transparent)]
    InTheWay(Error),
    /// Any other cause, such as a full disk.
    #[error(transparent)]
    Failed(#[from] Error),
}

impl From<SaveError> for Error {
    fn from((SaveError::InTheWay(error) | SaveError::Failed(error)): SaveError) -> Self {
        error
    }
}

pub(super) fn failure(path: &Path, error: &io::Error) -> Error {
    let cause = match error.kind() {
        ErrorKind::NotFound => "its folder does not exist".into(),
        ErrorKind::ReadOnlyFilesystem => "the disk is read-only".into(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "the disk is full".into(),
        ErrorKind::FileTooLarge => "there is no room for a file this large".into(),
        _ => error.to_string(),
    };
    Error::new(path, format!("cannot save: {cause}"))
}

/// Does something to a file, and tries again for a moment while another program holds it.
pub(super) fn patiently<T>(mut act: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in PAUSES_MS {
        match act() {
            Err(error) if is_held(&error) => thread::sleep(Duration::from_millis(pause)),
            done => return done,
        }
    }
    act().map_err(|error| match is_held(&error) {
        true => io::Error::other("another program, such as a virus scanner, holds the file"),
        false => error,
    })
}

fn is_held(error: &io::Error) -> bool {
    // Access denied, which a rename over an open file gives; a sharing or a lock violation.
    let on_windows = cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33));
    on_windows || error.kind() == ErrorKind::ResourceBusy
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failing(times: usize, kind: ErrorKind) -> Result<(), String> {
        let mut errors = std::iter::repeat_n(kind, times);
        patiently(|| errors.next().map_or(Ok(()), |kind| Err(kind.into())))
            .map_err(|error| failure(Path::new("a.tmx"), &error).to_string())
    }

    #[test]
    fn a_held_file_is_tried_again_and_then_named_as_held() {
        assert_eq!(failing(3, ErrorKind::ResourceBusy), Ok(()));
        let held = failing(usize::MAX, ErrorKind::ResourceBusy).unwrap_err();
        assert!(held.contains("another program"), "{held}");
        let full = failing(1, ErrorKind::StorageFull).unwrap_err();
        assert_eq!(full, "a.tmx: cannot save: the disk is full");
    }
}
