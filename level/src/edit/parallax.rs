//! Keeping layers that scroll at their own speed where they are seen.
//!
//! Releases of Tiled disagree on the sign of a map's parallax origin, so none is ever written.
//! Each layer's offset does the same job, and means the same to all of them.

use super::layers;
use crate::document::xml::Fault;
use crate::document::{Layer, LayerKind, Map};

/// Makes the map look as it would with this parallax origin, and leaves it with none.
pub(super) fn fold_origin(map: &mut Map, origin: [f64; 2]) -> Result<(), Fault> {
    let old = map.clone();
    let is_leaf = |layer: &&Layer| !matches!(layer.kind, LayerKind::Group(_));
    for layer in old.all_layers().filter(is_leaf) {
        let offset = [0, 1].map(|axis| {
            let lineage = old.lineage(layer.key);
            let speed: f64 = lineage.map(|layer| layer.parallax[axis]).product();
            layer.offset[axis] - (1.0 - speed) * origin[axis]
        });
        if offset != layer.offset {
            layers::set_offset(map, layer.key, offset)?;
        }
    }
    map.update_root(|root| {
        root.unset("parallaxoriginx");
        root.unset("parallaxoriginy");
        Ok(())
    })
}
