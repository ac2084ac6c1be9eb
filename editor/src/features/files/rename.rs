//! Asking for a level's new name.

use std::path::{Path, PathBuf};

use egui::text::{CCursor, CCursorRange};
use egui::{TextEdit, Ui};
use jumpline_level::Error;
use jumpline_level::document::require_xml;
use jumpline_level::edit::DiskStep;
use jumpline_level::level::Level;
use jumpline_level::world::is_world;

use super::dialog::{Dialog, Flow, Submit};
use super::renaming::{self, Renamed};
use super::tasks::FileTask;
use super::{LevelFiles, name_of};
use crate::names::fit_path;
use crate::widgets;
use crate::workspace::{Tab, TabId, Workspace};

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

/// The path for a level called `name` in `folder`, if it is a fit name that nothing has yet. The
/// level at `own` may change only the letter case of its name.
pub(super) fn free_level_path(
    own: Option<&Path>,
    folder: &Path,
    (name, extension): (&str, &str),
    workspace: &Workspace,
) -> Result<PathBuf, Error> {
    own.map_or(Ok(()), require_xml)?;
    let path = fit_path(folder, name, extension)?;
    if renaming::is_taken(&path, own) || workspace.documents().get(&path).is_some() {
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
        match is_world(&self.path) {
            true => "Rename this world",
            false => "Rename this level",
        }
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
            "The file is renamed at once. Its clear run, its place in the game and your players' progress go with it.",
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
                Some(&self.path),
                self.path.parent().unwrap_or(&self.path),
                (
                    &self.name,
                    if is_world(&self.path) { "world" } else { "tmx" },
                ),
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

fn start(workspace: &Workspace, from: PathBuf, to: PathBuf, listing: Option<PathBuf>) -> FileTask {
    let (open, tab) = (workspace.documents().clone(), workspace.tab().map(Tab::id));
    let game = listing.as_ref().and_then(|path| open.game(path));
    let plan = renaming::plan(&from, &to, game);
    FileTask::start(
        workspace,
        ("Renaming", name_of(&from)),
        move || Renamed::new(&open, plan?),
        move |files, workspace, renamed| {
            let shown = renamed.and_then(|renamed| {
                if let Some(tab) = tab {
                    let step = DiskStep::Rename(renamed.rename.clone());
                    workspace.note_step(tab, &format!("Rename {}", name_of(&from)), step);
                }
                renamed.show(files, workspace)
            });
            if let Err(error) = shown {
                let again = RenameDialog::new(&from, listing, &to, Submit::failed(&error));
                files.ask(workspace, again);
            }
        },
    )
}
