//! The Edit menu, whose actions go through the current tool first.

use egui::{Key, Modifiers, ViewportCommand};

use crate::feature::{Action, Menu, Parts, Registry};
use crate::features::objects;
use crate::theme::Icon;
use crate::tool::Command;
use crate::workspace::{Tab, Workspace};

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = CTRL.plus(Modifiers::SHIFT);

pub(crate) fn register_edit_actions(registry: &mut Registry) {
    let command = |label, icon, command| {
        Action::new(label, icon, move |parts, workspace| {
            carry_out(command, parts, workspace)
        })
    };
    let actions = [
        Action::new("Undo", Icon::Undo2, |_, workspace| step(-1, workspace))
            .menu(Menu::Edit, 10)
            .shortcut(CTRL, Key::Z)
            .repeats()
            .enabled(|_, workspace| {
                workspace
                    .tab()
                    .map(Tab::history)
                    .is_some_and(|history| history.undo_label().is_some())
            }),
        Action::new("Redo", Icon::Redo2, |_, workspace| step(1, workspace))
            .menu(Menu::Edit, 11)
            .shortcut(CTRL, Key::Y)
            .shortcut(CTRL_SHIFT, Key::Z)
            .repeats()
            .enabled(|_, workspace| {
                workspace
                    .tab()
                    .map(Tab::history)
                    .is_some_and(|history| history.redo_label().is_some())
            }),
        Action::new("Cut", Icon::Scissors, |parts, workspace| {
            carry_out(Command::Copy, parts, workspace);
            carry_out(Command::Delete, parts, workspace);
        })
        .menu(Menu::Edit, 20)
        .shortcut(CTRL, Key::X),
        command("Copy", Icon::Copy, Command::Copy)
            .menu(Menu::Edit, 21)
            .shortcut(CTRL, Key::C),
        Action::new("Paste", Icon::ClipboardPaste, |_, workspace| {
            workspace
                .ctx()
                .send_viewport_cmd(ViewportCommand::RequestPaste);
        })
        .menu(Menu::Edit, 22)
        .shortcut(CTRL, Key::V),
        command("Delete", Icon::Trash2, Command::Delete)
            .menu(Menu::Edit, 24)
            .shortcut(Modifiers::NONE, Key::Delete)
            .shortcut(Modifiers::NONE, Key::Backspace),
        command("Select All", Icon::SquareDashed, Command::SelectAll)
            .menu(Menu::Edit, 30)
            .shortcut(CTRL, Key::A),
        command("Finish Shape", Icon::Check, Command::Confirm)
            .shortcut(Modifiers::NONE, Key::Enter),
    ];
    actions
        .into_iter()
        .for_each(|action| registry.tool_action(action));
}

fn carry_out(command: Command, parts: &mut Parts, workspace: &mut Workspace) {
    if !parts
        .toolbox
        .current()
        .command(&mut parts.features, workspace, command)
    {
        objects::carry_out(command, workspace);
    }
}

fn step(by: isize, workspace: &mut Workspace) {
    workspace.commit();
    if let Some(tab) = workspace.tab() {
        workspace.go_to_step(tab.history().position().saturating_add_signed(by));
    }
}
