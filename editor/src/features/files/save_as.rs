//! Giving a level another file, or its first.

use std::path::{Path, PathBuf};

use egui::Ui;
use jumpline_level::edit::Document;
use jumpline_level::files::{Disk, Files, normalize};
use jumpline_level::game_file::GameFile;
use jumpline_level::save::{Batch, Replace};
use jumpline_level::world::is_world;
use jumpline_level::{Digest, Error};

use super::dialog::{Dialog, Flow, Submit, warning};
use super::goal::Goal;
use super::on_disk::mark_saved;
use super::tasks::FileTask;
use super::{LevelFiles, folders, name_of, sample, world_copy};
use crate::widgets::{self, PathPicker, Pick};
use crate::workspace::{MovedLevel, Tab, TabId, Workspace};

/// Asks where to save a tab's level, and then goes on towards `goal`.
pub(super) fn ask(files: &mut LevelFiles, workspace: &mut Workspace, id: TabId, goal: Goal) {
    workspace.commit();
    let Some(tab) = workspace.tab_by_id(id) else {
        return;
    };
    if let Some(folder) = folders::folder_holding(tab.path(), &workspace.host) {
        return sample::ask_to_save(files, workspace, folder, goal);
    }
    let path = match tab.world() {
        Some(_) => world_copy::suggestion(tab.path()),
        None => tab.path().to_owned(),
    };
    let dialog = SaveAsDialog::new(id, goal, &path, tab.world().is_some(), Submit::default());
    files.ask(workspace, dialog);
}

struct SaveAsDialog {
    id: TabId,
    goal: Goal,
    is_world: bool,
    picker: PathPicker,
    submit: Submit,
    /// What the file held when Save was pressed, if it exists.
    to_replace: Option<Digest>,
}

impl SaveAsDialog {
    fn new(id: TabId, goal: Goal, path: &Path, is_world: bool, submit: Submit) -> Self {
        Self {
            id,
            goal,
            is_world,
            picker: PathPicker::new(Pick::Save(if is_world { "world" } else { "tmx" }), path),
            submit,
            to_replace: None,
        }
    }
}

impl Dialog for SaveAsDialog {
    fn title(&self) -> &'static str {
        match self.is_world {
            true => "Save world as",
            false => "Save level as",
        }
    }

    fn show(&mut self, files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) -> Flow {
        if self.picker.show(ui, "File", &workspace.host).changed() {
            self.to_replace = None;
        }
        let path = normalize(&self.picker.path(&workspace.host));
        if self.is_world {
            let note =
                "The rooms in its folder are copied with it. Undo starts afresh in the copy.";
            widgets::note(ui, note);
        }
        if self.to_replace.is_some() {
            let question = format!("{} exists already. Replace it?", name_of(&path));
            warning(ui, &question);
        }
        let verb = self.to_replace.map_or("Save", |_| "Replace");
        let (id, goal, seen) = (self.id, self.goal.clone(), self.to_replace);
        let flow = self.submit.show(ui, verb, || {
            files.require_idle(&path)?;
            if is_world(&path) != self.is_world {
                return Err(Error::new(
                    path,
                    "a world's name, and no other, ends in .world",
                ));
            }
            follow_lost_folder(files, workspace, id, &path)?;
            let owner = workspace
                .tab_at(&path)
                .and_then(|id| workspace.tab_by_id(id));
            if owner.is_some_and(|tab| tab.id() != id) {
                let cause = "this level is open in another tab; close it first";
                return Err(Error::new(path, cause));
            } else if owner.is_some_and(|tab| !tab.is_untitled()) {
                files.save(workspace, goal);
            } else if self.is_world {
                let game = game_above(workspace, &path)?;
                files.change_in_turn(workspace, move |_, workspace| {
                    copy_world(workspace, id, path, game, goal)
                });
            } else if seen.is_none() && path.is_file() {
                self.to_replace = Some(Digest::of(Disk.read(&path)?));
            } else {
                let game = game_above(workspace, &path)?;
                files.change_in_turn(workspace, move |_, workspace| {
                    write_as(workspace, id, (path, seen), game, goal)
                });
            }
            Ok(())
        });
        if self.to_replace == seen {
            flow
        } else {
            Flow::Stay
        }
    }
}

