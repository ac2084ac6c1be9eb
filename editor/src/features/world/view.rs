//! Zooming out to the whole world, and into a room.

use jumpline_level::level::Bounds;

use super::{Worlds, picking};
use crate::camera::Camera;
use crate::geometry::{difference, sum};
use crate::ids::ToolId;
use crate::workspace::{Tab, TabId, Workspace};

const SECONDS: f64 = 0.2;

/// The camera on its way, so that the eye can keep its place. Its cameras measure as the world does.
pub(super) struct Glide {
    tab: TabId,
    from: Camera,
    to: Camera,
    /// Where it last put the camera.
    last: Camera,
    since: f64,
}

fn in_world(camera: Camera, tab: &Tab) -> Camera {
    Camera {
        center: sum(camera.center, tab.origin()),
        ..camera
    }
}

impl Glide {
    fn to(area: impl FnOnce(&Tab) -> Bounds, workspace: &Workspace) -> Option<Self> {
        let tab = workspace.tab()?;
        let to = Camera::fitting(area(tab), workspace.layout.canvas.size());
        Some(Self {
            tab: tab.id(),
            from: in_world(tab.camera, tab),
            to: in_world(to, tab),
            last: in_world(tab.camera, tab),
            since: workspace.ctx().input(|input| input.time),
        })
    }

    /// Gives false once it has arrived, or something else has zoomed.
    pub fn advance(&mut self, workspace: &mut Workspace) -> bool {
        let ctx = workspace.ctx().clone();
        let share = ((ctx.input(|input| input.time) - self.since) / SECONDS).min(1.0);
        let is_ours = |tab: &&mut Tab| tab.id() == self.tab && tab.camera.zoom == self.last.zoom;
        let Some(tab) = workspace.tab_mut().filter(is_ours) else {
            return false;
        };
        let eased = share * share * (3.0 - 2.0 * share);
        let between = |from: f64, to: f64| from + (to - from) * eased;
        // The width of the view changes in step with its place, so that nothing swings past.
        self.last = Camera {
            center: [0, 1].map(|axis| between(self.from.center[axis], self.to.center[axis])),
            zoom: between(self.from.zoom.recip(), self.to.zoom.recip()).recip(),
        };
        tab.camera = Camera {
            center: difference(self.last.center, tab.origin()),
            ..self.last
        };
        ctx.request_repaint();
        share < 1.0
    }
}

/// Shows all rooms, with space around them to draw another in, and takes up the Rooms tool.
pub(super) fn show_world(worlds: &mut Worlds, workspace: &mut Workspace) {
    let with_space = |tab: &Tab| {
        let (room, is_alone) = (tab.bounds(), tab.levels().nth(1).is_none());
        let space = match is_alone {
            true => room.width().max(320.0),
            false => room.width().min(room.height()) / 2.0,
        };
        tab.whole_bounds().expanded(space)
    };
    worlds.glide = Glide::to(with_space, workspace);
    workspace.choose_tool(ToolId::ROOMS);
}

/// Fills the canvas with the room at the pointer, or else with the current one.
pub(super) fn go_into_pointed_room(worlds: &mut Worlds, workspace: &mut Workspace) {
    let pointed_at = workspace.tab().zip(workspace.pointer());
    if let Some(room) = pointed_at.and_then(|(tab, at)| picking::pick(tab, at)) {
        workspace.enter_room(room.id);
    }
    go_into_room(worlds, workspace);
}

/// Fills the canvas with the current room and the rims of its neighbours.
pub(super) fn go_into_room(worlds: &mut Worlds, workspace: &mut Workspace) {
    let with_rims = |tab: &Tab| tab.bounds().expanded(tab.level().tile_size()[1]);
    worlds.glide = Glide::to(with_rims, workspace);
    if workspace.tool() == ToolId::ROOMS {
        workspace.choose_tool(ToolId::SELECT);
    }
}
