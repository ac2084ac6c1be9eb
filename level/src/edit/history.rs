//! Undo and redo.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use super::folder::FolderMove;
use super::{Change, Created, DiskStep, Document, Documents, Edit, EditError};
use crate::Error;
use crate::files::normalize;

/// The steps that led to some [`Documents`], and those that were undone since.
///
/// A step keeps the other version of each file that it touched, so undoing and redoing it are the
/// same swap. Several histories may share a tileset or a game. There a step takes back only what it
/// changed itself, and of two changes to one value, the later one stands.
#[derive(Clone, Debug, Default)]
pub struct History {
    steps: Vec<Step>,
    done: usize,
    /// The step of a gesture that has not ended yet.
    open: Option<Step>,
}

/// A step that has just been undone or redone.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Passed<'a> {
    /// Its label.
    pub label: &'a str,
    /// False if later changes to a shared file have replaced all that it did.
    pub has_changed: bool,
}

#[derive(Clone, Debug, Default)]
struct Step {
    label: String,
    files: Vec<Swap>,
    on_disk: Option<DiskStep>,
}

/// The two versions of one file. `None` is a file that does not exist.
#[derive(Clone, Debug)]
struct Swap {
    path: PathBuf,
    /// What the step left in place.
    present: Option<Document>,
    other: Option<Document>,
    /// Orders the changes of all histories.
    serial: u64,
    /// Whether the file has had another path since these versions were made.
    has_moved: bool,
}

static NEXT_SERIAL: AtomicU64 = AtomicU64::new(0);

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
                serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed),
                has_moved: false,
            });
        }
    }

    /// Says whether that changed anything.
    fn swap(&mut self, documents: &mut Documents, others: &mut [&mut History]) -> bool {
        let mut has_changed = self.on_disk.is_some();
        for swap in &mut self.files {
            let before = documents.get(&swap.path).cloned();
            if swap.is_of_whole_file() {
                swap.swap_whole(documents);
            } else {
                let later = others.iter_mut().flat_map(|history| history.swaps());
                later.for_each(|later| later.rest_on(swap));
                swap.swap_shared(documents);
            }
            has_changed |= !same(before.as_ref(), documents.get(&swap.path));
        }
        has_changed
    }
}

impl Swap {
    /// Whether its versions replace each other, and are not merged with what else has changed.
    fn is_of_whole_file(&self) -> bool {
        match [&self.present, &self.other] {
            [Some(Document::Map(_) | Document::Removed(_)), _] => true,
            [_, Some(Document::Map(_) | Document::Removed(_))] => true,
            [None, Some(only)] | [Some(only), None] => {
                matches!(only, Document::World(_) | Document::Plain(_))
            }
            _ => false,
        }
    }

    fn swap_whole(&mut self, documents: &mut Documents) {
        // A version from before a Save As follows the file only now, when it is needed.
        let other = self.other.as_ref().map(|other| other.moved_to(&self.path));
        let Ok(other) = other.transpose() else { return };
        let present = documents.get(&self.path).cloned().or(self.present.take());
        let has_moved = std::mem::take(&mut self.has_moved);
        match other.filter(|other| !other.is_removed()) {
            Some(other) if has_moved => {
                documents.insert_unsaved(documents.as_saved_if_equal(other))
            }
            Some(other) => documents.insert_unsaved(other),
            None => documents.remove_file(&self.path),
        }
        (self.present, self.other) = (documents.get(&self.path).cloned(), present);
    }

    fn swap_shared(&mut self, documents: &mut Documents) {
        std::mem::swap(&mut self.present, &mut self.other);
        let (from, to) = (self.other.as_ref(), self.present.as_ref());
        let current = match from {
            // It is closed once no level uses it.
            Some(_) => documents.open(&self.path).ok(),
            None => documents.get(&self.path),
        };
        let next = match (current, from, to) {
            (Some(current), Some(from), Some(to)) => Some(current.with_change(from, to)),
            (Some(current), Some(from), None) if current.has_same_bytes(from) => None,
            (current, _, to) => current.or(to).cloned(),
        };
        let Some(next) = next else {
            return documents.withdraw(&self.path);
        };
        documents.insert_unsaved(documents.as_saved_if_equal(next));
    }

    /// If this came after `earlier`, which is about to swap, makes it as if it had come after that.
    /// Otherwise undoing it would bring back a value that `earlier` has taken away.
    fn rest_on(&mut self, earlier: &Self) {
        if self.path == earlier.path
            && self.serial > earlier.serial
            && let (Some(from), Some(to)) = (&earlier.present, &earlier.other)
        {
            for version in self.present.iter_mut().chain(&mut self.other) {
                *version = version.with_change(from, to);
            }
        }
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
        for edit in edits {
            if let Change::Rename { to } = &edit.change {
                step.record(to, &before, documents);
            }
        }
        // These follow the sizes of their rooms.
        for world in before.worlds() {
            if !documents
                .world(world.path())
                .is_some_and(|new| new.is_same(world))
            {
                step.record(world.path(), &before, documents);
            }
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
            self.push(step);
        }
    }

