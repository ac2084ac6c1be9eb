//! Taking in what other programs do to the files of open levels.

use std::path::{Path, PathBuf};

use egui::Ui;
use jumpline_level::edit::Document;

use super::dialog::{Dialog, Flow, warning};
use super::saving::Goal;
use super::watcher::{News, OnDisk, all_same};
use super::{LevelFiles, name_of};
use crate::widgets;
use crate::workspace::Workspace;

impl LevelFiles {
    pub(super) fn follow_disk(&mut self, workspace: &mut Workspace) {
        self.watcher.follow(workspace);
        // A gesture holds on to the map that it began with.
        while !workspace.in_gesture()
            && let Some(news) = self.watcher.poll()
        {
            match news {
                News::Resources(paths) => workspace.reload_files(&paths),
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

    fn take_in(&mut self, workspace: &mut Workspace, path: &Path, now: OnDisk) {
        let Some(ours) = workspace.documents().get(path).cloned() else {
            return;
        };
        let name = name_of(path);
        match now {
            OnDisk::Changed(theirs) if !workspace.documents().is_modified(path) => {
                reload(workspace, theirs);
                workspace
                    .notices
                    .info(format!("Reloaded {name}, which changed on disk"));
            }
            // An untitled level has no file to follow, whatever appears under its name.
            OnDisk::Changed(_)
                if workspace
                    .tabs()
                    .iter()
                    .any(|tab| tab.is_untitled() && tab.path() == path) => {}
            OnDisk::Changed(theirs) if theirs.to_bytes() == ours.to_bytes() => {
                workspace.change_documents(|documents| documents.mark_saved(ours));
            }
            OnDisk::Changed(_) => ask(self, workspace, path, now, None),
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

/// Takes the file's version as a step that can be undone. The selection stays on the same ids.
fn reload(workspace: &mut Workspace, theirs: Document) {
    let ids = workspace.tab().filter(|tab| tab.path() == theirs.path());
    let ids = ids.map(|tab| Vec::from_iter(tab.selected().map(|object| object.id)));
    workspace.change_documents(|documents| documents.mark_saved(theirs.clone()));
    workspace.replace_document(&format!("Reload {}", name_of(theirs.path())), theirs);
    if let Some((tab, ids)) = workspace.tab_mut().zip(ids) {
        let map = tab.level().map().clone();
        tab.selection.set(
            ids.into_iter()
                .filter_map(|id| Some(map.object_by_id(id)?.key)),
        );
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
            OnDisk::Missing => return Flow::Close,
        };
        match (answer, &self.theirs) {
            (None, _) => return Flow::Stay,
            (Some(0), OnDisk::Changed(theirs)) => reload(workspace, theirs.clone()),
            (Some(1), OnDisk::Changed(theirs)) => {
                workspace.change_documents(|documents| documents.mark_saved(theirs.clone()))
            }
            (Some(1), _) => match jumpline_level::save::write(&self.path, &ours.to_bytes()) {
                Ok(()) => workspace.change_documents(|documents| documents.mark_saved(ours)),
                Err(error) => {
                    workspace.notices.error(error);
                    return Flow::Close;
                }
            },
            (Some(_), _) => {}
        }
        if let (Some(1), Some(goal)) = (answer, self.goal) {
            files.save(workspace, goal);
        }
        Flow::Close
    }
}
