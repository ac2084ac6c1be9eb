//! The `<data>` of a tile layer: one block of cells, or many chunks.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::codec::{StoredCells, differ, source_of};
use super::grid::GridBuilder;
use super::{CHUNK_SIZE, CellRect, ChunkPos, TileEncoding, TileGrid};
use crate::document::layer::read_size;
use crate::document::limits::{MAX_CELLS, MAX_SIDE};
use crate::document::xml::{Element, Fault, Node, blank_markup};
use crate::document::{MapHeader, TileLayer};

/// The side of the chunks that Tiled writes, and that some readers insist on.
const FILE_CHUNK_SIZE: i32 = 16;

/// The cells that a chunk in memory counts for towards [`MAX_CELLS`].
pub(crate) const CELLS_IN_CHUNK: u64 = (CHUNK_SIZE * CHUNK_SIZE) as u64;

/// How many cells a finite layer of this size counts for towards [`MAX_CELLS`].
pub(crate) fn finite_cost(size: [u32; 2]) -> u64 {
    let [columns, rows] = size.map(|side| u64::from(side.div_ceil(CHUNK_SIZE as u32)));
    (columns * rows).saturating_mul(CELLS_IN_CHUNK)
}

/// How many cells a `<layer>` counts for towards [`MAX_CELLS`], found without reading them.
pub(crate) fn cost(layer: &Element, header: &MapHeader) -> Result<u64, Fault> {
    let size = read_size(layer, header.size())?;
    let blocks = blocks(layer, size, header)?;
    let spelled: u64 = blocks.iter().map(|(area, _)| area.cell_count()).sum();
    let mut cost = if header.infinite {
        spelled
    } else {
        spelled.max(finite_cost(size))
    };
    if cost <= MAX_CELLS {
        let chunks = blocks.iter().filter(|(area, _)| area.cell_count() > 0);
        let chunks: FxHashSet<ChunkPos> = chunks.flat_map(|(area, _)| area.chunks()).collect();
        cost = cost.max(chunks.len() as u64 * CELLS_IN_CHUNK);
    }
    Ok(cost)
}

/// Reads the cells of a `<layer>`.
pub(crate) fn read(layer: &Element, header: &MapHeader) -> Result<TileLayer, Fault> {
    let size @ [width, height] = read_size(layer, header.size())?;
    let encoding = layer
        .child("data")
        .map_or(Ok(TileEncoding::Csv), TileEncoding::read)?;
    let mut grid = GridBuilder::default();
    for (area, element) in blocks(layer, size, header)? {
        StoredCells { area, encoding }.read(element, &mut grid)?;
    }
    let grid = grid.finish();
    Ok(TileLayer {
        width,
        height,
        encoding,
        stored: Some(grid.clone()),
        grid,
    })
}

/// The elements that store a layer's cells, each with its area.
fn blocks<'a>(
    layer: &'a Element,
    size: [u32; 2],
    header: &MapHeader,
) -> Result<Vec<(CellRect, &'a Element)>, Fault> {
    let Some(data) = layer.child("data") else {
        return Ok(Vec::new());
    };
    let is_blank =
        || data.child("tile").is_none() && blank_markup(&source_of(data)).trim().is_empty();
    if data.child("chunk").is_some() || (header.infinite && is_blank()) {
        data.children_named("chunk")
            .map(|chunk| Ok((chunk_area(chunk)?, chunk)))
            .collect()
    } else {
        Ok(vec![(CellRect::new([0, 0], size), data)])
    }
}

fn chunk_area(chunk: &Element) -> Result<CellRect, Fault> {
    let attributes = chunk.attributes();
    let reach = MAX_SIDE as i32;
    Ok(CellRect {
        x: attributes.required_whole("x", -reach..=reach)?,
        y: attributes.required_whole("y", -reach..=reach)?,
        width: attributes.required_whole("width", 1..=MAX_SIDE)?,
        height: attributes.required_whole("height", 1..=MAX_SIDE)?,
    })
}