    /// Makes the last step a gesture again, to add to it or to abort it, and gives its label. That
    /// cannot be done once a step has been undone.
    pub fn reopen(&mut self) -> Option<String> {
        self.commit();
        let is_latest = self.done == self.steps.len();
        let step = (self.steps).pop_if(|step| is_latest && step.on_disk.is_none())?;
        self.done -= 1;
        Some(self.open.insert(step).label.clone())
    }

    /// Ends the open gesture, and takes back what it did.
    pub fn abort(&mut self, documents: &mut Documents) {
        if let Some(mut step) = self.open.take() {
            step.swap(documents, &mut []);
        }
    }

    /// The version that a file had when the open gesture began, if the gesture has changed it.
    pub fn before_gesture(&self, path: &Path) -> Option<&Document> {
        let (path, mut swaps) = (normalize(path), self.open.as_ref()?.files.iter());
        swaps.find(|swap| swap.path == path)?.other.as_ref()
    }

    /// Whether a gesture is open.
    pub fn in_gesture(&self) -> bool {
        self.open.is_some()
    }

    /// Replaces a whole document as one step, as when its file is read again. The designer has not
    /// turned away from the steps that are undone, so those can still be redone.
    pub fn replace(&mut self, documents: &mut Documents, label: &str, document: Document) {
        self.commit();
        let (before, path) = (documents.clone(), document.path().to_owned());
        documents.insert_unsaved(document);
        let mut step = Step {
            label: label.into(),
            ..Step::default()
        };
        step.record(&path, &before, documents);
        if !step.files.is_empty() {
            self.steps.insert(self.done, step);
            self.done += 1;
        }
    }

    /// Adds a step that has been made on the disk.
    pub fn note(&mut self, label: &str, step: DiskStep) {
        self.commit();
        self.push(Step {
            label: label.into(),
            files: Vec::new(),
            on_disk: Some(step),
        });
    }

    fn push(&mut self, step: Step) {
        self.steps.truncate(self.done);
        self.steps.push(step);
        self.done += 1;
    }

    /// Undoes the last step, and says whether there was one.
    pub fn undo(&mut self, documents: &mut Documents) -> bool {
        self.step_towards(documents, 0, &mut []).is_some()
    }

    /// Redoes the last step that was undone, and says whether there was one.
    pub fn redo(&mut self, documents: &mut Documents) -> bool {
        self.step_towards(documents, usize::MAX, &mut []).is_some()
    }

    /// Undoes or redoes until `position` steps are done.
    pub fn go_to(&mut self, documents: &mut Documents, position: usize) {
        while self.step_towards(documents, position, &mut []).is_some() {}
    }

    /// Undoes or redoes the next step on the way to `position`, if there is one, and keeps the
    /// `others` that share its files in step.
    pub fn step_towards(
        &mut self,
        documents: &mut Documents,
        position: usize,
        others: &mut [&mut Self],
    ) -> Option<Passed<'_>> {
        self.commit();
        let index = self.next_towards(position)?;
        self.done = index + usize::from(index == self.done);
        let step = &mut self.steps[index];
        Some(Passed {
            has_changed: step.swap(documents, others),
            label: &step.label,
        })
    }

    /// What must be done on the disk for the next step on the way to `position`.
    pub fn disk_step_towards(&self, position: usize) -> Option<DiskStep> {
        let index = self.next_towards(position)?;
        let step = self.steps[index].on_disk.clone()?;
        Some(if index < self.done {
            step.reversed()
        } else {
            step
        })
    }

    fn next_towards(&self, position: usize) -> Option<usize> {
        if position < self.done {
            Some(self.done - 1)
        } else {
            (self.done < position.min(self.steps.len())).then_some(self.done)
        }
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

    /// Follows a [`Documents::rename`], or the renaming of a file that a step wrote.
    pub fn rename(&mut self, from: &Path, to: &Path) {
        let (from, to) = (normalize(from), normalize(to));
        for swap in self.swaps().filter(|swap| swap.path == from) {
            (swap.path, swap.has_moved) = (to.clone(), true);
            // A map's versions follow when they are swapped in. A world's are merged instead.
            let versions = swap.present.iter_mut().chain(&mut swap.other);
            for version in versions.filter(|it| matches!(it, Document::World(_))) {
                if let Ok(moved) = version.moved_to(&to) {
                    *version = moved;
                }
            }
        }
        for step in &mut self.steps {
            if let Some(DiskStep::Write { path, .. }) = &mut step.on_disk
                && *path == from
            {
                path.clone_from(&to);
            }
        }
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
        for step in moved.steps.iter_mut().flat_map(|step| &mut step.on_disk) {
            step.follow(|path| folder.path(path));
        }
        Ok(moved)
    }

    fn swaps(&mut self) -> impl Iterator<Item = &mut Swap> {
        let steps = self.steps.iter_mut().chain(&mut self.open);
        steps.flat_map(|step| &mut step.files)
    }
}
