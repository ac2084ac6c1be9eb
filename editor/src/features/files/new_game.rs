//! File > New Game.

use std::path::{Path, PathBuf};

use super::dialog::{FolderDialog, Submit};
use super::{LevelFiles, starter};
use crate::widgets::{PathPicker, Pick};
use crate::workspace::Workspace;

pub(super) fn ask(files: &mut LevelFiles, workspace: &mut Workspace) {
    let folder = unused(&workspace.host.start_dir, "My Game", "", |_| false);
    let dialog = FolderDialog {
        title: "Make a new game",
        note: "The folder's name becomes the title. It gets a first level, and art and music that are yours to use.",
        verb: "Create",
        picker: PathPicker::new(Pick::Folder, &folder),
        submit: Submit::default(),
        attempt: Box::new(|files, workspace, folder| {
            starter::create(folder).map(|()| files.open_path(workspace, folder))
        }),
    };
    files.ask(workspace, dialog);
}

/// A path in `folder` that does not exist and is not `taken`: `stem`, with a number if need be.
pub(super) fn unused(
    folder: &Path,
    stem: &str,
    suffix: &str,
    taken: impl Fn(&Path) -> bool,
) -> PathBuf {
    let numbered = (2..).map(|number| format!("{stem} {number}{suffix}"));
    let mut paths = std::iter::once(format!("{stem}{suffix}"))
        .chain(numbered)
        .map(|name| folder.join(name));
    paths
        .find(|path| !path.exists() && !taken(path))
        .unwrap_or_default()
}
