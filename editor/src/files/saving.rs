//! Saving, which never overwrites in silence what something else has written.

use std::path::{Path, PathBuf};

use jumpline_level::edit::Document;
use jumpline_level::{Error, save};

use super::watcher::{self, OnDisk};
use super::{LevelFiles, name_of, reload, sample, save_as};
use crate::workspace::{Tab, TabId, Workspace};

/// What the designer asked for. It may take several questions to get there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Save(TabId),
    SaveAll,
    Close(TabId),
    Quit,
}

impl Goal {
    /// Whether the open document at `path` is at stake.
    pub fn concerns(self, path: &Path, workspace: &Workspace) -> bool {
        let mut users = workspace
            .tabs()
            .iter()
            .filter(|tab| uses(tab, path))
            .map(Tab::id)
            .peekable();
        match self {
            Self::Save(id) => users.peek().is_none() || users.any(|user| user == id),
            Self::Close(id) => users.all(|user| user == id),
            Self::SaveAll | Self::Quit => true,
        }
    }
}

/// Whether `path` is the tab's map, its game or one of its tilesets.
pub(super) fn uses(tab: &Tab, path: &Path) -> bool {
    let level = tab.level();
    let mut tilesets = level
        .tilesets()
        .iter()
        .filter_map(|slot| slot.tileset.path());
    level.path() == path
        || level.game().is_some_and(|game| game.path() == path)
        || tilesets.any(|own| own == path)
}

impl LevelFiles {
    /// Saves what `goal` concerns and then reaches it, unless a question or a failure comes first.
    pub(super) fn save(&mut self, workspace: &mut Workspace, goal: Goal) {
        workspace.commit();
        let work = self.at_stake(workspace, goal);
        let needs_name = |tab: &&Tab| {
            tab.is_untitled()
                && (goal == Goal::Save(tab.id()) || is_only_home(tab, &work, workspace))
        };
        if let Some(id) = workspace.tabs().iter().find(needs_name).map(Tab::id) {
            workspace.activate(id);
            return save_as::ask(self, workspace, id, goal);
        }
        for path in &work {
            let change = watcher::inspect(path, workspace.documents().saved(path));
            if let Some(theirs @ (OnDisk::Changed(_) | OnDisk::Unreadable(_))) = change {
                return reload::ask(self, workspace, path, theirs, Some(goal));
            }
        }
        match write(workspace, &work) {
            Ok(()) => self.reach(workspace, goal),
            Err(error) => workspace.notices.error(format!(
                "{error}. The old file is intact, and your edits are still here."
            )),
        }
    }

    /// The files with unsaved work that `goal` concerns.
    pub(super) fn at_stake(&self, workspace: &Workspace, goal: Goal) -> Vec<PathBuf> {
        let paths = self.unsaved_work(workspace).map(Document::path);
        paths
            .filter(|path| goal.concerns(path, workspace))
            .map(Path::to_owned)
            .collect()
    }
}

/// Whether some of `work` has no real place on disk until the untitled `tab` has one.
fn is_only_home(tab: &Tab, work: &[PathBuf], workspace: &Workspace) -> bool {
    let is_sample = |path: &Path| sample::folder_holding(path, &workspace.host).is_some();
    work.iter()
        .any(|path| path == tab.path() || (is_sample(path) && uses(tab, path)))
}

fn write(workspace: &mut Workspace, paths: &[PathBuf]) -> Result<(), Error> {
    let documents = Vec::from_iter(
        paths
            .iter()
            .filter_map(|path| workspace.documents().get(path))
            .cloned(),
    );
    save::write_all(
        documents
            .iter()
            .map(|document| (document.path(), document.to_bytes())),
    )?;
    workspace.change_documents(|open| {
        documents
            .into_iter()
            .for_each(|document| open.mark_saved(document))
    });
    if !paths.is_empty() {
        let names = Vec::from_iter(paths.iter().map(|path| name_of(path)));
        workspace
            .notices
            .info(format!("Saved {}", names.join(", ")));
    }
    Ok(())
}

/// [`save::write`] into a folder that may not exist yet.
pub(super) fn write_with_folder(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)
            .map_err(|cause| Error::new(folder, format!("cannot make this folder: {cause}")))?;
    }
    save::write(path, bytes)
}
