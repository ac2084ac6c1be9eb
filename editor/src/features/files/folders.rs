//! Where the sample's copies are kept, and which folder a dialog starts in.

use std::fs;
use std::path::{Path, PathBuf};

use jumpline_level::files::normalize;

use crate::Host;
use crate::workspace::{Tab, Workspace};

/// Holds a folder for each copy.
pub(super) fn scratch(host: &Host) -> PathBuf {
    let data = host.data_dir.clone().unwrap_or_else(std::env::temp_dir);
    normalize(&data.join("jumpline-samples"))
}

/// The folder of the copy that `path` is part of, if it is part of one.
pub(super) fn folder_holding(path: &Path, host: &Host) -> Option<PathBuf> {
    let scratch = scratch(host);
    let copy = path.strip_prefix(&scratch).ok()?.components().next()?;
    Some(scratch.join(copy))
}

/// Removes every copy. No window and no recovery file may need one.
pub(super) fn remove_copies(host: &Host) {
    _ = fs::remove_dir_all(scratch(host));
}

/// The folder of the current level, if it has a real one, or else the one to start from.
pub(super) fn current_folder(workspace: &Workspace) -> PathBuf {
    let path = workspace
        .tab()
        .map(Tab::path)
        .filter(|path| folder_holding(path, &workspace.host).is_none());
    path.and_then(Path::parent)
        .unwrap_or(&workspace.host.start_dir)
        .to_owned()
}
