//! The rooms that a world's `maps` and `patterns` come to, and the faults in them.

use std::path::{Path, PathBuf};

use super::entry::path_of;
use super::json::Json;
use super::{MAPS, MAX_ROOMS, PATTERNS, WorldFile, too_many_rooms};
use crate::files::{self, Files, has_extension};
use crate::{Error, Place};

/// One mention of a room.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Listed {
    /// The file's name as the world gives it.
    pub name: String,
    /// The file.
    pub path: PathBuf,
    /// Where its own (0, 0) is in the world.
    pub position: [f64; 2],
    /// The size that the world gives it, which the map's own overrules.
    pub size: Option<[f64; 2]>,
    /// What mentions it.
    pub by: Mention,
}

/// A part of a world's file that names rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mention {
    /// The element of `maps` at this index.
    Entry(usize),
    /// The element of `patterns` at this index.
    Pattern(usize),
}

/// Where each entry and pattern is in the text.
pub(crate) struct Places([Vec<Place>; 2]);

impl Places {
    pub fn of(&self, mention: Mention) -> Place {
        match mention {
            Mention::Entry(index) => self.0[0][index],
            Mention::Pattern(index) => self.0[1][index],
        }
    }
}

impl WorldFile {
    /// Whether it has any `patterns`, so that its rooms depend on what is in its folder.
    pub fn has_patterns(&self) -> bool {
        !self.0.patterns.is_empty()
    }

    /// Every mention of a room, in order: `maps`, and then what each pattern takes from the
    /// world's folder. It fails if there are more than [`MAX_ROOMS`].
    pub fn rooms(&self, files: &dyn Files) -> Result<Vec<Listed>, Error> {
        self.rooms_among(files, &self.maps_beside(files))
    }

    /// The names in its folder that a pattern could take.
    pub(crate) fn maps_beside(&self, files: &dyn Files) -> Vec<String> {
        if !self.has_patterns() {
            return Vec::new();
        }
        let names = files.names_in(self.folder()).into_iter();
        let names = names.filter_map(|name| name.into_string().ok());
        names.filter(|name| may_be_a_map(name)).collect()
    }

    /// As [`rooms`](Self::rooms), where its folder holds the maps that are called `names`.
    pub(crate) fn rooms_among(
        &self,
        files: &dyn Files,
        names: &[String],
    ) -> Result<Vec<Listed>, Error> {
        let entries = self.0.entries.iter().enumerate();
        let named = entries.filter(|(_, entry)| !entry.name.is_empty());
        let mut rooms = Vec::from_iter(named.map(|(index, entry)| Listed {
            name: entry.name.clone(),
            path: match entry.name.contains('\\') {
                true => files::resolve(files, self.path(), &entry.name),
                false => entry.path.clone(),
            },
            position: entry.position,
            size: entry.size,
            by: Mention::Entry(index),
        }));
        // Tiled's order, which is the same on every system.
        let mut names = Vec::from_iter(names.iter().map(|name| (name.to_lowercase(), name)));
        names.sort_unstable();
        for (index, pattern) in self.0.patterns.iter().enumerate() {
            let Ok(pattern) = pattern else { continue };
            for (_, name) in names.iter().filter(|(_, name)| pattern.takes(name)) {
                if rooms.len() == MAX_ROOMS {
                    return Err(too_many_rooms(self.path()));
                }
                rooms.push(Listed {
                    name: (*name).clone(),
                    path: self.folder().join(name),
                    position: pattern.position(name).unwrap_or_default(),
                    size: Some(pattern.size),
                    by: Mention::Pattern(index),
                });
            }
        }
        Ok(rooms)
    }

    /// The path by which the world reaches `room`, if that is one of its rooms. It is `room`
    /// itself, unless a link to a folder gives the file two names.
    pub fn listing_of(&self, files: &dyn Files, room: &Path) -> Option<PathBuf> {
        let name = room.file_name()?.to_str()?;
        let entries = self.0.entries.iter().map(|entry| entry.path.clone());
        let mut patterns = self.0.patterns.iter().flatten();
        let is_taken = may_be_a_map(name) && patterns.any(|pattern| pattern.takes(name));
        let all = entries.chain(is_taken.then(|| path_of(self.path(), name)));
        let alike = Vec::from_iter(all.filter(|path| path.file_name() == room.file_name()));
        let whole = files::absolute(room);
        if alike.iter().any(|path| files::absolute(path) == whole) {
            return Some(room.to_owned());
        }
        let real = files.identity(room);
        alike.into_iter().find(|path| files.identity(path) == real)
    }

    pub(crate) fn places(&self) -> Places {
        let (root, start) = (&self.0.root, Place::START.after(&self.0.margins[0]));
        Places([MAPS, PATTERNS].map(|key| {
            let places = |list: &Json| list.places(root.place_of(key, start));
            root.get(key).map(places).unwrap_or_default()
        }))
    }

    /// The entries and patterns that cannot be used, and the `rooms` that a pattern cannot place.
    pub(crate) fn faults(&self, rooms: &[Listed], places: &Places) -> Vec<Error> {
        let entries = self.0.entries.iter().enumerate();
        let entries = entries.map(|(index, it)| (Mention::Entry(index), it.flaw.as_ref()));
        let patterns = self.0.patterns.iter().enumerate();
        let patterns = patterns.map(|(index, it)| (Mention::Pattern(index), it.as_ref().err()));
        let mut faults = Vec::from_iter(entries.chain(patterns).filter_map(|(mention, flaw)| {
            let (flaw, json) = (flaw?, self.json_of(mention)?);
            let place = json.place_of(flaw.key, places.of(mention));
            Some(Error::new(self.path(), &flaw.cause).at(place))
        }));
        faults.extend(rooms.iter().filter_map(|room| {
            let Mention::Pattern(index) = room.by else {
                return None;
            };
            let cause = (self.0.patterns[index].as_ref().ok()?.position(&room.name)).err()?;
            let cause = format!("the room {} has no place: {cause}", room.name);
            Some(Error::new(self.path(), cause).at(places.of(room.by)))
        }));
        faults
    }

    fn json_of(&self, mention: Mention) -> Option<&Json> {
        let (key, index) = match mention {
            Mention::Entry(index) => (MAPS, index),
            Mention::Pattern(index) => (PATTERNS, index),
        };
        Some(&self.0.root.get(key)?.items().get(index)?.value)
    }
}

/// A pattern is not anchored, so it also matches a room's clear run, picture or backup. A map in
/// JSON is taken, so that the designer is told that it cannot be read.
pub(crate) fn may_be_a_map(name: &str) -> bool {
    let mut extensions = ["tmx", "tmj", "json"].into_iter();
    !name.starts_with('.') && extensions.any(|it| has_extension(Path::new(name), it))
}
