//! The handle beside a selected switch or door, from which a wire can be dragged.

use egui::vec2;
use jumpline_level::level::ResolvedObject;

use super::connect::{is_door, output};
use crate::Point;
use crate::canvas::Canvas;
use crate::geometry::distance;
use crate::ids::ToolId;
use crate::theme::{self, Icon};
use crate::workspace::Workspace;

/// In points on the screen. It stands clear of the grips that resize the object.
const RADIUS: f64 = 8.0;
const GAP: f64 = 20.0;

/// The object that has a handle, and the middle of that.
fn find(workspace: &Workspace, zoom: f64) -> Option<(&ResolvedObject, Point)> {
    let is_offered = workspace.tool() == ToolId::SELECT && !workspace.in_gesture();
    let tab = (workspace.tab()).filter(|tab| is_offered && tab.selection.len() == 1)?;
    let object = (tab.selected().next()).filter(|it| output(it).is_some() || is_door(it))?;
    let bounds = object.bounds.translated(tab.displacement(object.key));
    Some((object, [bounds.max[0] + GAP / zoom, bounds.center()[1]]))
}

/// The object whose handle is at a point.
pub(super) fn owner_at(workspace: &Workspace, at: Point, zoom: f64) -> Option<&ResolvedObject> {
    let (object, middle) = find(workspace, zoom)?;
    (distance(at, middle) * zoom <= RADIUS).then_some(object)
}

pub(super) fn draw(workspace: &Workspace, canvas: &Canvas<'_>) {
    let zoom = canvas.camera.zoom;
    let Some((object, middle)) = find(workspace, zoom) else {
        return;
    };
    let (at, radius) = (canvas.to_screen(middle), RADIUS as f32);
    let color = output(object).map_or(theme::VIOLET, theme::flag_color);
    let is_pointed = (canvas.pointer).is_some_and(|it| owner_at(workspace, it, zoom).is_some());
    let (fill, ink) = match is_pointed {
        true => (color, theme::BACKDROP),
        false => (theme::BACKDROP, color),
    };
    let stalk = [at - vec2(GAP as f32 - 5.0, 0.0), at];
    canvas.painter.line_segment(stalk, (1.5, color));
    canvas.painter.circle(at, radius, fill, (1.5, color));
    theme::paint_icon(canvas.painter, at, Icon::ArrowRight, 11.0, ink);
    if is_pointed {
        canvas.tag_above(at - vec2(0.0, radius + 6.0), "Drag a wire from here");
    }
}
