//! Saving, which never overwrites in silence what something else has written.
//!
//! Each file is saved by itself, so that one which fails or needs an answer holds up no other.

use std::path::{Path, PathBuf};

use jumpline_level::edit::{Document, Documents};
use jumpline_level::save::{Batch, Replace, SaveError};
use jumpline_level::{Digest, Error};

use super::goal::Goal;
use super::on_disk::{OnDisk, inspect, mark_saved};
use super::tasks::FileTask;
use super::{LevelFiles, folders, lost_folder, name_of, projects, reload, save_as};
use crate::workspace::{Tab, Workspace};

impl LevelFiles {
    /// Saves what `goal` concerns and then reaches it, unless a question or a failure comes first.
    pub(super) fn save(&mut self, workspace: &mut Workspace, goal: Goal) {
        self.change_in_turn(workspace, move |files, workspace| {
            files.start_saving(workspace, goal)
        });
    }

    fn start_saving(&mut self, workspace: &mut Workspace, goal: Goal) -> Option<FileTask> {
        keep_listed_rooms(workspace);
        let mut work = goal.at_stake(workspace);
        work.retain(|path| !(workspace.tabs().iter()).any(|tab| lacks_place(tab, path, workspace)));
        let is_own = |tab: &Tab| [Goal::Save(tab.id()), Goal::Close(tab.id())].contains(&goal);
        // A level's own question comes first, so that Cancel leaves everything as it was.
        if work.is_empty() || tab_to_place(&goal, workspace).is_some_and(is_own) {
            if !self.ask_for_place(workspace, &goal) {
                self.reach(workspace, goal);
            }
            return None;
        }
        let (open, given_up) = (workspace.documents().clone(), self.given_up.clone());
        let names = names_of(work.iter().map(PathBuf::as_path));
        let write_all = move || {
            let mut documents = Vec::from_iter(work.iter().filter_map(|path| open.get(path)));
            // If the editor is killed half way, no file names one that is not there.
            documents.sort_by_key(|it| match it {
                Document::Removed(_) => 3,
                Document::Game(_) => 2,
                Document::World(_) => 1,
                _ => 0,
            });
            let mut outcomes = Vec::new();
            for ours in documents {
                // The old file of a renamed room is its only one until the new one is written.
                if !ours.is_removed()
                    || outcomes
                        .iter()
                        .all(|it| matches!(it, SaveOutcome::Written(_)))
                {
                    outcomes.push(write(ours, &open, given_up.get(ours.path()).copied()));
                }
            }
            Ok((outcomes, projects::update(&open, &work)))
        };
        let finish = move |files: &mut Self, workspace: &mut Workspace, result: Result<_, _>| {
            let (outcomes, faults) =
                result.unwrap_or_else(|error| (vec![SaveOutcome::Failed(error)], Vec::new()));
            (faults.iter()).for_each(|fault| workspace.notices.warn(fault));
            files.finish_saving(workspace, outcomes, goal);
        };
        Some(FileTask::start(
            workspace,
            ("Saving", names),
            write_all,
            finish,
        ))
    }

    fn finish_saving(&mut self, workspace: &mut Workspace, outcomes: Vec<SaveOutcome>, goal: Goal) {
        let (count, mut written) = (outcomes.len(), Vec::new());
        let mut merges = 0;
        for outcome in outcomes {
            match outcome {
                SaveOutcome::Written(ours) => {
                    self.given_up.remove(ours.path());
                    written.push(ours);
                }
                SaveOutcome::Overtaken(_, OnDisk::Changed(theirs))
                    if reload::merge(workspace, &theirs) =>
                {
                    merges += 1
                }
                SaveOutcome::Overtaken(path, theirs) => {
                    let dialog = reload::ConflictDialog::new(&path, theirs, Some(goal.clone()));
                    self.ask(workspace, dialog);
                }
                SaveOutcome::Failed(error) => workspace.notices.error(format!(
                    "{error}. The old file is intact, and your edits are still here."
                )),
            }
        }
        let is_complete = written.len() + merges == count;
        if !written.is_empty() {
            let kept = written.iter().filter(|it| !it.is_removed());
            let names = names_of(kept.map(Document::path));
            workspace.notices.info(format!("Saved {names}").trim_end());
            mark_saved(workspace, written);
        }
        if is_complete && merges > 0 {
            return self.save(workspace, goal);
        }
        let is_leaving = matches!(goal, Goal::Close(_) | Goal::Quit);
        if !self.ask_for_place(workspace, &goal) && is_complete && is_leaving {
            // Edits that were made meanwhile are not in the files.
            self.guard(workspace, goal);
        }
    }

