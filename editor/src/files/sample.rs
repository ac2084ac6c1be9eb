//! The built-in sample game, opened as a copy that has no folder of the designer's yet.
//!
//! The copy is unpacked into a scratch folder, so that all else can treat it as any other game.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Ui;
use jumpline_level::Error;
use jumpline_level::files::{Disk, Files, normalize};
use jumpline_level::level::Level;

use super::dialog::{Dialog, Flow, Submit};
use super::new_game::unused;
use super::saving::{Goal, write_with_folder};
use super::{LevelFiles, starter};
use crate::Host;
use crate::widgets::{self, PathPicker, Pick};
use crate::workspace::{Tab, Workspace};

/// Holds a folder for each copy.
fn scratch(host: &Host) -> PathBuf {
    normalize(
        &host
            .data_dir
            .clone()
            .unwrap_or_else(std::env::temp_dir)
            .join("jumpline-samples"),
    )
}

/// The folder of the copy that `path` is part of, if it is part of one.
pub(super) fn folder_holding(path: &Path, host: &Host) -> Option<PathBuf> {
    let scratch = scratch(host);
    let copy = path.strip_prefix(&scratch).ok()?.components().next()?;
    Some(scratch.join(copy))
}

/// Removes every copy. No window and no recovery file may need one.
pub(super) fn remove_copies(host: &Host) {
    _ = fs::remove_dir_all(scratch(host));
}

pub(super) fn open(files: &mut LevelFiles, workspace: &mut Workspace) {
    let already = workspace
        .tabs()
        .iter()
        .find(|tab| folder_holding(tab.path(), &workspace.host).is_some());
    if let Some(id) = already.map(Tab::id) {
        return workspace.activate(id);
    }
    let scratch = scratch(&workspace.host);
    files.load(workspace, "the sample game".into(), move || {
        let folder = unpack(&scratch).map_err(|cause| Error::new(scratch, cause))?;
        Ok(Box::new(move |files, workspace| {
            files.open_path(workspace, &folder)
        }))
    });
}

fn unpack(scratch: &Path) -> io::Result<PathBuf> {
    fs::create_dir_all(scratch)?;
    let folder = tempfile::Builder::new()
        .prefix("sample-")
        .tempdir_in(scratch)?
        .keep();
    for file in starter::sample_files() {
        let path = folder.join(file.path());
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, file.contents())?;
    }
    Ok(folder)
}

/// Asks for a folder to keep the copy in `folder` in, and then goes on towards `goal`.
pub(super) fn ask_to_save(
    files: &mut LevelFiles,
    workspace: &Workspace,
    folder: PathBuf,
    goal: Goal,
) {
    let picker = PathPicker::new(
        Pick::Folder,
        &unused(&workspace.host.start_dir, "Sample Game", "", |_| false),
    );
    files.ask(
        workspace,
        SaveSampleDialog {
            folder,
            goal,
            picker,
            submit: Submit::default(),
        },
    );
}

struct SaveSampleDialog {
    folder: PathBuf,
    goal: Goal,
    picker: PathPicker,
    submit: Submit,
}

impl Dialog for SaveSampleDialog {
    fn title(&self) -> &'static str {
        "Save your copy of the sample game"
    }

    fn show(&mut self, files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) -> Flow {
        self.picker
            .show(ui, "A new or empty folder", &workspace.host);
        widgets::note(
            ui,
            "The whole game is written there: every level, with your changes, and all its art and sound.",
        );
        let to = normalize(&self.picker.path(&workspace.host));
        self.submit.show(ui, "Save", || {
            write_copy(workspace, &self.folder, &to)?;
            move_tabs(files, workspace, &self.folder, &to)?;
            workspace
                .notices
                .info(format!("Saved the game in {}", to.display()));
            files.save(workspace, self.goal);
            Ok(())
        })
    }
}

/// Writes the game in `from` to `to`, with the edits that are open.
fn write_copy(workspace: &Workspace, from: &Path, to: &Path) -> Result<(), Error> {
    starter::require_empty(to)?;
    let moved = |path: &Path| Some(to.join(path.strip_prefix(from).ok()?));
    let mut pending = vec![from.to_owned()];
    while let Some(path) = pending.pop() {
        if path.is_dir() {
            let entries = fs::read_dir(&path).map_err(|cause| Error::new(&path, cause))?;
            pending.extend(entries.flatten().map(|entry| entry.path()));
        } else if let Some(copy) = moved(&path) {
            write_with_folder(&copy, &Disk.read(&path)?)?;
        }
    }
    for document in workspace.documents().modified() {
        if let Some(copy) = moved(document.path()) {
            write_with_folder(&copy, &document.with_folder_moved(from, to)?.to_bytes())?;
        }
    }
    Ok(())
}

/// Reopens the tabs of the game in `from` from `to`, under the same ids.
fn move_tabs(
    files: &mut LevelFiles,
    workspace: &mut Workspace,
    from: &Path,
    to: &Path,
) -> Result<(), Error> {
    let active = workspace.tab().map(Tab::id);
    let moving = workspace.tabs().iter().filter_map(|tab| {
        Some((
            tab.id(),
            to.join(tab.path().strip_prefix(from).ok()?),
            tab.camera,
        ))
    });
    for (old, path, camera) in Vec::from_iter(moving) {
        let level = Level::load(Arc::new(Disk), &path, None)?;
        files.close(workspace, old);
        files.show_level(workspace, level.into(), false);
        workspace.succeed(old);
        if let Some(tab) = workspace.tab_mut() {
            tab.camera = camera;
            tab.look_at(camera.center);
        }
    }
    active.into_iter().for_each(|id| workspace.activate(id));
    Ok(())
}
