//! The Rooms tool: draws, picks, moves and resizes rooms.
//!
//! The canvas's coordinates move with the current room, so a drag is measured in the world's.

use egui::{CursorIcon, Key, Modifiers, StrokeKind, Ui, vec2};
use jumpline_level::level::Bounds;
use jumpline_level::world::Room;

use super::grips::{self, Grip};
use super::picking::{pick, pick_below};
use super::snapping::{self, Snapper};
use super::{Worlds, edits, view};
use crate::canvas::{Canvas, Pointer};
use crate::geometry::{difference, size_of, sum, tidy};
use crate::ids::{ActionId, ToolId};
use crate::tool::{Command, Tool, ToolGroup, ToolInfo};
use crate::workspace::{Tab, Workspace};
use crate::{Point, shell, theme, widgets};

pub(super) const INFO: ToolInfo = ToolInfo {
    id: ToolId::ROOMS,
    key: Some((Modifiers::SHIFT, Key::R)),
    group: ToolGroup::World,
    available: |workspace| workspace.world().is_some(),
};

#[derive(Default)]
pub(super) struct RoomsTool {
    drag: Option<Drag>,
    cursor: CursorIcon,
}

struct Drag {
    kind: DragKind,
    /// Where the button went down.
    start: Point,
    /// The box that the room has now, once the pointer has moved.
    area: Option<Bounds>,
}

enum DragKind {
    Draw,
    /// Each has the room as it was at the press.
    Move(Room),
    Resize(Room, Grip),
}

impl Drag {
    /// The box that the room would have with the pointer here.
    fn area_for(&self, workspace: &Workspace, pointer: &Pointer) -> Option<Bounds> {
        let tab = workspace.tab()?;
        let at = sum(pointer.at, tab.origin());
        let by = difference(at, self.start);
        let snapper = |area, own| Snapper::new(workspace, pointer, area, own);
        Some(match &self.kind {
            DragKind::Draw => {
                let snapper = snapper(Bounds::between(self.start, at), None)?;
                let corner = snapper.corner(self.start, tab.origin());
                let far = |axis: usize| {
                    let way = by[axis].signum();
                    corner[axis] + way * snapper.length(axis, corner[axis], at[axis], way)
                };
                Bounds::between(corner, [0, 1].map(far))
            }
            DragKind::Move(room) => {
                let snapper = snapper(room.bounds.translated(by), Some(room.id))?;
                room.bounds.translated(snapper.shift(room.bounds, by))
            }
            DragKind::Resize(room, Grip(sides)) => {
                let Bounds { mut min, mut max } = room.bounds;
                let snapper = snapper(room.bounds.union(Bounds::between(at, at)), Some(room.id))?;
                for axis in 0..2 {
                    let (near, far) = (min[axis], max[axis]);
                    match sides[axis] {
                        -1 => min[axis] = far - snapper.length(axis, far, near + by[axis], -1.0),
                        1 => max[axis] = near + snapper.length(axis, near, far + by[axis], 1.0),
                        _ => {}
                    }
                }
                Bounds { min, max }
            }
        })
    }

    /// What the room would be, in a few words.
    fn caption(&self, tab: &Tab, area: Bounds) -> String {
        let count = |unit: Point| {
            let [across, down] = [0, 1].map(|axis| size_of(area)[axis] / unit[axis]);
            [across, down]
                .map(|count| tidy((count * 10.0).round() / 10.0))
                .join(" × ")
        };
        match self.kind {
            DragKind::Move(_) => format!("{} px", tab.origin().map(tidy).join(", ")),
            _ => {
                let [tiles, screens] = [tab.level().tile_size(), snapping::screen(tab)].map(count);
                format!("{tiles} tiles   ({screens} screens)")
            }
        }
    }
}

