//! The few primitive changes that all edits are made of.
//!
//! Each changes an element's text and then reads it again, so a map always says what its file
//! would. A change that leaves the text alone leaves the map the same value.

use std::sync::Arc;

use super::{Counters, Map, MapData, MapHeader};
use crate::document::layer::depth_first;
use crate::document::limits::{
    MAX_CELLS, MAX_LAYERS, MAX_NESTING, MAX_OBJECTS, MAX_TILESETS, exceeded,
};
use crate::document::paged::Paged;
use crate::document::tiles::data;
use crate::document::xml::{Element, Fault, Node, Slot};
use crate::document::{
    Layer, LayerKey, LayerKind, Object, ObjectKey, Properties, TileLayer, TilesetRef,
};

const NO_LAYER: &str = "the layer is no longer in the map";
const NO_OBJECT: &str = "the object is no longer in the map";

/// What `change` makes of `old`, if that differs.
fn rewritten(
    old: &Element,
    change: impl FnOnce(&mut Element) -> Result<(), Fault>,
) -> Result<Option<Element>, Fault> {
    let mut element = old.clone();
    change(&mut element)?;
    Ok((!element.is_same(old)).then_some(element))
}

impl Map {
    fn contents_mut(&mut self) -> &mut MapData {
        Arc::make_mut(&mut self.0)
    }

    pub(crate) fn root(&self) -> &Element {
        &self.0.element
    }

    pub(crate) fn update_root(
        &mut self,
        change: impl FnOnce(&mut Element) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if let Some(element) = rewritten(self.root(), change)? {
            let contents = self.contents_mut();
            contents.header = MapHeader::read(&element)?;
            contents.properties = Properties::read(&element, &mut Vec::new())?;
            contents.element = element;
        }
        Ok(())
    }

    /// An id for a new object. The map's own counter moves past it.
    pub(crate) fn take_object_id(&mut self) -> Result<u32, Fault> {
        self.take_id(|next| &mut next.object_id)
    }

    /// A key and an id for a new layer.
    pub(crate) fn take_layer_identity(&mut self) -> Result<(LayerKey, u32), Fault> {
        let key = LayerKey::from_index(self.0.next.layer_key);
        self.contents_mut().next.layer_key += 1;
        Ok((key, self.take_id(|next| &mut next.layer_id)?))
    }

    fn take_id(&mut self, counter: fn(&mut Counters) -> &mut u32) -> Result<u32, Fault> {
        let MapData { next, element, .. } = self.contents_mut();
        let id = *counter(next);
        // Tiled keeps ids in an `int`.
        if id >= i32::MAX as u32 {
            return Err(exceeded("the next id", i32::MAX).into());
        }
        *counter(next) += 1;
        // Without both, Tiled counts from 1 and gives out ids that are taken.
        element.set("nextlayerid", next.layer_id);
        element.set("nextobjectid", next.object_id);
        Ok(id)
    }

    pub(crate) fn push_tileset(&mut self, element: Element) -> Result<(), Fault> {
        if self.tilesets().len() >= MAX_TILESETS {
            return Err(exceeded("the number of tilesets", MAX_TILESETS).into());
        }
        let tileset = TilesetRef::read(element, self.path())?;
        let MapData {
            tilesets, element, ..
        } = self.contents_mut();
        insert_slot(element, Slot::Tileset, tilesets.len());
        Arc::make_mut(tilesets).push(tileset);
        Ok(())
    }

    pub(crate) fn existing_tileset(&self, index: usize) -> Result<&TilesetRef, Fault> {
        let count = self.tilesets().len();
        let missing =
            || format!("there is no tileset {index}: the map has {count}, counted from 0").into();
        self.tilesets().get(index).ok_or_else(missing)
    }

    pub(crate) fn update_tileset(
        &mut self,
        index: usize,
        change: impl FnOnce(&mut Element) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let old = self.existing_tileset(index)?;
        let has_moved = old
            .embedded()
            .is_some_and(|tileset| tileset.path() != self.path());
        let element =
            rewritten(&old.element, change)?.or_else(|| has_moved.then(|| old.element.clone()));
        if let Some(element) = element {
            let tileset = TilesetRef::read(element, self.path())?;
            Arc::make_mut(&mut self.contents_mut().tilesets)[index] = tileset;
        }
        Ok(())
    }

