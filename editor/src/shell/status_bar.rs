//! The status bar: the current tool's hint, the pointer's place, and the count of problems.

use egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, TextStyle, Ui};

use crate::feature::Parts;
use crate::theme;
use crate::workspace::Workspace;

const PLAYING: &str = "Arrows or WASD move  ·  Space jumps  ·  The mouse still edits";

pub(crate) fn status_bar(ui: &mut Ui, parts: &mut Parts, workspace: &mut Workspace) {
    let frame = Frame::new()
        .fill(theme::BACKDROP)
        .inner_margin(Margin::symmetric(10, 2));
    Panel::bottom("status bar")
        .frame(frame)
        .exact_size(27.0)
        .show(ui, |ui| {
            ui.style_mut().override_text_style = Some(TextStyle::Small);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 12.0;
                if workspace.tab().is_some() {
                    parts.features.shell.problems.summary(workspace, ui);
                    pointer_place(ui, workspace);
                }
                for feature in parts.features.all_mut().rev() {
                    feature.status(workspace, ui);
                }
                if workspace.tab().is_some() {
                    let (mode, hint) = match parts.features.playtest.is_playing() {
                        true => ("Playing", PLAYING),
                        false => (
                            workspace.tool(),
                            parts.toolbox.current().hint(&parts.features, workspace),
                        ),
                    };
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.spacing_mut().item_spacing.x = 8.0;
                        ui.label(RichText::new(format!("{mode}:")).color(theme::ACCENT));
                        ui.add(Label::new(RichText::new(hint).weak()).truncate());
                    });
                }
            });
        });
}

fn pointer_place(ui: &mut Ui, workspace: &Workspace) {
    if let (Some(point), Some(level)) = (workspace.pointer(), workspace.level()) {
        let [x, y] = point.map(|value| value.floor() as i64);
        let [column, row] =
            [0, 1].map(|axis| (point[axis] / level.tile_size()[axis]).floor() as i64);
        ui.weak(format!("{x}, {y} px  ·  tile {column}, {row}"));
    }
}