/// If the tab's folder has moved, its art has too, so paths must be written from there.
fn follow_lost_folder(
    files: &mut LevelFiles,
    workspace: &mut Workspace,
    id: TabId,
    path: &Path,
) -> Result<(), Error> {
    let lost = workspace
        .tab_by_id(id)
        .and_then(|tab| files.known_folders.search(tab));
    let Some(lost) = lost.filter(|lost| !path.starts_with(&lost.was)) else {
        return Ok(());
    };
    let chosen = path
        .ancestors()
        .skip(1)
        .find(|folder| lost.could_be(folder));
    match lost.found.as_deref().or(chosen) {
        Some(now) => files.follow_folder(workspace, &lost.was, now),
        None => Ok(()),
    }
}

/// Writes a tab's map to `path`, over nothing but what was `seen` there. Only if that works does
/// the tab show that file.
fn write_as(
    workspace: &Workspace,
    id: TabId,
    (path, seen): (PathBuf, Option<Digest>),
    game: Option<GameFile>,
    goal: Goal,
) -> Option<FileTask> {
    let (map, to) = (workspace.tab_by_id(id)?.level().map().clone(), path.clone());
    let open = workspace.documents().clone();
    let write = move || {
        let moved = MovedLevel::new(map.into(), &to, game, &open)?;
        let replace = seen.map_or(Replace::Nothing, Replace::Seen);
        Batch::making_folders()
            .document(moved.document(), replace)
            .commit()?;
        Ok(moved)
    };
    let doing = ("Saving", name_of(&path));
    let finish = move |files: &mut LevelFiles, workspace: &mut Workspace, moved: Result<_, _>| {
        let untitled = folders::folder_holding(&path, &workspace.host).is_some();
        let written = moved.and_then(|moved: MovedLevel| {
            let written = moved.document().clone();
            workspace.move_level(moved, untitled).map(|()| written)
        });
        match written {
            Ok(written) => {
                mark_saved(workspace, [written]);
                close_unused(workspace);
                workspace.notices.info(format!("Saved {}", name_of(&path)));
                files.recent.note(&path);
                files.save(workspace, goal);
            }
            Err(error) => {
                let again = SaveAsDialog::new(id, goal, &path, false, Submit::failed(&error));
                files.ask(workspace, again);
            }
        }
    };
    Some(FileTask::start(workspace, doing, write, finish))
}

/// Writes a copy of a tab's world to `path`, and has the tab go on in that.
fn copy_world(
    workspace: &Workspace,
    id: TabId,
    path: PathBuf,
    game: Option<GameFile>,
    goal: Goal,
) -> Option<FileTask> {
    let (world, to) = (workspace.tab_by_id(id)?.world()?.clone(), path.clone());
    let (copied, open) = (world.clone(), workspace.documents().clone());
    let write = move || world_copy::write(&world, &to, game, &open);
    let doing = ("Saving", name_of(&path));
    let finish = move |files: &mut LevelFiles, workspace: &mut Workspace, copy| {
        let now = workspace.tab_by_id(id).and_then(Tab::world);
        match copy {
            Ok(copy) if now.is_some_and(|now| now.is_same(&copied)) => {
                workspace.replace_by_copy(id, copy);
                close_unused(workspace);
                workspace.notices.info(format!("Saved {}", name_of(&path)));
                files.recent.note(&path);
                files.save(workspace, goal);
            }
            Ok(_) => workspace.notices.warn(format!(
                "Saved {} without the edits that were made meanwhile, so the original stays open.",
                path.display()
            )),
            Err(error) => {
                let again = SaveAsDialog::new(id, goal, &path, true, Submit::failed(&error));
                files.ask(workspace, again);
            }
        }
    };
    Some(FileTask::start(workspace, doing, write, finish))
}

/// Closes the unedited documents that no level uses any more, such as the game that one has left.
fn close_unused(workspace: &mut Workspace) {
    let open = workspace.documents().clone();
    for path in open.iter().map(Document::path) {
        if !open.is_edited(path) && !workspace.tabs().iter().any(|tab| tab.uses(path)) {
            workspace.change_documents(|documents| documents.close(path));
        }
    }
}

/// The game that a level at `path` belongs to, as edited.
pub(super) fn game_above(workspace: &Workspace, path: &Path) -> Result<Option<GameFile>, Error> {
    let load = |game: &Path| workspace.documents().current_game(game);
    GameFile::find(&Disk, path).as_deref().map(load).transpose()
}
