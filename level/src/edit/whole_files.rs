//! Edits that make, rename or remove a file. The disk follows when the documents are saved.

use std::path::Path;

use super::{Document, Documents};
use crate::Error;
use crate::document::{Map, reference};
use crate::files::normalize;
use crate::world_file::{WorldEdit, is_world};

impl Documents {
    /// Whether there will be a file at `path` once all is saved.
    pub fn will_exist(&self, path: &Path) -> bool {
        (self.get(path)).map_or_else(|| self.files().exists(path), |open| !open.is_removed())
    }

    /// Whether a new file cannot be called `path`. A game must unpack on disks that ignore letter
    /// case, so a name that differs only in that is taken too.
    pub fn is_taken(&self, path: &Path) -> bool {
        self.rival_of(path, None)
    }

    fn rival_of(&self, path: &Path, own: Option<&Path>) -> bool {
        let path = normalize(path);
        let folded = |path: &Path| path.to_string_lossy().to_lowercase();
        let (on_disk, wanted) = (self.files().in_any_case(&path), folded(&path));
        let open = self.iter().map(Document::path);
        let alike = open.filter(|other| other.as_os_str().len() == path.as_os_str().len());
        let mut all = (alike.filter(|other| folded(other) == wanted)).chain(on_disk.as_deref());
        all.any(|other| Some(other) != own && self.will_exist(other))
    }

    pub(super) fn create(&mut self, path: &Path, document: &Document) -> Result<(), Error> {
        if self.is_taken(path) {
            return Err(taken(path));
        }
        self.insert_unsaved(self.as_saved_if_equal(document.moved_to(path)?));
        Ok(())
    }

    pub(super) fn replace(&mut self, path: &Path, document: &Document) -> Result<(), Error> {
        if !self.will_exist(path) {
            return self.create(path, document);
        }
        self.open(path)?;
        self.insert_unsaved(document.moved_to(path)?);
        Ok(())
    }

    pub(super) fn rename_file(&mut self, from: &Path, to: &Path) -> Result<(), Error> {
        let moved = self.open(from)?.moved_to(to)?;
        if moved.is_removed() {
            return Err(Error::new(from, "this file has been renamed or removed"));
        } else if is_world(from) != is_world(to) {
            return Err(Error::new(
                to,
                "a world's name, and no other, ends in .world",
            ));
        } else if self.will_exist(to) || self.rival_of(to, Some(&normalize(from))) {
            return Err(taken(to));
        }
        self.insert_unsaved(self.as_saved_if_equal(moved));
        self.remove_file(from);
        Ok(())
    }

    /// Takes a document away. If it has a file, saving will remove that.
    pub(super) fn remove_file(&mut self, path: &Path) {
        match self.saved(path) {
            Some(_) => self.insert_unsaved(self.as_saved_if_equal(Document::removed(path))),
            None => self.withdraw(path),
        }
    }

    /// Gives the size of `map` to its entry in each open world.
    pub(super) fn follow_size(&mut self, map: &Map) -> Result<(), Error> {
        for world in Vec::from_iter(self.worlds().cloned()) {
            let (room, size) = (reference(world.path(), map.path()), map.size_in_pixels());
            self.insert_unsaved(world.apply(&WorldEdit::SetSize { room, size })?);
        }
        Ok(())
    }
}

fn taken(path: &Path) -> Error {
    Error::new(path, "there is a file of this name already")
}
