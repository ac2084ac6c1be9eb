//! File > New Game.

use super::dialog::{PathDialog, Submit};
use super::{LevelFiles, starter};
use crate::names::unused_path;
use crate::widgets::{PathPicker, Pick};
use crate::workspace::Workspace;

pub(super) fn ask(files: &mut LevelFiles, workspace: &mut Workspace) {
    let folder = unused_path(&workspace.host.start_dir, "My Game", "", |_| false);
    let dialog = PathDialog {
        title: "Make a new game",
        label: "A new or empty folder",
        note: Some(
            "The folder's name becomes the title. It gets a first level, and art and music that are yours to use.",
        ),
        verb: "Create",
        picker: PathPicker::new(Pick::Folder, &folder),
        submit: Submit::default(),
        attempt: Box::new(|files, workspace, folder| {
            starter::create(folder).map(|()| files.open_path(workspace, folder))
        }),
    };
    files.ask(workspace, dialog);
}
