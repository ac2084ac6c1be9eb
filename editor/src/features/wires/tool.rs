//! The Wire tool: a drag connects two things, a click on each of two doors links them, and a
//! click on a wire cuts it. The two may be in any rooms.

use egui::{Key, Modifiers, Stroke};
use jumpline_level::document::{Gid, ObjectKey};
use jumpline_level::level::{Bounds, Mode, Outline, ResolvedLayer, ResolvedObject, Role, User};
use jumpline_level::world::RoomId;

use super::overlay::{self, Drawn};
use super::plan::{self, Plan};
use super::pointing::{REACH, object_at, pointed_object};
use super::{Wires, connect, cut, handle};
use crate::canvas::{Canvas, Pointer};
use crate::geometry::difference;
use crate::ids::ToolId;
use crate::tool::{Tool, ToolGroup, ToolInfo};
use crate::workspace::{Tab, Workspace};
use crate::{Point, theme};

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
    /// The door that was clicked, which waits for a click on another.
    door: Option<End>,
}

/// An object or a cell, and where the canvas shows it, as its room measures that.
#[derive(Clone, Copy)]
struct End {
    room: RoomId,
    user: User,
    bounds: Bounds,
}

impl End {
    fn of(tab: &Tab, object: &ResolvedObject) -> Self {
        Self {
            room: tab.room_id(),
            user: User::Object(object.key),
            bounds: object.bounds.translated(tab.displacement(object.key)),
        }
    }

    /// The object at a point, or else the topmost cell there that is played.
    fn at(tab: &Tab, at: Point, zoom: f64) -> Option<Self> {
        if tab.neighbour_at(at, 0.0).is_some() {
            let (room, object) = pointed_object(tab, at, zoom)?;
            return Some(Self {
                room,
                user: User::Object(object.key),
                bounds: object.bounds,
            });
        }
        let (level, size) = (tab.level(), tab.level().tile_size());
        let mut layers = level.layers().iter().rev().filter(|it| it.visible);
        let cell = |layer: &ResolvedLayer| {
            let offset = crate::geometry::sum(layer.offset, tab.drift(layer.key));
            let [x, y] = [0, 1].map(|axis| ((at[axis] - offset[axis]) / size[axis]).floor());
            let gid = Gid(layer.tiles()?.get(x as i32, y as i32).number());
            let bounds = Bounds::new(x * size[0], y * size[1], size[0], size[1]);
            let is_played = !gid.is_empty() && level.cell_role(layer.key, gid).role.is_tangible();
            is_played.then(|| Self {
                room: tab.room_id(),
                user: User::Cells(layer.key, gid),
                bounds: bounds.translated(offset),
            })
        };
        let object = object_at(tab, at, zoom).map(|object| Self::of(tab, object));
        object.or_else(|| layers.find_map(cell))
    }

    fn on_canvas(self, tab: &Tab) -> Bounds {
        self.bounds.translated(tab.offset_of(self.room))
    }

    fn is_door(self, tab: &Tab) -> bool {
        let object = self
            .object()
            .and_then(|key| tab.level_of(self.room)?.object(key));
        object.is_some_and(connect::is_door)
    }

    fn object(self) -> Option<ObjectKey> {
        match self.user {
            User::Object(key) => Some(key),
            User::Cells(..) => None,
        }
    }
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
    ) -> Option<Result<Plan, String>> {
        let ends = [self.from?, End::at(tab, at, zoom)?].map(|end| (end.room, end.user));
        (ends[0] != ends[1]).then(|| plan::plan(tab, &wires.wiring, ends))
    }

    /// What a click here would do with the door that waits. Ground is no place to arrive in.
    fn link(&self, tab: &Tab, at: Point, zoom: f64) -> Option<Result<Plan, String>> {
        let [from, to] =
            [self.door?, End::at(tab, at, zoom)?].map(|it| Some((it.room, it.object()?)));
        let (from, to) = (from?, to?);
        let is_ground = tab.level_of(to.0)?.object(to.1)?.role == Role::Solid;
        (from != to && !is_ground).then(|| plan::link(tab, [from, to]))
    }
}

impl Tool<Wires> for WireTool {
    fn hint(&self, _: &Wires, _: &Workspace) -> &'static str {
        match (self.from, self.door) {
            (_, Some(_)) => "Click the other door, in any room. Esc cancels.",
            (Some(_), _) => "Let go on the thing that it should change, or lead to. Esc cancels.",
            (None, None) => {
                "Drag from a switch to a gate, or click two doors to link them. Click a wire to cut it."
            }
        }
    }

    fn press(&mut self, wires: &mut Wires, workspace: &mut Workspace, pointer: &Pointer) {
        let &Pointer { mut at, zoom, .. } = pointer;
        if handle::owner_at(workspace, at, zoom).is_none()
            && (self.door.is_some() || wire_at(wires, at, zoom).is_none())
            && let Some(tab) = workspace.tab_mut()
            && let Some(room) = tab.neighbour_at(at, 0.0).map(|room| room.id)
        {
            at = difference(at, tab.offset_of(room));
            tab.enter_room(room);
            wires.drawn.clear();
        }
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
        wires.wiring.follow(tab);
        let (label, planned) = if pointer.moved {
            let connection = self.connection(wires, tab, at, zoom);
            ("Add wire", connection.map(|it| it.map(|it| it.edits)))
        } else if workspace.tool() != ToolId::WIRE {
            // A click on a handle, which a wire may run through.
            self.from = None;
            return;
        } else if let Some(link) = self.link(tab, at, zoom) {
            ("Link doors", Some(link.map(|it| it.edits)))
        } else {
            let cut = |it: &Drawn| cut::plan(tab, &wires.wiring, &it.wire);
            let cut = wire_at(wires, at, zoom)
                .filter(|_| self.door.is_none())
                .map(cut);
            ("Cut wire", cut)
        };
        // A click on nothing may be the way into another room, so the door goes on waiting.
        self.door = match self.from.filter(|it| it.is_door(tab)) {
            _ if pointer.moved || planned.is_some() => None,
            clicked => clicked.or(self.door),
        };
        match (planned, self.from.take()) {
            (Some(Ok(edits)), _) => _ = workspace.edit(label, edits),
            (Some(Err(reason)), _) => workspace.notices.warn(reason),
            (None, from) if !pointer.moved => workspace.select(from.and_then(End::object)),
            (None, _) => workspace
                .notices
                .info("A wire runs from one object or painted tile to another."),
        }
    }

    fn cancel(&mut self, wires: &mut Wires, _: &mut Workspace) -> bool {
        wires.is_dragging = false;
        self.from.take().or(self.door.take()).is_some()
    }

    fn overlay(&mut self, wires: &Wires, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        let (Some(tab), Some(at), zoom) = (workspace.tab(), canvas.pointer, canvas.camera.zoom)
        else {
            return;
        };
        let above = canvas.to_screen(at) - egui::vec2(0.0, 14.0);
        if let Some(from) = self.door.or(self.from) {
            let line =
                overlay::curve([from.on_canvas(tab).center(), at].map(|end| canvas.to_screen(end)));
            overlay::draw_wire(canvas, &line, theme::ACCENT, 1.0);
            let planned =
                (self.link(tab, at, zoom)).or_else(|| self.connection(wires, tab, at, zoom));
            if let Some(connection) = planned {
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
            let frame = Outline::Rect(end.on_canvas(tab).expanded(2.0 / zoom));
            canvas.outline(&frame, Stroke::new(1.5, theme::ACCENT));
        }
    }

    fn spans_rooms(&self) -> bool {
        true
    }
}
