//! The built-in sample game, opened as a copy that has no folder of the designer's yet.
//!
//! The copy is unpacked into a scratch folder, so that all else can treat it as any other game.

use std::fs;
use std::path::{Path, PathBuf};

use include_dir::{DirEntry, File};
use jumpline_level::Error;
use jumpline_level::edit::Documents;
use jumpline_level::files::{Disk, Files, normalize};
use jumpline_level::game_file::{FILE_NAME, GameEdit, GameFile};
use jumpline_level::save::{Batch, Replace};

use super::dialog::{PathDialog, Submit};
use super::folders::{folder_holding, scratch};
use super::goal::Goal;
use super::on_disk::mark_saved;
use super::tasks::FileTask;
use super::templates::{self, SAMPLE};
use super::{LevelFiles, name_of};
use crate::names::unused_path;
use crate::widgets::{PathPicker, Pick};
use crate::workspace::{Tab, Workspace};

/// Every file of the sample game.
fn sample_files() -> Vec<&'static File<'static>> {
    let (mut pending, mut files) = (Vec::from_iter(SAMPLE.entries()), Vec::new());
    while let Some(entry) = pending.pop() {
        files.extend(entry.as_file());
        pending.extend(DirEntry::children(entry));
    }
    files
}

pub(super) fn open(files: &mut LevelFiles, workspace: &mut Workspace) {
    let is_sample = |path: &Path| folder_holding(path, &workspace.host).is_some() && path.is_file();
    let already = workspace.tabs().iter().find(|tab| is_sample(tab.path()));
    match already.map(Tab::id) {
        Some(id) => workspace.activate(id),
        None => with_copy(files, workspace, |files, workspace, folder| {
            files.open_path(workspace, &folder)
        }),
    }
}

/// Unpacks a new copy in the background, and then hands its folder to `finish`.
pub(super) fn with_copy(
    files: &mut LevelFiles,
    workspace: &Workspace,
    finish: fn(&mut LevelFiles, &mut Workspace, PathBuf),
) {
    let scratch = scratch(&workspace.host);
    files.load(workspace, "the sample game".into(), move || {
        let folder = unpack(&scratch)?;
        Ok(Box::new(move |files, workspace| {
            finish(files, workspace, folder)
        }))
    });
}

fn unpack(scratch: &Path) -> Result<PathBuf, Error> {
    let folder = fs::create_dir_all(scratch)
        .and_then(|()| {
            tempfile::Builder::new()
                .prefix("sample-")
                .tempdir_in(scratch)
        })
        .map_err(|cause| Error::new(scratch, cause))?
        .keep();
    let mut batch = Batch::making_folders();
    for file in sample_files() {
        let path = folder.join(file.path());
        if file.path() == FILE_NAME {
            // The copy may become the designer's own game, which must not share the sample's saves.
            let id = templates::new_id();
            let game = GameFile::parse(file.contents(), &path)?.apply(&GameEdit::SetId { id })?;
            batch.file(&path, game.to_bytes(), Replace::Nothing);
        } else {
            batch.file(&path, file.contents(), Replace::Nothing);
        }
    }
    batch.commit()?;
    Ok(folder)
}

/// Asks for a folder to keep the copy in `folder` in, and then goes on towards `goal`.
pub(super) fn ask_to_save(
    files: &mut LevelFiles,
    workspace: &Workspace,
    folder: PathBuf,
    goal: Goal,
) {
    let to = unused_path(&workspace.host.start_dir, "Sample Game", "", |_| false);
    let dialog = save_dialog(folder, goal, &to, Submit::default());
    files.ask(workspace, dialog);
}

fn save_dialog(from: PathBuf, goal: Goal, to: &Path, submit: Submit) -> PathDialog {
    PathDialog {
        title: "Save your copy of the sample game",
        label: "A new or empty folder",
        note: Some(
            "The whole game is written there: every level, with your changes, and all its art and sound.",
        ),
        verb: "Save",
        picker: PathPicker::new(Pick::Folder, to),
        submit,
        attempt: Box::new(move |files, workspace, to| {
            let (from, to, goal) = (from.clone(), normalize(to), goal.clone());
            files.require_idle(&to)?;
            templates::require_empty(&to)?;
            files.change_in_turn(workspace, move |_, workspace| {
                Some(start_saving(workspace, from, to, goal))
            });
            Ok(())
        }),
    }
}

/// Writes the game in `from` to `to`, and only if that works, has its tabs follow.
fn start_saving(workspace: &Workspace, from: PathBuf, to: PathBuf, goal: Goal) -> FileTask {
    let (open, folders) = (workspace.documents().clone(), (from.clone(), to.clone()));
    let write = move || write_copy(&open, &folders.0, &folders.1).map(|()| open);
    let doing = ("Saving", name_of(&to));
    FileTask::start(workspace, doing, write, move |files, workspace, written| {
        let moved = written.and_then(|written| {
            let ours = written.iter().filter(|it| it.path().starts_with(&from));
            let before = workspace.documents().clone();
            mark_saved(workspace, ours.cloned());
            let moved = workspace.move_folder(&from, &to);
            moved.inspect_err(|_| workspace.change_documents(|open| *open = before))
        });
        if let Err(error) = moved {
            let again = save_dialog(from, goal, &to, Submit::failed(&error));
            return files.ask(workspace, again);
        }
        files.note_recent_in(workspace, &to);
        let notice = format!("Saved the game in {}", to.display());
        workspace.notices.info(notice);
        files.save(workspace, goal);
    })
}

/// Writes the game in `from` to `to`, with the edits that are open: all of it or none.
fn write_copy(open: &Documents, from: &Path, to: &Path) -> Result<(), Error> {
    let moved = |path: &Path| Some(to.join(path.strip_prefix(from).ok()?));
    let mut batch = Batch::making_folders();
    let mut pending = vec![from.to_owned()];
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            let entries = fs::read_dir(&path).map_err(|cause| Error::new(&path, cause))?;
            pending.extend(entries.flatten().map(|entry| entry.path()));
        } else if let Some(copy) = moved(&path).filter(|_| !open.is_modified(&path)) {
            batch.file(&copy, Disk.read(&path)?, Replace::Nothing);
        }
    }
    let edited = open.modified().filter(|it| !it.is_removed());
    for document in edited.filter(|it| it.path().starts_with(from)) {
        batch.document(
            &document.with_folder_moved(&Disk, from, to)?,
            Replace::Nothing,
        );
    }
    Ok(batch.commit()?)
}
