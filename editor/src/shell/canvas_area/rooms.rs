//! The current room of a world, among the others.

use egui::{Rect, StrokeKind};
use jumpline_game::draw::Moment;

use crate::camera::Camera;
use crate::canvas::Canvas;
use crate::registry::FeatureSet;
use crate::theme;
use crate::workspace::Workspace;

pub(super) fn paint(
    canvas: &mut Canvas<'_>,
    moment: &Moment,
    features: &mut FeatureSet,
    workspace: &Workspace,
) {
    let Some(tab) = workspace.tab() else { return };
    canvas.painter.rect_filled(canvas.rect, 0, theme::VOID);
    for feature in features.all_mut() {
        feature.underlay(workspace, canvas);
    }
    if !tab.has_map() {
        return;
    }
    let (level, window) = (tab.level(), canvas.screen_rect(tab.level().bounds()));
    canvas.paint_level(window, level, moment);
    // A player who is crossing an edge is in both rooms. Only the part beyond it is left to paint.
    let (Camera { center, zoom }, all) = (canvas.camera, canvas.rect);
    let beyond = [
        all.with_max_x(window.left()),
        all.with_min_x(window.right()),
        Rect::from_x_y_ranges(window.x_range(), all.top()..=window.top()),
        Rect::from_x_y_ranges(window.x_range(), window.bottom()..=all.bottom()),
    ];
    for side in beyond.into_iter().filter(Rect::is_positive) {
        let painter = canvas.painter.with_clip_rect(side);
        (canvas.view).paint_player(&painter, all, center, zoom, moment);
    }
    // The art stops at the room's edge, and what lies beyond it must not be lost from sight.
    if !canvas.playing && !canvas.shows_specks(level) {
        let is_inside = |rect: Rect| window.expand(1.0).contains_rect(rect);
        for object in level.objects_in(canvas.visible()) {
            let rect = canvas.screen_rect(object.bounds);
            if !is_inside(rect) {
                let stroke = (1.0, theme::role_color(object.role).gamma_multiply(0.7));
                canvas
                    .painter
                    .rect_stroke(rect, 0, stroke, StrokeKind::Inside);
            }
        }
    }
}
