//! Turns a game into a download or a web page, with no compiler: a runtime plus the game's pack.

mod boundary;
mod build;
mod bundle;
mod copying;
mod credits;
mod desktop;
mod dialog;
mod doors;
mod forecast;
mod game_id;
mod ids;
mod inspection;
mod issue;
mod outcome;
mod output;
mod own_classes;
mod packing;
mod progress;
mod proof;
mod references;
mod subprocess;
mod uses;
mod web;
mod web_runtime;

use egui::{Context, Key, Modifiers};
use jumpline_level::game_file::GameFile;

pub(crate) use self::build::{Request, Target};
pub(crate) use self::bundle::{quoted, size_text};
use self::dialog::Dialog;
use self::forecast::Forecast;
pub(crate) use self::issue::Issue;
pub(crate) use self::progress::Progress;
pub(crate) use self::proof::Unproven;
pub(crate) use self::uses::user_of;
use crate::ids::ActionId;
use crate::registry::{Action, Feature, Finding, Registrar};
use crate::workspace::{Menu, Workspace};

/// File > Export.
#[derive(Default)]
pub(crate) struct Export {
    /// Kept while it is closed, so that the next export starts from the same choices.
    dialog: Option<Dialog>,
    is_open: bool,
    forecast: Forecast,
}

impl Export {
    pub(crate) fn new(_: &Workspace) -> Self {
        Self::default()
    }

    fn open(&mut self, workspace: &mut Workspace) {
        let Some(game) = saved_game(workspace)
            .map(GameFile::path)
            .filter(|it| it.is_file())
        else {
            let advice =
                "Only a game can be exported. Save this one, or make one with File > New Game.";
            return workspace.notices.warn(advice);
        };
        // The sample lives in a scratch folder, with which its export would be thrown away.
        let out = match workspace
            .tab()
            .is_some_and(|tab| tab.is_untitled() && tab.path().is_file())
        {
            true => workspace.host.start_dir.join("export"),
            false => game.with_file_name("export"),
        };
        let earlier = self.dialog.take().filter(|dialog| dialog.is_for(game));
        self.dialog = Some(earlier.unwrap_or_else(|| Dialog::new(game, &out)));
        self.is_open = true;
    }
}

/// The current level's game, if that is on disk.
fn saved_game(workspace: &Workspace) -> Option<&GameFile> {
    let game = workspace.level()?.game()?;
    workspace.documents().saved(game.path()).map(|_| game)
}

impl Feature for Export {
    fn register(registry: &mut Registrar<'_, Self>) {
        registry.declare(ids::DECLARED);
        registry.action(
            Action::new(ActionId::EXPORT, Self::open)
                .menu(Menu::File, 30)
                .shortcut(Modifiers::COMMAND, Key::E),
        );
    }

    fn update(&mut self, workspace: &mut Workspace) {
        self.forecast.update(workspace);
        if let Some(dialog) = &mut self.dialog {
            self.is_open = dialog.poll(workspace).unwrap_or(self.is_open);
        }
    }

    fn problems(&self, workspace: &Workspace, found: &mut Vec<Finding>) {
        found.extend(self.forecast.findings(workspace));
    }

    fn dialogs(&mut self, workspace: &mut Workspace, ctx: &Context) {
        if let (Some(dialog), true) = (&mut self.dialog, self.is_open) {
            self.is_open = dialog.show(workspace, ctx);
        }
    }
}
