//! Closing a level or the window, which asks first if work would be lost.

use std::path::Path;

use egui::{Ui, ViewportCommand};
use jumpline_level::edit::Document;

use super::LevelFiles;
use super::dialog::{Dialog, Flow, file_list};
use super::goal::Goal;
use crate::widgets;
use crate::workspace::{TabId, Workspace};

impl LevelFiles {
    /// Reaches `goal` at once if that loses nothing, and otherwise asks.
    pub(super) fn guard(&mut self, workspace: &mut Workspace, goal: Goal) {
        self.in_turn(workspace, move |files, workspace| {
            if goal.at_stake(workspace).is_empty() {
                files.reach(workspace, goal);
            } else {
                files.ask(workspace, UnsavedDialog { goal });
            }
        });
    }

    pub(super) fn guard_window(&mut self, workspace: &mut Workspace) {
        if !self.quitting
            && workspace
                .ctx()
                .input(|input| input.viewport().close_requested())
        {
            self.guard(workspace, Goal::Quit);
            if !self.quitting {
                workspace
                    .ctx()
                    .send_viewport_cmd(ViewportCommand::CancelClose);
            }
        }
    }

    /// Does what is left of `goal` once its files are saved or given up.
    pub(super) fn reach(&mut self, workspace: &mut Workspace, goal: Goal) {
        match goal {
            Goal::Save(_) | Goal::SaveAll | Goal::SaveFiles(_) => workspace.ctx().request_repaint(),
            Goal::Close(id) => self.close(workspace, id),
            Goal::Quit => {
                self.quitting = true;
                workspace.ctx().send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    /// Closes a tab, with the documents that no other tab uses.
    fn close(&mut self, workspace: &mut Workspace, id: TabId) {
        let paths = workspace.documents().iter().map(Document::path);
        let own = Vec::from_iter(
            paths
                .filter(|path| Goal::Close(id).concerns(path, workspace))
                .map(Path::to_owned),
        );
        workspace.close(id);
        workspace.change_documents(|documents| own.iter().for_each(|path| documents.close(path)));
    }
}

struct UnsavedDialog {
    goal: Goal,
}

impl Dialog for UnsavedDialog {
    fn title(&self) -> &'static str {
        "Save your changes?"
    }

    fn show(&mut self, files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) -> Flow {
        ui.label("Changes to these files will be lost unless you save them.");
        file_list(ui, &self.goal.at_stake(workspace));
        let goal = self.goal.clone();
        match widgets::dialog_buttons(ui, &["Save", "Don't Save", "Cancel"]) {
            Some(0) => files.save(workspace, goal),
            Some(1) => files.in_turn(workspace, move |files, workspace| {
                workspace.take_back_writes_after(&goal.at_stake(workspace));
                files.reach(workspace, goal);
            }),
            Some(_) => {}
            None => return Flow::Stay,
        }
        Flow::Close
    }
}
