//! The tool that asks whether the player can get to a point.

use super::Routes;
use crate::canvas::Pointer;
use crate::ids::ToolId;
use crate::tool::{Tool, ToolGroup, ToolInfo};
use crate::workspace::Workspace;

pub(super) const INFO: ToolInfo = ToolInfo {
    id: ToolId::ROUTE_TO_HERE,
    key: None,
    group: ToolGroup::Measure,
    available: is_available,
};

pub(super) struct RouteToHere;

pub(super) fn is_available(workspace: &Workspace) -> bool {
    workspace
        .whole_stage()
        .is_some_and(jumpline_game::search::is_searchable)
}

impl Tool<Routes> for RouteToHere {
    fn hint(&self, routes: &Routes, workspace: &Workspace) -> &'static str {
        match routes.probe(workspace) {
            Some(_) => "Click another point. F8 watches the route, and Esc clears it.",
            None => "Click a point to search for a route to it from the spawn.",
        }
    }

    fn press(&mut self, routes: &mut Routes, workspace: &mut Workspace, pointer: &Pointer) {
        routes.route_to(workspace, pointer.at);
    }

    fn spans_rooms(&self) -> bool {
        true
    }
}
