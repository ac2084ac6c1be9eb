//! What the window shows while no level is open.

use egui::{
    Align, CentralPanel, Frame, Layout, Pos2, Rect, RichText, ScrollArea, Sense, Shape, Stroke, Ui,
    vec2,
};

use crate::registry::{FeatureSet, Registry};
use crate::theme;
use crate::workspace::Workspace;

const COLUMN: f32 = 420.0;

pub(crate) fn welcome(
    ui: &mut Ui,
    registry: &Registry,
    features: &mut FeatureSet,
    workspace: &mut Workspace,
) {
    CentralPanel::no_frame()
        .frame(Frame::new().fill(theme::PANEL))
        .show(ui, |ui| {
            let above = ((ui.available_height() - 520.0) / 2.0).max(12.0);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.vertical_centered(|ui| {
                    ui.add_space(above);
                    logo(ui);
                    ui.label(RichText::new("Jumpline").size(32.0));
                    ui.weak("The level editor that knows how the player moves");
                    ui.add_space(22.0);
                    ui.allocate_ui_with_layout(
                        vec2(COLUMN, 0.0),
                        Layout::top_down(Align::Min),
                        |ui| {
                            ui.set_width(COLUMN);
                            for show in &registry.welcome {
                                show(features, workspace, ui);
                            }
                        },
                    );
                });
            });
        });
}

/// A jump from one ledge to a higher one.
pub(super) fn logo(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(168.0, 92.0), Sense::hover());
    let at = |x: f32, y: f32| rect.min + vec2(x, y);
    let painter = ui.painter();
    for ledge in [at(0.0, 78.0), at(112.0, 52.0)] {
        painter.rect_filled(
            Rect::from_min_size(ledge, vec2(56.0, 10.0)),
            3,
            theme::SELECTED,
        );
    }
    let along = |t: f32| at(28.0 + 112.0 * t, 74.0 - 26.0 * t - 208.0 * t * (1.0 - t));
    let arc: Vec<Pos2> = (0..=28_u8)
        .map(|step| along(f32::from(step) / 32.0))
        .collect();
    painter.extend(Shape::dashed_line(
        &arc,
        Stroke::new(2.0, theme::ACCENT),
        6.0,
        5.0,
    ));
    painter.rect_filled(
        Rect::from_min_size(at(131.0, 30.0), vec2(17.0, 22.0)),
        3,
        theme::GOOD,
    );
}
