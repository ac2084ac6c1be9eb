//! The tools that work on objects.

mod carry;
mod companions;
mod outline;
mod place;
mod points;
mod rectangle;
mod resize;
mod rotate;
mod select;

use egui::{Key, Modifiers, Pos2, vec2};
use jumpline_level::level::Bounds;

use super::Objects;
use crate::Point;
use crate::canvas::Canvas;
use crate::geometry::{difference, in_tiles, size_of};
use crate::ids::ToolId;
use crate::registry::Registrar;
use crate::tool::{ToolGroup, ToolInfo};
use crate::workspace::Workspace;
use outline::DrawOutline;

pub(super) fn register(registry: &mut Registrar<'_, Objects>) {
    let info = |id, modifiers, key| ToolInfo {
        id,
        key: Some((modifiers, key)),
        group: ToolGroup::Objects,
        available: |_| true,
    };
    let plain = Modifiers::NONE;
    registry.tool(
        info(ToolId::SELECT, plain, Key::S),
        select::Select::default(),
    );
    registry.tool(
        info(ToolId::RECTANGLE, plain, Key::R),
        rectangle::Rectangle::default(),
    );
    registry.tool(info(ToolId::POLYGON, plain, Key::P), DrawOutline::polygon());
    registry.tool(
        info(ToolId::PATH, Modifiers::SHIFT, Key::P),
        DrawOutline::path(),
    );
    registry.tool(info(ToolId::PLACE, plain, Key::I), place::Place::default());
}

/// Draws everything `offset` away, by moving the camera the other way.
fn displaced(canvas: &mut Canvas<'_>, offset: Point, draw: impl FnOnce(&Canvas<'_>)) {
    let camera = canvas.camera;
    canvas.camera.center = difference(camera.center, offset);
    draw(canvas);
    canvas.camera = camera;
}

/// Shows a box's size in tiles, just below it.
fn tag_size(canvas: &Canvas<'_>, workspace: &Workspace, bounds: Bounds) {
    tag_below(canvas, workspace, bounds, size_of(bounds), " × ");
}

fn tag_below(
    canvas: &Canvas<'_>,
    workspace: &Workspace,
    bounds: Bounds,
    measure: [f64; 2],
    joiner: &str,
) {
    if let Some(level) = workspace.level() {
        let text = in_tiles(measure, level.tile_size(), joiner);
        canvas.tag(below(canvas, bounds), text);
    }
}

/// Where the tag of a box goes.
fn below(canvas: &Canvas<'_>, bounds: Bounds) -> Pos2 {
    let in_view = canvas.screen_rect(bounds).intersect(canvas.rect);
    in_view.center_bottom() + vec2(0.0, 20.0)
}
