//! What a designer does to a room, each as the edits of one step.

use std::path::Path;

use super::{RoomId, World, WorldEdit};
use crate::Error;
use crate::document::{Map, reference};
use crate::edit::{Change, Documents, Edit, MapEdit};
use crate::level::Level;

impl World {
    /// The name that the world gives a new room at `path`.
    pub fn name_for(&self, path: &Path) -> String {
        reference(self.path(), path)
    }

    /// Makes a room of `map`, which has no file yet.
    pub fn adding(&self, map: Map, position: [f64; 2]) -> Vec<Edit> {
        let mut edits = self.listing(&map, position);
        edits.insert(0, Edit::create(map));
        edits
    }

    /// Makes a room of `map`, which has a file already.
    pub fn listing(&self, map: &Map, position: [f64; 2]) -> Vec<Edit> {
        let (room, size) = (self.name_for(map.path()), map.size_in_pixels());
        let add = self.edit(WorldEdit::Add {
            room,
            position,
            size,
        });
        let has_spawn = |level: Level| level.spawn().is_some();
        let level = || {
            Level::new(
                self.files().clone(),
                map.path(),
                map.clone(),
                self.game().cloned(),
            )
        };
        let kept = self
            .keeping_start()
            .filter(|_| level().is_ok_and(has_spawn));
        kept.into_iter().chain([add]).collect()
    }

    /// Makes a copy of a room, whose file will be `path`.
    pub fn duplicating(
        &self,
        id: RoomId,
        path: &Path,
        position: [f64; 2],
    ) -> Result<Vec<Edit>, Error> {
        Ok(self.adding(self.level_of(id)?.map().moved_to(path)?, position))
    }

    /// Puts a room's own (0, 0) at a place in the world.
    pub fn moving(&self, id: RoomId, position: [f64; 2]) -> Vec<Edit> {
        if self.is_by_pattern(id) && position == self.room(id).position {
            return Vec::new();
        }
        let room = self.room(id).name.clone();
        self.with_entry(id, WorldEdit::Move { room, position })
    }

    /// Adds so many cells on the left, top, right and bottom of a room, or cuts them if negative.
    /// What is in the room stays where it is in the world.
    pub fn resizing(&self, id: RoomId, sides: [i32; 4]) -> Result<Vec<Edit>, Error> {
        let (room, [left, top, right, bottom]) = (self.room(id), sides);
        let ([x, y], [width, height]) = (room.position, self.level_of(id)?.tile_size());
        let position = [x - f64::from(left) * width, y - f64::from(top) * height];
        let mut edits = match position == room.position {
            true => Vec::new(),
            false => self.moving(id, position),
        };
        let resize = MapEdit::ResizeMap {
            left,
            top,
            right,
            bottom,
        };
        edits.push(Edit::new(&room.path, resize));
        Ok(edits)
    }

    /// Takes a room out of the world. Its file stays, but one that was never saved is not made.
    pub fn removing(&self, id: RoomId, documents: &Documents) -> Vec<Edit> {
        let (room, path) = (self.room(id).name.clone(), &self.room(id).path);
        let is_new = documents.map(path).is_some() && documents.saved(path).is_none();
        let discard = is_new.then(|| Edit::new(path, Change::Remove));
        let edit = self.edit(WorldEdit::Remove { room });
        [edit].into_iter().chain(discard).collect()
    }

    /// Makes a room the first, so that play starts there if it has a spawn.
    pub fn starting_in(&self, id: RoomId) -> Vec<Edit> {
        let room = self.room(id).name.clone();
        vec![self.edit(WorldEdit::PutFirst { room })]
    }

    pub(super) fn edit(&self, edit: WorldEdit) -> Edit {
        Edit::new(self.path(), edit)
    }

    /// `edit`, which gives a room an entry if it has none, and whatever keeps the start as it is.
    pub(super) fn with_entry(&self, id: RoomId, edit: WorldEdit) -> Vec<Edit> {
        let has_spawn = self
            .room(id)
            .level
            .as_ref()
            .and_then(Level::spawn)
            .is_some();
        let is_rival = has_spawn && self.is_by_pattern(id) && self.start() != Some(id);
        let kept = self.keeping_start().filter(|_| is_rival);
        kept.into_iter().chain([self.edit(edit)]).collect()
    }

    /// Entries come before patterns. So before a room with a spawn gets an entry, the starting
    /// room must have one too.
    fn keeping_start(&self) -> Option<Edit> {
        let start = self.start().filter(|id| self.is_by_pattern(*id))?;
        self.room(start).level.as_ref()?.spawn()?;
        let room = self.room(start).name.clone();
        Some(self.edit(WorldEdit::ListOnce { room }))
    }
}
