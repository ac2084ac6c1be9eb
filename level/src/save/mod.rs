//! The one way that files are written.
//!
//! Every write says what it may [`Replace`]. The bytes go to a temporary file beside the real one,
//! and are read back and flushed. Then the writer waits for its turn at the folder, looks at the
//! real file, and renames. Whatever happens meanwhile, the file is the old one or the new one, whole.
//!
//! ```
//! use jumpline_level::Digest;
//! use jumpline_level::save::{self, Replace, SaveError};
//!
//! # let folder = tempfile::tempdir().unwrap();
//! let path = folder.path().join("notes.txt");
//! save::file(&path, "one", Replace::Nothing)?;
//! save::file(&path, "two", Replace::Seen(Digest::of("one")))?;
//! let late = save::file(&path, "three", Replace::Seen(Digest::of("one")));
//! assert!(matches!(late, Err(SaveError::InTheWay(_))));
//! # Ok::<(), SaveError>(())
//! ```

mod batch;
mod draft;
mod failure;
mod outputs;
mod replace;
mod turn;

use std::path::Path;

pub use self::batch::Batch;
pub use self::failure::SaveError;
pub use self::replace::Replace;
use crate::files::{Disk, Files};
use crate::{Digest, Error};

/// A writer only starts again because another got through, so this many can meet at one file.
const MAX_ATTEMPTS: usize = 1000;

/// Makes the file at `path` hold `bytes`, or leaves it as it was. This is a [`Batch`] of one.
pub fn file(path: &Path, bytes: impl AsRef<[u8]>, replace: Replace<'_>) -> Result<(), SaveError> {
    Batch::default().file(path, bytes, replace).commit()
}

/// Runs `attempt`, which reads files and replaces what it [saw](Replace::Seen), until no other
/// writer comes in between.
pub fn taking_turns<T>(mut attempt: impl FnMut() -> Result<T, SaveError>) -> Result<T, Error> {
    for _ in 1..MAX_ATTEMPTS {
        match attempt() {
            Err(SaveError::InTheWay(_)) => {}
            done => return Ok(done?),
        }
    }
    Ok(attempt()?)
}

/// Gives a file, and its folder if need be, the bytes that `change` makes of those that it has now.
/// `change` is called again if another writer comes in between.
pub fn update<B: AsRef<[u8]>>(
    path: &Path,
    mut change: impl FnMut(Option<&[u8]>) -> Result<B, Error>,
) -> Result<(), Error> {
    taking_turns(|| {
        let old = Disk.exists(path).then(|| Disk.read(path)).transpose()?;
        let replace = (old.as_ref().map(Digest::of)).map_or(Replace::Nothing, Replace::Seen);
        let new = change(old.as_deref())?;
        Batch::making_folders().file(path, new, replace).commit()
    })
}
