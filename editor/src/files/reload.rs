//! Taking in what other programs do to the files of open levels.

use std::path::{Path, PathBuf};

use egui::Ui;
use jumpline_level::edit::Document;

use super::chores::Chore;
use super::dialog::{Dialog, Flow, warning};
use super::saving::{Goal, mark_saved};
use super::watcher::{News, OnDisk, all_same};
use super::{LevelFiles, name_of};
use crate::widgets;
use crate::workspace::{Tab, Workspace};

impl LevelFiles {
    pub(super) fn follow_disk(&mut self, workspace: &mut Workspace) {
        self.watcher.follow(workspace);
        // A gesture holds on to the map that it began with, and our own save is no news.
        while !workspace.in_gesture()
            && !self.is_busy()
            && let Some(news) = self.watcher.poll()
        {
            match news {
                News::Resources(paths) => self.reload_resources(workspace, paths),
                News::Document { path, known, now } => {
                    let saved = workspace.documents().saved(&path).cloned();
                    if all_same(known.as_slice(), saved.as_slice(), Document::is_same) {
                        self.take_in(workspace, &path, now);
                    } else {
                        self.watcher.look_again(path);
                    }
                }
            }
        }
    }

    fn reload_resources(&mut self, workspace: &mut Workspace, paths: Vec<PathBuf>) {
        self.change_in_turn(workspace, |_, workspace| {
            let (name, snapshot) = (name_of(paths.first()?), workspace.snapshot());
            Some(Chore::start(
                workspace,
                ("Reloading", name),
                move || Ok(snapshot.with_files_reloaded(&paths)),
                |_, workspace, rebuilt| match rebuilt {
                    Ok(rebuilt) => workspace.resume_from(rebuilt),
                    Err(error) => workspace.notices.error(error),
                },
            ))
        });
    }

    /// Takes the file's version in place of ours, unless ours is edited before that is ready.
    fn reload(&mut self, workspace: &mut Workspace, theirs: Document) {
        self.change_in_turn(workspace, |_, workspace| {
            let ours = workspace.documents().get(theirs.path())?.clone();
            let (name, snapshot) = (name_of(theirs.path()), workspace.snapshot());
            let version = theirs.clone();
            Some(Chore::start(
                workspace,
                ("Reloading", name.clone()),
                move || Ok(snapshot.with_document(version)),
                move |files, workspace, rebuilt| {
                    let now = workspace.documents().get(ours.path());
                    match rebuilt {
                        Ok(rebuilt) if now.is_some_and(|now| now.is_same(&ours)) => {
                            workspace.reload_document(&format!("Reload {name}"), theirs, rebuilt);
                            let notice = format!("Reloaded {name}, which changed on disk");
                            workspace.notices.info(notice);
                        }
                        Ok(_) => ask(files, workspace, ours.path(), OnDisk::Changed(theirs), None),
                        Err(error) => workspace.notices.error(error),
                    }
                },
            ))
        });
    }

    fn take_in(&mut self, workspace: &mut Workspace, path: &Path, now: OnDisk) {
        // An untitled level has no file to follow, whatever appears under its name.
        let is_untitled = |tab: &Tab| tab.is_untitled() && tab.path() == path;
        if workspace.documents().get(path).is_none() || workspace.tabs().iter().any(is_untitled) {
            return;
        }
        let name = name_of(path);
        match now {
            OnDisk::Changed(theirs) if !workspace.documents().is_modified(path) => {
                self.reload(workspace, theirs)
            }
            OnDisk::Changed(_) => ask(self, workspace, path, now, None),
            OnDisk::AsEdited(ours) => mark_saved(workspace, [ours]),
            OnDisk::Unreadable(error) => {
                workspace.notices.warn(format!(
                    "{name} changed on disk but was not reloaded. {error}"
                ));
            }
            OnDisk::Missing => {
                forget_file(workspace, path);
                workspace.notices.warn(format!(
                    "{name} is gone from the disk. Save to write it again."
                ));
            }
        }
    }
}

/// Keeps the document at `path`, as one that no file holds.
pub(super) fn forget_file(workspace: &mut Workspace, path: &Path) {
    workspace.change_documents(|documents| {
        if let Some(ours) = documents.get(path).cloned() {
            documents.close(path);
            documents.insert_unsaved(ours);
        }
    });
}

/// Asks whose version of a file to keep. If it is ours, goes on towards `goal`.
pub(super) fn ask(
    files: &mut LevelFiles,
    workspace: &Workspace,
    path: &Path,
    theirs: OnDisk,
    goal: Option<Goal>,
) {
    files
        .dialogs
        .retain(|dialog| dialog.subject() != Some(path));
    files.ask(
        workspace,
        ConflictDialog {
            path: path.to_owned(),
            theirs,
            goal,
        },
    );
}

struct ConflictDialog {
    path: PathBuf,
    theirs: OnDisk,
    goal: Option<Goal>,
}

impl Dialog for ConflictDialog {
    fn title(&self) -> &'static str {
        "Changed on disk"
    }

    fn subject(&self) -> Option<&Path> {
        Some(&self.path)
    }

    fn show(&mut self, files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) -> Flow {
        let Some(ours) = workspace.documents().get(&self.path).cloned() else {
            return Flow::Close;
        };
        ui.label(format!(
            "Another program changed {}, and you have unsaved changes to it.",
            name_of(&self.path)
        ));
        let keep = if self.goal.is_some() {
            "Overwrite"
        } else {
            "Keep Mine"
        };
        let answer = match &self.theirs {
            OnDisk::Changed(_) => {
                widgets::note(
                    ui,
                    "If you reload, Undo brings your version back. If you keep yours, saving replaces theirs.",
                );
                widgets::dialog_buttons(ui, &["Reload", keep, "Cancel"])
            }
            OnDisk::Unreadable(error) => {
                warning(ui, &format!("Their version cannot be read. {error}"));
                widgets::dialog_buttons(ui, &["Cancel", keep])
            }
            OnDisk::AsEdited(_) | OnDisk::Missing => return Flow::Close,
        };
        match (answer, &self.theirs) {
            (None, _) => return Flow::Stay,
            (Some(0), OnDisk::Changed(theirs)) => files.reload(workspace, theirs.clone()),
            (Some(1), OnDisk::Changed(theirs)) => {
                mark_saved(workspace, [theirs.clone()]);
                if let Some(goal) = self.goal {
                    files.save(workspace, goal);
                }
            }
            (Some(1), _) => files.overwrite(workspace, ours, self.goal),
            (Some(_), _) => {}
        }
        Flow::Close
    }
}
