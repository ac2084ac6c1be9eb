//! All the tools, and the gesture that the current one is in.

use egui::{CursorIcon, Ui};

use super::{Command, Pointer, Tool, ToolInfo};
use crate::canvas::Canvas;
use crate::feature::Lens;
use crate::features::Features;
use crate::workspace::Workspace;

#[derive(Default)]
pub(crate) struct Toolbox {
    tools: Vec<(ToolInfo, Box<dyn Tool<Features>>)>,
    current: usize,
    /// The pointer as the tool last saw it, from a press until its release or cancellation.
    held: Option<Pointer>,
}

impl Toolbox {
    pub(crate) fn add<F: 'static>(
        &mut self,
        info: ToolInfo,
        tool: impl Tool<F> + 'static,
        lens: Lens<F>,
    ) {
        let end_of_group = self
            .tools
            .partition_point(|(other, _)| other.group <= info.group);
        self.tools
            .insert(end_of_group, (info, Box::new(Bound { tool, lens })));
    }

    /// Every tool, group by group.
    pub(crate) fn infos(&self) -> impl Iterator<Item = &ToolInfo> {
        self.tools.iter().map(|(info, _)| info)
    }

    pub(crate) fn current(&mut self) -> &mut dyn Tool<Features> {
        self.tools[self.current].1.as_mut()
    }

    pub(crate) fn held(&self) -> Option<Pointer> {
        self.held
    }

    /// Catches up with the workspace: another tool may have been chosen, or a gesture cut short.
    pub(crate) fn follow(&mut self, features: &mut Features, workspace: &mut Workspace) {
        let chosen = self
            .infos()
            .position(|info| info.name == workspace.tool() && (info.available)(workspace));
        let chosen = chosen.unwrap_or(0);
        if workspace.take_interruption() || chosen != self.current {
            self.current().cancel(features, workspace);
            if self.held.take().is_some() {
                workspace.commit();
            }
            let [from, to] = [self.current, chosen].map(|index| self.tools[index].0.group);
            if let Some(palette) = to
                .palette()
                .filter(|_| from != to && workspace.layout.sides_open)
            {
                workspace.layout.reveal(palette);
            }
            self.current = chosen;
        }
        workspace.choose_tool(self.tools[chosen].0.name);
    }

    pub(crate) fn press(
        &mut self,
        features: &mut Features,
        workspace: &mut Workspace,
        pointer: Pointer,
    ) {
        workspace.commit();
        self.held = Some(pointer);
        self.current().press(features, workspace, &pointer);
    }

    pub(crate) fn drag(
        &mut self,
        features: &mut Features,
        workspace: &mut Workspace,
        pointer: Pointer,
    ) {
        if self.held.is_some_and(|last| last != pointer) {
            self.held = Some(pointer);
            self.current().drag(features, workspace, &pointer);
        }
    }

    pub(crate) fn release(&mut self, features: &mut Features, workspace: &mut Workspace) {
        if let Some(pointer) = self.held.take() {
            self.current().release(features, workspace, &pointer);
            workspace.let_go();
        }
    }

    /// Drops whatever is in progress, and its effects. Gives true if there was something.
    pub(crate) fn cancel(&mut self, features: &mut Features, workspace: &mut Workspace) -> bool {
        if self.held.is_none() {
            // A drag that has been let go is past cancelling.
            workspace.catch_up();
        }
        let in_gesture = self.held.take().is_some() || workspace.in_gesture();
        workspace.cancel();
        self.current().cancel(features, workspace) || in_gesture
    }
}

/// A tool together with the way to its feature.
struct Bound<T, F> {
    tool: T,
    lens: Lens<F>,
}

impl<T: Tool<F>, F> Tool<Features> for Bound<T, F> {
    fn hint(&self, features: &Features, workspace: &Workspace) -> &'static str {
        self.tool.hint((self.lens.get)(features), workspace)
    }

    fn press(&mut self, features: &mut Features, workspace: &mut Workspace, pointer: &Pointer) {
        self.tool
            .press((self.lens.get_mut)(features), workspace, pointer);
    }

    fn drag(&mut self, features: &mut Features, workspace: &mut Workspace, pointer: &Pointer) {
        self.tool
            .drag((self.lens.get_mut)(features), workspace, pointer);
    }

    fn release(&mut self, features: &mut Features, workspace: &mut Workspace, pointer: &Pointer) {
        self.tool
            .release((self.lens.get_mut)(features), workspace, pointer);
    }

    fn cancel(&mut self, features: &mut Features, workspace: &mut Workspace) -> bool {
        self.tool.cancel((self.lens.get_mut)(features), workspace)
    }

    fn command(
        &mut self,
        features: &mut Features,
        workspace: &mut Workspace,
        command: Command,
    ) -> bool {
        self.tool
            .command((self.lens.get_mut)(features), workspace, command)
    }

    fn overlay(&mut self, features: &Features, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        self.tool
            .overlay((self.lens.get)(features), workspace, canvas);
    }

    fn options(&mut self, features: &mut Features, workspace: &mut Workspace, ui: &mut Ui) {
        self.tool
            .options((self.lens.get_mut)(features), workspace, ui);
    }

    fn cursor(&self) -> CursorIcon {
        self.tool.cursor()
    }

    fn uses_secondary_button(&self) -> bool {
        self.tool.uses_secondary_button()
    }
}
