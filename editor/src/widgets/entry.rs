//! What is being typed into a field, which is handed in at every keystroke.
//!
//! No field holds text back, so nothing that ends the typing can lose it or send it elsewhere.

use egui::{Context, Id, Key, Response, Ui};

/// The one field that has been typed in, and not yet left.
#[derive(Clone, Copy, Default)]
pub(crate) struct Entry {
    pub(crate) field: Option<Id>,
    /// What it handed in has been taken back, so it must hand in its draft again in this frame.
    pub(crate) is_due: bool,
}

/// Where egui keeps the entry, and beside it the draft.
fn slot() -> Id {
    Id::unique("entry")
}

impl Entry {
    pub(crate) fn load(ctx: &Context) -> Self {
        ctx.data(|data| data.get_temp(slot())).unwrap_or_default()
    }

    pub(crate) fn store(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(slot(), self));
    }
}

/// What came of a field in this frame.
pub(crate) struct Entered<T> {
    pub(crate) response: Response,
    /// The value so far, if it is new. Give it to `Workspace::adjust`, which makes one step of all.
    pub(crate) value: Option<T>,
}

/// What Esc does with what was typed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Escape {
    Abandons,
    /// For a field that Enter cannot leave.
    Keeps,
}

/// Shows `widget`, whose id is `id`, on its draft if it is being typed in, or else on `current`.
pub(super) fn enter<T: Clone + PartialEq + Send + Sync + 'static>(
    ui: &mut Ui,
    id: Id,
    current: &T,
    escape: Escape,
    widget: impl FnOnce(&mut Ui, &mut T) -> Response,
) -> Entered<T> {
    let entry = Some(Entry::load(ui.ctx())).filter(|entry| entry.field == Some(id));
    let is_due = entry.is_some_and(|entry| entry.is_due);
    let draft = entry.and_then(|_| ui.data(|data| data.get_temp(slot())));
    let mut draft = draft.unwrap_or_else(|| current.clone());
    let response = widget(ui, &mut draft);

    let pressed = |key| ui.input(|input| input.key_pressed(key));
    // A number that has been left reads its own text again, which would round it to what it shows.
    let is_changed = response.changed() && (!response.lost_focus() || pressed(Key::Enter));
    if is_changed && ui.memory(|memory| memory.has_focus(id)) {
        let field = Some(id);
        Entry { field, is_due }.store(ui.ctx());
        ui.data_mut(|data| data.insert_temp(slot(), draft.clone()));
    }
    let is_abandoned = escape == Escape::Abandons && pressed(Key::Escape);
    let is_new = (is_changed || is_due) && !is_abandoned && draft != *current;
    Entered {
        response,
        value: is_new.then_some(draft),
    }
}
