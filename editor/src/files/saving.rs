//! Saving, which never overwrites in silence what something else has written.

use std::path::{Path, PathBuf};

use jumpline_level::edit::{Document, Documents};
use jumpline_level::{Error, save};

use super::chores::Chore;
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
        self.change_in_turn(workspace, move |files, workspace| {
            files.start_saving(workspace, goal)
        });
    }

    fn start_saving(&mut self, workspace: &mut Workspace, goal: Goal) -> Option<Chore> {
        let work = self.at_stake(workspace, goal);
        let needs_name = |tab: &&Tab| {
            tab.is_untitled()
                && (goal == Goal::Save(tab.id()) || is_only_home(tab, &work, workspace))
        };
        if let Some(id) = workspace.tabs().iter().find(needs_name).map(Tab::id) {
            workspace.activate(id);
            save_as::ask(self, workspace, id, goal);
            return None;
        } else if work.is_empty() {
            self.reach(workspace, goal);
            return None;
        }
        let names = Vec::from_iter(work.iter().map(|path| name_of(path))).join(", ");
        let documents = workspace.documents().clone();
        Some(Chore::start(
            workspace,
            ("Saving", names.clone()),
            move || write_unless_overtaken(&documents, &work),
            move |files, workspace, attempt| match attempt {
                Ok(Attempt::Written(documents)) => {
                    mark_saved(workspace, documents);
                    workspace.notices.info(format!("Saved {names}"));
                    // Edits that were made meanwhile are not in the file.
                    if matches!(goal, Goal::Close(_) | Goal::Quit) {
                        files.guard(workspace, goal);
                    }
                }
                Ok(Attempt::Overtaken(path, theirs)) => {
                    reload::ask(files, workspace, &path, theirs, Some(goal))
                }
                Err(error) => report(workspace, &error),
            },
        ))
    }

    /// Writes a document over whatever its file holds, and then goes on towards `goal`.
    pub(super) fn overwrite(
        &mut self,
        workspace: &mut Workspace,
        ours: Document,
        goal: Option<Goal>,
    ) {
        self.change_in_turn(workspace, move |_, workspace| {
            Some(Chore::start(
                workspace,
                ("Saving", name_of(ours.path())),
                move || save::write_documents([&ours]).map(|()| ours),
                move |files, workspace, written| match written {
                    Ok(ours) => {
                        mark_saved(workspace, [ours]);
                        goal.into_iter()
                            .for_each(|goal| files.save(workspace, goal));
                    }
                    Err(error) => report(workspace, &error),
                },
            ))
        });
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

enum Attempt {
    Written(Vec<Document>),
    /// Nothing was written, since this file holds something that the editor has not seen.
    Overtaken(PathBuf, OnDisk),
}

fn write_unless_overtaken(open: &Documents, paths: &[PathBuf]) -> Result<Attempt, Error> {
    for path in paths {
        if let Some(theirs @ (OnDisk::Changed(_) | OnDisk::Unreadable(_))) =
            watcher::inspect(path, open)
        {
            return Ok(Attempt::Overtaken(path.clone(), theirs));
        }
    }
    let documents = Vec::from_iter(paths.iter().filter_map(|path| open.get(path)).cloned());
    save::write_documents(&documents)?;
    Ok(Attempt::Written(documents))
}

/// Notes that these versions are what their files now hold.
pub(super) fn mark_saved(workspace: &mut Workspace, versions: impl IntoIterator<Item = Document>) {
    workspace.change_documents(|open| versions.into_iter().for_each(|it| open.mark_saved(it)));
}

fn report(workspace: &mut Workspace, error: &Error) {
    workspace.notices.error(format!(
        "{error}. The old file is intact, and your edits are still here."
    ));
}

/// [`save::write`] into a folder that may not exist yet.
pub(super) fn write_with_folder(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    if let Some(folder) = path.parent() {
        std::fs::create_dir_all(folder)
            .map_err(|cause| Error::new(folder, format!("cannot make this folder: {cause}")))?;
    }
    save::write(path, bytes)
}
