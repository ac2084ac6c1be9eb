//! Where a player can continue in each world.
//!
//! It is a field of the save's note on that level, so it follows the level through a rename.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::stored::{SEEN, Stored};
use crate::Progress;

const BOOKMARK: &str = "bookmark";
/// Marks the bookmark of the level that was played last, which is where Continue leads.
const LATEST: &str = "is_latest";

/// A world as far as it has been played.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::program) struct Bookmark {
    /// As it was at the last checkpoint.
    pub(in crate::program) progress: Progress,
    /// The names of the rooms that were visited.
    #[serde(default)]
    pub(in crate::program) rooms: Vec<String>,
    /// The room whose music was playing at the checkpoint.
    #[serde(default)]
    pub(in crate::program) music_room: Option<String>,
    /// All the time played, also since the checkpoint, so that quitting takes none of it back.
    #[serde(default)]
    pub(in crate::program) ticks: u32,
    /// All the deaths, likewise.
    #[serde(default)]
    pub(in crate::program) deaths: u32,
}

/// The bookmarks of a save by their levels' paths, as they are stored.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::program) struct Bookmarks(BTreeMap<String, Value>);

impl Bookmarks {
    pub(in crate::program) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(in crate::program) fn has(&self, level: &str) -> bool {
        self.0.contains_key(level)
    }

    pub(in crate::program) fn is_latest(&self, level: &str) -> bool {
        self.0.get(level).is_some_and(|it| it[LATEST] == true)
    }

    pub(in crate::program) fn get(
        &self,
        level: &str,
    ) -> Result<Option<Bookmark>, serde_json::Error> {
        self.0.get(level).map(Bookmark::deserialize).transpose()
    }
}

/// The names of the visited rooms in a level's note.
pub(super) fn visited_rooms(note: &Value) -> Vec<&str> {
    let names = note[BOOKMARK]["rooms"].as_array().into_iter().flatten();
    names.filter_map(Value::as_str).collect()
}

impl Stored {
    pub(super) fn bookmarks(&self) -> Bookmarks {
        let notes = self.table(SEEN).into_iter();
        let marks = notes.filter_map(|(key, mut note)| Some((key, note.get_mut(BOOKMARK)?.take())));
        Bookmarks(marks.collect())
    }

    /// Replaces or removes a level's bookmark. Either way, it is the level that was played last.
    pub(super) fn set_bookmark(&mut self, level: &str, bookmark: Option<&Bookmark>) {
        let mut seen = self.table(SEEN);
        let others = seen.values_mut().filter_map(|it| it.get_mut(BOOKMARK));
        for other in others.filter_map(Value::as_object_mut) {
            other.remove(LATEST);
        }
        if let Some(note) = seen.entry(level).or_insert(json!({})).as_object_mut() {
            note.remove(BOOKMARK);
            if let Some(bookmark) = bookmark {
                let mut stored = json!(bookmark);
                stored[LATEST] = true.into();
                note.insert(BOOKMARK.into(), stored);
            }
        }
        self.set_table(SEEN, seen);
    }
}
