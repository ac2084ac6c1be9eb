//! Delete Level, which asks first, and Restore, which takes that back.

use std::path::Path;

use egui::Ui;
use jumpline_level::Error;
use jumpline_level::document::reference;
use jumpline_level::edit::{Document, Documents, Edit};
use jumpline_level::files::Disk;
use jumpline_level::game_file::{GameEdit, GameFile};

use super::dialog::{Dialog, Flow, Submit, file_list};
use super::trash::{self, Deletion};
use super::{LevelFiles, name_of};
use crate::widgets;
use crate::workspace::{Tab, Workspace};

pub(super) fn ask(files: &mut LevelFiles, workspace: &mut Workspace, game: &GameFile, path: &Path) {
    match Deletion::plan(workspace.documents(), game.path(), path) {
        Ok(shown) => {
            let submit = Submit::default();
            files.ask(workspace, DeleteDialog { shown, submit });
        }
        Err(error) => workspace.notices.error(error),
    }
}

struct DeleteDialog {
    shown: Deletion,
    submit: Submit,
}

impl Dialog for DeleteDialog {
    fn title(&self) -> &'static str {
        "Delete this level?"
    }

    fn show(&mut self, files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) -> Flow {
        let Deletion {
            game,
            level,
            going,
            staying,
        } = &self.shown;
        ui.label(format!("{} will be taken out of the game.", name_of(level)));
        if !going.is_empty() {
            file_list(ui, going);
            let note = format!(
                "These move to the game's {} folder, with any unsaved changes. Restore, in the \
                 Levels panel, brings them back.",
                trash::FOLDER
            );
            widgets::note(ui, &note);
        }
        if !staying.is_empty() {
            ui.label("These stay, since they are used elsewhere or are outside the game's folder:");
            file_list(ui, staying);
        }
        self.submit.show(ui, "Delete Level", || {
            files.require_idle(level)?;
            // Another program may have put one of the files to use since the question was asked.
            let deletion = Deletion::plan(workspace.documents(), game, level)?;
            delete(&deletion, files, workspace)
        })
    }
}

fn delete(it: &Deletion, files: &mut LevelFiles, workspace: &mut Workspace) -> Result<(), Error> {
    let listed = workspace.documents().current_game(&it.game)?;
    let place = (listed.level_paths(&Disk).iter()).position(|path| *path == it.level);
    it.carry_out(workspace.documents())?;
    let tabs = workspace.tabs().iter();
    let gone = tabs.filter(|tab| it.going.iter().any(|path| path == tab.path()));
    for id in Vec::from_iter(gone.map(Tab::id)) {
        workspace.close(id);
    }
    workspace.change_documents(|open| follow(it, open))?;
    workspace.notices.info(match it.going.is_empty() {
        true => format!("Took {} out of the game", name_of(&it.level)),
        false => format!("Deleted {}", name_of(&it.level)),
    });

    let rest = it.unlisted(&listed)?.level_paths(&Disk);
    let neighbour = place.and_then(|index| rest.get(index)).or(rest.last());
    match neighbour.filter(|path| path.is_file()) {
        _ if workspace.tab().is_some_and(|tab| tab.uses(&it.game)) => {}
        Some(path) => files.open_level(workspace, path, Some(&it.game)),
        None => files.open_path(workspace, &it.game),
    }
    Ok(())
}

/// Changes the edited game and the saved one alike, as renaming does.
fn follow(deletion: &Deletion, open: &mut Documents) -> Result<(), Error> {
    deletion.going.iter().for_each(|path| open.close(path));
    let edited = open.game(&deletion.game).map(|it| deletion.unlisted(it));
    if let Some(Document::Game(saved)) = open.saved(&deletion.game) {
        open.mark_saved(deletion.unlisted(saved)?.into());
    }
    if let Some(edited) = edited.transpose()? {
        open.insert_unsaved(open.as_saved_if_equal(edited.into()));
    }
    Ok(())
}

/// Brings back the level in `place`, one of the [`trash::contents`], as the game's last.
pub(super) fn restore(
    files: &mut LevelFiles,
    workspace: &mut Workspace,
    game: &GameFile,
    place: &Path,
) {
    let level = match trash::restore(game, place) {
        Ok(level) => level,
        Err(error) => return workspace.notices.error(error),
    };
    if !game.lists(&Disk, &level) {
        let path = reference(game.path(), &level);
        let listing = GameEdit::AddLevel { path, index: None };
        workspace.edit("Add level to game", vec![Edit::new(game.path(), listing)]);
    }
    files.open_level(workspace, &level, Some(game.path()));
}
