//! Opening, saving and recovering levels.

use crate::feature::{Feature, Registrar};
use crate::workspace::Workspace;

/// Opening, saving and recovering levels.
pub struct LevelFiles;

impl LevelFiles {
    pub(crate) fn new(_workspace: &Workspace) -> Self {
        Self
    }

    pub(crate) fn start(&mut self, workspace: &mut Workspace, path: Option<&std::path::Path>) {
        if let Some(path) = path {
            self.open_path(workspace, path);
        }
    }

    pub(crate) fn open_path(&mut self, workspace: &mut Workspace, path: &std::path::Path) {
        let files = std::sync::Arc::clone(workspace.documents().files());
        match jumpline_level::level::Level::load(files, path, None) {
            Ok(level) => drop(workspace.open(level, false)),
            Err(error) => workspace.notices.error(error),
        }
    }
}

impl Feature for LevelFiles {
    fn register(_registry: &mut Registrar<'_, Self>) {}
}
