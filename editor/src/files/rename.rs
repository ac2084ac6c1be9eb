//! Renaming a level's file, with its clear run and its place in the game.

use std::fs;
use std::path::{Path, PathBuf};

use egui::text::{CCursor, CCursorRange};
use egui::{TextEdit, Ui};
use jumpline_game::Run;
use jumpline_level::document::reference;
use jumpline_level::edit::{Document, Documents};
use jumpline_level::files::{Disk, normalize};
use jumpline_level::game_file::{GameEdit, GameFile};
use jumpline_level::level::Level;
use jumpline_level::{Error, save};

use super::chores::Chore;
use super::dialog::{Dialog, Flow, Submit};
use super::saving::mark_saved;
use super::{LevelFiles, name_of, sample};
use crate::widgets;
use crate::workspace::{MovedLevel, TabId, Workspace};

pub(super) fn ask_for_tab(files: &mut LevelFiles, workspace: &mut Workspace, id: TabId) {
    if let Some(tab) = workspace.tab_by_id(id) {
        ask(files, workspace, tab.path());
    }
}

/// Asks for a new name for the current level, or for another of its game.
pub(super) fn ask(files: &mut LevelFiles, workspace: &Workspace, path: &Path) {
    let game = workspace.level().and_then(Level::game);
    let game = game.map(|game| game.path().to_owned());
    files.ask(
        workspace,
        RenameDialog::new(path, game, path, Submit::default()),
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
    /// The file of the game that lists it.
    game: Option<PathBuf>,
    name: String,
    wants_focus: bool,
    submit: Submit,
}

impl RenameDialog {
    /// It starts with the name of `suggested`.
    fn new(path: &Path, game: Option<PathBuf>, suggested: &Path, submit: Submit) -> Self {
        let name = suggested.file_stem().unwrap_or_default();
        Self {
            path: path.to_owned(),
            game,
            name: name.display().to_string(),
            wants_focus: true,
            submit,
        }
    }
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
            "The file is renamed at once, and Undo does not bring the old name back. Its clear run and its place in the game go with it.",
        );
        self.submit.show(ui, "Rename", || {
            // If this name is refused, the next can be typed at once.
            self.wants_focus = true;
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
            files.require_idle(&self.path)?;
            let (from, game) = (self.path.clone(), self.game.clone());
            files.change_in_turn(workspace, |_, workspace| {
                Some(start(workspace, from, to, game))
            });
            Ok(())
        })
    }
}

fn start(workspace: &Workspace, from: PathBuf, to: PathBuf, listing: Option<PathBuf>) -> Chore {
    let game = listing
        .as_ref()
        .and_then(|path| workspace.documents().game(path))
        .cloned();
    let (open, paths) = (workspace.documents().clone(), (from.clone(), to.clone()));
    Chore::start(
        workspace,
        ("Renaming", name_of(&from)),
        move || Renamed::new(&open, &paths.0, &paths.1, game),
        move |files, workspace, renamed| {
            if let Err(error) = renamed.and_then(|done| done.show(workspace, &from, &to)) {
                let again = RenameDialog::new(&from, listing, &to, Submit::failed(&error));
                files.ask(workspace, again);
            } else if (workspace.tabs().iter()).any(|tab| tab.path() == to && !tab.is_untitled()) {
                files.recent.note(&to);
            }
        },
    )
}

/// A level that has its new name on disk, and not yet in the window.
struct Renamed {
    /// The level, if it is open.
    level: Option<MovedLevel>,
    /// What its file holds, if that is known.
    saved: Option<Document>,
    /// What the game's file holds.
    game: Option<GameFile>,
}

impl Renamed {
    fn new(
        open: &Documents,
        from: &Path,
        to: &Path,
        game: Option<GameFile>,
    ) -> Result<Self, Error> {
        let level = open
            .map(from)
            .map(|map| MovedLevel::new(map.clone(), to, game.clone()));
        let level = level.transpose()?;
        let saved = match &level {
            Some(level) if !open.is_modified(from) => Some(level.map().clone().into()),
            _ => open
                .saved(from)
                .map(|saved| saved.moved_to(to))
                .transpose()?,
        };
        let game = rename_on_disk(from, to, game.as_ref().map(GameFile::path))?;
        Ok(Self { level, saved, game })
    }

    fn show(self, workspace: &mut Workspace, from: &Path, to: &Path) -> Result<(), Error> {
        if let Some(on_disk) = self.game {
            let open = workspace.documents();
            let edited = open
                .game(on_disk.path())
                .filter(|game| open.is_modified(game.path()));
            let edited = edited.map(|game| relisted(game, from, to)).transpose()?;
            workspace.change_documents(|open| {
                open.insert_saved(on_disk);
                edited
                    .into_iter()
                    .for_each(|game| open.insert_unsaved(game));
            });
        }
        if let Some(level) = self.level {
            let untitled = sample::folder_holding(to, &workspace.host).is_some();
            workspace.move_level(level, untitled)?;
            mark_saved(workspace, self.saved);
        }
        Ok(())
    }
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
