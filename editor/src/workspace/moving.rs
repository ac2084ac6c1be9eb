//! Giving open levels other paths. Their tabs keep their edits, their history and their view.

use std::path::Path;

use jumpline_level::Error;
use jumpline_level::edit::{Document, Documents};
use jumpline_level::game_file::GameFile;

use super::{Loaded, Workspace};

/// A level or a world made ready for another path, which is slow enough to do in a job.
pub(crate) struct MovedLevel {
    was: Document,
    now: Document,
    loaded: Loaded,
}

impl MovedLevel {
    pub(crate) fn new(
        was: Document,
        path: &Path,
        game: Option<GameFile>,
        open: &Documents,
    ) -> Result<Self, Error> {
        let now = was.moved_to(path)?;
        let loaded = Loaded::of_document(&now, game, open)?.warmed();
        Ok(Self { was, now, loaded })
    }

    /// The map or the world as it reads at its new path.
    pub(crate) fn document(&self) -> &Document {
        &self.now
    }
}

impl Workspace {
    /// Moves an open level, with whatever has been edited since `moved` was made. It is unsaved there.
    pub(crate) fn move_level(&mut self, moved: MovedLevel, untitled: bool) -> Result<(), Error> {
        let (from, to) = (moved.was.path(), moved.now.path());
        let Some(id) = self.tab_at(from) else {
            return Ok(());
        };
        self.interrupt();
        let now = self.documents.get(from);
        if now.is_some_and(|now| now.is_same(&moved.was)) {
            self.documents.close(from);
            self.documents.insert_unsaved(moved.now.clone());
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
            let touch = tab.touched.remove(from);
            tab.touched
                .extend(touch.map(|touch| (to.to_owned(), touch)));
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
            if !(game.into_iter().chain([tab.path()])).any(|path| path.starts_with(from)) {
                continue;
            }
            let game = game.and_then(|path| self.documents.game(&now(path)).cloned());
            let Some(document) = self.documents.get(&now(tab.path())) else {
                continue;
            };
            let loaded = Loaded::of_document(document, game, &self.documents)?;
            tab.touched = (tab.touched.iter().map(|(path, &it)| (now(path), it))).collect();
            let untitled = tab.is_untitled() && !loaded.path().is_file();
            self.retired.push(tab.replace(loaded, untitled));
        }
        self.refresh();
        Ok(())
    }
}
