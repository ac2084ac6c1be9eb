//! What a save is for.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use jumpline_level::edit::Document;

use crate::workspace::{Tab, TabId, Workspace};

/// What the designer asked for. It may take several questions to get there.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Goal {
    Save(TabId),
    SaveAll,
    SaveFiles(Rc<[PathBuf]>),
    Close(TabId),
    Quit,
}

impl Goal {
    /// Whether the open document at `path` is at stake.
    pub fn concerns(&self, path: &Path, workspace: &Workspace) -> bool {
        let tabs = workspace.tabs().iter();
        let mut users = tabs.filter(|tab| tab.uses(path)).map(Tab::id).peekable();
        match self {
            Self::Save(id) => users.peek().is_none() || users.any(|user| user == *id),
            Self::Close(id) => users.all(|user| user == *id),
            Self::SaveFiles(paths) => paths.iter().any(|own| own == path),
            Self::SaveAll | Self::Quit => true,
        }
    }

    /// The files with unsaved work that it concerns.
    pub fn at_stake(&self, workspace: &Workspace) -> Vec<PathBuf> {
        let paths = workspace.unsaved_work().map(Document::path);
        paths
            .filter(|path| self.concerns(path, workspace))
            .map(Path::to_owned)
            .collect()
    }
}
