//! What the Edit menu does to cells.

use jumpline_level::document::CellRect;

use crate::features::tiles::tile_layer::is_manageable;
use crate::features::tiles::{TileKit, TileLayer, cells, clipboard};
use crate::tool::Command;
use crate::workspace::Workspace;

/// Select All, Copy and Delete, for every tile tool. Gives false if there are no cells to act on.
pub(super) fn carry_out(command: Command, kit: &mut TileKit, workspace: &mut Workspace) -> bool {
    let Some(target) = TileLayer::find(kit, workspace) else {
        return false;
    };
    match (command, kit.region) {
        (Command::SelectAll, _) => {
            let all = match workspace
                .level()
                .is_some_and(|it| it.map().header().infinite)
            {
                true => target.used_part(target.extent),
                false => target.extent,
            };
            kit.region = Some(all).filter(|all| all.cell_count() > 0);
        }
        (Command::Copy, Some(region)) => {
            if is_manageable(region.cell_count(), workspace)
                && let Some(level) = workspace.level()
            {
                workspace
                    .ctx()
                    .copy_text(clipboard::copy(&target.capture(region), level));
                if let Some(layer) = level
                    .layer(target.key())
                    .filter(|_| level.layers().len() > 1)
                {
                    let name = &layer.source().name;
                    let notice =
                        format!("Copied from \"{name}\" alone. Copy Section takes every layer.");
                    workspace.notices.info(notice);
                }
            }
        }
        (Command::Delete, Some(region)) => {
            if let Some(target) = TileLayer::acquire(kit, workspace) {
                workspace.commit();
                clear(kit, target, region, workspace);
                workspace.let_go();
            }
        }
        _ => return false,
    }
    true
}

/// Makes emptying `area` the effect of the open gesture.
pub(super) fn clear(kit: &TileKit, target: TileLayer, area: CellRect, workspace: &mut Workspace) {
    let area = cells::common(area, target.paintable);
    if let Some(surface) = kit.surface(target, workspace) {
        super::preview(
            workspace,
            "Erase Tiles",
            surface,
            area.cell_count(),
            move |surface, draft| {
                draft.erase(surface.layer.used_cells(area));
            },
        );
    }
}
