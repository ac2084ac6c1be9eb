//! Changes to a `.world` file.

use std::path::Path;
use std::sync::Arc;

use super::entry::{Entry, path_of, whole_number};
use super::json::{Items, Json};
use super::style::Indentation;
use super::{Inner, MAPS, MAX_ROOMS, PATTERNS, WorldFile};
use super::{is_world, may_be_a_map, read_patterns, too_many_rooms};
use crate::Error;
use crate::document::limits::{MAX_COORDINATE, exceeded};
use crate::files::normalize;

const POSITION: [&str; 2] = ["x", "y"];
const SIZE: [&str; 2] = ["width", "height"];

/// One change to a world's file, and to no other. A `room` is a path from the world's folder, in
/// any spelling. Lengths are rounded to whole pixels, since Tiled reads no others.
///
/// A room that a pattern places gets an entry of its own when it needs one, and the pattern then
/// leaves it out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant says what its fields are")]
pub enum WorldEdit {
    /// Lists a room of this size in pixels, last among the entries.
    Add {
        room: String,
        position: [f64; 2],
        size: [f64; 2],
    },
    /// Puts a room's own (0, 0) at a place in the world.
    Move { room: String, position: [f64; 2] },
    /// Changes the size in a room's entry, if that has one.
    SetSize { room: String, size: [f64; 2] },
    /// Takes every mention of a room out of the world. Its file stays.
    Remove { room: String },
    /// Points a room's entry at another file.
    Rename { room: String, to: String },
    /// Makes a room the first, so that play starts there if it has a spawn.
    PutFirst { room: String },
    /// Keeps only the first mention of a room.
    ListOnce { room: String },
}

impl WorldFile {
    /// The file after one change. All else stays byte for byte.
    pub fn apply(&self, edit: &WorldEdit) -> Result<Self, Error> {
        let mut draft = (*self.0).clone();
        match draft.apply(edit) {
            Ok(()) if draft.root.is_like(&self.0.root) => Ok(self.clone()),
            Ok(()) => Ok(Self(Arc::new(draft))),
            Err(cause) => Err(Error::new(self.path(), cause)),
        }
    }

    /// A world of just these rooms, each with its position and size, and of nothing else.
    pub fn of_rooms<'a>(
        path: &Path,
        rooms: impl IntoIterator<Item = (&'a str, [f64; 2], [f64; 2])>,
    ) -> Result<Self, Error> {
        let mut draft = (*Self::new(path).0).clone();
        for (room, position, size) in rooms {
            (whole(position).and_then(|position| draft.add(room, position, whole(size)?)))
                .map_err(|cause| Error::new(path, cause))?;
        }
        Ok(Self(Arc::new(draft)))
    }

    /// The file at `path`, with each name for which `replacement` gives another.
    pub(crate) fn relocated(
        &self,
        path: &Path,
        replacement: impl Fn(&str) -> Option<String>,
    ) -> Self {
        let mut moved = (*self.0).clone();
        moved.path = normalize(path);
        for (index, entry) in self.0.entries.iter().enumerate() {
            let name = replacement(&entry.name).filter(|name| *name != entry.name);
            moved.update(index, |json| {
                name.iter()
                    .for_each(|name| json.set("fileName", Json::string(name)));
            });
        }
        Self(Arc::new(moved))
    }
}

