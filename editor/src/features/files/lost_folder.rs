//! Finding and following a folder that was moved while its levels were open.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use egui::Ui;
use jumpline_level::Error;
use jumpline_level::edit::Document;
use jumpline_level::files::normalize;
use jumpline_level::game_file::GameFile;

use super::dialog::{Dialog, Flow, warning};
use super::goal::Goal;
use super::on_disk::mark_saved;
use super::{LevelFiles, name_of};
use crate::file_version::Identity;
use crate::widgets::{self, PathPicker, Pick};
use crate::workspace::{Tab, Workspace};

/// How many folders around the old place are looked into, before the designer is asked instead.
const MOST_SEARCHED: usize = 2000;

/// The folder of a tab's game, or else of its level, if it is gone.
pub(super) fn of(tab: &Tab) -> Option<&Path> {
    let mut folders = files_of(tab).filter_map(Path::parent);
    folders.find(|folder| !folder.exists())
}

/// The tab's game and its level, as far as they have had a file.
fn files_of(tab: &Tab) -> impl Iterator<Item = &Path> {
    let game = tab.level().game().map(GameFile::path);
    let level = Some(tab.path()).filter(|_| !tab.is_untitled());
    game.into_iter().chain(level)
}

pub(super) struct LostFolder {
    pub was: PathBuf,
    /// Where it is now, if that could be found.
    pub found: Option<PathBuf>,
    /// A file that it holds, by which it is known.
    within: PathBuf,
}

impl LostFolder {
    /// Whether `folder` has what this one had.
    pub fn could_be(&self, folder: &Path) -> bool {
        folder.join(&self.within).is_file()
    }
}

/// The folders above the open levels, so that they can be recognised in another place.
#[derive(Default)]
pub(super) struct KnownFolders {
    levels: Vec<PathBuf>,
    folders: BTreeMap<PathBuf, Identity>,
}

impl KnownFolders {
    /// Looks at the folders if other levels are open now, or if the disk `has_changed`.
    pub fn follow(&mut self, workspace: &Workspace, has_changed: bool) {
        let levels = || workspace.tabs().iter().flat_map(files_of);
        if has_changed || !levels().eq(&self.levels) {
            self.levels = levels().map(Path::to_owned).collect();
            let folders = levels().flat_map(|file| file.ancestors().skip(1));
            let known = |folder: &Path| Some((folder.to_owned(), Identity::at(folder)?));
            self.folders.extend(folders.filter_map(known));
        }
    }

    /// Looks for the tab's folder, if it is gone. It may have moved with one that is further up.
    pub fn search(&self, tab: &Tab) -> Option<LostFolder> {
        let lost = of(tab)?;
        let gone = Vec::from_iter(lost.ancestors().take_while(|folder| !folder.exists()));
        let found = folders_around(lost.ancestors().nth(gone.len())?).find_map(|folder| {
            let identity = Identity::at(&folder)?;
            let is_it = |old: &&&Path| self.folders.get(**old) == Some(&identity);
            Some((*gone.iter().find(is_it)?, folder))
        });
        let (was, found) = found.unzip();
        let was = was.unwrap_or(lost);
        let within = files_of(tab).find_map(|file| file.strip_prefix(was).ok())?;
        Some(LostFolder {
            was: was.to_owned(),
            found: found.filter(|folder| folder.join(within).is_file()),
            within: within.to_owned(),
        })
    }
}

/// The folders above and below `start`, nearest first. Hidden ones, like the trash, are left out.
fn folders_around(start: &Path) -> impl Iterator<Item = PathBuf> {
    let mut seen = BTreeSet::from([start.to_owned()]);
    let mut pending = VecDeque::from([start.to_owned()]);
    let next = move || {
        let folder = pending.pop_front()?;
        if seen.len() < MOST_SEARCHED {
            let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
            let below = entries.filter(|entry| {
                entry.file_type().is_ok_and(|kind| kind.is_dir())
                    && !entry.file_name().as_encoded_bytes().starts_with(b".")
            });
            let above = folder.parent().map(Path::to_owned);
            let near = below.map(|entry| entry.path()).chain(above);
            pending.extend(near.filter(|folder| seen.insert(folder.clone())));
        }
        Some(folder)
    };
    std::iter::from_fn(next)
}

