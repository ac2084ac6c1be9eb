//! Wires: which things set and read each flag, and where each `to` leads.

mod cells;
mod choice;
mod connect;
mod cut;
mod handle;
mod ids;
mod overlay;
mod panel;
mod plan;
mod pointing;
mod rename;
mod room_wiring;
mod tool;
mod wiring;

use jumpline_level::edit::{MapEdit, Owner};
use jumpline_level::vocabulary::Definition;

use self::overlay::Drawn;
use self::panel::FlagsPanel;
use self::wiring::Wiring;
use crate::canvas::{Canvas, Pointer};
use crate::ids::{ActionId, PanelId, ToolId};
use crate::registry::{Action, Dock, Feature, Menu, Registrar};
use crate::workspace::Workspace;

#[derive(Default)]
pub(crate) struct Wires {
    wiring: Wiring,
    /// The wires on the canvas, which are the ones that can be cut.
    drawn: Vec<Drawn>,
    is_hidden: bool,
    shows_handle: bool,
    is_dragging: bool,
    panel: FlagsPanel,
}

impl Feature for Wires {
    fn register(registry: &mut Registrar<'_, Self>) {
        registry.declare(ids::DECLARED);
        registry.tool(tool::INFO, tool::WireTool::default());
        registry.panel(PanelId::FLAGS, Dock::Right, panel::show);
        registry.action(
            Action::new(ActionId::SHOW_WIRES, |wires: &mut Self, _| {
                wires.is_hidden ^= true
            })
            .menu(Menu::View, 36)
            .checked(|wires, _| !wires.is_hidden),
        );
    }

    fn overlay(&mut self, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        self.drawn.clear();
        let is_shown = !canvas.playing && (!self.is_hidden || workspace.tool() == ToolId::WIRE);
        if let Some(tab) = workspace.tab().filter(|_| is_shown) {
            self.wiring.follow(tab);
            self.drawn = overlay::draw(canvas, tab, &self.wiring);
        }
        self.shows_handle = is_shown;
        let is_on_handle = |at| handle::owner_at(workspace, at, canvas.camera.zoom).is_some();
        canvas.is_pointer_taken |=
            self.is_dragging || is_shown && canvas.pointer.is_some_and(is_on_handle);
    }

    fn top_overlay(&self, workspace: &Workspace, canvas: &Canvas<'_>) {
        if self.shows_handle {
            handle::draw(workspace, canvas);
        }
    }

    fn handle_at(&self, workspace: &Workspace, pointer: &Pointer) -> Option<ToolId> {
        let owner = handle::owner_at(workspace, pointer.at, pointer.zoom);
        (self.shows_handle && owner.is_some()).then_some(ToolId::WIRE)
    }
}

fn set(owner: impl Into<Owner>, property: &Definition, text: &str) -> MapEdit {
    MapEdit::SetProperty {
        owner: owner.into(),
        property: property.with(text),
    }
}
