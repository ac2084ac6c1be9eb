//! Taking in what other programs do to the files of open levels.

use std::path::{Path, PathBuf};

use egui::Ui;
use jumpline_level::Digest;
use jumpline_level::edit::Document;

use super::dialog::{Dialog, Flow, warning};
use super::goal::Goal;
use super::on_disk::{OnDisk, inspect, mark_saved};
use super::tasks::FileTask;
use super::watcher::{News, all_same};
use super::{LevelFiles, lost_folder, name_of};
use crate::widgets;
use crate::workspace::{Broadcast, Tab, Workspace};

impl LevelFiles {
    pub(super) fn follow_disk(&mut self, workspace: &mut Workspace) {
        self.watcher.follow(workspace);
        self.known_folders.follow(workspace, false);
        // A gesture holds on to the map that it began with, and our own save is no news.
        while !workspace.in_gesture()
            && !self.is_busy()
            && let Some(news) = self.watcher.poll()
        {
            self.known_folders.follow(workspace, true);
            match news {
                News::Resources(paths) => {
                    workspace.broadcast(Broadcast::FilesChanged(paths.clone()));
                    self.reload_resources(workspace, paths);
                }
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
            Some(FileTask::start(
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

    /// Takes what the file holds now in place of ours, unless ours is edited before that is ready.
    /// The file may have changed again since it was `seen`.
    fn reload(&mut self, workspace: &mut Workspace, seen: Document) {
        self.change_in_turn(workspace, |_, workspace| {
            let (open, snapshot) = (workspace.documents().clone(), workspace.snapshot());
            let (path, ours) = (seen.path().to_owned(), open.get(seen.path())?.clone());
            let name = name_of(&path);
            let read = move || {
                Ok(match inspect(&path, &open, Some(seen)) {
                    OnDisk::Known(now) | OnDisk::Changed(now) => {
                        Ok((snapshot.with_document(now.clone()), now))
                    }
                    other => Err(other),
                })
            };
            let doing = ("Reloading", name.clone());
            Some(FileTask::start(
                workspace,
                doing,
                read,
                move |files, workspace, read| {
                    let path = ours.path();
                    let is_as_it_was =
                        (workspace.documents().get(path)).is_some_and(|now| now.is_same(&ours));
                    match read {
                        Ok(Ok((_, theirs))) if theirs.is_same(&ours) => {
                            mark_saved(workspace, [theirs])
                        }
                        Ok(Ok((rebuilt, theirs))) if is_as_it_was => {
                            workspace.reload_document(&format!("Reload {name}"), theirs, rebuilt);
                            let notice = format!("Reloaded {name}, which changed on disk");
                            workspace.notices.info(notice);
                        }
                        Ok(Ok((_, theirs))) if merge(workspace, &theirs) => {}
                        Ok(Ok((_, theirs))) => {
                            let theirs = OnDisk::Changed(theirs);
                            files.ask(workspace, ConflictDialog::new(path, theirs, None));
                        }
                        Ok(Err(now)) => files.take_in(workspace, path, now),
                        Err(error) => workspace.notices.error(error),
                    }
                },
            ))
        });
    }

    fn take_in(&mut self, workspace: &mut Workspace, path: &Path, now: OnDisk) {
        let open = workspace.documents();
        // An untitled level has no file to follow, whatever appears under its name.
        let is_untitled = |tab: &Tab| tab.is_untitled() && tab.path() == path;
        if open.get(path).is_none() || workspace.tabs().iter().any(is_untitled) {
            return;
        }
        match now {
            OnDisk::Changed(theirs) if !open.is_edited(path) => self.reload(workspace, theirs),
            OnDisk::Changed(ref theirs) => {
                if !merge(workspace, theirs) {
                    self.ask(workspace, ConflictDialog::new(path, now, None));
                }
            }
            OnDisk::Known(ours) => mark_saved(workspace, [ours]),
            OnDisk::Unreadable(error, _) => workspace.notices.warn(format!(
                "{} changed on disk but was not reloaded. {error}",
                name_of(path)
            )),
            OnDisk::Missing
                if open.saved(path).is_none_or(Document::is_removed) || path.exists() => {}
            OnDisk::Missing => self.note_missing(workspace, path),
        }
    }

    fn note_missing(&mut self, workspace: &mut Workspace, path: &Path) {
        workspace.change_documents(|documents| documents.mark_missing(path));
        let mut subjects = self.dialogs.iter().filter_map(|dialog| dialog.subject());
        if subjects.any(|folder| folder != path && path.starts_with(folder)) {
            return;
        }
        let mut users = workspace.tabs().iter().filter(|tab| tab.uses(path));
        match users.find_map(|tab| self.known_folders.search(tab)) {
            Some(lost) if lost.found.is_some() => lost_folder::ask(self, workspace, lost, None),
            _ => workspace.notices.warn(format!(
                "{} is gone from the disk. Save to write it again.",
                name_of(path)
            )),
        }
    }
}

/// Joins what another program made of a `game.toml` with the unsaved changes to it, as a step that
/// can be undone. Says whether it could: not if both have changed one value.
pub(super) fn merge(workspace: &mut Workspace, theirs: &Document) -> bool {
    let (open, path) = (workspace.documents(), theirs.path());
    let merged = match (theirs, open.game(path), open.saved(path)) {
        (Document::Game(theirs), Some(ours), Some(Document::Game(base))) => {
            theirs.merged_with(ours, base)
        }
        _ => None,
    };
    let Some(merged) = merged else { return false };
    mark_saved(workspace, [theirs.clone()]);
    let (merged, name) = (
        workspace.documents().as_saved_if_equal(merged.into()),
        name_of(path),
    );
    workspace.replace_document(&format!("Merge {name}"), merged);
    let notice = format!("{name} changed on disk, and was merged with your unsaved changes");
    workspace.notices.info(notice);
    true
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
pub(super) struct ConflictDialog {
    path: PathBuf,
    theirs: OnDisk,
    goal: Option<Goal>,
}

impl ConflictDialog {
    pub fn new(path: &Path, theirs: OnDisk, goal: Option<Goal>) -> Self {
        let path = path.to_owned();
        Self { path, theirs, goal }
    }
}

impl Dialog for ConflictDialog {
    fn title(&self) -> &'static str {
        "Changed on disk"
    }

    fn subject(&self) -> Option<&Path> {
        Some(&self.path)
    }

    fn show(&mut self, files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) -> Flow {
        if workspace.documents().get(&self.path).is_none() {
            return Flow::Close;
        }
        ui.label(format!(
            "Another program changed {}, and you have unsaved changes to it.",
            name_of(&self.path)
        ));
        let keep = self.goal.as_ref().map_or("Keep Mine", |_| "Overwrite");
        let answer = match &self.theirs {
            OnDisk::Changed(_) => {
                widgets::note(
                    ui,
                    "If you reload, Undo brings your version back. If you keep yours, saving replaces theirs.",
                );
                widgets::dialog_buttons(ui, &["Reload", keep, "Cancel"])
            }
            OnDisk::Unreadable(error, _) => {
                warning(ui, &format!("Their version cannot be read. {error}"));
                widgets::dialog_buttons(ui, &["Cancel", keep])
            }
            OnDisk::Known(_) | OnDisk::Missing => return Flow::Close,
        };
        let given_up = match (answer, &self.theirs) {
            (None, _) => return Flow::Stay,
            (Some(0), OnDisk::Changed(theirs)) => {
                files.reload(workspace, theirs.clone());
                return Flow::Close;
            }
            (Some(1), OnDisk::Changed(theirs)) => {
                // The file may be back by now to the version that our edits began from.
                let earlier = workspace
                    .documents()
                    .saved(&self.path)
                    .map(Document::to_bytes);
                mark_saved(workspace, [theirs.clone()]);
                earlier.map(Digest::of)
            }
            (Some(1), OnDisk::Unreadable(_, digest)) => *digest,
            (Some(_), _) => return Flow::Close,
        };
        files
            .given_up
            .extend(given_up.map(|it| (self.path.clone(), it)));
        if let Some(goal) = self.goal.take() {
            files.save(workspace, goal);
        }
        Flow::Close
    }
}
