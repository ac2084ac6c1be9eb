//! Sorts the tiles of one LDtk layer into layers of a map.
//!
//! LDtk puts any number of tiles in a cell, each at any pixel and with its own opacity. A tile layer
//! has one tile to a cell, one offset and one opacity. So each tile goes to the lowest layer that
//! suits it and is above all that it covers, and the few that suit none become tile objects.

use rustc_hash::FxHashMap;

use crate::document::Gid;

/// A layer with an offset or an opacity of its own is worth having for this many tiles.
const ENOUGH_TILES: usize = 64;
/// The most tile layers that one of LDtk's becomes.
const MOST_SHEETS: usize = 32;

/// A tile at its place in its level.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    /// Its bottom left, by which TMX places a tile.
    pub corner: [i64; 2],
    pub gid: Gid,
    pub alpha: u8,
}

/// What the tiles of one tile layer share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Style {
    pub offset: [i64; 2],
    pub alpha: u8,
}

/// One layer of the map.
pub(super) struct Sheet {
    /// An object layer has none.
    pub style: Option<Style>,
    pub tiles: Vec<Placed>,
}

/// The cells of a map.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub size: [u32; 2],
    pub tile_size: i64,
}

impl Grid {
    /// The index of the cell that holds `tile`, unless that is outside the map.
    pub fn cell_of(self, tile: &Placed) -> Option<usize> {
        let [x, y] = tile.corner.map(|along| along.div_euclid(self.tile_size));
        let [column, row] = [usize::try_from(x).ok()?, usize::try_from(y - 1).ok()?];
        let [columns, rows] = self.size.map(|side| side as usize);
        (column < columns && row < rows).then(|| row * columns + column)
    }

    fn style_of(self, tile: &Placed) -> Option<Style> {
        self.cell_of(tile).map(|_| Style {
            offset: tile.corner.map(|along| along.rem_euclid(self.tile_size)),
            alpha: tile.alpha,
        })
    }
}

/// The layers, back to front, that draw `tiles` as if in order. Each tile is `side` pixels square.
pub(super) fn sheets(tiles: &[Placed], side: i64, grid: Grid) -> Vec<Sheet> {
    let mut counts = FxHashMap::<_, usize>::default();
    for style in tiles.iter().filter_map(|tile| grid.style_of(tile)) {
        *counts.entry(style).or_default() += 1;
    }
    let is_worthwhile = |style: &Style| {
        (style.offset, style.alpha) == ([0; 2], u8::MAX) || counts[style] >= ENOUGH_TILES
    };
    let origin = tiles.first().map_or([0; 2], |tile| tile.corner);
    let (mut sheets, mut tops) = (Vec::<Sheet>::new(), FxHashMap::default());
    for tile in tiles {
        // The squares, as large as a tile, that it reaches into.
        let [columns, rows] = [0, 1].map(|axis| {
            let start = tile.corner[axis] - origin[axis];
            [start, start + side - 1].map(|along| along.div_euclid(side))
        });
        let squares = columns.map(|column| rows.map(|row| [column, row]));
        let squares = squares.as_flattened();
        let below: Option<usize> = squares.iter().filter_map(|it| tops.get(it).copied()).max();
        let has_room = sheets.len() < MOST_SHEETS;
        let style = grid
            .style_of(tile)
            .filter(|style| has_room && is_worthwhile(style));
        // Objects are drawn in order, so one can cover another in the same layer.
        let lowest = below.map_or(0, |below| below + usize::from(style.is_some()));
        let index = (lowest..sheets.len()).find(|index| sheets[*index].style == style);
        let index = index.unwrap_or_else(|| {
            sheets.push(Sheet {
                style,
                tiles: Vec::new(),
            });
            sheets.len() - 1
        });
        sheets[index].tiles.push(*tile);
        tops.extend(squares.iter().map(|square| (*square, index)));
    }
    sheets
}
