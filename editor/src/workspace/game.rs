//! The game that the current level belongs to.

use std::collections::BTreeSet;
use std::path::PathBuf;

use jumpline_level::document::Map;
use jumpline_level::game_file::{self, GameEdit, GameFile};
use jumpline_level::level::Level;

use super::Workspace;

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
        let path = level.path().with_file_name(game_file::FILE_NAME);
        let known = self.documents().game(&path).cloned();
        let game = match known {
            Some(game) => Ok(game),
            None if level.files().exists(&path) => GameFile::load(&**level.files(), &path),
            None => {
                let title = level
                    .path()
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy();
                let game = GameFile::new(path, &title).apply(&GameEdit::AddLevel {
                    path: name,
                    index: None,
                });
                game.inspect(|game| {
                    self.change_documents(|documents| documents.insert_unsaved(game.clone()));
                })
            }
        };
        match game {
            Ok(game) => self.replace_level(id, level.with_game(Some(game)), false),
            Err(error) => self.notices.error(error),
        }
    }

    /// The other levels of `level`'s game, as they are edited, but for those that cannot be read.
    pub(crate) fn levels_beside(&self, level: &Level) -> impl Iterator<Item = Level> {
        let (files, mut paths) = (level.files(), BTreeSet::new());
        if let Some(game) = level.game() {
            paths.extend(game.level_paths(&**files));
            paths.extend(game.backdrop().map(|path| game.resolve(&**files, path)));
            let open = self.tabs.iter().filter(|tab| tab.uses(game.path()));
            paths.extend(open.map(|tab| tab.path().to_owned()));
        }
        paths.remove(level.path());
        paths.into_iter().filter_map(|path: PathBuf| {
            let open = self.documents.map(&path).cloned();
            let map = open.or_else(|| Map::load(&**files, &path).ok())?;
            let other = Level::new(files.clone(), &path, map, level.game().cloned()).ok()?;
            Some(other.updated(&self.documents))
        })
    }
}
