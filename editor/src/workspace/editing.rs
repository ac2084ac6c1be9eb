//! The one path by which documents change: edits and gestures.
//!
//! A refused edit changes nothing, shows its cause as a notice, and gives `None`.

use egui::{Id, Key, Response};
use jumpline_level::edit::{Change, Created, Document, Documents, Edit, EditError, History};

use super::{BackgroundStep, Tab, Touch, Workspace, automapping};

/// Something whose changes are one step until it is let go.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum GestureHolder {
    Widget(Id),
    Key(Key),
}

impl Workspace {
    /// Applies edits as one undo step. If they touch the whole of a large map, that step comes a
    /// moment later.
    pub(crate) fn edit(&mut self, label: &str, edits: Vec<Edit>) -> Option<Created> {
        self.interrupted |= self.in_gesture();
        self.commit();
        if self.would_hold_window(&edits) {
            let edits = self.prepare(edits, false)?;
            return (self.edit_in_background(label, edits)).map(|()| Created::default());
        }
        let created = self.extend(label, edits);
        self.commit();
        created
    }

    /// Shows a gesture's effect, in place of what it showed before: `edits` start from the
    /// documents as they were when the gesture began.
    pub(crate) fn preview(&mut self, label: &str, edits: Vec<Edit>) -> Option<Created> {
        let edits = self.prepare(edits, true)?;
        let dressing = self.dressing_for(&edits, true);
        self.attempt(label, &dressing, |history, documents| {
            history.preview(documents, label, &edits)
        })
    }

    /// Adds to a gesture's effect, as a brush does.
    pub(crate) fn extend(&mut self, label: &str, edits: Vec<Edit>) -> Option<Created> {
        let edits = self.prepare(edits, false)?;
        let dressing = self.dressing_for(&edits, false);
        self.attempt(label, &dressing, |history, documents| {
            history.extend(documents, label, &edits)
        })
    }

    /// Previews the value of a widget that has changed. It is one step once the widget is let go.
    pub(crate) fn adjust(
        &mut self,
        widget: &Response,
        label: &str,
        edits: Vec<Edit>,
    ) -> Option<Created> {
        self.hold_by(GestureHolder::Widget(widget.id));
        match self.would_hold_widget(&edits) {
            true => self.preview_ahead(label, edits),
            false => self.preview(label, edits),
        }
    }

    /// Applies the edits of a key that repeats. They are one step once the key is let go.
    pub(crate) fn repeat(&mut self, key: Key, label: &str, edits: Vec<Edit>) -> Option<Created> {
        self.hold_by(GestureHolder::Key(key));
        self.extend(label, edits)
    }

    fn hold_by(&mut self, holder: GestureHolder) {
        if self.holder != Some(holder) {
            self.commit();
            self.holder = Some(holder);
        }
    }

    /// Aims changes at the map of the level, or of the current room.
    pub(crate) fn on_map(&self, changes: impl IntoIterator<Item = impl Into<Change>>) -> Vec<Edit> {
        let Some(tab) = self.tab() else {
            return Vec::new();
        };
        changes
            .into_iter()
            .map(|change| Edit::new(tab.level().path(), change))
            .collect()
    }

    /// [`edit`](Self::edit) on the current map.
    pub(crate) fn edit_map(
        &mut self,
        label: &str,
        changes: impl IntoIterator<Item = impl Into<Change>>,
    ) -> Option<Created> {
        self.edit(label, self.on_map(changes))
    }

    /// [`preview`](Self::preview) on the current map.
    pub(crate) fn preview_map(
        &mut self,
        label: &str,
        changes: impl IntoIterator<Item = impl Into<Change>>,
    ) -> Option<Created> {
        self.preview(label, self.on_map(changes))
    }

    /// [`extend`](Self::extend) on the current map.
    pub(crate) fn extend_map(
        &mut self,
        label: &str,
        changes: impl IntoIterator<Item = impl Into<Change>>,
    ) -> Option<Created> {
        self.extend(label, self.on_map(changes))
    }

    /// [`adjust`](Self::adjust) on the current map.
    pub(crate) fn adjust_map(
        &mut self,
        widget: &Response,
        label: &str,
        changes: impl IntoIterator<Item = impl Into<Change>>,
    ) -> Option<Created> {
        self.adjust(widget, label, self.on_map(changes))
    }

    /// Whether a gesture has changed something and has not ended yet.
    pub fn in_gesture(&self) -> bool {
        self.is_preview_deferred() || self.tab().is_some_and(|tab| tab.history().in_gesture())
    }

    /// Ends the open gesture, keeping its effect as one step.
    pub(crate) fn commit(&mut self) {
        self.catch_up();
        self.holder = None;
        if let Some(tab) = self.tab_mut() {
            let before = tab.history.position();
            tab.history.commit();
            let has_step = tab.history.position() > before;
            self.settle_mark(has_step);
            if has_step {
                self.absorb_rooms();
            }
        }
        self.follow_typing();
    }

