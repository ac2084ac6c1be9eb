//! Giving open levels other paths. Their tabs keep their edits, their history and their view.

use std::path::Path;
use std::sync::Arc;

use jumpline_level::Error;
use jumpline_level::document::Map;
use jumpline_level::files::Disk;
use jumpline_level::game_file::GameFile;
use jumpline_level::level::Level;

use super::{Loaded, Workspace};

/// A level made ready for another path, which is slow enough to do in a job.
pub(crate) struct MovedLevel {
    was: Map,
    loaded: Loaded,
}

impl MovedLevel {
    pub(crate) fn new(was: Map, path: &Path, game: Option<GameFile>) -> Result<Self, Error> {
        let level = Level::new(Arc::new(Disk), path, was.clone(), game)?;
        let loaded = Loaded::new(level).warmed();
        Ok(Self { was, loaded })
    }

    /// The map as it reads at its new path.
    pub(crate) fn map(&self) -> &Map {
        self.loaded.level().map()
    }
}

impl Workspace {
    /// Moves an open level, with whatever has been edited since `moved` was made. It is unsaved there.
    pub(crate) fn move_level(&mut self, moved: MovedLevel, untitled: bool) -> Result<(), Error> {
        let (from, to) = (moved.was.path(), moved.map().path());
        let Some(id) = self.tab_at(from) else {
            return Ok(());
        };
        self.interrupt();
        let now = self.documents.map(from);
        if now.is_some_and(|now| now.is_same(&moved.was)) {
            self.documents.close(from);
            self.documents.insert_unsaved(moved.map().clone());
        } else {
            self.documents.rename(from, to)?;
        }
        self.follow_file(from, to);
        self.replace_level(id, moved.loaded, untitled);
        Ok(())
    }

    /// Has the steps of every tab follow a file that has another name now.
    pub(crate) fn follow_file(&mut self, from: &Path, to: &Path) {
        for tab in &mut self.tabs {
            tab.history.rename(from, to);
        }
    }

    /// Follows all that is open in the folder `from` to `to`.
    pub(crate) fn move_folder(&mut self, from: &Path, to: &Path) -> Result<(), Error> {
        let moved = |path: &Path| Some(to.join(path.strip_prefix(from).ok()?));
        let places = Vec::from_iter(self.documents.iter().filter_map(|it| moved(it.path())));
        if let Some(taken) = places
            .iter()
            .find(|place| self.documents.get(place).is_some())
        {
            let cause = "this is open in another tab; close that first";
            return Err(Error::new(taken, cause));
        }
        self.interrupt();
        let mut histories = Vec::from_iter(self.tabs.iter_mut().map(|tab| &mut tab.history));
        self.documents.move_folder(from, to, &mut histories)?;
        let now = |path: &Path| moved(path).unwrap_or_else(|| path.to_owned());
        for tab in &mut self.tabs {
            let game = tab.level().game().map(GameFile::path);
            if (game.into_iter().chain([tab.path()])).any(|path| path.starts_with(from))
                && let Some(map) = self.documents.map(&now(tab.path()))
            {
                let game = game.and_then(|path| self.documents.game(&now(path)));
                let level = Level::new(Arc::new(Disk), map.path(), map.clone(), game.cloned())?;
                let untitled = tab.is_untitled() && !map.path().is_file();
                self.retired.push(tab.replace(level.into(), untitled));
            }
        }
        self.refresh();
        Ok(())
    }
}
