//! Clearing away the temporary files of saves that were killed half way.

use std::collections::BTreeSet;
use std::fs::{self, DirEntry};
use std::path::Path;
use std::time::Duration;

use crate::workspace::Loaded;

/// A younger one may belong to a save that another program is making now.
const STALE: Duration = Duration::from_secs(60 * 60);

/// Sweeps the folders of a level and of the files that it uses.
pub(super) fn sweep_around(loaded: &Loaded) {
    let files = Vec::from_iter(loaded.files());
    let folders: BTreeSet<&Path> = files.iter().filter_map(|file| file.parent()).collect();
    folders.into_iter().for_each(sweep);
}

pub(super) fn sweep(folder: &Path) {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    for entry in entries.filter(is_leftover) {
        _ = fs::remove_file(entry.path());
    }
}

fn is_leftover(entry: &DirEntry) -> bool {
    let is_draft = |name: &str| name.starts_with(".jumpline-") && name.ends_with(".tmp");
    let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    entry.file_name().to_str().is_some_and(is_draft) && age().is_some_and(|age| age > STALE)
}