impl LevelFiles {
    /// Has everything that is open in the folder `from` go on in `to`.
    pub(super) fn follow_folder(
        &mut self,
        workspace: &mut Workspace,
        from: &Path,
        to: &Path,
    ) -> Result<(), Error> {
        self.require_idle(to)?;
        let before = workspace.documents().clone();
        workspace.move_folder(from, to)?;
        // A path that leads out of the folder is mended in the document, and not yet in its file.
        for old in before.iter().filter_map(|open| before.saved(open.path())) {
            if let Ok(within) = old.path().strip_prefix(from)
                && let Some(new) = workspace.documents().saved(&to.join(within))
                && !new.has_same_bytes(old)
            {
                let unmended = Document::parse(&old.to_bytes(), new.path())?;
                mark_saved(workspace, [unmended]);
            }
        }
        self.note_recent_in(workspace, to);
        let notice = format!("Followed {} to {}", name_of(from), to.display());
        workspace.notices.info(notice);
        Ok(())
    }
}

/// Offers to follow a folder, and then goes on towards `goal`.
pub(super) fn ask(
    files: &mut LevelFiles,
    workspace: &Workspace,
    lost: LostFolder,
    goal: Option<Goal>,
) {
    let nearest = lost.was.ancestors().find(|folder| folder.exists());
    let start = lost.found.as_deref().or(nearest).unwrap_or(&lost.was);
    let dialog = LostFolderDialog {
        picker: PathPicker::new(Pick::Folder, start),
        lost,
        goal,
        failure: None,
    };
    files.ask(workspace, dialog);
}

struct LostFolderDialog {
    lost: LostFolder,
    goal: Option<Goal>,
    picker: PathPicker,
    failure: Option<Error>,
}

impl Dialog for LostFolderDialog {
    fn title(&self) -> &'static str {
        "Follow the folder?"
    }

    fn subject(&self) -> Option<&Path> {
        Some(&self.lost.was)
    }

    fn show(&mut self, files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) -> Flow {
        let was = &self.lost.was;
        if was.exists() {
            return self.go_on(files, workspace);
        }
        let fate = match self.lost.found {
            Some(_) => "has been moved",
            None => "has been moved or deleted",
        };
        ui.label(format!("The folder {} {fate}.", was.display()));
        self.picker.show(ui, "It is now", &workspace.host);
        widgets::note(
            ui,
            "Your levels stay open with their changes, and are saved there from now on.",
        );
        if let Some(failure) = &self.failure {
            warning(ui, &failure.to_string());
        }
        let to = normalize(&self.picker.path(&workspace.host));
        let buttons: &[_] = match self.goal {
            Some(_) => &["Follow", "Cancel", "Save in the Old Place"],
            None => &["Follow", "Cancel"],
        };
        let result = match widgets::dialog_buttons(ui, buttons) {
            None => return Flow::Stay,
            Some(0) if self.lost.could_be(&to) => files.follow_folder(workspace, was, &to),
            Some(0) => {
                let cause = format!("this folder has no {}", self.lost.within.display());
                Err(Error::new(to, cause))
            }
            Some(1) => return Flow::Close,
            Some(_) => remake(was, workspace),
        };
        self.failure = result.err();
        match self.failure {
            Some(_) => Flow::Stay,
            None => self.go_on(files, workspace),
        }
    }
}

impl LostFolderDialog {
    fn go_on(&mut self, files: &mut LevelFiles, workspace: &mut Workspace) -> Flow {
        if let Some(goal) = self.goal.take() {
            files.save(workspace, goal);
        }
        Flow::Close
    }
}

/// Makes the folders of all that was open in `folder` again, and has all of that count as unsaved.
fn remake(folder: &Path, workspace: &mut Workspace) -> Result<(), Error> {
    let open = workspace.documents().clone();
    let paths = open.iter().map(Document::path);
    for path in paths.filter(|path| path.starts_with(folder)) {
        let made = path.parent().map(fs::create_dir_all).transpose();
        made.map_err(|cause| Error::new(path, format!("cannot make its folder: {cause}")))?;
        workspace.change_documents(|documents| documents.mark_missing(path));
    }
    Ok(())
}
