//! Taking a map, or some of its objects, somewhere else.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::{Map, header};
use crate::Error;
use crate::document::xml::{Element, Envelope, Fault};
use crate::document::{Gid, Layer, LayerKey, Object, ObjectKey, paths};
use crate::files::normalize;

impl Map {
    /// The map as it must read in the file at `path`, for its relative paths to mean what they did.
    ///
    /// This fails only if the new paths have characters that XML cannot hold.
    pub fn moved_to(&self, path: &Path) -> Result<Self, Error> {
        self.relocated(path, paths::rebase(self.path(), path))
    }

    /// The map in the file at `path`, after `rebase` has had its way with every element.
    pub(crate) fn relocated(
        &self,
        path: &Path,
        rebase: impl Fn(&mut Element) -> Result<(), Fault>,
    ) -> Result<Self, Error> {
        let mut moved = self.clone();
        Arc::make_mut(&mut moved.0).path = normalize(path);
        moved
            .update_everything(rebase)
            .map_err(|fault| Error::new(path, fault.cause))?;
        Ok(moved)
    }

    fn update_everything(
        &mut self,
        change: impl Fn(&mut Element) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let old = self.clone();
        self.update_root(&change)?;
        (0..old.tilesets().len()).try_for_each(|index| self.update_tileset(index, &change))?;
        old.all_layers()
            .try_for_each(|layer| self.update_layer(layer.key, &change))?;
        old.objects()
            .try_for_each(|object| self.update_object(object.key, &change))
    }

    /// A small TMX map with these objects and the tilesets that they use, to paste into any map.
    ///
    /// Its paths start from the root, and its objects stand where they do in the world.
    pub fn copy_objects(&self, keys: &[ObjectKey]) -> String {
        let keys: BTreeSet<_> = keys.iter().collect();
        let mut objects: Vec<&Object> = keys.iter().filter_map(|&&key| self.object(key)).collect();
        let layers: Vec<LayerKey> = self.all_layers().map(|layer| layer.key).collect();
        objects.sort_by_key(|object| {
            (
                layers.iter().position(|&key| key == object.layer),
                object.rank,
            )
        });

        let gids = Vec::from_iter(objects.iter().filter_map(|object| object.gid));
        let mut group = Element::new("objectgroup");
        for object in objects {
            let [dx, dy] = self.world_offset(object.layer);
            let mut element = object.element.clone().unindented();
            element.set_measure("x", object.x + dx);
            element.set_measure("y", object.y + dy);
            group.push(element);
        }
        self.clip(&gids, group)
    }

    /// A small TMX map with the tilesets of these tiles, for
    /// [`PasteTiles`](crate::edit::MapEdit::PasteTiles).
    pub fn copy_tilesets(&self, gids: &[Gid]) -> String {
        self.clip(gids, Element::new("objectgroup"))
    }

    fn clip(&self, gids: &[Gid], objects: Element) -> String {
        let header = self.header();
        let mut root = header::element([1, 1], [header.tile_width, header.tile_height]);
        // Pasting needs to know whether ids mean there what they do here.
        _ = root.set_text("source", &paths::absolute(self.path()).to_string_lossy());
        for index in BTreeSet::from_iter(gids.iter().filter_map(|gid| self.tileset_index(*gid))) {
            root.push(self.tilesets()[index].element.clone().unindented());
        }
        root.push(objects);
        let from_root = |written: &str| {
            let target = paths::absolute(&paths::target(self.path(), written)?);
            Some(target.to_string_lossy().replace('\\', "/"))
        };
        // A folder whose name XML cannot hold leaves the paths relative, which is the best there is.
        _ = paths::rewrite(&mut root, &from_root);
        Envelope::default().to_text(&root).replace("\r\n", "\n")
    }

    /// The gid of every cell and tile object.
    pub(crate) fn gids(&self) -> impl Iterator<Item = Gid> {
        let grids = self.all_layers().filter_map(|layer| layer.tiles());
        let cells = grids.flat_map(|grid| grid.cells().map(|(_, gid)| gid));
        cells.chain(self.objects().filter_map(|object| object.gid))
    }

    /// The index of the tileset that `gid` counts in.
    pub(crate) fn tileset_index(&self, gid: Gid) -> Option<usize> {
        let tilesets = self.tilesets().iter().enumerate();
        let earlier = tilesets.filter(|(_, tileset)| tileset.first_gid <= gid.number());
        Some(earlier.max_by_key(|(_, tileset)| tileset.first_gid)?.0)
    }

    /// A layer, and then each group above it.
    pub fn lineage(&self, layer: LayerKey) -> impl Iterator<Item = &Layer> {
        std::iter::successors(self.layer(layer), |layer| {
            self.layer(self.layer_place(layer.key)?.0?)
        })
    }

    /// The offset of a layer, with those of the groups above it.
    pub(crate) fn world_offset(&self, layer: LayerKey) -> [f64; 2] {
        let offsets = self.lineage(layer).map(|layer| layer.offset);
        offsets.fold([0.0; 2], |[x, y], [dx, dy]| [x + dx, y + dy])
    }
}