    pub(crate) fn remove_tileset(&mut self, index: usize) -> Result<(), Fault> {
        self.existing_tileset(index)?;
        let MapData {
            tilesets, element, ..
        } = self.contents_mut();
        remove_slot(element, Slot::Tileset, index);
        Arc::make_mut(tilesets).remove(index);
        Ok(())
    }

    pub(crate) fn existing_layer(&self, key: LayerKey) -> Result<&Layer, Fault> {
        Ok(self.layer(key).ok_or(NO_LAYER)?)
    }

    fn layer_mut(&mut self, key: LayerKey) -> Result<&mut Layer, Fault> {
        fn find(layers: &mut [Layer], key: LayerKey) -> Option<&mut Layer> {
            layers.iter_mut().find_map(|layer| match layer.key == key {
                true => Some(layer),
                false => match &mut layer.kind {
                    LayerKind::Group(children) => find(children, key),
                    _ => None,
                },
            })
        }
        let layers: &mut Vec<Layer> = Arc::make_mut(&mut self.contents_mut().layers);
        Ok(find(layers, key).ok_or(NO_LAYER)?)
    }

    pub(crate) fn update_layer(
        &mut self,
        key: LayerKey,
        change: impl FnOnce(&mut Element) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if let Some(element) = rewritten(&self.existing_layer(key)?.element, change)? {
            let layer = self.layer_mut(key)?;
            *layer = Layer::read(key, element, layer.kind.clone(), &mut Vec::new())?;
        }
        Ok(())
    }

    /// Replaces the cells of a tile layer. Its text catches up when the map is written.
    pub(crate) fn set_tile_layer(&mut self, key: LayerKey, tiles: TileLayer) -> Result<(), Fault> {
        self.layer_mut(key)?.kind = LayerKind::Tiles(tiles);
        self.check_cells()
    }

    /// Refuses a map that has grown too large to be read again.
    fn check_cells(&self) -> Result<(), Fault> {
        let cost = |layer: &Layer| match &layer.kind {
            LayerKind::Tiles(tiles) if self.header().infinite => {
                tiles.grid.chunk_count() as u64 * data::CELLS_IN_CHUNK
            }
            LayerKind::Tiles(tiles) => data::finite_cost([tiles.width, tiles.height]),
            _ => 0,
        };
        match self.all_layers().map(cost).sum() {
            ..=MAX_CELLS => Ok(()),
            _ => Err(exceeded("the number of cells", MAX_CELLS).into()),
        }
    }

    /// The element of a group, or of the map, and the layers in it.
    fn parent_mut(
        &mut self,
        parent: Option<LayerKey>,
    ) -> Result<(&mut Element, &mut Vec<Layer>), Fault> {
        let Some(parent) = parent else {
            let MapData {
                element, layers, ..
            } = self.contents_mut();
            return Ok((element, Arc::make_mut(layers)));
        };
        match self.layer_mut(parent)? {
            Layer {
                element,
                kind: LayerKind::Group(children),
                ..
            } => Ok((element, children)),
            Layer { name, .. } => Err(format!("the layer {name:?} is not a group").into()),
        }
    }

    /// Puts `layer` at `index` among the children of `parent`, or else on top of them.
    pub(crate) fn insert_layer(
        &mut self,
        parent: Option<LayerKey>,
        index: Option<usize>,
        layer: Layer,
    ) -> Result<(), Fault> {
        let depth = parent.map_or(0, |parent| self.lineage(parent).count());
        if depth + height(&layer) > MAX_NESTING {
            return Err(exceeded("the nesting of groups", MAX_NESTING).into());
        } else if self
            .all_layers()
            .chain(depth_first(layer.children()))
            .count()
            >= MAX_LAYERS
        {
            return Err(exceeded("the number of layers", MAX_LAYERS).into());
        }
        let (element, siblings) = self.parent_mut(parent)?;
        let (index, count) = (index.unwrap_or(siblings.len()), siblings.len());
        if index > count {
            return Err(
                format!("index {index} is past the end: the most it can be is {count}").into(),
            );
        }
        insert_slot(element, Slot::Layer, index);
        siblings.insert(index, layer);
        self.check_cells()
    }

    /// Takes a layer out of the tree. Its objects stay in the map, for when it is put back.
    pub(crate) fn detach_layer(&mut self, key: LayerKey) -> Result<Layer, Fault> {
        let (parent, index) = self.layer_place(key).ok_or(NO_LAYER)?;
        let (element, siblings) = self.parent_mut(parent)?;
        remove_slot(element, Slot::Layer, index);
        Ok(siblings.remove(index))
    }