/// Brings the `<data>` of `layer` up to date with `tiles`.
pub(crate) fn write(layer: &mut Element, tiles: &TileLayer, infinite: bool) {
    let TileLayer {
        encoding, ref grid, ..
    } = *tiles;
    let changed = tiles
        .stored
        .as_ref()
        .map(|stored| GridDifference::between(stored, grid));
    if changed
        .as_ref()
        .is_some_and(|changed| changed.chunks.is_empty())
    {
        return;
    }
    let changed = changed.filter(|_| layer.child("data").is_some());
    let whole = StoredCells {
        area: CellRect::new([0, 0], [tiles.width, tiles.height]),
        encoding,
    };
    // Nothing in the closure fails.
    _ = layer.update_child("data", &["properties"], |data| {
        match changed {
            Some(changed) if data.child("chunk").is_some() => {
                splice_chunks(data, encoding, &changed)
            }
            Some(changed) if !infinite => whole.splice(data, grid, |y| changed.reaches_row(y)),
            _ => {
                encoding.declare(data);
                data.set_nodes(Vec::new());
                match infinite {
                    true => add_chunks(data, encoding, grid, grid.cells().map(|(cell, _)| cell)),
                    false => whole.write(data, grid),
                }
            }
        }
        Ok(())
    });
}

/// Where two grids differ.
struct GridDifference<'a> {
    old: &'a TileGrid,
    new: &'a TileGrid,
    chunks: BTreeSet<ChunkPos>,
}

impl<'a> GridDifference<'a> {
    fn between(old: &'a TileGrid, new: &'a TileGrid) -> Self {
        let mut changed = Self {
            old,
            new,
            chunks: BTreeSet::new(),
        };
        // A chunk that was painted and then painted back is new in memory only.
        let suspects = new.differences(old).into_iter();
        changed.chunks = suspects
            .filter(|at| changed.cells_in(at.area()).next().is_some())
            .collect();
        changed
    }

    fn reaches_row(&self, y: i32) -> bool {
        let y = ChunkPos::of_cell(0, y).y;
        let mut later = self.chunks.range(ChunkPos { y, x: i32::MIN }..);
        later.next().is_some_and(|chunk| chunk.y == y)
    }

    fn cells_in(&self, area: CellRect) -> impl Iterator<Item = [i32; 2]> {
        area.cells()
            .filter(|&[x, y]| differ(self.old.get(x, y), self.new.get(x, y)))
    }
}

fn splice_chunks(data: &mut Element, encoding: TileEncoding, changed: &GridDifference<'_>) {
    let mut covering = BTreeMap::<ChunkPos, Vec<CellRect>>::new();
    for node in data.nodes_mut() {
        if let Node::Element(chunk) = node
            && chunk.is("chunk")
            && let Ok(area) = chunk_area(chunk)
        {
            let suspects = Vec::from_iter(area.chunks().filter(|at| changed.chunks.contains(at)));
            if !suspects.is_empty() && changed.cells_in(area).next().is_some() {
                StoredCells { area, encoding }
                    .splice(chunk, changed.new, |y| changed.reaches_row(y));
            }
            for at in suspects {
                covering.entry(at).or_default().push(area);
            }
        }
    }
    let uncovered = changed.chunks.iter().flat_map(|at| {
        let areas = covering.get(at).map_or(&[][..], Vec::as_slice);
        changed
            .cells_in(at.area())
            .filter(|&cell| !areas.iter().any(|area| area.contains(cell)))
    });
    add_chunks(data, encoding, changed.new, uncovered);
}

/// Adds the chunks that `cells` lie in, keeping the chunks of `data` in Tiled's order.
fn add_chunks(
    data: &mut Element,
    encoding: TileEncoding,
    grid: &TileGrid,
    cells: impl Iterator<Item = [i32; 2]>,
) {
    let corner = |cell: i32| cell - cell.rem_euclid(FILE_CHUNK_SIZE);
    let mut corners = BTreeSet::new();
    corners.extend(cells.map(|[x, y]| (corner(y), corner(x))));
    let new_chunk = |(y, x)| {
        let side = FILE_CHUNK_SIZE as u32;
        let chunk = Element::new("chunk").with("x", x).with("y", y);
        let mut chunk = chunk.with("width", side).with("height", side);
        let area = CellRect::new([x, y], [side; 2]);
        StoredCells { area, encoding }.write(&mut chunk, grid);
        Node::Element(chunk)
    };
    let mut corners = corners.into_iter().peekable();
    let mut nodes = Vec::new();
    for node in data.nodes() {
        if let Some(Ok(area)) = node.element().map(chunk_area) {
            let earlier = std::iter::from_fn(|| corners.next_if(|&at| at < (area.y, area.x)));
            nodes.extend(earlier.map(new_chunk));
        }
        nodes.push(node.clone());
    }
    nodes.extend(corners.map(new_chunk));
    data.set_nodes(nodes);
}
