//! What the current tool can do with tiles.

use crate::ids::ToolId;
use crate::workspace::Workspace;

/// Whether the current tool is a tile tool.
pub(super) fn is_chosen(workspace: &Workspace) -> bool {
    let others = [
        ToolId::TERRAIN,
        ToolId::ERASER,
        ToolId::SELECT_TILES,
        ToolId::PICK_TILES,
    ];
    uses_stamp(workspace) || others.contains(&workspace.tool())
}

/// Whether the current tool can paint with the stamp.
pub(super) fn uses_stamp(workspace: &Workspace) -> bool {
    takes_either(workspace) || [ToolId::STAMP, ToolId::PLACE_TILES].contains(&workspace.tool())
}

/// Whether the current tool paints with the stamp or the terrain, whichever is in hand.
pub(super) fn takes_either(workspace: &Workspace) -> bool {
    let tools = [
        ToolId::TILE_LINE,
        ToolId::TILE_RECTANGLE,
        ToolId::TILE_ELLIPSE,
        ToolId::FILL,
    ];
    tools.contains(&workspace.tool())
}
