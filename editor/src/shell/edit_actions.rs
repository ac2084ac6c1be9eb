//! The Edit menu, whose actions go through the current tool first.

use egui::{Key, Modifiers, ViewportCommand};
use jumpline_level::edit::History;

use super::Shell;
use crate::ids::{ActionId, ToolId};
use crate::registry::{Action, Menu, Plugins, Registrar};
use crate::tool::Command;
use crate::workspace::{Tab, Workspace};

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);

pub(super) fn register(registry: &mut Registrar<'_, Shell>) {
    let command = |id, command| {
        Action::new(id, move |plugins, workspace| {
            carry_out(command, plugins, workspace)
        })
    };
    let actions = [
        Action::new(ActionId::UNDO, |_, workspace| step(-1, workspace))
            .menu(Menu::Edit, 10)
            .shortcut(CTRL, Key::Z)
            .repeats()
            .enabled(|_, workspace| history(workspace).and_then(History::undo_label).is_some()),
        Action::new(ActionId::REDO, |_, workspace| step(1, workspace))
            .menu(Menu::Edit, 11)
            .shortcut(CTRL, Key::Y)
            .shortcut(CTRL_SHIFT, Key::Z)
            .repeats()
            .enabled(|_, workspace| history(workspace).and_then(History::redo_label).is_some()),
        Action::new(ActionId::CUT, |plugins, workspace| {
            carry_out(Command::Copy, plugins, workspace);
            carry_out(Command::Delete, plugins, workspace);
        })
        .menu(Menu::Edit, 20)
        .shortcut(CTRL, Key::X)
        // A room cannot be pasted.
        .enabled(|_, workspace| workspace.tab().is_some() && workspace.tool() != ToolId::ROOMS),
        command(ActionId::COPY, Command::Copy)
            .menu(Menu::Edit, 21)
            .shortcut(CTRL, Key::C),
        Action::new(ActionId::PASTE, |_, workspace| {
            workspace
                .ctx()
                .send_viewport_cmd(ViewportCommand::RequestPaste);
        })
        .menu(Menu::Edit, 22)
        .shortcut(CTRL, Key::V),
        command(ActionId::DELETE, Command::Delete)
            .menu(Menu::Edit, 24)
            .shortcut(Modifiers::NONE, Key::Delete)
            .shortcut(Modifiers::NONE, Key::Backspace),
        command(ActionId::SELECT_ALL, Command::SelectAll)
            .menu(Menu::Edit, 30)
            .shortcut(CTRL, Key::A),
        command(ActionId::FINISH_SHAPE, Command::Confirm).shortcut(Modifiers::NONE, Key::Enter),
    ];
    actions
        .into_iter()
        .for_each(|action| registry.tool_action(action));
}

fn carry_out(command: Command, plugins: &mut Plugins, workspace: &mut Workspace) {
    if !plugins
        .toolbox
        .current()
        .command(&mut plugins.features, workspace, command)
    {
        for feature in plugins.features.all_mut() {
            feature.command(workspace, command);
        }
    }
}

fn history(workspace: &Workspace) -> Option<&History> {
    workspace.tab().map(Tab::history)
}

fn step(by: isize, workspace: &mut Workspace) {
    workspace.commit();
    if let Some(tab) = workspace.tab() {
        workspace.go_to_step(tab.history().position().saturating_add_signed(by));
    }
}
