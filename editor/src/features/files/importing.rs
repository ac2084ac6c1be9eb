//! File > Import and `jumpline import`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Label, Ui};
use jumpline_level::edit::Documents;
use jumpline_level::files::{Disk, Files, folder_of, stem_of};
use jumpline_level::game_file::GameEdit;
use jumpline_level::import::{self, Import};
use jumpline_level::save::{Batch, Replace};
use jumpline_level::{Error, tiled_project};

use super::dialog::{Dialog, Flow, Submit};
use super::tasks::FileTask;
use super::{LevelFiles, folders, name_of, projects, templates};
use crate::names::unused_path;
use crate::widgets::{self, PathPicker, Pick};
use crate::workspace::Workspace;

/// What an import made, and what it could not.
pub(crate) struct Report {
    /// As in `21 maps`.
    pub contents: String,
    left_out: Vec<String>,
    changed: Vec<String>,
}

impl Report {
    /// Each list that has anything in it, with its heading.
    pub fn lists(&self) -> impl Iterator<Item = (&'static str, &[String])> {
        let lists = [("Left out", &*self.left_out), ("Changed", &*self.changed)];
        lists.into_iter().filter(|(_, list)| !list.is_empty())
    }
}

/// Makes a game of `sources` in `folder`: all of it or none.
pub(crate) fn create(sources: &[PathBuf], folder: &Path) -> Result<Report, Error> {
    templates::require_empty(folder)?;
    let tuning_keys = projects::tuning_keys();
    let import = Import::read(Arc::new(Disk), sources, folder, &tuning_keys)?;
    let id = templates::new_id();
    let game = import.game.apply(&GameEdit::SetId { id })?;
    let mut batch = Batch::making_folders();
    for (path, bytes) in import.files.iter() {
        batch.file(path, bytes, Replace::Nothing);
    }
    templates::ignore_exports(&mut batch, folder);
    if !import.files.exists(&folder.join(tiled_project::FILE_NAME)) {
        let documents = Documents::new(Arc::new(import.files.clone()));
        tiled_project::add_to(&mut batch, &game, &documents, &tuning_keys)?;
    }
    // It goes last, so that a folder which has it has the rest.
    batch
        .file(game.path(), game.to_bytes(), Replace::Nothing)
        .commit()?;
    Ok(Report {
        contents: match import.maps {
            1 => "1 map".into(),
            maps => format!("{maps} maps"),
        },
        left_out: import.left_out,
        changed: import.changed,
    })
}

/// Asks what to import.
pub(super) fn ask(files: &mut LevelFiles, workspace: &mut Workspace) {
    let folder = folders::current_folder(workspace);
    let dialog = Choosing {
        picker: PathPicker::new(Pick::Many(import::EXTENSIONS), &folder),
        submit: Submit::default(),
    };
    files.ask(workspace, dialog);
}

/// Asks where to make a game of `sources`, of which there is at least one.
pub(super) fn offer(files: &mut LevelFiles, workspace: &Workspace, sources: Vec<PathBuf>) {
    let name = format!("{} game", stem_of(&sources[0]));
    let folder = unused_path(folder_of(&sources[0]), &name, "", |_| false);
    files.ask(workspace, Placing::new(sources, &folder, Submit::default()));
}

struct Choosing {
    picker: PathPicker,
    submit: Submit,
}

impl Dialog for Choosing {
    fn title(&self) -> &'static str {
        "Import from LDtk or Tiled"
    }

    fn show(&mut self, files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) -> Flow {
        (self.picker).show(ui, "An LDtk project, or maps from Tiled", &workspace.host);
        widgets::note(ui, "Ctrl+click chooses several maps.");
        let sources = self.picker.paths(&workspace.host);
        self.submit.show(ui, "Next", || {
            match sources.iter().find(|source| !source.is_file()) {
                Some(folder) if folder.is_dir() => {
                    Err(Error::new(folder, "choose a file in this folder"))
                }
                Some(missing) => Err(Error::new(missing, "file not found")),
                None => {
                    offer(files, workspace, sources);
                    Ok(())
                }
            }
        })
    }
}

struct Placing {
    sources: Vec<PathBuf>,
    picker: PathPicker,
    submit: Submit,
}

impl Placing {
    fn new(sources: Vec<PathBuf>, folder: &Path, submit: Submit) -> Self {
        let mut picker = PathPicker::new(Pick::Folder, folder_of(folder));
        picker.suggest(folder);
        Self {
            sources,
            picker,
            submit,
        }
    }
}

impl Dialog for Placing {
    fn title(&self) -> &'static str {
        "Import as a new game"
    }

    fn show(&mut self, files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) -> Flow {
        let what = match &self.sources[..] {
            [one] => name_of(one),
            several => format!("these {} files", several.len()),
        };
        let text = format!(
            "Jumpline saves only TMX, so it makes a game of {what}, with a copy of the art. Your own files stay as they are."
        );
        ui.add(Label::new(text).wrap());
        self.picker
            .show(ui, "A new or empty folder", &workspace.host);
        let folder = self.picker.path(&workspace.host);
        self.submit.show(ui, "Import", || {
            templates::require_empty(&folder)?;
            start(files, workspace, self.sources.clone(), folder);
            Ok(())
        })
    }
}

fn start(
    files: &mut LevelFiles,
    workspace: &mut Workspace,
    sources: Vec<PathBuf>,
    folder: PathBuf,
) {
    files.change_in_turn(workspace, move |_, workspace| {
        let (status, copies) = (
            ("Importing", name_of(&sources[0])),
            (sources.clone(), folder.clone()),
        );
        let work = move || create(&copies.0, &copies.1);
        Some(FileTask::start(
            workspace,
            status,
            work,
            move |files, workspace, made| match made {
                Ok(report) => {
                    files.open_path(workspace, &folder);
                    match report.lists().count() {
                        0 => workspace.notices.info(format!(
                            "Imported {}, with nothing left out",
                            report.contents
                        )),
                        _ => files.ask(workspace, report),
                    }
                }
                Err(error) => files.ask(
                    workspace,
                    Placing::new(sources, &folder, Submit::failed(&error)),
                ),
            },
        ))
    });
}

impl Dialog for Report {
    fn title(&self) -> &'static str {
        "The import is done"
    }

    fn show(&mut self, _: &mut LevelFiles, _: &mut Workspace, ui: &mut Ui) -> Flow {
        ui.label(format!("The new game has {}.", self.contents));
        for (heading, sentences) in self.lists() {
            widgets::section(ui, heading, |ui| {
                for sentence in sentences {
                    ui.add(Label::new(sentence).wrap());
                }
            });
        }
        widgets::dialog_buttons(ui, &["OK"]).map_or(Flow::Stay, |_| Flow::Close)
    }
}
