//! Remembers which files were written as outputs, so that a script can write them again.
//!
//! An output has no room for a mark, and its folder is the designer's. So each note is an empty file
//! elsewhere, named by a digest of the output's path and contents. A lost note costs a `--force`.

use std::fs::{self, DirEntry, File};
use std::path::{Path, PathBuf};
use std::{env, io};

use crate::Digest;

const MAX_NOTES: usize = 8192;
const EXTENSION: &str = "output";

/// A script's home may be missing or read-only, and the temporary folder does not last.
fn notes(target: &Path, contents: Digest) -> impl Iterator<Item = PathBuf> {
    let place = Digest::of(target.as_os_str().as_encoded_bytes());
    let cache = directories::BaseDirs::new().map(|home| home.cache_dir().to_owned());
    let folders = cache.into_iter().chain([env::temp_dir()]);
    folders
        .map(move |folder| folder.join(format!("jumpline-outputs/{place}{contents}.{EXTENSION}")))
}

pub(super) fn is_noted(target: &Path, contents: Digest) -> bool {
    notes(target, contents).any(|note| note.exists())
}

pub(super) fn note(target: &Path, contents: Digest) {
    for note in notes(target, contents) {
        _ = add(&note, MAX_NOTES);
    }
}

fn add(note: &Path, limit: usize) -> io::Result<()> {
    let folder = note.with_file_name("");
    fs::create_dir_all(&folder)?;
    let is_note = |entry: &DirEntry| entry.path().extension().is_some_and(|it| it == EXTENSION);
    let mut notes = Vec::from_iter(fs::read_dir(folder)?.flatten().filter(is_note));
    if notes.len() >= limit {
        notes.sort_by_cached_key(|note| note.metadata().and_then(|it| it.modified()).ok());
        for oldest in &notes[..notes.len() - limit / 2] {
            _ = fs::remove_file(oldest.path());
        }
    }
    // Made anew, so that an output which is still being written is the last to be forgotten.
    _ = fs::remove_file(note);
    File::create_new(note).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_notes_stay_few_and_nothing_else_is_removed() {
        let folder = tempfile::tempdir().unwrap();
        let other = folder.path().join("other.txt");
        fs::write(&other, "").unwrap();
        for number in 0..30 {
            let note = folder.path().join(format!("{number}.{EXTENSION}"));
            add(&note, 8).unwrap();
            assert!(note.exists() && other.exists());
            assert!(fs::read_dir(folder.path()).unwrap().count() <= 9);
        }
    }
}
