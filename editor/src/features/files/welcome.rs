//! The ways to begin, shown while no level is open.

use egui::Ui;

use super::{LevelFiles, name_of, recent};
use crate::ids::ActionId;
use crate::theme::Icon;
use crate::widgets;
use crate::workspace::Workspace;

const MOST_RECENT: usize = 6;

pub(super) fn show(files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) {
    let starts = [
        (ActionId::NEW_GAME, "from a template that already plays"),
        (ActionId::OPEN_SAMPLE_GAME, "a finished game to take apart"),
        (
            ActionId::IMPORT_GAME,
            "a project from LDtk, or maps from Tiled",
        ),
        (ActionId::NEW_LEVEL, "a single map"),
        (ActionId::OPEN, "a level or a game"),
    ];
    widgets::section(ui, "Start", |ui| {
        for (action, remark) in starts {
            if widgets::remarked_row(ui, action.icon, action.label, remark).clicked() {
                workspace.invoke(action);
            }
        }
    });
    if !files.recent.paths.is_empty() {
        widgets::section(ui, "Recent", |ui| {
            for path in files.recent.paths.iter().take(MOST_RECENT) {
                let row = widgets::remarked_row(
                    ui,
                    Icon::File,
                    &name_of(path),
                    &recent::whereabouts(path),
                );
                if row.on_hover_text(path.display().to_string()).clicked() {
                    workspace.request_open(path);
                }
            }
        });
    }
    ui.add_space(12.0);
    ui.vertical_centered(|ui| {
        widgets::note(
            ui,
            "You can also drop a level or a game's folder on this window.",
        )
    });
}
