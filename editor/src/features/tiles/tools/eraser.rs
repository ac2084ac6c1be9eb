//! Empties cells.

use jumpline_level::document::CellRect;
use jumpline_level::document::Gid;

use super::select;
use crate::canvas::{Canvas, Pointer};
use crate::features::tiles::cells::{self, Cell};
use crate::features::tiles::{TileLayer, Tiles};
use crate::tool::{Command, Tool};
use crate::workspace::Workspace;

const LABEL: &str = "Erase Tiles";

#[derive(Default)]
pub(super) struct Eraser(Option<Rub>);

struct Rub {
    target: TileLayer,
    from: Cell,
    to: Cell,
    is_rectangle: bool,
}

impl Tool<Tiles> for Eraser {
    fn hint(&self, _tiles: &Tiles, _workspace: &Workspace) -> &'static str {
        "Drag to erase tiles · Shift+drag or right-drag erases a rectangle"
    }

    fn press(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, pointer: &Pointer) {
        let kit = tiles.kit_mut(workspace);
        let target =
            TileLayer::find(kit, workspace).and_then(|_| TileLayer::acquire(kit, workspace));
        self.0 = target.map(|target| Rub {
            from: target.cell_at(pointer.at),
            to: target.cell_at(pointer.at),
            is_rectangle: pointer.secondary || pointer.modifiers.shift,
            target,
        });
        self.drag(tiles, workspace, pointer);
    }

    fn drag(&mut self, _tiles: &mut Tiles, workspace: &mut Workspace, pointer: &Pointer) {
        let Some(rub) = &mut self.0 else {
            return;
        };
        let before = std::mem::replace(&mut rub.to, rub.target.cell_at(pointer.at));
        if !rub.is_rectangle {
            let emptied = cells::line(before, rub.to).map(|cell| (cell, Gid::EMPTY));
            workspace.extend_map(LABEL, [rub.target.paint(emptied)]);
        }
    }

    fn release(&mut self, _tiles: &mut Tiles, workspace: &mut Workspace, _pointer: &Pointer) {
        if let Some(rub) = self.0.take().filter(|rub| rub.is_rectangle) {
            workspace.extend_map(
                LABEL,
                [rub.target.clear(CellRect::between(rub.from, rub.to))],
            );
        }
    }

    fn cancel(&mut self, _tiles: &mut Tiles, _workspace: &mut Workspace) -> bool {
        self.0.take().is_some()
    }

    fn command(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, command: Command) -> bool {
        select::carry_out(command, tiles.kit_mut(workspace), workspace)
    }

    fn overlay(&mut self, tiles: &Tiles, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        match (&self.0, super::aim(tiles, workspace)) {
            (Some(rub), _) if rub.is_rectangle => {
                super::measure(CellRect::between(rub.from, rub.to), &rub.target, canvas);
            }
            (_, Some((_, target))) => super::frame_pointer(&target, canvas),
            (_, None) => {}
        }
    }

    fn uses_secondary_button(&self) -> bool {
        true
    }
}