impl Inner {
    fn apply(&mut self, edit: &WorldEdit) -> Result<(), String> {
        match edit {
            WorldEdit::Add {
                room,
                position,
                size,
            } => {
                self.check_new(room)?;
                self.add(room, whole(*position)?, whole(*size)?)?;
            }
            WorldEdit::Move { room, position } => {
                let (index, position) = (self.own_entry(room)?, whole(*position)?);
                self.update(index, |json| set_pair(json, POSITION, position));
            }
            WorldEdit::SetSize { room, size } => {
                let size = whole(*size)?;
                for index in Vec::from_iter(self.entries_of(room)) {
                    self.update(index, |json| {
                        if SIZE.iter().any(|key| json.get(key).is_some()) {
                            set_pair(json, SIZE, size);
                        }
                    });
                }
            }
            WorldEdit::Remove { room } => {
                let was_taken = self.leave_out_of_patterns(room);
                if self.remove_entries(room, 0) == 0 && !was_taken {
                    return Err(no_such_room(room));
                }
            }
            WorldEdit::Rename { room, to } => self.rename(room, to)?,
            WorldEdit::PutFirst { room } => {
                let index = self.own_entry(room)?;
                if let Some(list) = self.list().filter(|_| index > 0) {
                    list.put_first(index);
                    self.entries[..=index].rotate_right(1);
                }
            }
            WorldEdit::ListOnce { room } => {
                self.own_entry(room)?;
                self.remove_entries(room, 1);
                self.leave_out_of_patterns(room);
            }
        }
        Ok(())
    }

    fn rename(&mut self, room: &str, to: &str) -> Result<(), String> {
        self.check_new(to)?;
        let entries = Vec::from_iter(self.entries_of(room));
        if entries.is_empty() {
            let (position, size) = self.by_pattern(room)?;
            return self.add(to, position, size);
        }
        for index in entries {
            self.update(index, |json| json.set("fileName", Json::string(to)));
        }
        self.leave_out_of_patterns(to);
        Ok(())
    }

    fn check_new(&self, room: &str) -> Result<(), String> {
        match room {
            _ if room.trim().is_empty() => Err("a room needs a file name".into()),
            _ if is_world(Path::new(room)) => Err("a world cannot be a room of a world".into()),
            _ if self.entries_of(room).next().is_some() => {
                Err(format!("the world has the room {room} already"))
            }
            _ => Ok(()),
        }
    }

    fn entries_of(&self, room: &str) -> impl Iterator<Item = usize> {
        let path = path_of(&self.path, room).into_os_string();
        (0..self.entries.len()).filter(move |index| self.entries[*index].path.as_os_str() == path)
    }

    /// The name by which patterns know `room`, which is only one in the world's own folder.
    fn name_for_patterns(&self, room: &str) -> Option<String> {
        let path = path_of(&self.path, room);
        let name = path.file_name()?.to_str()?;
        (path.parent() == self.path.parent() && may_be_a_map(name)).then(|| name.to_owned())
    }

    /// The position and size that a pattern gives `room`.
    fn by_pattern(&self, room: &str) -> Result<([f64; 2], [f64; 2]), String> {
        let name = self.name_for_patterns(room).unwrap_or_default();
        let mut patterns = self.patterns.iter().flatten();
        let pattern = patterns.find(|pattern| !name.is_empty() && pattern.takes(&name));
        let pattern = pattern.ok_or_else(|| no_such_room(room))?;
        Ok((pattern.position(&name).unwrap_or_default(), pattern.size))
    }

    /// The index of the entry of `room`. One that a pattern places is given an entry first.
    fn own_entry(&mut self, room: &str) -> Result<usize, String> {
        if let Some(index) = self.entries_of(room).next() {
            return Ok(index);
        }
        let (position, size) = self.by_pattern(room)?;
        self.add(room, position, size)?;
        Ok(self.entries.len() - 1)
    }

    /// Says whether any pattern took `room`.
    fn leave_out_of_patterns(&mut self, room: &str) -> bool {
        let Some(name) = self.name_for_patterns(room) else {
            return false;
        };
        let mut was_taken = false;
        for (index, pattern) in self.patterns.iter().enumerate() {
            if let Some(pattern) = pattern.as_ref().ok().filter(|it| it.takes(&name))
                && let Some(json) = (self.root.get_mut(PATTERNS)).and_then(|it| it.child_mut(index))
            {
                json.set("regexp", Json::string(&pattern.regexp_without(&name)));
                was_taken = true;
            }
        }
        if was_taken {
            self.patterns = read_patterns(&self.root);
        }
        was_taken
    }