    /// Ends the open gesture as if it had never begun.
    pub(crate) fn cancel(&mut self) {
        self.take_background_step(true);
        (self.holder, self.deferred, self.is_typed_ahead) = (None, None, false);
        self.settle_mark(false);
        self.with_history(History::abort);
    }

    /// Commits the gesture of a widget or a key that has been let go.
    pub(crate) fn settle(&mut self) {
        let ctx = &self.ctx;
        let let_go = match self.holder {
            None => false,
            Some(GestureHolder::Key(key)) => !ctx.input(|input| input.key_down(key)),
            Some(GestureHolder::Widget(id)) => {
                let typing = ctx.text_edit_focused() && ctx.memory(|memory| memory.has_focus(id));
                !typing && !ctx.input(|input| input.pointer.any_down())
            }
        };
        if let_go
            && !self
                .background
                .as_ref()
                .is_some_and(BackgroundStep::is_trail)
        {
            self.commit();
            self.ctx.request_repaint();
        }
    }

    /// Changes what is open without editing it, as saving does. The tabs follow.
    pub(crate) fn change_documents<R>(&mut self, change: impl FnOnce(&mut Documents) -> R) -> R {
        self.take_background_step(true);
        let result = change(&mut self.documents);
        self.refresh();
        result
    }

    /// Replaces a document as a step that can be undone: in its own tab, or else the current one.
    pub(crate) fn replace_document(&mut self, label: &str, document: Document) {
        self.interrupt();
        let holder = self
            .tabs
            .iter()
            .find(|tab| tab.touched.contains_key(document.path()));
        let owner = (self.tab_at(document.path()).or(holder.map(Tab::id))).or(self.active);
        match self.tabs.iter_mut().find(|tab| Some(tab.id()) == owner) {
            Some(tab) => tab.history.replace(&mut self.documents, label, document),
            None => self.documents.insert_unsaved(document),
        }
        self.refresh();
    }

    /// Whether a gesture was ended from outside its tool since this was last asked.
    pub(crate) fn take_interruption(&mut self) -> bool {
        std::mem::take(&mut self.interrupted)
    }

    /// Keeps what the open gesture has done so far, and has its tool let go.
    pub(super) fn interrupt(&mut self) {
        self.commit();
        self.interrupted = true;
    }

    pub(super) fn refresh(&mut self) {
        for tab in &mut self.tabs {
            if tab.follow(&self.documents) {
                self.ctx.request_repaint();
            }
        }
    }

    /// Opens the rooms that `edits` change, and adds the mark if they need it.
    pub(super) fn prepare(
        &mut self,
        edits: Vec<Edit>,
        replaces_gesture: bool,
    ) -> Option<Vec<Edit>> {
        self.take_background_step(true);
        for same_file in edits.chunk_by(|a, b| a.file == b.file) {
            let (tab, file) = (self.tab()?, &same_file[0].file);
            if !tab.has_map() && file == tab.level().path() {
                let notice = "There is no map here to edit. Choose a room that can be read, or \
                              draw one with the Rooms tool.";
                self.notices.warn(notice);
                return None;
            }
            self.open_room(file);
        }
        for edit in &edits {
            if let Change::Rename { to } = &edit.change {
                self.touch(to, Touch::Named);
            }
        }
        Some(self.with_mark(edits, replaces_gesture))
    }

    fn attempt(
        &mut self,
        label: &str,
        dressing: &[Edit],
        apply: impl FnOnce(&mut History, &mut Documents) -> Result<Created, EditError>,
    ) -> Option<Created> {
        let mut undressed = None;
        let result = self.with_history(|history, documents| {
            let created = apply(history, documents)?;
            undressed = automapping::dress(history, documents, label, dressing);
            Ok::<_, EditError>(created)
        })?;
        undressed.into_iter().for_each(|it| self.notices.warn(it));
        result
            .map_err(|refusal| self.notices.error(refusal.error))
            .ok()
    }

    fn with_history<R>(
        &mut self,
        change: impl FnOnce(&mut History, &mut Documents) -> R,
    ) -> Option<R> {
        let result = self.with_history_alone(change)?;
        self.refresh();
        Some(result)
    }

    /// Leaves the levels behind the documents.
    pub(super) fn with_history_alone<R>(
        &mut self,
        change: impl FnOnce(&mut History, &mut Documents) -> R,
    ) -> Option<R> {
        let tab = self
            .tabs
            .iter_mut()
            .find(|tab| Some(tab.id()) == self.active)?;
        tab.remember_selection();
        Some(change(&mut tab.history, &mut self.documents))
    }
}
