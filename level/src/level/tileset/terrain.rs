//! Wang sets: which terrain each tile has at its edges and corners.

use std::collections::BTreeMap;

use crate::document::Color;
use crate::edit::WangKind;

/// Tiles that join along terrains: a Wang set, to Tiled.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TerrainSet {
    /// Its name.
    pub name: String,
    /// Whether tiles join by corners, by edges or by both.
    pub kind: WangKind,
    /// Its terrains. A tile's marks count these from 1.
    pub terrains: Vec<Terrain>,
    /// Each tile's marks, clockwise from its top edge: edge, corner, edge and so on. 0 is none.
    pub tiles: BTreeMap<u32, [u8; 8]>,
}

/// One kind of ground in a [`TerrainSet`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Terrain {
    /// Its name.
    pub name: String,
    /// The colour that stands for it in an editor.
    pub color: Color,
}

impl TerrainSet {
    pub(super) fn new(set: &tiled::WangSet) -> Self {
        let terrain = |color: &tiled::WangColor| Terrain {
            name: color.name.clone(),
            color: opaque(color.color),
        };
        Self {
            name: set.name.clone(),
            kind: match set.wang_set_type {
                tiled::WangSetType::Corner => WangKind::Corner,
                tiled::WangSetType::Edge => WangKind::Edge,
                tiled::WangSetType::Mixed => WangKind::Mixed,
            },
            terrains: set.wang_colors.iter().map(terrain).collect(),
            tiles: set
                .wang_tiles
                .iter()
                .map(|(id, tile)| (*id, tile.wang_id.0))
                .collect(),
        }
    }
}

pub(super) fn opaque(color: tiled::Color) -> Color {
    Color::rgb(color.red, color.green, color.blue)
}
