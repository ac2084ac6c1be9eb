//! The History panel: every step of the current tab, any of which can be gone back to.

use egui::{Rect, ScrollArea, Ui, vec2};

use crate::theme::{self, Icon};
use crate::widgets;
use crate::workspace::Workspace;

pub(super) fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let Some(tab) = workspace.tab() else { return };
    let history = tab.history();
    // The list follows the current step when that changes, and is otherwise free to scroll.
    let (id, step) = (
        ui.make_persistent_id("step"),
        (tab.id(), history.position()),
    );
    let has_moved = ui.data(|data| data.get_temp(id)) != Some(step);
    ui.data_mut(|data| data.insert_temp(id, step));
    let labels: Vec<_> = ["As opened"].into_iter().chain(history.labels()).collect();
    let mut wanted = None;
    ui.spacing_mut().item_spacing.y = 0.0;
    let list = ScrollArea::vertical().auto_shrink(false).animated(false);
    list.show_rows(ui, theme::ROW_HEIGHT, labels.len(), |ui, rows| {
        if has_moved {
            let down = (history.position() as f32 - rows.start as f32) * theme::ROW_HEIGHT;
            let corner = ui.cursor().min + vec2(0.0, down);
            let row = Rect::from_min_size(corner, vec2(1.0, theme::ROW_HEIGHT));
            ui.scroll_to_rect(row, None);
        }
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
