//! The Wire tool: a drag connects two things, and a click on a wire cuts it.

use egui::{Key, Modifiers, Stroke};
use jumpline_level::document::{Gid, ObjectKey};
use jumpline_level::level::{Bounds, Mode, Outline, ResolvedLayer, ResolvedObject, User};

use super::connect::{self, Connection};
use super::overlay::{self, Drawn};
use super::{Wires, cut, handle};
use crate::canvas::{Canvas, Pointer};
use crate::geometry::difference;
use crate::ids::ToolId;
use crate::tool::{Tool, ToolGroup, ToolInfo};
use crate::workspace::{Tab, Workspace};
use crate::{Point, theme};

/// How near, in points on the screen, the pointer must be to a wire or a small object.
const REACH: f64 = 6.0;

pub(super) const INFO: ToolInfo = ToolInfo {
    id: ToolId::WIRE,
    key: Some((Modifiers::NONE, Key::W)),
    group: ToolGroup::Measure,
    available: |workspace| (workspace.level()).is_some_and(|it| it.mode() == Mode::Platformer),
};

#[derive(Default)]
pub(super) struct WireTool {
    /// What a wire is being dragged from.
    from: Option<End>,
}

/// An object or a cell, and where the canvas shows it.
#[derive(Clone, Copy)]
struct End {
    user: User,
    bounds: Bounds,
}

impl End {
    fn of(tab: &Tab, object: &ResolvedObject) -> Self {
        Self {
            user: User::Object(object.key),
            bounds: object.bounds.translated(tab.displacement(object.key)),
        }
    }

    /// The object at a point, or else the topmost cell there that is played.
    fn at(tab: &Tab, at: Point, zoom: f64) -> Option<Self> {
        let (level, size) = (tab.level(), tab.level().tile_size());
        let mut layers = level.layers().iter().rev().filter(|it| it.visible);
        let cell = |layer: &ResolvedLayer| {
            let [x, y] = [0, 1].map(|axis| ((at[axis] - layer.offset[axis]) / size[axis]).floor());
            let gid = Gid(layer.tiles()?.get(x as i32, y as i32).number());
            let bounds = Bounds::new(x * size[0], y * size[1], size[0], size[1]);
            let is_played = !gid.is_empty() && level.cell_role(layer.key, gid).role.is_tangible();
            is_played.then(|| Self {
                user: User::Cells(layer.key, gid),
                bounds: bounds.translated(layer.offset),
            })
        };
        let object = object_at(tab, at, zoom).map(|object| Self::of(tab, object));
        object.or_else(|| layers.find_map(cell))
    }

    fn object(self) -> Option<ObjectKey> {
        match self.user {
            User::Object(key) => Some(key),
            User::Cells(..) => None,
        }
    }
}

/// The smallest object at a point, so that a zone hides nothing in it.
pub(super) fn object_at(tab: &Tab, at: Point, zoom: f64) -> Option<&ResolvedObject> {
    let reach = REACH / zoom;
    let is_visible =
        |it: &ResolvedObject| (tab.level().layer(it.layer)).is_some_and(|it| it.visible);
    let is_within = |it: &ResolvedObject, reach| {
        (it.outline).contains(difference(at, tab.displacement(it.key)), reach)
    };
    // A path runs through its mover, which is what is meant.
    let rank = |it: &ResolvedObject| {
        let is_line = matches!(it.outline, Outline::Polyline(_));
        let is_point = matches!(it.outline, Outline::Point(_));
        let area = it.bounds.width() * it.bounds.height();
        (is_line, !is_point && !is_within(it, 0.0), area as u64)
    };
    let near = tab.objects_shown_in(Bounds::between(at, at).expanded(reach));
    near.into_iter()
        .filter(|it| is_visible(it) && is_within(it, reach))
        .min_by_key(|it| rank(it))
}

