//! File > New Game.

use std::path::{Path, PathBuf};

use egui::Ui;

use super::dialog::{Dialog, Flow, Submit};
use super::{LevelFiles, starter};
use crate::widgets::{self, PathPicker, Pick};
use crate::workspace::Workspace;

pub(super) fn ask(files: &mut LevelFiles, workspace: &mut Workspace) {
    let folder = unused(&workspace.host.start_dir, "My Game", "", |_| false);
    files.ask(
        workspace,
        NewGameDialog {
            picker: PathPicker::new(Pick::Folder, &folder),
            submit: Submit::default(),
        },
    );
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

struct NewGameDialog {
    picker: PathPicker,
    submit: Submit,
}

impl Dialog for NewGameDialog {
    fn title(&self) -> &'static str {
        "Make a new game"
    }

    fn show(&mut self, files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) -> Flow {
        self.picker
            .show(ui, "A new or empty folder", &workspace.host);
        widgets::note(
            ui,
            "The folder's name becomes the title. It gets a first level, and art and music that are yours to use.",
        );
        let folder = self.picker.path(&workspace.host);
        self.submit.show(ui, "Create", || {
            starter::create(&folder).map(|()| files.open_path(workspace, &folder))
        })
    }
}