    /// Asks where a level that `goal` needs is to go, and says whether there is such a level.
    fn ask_for_place(&mut self, workspace: &mut Workspace, goal: &Goal) -> bool {
        let Some(tab) = tab_to_place(goal, workspace) else {
            return false;
        };
        let id = tab.id();
        if let Some(lost) = self.known_folders.search(tab) {
            lost_folder::ask(self, workspace, lost, Some(goal.clone()));
        } else {
            workspace.activate(id);
            save_as::ask(self, workspace, id, goal.clone());
        }
        true
    }
}

/// Calls off the removal of a renamed room's old file if a world lists that again, as it does once
/// its own file has been reloaded.
fn keep_listed_rooms(workspace: &mut Workspace) {
    let open = workspace.documents().clone();
    for removed in open.modified().filter(|it| it.is_removed()) {
        let is_listed = |tab: &Tab| tab.room_at(removed.path()).is_some();
        if let Some(saved) = open.saved(removed.path())
            && workspace.tabs().iter().any(is_listed)
        {
            workspace.change_documents(|documents| documents.insert_unsaved(saved.clone()));
        }
    }
}

/// The first tab that must be given a place on disk before `goal` is reached.
fn tab_to_place<'a>(goal: &Goal, workspace: &'a Workspace) -> Option<&'a Tab> {
    let mut work = goal.at_stake(workspace);
    if let Goal::Save(id) = goal {
        work.extend(workspace.tab_by_id(*id).map(|tab| tab.path().to_owned()));
    }
    let mut tabs = workspace.tabs().iter();
    tabs.find(|tab| work.iter().any(|path| lacks_place(tab, path, workspace)))
}

/// Whether the document at `path` has no real place on disk until `tab` has one.
fn lacks_place(tab: &Tab, path: &Path, workspace: &Workspace) -> bool {
    let is_sample = || folders::folder_holding(path, &workspace.host).is_some();
    let is_lost = || lost_folder::of(tab).is_some_and(|folder| path.starts_with(folder));
    tab.uses(path) && (tab.is_untitled() && (path == tab.path() || is_sample()) || is_lost())
}

enum SaveOutcome {
    Written(Document),
    /// The file holds something that the designer has not seen.
    Overtaken(PathBuf, OnDisk),
    Failed(Error),
}

/// Writes `ours` over the version that `open` knows, or over one that the designer has `given_up`.
fn write(ours: &Document, open: &Documents, given_up: Option<Digest>) -> SaveOutcome {
    let path = ours.path();
    let over = |replace| Batch::making_folders().document(ours, replace).commit();
    let result = match (over(Replace::saved(open.saved(path))), given_up) {
        (Err(SaveError::InTheWay(_)), Some(theirs)) => over(Replace::Seen(theirs)),
        (result, _) => result,
    };
    match result {
        Ok(()) => SaveOutcome::Written(ours.clone()),
        Err(SaveError::Failed(error)) => SaveOutcome::Failed(error),
        Err(SaveError::InTheWay(error)) => match inspect(path, open, None) {
            OnDisk::Known(found) if found.is_same(ours) => SaveOutcome::Written(found),
            OnDisk::Known(_) | OnDisk::Missing => SaveOutcome::Failed(error),
            theirs => SaveOutcome::Overtaken(path.to_owned(), theirs),
        },
    }
}

fn names_of<'a>(paths: impl Iterator<Item = &'a Path>) -> String {
    const MOST: usize = 4;
    let names = Vec::from_iter(paths.map(name_of));
    match names.len() {
        ..=MOST => names.join(", "),
        count => format!(
            "{} and {} more",
            names[..MOST - 1].join(", "),
            count + 1 - MOST
        ),
    }
}