/// The wire at a point, but for its ends, where a new wire would start.
fn wire_at(wires: &Wires, at: Point, zoom: f64) -> Option<&Drawn> {
    wires.drawn.iter().rev().find(|Drawn { line, .. }| {
        let middle = line[3..line.len() - 3].to_vec();
        Outline::Polyline(middle).contains(at, REACH / zoom)
    })
}

impl WireTool {
    fn connection(
        &self,
        wires: &Wires,
        tab: &Tab,
        at: Point,
        zoom: f64,
    ) -> Option<Result<Connection, String>> {
        let ends = [self.from?.user, End::at(tab, at, zoom)?.user];
        (ends[0] != ends[1]).then(|| connect::plan(tab.level(), &wires.wiring, ends))
    }
}

impl Tool<Wires> for WireTool {
    fn hint(&self, _: &Wires, _: &Workspace) -> &'static str {
        match self.from {
            Some(_) => "Let go on the thing that it should change, or lead to. Esc cancels.",
            None => {
                "Drag from a switch to a gate, or from a door to where it leads. Click a wire to cut it."
            }
        }
    }

    fn press(&mut self, wires: &mut Wires, workspace: &mut Workspace, pointer: &Pointer) {
        let &Pointer { at, zoom, .. } = pointer;
        self.from = workspace.tab().and_then(|tab| {
            let held = handle::owner_at(workspace, at, zoom).map(|it| End::of(tab, it));
            held.or_else(|| End::at(tab, at, zoom))
        });
        wires.is_dragging = self.from.is_some();
    }

    fn release(&mut self, wires: &mut Wires, workspace: &mut Workspace, pointer: &Pointer) {
        wires.is_dragging = false;
        let (Some(tab), &Pointer { at, zoom, .. }) = (workspace.tab(), pointer) else {
            return;
        };
        wires.wiring.follow(tab.level());
        let (label, planned) = if pointer.moved {
            let connection = self.connection(wires, tab, at, zoom);
            ("Add wire", connection.map(|it| it.map(|it| it.edits)))
        } else if workspace.tool() != ToolId::WIRE {
            // A click on a handle, which a wire may run through.
            self.from = None;
            return;
        } else {
            let cut = |it: &Drawn| cut::plan(tab.level(), &wires.wiring, &it.wire);
            ("Cut wire", wire_at(wires, at, zoom).map(cut))
        };
        match (planned, self.from.take()) {
            (Some(Ok(edits)), _) => _ = workspace.edit_map(label, edits),
            (Some(Err(reason)), _) => workspace.notices.warn(reason),
            (None, from) if !pointer.moved => workspace.select(from.and_then(End::object)),
            (None, _) => workspace
                .notices
                .info("A wire runs from one object or painted tile to another."),
        }
    }

    fn cancel(&mut self, wires: &mut Wires, _: &mut Workspace) -> bool {
        wires.is_dragging = false;
        self.from.take().is_some()
    }

    fn overlay(&mut self, wires: &Wires, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        let (Some(tab), Some(at), zoom) = (workspace.tab(), canvas.pointer, canvas.camera.zoom)
        else {
            return;
        };
        let above = canvas.to_screen(at) - egui::vec2(0.0, 14.0);
        if let Some(from) = self.from {
            let line = overlay::curve([from.bounds.center(), at].map(|end| canvas.to_screen(end)));
            overlay::draw_wire(canvas, &line, theme::ACCENT, 1.0);
            if let Some(connection) = self.connection(wires, tab, at, zoom) {
                canvas.tag_above(
                    above,
                    connection.map_or_else(|reason| reason, |it| it.summary),
                );
            }
        } else if let Some(Drawn { wire, line }) = wire_at(wires, at, zoom) {
            canvas.line(line, Stroke::new(3.0, theme::DANGER));
            let name = wire.flag.as_ref().map_or("this link", |flag| flag.name());
            return canvas.tag_above(above, format!("Click to cut {name}"));
        }
        if let Some(end) = End::at(tab, at, zoom) {
            let frame = Outline::Rect(end.bounds.expanded(2.0 / zoom));
            canvas.outline(&frame, Stroke::new(1.5, theme::ACCENT));
        }
    }
}
