//! Giving open levels other paths. Their tabs keep their edits, their history and their view.

use std::path::Path;
use std::sync::Arc;

use jumpline_level::Error;
use jumpline_level::document::Map;
use jumpline_level::edit::Documents;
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
        for tab in &mut self.tabs {
            tab.history.rename(from, to);
        }
        self.replace_level(id, moved.loaded, untitled);
        Ok(())
    }

    /// Follows a whole game from the folder `from` to `to`, whose files hold what `written` has.
    pub(crate) fn move_folder(
        &mut self,
        from: &Path,
        to: &Path,
        written: &Documents,
    ) -> Result<(), Error> {
        self.interrupt();
        let mut documents = self.documents.clone();
        let ours = written.iter().filter(|it| it.path().starts_with(from));
        ours.for_each(|version| documents.mark_saved(version.clone()));
        let mut histories = Vec::from_iter(self.tabs.iter_mut().map(|tab| &mut tab.history));
        documents.move_folder(from, to, &mut histories)?;
        self.documents = documents;
        let moved = |path: &Path| Some(to.join(path.strip_prefix(from).ok()?));
        for tab in &mut self.tabs {
            if let Some(map) = moved(tab.path()).and_then(|path| self.documents.map(&path)) {
                let game = tab.level().game().and_then(|game| moved(game.path()));
                let game = game.and_then(|path| self.documents.game(&path)).cloned();
                let level = Level::new(Arc::new(Disk), map.path(), map.clone(), game)?;
                tab.replace(level.into(), false);
            }
        }
        self.refresh();
        Ok(())
    }
}
