//! Turns a game into a download or a web page, with no compiler: a runtime plus the game's pack.

mod build;
mod desktop;
mod dialog;
mod gather;
mod output;
mod recorder;
mod web;

use egui::{Context, Key, Modifiers};

pub(crate) use self::build::{Request, Target, quoted, size_text};
use self::dialog::Dialog;
use crate::feature::{Action, Feature, Registrar};
use crate::theme::Icon;
use crate::workspace::{Menu, Workspace};

/// File > Export.
pub(crate) struct Export {
    /// Kept while it is closed, so that the next export starts from the same choices.
    dialog: Option<Dialog>,
    is_open: bool,
}

impl Export {
    pub(crate) fn new(_: &Workspace) -> Self {
        Self {
            dialog: None,
            is_open: false,
        }
    }

    fn open(&mut self, workspace: &mut Workspace) {
        let game = workspace.level().and_then(|level| level.game());
        let Some(folder) = game
            .filter(|game| game.path().is_file())
            .and_then(|game| game.path().parent())
        else {
            let advice =
                "Only a game can be exported. Save this one, or make one with File > New Game.";
            return workspace.notices.warn(advice);
        };
        let earlier = self.dialog.take().filter(|dialog| dialog.is_for(folder));
        self.dialog = Some(earlier.unwrap_or_else(|| Dialog::new(folder)));
        self.is_open = true;
    }
}

impl Feature for Export {
    fn register(registry: &mut Registrar<'_, Self>) {
        registry.action(
            Action::new("Export", Icon::Package, Self::open)
                .menu(Menu::File, 30)
                .shortcut(Modifiers::COMMAND, Key::E),
        );
    }

    fn update(&mut self, workspace: &mut Workspace) {
        if let Some(dialog) = &mut self.dialog {
            self.is_open |= dialog.poll(workspace);
        }
    }

    fn dialogs(&mut self, workspace: &mut Workspace, ctx: &Context) {
        if let (Some(dialog), true) = (&mut self.dialog, self.is_open) {
            self.is_open = dialog.show(workspace, ctx);
        }
    }
}
