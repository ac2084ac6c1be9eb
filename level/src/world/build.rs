//! Derives a world from the one before, redoing only the rooms that the difference touches.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::layout::Layout;
use super::roster::Roster;
use super::{Inner, Listed, Room, RoomId, World, WorldFile, is_world};
use crate::Error;
use crate::document::Map;
use crate::edit::Documents;
use crate::files::Files;
use crate::game_file::GameFile;
use crate::level::{Arrivals, Bounds, Level, Shelf};
use crate::world_file::may_be_a_map;

/// The size of a room that cannot be read, where its world gives none.
const UNKNOWN_SIZE: [f64; 2] = [320.0, 320.0];
/// How many missing rooms are looked for in other letter cases, each of which lists a folder.
const MOST_HINTS: usize = 20;

/// The maps that a world's patterns choose from.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Beside {
    names: Vec<String>,
    /// The maps that saving will make or remove, and whether each will then be there.
    unsaved: Vec<(String, bool)>,
}

/// A world on its way to the next version.
pub(super) struct Draft<'a> {
    before: &'a Inner,
    pub file: WorldFile,
    pub game: Option<GameFile>,
    pub shelf: Shelf,
    /// Whether something on the shelf is no longer what the rooms took from it.
    pub has_new_art: bool,
    pub beside: Arc<Beside>,
    pub roster: Arc<Roster>,
    /// The rooms' maps that are not those of the world before, or why they cannot be read.
    pub maps: FxHashMap<RoomId, Result<Map, Error>>,
    missing: usize,
}

impl<'a> Draft<'a> {
    pub fn of(before: &'a Inner) -> Self {
        Self {
            before,
            file: before.file.clone(),
            game: before.game.clone(),
            shelf: before.shelf.clone(),
            has_new_art: false,
            beside: before.beside.clone(),
            roster: before.roster.clone(),
            maps: FxHashMap::default(),
            missing: 0,
        }
    }

    fn files(&self) -> &dyn Files {
        &**self.shelf.files()
    }

    /// Looks at the world's folder again, and says whether it has other maps now.
    pub fn list_folder(&mut self) -> bool {
        self.list_folder_with(self.beside.unsaved.clone())
    }

    /// As [`list_folder`](Self::list_folder), if a map has come or gone among `documents`.
    pub fn follow_folder(&mut self, documents: &Documents) -> bool {
        let all = (documents.coming_and_going()).take_while(|_| self.file.has_patterns());
        let here = all.filter(|it| it.path().parent() == Some(self.file.folder()));
        let unsaved = Vec::from_iter(here.filter_map(|document| {
            let name = document.path().file_name()?.to_str()?;
            may_be_a_map(name).then(|| (name.to_owned(), !document.is_removed()))
        }));
        let is_stale = self.file.has_patterns() != self.before.file.has_patterns()
            || unsaved != self.beside.unsaved;
        is_stale && self.list_folder_with(unsaved)
    }

    fn list_folder_with(&mut self, unsaved: Vec<(String, bool)>) -> bool {
        let mut names = BTreeSet::from_iter(self.file.maps_beside(self.files()));
        for (name, is_coming) in &unsaved {
            match is_coming {
                true => names.insert(name.clone()),
                false => names.remove(name),
            };
        }
        let names = Vec::from_iter(names);
        let beside = Beside { names, unsaved };
        let has_changed = beside != *self.beside;
        self.beside = Arc::new(beside);
        has_changed
    }

    /// Works out which rooms there are, from the file and from the maps `beside` it.
    pub fn list_rooms(&mut self) {
        let roster = Roster::new(self.files(), &self.file, &self.beside.names, &self.roster);
        self.roster = Arc::new(roster);
    }

    fn has_same_roster(&self) -> bool {
        Arc::ptr_eq(&self.roster, &self.before.roster)
    }

