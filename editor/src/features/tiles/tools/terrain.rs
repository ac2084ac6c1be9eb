//! Paints terrain freehand.

use egui::{Modifiers, Ui};
use jumpline_level::document::CellRect;
use jumpline_level::edit::WangKind;

use super::commands;
use crate::canvas::{Canvas, Pointer};
use crate::features::tiles::brush::{Brush, Ink};
use crate::features::tiles::cells::{self, Cell};
use crate::features::tiles::terrain::{Catalog, Draft, Surface, TerrainId, marks};
use crate::features::tiles::tile_layer::is_manageable;
use crate::features::tiles::{TileKit, TileLayer, Tiles};
use crate::tool::{Command, Tool};
use crate::workspace::Workspace;
use crate::{Point, theme};

/// How finely the smallest brush follows the pointer, in a set of edges and corners.
const STEPS_IN_A_CELL: f64 = 4.0;

#[derive(Default)]
pub(super) struct TerrainBrush {
    is_painting: bool,
    /// Where the brush last was.
    last: Option<Point>,
}

/// The way of the brush from one point of the map to another.
struct Stroke {
    surface: Surface,
    brush: Brush,
    ends: [Point; 2],
    /// The terrain and its kind of set, if single edges and corners are painted, and not cells.
    fine: Option<(TerrainId, WangKind)>,
    is_whole_tiles: bool,
}

impl Stroke {
    fn new(
        tiles: &Tiles,
        workspace: &Workspace,
        ends: [Point; 2],
        modifiers: Modifiers,
    ) -> Option<Self> {
        let (kit, surface) = super::aim(tiles, workspace)?;
        let brush = kit.brush(workspace, modifiers)?;
        let Ink::Terrain(terrain) = brush.ink else {
            return None;
        };
        let catalog = Catalog::new(&surface.level, terrain.set);
        let set = catalog.set(terrain.set)?;
        Some(Self {
            fine: (!set.joins_cells && brush.size.0 == 1).then_some((terrain, set.kind)),
            is_whole_tiles: modifiers.command,
            surface,
            brush,
            ends,
        })
    }

    fn cells(&self) -> [Cell; 2] {
        self.ends.map(|end| self.surface.layer.cell_at(end))
    }

    fn cell_count(&self) -> u64 {
        self.brush.stroke_cells(self.cells())
    }

    /// Each edge or corner that it passes, with none left out.
    fn sides(&self, kind: WangKind) -> impl Iterator<Item = (Cell, usize)> {
        let [from, to] = self.ends.map(|end| {
            let place = self.surface.layer.place_of(end);
            place.map(|at| (at * STEPS_IN_A_CELL).floor() as i32)
        });
        cells::line(from, to).map(move |step| {
            let place = step.map(|step| (f64::from(step) + 0.5) / STEPS_IN_A_CELL);
            let side = marks::nearest_side(kind, place.map(|at| at.rem_euclid(1.0)));
            (place.map(|at| at.floor() as i32), side)
        })
    }

    fn paint(&self, draft: &mut Draft<'_>) {
        let Some((terrain, kind)) = self.fine else {
            return self.brush.stroke(draft, self.cells());
        };
        for (cell, nearest) in self.sides(kind) {
            let sides = marks::sides(kind).filter(|side| self.is_whole_tiles || *side == nearest);
            sides.for_each(|side| draft.dab(terrain, cell, side));
        }
    }

    fn draw_tip(&self, canvas: &Canvas<'_>) {
        let (layer, fine) = (
            &self.surface.layer,
            self.fine.filter(|_| !self.is_whole_tiles),
        );
        let Some((cell, side)) = fine.and_then(|(_, kind)| self.sides(kind).last()) else {
            return super::frame(self.brush.footprint(self.cells()[1]), layer, canvas);
        };
        let between = layer.bounds(CellRect::between(cell, marks::beyond(cell, side)));
        let middle = canvas.to_screen(between.center());
        (canvas.painter).circle(middle, 5.0, theme::ACCENT, (1.5, theme::BACKDROP));
    }
}

/// Takes up the terrain of the tile at `point`. Gives false if it has none.
pub(super) fn pick(kit: &mut TileKit, workspace: &Workspace, point: Point) -> bool {
    let found = workspace.level().zip(TileLayer::find(kit, workspace));
    let terrain = found.and_then(|(level, layer)| {
        Catalog::new(level, kit.set_id()).terrain_of(layer.get(layer.cell_at(point)))
    });
    terrain.map(|terrain| kit.take_terrain(terrain)).is_some()
}

impl Tool<Tiles> for TerrainBrush {
    fn hint(&self, tiles: &Tiles, workspace: &Workspace) -> &'static str {
        match tiles
            .kit(workspace)
            .is_some_and(|kit| kit.paints_terrain(workspace))
        {
            true => {
                "Drag to paint terrain · + and - size the brush · Alt erases · Shift+click draws a line · L, U and F paint it too"
            }
            false => "Choose a terrain in the Tilesets panel, or make one with New Terrain",
        }
    }

    fn press(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, pointer: &Pointer) {
        let kit = tiles.kit_mut(workspace);
        if pointer.secondary {
            pick(kit, workspace, pointer.at);
            return;
        } else if !kit.paints_terrain(workspace) {
            return super::ask_for("or make a terrain", workspace);
        }
        self.is_painting = TileLayer::acquire(kit, workspace).is_some();
        if self.is_painting {
            kit.join(workspace);
        }
        self.last = self.last.filter(|_| pointer.modifiers.shift);
        self.drag(tiles, workspace, pointer);
    }

    fn drag(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, pointer: &Pointer) {
        if !self.is_painting {
            return;
        }
        let from = self.last.replace(pointer.at).unwrap_or(pointer.at);
        if let Some(stroke) = Stroke::new(tiles, workspace, [from, pointer.at], pointer.modifiers)
            && is_manageable(stroke.cell_count(), workspace)
        {
            workspace.extend(
                stroke.brush.label(),
                stroke.surface.edits(|draft| stroke.paint(draft)),
            );
        }
    }

    fn release(&mut self, _tiles: &mut Tiles, _workspace: &mut Workspace, _pointer: &Pointer) {
        self.is_painting = false;
    }

    fn cancel(&mut self, _tiles: &mut Tiles, _workspace: &mut Workspace) -> bool {
        std::mem::take(self).is_painting
    }

    fn command(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, command: Command) -> bool {
        commands::carry_out(command, tiles.kit_mut(workspace), workspace)
    }

    fn overlay(&mut self, tiles: &Tiles, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        let Some(pointer) = canvas.pointer else {
            return;
        };
        let from = self.last.filter(|_| canvas.modifiers.shift);
        let ends = [from.unwrap_or(pointer), pointer];
        if let Some(stroke) = Stroke::new(tiles, workspace, ends, canvas.modifiers) {
            // In mid-stroke, the tiles under the brush are there already.
            if !self.is_painting {
                let paint = |draft: &mut Draft<'_>| stroke.paint(draft);
                super::ghost(&stroke.surface, stroke.cell_count(), canvas, paint);
            }
            stroke.draw_tip(canvas);
        } else if let Some((_, surface)) = super::aim(tiles, workspace) {
            super::frame_pointer(&surface.layer, canvas);
        }
    }

    fn options(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, ui: &mut Ui) {
        super::options::show(tiles, workspace, ui);
    }

    fn uses_secondary_button(&self) -> bool {
        true
    }
}
