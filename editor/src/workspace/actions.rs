//! What can be done, as menus, buttons and the command palette see it.

use egui::{Context, Key, KeyboardShortcut, ModifierNames};

use crate::ids::ActionId;

/// A menu of the menu bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Menu {
    File,
    Edit,
    View,
    Tools,
    Object,
    Tile,
    Layer,
    Level,
    World,
    Play,
    Help,
}

impl Menu {
    /// Every menu with its title, from left to right.
    pub(crate) const ALL: [(Self, &str); 11] = [
        (Self::File, "File"),
        (Self::Edit, "Edit"),
        (Self::View, "View"),
        (Self::Tools, "Tools"),
        (Self::Object, "Object"),
        (Self::Tile, "Tile"),
        (Self::Layer, "Layer"),
        (Self::Level, "Level"),
        (Self::World, "World"),
        (Self::Play, "Play"),
        (Self::Help, "Help"),
    ];

    pub(crate) fn title(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

/// An action's face, and its state this frame.
#[derive(Clone, Copy)]
pub(crate) struct ActionInfo {
    pub(crate) id: ActionId,
    /// Its menu and its rank there. Ranks in different tens have a separator between them.
    pub(crate) place: Option<(Menu, u8)>,
    pub(crate) shortcuts: [Option<KeyboardShortcut>; 2],
    /// Whether holding its key runs it again and again.
    pub(crate) repeats: bool,
    pub(crate) enabled: bool,
    /// Whether it is on, if it is a toggle.
    pub(crate) checked: Option<bool>,
}

impl ActionInfo {
    pub(crate) fn shortcuts(&self) -> impl Iterator<Item = &KeyboardShortcut> {
        self.shortcuts.iter().flatten()
    }

    /// Its first shortcut as this platform spells it, or nothing.
    pub(crate) fn shortcut_text(&self, ctx: &Context) -> String {
        let first = self.shortcuts().next();
        first.map_or_else(String::new, |shortcut| spell(shortcut, ctx.os().is_mac()))
    }
}

/// A shortcut as it is printed on the keys: `Ctrl+/`, and not `Ctrl+Slash`.
pub fn spell(shortcut: &KeyboardShortcut, is_mac: bool) -> String {
    let key = shortcut.logical_key;
    let name = match key.symbol_or_name() {
        symbol if symbol.is_ascii() && key != Key::Plus => symbol,
        _ => key.name(),
    };
    match ModifierNames::NAMES.format(&shortcut.modifiers, is_mac) {
        modifiers if modifiers.is_empty() => name.to_owned(),
        modifiers => format!("{modifiers}+{name}"),
    }
}

/// Every action, and those that wait for the end of the frame to run.
#[derive(Default)]
pub(crate) struct Actions {
    pub(crate) all: Vec<ActionInfo>,
    invoked: Vec<ActionId>,
}

impl Actions {
    pub(crate) fn find(&self, id: ActionId) -> Option<ActionInfo> {
        self.all.iter().find(|action| action.id == id).copied()
    }

    pub(super) fn invoke(&mut self, id: ActionId) {
        self.invoked.push(id);
    }

    pub(crate) fn take_invoked(&mut self) -> Vec<ActionId> {
        std::mem::take(&mut self.invoked)
    }
}