impl Tool<Worlds> for RoomsTool {
    fn hint(&self, _: &Worlds, _: &Workspace) -> &'static str {
        match self.drag {
            Some(_) => "Hold Ctrl to snap to tiles alone. Esc cancels.",
            None => {
                "Drag on empty space to draw a room. Drag a room or its edge. Double-click to go in."
            }
        }
    }

    fn press(&mut self, worlds: &mut Worlds, workspace: &mut Workspace, pointer: &Pointer) {
        worlds.glide = None;
        let Some(tab) = workspace.tab_mut() else {
            return;
        };
        let picked = match pointer.modifiers.alt {
            true => pick_below(tab, pointer.at),
            false => pick(tab, pointer.at),
        };
        let grip = Grip::at(tab, pointer.at, pointer.zoom).filter(|_| !pointer.modifiers.alt);
        let kind = match (tab.room().zip(grip), picked) {
            (Some((room, grip)), _) => DragKind::Resize(room.clone(), grip),
            (None, Some(room)) => DragKind::Move(room.clone()),
            (None, None) => DragKind::Draw,
        };
        let start = sum(pointer.at, tab.origin());
        if let DragKind::Move(room) = &kind {
            tab.enter_room(room.id);
        }
        tab.select_map();
        self.drag = Some(Drag {
            kind,
            start,
            area: None,
        });
    }

    fn drag(&mut self, _: &mut Worlds, workspace: &mut Workspace, pointer: &Pointer) {
        let Some(drag) = self.drag.as_mut().filter(|_| pointer.moved) else {
            return;
        };
        let Some(area) = drag.area_for(workspace, pointer) else {
            return;
        };
        if drag.area.replace(area) != Some(area) {
            match &drag.kind {
                DragKind::Draw => {}
                DragKind::Move(room) => {
                    _ = workspace.preview("Move room", edits::placing(workspace, room, area))
                }
                DragKind::Resize(room, _) => {
                    _ = workspace.preview("Resize room", edits::placing(workspace, room, area))
                }
            }
        }
    }

    fn release(&mut self, worlds: &mut Worlds, workspace: &mut Workspace, pointer: &Pointer) {
        match self.drag.take().map(|drag| (drag.kind, drag.area)) {
            Some((DragKind::Draw, Some(area))) => edits::draw(workspace, area),
            Some((DragKind::Move(_), None)) if pointer.double && !pointer.modifiers.alt => {
                view::go_into_room(worlds, workspace);
            }
            _ => {}
        }
    }

    fn cancel(&mut self, _: &mut Worlds, _: &mut Workspace) -> bool {
        self.drag.take().is_some()
    }

    fn command(
        &mut self,
        worlds: &mut Worlds,
        workspace: &mut Workspace,
        command: Command,
    ) -> bool {
        match command {
            Command::Delete => edits::remove(workspace),
            Command::Confirm => view::go_into_room(worlds, workspace),
            Command::Copy | Command::SelectAll => {}
        }
        true
    }

    fn overlay(&mut self, _: &Worlds, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        let Some(tab) = workspace.tab().filter(|_| !canvas.playing) else {
            return;
        };
        grips::draw(canvas, tab);
        let Some(drag) = &self.drag else {
            let grip = (canvas.pointer).and_then(|at| Grip::at(tab, at, canvas.camera.zoom));
            self.cursor = match (grip, canvas.pointer.and_then(|at| pick(tab, at))) {
                (Some(grip), _) => grip.cursor(),
                (None, Some(_)) => CursorIcon::Move,
                (None, None) => CursorIcon::Crosshair,
            };
            return;
        };
        let Some(area) = drag.area else { return };
        let rect = canvas.screen_rect(tab.on_canvas(area));
        if let DragKind::Draw = drag.kind {
            let fill = theme::ACCENT.gamma_multiply(0.15);
            canvas
                .painter
                .rect(rect, 0, fill, (2.0, theme::ACCENT), StrokeKind::Middle);
        }
        let mut caption = drag.caption(tab, area);
        let is_other =
            |room: &&Room| matches!(drag.kind, DragKind::Draw) || room.id != tab.room_id();
        if tab
            .rooms_in(tab.on_canvas(area.expanded(-0.5)))
            .iter()
            .any(is_other)
        {
            caption += "\nIt overlaps another room, so only doors can join the two.";
        }
        canvas.tag_below(rect.center_bottom() + vec2(0.0, 10.0), caption);
    }

    fn options(&mut self, _: &mut Worlds, workspace: &mut Workspace, ui: &mut Ui) {
        ui.checkbox(&mut workspace.preferences.rooms_by_screens, "Whole screens")
            .on_hover_text("Size and place rooms by what the player sees at once");
        for action in shell::ROOM_ACTIONS
            .into_iter()
            .chain([ActionId::ADD_MAP_AS_ROOM])
        {
            widgets::action_button(ui, workspace, action);
        }
    }

    fn cursor(&self) -> CursorIcon {
        self.cursor
    }

    fn spans_rooms(&self) -> bool {
        true
    }
}
