//! Empties cells.

use egui::Ui;
use jumpline_level::document::CellRect;

use super::commands::{self, clear};
use super::stroke;
use crate::canvas::{Canvas, Pointer};
use crate::features::tiles::cells::{self, Cell};
use crate::features::tiles::{TileLayer, Tiles};
use crate::tool::{Command, Tool};
use crate::workspace::Workspace;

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
        "Drag to erase tiles · Shift+drag or right-drag erases a rectangle · + and - size the eraser"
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

    fn drag(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, pointer: &Pointer) {
        let Some(rub) = &mut self.0 else {
            return;
        };
        let before = std::mem::replace(&mut rub.to, rub.target.cell_at(pointer.at));
        if !rub.is_rectangle {
            stroke::extend_stroke(tiles, workspace, [before, rub.to], pointer.modifiers);
        }
    }

    fn release(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, _pointer: &Pointer) {
        if let Some(rub) = self.0.take().filter(|rub| rub.is_rectangle) {
            let area = CellRect::between(rub.from, rub.to);
            clear(tiles.kit_mut(workspace), rub.target, area, workspace);
        }
    }

    fn cancel(&mut self, _tiles: &mut Tiles, _workspace: &mut Workspace) -> bool {
        self.0.take().is_some()
    }

    fn command(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, command: Command) -> bool {
        commands::carry_out(command, tiles.kit_mut(workspace), workspace)
    }

    fn overlay(&mut self, tiles: &Tiles, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        if let Some(rub) = self.0.as_ref().filter(|rub| rub.is_rectangle) {
            super::measure(CellRect::between(rub.from, rub.to), &rub.target, canvas);
        } else if let Some(((kit, surface), at)) = super::aim(tiles, workspace).zip(canvas.pointer)
        {
            let area = cells::around(surface.layer.cell_at(at), [kit.brush_size.0; 2]);
            super::frame(area, &surface.layer, canvas);
        }
    }

    fn options(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, ui: &mut Ui) {
        super::options::show(tiles, workspace, ui);
    }

    fn uses_secondary_button(&self) -> bool {
        true
    }
}
