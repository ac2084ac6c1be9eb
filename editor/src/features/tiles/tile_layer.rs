//! The tile layer that the tools work on.

use jumpline_level::document::{CellRect, Gid, LayerKey, LayerKind, TileGrid};
use jumpline_level::edit::{MapEdit, NewLayer};
use jumpline_level::level::{Bounds, Level, ResolvedLayer, Role};

use super::cells::{self, Cell, REACH};
use super::stamp::Stamp;
use super::{TileKit, layers};
use crate::Point;
use crate::geometry::sum;
use crate::workspace::{Tab, Workspace};

/// A tile layer as it was when this was made.
#[derive(Clone)]
pub(super) struct TileLayer {
    key: LayerKey,
    grid: TileGrid,
    offset: Point,
    tile_size: [f64; 2],
    /// The cells that the layer has.
    pub(super) extent: CellRect,
    /// Those of them that are selected, or all.
    pub(super) paintable: CellRect,
}

impl TileLayer {
    /// The current layer if it has tiles, or else the tile layer that the designer most likely means.
    pub(super) fn find(kit: &TileKit, workspace: &Workspace) -> Option<Self> {
        let tab = workspace.tab()?;
        let level = tab.level();
        let current = tab
            .layer
            .and_then(|key| level.layer(key))
            .filter(|layer| layer.tiles().is_some());
        let likeliest = || {
            let open = level.layers().iter().filter(|it| it.tiles().is_some());
            open.max_by_key(|layer| {
                let is_solid = level.layer_role(layer.key).role == Role::Solid;
                let was_current = Some(layer.key) == kit.layer;
                (layer.visible && !layer.locked, was_current, is_solid)
            })
        };
        Some(Self::of(current.or_else(likeliest)?, level, kit.region)?.shown_in(tab))
    }

    /// The layer where parallax puts it on the canvas.
    pub(super) fn shown_in(self, tab: &Tab) -> Self {
        let offset = sum(self.offset, tab.drift(self.key));
        Self { offset, ..self }
    }

    pub(super) fn of(
        layer: &ResolvedLayer,
        level: &Level,
        region: Option<CellRect>,
    ) -> Option<Self> {
        let LayerKind::Tiles(tiles) = &layer.source().kind else {
            return None;
        };
        let extent = if level.map().header().infinite {
            CellRect::between([-REACH; 2], [REACH; 2])
        } else {
            CellRect::new([0, 0], [tiles.width, tiles.height])
        };
        Some(Self {
            key: layer.key,
            grid: tiles.grid.clone(),
            offset: layer.offset,
            tile_size: level.tile_size(),
            extent,
            paintable: region.map_or(extent, |region| cells::common(extent, region)),
        })
    }

    /// The layer to paint on, made current, and added if the map has none. If it is locked or
    /// hidden, says so and gives nothing.
    pub(super) fn acquire(kit: &mut TileKit, workspace: &mut Workspace) -> Option<Self> {
        kit.prepare_stamp(workspace);
        if Self::find(kit, workspace).is_none() {
            layers::add(workspace, NewLayer::Tiles, None);
        }
        let target = Self::find(kit, workspace).filter(|target| target.is_open(workspace))?;
        workspace.tab_mut()?.layer = Some(target.key);
        Some(target)
    }

    /// Whether it can be painted on. If it is locked or hidden, says so.
    pub(super) fn is_open(&self, workspace: &mut Workspace) -> bool {
        let layer = workspace.level().and_then(|level| level.layer(self.key));
        let Some(layer) = layer.filter(|layer| layer.locked || !layer.visible) else {
            return true;
        };
        let state = if layer.locked { "locked" } else { "hidden" };
        let message = format!("The layer \"{}\" is {state}", layer.source().name);
        workspace.notices.warn(message);
        false
    }

    pub(super) fn key(&self) -> LayerKey {
        self.key
    }

    /// Where a point of the map is, in cells and fractions of one.
    pub(super) fn place_of(&self, point: Point) -> [f64; 2] {
        let reach = f64::from(REACH);
        [0, 1].map(|axis| {
            ((point[axis] - self.offset[axis]) / self.tile_size[axis]).clamp(-reach, reach)
        })
    }

    pub(super) fn cell_at(&self, point: Point) -> Cell {
        self.place_of(point).map(|place| place.floor() as i32)
    }

    pub(super) fn between(&self, a: Point, b: Point) -> CellRect {
        CellRect::between(self.cell_at(a), self.cell_at(b))
    }

    /// The top left of a cell on the map.
    pub(super) fn corner(&self, cell: Cell) -> Point {
        [0, 1].map(|axis| f64::from(cell[axis]) * self.tile_size[axis] + self.offset[axis])
    }

    pub(super) fn bounds(&self, area: CellRect) -> Bounds {
        Bounds::between(
            self.corner([area.x, area.y]),
            self.corner([area.columns().end, area.rows().end]),
        )
    }

    pub(super) fn get(&self, [x, y]: Cell) -> Gid {
        self.grid.get(x, y)
    }

    /// The part of `area` from the first to the last cell of the layer that is not empty.
    pub(super) fn used_part(&self, area: CellRect) -> CellRect {
        cells::common(area, self.grid.bounds().unwrap_or_default())
    }

    pub(super) fn capture(&self, area: CellRect) -> Stamp {
        Stamp::of(area, |cell| self.get(cell))
    }

    /// The cells of `area` that are not empty.
    pub(super) fn used_cells(&self, area: CellRect) -> impl Iterator<Item = Cell> {
        let chunks = self.grid.chunks();
        let near = chunks.filter(move |(at, _)| cells::common(area, at.area()).cell_count() > 0);
        let used = near.flat_map(|(position, chunk)| chunk.cells(position));
        used.map(|(cell, _)| cell)
            .filter(move |cell| area.contains(*cell))
    }

    /// Its cells. Those of an infinite map end where the map's contents do.
    pub(super) fn within(&self, level: &Level) -> CellRect {
        if !level.map().header().infinite {
            return self.extent;
        }
        let contents = level.bounds().expanded(-0.5);
        self.between(contents.min, contents.max)
    }

    /// The edit that puts down these tiles.
    pub(super) fn set(&self, cells: Vec<(Cell, Gid)>) -> MapEdit {
        let layer = self.key.into();
        MapEdit::SetTiles { layer, cells }
    }
}

/// Whether one gesture can take on this many cells. If not, says so.
pub(super) fn is_manageable(count: u64, workspace: &mut Workspace) -> bool {
    let fits = count <= cells::MAX_CELLS;
    if !fits {
        let limit = cells::MAX_CELLS;
        workspace.notices.warn(format!(
            "That is over the limit of {limit} cells at a time; select a smaller area"
        ));
    }
    fits
}
