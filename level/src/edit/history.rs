//! Undo and redo.

use std::path::{Path, PathBuf};

use super::folder::FolderMove;
use super::{Created, Document, Documents, Edit, EditError};
use crate::Error;
use crate::files::normalize;

/// The steps that led to some [`Documents`], and those that were undone since.
///
/// A step keeps the other version of each file that it touched, so undoing and redoing it are the
/// same swap. Several histories may share a tileset or a game: a step leaves such a file alone once
/// something else has changed it.
#[derive(Clone, Debug, Default)]
pub struct History {
    steps: Vec<Step>,
    done: usize,
    /// The step of a gesture that has not ended yet.
    open: Option<Step>,
}

#[derive(Clone, Debug, Default)]
struct Step {
    label: String,
    files: Vec<Swap>,
}

/// The two versions of one file. `None` is a file that does not exist.
#[derive(Clone, Debug)]
struct Swap {
    path: PathBuf,
    /// What the step left in place.
    present: Option<Document>,
    other: Option<Document>,
}

impl Step {
    /// Notes that the file at `path` went from its version in `before` to the one in `after`.
    fn record(&mut self, path: &Path, before: &Documents, after: &Documents) {
        let (path, present) = (normalize(path), after.get(path).cloned());
        let earlier = self.files.iter().position(|swap| swap.path == path);
        let other = match earlier {
            Some(index) => self.files.remove(index).other,
            // A file that the edit itself opened was as it is on disk.
            None => before.get(&path).or(after.saved(&path)).cloned(),
        };
        if !same(present.as_ref(), other.as_ref()) {
            self.files.push(Swap {
                path,
                present,
                other,
            });
        }
    }

    fn swap(&mut self, documents: &mut Documents) {
        self.files.retain_mut(|swap| swap.swap(documents).is_some());
    }
}

impl Swap {
    /// Gives `None` if the file is no longer this step's to change.
    fn swap(&mut self, documents: &mut Documents) -> Option<()> {
        let current = documents.get(&self.path).cloned();
        let is_map = matches!(current, Some(Document::Map(_)));
        if !is_map && !same(current.as_ref(), self.present.as_ref()) {
            return None;
        }
        // A version from before a Save As follows the file only now, when it is needed.
        self.present = self
            .other
            .as_ref()
            .map(|other| other.moved_to(&self.path))
            .transpose()
            .ok()?;
        self.other = current;
        match self.present.clone() {
            Some(document) => documents.insert_unsaved(document),
            None => documents.close(&self.path),
        }
        Some(())
    }
}

fn same(a: Option<&Document>, b: Option<&Document>) -> bool {
    a.zip(b)
        .map_or(a.is_none() && b.is_none(), |(a, b)| a.is_same(b))
}

impl History {
    /// Applies `edits` as one step, after ending any gesture. Edits that change nothing make no step.
    pub fn apply(
        &mut self,
        documents: &mut Documents,
        label: &str,
        edits: &[Edit],
    ) -> Result<Created, EditError> {
        self.commit();
        let created = self.extend(documents, label, edits)?;
        self.commit();
        Ok(created)
    }

    /// Begins a gesture, or adds `edits` to the one that is open, as a brush stroke does.
    pub fn extend(
        &mut self,
        documents: &mut Documents,
        label: &str,
        edits: &[Edit],
    ) -> Result<Created, EditError> {
        let before = documents.clone();
        let created = documents.apply(edits)?;
        let step = self.open.get_or_insert_default();
        label.clone_into(&mut step.label);
        for same_file in edits.chunk_by(|a, b| a.file == b.file) {
            step.record(&same_file[0].file, &before, documents);
        }
        Ok(created)
    }

    /// Begins a gesture, or replaces all that the open one did by `edits`, as a drag does.
    ///
    /// If they are refused, the gesture stays as it was.
    pub fn preview(
        &mut self,
        documents: &mut Documents,
        label: &str,
        edits: &[Edit],
    ) -> Result<Created, EditError> {
        let last = (documents.clone(), self.open.clone());
        self.abort(documents);
        self.extend(documents, label, edits)
            .inspect_err(|_| (*documents, self.open) = last)
    }

    /// Ends the open gesture, and keeps what it did as one step.
    pub fn commit(&mut self) {
        if let Some(step) = self.open.take().filter(|step| !step.files.is_empty()) {
            self.steps.truncate(self.done);
            self.steps.push(step);
            self.done += 1;
        }
    }

    /// Ends the open gesture, and takes back what it did.
    pub fn abort(&mut self, documents: &mut Documents) {
        if let Some(mut step) = self.open.take() {
            step.swap(documents);
        }
    }

    /// Whether a gesture is open.
    pub fn in_gesture(&self) -> bool {
        self.open.is_some()
    }

    /// Replaces a whole document as one step, as when its file is read again.
    pub fn replace(&mut self, documents: &mut Documents, label: &str, document: Document) {
        self.commit();
        let (before, path) = (documents.clone(), document.path().to_owned());
        documents.insert_unsaved(document);
        let step = self.open.insert(Step {
            label: label.into(),
            files: Vec::new(),
        });
        step.record(&path, &before, documents);
        self.commit();
    }

    /// Undoes the last step, and says whether there was one.
    pub fn undo(&mut self, documents: &mut Documents) -> bool {
        self.commit();
        let Some(last) = self.done.checked_sub(1) else {
            return false;
        };
        self.steps[last].swap(documents);
        self.done = last;
        true
    }

    /// Redoes the last step that was undone, and says whether there was one.
    pub fn redo(&mut self, documents: &mut Documents) -> bool {
        self.commit();
        let Some(next) = self.steps.get_mut(self.done) else {
            return false;
        };
        next.swap(documents);
        self.done += 1;
        true
    }

    /// Undoes or redoes until `position` steps are done.
    pub fn go_to(&mut self, documents: &mut Documents, position: usize) {
        self.commit();
        while self.done > position && self.undo(documents) {}
        while self.done < position && self.redo(documents) {}
    }

    /// The label of the step that [`Self::undo`] would undo.
    pub fn undo_label(&self) -> Option<&str> {
        Some(&self.steps[self.done.checked_sub(1)?].label)
    }

    /// The label of the step that [`Self::redo`] would redo.
    pub fn redo_label(&self) -> Option<&str> {
        Some(&self.steps.get(self.done)?.label)
    }

    /// The labels of all steps, done or undone, oldest first.
    pub fn labels(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator {
        self.steps.iter().map(|step| &*step.label)
    }

    /// How many steps are done.
    pub fn position(&self) -> usize {
        self.done
    }

    /// Follows a [`Documents::rename`].
    pub fn rename(&mut self, from: &Path, to: &Path) {
        let (from, to) = (normalize(from), normalize(to));
        self.swaps()
            .filter(|swap| swap.path == from)
            .for_each(|swap| swap.path.clone_from(&to));
    }

    /// The same steps, once a folder has moved.
    pub(super) fn after(&self, folder: &mut FolderMove<'_>) -> Result<Self, Error> {
        let mut moved = self.clone();
        for swap in moved.swaps() {
            swap.path = folder.path(&swap.path);
            for version in swap.present.iter_mut().chain(&mut swap.other) {
                *version = folder.document(version)?;
            }
        }
        Ok(moved)
    }

    fn swaps(&mut self) -> impl Iterator<Item = &mut Swap> {
        let steps = self.steps.iter_mut().chain(&mut self.open);
        steps.flat_map(|step| &mut step.files)
    }
}
