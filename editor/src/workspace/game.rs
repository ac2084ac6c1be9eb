//! The game that the current level belongs to.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use jumpline_level::Error;
use jumpline_level::document::Map;
use jumpline_level::edit::Documents;
use jumpline_level::game_file::{self, GameEdit, GameFile};
use jumpline_level::level::Level;
use jumpline_level::world::{World, is_world};

use super::{Loaded, Workspace};

impl Workspace {
    /// Makes a lone level part of a game, whose file is written when the level is saved.
    pub(crate) fn start_game(&mut self) {
        let Some(tab) = self.tab().filter(|tab| tab.level().game().is_none()) else {
            return;
        };
        if tab.is_untitled() {
            return self
                .notices
                .info("Save the level first, so that its game.toml has a folder");
        }
        let (id, level, name) = (tab.id(), tab.level().clone(), tab.name());
        let (own, world) = (tab.path().to_owned(), tab.world().cloned());
        let path = own.with_file_name(game_file::FILE_NAME);
        let known = self.documents().game(&path).cloned();
        let game = match known {
            Some(game) => Ok(game),
            None if level.files().exists(&path) => GameFile::load(&**level.files(), &path),
            None => {
                let title = own.file_stem().unwrap_or_default().to_string_lossy();
                let game = GameFile::new(path, &title).apply(&GameEdit::AddLevel {
                    path: name,
                    index: None,
                });
                game.inspect(|game| {
                    self.change_documents(|documents| documents.insert_unsaved(game.clone()));
                })
            }
        };
        let joined = game.and_then(|game| match world {
            Some(world) => Loaded::open_world(world.file().clone(), Some(game), &self.documents),
            None => Ok(level.with_game(Some(game)).into()),
        });
        match joined {
            Ok(loaded) => self.replace_level(id, loaded, false),
            Err(error) => self.notices.error(error),
        }
    }

    /// The other levels and rooms of `level`'s game or world, as they are edited, but for those
    /// that cannot be read.
    pub(crate) fn levels_beside(&self, level: &Level) -> impl Iterator<Item = Level> {
        let (files, mut paths) = (level.files(), BTreeSet::new());
        if let Some(game) = level.game() {
            paths.extend(game.level_paths(&**files));
            paths.extend(game.backdrop().map(|path| game.resolve(&**files, path)));
            let open = self.tabs.iter().filter(|tab| tab.uses(game.path()));
            paths.extend(open.map(|tab| tab.path().to_owned()));
        }
        let own = self.tabs.iter().filter(|tab| tab.uses(level.path()));
        paths.extend(own.map(|tab| tab.path().to_owned()));
        let mut seen = BTreeSet::from([level.path().to_owned()]);
        let all = paths.into_iter().flat_map(|path: PathBuf| {
            let open = self.tabs.iter().find(|tab| tab.path() == path);
            let levels = match open {
                Some(tab) => Ok(tab.levels().cloned().collect()),
                None => levels_at(&path, level.game(), &self.documents),
            };
            levels.unwrap_or_default()
        });
        all.filter(move |other: &Level| seen.insert(other.path().to_owned()))
    }
}

/// The level at `path`, or the rooms of the world there, with whatever is open as it is edited.
fn levels_at(path: &Path, game: Option<&GameFile>, open: &Documents) -> Result<Vec<Level>, Error> {
    let files = open.files();
    if is_world(path) {
        let world =
            World::new(files.clone(), open.current_world(path)?, game.cloned())?.updated(open);
        return Ok((world.rooms().iter())
            .filter_map(|room| room.level.clone())
            .collect());
    }
    let map = (open.map(path).cloned()).map_or_else(|| Map::load(&**files, path), Ok)?;
    Ok(vec![
        Level::new(files.clone(), path, map, game.cloned())?.updated(open),
    ])
}
