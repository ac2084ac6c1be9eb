//! What can be done, as menus, buttons and the command palette see it.

use egui::{Context, KeyboardShortcut};

use crate::theme::Icon;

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
    Play,
    Help,
}

impl Menu {
    /// Every menu with its title, from left to right.
    pub(crate) const ALL: [(Self, &str); 10] = [
        (Self::File, "File"),
        (Self::Edit, "Edit"),
        (Self::View, "View"),
        (Self::Tools, "Tools"),
        (Self::Object, "Object"),
        (Self::Tile, "Tile"),
        (Self::Layer, "Layer"),
        (Self::Level, "Level"),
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
    /// The action's name everywhere: no two have the same.
    pub(crate) label: &'static str,
    pub(crate) icon: Icon,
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
        first
            .map(|shortcut| ctx.format_shortcut(shortcut))
            .unwrap_or_default()
    }
}

/// Every action, and those that wait for the end of the frame to run.
#[derive(Default)]
pub(crate) struct Actions {
    pub(crate) all: Vec<ActionInfo>,
    invoked: Vec<&'static str>,
}

impl Actions {
    pub(crate) fn find(&self, label: &str) -> Option<ActionInfo> {
        self.all
            .iter()
            .find(|action| action.label == label)
            .copied()
    }

    pub(super) fn invoke(&mut self, label: &'static str) {
        self.invoked.push(label);
    }

    pub(crate) fn take_invoked(&mut self) -> Vec<&'static str> {
        std::mem::take(&mut self.invoked)
    }
}