    pub(crate) fn existing_object(&self, key: ObjectKey) -> Result<&Object, Fault> {
        Ok(self.object(key).ok_or(NO_OBJECT)?)
    }

    /// The objects of an object layer, by rank.
    pub(crate) fn stack(&self, key: LayerKey) -> Result<&Paged<i64, ObjectKey>, Fault> {
        match self.existing_layer(key)? {
            Layer {
                kind: LayerKind::Objects(objects),
                ..
            } => Ok(&objects.stack),
            Layer { name, .. } => Err(format!("the layer {name:?} is not an object layer").into()),
        }
    }

    /// The rank that puts an object in front of all in a layer.
    pub(crate) fn front_rank(&self, layer: LayerKey) -> Result<i64, Fault> {
        Ok(self
            .stack(layer)?
            .iter()
            .next_back()
            .map_or(0, |(rank, _)| rank + 1))
    }

    /// Adds an object in front of all in `layer`.
    pub(crate) fn push_object(
        &mut self,
        layer: LayerKey,
        element: Element,
    ) -> Result<ObjectKey, Fault> {
        if self.object_count() >= MAX_OBJECTS {
            return Err(exceeded("the number of objects", MAX_OBJECTS).into());
        }
        let (key, rank) = (
            ObjectKey::from_index(self.0.next.object_key),
            self.front_rank(layer)?,
        );
        self.contents_mut().next.object_key += 1;
        self.attach_object(Object {
            key,
            layer,
            rank,
            ..Object::read(element, &mut Vec::new())?
        })?;
        Ok(key)
    }

    /// Puts an object at its own `layer` and `rank`, which must be free.
    pub(crate) fn attach_object(&mut self, object: Object) -> Result<(), Fault> {
        if let LayerKind::Objects(objects) = &mut self.layer_mut(object.layer)?.kind {
            objects.stack.insert(object.rank, object.key);
        }
        let contents = self.contents_mut();
        contents.objects_by_id.insert((object.id, object.key), ());
        contents.objects.insert(object.key, Arc::new(object));
        Ok(())
    }

    pub(crate) fn detach_object(&mut self, key: ObjectKey) -> Result<Object, Fault> {
        let contents = self.contents_mut();
        let object = contents.objects.remove(key).ok_or(NO_OBJECT)?;
        contents.objects_by_id.remove((object.id, key));
        if let LayerKind::Objects(objects) = &mut self.layer_mut(object.layer)?.kind {
            objects.stack.remove(object.rank);
        }
        Ok(Arc::unwrap_or_clone(object))
    }

    /// Changes anything about an object but its id.
    pub(crate) fn update_object(
        &mut self,
        key: ObjectKey,
        change: impl FnOnce(&mut Element) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let old = self.existing_object(key)?;
        if let Some(element) = rewritten(&old.element, change)? {
            let object = Object {
                key,
                layer: old.layer,
                rank: old.rank,
                ..Object::read(element, &mut Vec::new())?
            };
            self.contents_mut().objects.insert(key, Arc::new(object));
        }
        Ok(())
    }
}

/// How many levels of layers lie within `layer`.
fn height(layer: &Layer) -> usize {
    layer
        .children()
        .iter()
        .map(|child| height(child) + 1)
        .max()
        .unwrap_or(0)
}

fn slot_positions(parent: &Element, slot: Slot) -> impl Iterator<Item = usize> {
    let nodes = parent.nodes().iter().enumerate();
    nodes
        .filter(move |(_, node)| node.is_slot(slot))
        .map(|(position, _)| position)
}

/// Adds a slot that will be the `index`th of its kind. Tilesets go before layers.
fn insert_slot(parent: &mut Element, slot: Slot, index: usize) {
    let previous = index
        .checked_sub(1)
        .and_then(|index| slot_positions(parent, slot).nth(index));
    let position = previous
        .map(|previous| previous + 1)
        .or_else(|| slot_positions(parent, Slot::Layer).next());
    let position = position.unwrap_or(parent.nodes().len());
    parent.nodes_mut().insert(position, Node::Slot(slot));
}

fn remove_slot(parent: &mut Element, slot: Slot, index: usize) {
    let position = slot_positions(parent, slot).nth(index);
    position
        .into_iter()
        .for_each(|position| parent.remove_at(position));
}
