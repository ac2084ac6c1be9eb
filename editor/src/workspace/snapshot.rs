//! Rebuilding the open levels on another thread, after a change that touches all of one.

use std::path::PathBuf;

use jumpline_level::Error;
use jumpline_level::edit::{Document, Documents, EditError};
use jumpline_level::game_file::GameFile;

use super::{Loaded, TabId, Workspace};

/// The documents and the tabs' levels at one moment. Taking one copies nothing but pointers.
pub(crate) struct Snapshot {
    documents: Documents,
    levels: Vec<(TabId, Loaded)>,
}

impl Snapshot {
    /// The levels as they will be with this version of a document.
    pub(crate) fn with_document(mut self, document: Document) -> Self {
        self.documents.insert_unsaved(document);
        self.caught_up()
    }

    /// The documents after `edit`, unless that is refused, and the levels as they will be then.
    pub(super) fn edited<T>(
        mut self,
        edit: impl FnOnce(&mut Documents) -> Result<T, EditError>,
    ) -> Result<Self, Error> {
        edit(&mut self.documents)?;
        Ok(self.caught_up())
    }

    /// The levels as the documents have them.
    pub(super) fn caught_up(self) -> Self {
        self.derive(Loaded::updated)
    }

    pub(super) fn documents(&self) -> &Documents {
        &self.documents
    }

    /// The levels with these images, templates, tilesets and rooms read again.
    pub(crate) fn with_files_reloaded(self, changed: &[PathBuf]) -> Self {
        self.derive(|loaded, open| loaded.reloaded(changed, open))
    }

    fn derive(mut self, next: impl Fn(&Loaded, &Documents) -> Loaded) -> Self {
        for (_, loaded) in &mut self.levels {
            *loaded = next(loaded, &self.documents).warmed();
        }
        self
    }
}

impl Workspace {
    pub(crate) fn snapshot(&self) -> Snapshot {
        let levels = self.tabs.iter().map(|tab| (tab.id(), tab.loaded.clone()));
        Snapshot {
            documents: self.documents.clone(),
            levels: levels.collect(),
        }
    }

    /// Shows the levels of a snapshot, with whatever has been edited since it was taken.
    pub(crate) fn resume_from(&mut self, snapshot: Snapshot) {
        self.take_levels(snapshot);
        self.refresh();
    }

    /// Takes what a file now holds as a step that can be undone. `rebuilt` has its levels ready.
    /// The selection stays on the same ids.
    pub(crate) fn reload_document(&mut self, label: &str, document: Document, rebuilt: Snapshot) {
        let own = self
            .tabs
            .iter()
            .position(|tab| tab.level().path() == document.path());
        let selected = own.into_iter().flat_map(|tab| self.tabs[tab].selected());
        let ids = Vec::from_iter(selected.map(|object| object.id));
        self.documents.mark_saved(document.clone());
        self.take_levels(rebuilt);
        self.replace_document(label, document);
        if let Some(tab) = own.map(|tab| &mut self.tabs[tab]) {
            let map = tab.level().map().clone();
            let same = ids.into_iter().filter_map(|id| map.object_by_id(id));
            tab.selection.set(same.map(|object| object.key));
        }
    }

    pub(super) fn take_levels(&mut self, snapshot: Snapshot) {
        for (id, loaded) in snapshot.levels {
            // Joining a game is no edit, so a level from before that could not catch up with it.
            let game = loaded.level().game().map(GameFile::path);
            let mut tabs = self.tabs.iter_mut();
            if let Some(tab) = tabs.find(|tab| tab.id() == id)
                && tab.path() == loaded.path()
                && tab.level().game().map(GameFile::path) == game
            {
                self.retired.push(tab.replace(loaded, tab.is_untitled()));
            }
        }
        self.ctx.request_repaint();
    }
}
