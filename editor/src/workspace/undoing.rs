//! Undo and redo, also of the steps that were made on the disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use jumpline_level::edit::DiskStep;
use jumpline_level::files::{Disk, Files};
use jumpline_level::level::Level;
use jumpline_level::save::{Batch, Replace};
use jumpline_level::{Digest, Error};

use super::{Loaded, Tab, TabId, Workspace};

impl Workspace {
    /// Undoes or redoes until this many of the current tab's steps are done.
    pub(crate) fn go_to_step(&mut self, position: usize) {
        self.interrupt();
        let Some(before) = self.tab().map(|tab| tab.loaded.clone()) else {
            return;
        };
        let documents = self.documents.clone();
        self.tab_mut().into_iter().for_each(Tab::remember_selection);
        while let Some(tab) = self.tab() {
            match tab.history().disk_step_towards(position) {
                // It must not race with a save, so it waits for its turn.
                Some(DiskStep::Rename(_)) => {
                    self.requests.step = Some((tab.id(), position));
                    self.ctx.request_repaint();
                    break;
                }
                Some(write) => self.write_again(&write),
                None => {}
            }
            if !self.pass_step(position) {
                break;
            }
        }
        self.follow_travel(&documents, before);
    }

    /// Shows the room and the objects that undo or redo has changed since `before`.
    pub(super) fn show_what_changed(&mut self, before: &Loaded) {
        let canvas = self.layout.canvas;
        let Some(tab) = self.tab_mut() else {
            return;
        };
        if let Some(room) = (before.world()).and_then(|world| tab.room_changed_since(world)) {
            tab.enter_room(room);
            tab.reveal_room(canvas);
        }
        // Objects that come back are selected again, and so are the originals of copies that go.
        let count = |level: &Level| level.map().object_count();
        let was = before.levels().find(|it| it.path() == tab.level().path());
        if tab.selection.is_empty() && was.is_some_and(|was| count(was) != count(tab.level())) {
            tab.recall_selection();
        }
    }

    /// Takes the next step on the way to `position`, but for its part on the disk. Says whether
    /// there was one.
    pub(crate) fn pass_step(&mut self, position: usize) -> bool {
        let tabs = self.tabs.iter_mut();
        let (current, mut others): (Vec<_>, Vec<_>) =
            tabs.partition(|tab| Some(tab.id()) == self.active);
        let before = self.documents.clone();
        let mut histories = Vec::from_iter(others.iter_mut().map(|tab| &mut tab.history));
        let step = |tab: &'_ mut Tab| {
            let history = &mut tab.history;
            let passed = history.step_towards(&mut self.documents, position, &mut histories)?;
            if !passed.has_changed {
                self.notices.info(format!(
                    "\"{}\" makes no difference now, since a later change has replaced it.",
                    passed.label
                ));
            }
            Some(())
        };
        let has_passed = current.into_iter().find_map(step).is_some();
        // A new tileset stays for as long as another level uses it.
        for document in before.iter() {
            let path = document.path();
            if self.documents.get(path).is_none() && others.iter().any(|tab| tab.uses(path)) {
                self.documents.insert_unsaved(document.clone());
            }
        }
        has_passed
    }

    /// Adds a step that has been made on the disk to a tab's history.
    pub(crate) fn note_step(&mut self, id: TabId, label: &str, step: DiskStep) {
        self.interrupt();
        if let Some(tab) = self.tabs.iter_mut().find(|tab| tab.id() == id) {
            tab.history.note(label, step);
        }
    }

    /// Writes a small file that is no document, as a step of the current tab.
    pub(crate) fn write_as_step(
        &mut self,
        label: &str,
        path: PathBuf,
        bytes: &[u8],
    ) -> Result<(), Error> {
        let old = Disk.exists(&path).then(|| Disk.read(&path)).transpose()?;
        let (old, new) = (old.map(Arc::from), Some(Arc::from(bytes)));
        if let Some(id) = self.active.filter(|_| old != new) {
            self.write(&path, old.as_deref(), new.as_deref())?;
            self.note_step(id, label, DiskStep::Write { path, old, new });
        }
        Ok(())
    }

    /// How often a step has written a file, so that those who read one know when to do so again.
    pub(crate) fn step_writes(&self) -> usize {
        self.step_writes
    }

    /// Before the edits to `paths` are given up, puts back the files that were replaced on top of
    /// them: a clear run of the edited level must not outlast it at the cost of the saved level's.
    pub(crate) fn take_back_writes_after(&mut self, paths: &[PathBuf]) {
        let mut writes = Vec::new();
        for tab in &self.tabs {
            let (mut history, mut documents) = (tab.history.clone(), self.documents.clone());
            let own = Vec::from_iter(paths.iter().filter(|path| tab.uses(path)));
            let known = writes.len();
            while own.iter().any(|path| documents.is_edited(path)) {
                let replaces = |step: &_| matches!(step, DiskStep::Write { new: Some(_), .. });
                writes.extend(history.disk_step_towards(0).filter(replaces));
                if !history.undo(&mut documents) {
                    writes.truncate(known);
                    break;
                }
            }
        }
        writes.iter().for_each(|write| self.write_again(write));
    }

    fn write_again(&mut self, step: &DiskStep) {
        if let DiskStep::Write { path, old, new } = step
            && let Err(error) = self.write(path, old.as_deref(), new.as_deref())
        {
            self.notices.error(format!("{error}. It stays as it is."));
        }
    }

    fn write(&mut self, path: &Path, old: Option<&[u8]>, new: Option<&[u8]>) -> Result<(), Error> {
        let replace = old.map_or(Replace::Nothing, |old| Replace::Seen(Digest::of(old)));
        match new {
            Some(new) => Batch::default().file(path, new, replace).commit()?,
            None => Batch::default().removal(path, replace).commit()?,
        }
        self.step_writes += 1;
        self.ctx.request_repaint();
        Ok(())
    }
}
