//! Automapping rules in the window: their list, the dialog that makes one, and applying them all.
//!
//! Following a stroke is the workspace's own job, so that it holds for every tool.

mod dialog;
mod grids;
mod ids;
mod palette;
mod panel;
mod presets;
mod preview;
mod rule_files;
mod sketch;

use egui::{Context, Key, Modifiers};
use jumpline_level::automap::Scope;
use jumpline_level::edit::MapEdit;

use crate::ids::{ActionId, PanelId};
use crate::registry::{Action, Dock, Feature, Finding, Menu, Registrar};
use crate::workspace::{Broadcast, Tab, Workspace};
use dialog::RuleDialog;

#[derive(Default)]
pub(crate) struct Automapping {
    dialog: Option<RuleDialog>,
}

fn apply_all(_: &mut Automapping, workspace: &mut Workspace) {
    if let Some(rules) = workspace.tab().and_then(Tab::rules).cloned() {
        let scope = Scope::Whole;
        workspace.edit_map("Automap", [MapEdit::Automap { rules, scope }]);
    }
}

impl Feature for Automapping {
    fn register(registry: &mut Registrar<'_, Self>) {
        registry.declare(ids::DECLARED);
        registry.panel(PanelId::AUTOMAPPING, Dock::Right, panel::show);
        let new_rule = |this: &mut Self, workspace: &mut Workspace| {
            this.dialog = RuleDialog::for_new_rule(workspace);
        };
        let reveal = |_: &mut Self, workspace: &mut Workspace| {
            workspace.layout.reveal(PanelId::AUTOMAPPING);
        };
        let toggle = |_: &mut Self, workspace: &mut Workspace| {
            workspace.preferences.automap_while_drawing ^= true;
        };
        registry.actions([
            Action::new(ActionId::NEW_AUTOMAP_RULE, new_rule).menu(Menu::Tile, 80),
            Action::new(ActionId::SHOW_AUTOMAPPING, reveal).menu(Menu::Tile, 81),
            Action::new(ActionId::AUTOMAP, apply_all)
                .menu(Menu::Tile, 82)
                .shortcut(Modifiers::CTRL, Key::M)
                .enabled(|_, workspace| {
                    (workspace.tab().and_then(Tab::rules)).is_some_and(|rules| !rules.is_empty())
                }),
            Action::new(ActionId::AUTOMAP_WHILE_DRAWING, toggle)
                .menu(Menu::Tile, 83)
                .checked(|_, workspace| workspace.preferences.automap_while_drawing),
        ]);
    }

    fn receive(&mut self, workspace: &mut Workspace, message: &Broadcast) {
        if let Broadcast::FilesChanged(paths) = message {
            workspace.forget_rules_of(paths);
            workspace.ctx().request_repaint();
        }
    }

    fn update(&mut self, workspace: &mut Workspace) {
        if let Some(map) = workspace.level().map(|level| level.path().to_owned()) {
            workspace.rules_for(&map);
        }
    }

    fn problems(&self, workspace: &Workspace, found: &mut Vec<Finding>) {
        for tab in workspace.tabs() {
            let problems = tab.rules().into_iter().flat_map(|rules| rules.problems());
            found.extend(problems.map(|problem| Finding::new(tab.path(), problem.clone())));
        }
    }

    fn dialogs(&mut self, workspace: &mut Workspace, ctx: &Context) {
        (self.dialog).take_if(|dialog| !dialog.show(ctx, workspace));
    }
}
