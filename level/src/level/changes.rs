//! What differs between two versions of a level.

use std::sync::Arc;

use super::Level;
use crate::document::{ChunkPos, Gid, LayerKey, ObjectKey, TileGrid};

/// What must be redone to bring something derived from an older level up to date.
///
/// The map's properties and bounds and the looks of layers are not listed: they are cheap to read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    /// Anything may differ. The lists are then empty.
    pub everything: bool,
    /// Chunks whose cells or roles differ.
    pub chunks: Vec<(LayerKey, ChunkPos)>,
    /// Objects that were added, removed or changed, and those whose path was.
    pub objects: Vec<ObjectKey>,
}

impl Level {
    /// What differs from `old`, at a cost that follows the difference if one was derived from the other.
    pub fn changes_since(&self, old: &Self) -> Changes {
        if self.is_same(old) {
            return Changes::default();
        }
        let mut painted = old
            .layers()
            .iter()
            .filter(|layer| layer.census.uses().next().is_some());
        let has_moved = painted.any(|was| {
            self.layer(was.key)
                .is_none_or(|now| now.offset != was.offset)
        });
        if has_moved || !Arc::ptr_eq(&self.0.context, &old.0.context) {
            return Changes {
                everything: true,
                ..Changes::default()
            };
        }
        let mut chunks = self.map().changes_since(old.map()).chunks;
        for layer in self.layers() {
            let Some(was) = old.layer(layer.key).filter(|was| was.facts != layer.facts) else {
                continue;
            };
            let recast = layer.census.uses().any(|(number, used)| {
                let before = was.census.get(Gid(number));
                before.is_some_and(|before| {
                    (before.role, &before.kind, &before.parts)
                        != (used.role, &used.kind, &used.parts)
                })
            });
            let grid = layer.tiles().filter(|_| recast);
            chunks.extend(
                grid.into_iter()
                    .flat_map(TileGrid::chunks)
                    .map(|(at, _)| (layer.key, at)),
            );
        }
        chunks.sort_unstable();
        chunks.dedup();
        Changes {
            everything: false,
            chunks,
            objects: self.0.objects.differences(&old.0.objects),
        }
    }
}
