//! Tools: small state machines that turn the pointer's moves into edits.

use egui::{CursorIcon, Key, Modifiers, Ui};

use crate::canvas::{Canvas, Pointer};
use crate::ids::{PanelId, ToolId};
use crate::workspace::Workspace;

/// A tool of the feature `F`.
///
/// Whatever it previews between a press and a release becomes one undo step, or is dropped by Esc.
pub(crate) trait Tool<F> {
    /// What the pointer and the keys would do now, for the status bar.
    fn hint(&self, feature: &F, workspace: &Workspace) -> &'static str;

    fn press(&mut self, feature: &mut F, workspace: &mut Workspace, pointer: &Pointer);

    /// The pointer, the modifiers or the camera changed while the button was held.
    fn drag(&mut self, _feature: &mut F, _workspace: &mut Workspace, _pointer: &Pointer) {}

    fn release(&mut self, _feature: &mut F, _workspace: &mut Workspace, _pointer: &Pointer) {}

    /// Forgets whatever is in progress. Gives true if there was something.
    fn cancel(&mut self, _feature: &mut F, _workspace: &mut Workspace) -> bool {
        false
    }

    /// Gives true if it carried the command out. Otherwise the selected objects get it.
    fn command(&mut self, _feature: &mut F, _workspace: &mut Workspace, _command: Command) -> bool {
        false
    }

    /// Draws above everything else on the canvas.
    fn overlay(&mut self, _feature: &F, _workspace: &Workspace, _canvas: &mut Canvas<'_>) {}

    /// Shows its settings in the toolbar.
    fn options(&mut self, _feature: &mut F, _workspace: &mut Workspace, _ui: &mut Ui) {}

    fn cursor(&self) -> CursorIcon {
        CursorIcon::Crosshair
    }

    /// Whether a press on another room goes to the tool, instead of making that room current.
    fn spans_rooms(&self) -> bool {
        false
    }

    /// Whether the right button goes to the tool instead of opening the object menu.
    fn uses_secondary_button(&self) -> bool {
        false
    }
}

/// A tool's face.
#[derive(Clone, Copy)]
pub(crate) struct ToolInfo {
    pub(crate) id: ToolId,
    pub(crate) key: Option<(Modifiers, Key)>,
    pub(crate) group: ToolGroup,
    /// Whether the tool is offered for the current level.
    pub(crate) available: fn(&Workspace) -> bool,
}

/// A run of tools in the toolbar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ToolGroup {
    Objects,
    Tiles,
    Measure,
    World,
}

impl ToolGroup {
    /// The panel that holds what these tools draw with.
    pub(crate) fn palette(self) -> Option<PanelId> {
        match self {
            Self::Objects => Some(PanelId::OBJECTS),
            Self::Tiles => Some(PanelId::TILESETS),
            Self::Measure | Self::World => None,
        }
    }
}

/// A key whose meaning depends on the tool. Cut is `Copy` and then `Delete`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Confirm,
    Delete,
    SelectAll,
    Copy,
}
