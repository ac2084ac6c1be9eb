//! Following a folder to its new place, with everything in it that is open or can be undone.

use std::path::{Path, PathBuf};

use super::{Document, Documents, History};
use crate::Error;
use crate::files::Files;

/// One move of a folder. Copies of one version stay [the same](Document::is_same) after it, which
/// is how a document is known to be saved and a step knows that a file is still its own.
pub(super) struct FolderMove<'a> {
    files: &'a dyn Files,
    from: &'a Path,
    to: &'a Path,
    done: Vec<(Document, Document)>,
}

impl FolderMove<'_> {
    pub fn path(&self, path: &Path) -> PathBuf {
        path.strip_prefix(self.from)
            .map_or_else(|_| path.to_owned(), |within| self.to.join(within))
    }

    pub fn document(&mut self, old: &Document) -> Result<Document, Error> {
        if let Some((_, moved)) = self.done.iter().rfind(|(known, _)| known.is_same(old)) {
            return Ok(moved.clone());
        }
        let moved = old.with_folder_moved(self.files, self.from, self.to)?;
        self.done.push((old.clone(), moved.clone()));
        Ok(moved)
    }
}

impl Documents {
    /// Follows the folder `from` to `to`, as [`Document::with_folder_moved`] does, and takes the
    /// steps of `histories` along. After an error, nothing has changed.
    pub fn move_folder(
        &mut self,
        from: &Path,
        to: &Path,
        histories: &mut [&mut History],
    ) -> Result<(), Error> {
        let mut folder = FolderMove {
            files: &**self.files(),
            from,
            to,
            done: Vec::new(),
        };
        let mut documents = Self::new(self.files().clone());
        for saved in self.saved.values() {
            documents.mark_saved(folder.document(saved)?);
        }
        for open in self.iter() {
            documents.insert_unsaved(folder.document(open)?);
            if self.is_missing(open.path()) && !self.files().exists(&folder.path(open.path())) {
                documents.mark_missing(&folder.path(open.path()));
            }
        }
        let moved = histories.iter().map(|history| history.after(&mut folder));
        let moved: Vec<_> = moved.collect::<Result<_, _>>()?;
        for (history, moved) in histories.iter_mut().zip(moved) {
            **history = moved;
        }
        *self = documents;
        Ok(())
    }
}
