//! Giving a level another file, or its first.

use std::path::Path;
use std::sync::Arc;

use egui::Ui;
use jumpline_level::Error;
use jumpline_level::files::{Disk, normalize};
use jumpline_level::game_file::GameFile;
use jumpline_level::level::Level;

use super::dialog::{Dialog, Flow, Submit, warning};
use super::saving::{Goal, write_with_folder};
use super::{LevelFiles, name_of, sample};
use crate::widgets::{PathPicker, Pick};
use crate::workspace::{TabId, Workspace};

/// Asks where to save a tab's level, and then goes on towards `goal`.
pub(super) fn ask(files: &mut LevelFiles, workspace: &mut Workspace, id: TabId, goal: Goal) {
    workspace.commit();
    let Some(tab) = workspace.tab_by_id(id) else {
        return;
    };
    if let Some(folder) = sample::folder_holding(tab.path(), &workspace.host) {
        return sample::ask_to_save(files, workspace, folder, goal);
    }
    let picker = PathPicker::new(Pick::Save("tmx"), tab.path());
    files.ask(
        workspace,
        SaveAsDialog {
            id,
            goal,
            picker,
            submit: Submit::default(),
            confirming: false,
        },
    );
}

struct SaveAsDialog {
    id: TabId,
    goal: Goal,
    picker: PathPicker,
    submit: Submit,
    /// Save was pressed on a file that exists.
    confirming: bool,
}

impl Dialog for SaveAsDialog {
    fn title(&self) -> &'static str {
        "Save level as"
    }

    fn show(&mut self, files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) -> Flow {
        self.confirming &= !self.picker.show(ui, "File", &workspace.host).changed();
        let path = normalize(&self.picker.path(&workspace.host));
        if self.confirming {
            warning(
                ui,
                &format!("{} exists already. Replace it?", name_of(&path)),
            );
        }
        let is_own = workspace
            .tab_by_id(self.id)
            .is_some_and(|tab| tab.path() == path && !tab.is_untitled());
        let mut must_confirm = false;
        let flow = self
            .submit
            .show(ui, if self.confirming { "Replace" } else { "Save" }, || {
                must_confirm = path.is_file() && !is_own && !self.confirming;
                if must_confirm {
                    return Ok(());
                } else if !is_own {
                    write_as(workspace, self.id, &path)?;
                }
                files.recent.note(&path);
                files.save(workspace, self.goal);
                Ok(())
            });
        self.confirming |= must_confirm;
        if must_confirm { Flow::Stay } else { flow }
    }
}

/// Writes a tab's map to `path`, and only if that works, makes the tab show that file.
fn write_as(workspace: &mut Workspace, id: TabId, path: &Path) -> Result<(), Error> {
    if workspace.tab_at(path).is_some_and(|other| other != id) {
        return Err(Error::new(
            path,
            "this level is open in another tab; close it first",
        ));
    }
    let Some(old) = workspace.tab_by_id(id).map(|tab| tab.level().map().clone()) else {
        return Ok(());
    };
    let game = game_above(workspace, path)?;
    write_with_folder(path, &old.moved_to(path)?.to_bytes())?;
    retarget(workspace, id, path, game)?;
    workspace.change_documents(|documents| {
        documents
            .get(path)
            .cloned()
            .map(|saved| documents.mark_saved(saved))
    });
    workspace.notices.info(format!("Saved {}", name_of(path)));
    Ok(())
}

/// The game that a level at `path` belongs to, as edited.
pub(super) fn game_above(workspace: &Workspace, path: &Path) -> Result<Option<GameFile>, Error> {
    let load = |game: &Path| {
        workspace
            .documents()
            .game(game)
            .cloned()
            .map_or_else(|| GameFile::load(&Disk, game), Ok)
    };
    GameFile::find(&Disk, path).as_deref().map(load).transpose()
}

/// Makes a tab's level the one at `path`, with its edits, its history and its view.
pub(super) fn retarget(
    workspace: &mut Workspace,
    id: TabId,
    path: &Path,
    game: Option<GameFile>,
) -> Result<(), Error> {
    let Some(old) = workspace.tab_by_id(id).map(|tab| tab.path().to_owned()) else {
        return Ok(());
    };
    workspace.rename_file(&old, path)?;
    if let Some(map) = workspace.documents().map(path).cloned() {
        let untitled = sample::folder_holding(path, &workspace.host).is_some();
        workspace.replace_level(id, Level::new(Arc::new(Disk), path, map, game)?, untitled);
    }
    Ok(())
}
