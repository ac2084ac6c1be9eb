//! What a level needs in order to be one of a world's many rooms.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::library::Library;
use super::{FlagUse, Level, User, build};
use crate::Error;
use crate::document::Map;
use crate::edit::Documents;
use crate::files::Files;
use crate::game_file::GameFile;
use crate::vocabulary::{TO, target_file, target_name};

/// The names, in lower case, of a room's objects that some `to` of its world leads to.
pub(crate) type Arrivals = Arc<BTreeSet<String>>;

/// What a world asks of all its rooms after any edit, so each works it out once.
#[derive(Debug, Default)]
pub(super) struct Summary {
    has_goal: OnceLock<bool>,
    flag_uses: OnceLock<Vec<(User, FlagUse)>>,
    exits: OnceLock<BTreeSet<(String, String)>>,
}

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

impl Level {
    /// Whether it is a room of a world. If so, it is for the world to have a spawn and a goal, and
    /// to set the flags that are read.
    pub fn is_room(&self) -> bool {
        self.0.arrivals.is_some()
    }

    pub(crate) fn arrivals(&self) -> Option<&Arrivals> {
        self.0.arrivals.as_ref()
    }

    pub(crate) fn is_known_to_have_goal(&self) -> bool {
        *self.0.summary.has_goal.get_or_init(|| self.has_goal())
    }

    pub(super) fn known_flag_uses(&self) -> &[(User, FlagUse)] {
        self.0.summary.flag_uses.get_or_init(|| self.flag_uses())
    }

    /// The file, as written, and the object, in lower case, of each `to` that names a file.
    pub fn exits(&self) -> &BTreeSet<(String, String)> {
        self.0.summary.exits.get_or_init(|| {
            let cells = self.layers().iter().flat_map(|layer| layer.census.uses());
            let cells = cells.map(|(_, used)| &used.parts);
            let all = cells.chain(self.objects().map(|object| &object.parts));
            let exit = |to| Some((target_file(to)?.to_owned(), target_name(to).to_lowercase()));
            let all = all.take_while(|_| self.has_mechanics());
            all.filter_map(|parts| exit(TO.text(parts)?)).collect()
        })
    }
}
