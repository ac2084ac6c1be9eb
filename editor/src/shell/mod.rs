//! The window around the canvas: its bars and docks, its keys, and what is common to every tool.

mod audit;
mod canvas_area;
mod command_palette;
mod docks;
mod edit_actions;
mod help;
mod history;
mod input_queue;
mod keys;
mod lettering;
mod mark;
mod menus;
mod problems;
mod status_bar;
mod tab_bar;
mod toasts;
mod toolbar;
mod typing;
mod view_actions;
mod welcome;

use egui::{Context, Key, Modifiers};

pub(crate) use canvas_area::CanvasArea;
pub(crate) use docks::docks;
pub(crate) use input_queue::InputQueue;
pub(crate) use keys::{Keyboard, handle_keys};
pub(crate) use menus::{ROOM_ACTIONS, menu_bar, menu_entries};
pub(crate) use status_bar::status_bar;
pub(crate) use tab_bar::tab_bar;
pub(crate) use toasts::toasts;
pub(crate) use toolbar::toolbar;
pub(crate) use typing::Typing;
pub(crate) use welcome::welcome;

use crate::canvas::Canvas;
use crate::ids::{ActionId, PanelId};
use crate::registry::{Action, Dock, Feature, FeatureSet, Menu, Registrar};
use crate::workspace::{Tab, Workspace};
use command_palette::CommandPalette;
use help::Help;
use problems::Problems;

/// The panels and dialogs that belong to no one kind of editing.
#[derive(Default)]
pub(crate) struct Shell {
    pub(crate) problems: Problems,
    palette: Option<CommandPalette>,
    help: Option<Help>,
}

/// Gathers what the open levels and every feature have for the Problems panel.
pub(crate) fn gather_problems(features: &mut FeatureSet, workspace: &mut Workspace) {
    // The problems of a world or a large map are too much to find again in each frame of a drag.
    let is_costly = |tab: &Tab| tab.world().is_some() || tab.is_large();
    if workspace.in_gesture() && workspace.tab().is_some_and(is_costly) {
        return;
    }
    let mut findings = problems::findings_in_tabs(workspace);
    for feature in features.all() {
        feature.problems(workspace, &mut findings);
    }
    features
        .get_mut::<Shell>()
        .problems
        .replace(findings, workspace);
}

impl Feature for Shell {
    fn register(registry: &mut Registrar<'_, Self>) {
        registry.declare(crate::ids::DECLARED);
        edit_actions::register(registry);
        view_actions::register(registry);
        registry.panel(PanelId::PROBLEMS, Dock::Bottom, |shell, workspace, ui| {
            shell.problems.show(workspace, ui)
        });
        registry.panel(PanelId::HISTORY, Dock::Bottom, |_, workspace, ui| {
            history::show(workspace, ui)
        });
        registry.actions([
            Action::new(ActionId::SEARCH_ACTIONS, |shell: &mut Self, _| {
                shell.palette = Some(CommandPalette::default())
            })
            .menu(Menu::Help, 10)
            .shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::P)
            .always(),
            Action::new(ActionId::KEYBOARD_SHORTCUTS, |shell: &mut Self, _| {
                shell.help = Some(Help::Shortcuts)
            })
            .menu(Menu::Help, 11)
            .shortcut(Modifiers::NONE, Key::F1)
            .always(),
            Action::new(ActionId::ABOUT_JUMPLINE, |shell: &mut Self, _| {
                shell.help = Some(Help::About)
            })
            .menu(Menu::Help, 20)
            .always(),
        ]);
    }

    /// Lets go of a panel that is being dragged, which then stays where it was.
    fn escape(&mut self, workspace: &mut Workspace) -> bool {
        let (tree, ctx) = (&workspace.layout.arrangement.tree, workspace.ctx());
        tree.dragged_id(ctx).map(|_| ctx.stop_dragging()).is_some()
    }

    fn overlay(&mut self, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        self.problems.flag_places(workspace, canvas);
    }

    fn dialogs(&mut self, workspace: &mut Workspace, ctx: &Context) {
        self.palette
            .take_if(|palette| !palette.show(ctx, workspace));
        self.help.take_if(|help| !help.show(ctx, workspace));
        mark::ask(ctx, workspace);
    }
}
