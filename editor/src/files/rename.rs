//! Renaming a level's file, with its clear run and its place in the game.

use std::fs;
use std::path::{Path, PathBuf};

use egui::text::{CCursor, CCursorRange};
use egui::{TextEdit, Ui};
use jumpline_game::Run;
use jumpline_level::document::reference;
use jumpline_level::files::{Disk, normalize};
use jumpline_level::game_file::{GameEdit, GameFile};
use jumpline_level::level::Level;
use jumpline_level::{Error, save};

use super::dialog::{Dialog, Flow, Submit};
use super::{LevelFiles, name_of, save_as};
use crate::widgets;
use crate::workspace::{TabId, Workspace};

pub(super) fn ask_for_tab(files: &mut LevelFiles, workspace: &mut Workspace, id: TabId) {
    if let Some(tab) = workspace.tab_by_id(id) {
        ask(files, workspace, tab.path());
    }
}

/// Asks for a new name for the current level, or for another of its game.
pub(super) fn ask(files: &mut LevelFiles, workspace: &Workspace, path: &Path) {
    let name = path.file_stem().unwrap_or_default().display().to_string();
    files.ask(
        workspace,
        RenameDialog {
            path: path.to_owned(),
            name,
            wants_focus: true,
            submit: Submit::default(),
        },
    );
}

/// The path for a level called `name` in `folder`, if it is a fit name that nothing has yet.
pub(super) fn free_level_path(
    folder: &Path,
    name: &str,
    workspace: &Workspace,
) -> Result<PathBuf, Error> {
    let stem = name.trim().trim_end_matches(".tmx");
    let path = normalize(&folder.join(format!("{stem}.tmx")));
    // A game must unpack on every system, so Windows' rules hold everywhere.
    let everywhere = sanitize_filename::OptionsForCheck {
        windows: true,
        truncate: true,
    };
    if stem.is_empty() || !sanitize_filename::is_sanitized_with_options(stem, everywhere) {
        Err(Error::new(
            format!("{stem}.tmx"),
            r#"a name must not be empty or have any of / \ : * ? " < > |"#,
        ))
    } else if path.exists() || workspace.documents().get(&path).is_some() {
        Err(Error::new(
            name_of(&path),
            "there is a level of this name already",
        ))
    } else {
        Ok(path)
    }
}

struct RenameDialog {
    path: PathBuf,
    name: String,
    wants_focus: bool,
    submit: Submit,
}

impl Dialog for RenameDialog {
    fn title(&self) -> &'static str {
        "Rename this level"
    }

    fn show(&mut self, files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) -> Flow {
        widgets::field(ui, "File name", |ui| {
            let mut field = TextEdit::singleline(&mut self.name).show(ui);
            if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
                let all =
                    CCursorRange::two(CCursor::new(0), CCursor::new(self.name.chars().count()));
                field.state.cursor.set_char_range(Some(all));
                field.state.store(ui.ctx(), field.response.id);
                field.response.request_focus();
            }
            field.response.response
        });
        widgets::note(
            ui,
            "The file is renamed at once. Its clear run and its place in the game go with it.",
        );
        self.submit.show(ui, "Rename", || {
            if self
                .path
                .file_stem()
                .is_some_and(|stem| stem == self.name.trim())
            {
                return Ok(());
            }
            let to = free_level_path(
                self.path.parent().unwrap_or(&self.path),
                &self.name,
                workspace,
            )?;
            rename(workspace, &self.path, &to)?;
            if workspace
                .tabs()
                .iter()
                .any(|tab| tab.path() == to && !tab.is_untitled())
            {
                files.recent.note(&to);
            }
            Ok(())
        })
    }
}

fn rename(workspace: &mut Workspace, from: &Path, to: &Path) -> Result<(), Error> {
    workspace.commit();
    let game = workspace.level().and_then(Level::game).cloned();
    let game_on_disk = rename_on_disk(from, to, game.as_ref().map(GameFile::path))?;
    if let Some((game, on_disk)) = game.as_ref().zip(game_on_disk) {
        let edited = relisted(game, from, to)?;
        workspace.change_documents(|documents| {
            let has_edits = documents.is_modified(game.path());
            documents.insert_saved(on_disk);
            if has_edits {
                documents.insert_unsaved(edited);
            }
        });
    }
    let Some(id) = workspace.tab_at(from) else {
        return Ok(());
    };
    let has_edits = workspace.documents().is_modified(from);
    let saved = workspace
        .documents()
        .saved(from)
        .map(|saved| saved.moved_to(to))
        .transpose()?;
    save_as::retarget(workspace, id, to, game)?;
    let saved = if has_edits {
        saved
    } else {
        workspace.documents().get(to).cloned()
    };
    workspace.change_documents(|documents| {
        saved
            .into_iter()
            .for_each(|saved| documents.mark_saved(saved))
    });
    Ok(())
}

/// Renames a level and its run, and updates the game's file: all of that or none. Gives the game.
fn rename_on_disk(from: &Path, to: &Path, game: Option<&Path>) -> Result<Option<GameFile>, Error> {
    let game = game
        .map(|game| relisted(&GameFile::load(&Disk, game)?, from, to))
        .transpose()?;
    let (run, new_run) = (Run::path_beside(from), Run::path_beside(to));
    let mut moves = vec![(from, to)];
    if run.exists() {
        if new_run.exists() {
            return Err(Error::new(
                name_of(&new_run),
                "there is a run of this name already",
            ));
        }
        moves.push((&run, &new_run));
    }
    let mut done = 0;
    let outcome = moves.iter().try_for_each(|(from, to)| {
        fs::rename(from, to)
            .map(|()| done += 1)
            .map_err(|cause| Error::new(from, format!("cannot rename: {cause}")))
    });
    let outcome = outcome.and_then(|()| {
        game.iter()
            .try_for_each(|game| save::write(game.path(), &game.to_bytes()))
    });
    if outcome.is_err() {
        moves[..done]
            .iter()
            .for_each(|(from, to)| _ = fs::rename(to, from));
    }
    outcome.map(|()| game)
}

/// `game` with `to` wherever it lists `from`.
fn relisted(game: &GameFile, from: &Path, to: &Path) -> Result<GameFile, Error> {
    let listings = game.level_paths(&Disk).into_iter().enumerate();
    listings
        .filter(|(_, path)| path == from)
        .try_fold(game.clone(), |game, (index, _)| {
            game.apply(&GameEdit::RenameLevel {
                index,
                path: reference(game.path(), to),
            })
        })
}
