//! All the tools, and the gesture that the current one is in.

use std::marker::PhantomData;

use egui::{CursorIcon, Ui};
use jumpline_level::world::RoomId;

use super::FeatureSet;
use crate::canvas::{Canvas, Pointer};
use crate::geometry::{difference, sum};
use crate::ids::ToolId;
use crate::tool::{Command, Tool, ToolInfo};
use crate::workspace::{Tab, Workspace};

/// How far past the current room, in points, a press still belongs to it.
const EDGE_REACH: f64 = 4.0;

#[derive(Default)]
pub(crate) struct Toolbox {
    tools: Vec<(ToolInfo, Box<dyn Tool<FeatureSet>>)>,
    current: usize,
    /// The tool that stands in for the current one, while a feature's handle is dragged.
    stand_in: Option<usize>,
    /// The pointer as the tool last saw it, from a press until its release or cancellation.
    held: Option<Pointer>,
}

impl Toolbox {
    pub(crate) fn add<F: 'static>(&mut self, info: ToolInfo, tool: impl Tool<F> + 'static) {
        let end_of_group = self
            .tools
            .partition_point(|(other, _)| other.group <= info.group);
        self.tools
            .insert(end_of_group, (info, Box::new(Bound(tool, PhantomData))));
    }

    /// Every tool, group by group.
    pub(crate) fn infos(&self) -> impl Iterator<Item = &ToolInfo> {
        self.tools.iter().map(|(info, _)| info)
    }

    pub(crate) fn current(&mut self) -> &mut dyn Tool<FeatureSet> {
        self.tools[self.stand_in.unwrap_or(self.current)].1.as_mut()
    }

    pub(crate) fn held(&self) -> Option<Pointer> {
        self.held
    }

    /// Catches up with the workspace: another tool may have been chosen, or a gesture cut short.
    pub(crate) fn follow(&mut self, features: &mut FeatureSet, workspace: &mut Workspace) {
        let chosen = self
            .infos()
            .position(|info| info.id == workspace.tool() && (info.available)(workspace));
        let chosen = chosen.unwrap_or(0);
        if workspace.take_interruption() || chosen != self.current {
            self.current().cancel(features, workspace);
            self.stand_in = None;
            if self.held.take().is_some() {
                workspace.commit();
            }
            let [from, to] = [self.current, chosen].map(|index| self.tools[index].0.group);
            // Props are placed and adjusted by turns, so their palette stays.
            let is_adjusting = [self.current, chosen].map(|index| self.tools[index].0.id)
                == [ToolId::PLACE_TILES, ToolId::SELECT];
            if let Some(palette) = to.palette().filter(|_| from != to && !is_adjusting) {
                workspace.layout.bring_forward(palette);
            }
            self.current = chosen;
        }
        workspace.choose_tool(self.tools[chosen].0.id);
    }

    pub(crate) fn press(
        &mut self,
        features: &mut FeatureSet,
        workspace: &mut Workspace,
        pointer: Pointer,
    ) {
        workspace.commit();
        let handle = (features.all()).find_map(|feature| feature.handle_at(workspace, &pointer));
        self.stand_in = handle.and_then(|tool| self.infos().position(|info| info.id == tool));
        match self.room_to_enter(workspace, &pointer) {
            Some(room) => workspace.enter_room(room),
            None => {
                let origin = |it: &Workspace| it.tab().map(Tab::origin).unwrap_or_default();
                let before = origin(workspace);
                self.current().press(features, workspace, &pointer);
                // The tool may have entered another room.
                let at = sum(pointer.at, difference(before, origin(workspace)));
                self.held = Some(Pointer {
                    at,
                    origin: at,
                    ..pointer
                });
            }
        }
    }

    /// The room that a press would make current, in place of going to the tool.
    pub(crate) fn room_to_enter(
        &mut self,
        workspace: &Workspace,
        pointer: &Pointer,
    ) -> Option<RoomId> {
        let tab = workspace
            .tab()
            .filter(|_| self.stand_in.is_none() && !self.current().spans_rooms())?;
        // The grips of what is selected, and the room's own edge, stay within reach.
        let reach = EDGE_REACH / pointer.zoom;
        let is_on_selection = workspace.tool() == ToolId::SELECT
            && (tab.selection_bounds())
                .is_some_and(|it| it.expanded(2.0 * reach).contains(pointer.at));
        let room = tab
            .neighbour_at(pointer.at, reach)
            .filter(|_| !is_on_selection)?;
        Some(room.id)
    }

    pub(crate) fn drag(
        &mut self,
        features: &mut FeatureSet,
        workspace: &mut Workspace,
        pointer: Pointer,
    ) {
        if self.held.is_some_and(|last| last != pointer) {
            self.held = Some(pointer);
            self.current().drag(features, workspace, &pointer);
        }
    }

    pub(crate) fn release(&mut self, features: &mut FeatureSet, workspace: &mut Workspace) {
        if let Some(pointer) = self.held.take() {
            self.current().release(features, workspace, &pointer);
            self.stand_in = None;
            workspace.let_go();
        }
    }

    /// Drops whatever is in progress, and its effects. Gives true if there was something.
    pub(crate) fn cancel(&mut self, features: &mut FeatureSet, workspace: &mut Workspace) -> bool {
        if self.held.is_none() {
            // A drag that has been let go is past cancelling.
            workspace.catch_up();
        }
        let in_gesture = self.held.take().is_some() || workspace.in_gesture();
        workspace.cancel();
        let was_busy = self.current().cancel(features, workspace);
        self.stand_in = None;
        was_busy || in_gesture
    }
}

/// A tool, which is handed its own feature out of them all.
struct Bound<T, F>(T, PhantomData<F>);

impl<T: Tool<F>, F: 'static> Tool<FeatureSet> for Bound<T, F> {
    fn hint(&self, features: &FeatureSet, workspace: &Workspace) -> &'static str {
        self.0.hint(features.get(), workspace)
    }

    fn press(&mut self, features: &mut FeatureSet, workspace: &mut Workspace, pointer: &Pointer) {
        self.0.press(features.get_mut(), workspace, pointer);
    }

    fn drag(&mut self, features: &mut FeatureSet, workspace: &mut Workspace, pointer: &Pointer) {
        self.0.drag(features.get_mut(), workspace, pointer);
    }

    fn release(&mut self, features: &mut FeatureSet, workspace: &mut Workspace, pointer: &Pointer) {
        self.0.release(features.get_mut(), workspace, pointer);
    }

    fn cancel(&mut self, features: &mut FeatureSet, workspace: &mut Workspace) -> bool {
        self.0.cancel(features.get_mut(), workspace)
    }

    fn command(
        &mut self,
        features: &mut FeatureSet,
        workspace: &mut Workspace,
        command: Command,
    ) -> bool {
        self.0.command(features.get_mut(), workspace, command)
    }

    fn overlay(&mut self, features: &FeatureSet, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        self.0.overlay(features.get(), workspace, canvas);
    }

    fn options(&mut self, features: &mut FeatureSet, workspace: &mut Workspace, ui: &mut Ui) {
        self.0.options(features.get_mut(), workspace, ui);
    }

    fn cursor(&self) -> CursorIcon {
        self.0.cursor()
    }

    fn spans_rooms(&self) -> bool {
        self.0.spans_rooms()
    }

    fn uses_secondary_button(&self) -> bool {
        self.0.uses_secondary_button()
    }
}
