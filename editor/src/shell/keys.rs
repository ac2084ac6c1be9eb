//! Decides who gets each key: a field, the playtest, or an action.

use egui::{Context, Event, FocusDirection, Key, KeyboardShortcut, Modifiers, Popup};

use crate::ids::{ActionId, ToolId};
use crate::registry::{Plugins, Registry};
use crate::workspace::{ActionInfo, Workspace};

/// Who has the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keyboard {
    /// The canvas: every shortcut works.
    Free,
    /// A widget reached with Tab, which keeps the keys that work it.
    Widget,
    /// A text field: only shortcuts that mean nothing to text work.
    Typing,
    /// A dialog or a menu: no shortcut works.
    Modal,
}

impl Keyboard {
    pub(crate) fn of(ctx: &Context) -> Self {
        if ctx.memory(|memory| memory.top_modal_layer().is_some()) || Popup::is_any_open(ctx) {
            Self::Modal
        } else if ctx.text_edit_focused() {
            Self::Typing
        } else if ctx.egui_wants_keyboard_input() {
            Self::Widget
        } else {
            Self::Free
        }
    }

    fn keeps(self, key: Key, modifiers: Modifiers) -> bool {
        use Key::*;
        let moves = matches!(key, ArrowLeft | ArrowRight | ArrowUp | ArrowDown);
        match self {
            Self::Free => false,
            Self::Widget => moves || matches!(key, Enter | Space),
            Self::Typing if modifiers.command || modifiers.ctrl => {
                moves || matches!(key, A | Y | Z | Backspace | Delete | Home | End)
            }
            Self::Typing => !(F1..=F12).contains(&key),
            Self::Modal => true,
        }
    }
}

/// Takes the events that are meant for features and actions, and leaves the rest to the widgets.
pub(crate) fn handle_keys(
    keyboard: Keyboard,
    registry: &Registry,
    plugins: &mut Plugins,
    workspace: &mut Workspace,
) {
    let ctx = workspace.ctx().clone();
    let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
    let count = events.len();
    if matches!(keyboard, Keyboard::Free | Keyboard::Widget) {
        for feature in plugins.features.all_mut().rev() {
            feature.raw_input(workspace, &mut events);
        }
    }
    let mut keys = Keys {
        keyboard,
        registry,
        plugins,
        workspace,
    };
    events.retain(|event| !keys.take(event));
    if events.len() < count {
        ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    ctx.input_mut(|input| input.events = events);
}

struct Keys<'a> {
    keyboard: Keyboard,
    registry: &'a Registry,
    plugins: &'a mut Plugins,
    workspace: &'a mut Workspace,
}

impl Keys<'_> {
    /// Acts on an event. Gives true if that used it up.
    fn take(&mut self, event: &Event) -> bool {
        let on_canvas = matches!(self.keyboard, Keyboard::Free | Keyboard::Widget);
        match *event {
            Event::Key {
                key: Key::Escape,
                pressed: true,
                ..
            } => self.escape(),
            // In mid-drag, an action would pull the map from under the tool.
            _ if self.plugins.toolbox.held().is_some() => false,
            Event::Key {
                key,
                modifiers,
                pressed: true,
                repeat,
                ..
            } if !self.keyboard.keeps(key, modifiers) => self.shortcut(key, modifiers, repeat),
            Event::Cut if on_canvas => self.run(ActionId::CUT),
            // It stands for C with Ctrl, whatever else is held.
            Event::Copy if on_canvas => {
                let modifiers = self.workspace.ctx().input(|input| input.modifiers);
                let chord = action_for(&self.workspace.actions.all, Key::C, modifiers);
                self.run(
                    chord
                        .filter(|_| modifiers.command)
                        .map_or(ActionId::COPY, |action| action.id),
                )
            }
            Event::Paste(ref text) if on_canvas => self.paste(text),
            _ => false,
        }
    }

    /// Esc ends one thing at a time: a gesture, then a playtest, then the selection, then the tool.
    fn escape(&mut self) -> bool {
        let Plugins { features, toolbox } = self.plugins;
        let workspace = &mut *self.workspace;
        if self.keyboard == Keyboard::Modal {
            return false;
        }
        if toolbox.cancel(features, workspace) {
            workspace.ctx().stop_dragging();
        } else if self.keyboard == Keyboard::Free
            && !features
                .all_mut()
                .rev()
                .any(|feature| feature.escape(workspace))
        {
            match workspace.tab_mut().filter(|tab| !tab.selection.is_empty()) {
                Some(tab) => tab.selection.clear(),
                None => workspace.choose_tool(ToolId::SELECT),
            }
        }
        self.keyboard == Keyboard::Free
    }

    fn shortcut(&mut self, key: Key, modifiers: Modifiers, repeat: bool) -> bool {
        // These three also arrive as clipboard events, which carry the text.
        if modifiers.command_only() && matches!(key, Key::X | Key::C | Key::V) {
            return false;
        }
        let Some(action) = action_for(&self.workspace.actions.all, key, modifiers) else {
            return false;
        };
        if repeat && !action.repeats {
            return true;
        }
        if self.keyboard == Keyboard::Typing {
            // At the end of the frame, when the field has had its last letters and is left.
            self.workspace.invoke(action.id);
            return true;
        }
        self.run(action.id)
    }

    fn run(&mut self, action: ActionId) -> bool {
        self.registry.run(action, self.plugins, self.workspace);
        true
    }

    fn paste(&mut self, text: &str) -> bool {
        // What is pasted lands at the pointer, in whichever room that is.
        let pointed_at = self.workspace.tab().zip(self.workspace.pointer());
        if let Some(room) = pointed_at.and_then(|(tab, at)| tab.neighbour_at(at, 0.0)) {
            self.workspace.enter_room(room.id);
        }
        let mut features = self.plugins.features.all_mut().rev();
        if self.workspace.tab().is_some()
            && !features.any(|feature| feature.paste(self.workspace, text))
        {
            self.workspace
                .notices
                .info("The clipboard holds no objects or tiles.");
        }
        true
    }
}

/// The action that a key press asks for. On some layouts a digit or a sign is typed with Shift,
/// which is then ignored.
fn action_for(actions: &[ActionInfo], key: Key, modifiers: Modifiers) -> Option<ActionInfo> {
    let with = |modifiers: Modifiers| {
        let matches = |shortcut: &KeyboardShortcut| {
            shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers)
        };
        actions
            .iter()
            .find(|action| action.shortcuts().any(matches))
            .copied()
    };
    let is_sign = matches!(key.symbol_or_name().as_bytes(), [sign] if !sign.is_ascii_alphabetic());
    with(modifiers).or_else(|| {
        with(Modifiers {
            shift: false,
            ..modifiers
        })
        .filter(|_| is_sign)
    })
}
