//! Paints terrain, choosing edge and corner tiles from a Wang set.

use egui::Modifiers;
use jumpline_level::document::CellRect;

use super::select;
use crate::canvas::{Canvas, Pointer};
use crate::features::tiles::wang::{self, AROUND, Brush, Dab};
use crate::features::tiles::{TileKit, TileLayer, Tiles, cells};
use crate::tool::{Command, Tool};
use crate::workspace::Workspace;
use crate::{Point, theme};

#[derive(Default)]
pub(super) struct TerrainBrush {
    is_painting: bool,
    /// Where the brush last was.
    last: Option<Point>,
}

/// The brush for the chosen terrain, or for erasing while Alt is held.
fn brush(kit: &TileKit, workspace: &Workspace, modifiers: Modifiers) -> Option<Brush> {
    let slot = kit.level(workspace)?.tilesets().get(kit.tileset)?;
    let set = slot
        .tileset
        .terrains()
        .get(kit.terrain_set)
        .filter(|set| !set.tiles.is_empty())?;
    let terrain = match modifiers.alt {
        true => 0,
        false => kit.terrain.unwrap_or(1),
    };
    (usize::from(terrain) <= set.terrains.len()).then(|| Brush::new(slot, set, terrain))
}

/// The dabs from one point of the map to another, with none left out.
fn dabs(brush: &Brush, target: &TileLayer, ends: [Point; 2], modifiers: Modifiers) -> Vec<Dab> {
    const STEPS_IN_A_CELL: f64 = 4.0;
    let [from, to] = ends.map(|end| {
        target
            .place_of(end)
            .map(|place| (place * STEPS_IN_A_CELL).floor() as i32)
    });
    let places = cells::line(from, to)
        .map(|step| step.map(|step| (f64::from(step) + 0.5) / STEPS_IN_A_CELL));
    let mut dabs: Vec<_> = places
        .map(|place| brush.dab(place, modifiers.command))
        .collect();
    dabs.dedup();
    dabs
}

/// The tileset, the terrain set and the terrain of the tile at `point`.
fn terrain_at(kit: &TileKit, workspace: &Workspace, point: Point) -> Option<(usize, usize, u8)> {
    let (level, target) = (workspace.level()?, TileLayer::find(kit, workspace)?);
    let tile = level.tile(target.get(target.cell_at(point)))?;
    let mut sets = tile.tileset().terrains().iter().enumerate();
    let (set, marks) = sets.find_map(|(index, set)| Some((index, *set.tiles.get(&tile.id())?)))?;
    let tileset = super::tileset_of(level, &tile)?;
    Some((tileset, set, wang::main_terrain(marks)))
}

impl Tool<Tiles> for TerrainBrush {
    fn hint(&self, _tiles: &Tiles, _workspace: &Workspace) -> &'static str {
        "Drag to paint terrain · Alt erases · Ctrl paints whole tiles · Shift+click draws a line · Right-click picks"
    }

    fn press(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, pointer: &Pointer) {
        let kit = tiles.kit_mut(workspace);
        if pointer.secondary {
            if let Some((tileset, set, terrain)) = terrain_at(kit, workspace, pointer.at) {
                (kit.tileset, kit.terrain_set, kit.terrain) = (tileset, set, Some(terrain));
            }
            return;
        }
        if brush(kit, workspace, pointer.modifiers).is_none() {
            return super::ask_for("a tileset that has terrains", workspace);
        }
        self.is_painting = TileLayer::acquire(kit, workspace).is_some();
        if self.is_painting {
            kit.join(workspace);
        }
        self.last = self.last.filter(|_| pointer.modifiers.shift);
        self.drag(tiles, workspace, pointer);
    }

    fn drag(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, pointer: &Pointer) {
        if self.is_painting
            && let Some((kit, target)) = super::aim(tiles, workspace)
            && let Some(brush) = brush(kit, workspace, pointer.modifiers)
        {
            let from = self.last.replace(pointer.at).unwrap_or(pointer.at);
            let dabs = dabs(&brush, &target, [from, pointer.at], pointer.modifiers);
            workspace.extend_map("Paint Terrain", [target.paint(brush.paint(&target, dabs))]);
        }
    }

    fn release(&mut self, _tiles: &mut Tiles, _workspace: &mut Workspace, _pointer: &Pointer) {
        self.is_painting = false;
    }

    fn cancel(&mut self, _tiles: &mut Tiles, _workspace: &mut Workspace) -> bool {
        std::mem::take(self).is_painting
    }

    fn command(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, command: Command) -> bool {
        select::carry_out(command, tiles.kit_mut(workspace), workspace)
    }

    fn overlay(&mut self, tiles: &Tiles, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        let Some(((kit, target), pointer)) = super::aim(tiles, workspace).zip(canvas.pointer)
        else {
            return;
        };
        let Some(brush) = brush(kit, workspace, canvas.modifiers) else {
            return super::frame_pointer(&target, canvas);
        };
        let from = self
            .last
            .filter(|_| canvas.modifiers.shift)
            .unwrap_or(pointer);
        let dabs = dabs(&brush, &target, [from, pointer], canvas.modifiers);
        let tip = dabs.last().copied();
        super::ghost(
            brush.paint(&target, dabs),
            &target,
            kit.level(workspace),
            canvas,
        );
        if let Some(Dab::Side(cell, side)) = tip {
            let [own, beyond] = [cell, cells::add(cell, AROUND[side])];
            let between = target.bounds(CellRect::between(own, beyond)).center();
            canvas.painter.circle(
                canvas.to_screen(between),
                5.0,
                theme::ACCENT,
                (1.5, theme::BACKDROP),
            );
        } else {
            super::frame_pointer(&target, canvas);
        }
    }

    fn uses_secondary_button(&self) -> bool {
        true
    }
}
