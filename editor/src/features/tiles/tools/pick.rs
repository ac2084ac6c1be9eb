//! Takes a stamp from the map.

use jumpline_level::document::CellRect;

use crate::canvas::{Canvas, Pointer};
use crate::features::tiles::tile_layer::is_manageable;
use crate::features::tiles::{TileKit, TileLayer, Tiles, cells};
use crate::ids::ToolId;
use crate::tool::Tool;
use crate::workspace::Workspace;

/// A drag over the cells to pick up.
pub(super) struct Capture {
    target: TileLayer,
    area: CellRect,
}

impl Capture {
    pub(super) fn begin(kit: &TileKit, workspace: &Workspace, pointer: &Pointer) -> Option<Self> {
        let target = TileLayer::find(kit, workspace)?;
        let area = target.between(pointer.origin, pointer.at);
        Some(Self { target, area })
    }

    pub(super) fn drag(&mut self, pointer: &Pointer) {
        self.area = self.target.between(pointer.origin, pointer.at);
    }

    pub(super) fn draw(&self, canvas: &Canvas<'_>) {
        super::measure(self.area, &self.target, canvas);
    }

    /// Takes the cells from the current layer or, if it has nothing there, from the topmost that has.
    pub(super) fn finish(self, kit: &mut TileKit, workspace: &mut Workspace) {
        let Some(level) = workspace.level().cloned() else {
            return;
        };
        let on_layer = cells::common(self.area, self.target.extent);
        if !is_manageable(on_layer.cell_count(), workspace) {
            return;
        }
        let on_map = self.target.bounds(self.area).expanded(-0.25);
        let shown = level.layers().iter().rev().filter(|layer| layer.visible);
        let layers = std::iter::once(self.target).chain(shown.filter_map(|layer| {
            Some(TileLayer::of(layer, &level, None)?.shown_in(workspace.tab()?))
        }));
        let mut stamps = layers.map(|layer| {
            let area = cells::common(layer.between(on_map.min, on_map.max), layer.extent);
            (layer.key(), layer.capture(area))
        });
        let Some((layer, stamp)) = stamps.find(|(_, stamp)| !stamp.is_empty()) else {
            return;
        };
        let first = stamp.distinct().iter().find_map(|gid| level.tile(*gid));
        let shows = first.and_then(|tile| super::tileset_of(&level, &tile));
        kit.tileset = shows.unwrap_or(kit.tileset);
        (kit.stamp, kit.holds_terrain) = (stamp, false);
        // One tile is picked for its own sake.
        kit.stamp.is_lifted = kit.stamp.gids().len() > 1;
        if let Some(tab) = workspace
            .tab_mut()
            .filter(|_| level.layer(layer).is_some_and(|layer| !layer.locked))
        {
            tab.layer = Some(layer);
        }
    }
}

/// Captures with the left button, for a trackpad, and then hands over to the stamp.
#[derive(Default)]
pub(super) struct PickTiles(Option<Capture>);

impl Tool<Tiles> for PickTiles {
    fn hint(&self, _tiles: &Tiles, _workspace: &Workspace) -> &'static str {
        "Click a tile, or drag over several, to paint with them"
    }

    fn press(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, pointer: &Pointer) {
        self.0 = Capture::begin(tiles.kit_mut(workspace), workspace, pointer);
    }

    fn drag(&mut self, _tiles: &mut Tiles, _workspace: &mut Workspace, pointer: &Pointer) {
        if let Some(capture) = &mut self.0 {
            capture.drag(pointer);
        }
    }

    fn release(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, _pointer: &Pointer) {
        if let Some(capture) = self.0.take() {
            capture.finish(tiles.kit_mut(workspace), workspace);
            workspace.choose_tool(ToolId::STAMP);
        }
    }

    fn cancel(&mut self, _tiles: &mut Tiles, _workspace: &mut Workspace) -> bool {
        self.0.take().is_some()
    }

    fn overlay(&mut self, tiles: &Tiles, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        match (&self.0, super::aim(tiles, workspace)) {
            (Some(capture), _) => capture.draw(canvas),
            (None, Some((_, surface))) => super::frame_pointer(&surface.layer, canvas),
            (None, None) => {}
        }
    }
}
