//! Something that the designer can ask for, by menu, key, button or name.

use egui::{Key, KeyboardShortcut, Modifiers};

use crate::ids::ActionId;
use crate::workspace::{ActionInfo, Menu, Workspace};

type Run<F> = Box<dyn Fn(&mut F, &mut Workspace)>;
type Test<F> = fn(&F, &Workspace) -> bool;

/// An action of the feature `F`.
pub(crate) struct Action<F> {
    pub(super) info: ActionInfo,
    pub(super) run: Run<F>,
    pub(super) enabled: Test<F>,
    pub(super) checked: Option<Test<F>>,
}

/// The face of an action that has no menu and no shortcut yet.
pub(super) fn info_of(id: ActionId) -> ActionInfo {
    ActionInfo {
        id,
        place: None,
        shortcuts: [None; 2],
        repeats: false,
        enabled: false,
        checked: None,
    }
}

impl<F> Action<F> {
    /// An action that is enabled while a level is open, and is found only in the command palette.
    pub(crate) fn new(id: ActionId, run: impl Fn(&mut F, &mut Workspace) + 'static) -> Self {
        Self {
            info: info_of(id),
            run: Box::new(run),
            enabled: |_, workspace| workspace.tab().is_some(),
            checked: None,
        }
    }

    /// Lists it in a menu, by rank. Ranks in different tens have a separator between them.
    pub(crate) fn menu(mut self, menu: Menu, rank: u8) -> Self {
        self.info.place = Some((menu, rank));
        self
    }

    /// Gives it a shortcut, or a second one.
    pub(crate) fn shortcut(mut self, modifiers: Modifiers, key: Key) -> Self {
        let slot = usize::from(self.info.shortcuts[0].is_some());
        self.info.shortcuts[slot] = Some(KeyboardShortcut::new(modifiers, key));
        self
    }

    /// Runs it again and again while its key is held.
    pub(crate) fn repeats(mut self) -> Self {
        self.info.repeats = true;
        self
    }

    /// Says when it can run. This is asked every frame, so it must be quick.
    pub(crate) fn enabled(self, enabled: Test<F>) -> Self {
        Self { enabled, ..self }
    }

    /// Lets it run with no level open.
    pub(crate) fn always(self) -> Self {
        self.enabled(|_, _| true)
    }

    /// Makes it a toggle.
    pub(crate) fn checked(self, checked: Test<F>) -> Self {
        Self {
            checked: Some(checked),
            ..self
        }
    }
}