    fn list(&mut self) -> Option<&mut Items> {
        self.root.get_mut(MAPS)?.items_mut()
    }

    fn update(&mut self, index: usize, change: impl FnOnce(&mut Json)) {
        if let Some(json) = (self.root.get_mut(MAPS)).and_then(|list| list.child_mut(index)) {
            change(json);
            self.entries[index] = Arc::new(Entry::read(json, &self.path));
        }
    }

    /// Removes the entries of `room` after the first `kept`, and says how many those were.
    fn remove_entries(&mut self, room: &str, kept: usize) -> usize {
        let indices = Vec::from_iter(self.entries_of(room).skip(kept));
        for &index in indices.iter().rev() {
            self.entries.remove(index);
            self.list().into_iter().for_each(|list| list.remove(index));
        }
        indices.len()
    }

    fn add(&mut self, room: &str, position: [f64; 2], size: [f64; 2]) -> Result<(), String> {
        if self.entries.len() >= MAX_ROOMS {
            return Err(too_many_rooms(&self.path).cause().to_owned());
        }
        let indentation = Indentation::of(&self.root);
        let mut json = self.like_last_entry().unwrap_or_else(|| {
            let keys = ["fileName", "height", "width", "x", "y"];
            let members = keys.map(|key| (key, Json::whole(0.0)));
            Json::Object(indentation.items(2, members.into()))
        });
        json.set("fileName", Json::string(room));
        let has_size = SIZE.iter().any(|key| json.get(key).is_some());
        let sides = SIZE.into_iter().zip(size).filter(|_| has_size);
        for (key, length) in POSITION.into_iter().zip(position).chain(sides) {
            json.set(key, Json::whole(length));
        }
        self.entries.push(Arc::new(Entry::read(&json, &self.path)));
        let alone = |json| indentation.items(1, vec![("", json)]);
        match self.list() {
            Some(list) if list.all.is_empty() => *list = alone(json),
            Some(list) => list.insert(list.all.len(), "", json),
            None => match &mut self.root {
                Json::Object(root) if !root.all.is_empty() => {
                    root.insert(0, MAPS, Json::List(alone(json)));
                }
                root => {
                    let maps = vec![(MAPS, Json::List(alone(json)))];
                    *root = Json::Object(indentation.items(0, maps));
                }
            },
        }
        self.leave_out_of_patterns(room);
        Ok(())
    }

    /// A copy of the last sound entry, without whatever else it says of its own room.
    fn like_last_entry(&self) -> Option<Json> {
        let index = (self.entries.iter()).rposition(|entry| !entry.name.is_empty())?;
        let mut json = self.root.get(MAPS)?.items()[index].value.clone();
        let members = json.items_mut()?;
        for index in (0..members.all.len()).rev() {
            let mut known = POSITION.iter().chain(&SIZE).chain(&["fileName"]);
            if !known.any(|key| key.eq_ignore_ascii_case(&members.all[index].key)) {
                members.remove(index);
            }
        }
        Some(json)
    }
}

/// Leaves a number that is right already as it is spelt, and a missing 0 out.
fn set_pair(json: &mut Json, keys: [&'static str; 2], lengths: [f64; 2]) {
    for (key, length) in keys.into_iter().zip(lengths) {
        if !whole_number(json, key).is_ok_and(|old| old.unwrap_or(0.0) == length) {
            json.set(key, Json::whole(length));
        }
    }
}

fn whole(lengths: [f64; 2]) -> Result<[f64; 2], String> {
    match lengths.iter().all(|length| length.abs() <= MAX_COORDINATE) {
        true => Ok(lengths.map(f64::round)),
        false => Err(exceeded("a room's position or size", MAX_COORDINATE)),
    }
}

fn no_such_room(room: &str) -> String {
    format!("the world has no room {room}")
}
