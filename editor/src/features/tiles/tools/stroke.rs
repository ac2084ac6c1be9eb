//! A stroke of whatever brush is in hand.

use egui::Modifiers;

use crate::features::tiles::Tiles;
use crate::features::tiles::cells::Cell;
use crate::features::tiles::tile_layer::is_manageable;
use crate::workspace::Workspace;

/// Adds a stroke of the current tool's brush to the open gesture.
pub(super) fn extend_stroke(
    tiles: &Tiles,
    workspace: &mut Workspace,
    ends: [Cell; 2],
    modifiers: Modifiers,
) {
    if let Some((kit, surface)) = super::aim(tiles, workspace)
        && let Some(brush) = kit.brush(workspace, modifiers)
        && is_manageable(brush.stroke_cells(ends), workspace)
    {
        workspace.extend(
            brush.label(),
            surface.edits(|draft| brush.stroke(draft, ends)),
        );
    }
}
