//! What a level needs in order to be one of a world's many rooms.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::library::Library;
use super::summary::Arrivals;
use super::{Level, build};
use crate::Error;
use crate::document::Map;
use crate::edit::Documents;
use crate::files::Files;
use crate::game_file::GameFile;

/// The tilesets, templates, images and kinds of all the rooms of a world, each read once.
#[derive(Clone, Debug)]
pub(crate) struct Shelf(Library);

impl Shelf {
    pub fn new(files: Arc<dyn Files>, world: &Path) -> Self {
        Self(Library::for_level(files, world))
    }

    pub fn files(&self) -> &Arc<dyn Files> {
        &self.0.files
    }

    /// Takes what is open in `documents` in place of its files, and says if that changes anything.
    pub fn follow(&mut self, documents: &Documents) -> bool {
        let before = self.0.generation;
        self.0.follow(documents);
        self.0.generation != before
    }

    /// Reads the `changed` files again, and says whether it holds any of them.
    pub fn reload(&mut self, changed: &[PathBuf]) -> bool {
        let before = self.0.generation;
        self.0.reload(changed);
        self.0.generation != before
    }

    /// The room that `map` is. It is `before` itself, if nothing that it depends on has changed.
    pub fn room(
        &mut self,
        path: &Path,
        map: &Map,
        game: Option<&GameFile>,
        arrivals: &Arrivals,
        before: Option<&Level>,
    ) -> Result<Level, Error> {
        let fresh = || Library::new(self.files().clone());
        let mut library = before.map_or_else(fresh, |old| old.0.library.clone());
        library.keep_up_with(&mut self.0);
        if let Some(old) = before
            && old.is_made_of(map, game, &library)
            && old.0.arrivals.as_ref() == Some(arrivals)
        {
            return Ok(old.clone());
        }
        let map = super::checked(map.clone(), path)?;
        let empty = Library::new(self.files().clone());
        let lent = Arc::new(Mutex::new(std::mem::replace(&mut self.0, empty)));
        library.shelf = Some(lent.clone());
        let (arrivals, before) = (Some(arrivals.clone()), before.map(|old| &*old.0));
        let level = build::level(map, game.cloned(), library, arrivals, before);
        let mut lent = lent.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::swap(&mut self.0, &mut lent);
        Ok(level)
    }
}
