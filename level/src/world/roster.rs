//! Which rooms a world has, and how each is found by a name or a path.

use std::collections::hash_map::Entry;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::{Listed, Mention, RoomId, WorldFile};
use crate::Error;
use crate::files::{self, Files};

#[derive(Debug, Default)]
pub(super) struct Roster {
    /// The first mention of each file.
    pub rooms: Vec<Listed>,
    /// Each later mention, and the room that it repeats.
    pub repeats: Vec<(Listed, RoomId)>,
    /// Why there are no rooms, if patterns have come to take too many.
    pub refusal: Option<Error>,
    by_path: FxHashMap<PathBuf, RoomId>,
    by_identity: FxHashMap<PathBuf, RoomId>,
    /// In lower case. `None` is a name that several rooms have.
    by_file_name: FxHashMap<String, Option<RoomId>>,
    /// The identity of each of `rooms`, which is slow to ask the disk for.
    identities: Vec<PathBuf>,
}

impl Roster {
    /// The rooms of `file`, whose folder holds the maps that are called `beside`.
    pub fn new(files: &dyn Files, file: &WorldFile, beside: &[String], before: &Self) -> Self {
        let mut roster = Self::default();
        match file.rooms_among(files, beside) {
            Ok(all) => (all.into_iter()).for_each(|listed| roster.add(files, listed, before)),
            Err(error) => roster.refusal = Some(error),
        }
        roster
    }

    fn add(&mut self, files: &dyn Files, listed: Listed, before: &Self) {
        let identity = match before.at(&listed.path) {
            Some(id) => before.identities[id.index()].clone(),
            None => files.identity(&listed.path),
        };
        let id = RoomId::from_index(self.rooms.len());
        match self.by_identity.entry(identity.clone()) {
            Entry::Occupied(first) => return self.repeats.push((listed, *first.get())),
            Entry::Vacant(free) => free.insert(id),
        };
        self.by_path.insert(listed.path.clone(), id);
        let name = self.by_file_name.entry(file_name(&listed.name));
        name.and_modify(|shared| *shared = None).or_insert(Some(id));
        self.identities.push(identity);
        self.rooms.push(listed);
    }

    /// The room whose path is just `path`, which must be normalized.
    pub fn at(&self, path: &Path) -> Option<RoomId> {
        self.by_path.get(path).copied()
    }

    /// The room that is the file at `path`, however that is reached.
    pub fn leading_to(&self, files: &dyn Files, path: &Path) -> Option<RoomId> {
        let by_identity = || self.by_identity.get(&files.identity(path)).copied();
        self.at(&files::normalize(path)).or_else(by_identity)
    }

    /// The room that `name` means when it starts from `folder`.
    pub fn named_from(&self, folder: &Path, name: &str) -> Option<RoomId> {
        let at = |name: &str| self.at(&files::normalize(&folder.join(name)));
        at(name).or_else(|| at(&name.replace('\\', "/")))
    }

    /// The one room whose file is called `name`, which has no folder in it.
    pub fn only_one_called(&self, name: &str) -> Option<RoomId> {
        *self.by_file_name.get(&name.to_lowercase())?
    }

    pub fn is_by_pattern(&self, id: RoomId) -> bool {
        matches!(self.rooms[id.index()].by, Mention::Pattern(_))
    }
}

/// The last part of a path, in lower case.
pub(super) fn file_name(name: &str) -> String {
    let last = name.rsplit(['/', '\\']).next();
    last.unwrap_or_default().to_lowercase()
}
