//! The Wire tool: a drag connects two objects, and a click on a wire cuts it.

use egui::{Key, Modifiers, Stroke};
use jumpline_level::document::ObjectKey;
use jumpline_level::level::{Bounds, Mode, Outline, ResolvedObject};

use super::connect::{self, Connection};
use super::overlay::{self, Drawn};
use super::{Wires, cut};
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
    /// The object that a wire is being dragged from.
    from: Option<ObjectKey>,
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
        let (level, to) = (tab.level(), object_at(tab, at, zoom)?);
        let from = level.object(self.from.filter(|&key| key != to.key)?)?;
        Some(connect::plan(level, &wires.wiring, from, to))
    }
}

impl Tool<Wires> for WireTool {
    fn hint(&self, _: &Wires, _: &Workspace) -> &'static str {
        match self.from {
            Some(_) => "Let go on the object that it should change, or lead to. Esc cancels.",
            None => {
                "Drag from a switch to a gate, or from a door to where it leads. Click a wire to cut it."
            }
        }
    }

    fn press(&mut self, _: &mut Wires, workspace: &mut Workspace, pointer: &Pointer) {
        let from = (workspace.tab()).and_then(|tab| object_at(tab, pointer.at, pointer.zoom));
        self.from = from.map(|object| object.key);
    }

    fn release(&mut self, wires: &mut Wires, workspace: &mut Workspace, pointer: &Pointer) {
        let (Some(tab), &Pointer { at, zoom, .. }) = (workspace.tab(), pointer) else {
            return;
        };
        wires.wiring.follow(tab.level());
        let (label, planned) = if pointer.moved {
            let connection = self.connection(wires, tab, at, zoom);
            ("Add wire", connection.map(|it| it.map(|it| it.edits)))
        } else {
            let cut = |it: &Drawn| cut::plan(tab.level(), &wires.wiring, &it.wire);
            ("Cut wire", wire_at(wires, at, zoom).map(cut))
        };
        match (planned, self.from.take()) {
            (Some(Ok(edits)), _) => _ = workspace.edit_map(label, edits),
            (Some(Err(reason)), _) => workspace.notices.warn(reason),
            (None, from) if !pointer.moved => workspace.select(from),
            (None, _) => workspace.notices.info(
                "A wire runs from one object to another. Painted tiles get their flags in the Tile panel.",
            ),
        }
    }

    fn cancel(&mut self, _: &mut Wires, _: &mut Workspace) -> bool {
        self.from.take().is_some()
    }

    fn overlay(&mut self, wires: &Wires, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        let (Some(tab), Some(at), zoom) = (workspace.tab(), canvas.pointer, canvas.camera.zoom)
        else {
            return;
        };
        let shown =
            |object: &ResolvedObject| object.bounds.translated(tab.displacement(object.key));
        let above = canvas.to_screen(at) - egui::vec2(0.0, 14.0);
        if let Some(from) = self.from.and_then(|key| tab.level().object(key)) {
            let line = overlay::curve([shown(from).center(), at].map(|end| canvas.to_screen(end)));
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
        if let Some(object) = object_at(tab, at, zoom) {
            let frame = Outline::Rect(shown(object).expanded(2.0 / zoom));
            canvas.outline(&frame, Stroke::new(1.5, theme::ACCENT));
        }
    }
}