    /// What a room was in the world before.
    pub fn earlier(&self, id: RoomId) -> Option<&'a Room> {
        let id = match self.has_same_roster() {
            true => id,
            false => (self.before.roster).at(&self.roster.rooms[id.index()].path)?,
        };
        Some(&self.before.rooms[id.index()])
    }

    pub fn read_map(&mut self, path: &Path) -> Result<Map, Error> {
        if is_world(path) {
            return Err(Error::new(path, "a world cannot be a room of a world"));
        }
        if self.missing >= MOST_HINTS && !self.files().exists(path) {
            return Err(Error::new(path, "file not found"));
        }
        Map::load(self.files(), path).inspect_err(|_| self.missing += 1)
    }

    /// The new world, unless it would be just like the one before.
    pub fn finish(mut self) -> Option<World> {
        let before = self.before;
        let is_all_stale =
            self.has_new_art || !GameFile::are_same(self.game.as_ref(), before.game.as_ref());
        let is_same_file = self.file.is_same(&before.file) && self.has_same_roster();
        if !is_all_stale && is_same_file && self.maps.is_empty() {
            return None;
        }
        let roster = self.roster.clone();
        let mut unread = FxHashMap::default();
        let mut rooms = Vec::with_capacity(roster.rooms.len());
        let mut has_new_exits = !self.has_same_roster();
        let mut has_moved = !self.has_same_roster();
        for (index, listed) in roster.rooms.iter().enumerate() {
            let id = RoomId::from_index(index);
            let old = self.earlier(id);
            if let Some(old) = old.filter(|_| !is_all_stale && !self.maps.contains_key(&id)) {
                unread.extend((before.unread.get(&old.id)).map(|error| (id, error.clone())));
                rooms.push(placed(id, listed, old.level.clone()));
                continue;
            }
            let (level, error) = self.level(id, &listed.path, old);
            unread.extend(error.map(|error| (id, error)));
            let room = placed(id, listed, level);
            has_new_exits |= old.is_none_or(|old| exits(old) != exits(&room));
            has_moved |= old.is_none_or(|old| footprint(old) != footprint(&room));
            rooms.push(room);
        }
        let mut inner = Inner {
            layout: match has_moved {
                true => Arc::new(Layout::new(rooms.len())),
                false => before.layout.clone(),
            },
            file: self.file,
            game: self.game,
            shelf: self.shelf,
            beside: self.beside,
            roster,
            rooms,
            unread,
            start: OnceLock::new(),
            problems: OnceLock::new(),
        };
        if has_new_exits {
            inner.tell_arrivals();
        }
        Some(World(Arc::new(inner)))
    }

    /// A room's level, and why its file could not be read. The last good version stays meanwhile.
    fn level(
        &mut self,
        id: RoomId,
        path: &Path,
        old: Option<&Room>,
    ) -> (Option<Level>, Option<Error>) {
        let old_level = old.and_then(|room| room.level.as_ref());
        let (map, error) = match (self.maps.remove(&id), old) {
            (Some(read), _) => (read.clone().ok(), read.err()),
            (None, Some(old)) => (None, self.before.unread.get(&old.id).cloned()),
            (None, None) => match self.read_map(path) {
                Ok(map) => (Some(map), None),
                Err(error) => (None, Some(error)),
            },
        };
        let Some(map) = map.as_ref().or(old_level.map(Level::map)) else {
            return (None, error);
        };
        let arrivals = old_level.and_then(Level::arrivals).cloned();
        let (game, arrivals) = (self.game.as_ref(), arrivals.unwrap_or_default());
        match self.shelf.room(path, map, game, &arrivals, old_level) {
            Ok(level) => (Some(level), error),
            Err(error) => (None, Some(error)),
        }
    }
}

fn placed(id: RoomId, listed: &Listed, level: Option<Level>) -> Room {
    let [width, height] = listed.size.unwrap_or(UNKNOWN_SIZE);
    let own = (level.as_ref()).map_or(Bounds::new(0.0, 0.0, width, height), Level::bounds);
    Room {
        id,
        name: listed.name.clone(),
        path: listed.path.clone(),
        position: listed.position,
        bounds: own.translated(listed.position),
        level,
    }
}

fn exits(room: &Room) -> Option<&BTreeSet<(String, String)>> {
    room.level.as_ref().map(Level::exits)
}

fn footprint(room: &Room) -> (Bounds, bool) {
    (room.bounds, room.is_playable())
}

impl Inner {
    /// A world that has no rooms yet, and so is the one before any other.
    pub(super) fn empty(files: Arc<dyn Files>, file: WorldFile, game: Option<GameFile>) -> Self {
        Self {
            shelf: Shelf::new(files, file.path()),
            file,
            game,
            beside: Arc::default(),
            roster: Arc::default(),
            rooms: Vec::new(),
            unread: FxHashMap::default(),
            layout: Arc::new(Layout::new(0)),
            start: OnceLock::new(),
            problems: OnceLock::new(),
        }
    }

    /// An object that a door leads to is no goal or spawn, even if it is called `exit` or `start`.
    /// So each room must know which of its objects the other rooms lead to.
    fn tell_arrivals(&mut self) {
        let mut all = vec![BTreeSet::new(); self.rooms.len()];
        for room in &self.rooms {
            for (file, name) in exits(room).into_iter().flatten() {
                if let Some(target) = self.target_room(room.id, file) {
                    all[target.index()].insert(name.clone());
                }
            }
        }
        for (room, arrivals) in self.rooms.iter_mut().zip(all) {
            let is_stale = |old: &&Level| old.arrivals().is_none_or(|known| **known != arrivals);
            if let Some(old) = room.level.as_ref().filter(is_stale) {
                let (game, arrivals) = (self.game.as_ref(), Arrivals::new(arrivals));
                let told = (self.shelf).room(&room.path, old.map(), game, &arrivals, Some(old));
                room.level = told.ok();
            }
        }
    }
}
