//! The History panel: every step of the current tab, any of which can be gone back to.

use egui::{ScrollArea, Ui};

use crate::theme::{self, Icon};
use crate::widgets;
use crate::workspace::Workspace;

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let Some(history) = workspace.tab().map(|tab| tab.history()) else {
        return;
    };
    let labels: Vec<_> = ["As opened"].into_iter().chain(history.labels()).collect();
    let mut wanted = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical()
        .auto_shrink(false)
        .stick_to_bottom(true);
    list.show_rows(ui, theme::ROW_HEIGHT, labels.len(), |ui, rows| {
        for position in rows {
            let undone = position > history.position();
            let icon = match position {
                0 => Icon::File,
                _ if undone => Icon::Redo2,
                _ => Icon::Check,
            };
            ui.set_opacity(if undone { 0.5 } else { 1.0 });
            if widgets::row(ui, icon, labels[position], position == history.position()).clicked() {
                wanted = Some(position);
            }
        }
    });
    if let Some(position) = wanted {
        workspace.go_to_step(position);
    }
}
