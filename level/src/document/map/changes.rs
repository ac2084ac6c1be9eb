//! What differs between two versions of a map.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Map;
use crate::document::{ChunkPos, Layer, LayerKey, ObjectKey, TileGrid};

/// What may differ between two versions of a map. Whatever is not listed is the same in both.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapChanges {
    /// The map's size or another of its attributes.
    pub header: bool,
    /// The map's own properties.
    pub properties: bool,
    /// The list of tilesets, or an embedded tileset.
    pub tilesets: bool,
    /// The tree of layers, or a layer's own attributes or properties.
    pub layers: bool,
    /// The chunks that were painted, added or removed.
    pub chunks: Vec<(LayerKey, ChunkPos)>,
    /// The objects that were added, removed, changed or restacked.
    pub objects: Vec<ObjectKey>,
}

impl Map {
    /// What differs from `old`. Between a map and an edited copy, this costs what the edits touched.
    pub fn changes_since(&self, old: &Self) -> MapChanges {
        if self.is_same(old) {
            return MapChanges::default();
        }
        let mut grids = BTreeMap::<LayerKey, [TileGrid; 2]>::new();
        for (side, map) in [self, old].into_iter().enumerate() {
            for (key, grid) in map
                .all_layers()
                .filter_map(|layer| Some((layer.key, layer.tiles()?)))
            {
                grids.entry(key).or_default()[side] = grid.clone();
            }
        }
        let chunks = grids.iter().flat_map(|(&key, [new, old])| {
            new.differences(old)
                .into_iter()
                .map(move |position| (key, position))
        });
        MapChanges {
            header: self.header() != old.header(),
            properties: self.properties() != old.properties(),
            tilesets: self.path() != old.path()
                || !all_pairs(self.tilesets(), old.tilesets(), |a, b| a.is_same(b)),
            layers: !all_pairs(self.layers(), old.layers(), same_outline),
            chunks: chunks.collect(),
            objects: self.0.objects.differences(&old.0.objects, Arc::ptr_eq),
        }
    }
}

/// Whether two layers are the same but for their cells and objects.
fn same_outline(a: &Layer, b: &Layer) -> bool {
    a.key == b.key
        && a.element.is_same(&b.element)
        && all_pairs(a.children(), b.children(), same_outline)
}

fn all_pairs<T>(a: &[T], b: &[T], same: impl Fn(&T, &T) -> bool) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same(a, b))
}
