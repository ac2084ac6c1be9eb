//! Painting cells.

use super::LayerRef;
use crate::document::limits::{MAX_CELLS, MAX_SIDE, exceeded};
use crate::document::tiles::data;
use crate::document::xml::Fault;
use crate::document::{CellRect, Gid, LayerKind, Map};

/// Where the cells of an infinite map may be.
pub(super) const REACH: CellRect = CellRect {
    x: -(MAX_SIDE as i32),
    y: -(MAX_SIDE as i32),
    width: 2 * MAX_SIDE,
    height: 2 * MAX_SIDE,
};

pub(super) fn paint(
    map: &mut Map,
    layer: &LayerRef,
    cells: impl Iterator<Item = ([i32; 2], Gid)>,
) -> Result<(), Fault> {
    let layer = map.existing_layer(layer.find_preferring(map, |layer| layer.tiles().is_some())?)?;
    let LayerKind::Tiles(old) = &layer.kind else {
        return Err(format!("the layer {:?} is not a tile layer", layer.name).into());
    };
    let infinite = map.header().infinite;
    let area = if infinite {
        REACH
    } else {
        CellRect::new([0, 0], [old.width, old.height])
    };
    let (mut tiles, mut checked) = (old.clone(), Gid::EMPTY);
    for (cell @ [x, y], gid) in cells {
        if !area.contains(cell) {
            return Err(match infinite {
                true => exceeded(&format!("the distance to cell {x},{y}"), MAX_SIDE),
                false => format!(
                    "cell {x},{y} is outside the layer {:?}, which is {}x{}",
                    layer.name, old.width, old.height
                ),
            }
            .into());
        } else if tiles.grid.chunk_count() as u64 * data::CELLS_IN_CHUNK > MAX_CELLS {
            return Err(exceeded("the number of cells", MAX_CELLS).into());
        } else if gid != checked {
            check_gid(map, gid)?;
            checked = gid;
        }
        tiles.grid.set(cell, gid);
    }
    match tiles.grid.is_same(&old.grid) {
        true => Ok(()),
        false => map.set_tile_layer(layer.key, tiles),
    }
}

pub(super) fn fill(map: &mut Map, layer: &LayerRef, area: CellRect, gid: Gid) -> Result<(), Fault> {
    if data::finite_cost([area.width, area.height]) > MAX_CELLS {
        return Err(exceeded("the number of cells", MAX_CELLS).into());
    }
    let rows = if area.width == 0 {
        CellRect::default()
    } else {
        area
    };
    paint(map, layer, rows.cells().map(|cell| (cell, gid)))
}

/// Refuses a gid that would keep Tiled from opening the map.
pub(super) fn check_gid(map: &Map, gid: Gid) -> Result<(), Fault> {
    match gid.is_empty() || map.tileset_index(gid).is_some() {
        true => Ok(()),
        false => Err(format!("gid {} is in none of the map's tilesets", gid.number()).into()),
    }
}
