//! Makes one gesture of all that is typed into a field, and ends it before anything else happens.

use egui::accesskit::Action;
use egui::{Context, Event, Memory};

use crate::widgets::Entry;
use crate::workspace::{Notices, Tab, TabId, Workspace};

#[derive(Default)]
pub(crate) struct Typing {
    /// The tab in the last frame.
    tab: Option<TabId>,
    /// Why the text so far was refused. That is no news until the typing ends.
    refusals: Notices,
}

impl Typing {
    /// Ends the typing if the designer has turned to something else, before that can act.
    pub(crate) fn notice_leaving(&mut self, workspace: &mut Workspace) {
        let ctx = workspace.ctx();
        let (is_closing, is_in_front) =
            ctx.input(|input| (input.viewport().close_requested(), input.focused));
        if is_closing || is_pressed_elsewhere(ctx) {
            self.end(workspace);
        } else if !is_in_front && Entry::load(ctx).field.is_some() {
            // Another program may now change the files, and a reload waits for a gesture's end.
            workspace.commit();
        }
    }

    /// Shows the panels.
    ///
    /// A keystroke first takes back what the field has done so far. So each version of the text
    /// acts on the level as it was before the typing, and the "1" of "100" leaves no trace.
    pub(crate) fn around(
        &mut self,
        workspace: &mut Workspace,
        panels: impl FnOnce(&mut Workspace),
    ) {
        let ctx = workspace.ctx().clone();
        let tab = workspace.tab().map(Tab::id);
        if std::mem::replace(&mut self.tab, tab) != tab && Entry::load(&ctx).field.is_some() {
            self.end(workspace);
        }
        let has_keystroke = ctx.input(|input| input.events.iter().any(is_keystroke));
        let field = Entry::load(&ctx).field;
        let is_due = has_keystroke
            && field.is_some_and(|id| ctx.memory(|memory| memory.had_focus_last_frame(id)));
        Entry { field, is_due }.store(&ctx);
        if is_due {
            workspace.cancel();
            ctx.request_discard("the panels show the level as it was before the typing");
        }

        let earlier = std::mem::take(&mut workspace.notices);
        panels(workspace);
        let posted = std::mem::replace(&mut workspace.notices, earlier);
        if has_keystroke && Entry::load(&ctx).field.is_some() {
            self.refusals = posted;
        } else {
            workspace.notices.append(posted);
        }
    }

    /// Closes the gesture of a field that has given up the keyboard.
    pub(crate) fn settle(&mut self, workspace: &mut Workspace) {
        let ctx = workspace.ctx();
        let has_focus = |id| ctx.memory(|memory| memory.has_focus(id));
        if Entry::load(ctx).field.is_some_and(|id| !has_focus(id)) {
            Entry::default().store(ctx);
            workspace.commit();
            workspace.notices.append(std::mem::take(&mut self.refusals));
        }
    }

    /// Takes the keyboard from any field. What was typed stays, as one step.
    pub(crate) fn end(&mut self, workspace: &mut Workspace) {
        if workspace.ctx().text_edit_focused() {
            workspace.ctx().memory_mut(Memory::stop_text_input);
            workspace.commit();
        }
        self.settle(workspace);
    }
}

/// Whether it may change a field's text, or leave the field.
pub(super) fn is_keystroke(event: &Event) -> bool {
    matches!(
        event,
        Event::Key { pressed: true, .. }
            | Event::Text(_)
            | Event::Ime(_)
            | Event::Cut
            | Event::Paste(_)
    )
}

/// egui would leave the keyboard with the field until the button is let go, or for good if the
/// press becomes a drag.
fn is_pressed_elsewhere(ctx: &Context) -> bool {
    let focused = ctx.memory(Memory::focused);
    let Some(field) = focused.and_then(|id| ctx.read_response(id)) else {
        return false;
    };
    let is_elsewhere = |event: &Event| match event {
        Event::PointerButton { pos, pressed, .. } => *pressed && !field.rect.contains(*pos),
        Event::AccessKitActionRequest(request) => {
            request.action == Action::Click && request.target_node != field.id.accesskit_id()
        }
        _ => false,
    };
    ctx.input(|input| input.events.iter().any(is_elsewhere))
}
