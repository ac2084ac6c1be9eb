//! The ways to begin, shown while no level is open.

use egui::{Align2, Response, TextStyle, Ui, vec2};

use super::{LevelFiles, name_of, recent};
use crate::ids::ActionId;
use crate::theme::{self, Icon};
use crate::widgets;
use crate::workspace::Workspace;

const MOST_RECENT: usize = 6;

pub(super) fn show(files: &mut LevelFiles, workspace: &mut Workspace, ui: &mut Ui) {
    let starts = [
        (ActionId::NEW_GAME, "from a template that already plays"),
        (ActionId::OPEN_SAMPLE_GAME, "a finished game to take apart"),
        (ActionId::NEW_LEVEL, "a single map"),
        (ActionId::OPEN, "a level, a game or a map from Tiled"),
    ];
    widgets::section(ui, "Start", |ui| {
        for (action, remark) in starts {
            if entry(ui, action.icon, action.label, remark).clicked() {
                workspace.invoke(action);
            }
        }
    });
    if !files.recent.paths.is_empty() {
        widgets::section(ui, "Recent", |ui| {
            for path in files.recent.paths.iter().take(MOST_RECENT) {
                let row = entry(ui, Icon::File, &name_of(path), &recent::whereabouts(path));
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

/// A row with a dim remark at its right end, where there is room for one.
fn entry(ui: &mut Ui, icon: Icon, text: &str, remark: &str) -> Response {
    const ROOM_IN_CHARACTERS: usize = 60;
    let row = widgets::row(ui, icon, text, false);
    if text.chars().count() + remark.chars().count() <= ROOM_IN_CHARACTERS {
        let font = TextStyle::Small.resolve(ui.style());
        ui.painter().text(
            row.rect.right_center() - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            remark,
            font,
            theme::TEXT_DIM,
        );
    }
    row
}
