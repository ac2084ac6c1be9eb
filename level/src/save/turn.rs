//! How writers take turns, so that none renames between another's last look and its rename.

use std::collections::BTreeSet;
use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, io, thread};

use crate::Error;

/// A turn lasts for moments. Whoever holds a folder for this long has been stopped.
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// Keeps other writers out of some folders until it is dropped, or its process ends.
pub(super) struct Turn {
    _locks: Vec<File>,
}

impl Turn {
    /// Every writer locks in the same order, so no two can wait for each other.
    pub(super) fn wait_for(folders: &BTreeSet<&Path>) -> Result<Self, Error> {
        let count = if cfg!(windows) { 1 } else { folders.len() };
        let locks = folders.iter().take(count).map(|folder| lock(folder));
        Ok(Self {
            _locks: (locks.filter_map(Result::transpose)).collect::<Result<_, _>>()?,
        })
    }
}

/// Some file systems have no locks, and that is no reason to lose work.
fn lock(folder: &Path) -> Result<Option<File>, Error> {
    let Ok(file) = lockable(folder) else {
        return Ok(None);
    };
    let start = Instant::now();
    while start.elapsed() < LONGEST_WAIT {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::Error(_)) => return Ok(None),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(2)),
        }
    }
    let cause = "cannot save: another program keeps this folder locked";
    Err(Error::new(folder, cause))
}

/// Windows cannot lock a folder, so there one file of the user's stands for them all.
fn lockable(folder: &Path) -> io::Result<File> {
    match cfg!(windows) {
        true => File::create(env::temp_dir().join("jumpline-save.lock")),
        false => File::open(folder),
    }
}
