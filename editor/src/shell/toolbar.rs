//! The toolbar: the tools, the current one's options, and what features add at the far end.

use egui::scroll_area::ScrollBarVisibility;
use egui::{Align, Frame, Layout, Margin, Panel, ScrollArea, Ui};

use crate::ids::ActionId;
use crate::registry::Plugins;
use crate::theme;
use crate::widgets::action_button;
use crate::workspace::Workspace;

const BUTTON: f32 = 28.0;

pub(crate) fn toolbar(ui: &mut Ui, plugins: &mut Plugins, workspace: &mut Workspace) {
    let frame = Frame::new()
        .fill(theme::PANEL)
        .inner_margin(Margin::symmetric(8, 5));
    Panel::top("toolbar")
        .frame(frame)
        .exact_size(BUTTON + 11.0)
        .show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().interact_size.y = BUTTON;
                ui.spacing_mut().item_spacing.x = 2.0;
                for feature in plugins.features.all_mut().rev() {
                    feature.toolbar(workspace, ui);
                }
                ui.add_space(8.0);
                // In a narrow window the tools scroll, and the play buttons stay.
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ScrollArea::horizontal()
                        .scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden)
                        .show(ui, |ui| tools(ui, plugins, workspace));
                });
            });
        });
}

fn tools(ui: &mut Ui, plugins: &mut Plugins, workspace: &mut Workspace) {
    action_button(ui, workspace, ActionId::UNDO);
    action_button(ui, workspace, ActionId::REDO);
    let offered: Vec<_> = plugins
        .toolbox
        .infos()
        .filter(|tool| (tool.available)(workspace))
        .collect();
    for group in offered.chunk_by(|a, b| a.group == b.group) {
        divider(ui);
        for tool in group {
            action_button(ui, workspace, tool.id.into());
        }
    }
    divider(ui);
    ui.add_space(4.0);
    ui.spacing_mut().interact_size.y = theme::ROW_HEIGHT + 2.0;
    ui.spacing_mut().item_spacing.x = 6.0;
    plugins
        .toolbox
        .current()
        .options(&mut plugins.features, workspace, ui);
}

fn divider(ui: &mut Ui) {
    ui.add(egui::Separator::default().spacing(11.0).shrink(4.0));
}
