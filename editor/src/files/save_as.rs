//! Giving a level another file, or its first.

use std::path::{Path, PathBuf};

use egui::Ui;
use jumpline_level::Error;
use jumpline_level::files::{Disk, normalize};
use jumpline_level::game_file::GameFile;

use super::chores::Chore;
use super::dialog::{Dialog, Flow, Submit, warning};
use super::saving::{Goal, mark_saved, write_with_folder};
use super::{LevelFiles, name_of, sample};
use crate::widgets::{PathPicker, Pick};
use crate::workspace::{MovedLevel, TabId, Workspace};

/// Asks where to save a tab's level, and then goes on towards `goal`.
pub(super) fn ask(files: &mut LevelFiles, workspace: &mut Workspace, id: TabId, goal: Goal) {
    workspace.commit();
    let Some(tab) = workspace.tab_by_id(id) else {
        return;
    };
    if let Some(folder) = sample::folder_holding(tab.path(), &workspace.host) {
        return sample::ask_to_save(files, workspace, folder, goal);
    }
    let dialog = SaveAsDialog::new(id, goal, tab.path(), Submit::default());
    files.ask(workspace, dialog);
}

struct SaveAsDialog {
    id: TabId,
    goal: Goal,
    picker: PathPicker,
    submit: Submit,
    /// Save was pressed on a file that exists.
    confirming: bool,
}

impl SaveAsDialog {
    fn new(id: TabId, goal: Goal, path: &Path, submit: Submit) -> Self {
        Self {
            id,
            goal,
            picker: PathPicker::new(Pick::Save("tmx"), path),
            submit,
            confirming: false,
        }
    }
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
        let (id, goal) = (self.id, self.goal);
        let mut must_confirm = false;
        let flow = self
            .submit
            .show(ui, if self.confirming { "Replace" } else { "Save" }, || {
                files.require_idle(&path)?;
                if workspace.tab_at(&path).is_some_and(|other| other != id) {
                    let cause = "this level is open in another tab; close it first";
                    return Err(Error::new(path, cause));
                }
                must_confirm = path.is_file() && !is_own && !self.confirming;
                if is_own {
                    files.save(workspace, goal);
                } else if !must_confirm {
                    let game = game_above(workspace, &path)?;
                    files.change_in_turn(workspace, move |_, workspace| {
                        write_as(workspace, id, path, game, goal)
                    });
                }
                Ok(())
            });
        self.confirming |= must_confirm;
        if must_confirm { Flow::Stay } else { flow }
    }
}

/// Writes a tab's map to `path`, and only if that works, makes the tab show that file.
fn write_as(
    workspace: &Workspace,
    id: TabId,
    path: PathBuf,
    game: Option<GameFile>,
    goal: Goal,
) -> Option<Chore> {
    let (map, to) = (workspace.tab_by_id(id)?.level().map().clone(), path.clone());
    let write = move || {
        let moved = MovedLevel::new(map, &to, game)?;
        write_with_folder(&to, &moved.map().to_bytes())?;
        Ok(moved)
    };
    let doing = ("Saving", name_of(&path));
    let finish = move |files: &mut LevelFiles, workspace: &mut Workspace, moved: Result<_, _>| {
        let untitled = sample::folder_holding(&path, &workspace.host).is_some();
        let written = moved.and_then(|moved: MovedLevel| {
            let written = moved.map().clone();
            workspace.move_level(moved, untitled).map(|()| written)
        });
        match written {
            Ok(written) => {
                mark_saved(workspace, [written.into()]);
                workspace.notices.info(format!("Saved {}", name_of(&path)));
                files.recent.note(&path);
                files.save(workspace, goal);
            }
            Err(error) => {
                let again = SaveAsDialog::new(id, goal, &path, Submit::failed(&error));
                files.ask(workspace, again);
            }
        }
    };
    Some(Chore::start(workspace, doing, write, finish))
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
