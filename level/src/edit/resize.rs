//! Changing how far a map reaches.

use super::layers::{self, tile_layers};
use super::tiles::REACH;
use super::{objects, parallax};
use crate::document::limits::{MAX_SIDE, exceeded};
use crate::document::xml::{Element, Fault};
use crate::document::{CellRect, LayerKind, Map, TileLayer};

/// Adds cells `before` the map's left and top, and `after` its right and bottom.
pub(super) fn resize(map: &mut Map, before: [i32; 2], after: [i32; 2]) -> Result<(), Fault> {
    if !map.header().is_orthogonal() {
        return Err(format!(
            "the map is {}, and only an orthogonal one can be resized",
            map.header().orientation
        )
        .into());
    } else if before
        .iter()
        .chain(&after)
        .any(|cells| cells.unsigned_abs() > MAX_SIDE)
    {
        return Err(exceeded("the number of cells to add or cut", MAX_SIDE).into());
    } else if [before, after] == [[0; 2]; 2] {
        return Ok(());
    }
    let old = map.header().size();
    let size = [0, 1].map(|axis| old[axis].saturating_add_signed(before[axis] + after[axis]));
    if size.contains(&0) && !map.header().infinite {
        return Err("that would leave the map with no cells".into());
    }
    reshape(map, size, before)?;
    shift_all_but_tiles(map, before)
}

pub(super) fn set_infinite(map: &mut Map, infinite: bool) -> Result<(), Fault> {
    let size = map.header().size();
    let areas = tile_layers(map).filter_map(|(_, tiles)| tiles.grid.bounds());
    let areas = areas.chain([CellRect::new([0, 0], size.map(|side| side.max(1)))]);
    let corners = areas.flat_map(|area| {
        [
            [area.x, area.y],
            [area.columns().end - 1, area.rows().end - 1],
        ]
    });
    let all = CellRect::around(corners).unwrap_or_default();
    let shift = [-all.x, -all.y];
    if shift != [0; 2] && !map.header().is_orthogonal() {
        return Err("only an orthogonal map can be made finite".into());
    }
    map.update_root(|root| {
        root.set("infinite", u8::from(infinite));
        root.set_size([all.width, all.height])
    })?;
    let old = map.clone();
    reshape(map, [all.width, all.height], shift)?;
    for (key, _) in tile_layers(&old) {
        if let LayerKind::Tiles(tiles) = &map.existing_layer(key)?.kind {
            map.set_tile_layer(
                key,
                TileLayer {
                    stored: None,
                    ..tiles.clone()
                },
            )?;
        }
    }
    shift_all_but_tiles(map, shift)
}

/// Gives the map and its tile layers a new size, and moves their cells by `shift`.
fn reshape(map: &mut Map, size @ [width, height]: [u32; 2], shift: [i32; 2]) -> Result<(), Fault> {
    let set_size = |element: &mut Element| element.set_size(size);
    map.update_root(set_size)?;
    let old = map.clone();
    let infinite = old.header().infinite;
    let area = if infinite {
        REACH
    } else {
        CellRect::new([0, 0], size)
    };
    for (key, tiles) in tile_layers(&old) {
        let mut tiles = TileLayer {
            width,
            height,
            ..tiles.clone()
        };
        if !infinite || shift != [0; 2] {
            tiles.grid = tiles.grid.shifted(shift, |cell| area.contains(cell));
            tiles.stored = None;
        }
        map.set_tile_layer(key, tiles)?;
        map.update_layer(key, set_size)?;
    }
    Ok(())
}

fn shift_all_but_tiles(map: &mut Map, [columns, rows]: [i32; 2]) -> Result<(), Fault> {
    if [columns, rows] == [0; 2] {
        return Ok(());
    }
    let old = map.clone();
    let header = old.header();
    let dx = f64::from(columns) * f64::from(header.tile_width);
    let dy = f64::from(rows) * f64::from(header.tile_height);
    let moved = |[x, y]: [f64; 2]| [x + dx, y + dy];
    old.objects()
        .try_for_each(|object| objects::shift(map, object.key, [dx, dy]))?;
    for layer in old
        .all_layers()
        .filter(|layer| matches!(layer.kind, LayerKind::Image(_)))
    {
        layers::set_offset(map, layer.key, moved(layer.offset))?;
    }
    // Otherwise the backdrops would slide against what stands in front of them.
    parallax::fold_origin(map, moved(header.parallax_origin))
}
