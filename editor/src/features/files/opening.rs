//! Opening levels and games, off the window's thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jumpline_level::Error;
use jumpline_level::document::is_json;
use jumpline_level::files::{Disk, has_extension, normalize};
use jumpline_level::game_file::{self, GameFile};
use jumpline_level::level::Level;
use jumpline_level::world::{World, is_world};

use super::dialog::{PathDialog, Submit};
use super::folders::{self, current_folder};
use super::new_level::{self, New};
use super::tasks::FileTask;
use super::{LevelFiles, importing, leftovers, name_of};
use crate::widgets::{PathPicker, Pick};
use crate::workspace::{Broadcast, Loaded, TabId, Workspace};

const OPENED: &[&str] = &["tmx", "world", "toml", "tmj", "json", "ldtk"];

/// What is left to do on the window's thread once the slow part is done.
pub(super) type Finish = Box<dyn FnOnce(&mut LevelFiles, &mut Workspace) + Send>;

impl LevelFiles {
    /// Opens a level, or a game given as its folder or its `game.toml`.
    pub(crate) fn open_path(&mut self, workspace: &mut Workspace, path: &Path) {
        let path = normalize(&workspace.host.start_dir.join(path));
        if path.is_dir() {
            self.open_game(workspace, &path.join(game_file::FILE_NAME));
        } else if has_extension(&path, "toml") {
            self.open_game(workspace, &path);
        } else if must_be_imported(&path) && !workspace.go_to_file(&path) {
            importing::offer(self, workspace, vec![path]);
        } else {
            self.open_level(workspace, &path, None);
        }
    }

    /// Opens a game at its first level, or offers to make one.
    fn open_game(&mut self, workspace: &mut Workspace, path: &Path) {
        let game = match workspace.documents().current_game(path) {
            Ok(game) => game,
            Err(error) => return workspace.notices.error(error),
        };
        let levels = game.level_paths(&Disk);
        match levels.iter().find(|level| level.is_file()) {
            Some(first) if must_be_imported(first) => importing::offer(self, workspace, levels),
            Some(first) => self.open_level(workspace, first, Some(path)),
            None => new_level::ask_in(self, workspace, Some(game), New::Level),
        }
    }

    /// Shows a level, a world or a room in its world, as part of `game` or of an open game that lists it, or else of its own.
    pub(super) fn open_level(
        &mut self,
        workspace: &mut Workspace,
        path: &Path,
        game: Option<&Path>,
    ) {
        if workspace.go_to_file(path) {
            return;
        }
        let lists_it = |game: &&GameFile| game.level_paths(&Disk).iter().any(|own| own == path);
        let mut open = workspace.tabs().iter().filter_map(|tab| tab.level().game());
        let game = game.or_else(|| open.find(lists_it).map(GameFile::path));
        let (path, game) = (path.to_owned(), game.map(Path::to_owned));
        self.load(workspace, name_of(&path), move || {
            let loaded = read(&path, game.as_deref())?.warmed();
            leftovers::sweep_around(&loaded);
            Ok(Box::new(move |files, workspace| {
                files.show_level(workspace, loaded, false);
                workspace.go_to_file(&path);
            }))
        });
    }

    /// Runs `work` in the background, and then what it gives on the window's thread.
    pub(super) fn load(
        &mut self,
        workspace: &Workspace,
        name: String,
        work: impl FnOnce() -> Result<Finish, Error> + Send + 'static,
    ) {
        let finish = |files: &mut Self, workspace: &mut Workspace, result| match result {
            Ok::<Finish, Error>(finish) => finish(files, workspace),
            Err(error) => workspace.notices.error(error),
        };
        let task = FileTask::start(workspace, ("Opening", name), work, finish);
        self.tasks.add_opening(task);
    }

    /// Gives a level a tab, unless it has one by now.
    pub(super) fn show_level(
        &mut self,
        workspace: &mut Workspace,
        loaded: Loaded,
        untitled: bool,
    ) -> TabId {
        let path = loaded.path();
        if let Some(id) = workspace.tab_at(path) {
            workspace.activate(id);
            return id;
        }
        let untitled = untitled || folders::folder_holding(path, &workspace.host).is_some();
        if !untitled {
            self.recent.note(path);
        }
        workspace.open(loaded, untitled)
    }

    pub(super) fn open_dropped_files(&mut self, workspace: &mut Workspace) {
        // Taken, since a frame may run twice.
        let dropped = workspace
            .ctx()
            .input_mut(|input| std::mem::take(&mut input.raw.dropped_files));
        let is_opened = |path: &PathBuf| match path.is_dir() {
            true => path.join(game_file::FILE_NAME).is_file(),
            false => has_extension(path, "xml") || OPENED.iter().any(|it| has_extension(path, it)),
        };
        let dropped = dropped.iter().map(|file| file.path().to_owned());
        let (opened, added): (Vec<_>, Vec<_>) = dropped.partition(is_opened);
        let (foreign, own): (Vec<_>, Vec<_>) =
            opened.into_iter().partition(|it| must_be_imported(it));
        own.iter().for_each(|path| self.open_path(workspace, path));
        if !foreign.is_empty() {
            importing::offer(self, workspace, foreign);
        }
        if !added.is_empty() {
            workspace.broadcast(Broadcast::AddFiles(added));
        }
    }
}

/// Whether `path` is a file that could be shown, but not saved.
fn must_be_imported(path: &Path) -> bool {
    is_json(path) || has_extension(path, "ldtk")
}

/// Reads a level or a world. For a room that its game plays only in a world, it reads that world.
fn read(path: &Path, game: Option<&Path>) -> Result<Loaded, Error> {
    let found = game
        .map(Path::to_owned)
        .or_else(|| GameFile::find(&Disk, path));
    let owner = found.as_ref().and_then(|it| GameFile::load(&Disk, it).ok());
    let world = match is_world(path) {
        true => Some(path.to_owned()),
        false => owner
            .filter(|it| !it.lists(&Disk, path))
            .and_then(|it| it.world_of(&Disk, path)),
    };
    match world {
        Some(world) => Loaded::of_world(World::load(Arc::new(Disk), &world, found.as_deref())?),
        None => Level::load(Arc::new(Disk), path, game).map(Loaded::new),
    }
}

pub(super) fn ask(files: &mut LevelFiles, workspace: &mut Workspace) {
    let dialog = PathDialog {
        title: "Open a level or a game",
        label: "A .tmx or .world file, or a game's folder",
        note: None,
        verb: "Open",
        picker: PathPicker::new(Pick::Open(OPENED), &current_folder(workspace)),
        submit: Submit::default(),
        attempt: Box::new(|files, workspace, path| {
            if path.is_dir() && !path.join(game_file::FILE_NAME).is_file() {
                let cause = "this folder has no game.toml; choose a level in it";
                return Err(Error::new(path, cause));
            } else if !path.exists() {
                return Err(Error::new(path, "file not found"));
            }
            files.open_path(workspace, path);
            Ok(())
        }),
    };
    files.ask(workspace, dialog);
}
