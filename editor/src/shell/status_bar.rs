//! The status bar: the current tool's hint, the pointer's place, and the count of problems.

use egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, TextStyle, Ui};

use super::Shell;
use crate::geometry::difference;
use crate::names::short_name;
use crate::registry::{Feature, Plugins};
use crate::theme;
use crate::workspace::Workspace;

pub(crate) fn status_bar(ui: &mut Ui, plugins: &mut Plugins, workspace: &mut Workspace) {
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
                    plugins
                        .features
                        .get_mut::<Shell>()
                        .problems
                        .summary(workspace, ui);
                    pointer_place(ui, workspace);
                }
                for feature in plugins.features.all_mut().rev() {
                    feature.status(workspace, ui);
                }
                if workspace.tab().is_some() {
                    let of_feature = plugins.features.all().find_map(Feature::hint);
                    let (mode, hint) = of_feature.unwrap_or_else(|| {
                        let tool = plugins.toolbox.current();
                        (
                            workspace.tool().label,
                            tool.hint(&plugins.features, workspace),
                        )
                    });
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
    if let (Some(point), Some(tab)) = (workspace.pointer(), workspace.tab()) {
        // Positions are a room's own, so they count from whichever room is pointed at.
        let room = tab.neighbour_at(point, 0.0).or(tab.room());
        let level = room.and_then(|it| it.level.as_ref()).unwrap_or(tab.level());
        let point = room.map_or(point, |it| difference(point, tab.offset_of(it.id)));
        let name = room
            .map(|it| format!("{}  ·  ", short_name(&it.path)))
            .unwrap_or_default();
        let [x, y] = point.map(|value| value.floor() as i64);
        let [column, row] =
            [0, 1].map(|axis| (point[axis] / level.tile_size()[axis]).floor() as i64);
        ui.weak(format!("{name}{x}, {y} px  ·  tile {column}, {row}"));
    }
}
