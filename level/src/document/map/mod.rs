//! A whole map.

mod changes;
mod copy;
mod decoding;
mod header;
mod read;
mod unnumbered;
mod update;
mod write;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use changes::MapChanges;
pub use header::{MapHeader, RenderOrder};

use super::layer::depth_first;
use super::paged::Paged;
use super::xml::{Element, Envelope, Fragment};
use super::{Layer, LayerKey, LayerKind, Object, ObjectKey, Properties, TilesetRef};
use crate::files::Files;
use crate::{Error, Problem};

/// A TMX map. Cloning one is as cheap as cloning an `Arc`.
#[derive(Clone, Debug)]
pub struct Map(Arc<MapData>);

#[derive(Clone, Debug)]
struct MapData {
    path: PathBuf,
    envelope: Envelope,
    /// The `<map>`, with slots in place of its tilesets and layers.
    element: Element,
    header: MapHeader,
    properties: Properties,
    problems: Arc<[Problem]>,
    tilesets: Arc<Vec<TilesetRef>>,
    layers: Arc<Vec<Layer>>,
    objects: Paged<ObjectKey, Arc<Object>>,
    objects_by_id: Paged<(u32, ObjectKey), ()>,
    unnumbered: Arc<unnumbered::Unnumbered>,
    next: Counters,
}

/// The keys and ids that have not been used yet.
#[derive(Clone, Copy, Debug, Default)]
struct Counters {
    layer_key: u32,
    object_key: u32,
    layer_id: u32,
    object_id: u32,
}

impl Map {
    /// Reads the bytes of the `.tmx` file at `path`. No other file is read.
    pub fn parse(bytes: &[u8], path: &Path) -> Result<Self, Error> {
        Self::from_bytes(bytes.into(), path)
    }

    fn from_bytes(bytes: Vec<u8>, path: &Path) -> Result<Self, Error> {
        let (envelope, root) = super::source::read(bytes, path, "map")?;
        read::map(path, envelope, root).map_err(|fault| fault.in_file(path))
    }

    /// Reads a `.tmx` file.
    pub fn load(files: &dyn Files, path: &Path) -> Result<Self, Error> {
        Self::from_bytes(files.read(path)?, path)
    }

    /// A map of `size` tiles, with one empty object layer.
    pub fn new(path: &Path, size: [u32; 2], tile_size: [u32; 2]) -> Result<Self, Error> {
        let mut root = header::element(size, tile_size)
            .with("nextlayerid", 2)
            .with("nextobjectid", 1);
        root.push(
            Element::new("objectgroup")
                .with("id", 1)
                .with("name", "Objects"),
        );
        read::map(path, Envelope::default(), root).map_err(|fault| Error::new(path, fault.cause))
    }

    /// The bytes of the file. Whatever no edit has touched is as it was read.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.envelope.to_bytes(&self.assemble())
    }

    /// [`Self::to_bytes`] without the copying, where the file's encoding allows that.
    #[cfg_attr(
        target_arch = "wasm32",
        expect(dead_code, reason = "the web saves no files")
    )]
    pub(crate) fn to_fragments(&self) -> Vec<Fragment> {
        self.0.envelope.to_fragments(&self.assemble())
    }

    /// The file that it belongs in, and that its relative paths start from.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// Whether this is `other` or an unchanged copy of it.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Its size and other attributes.
    pub fn header(&self) -> &MapHeader {
        &self.0.header
    }

    /// The width and height that its header gives it, in pixels.
    pub fn size_in_pixels(&self) -> [f64; 2] {
        let header = self.header();
        [
            (header.width, header.tile_width),
            (header.height, header.tile_height),
        ]
        .map(|(cells, side)| f64::from(cells) * f64::from(side))
    }

    /// Its own properties.
    pub fn properties(&self) -> &Properties {
        &self.0.properties
    }

    /// What was odd about the file when it was read.
    pub fn problems(&self) -> &[Problem] {
        &self.0.problems
    }

    /// Its tilesets, in file order.
    pub fn tilesets(&self) -> &[TilesetRef] {
        &self.0.tilesets
    }

    /// The layers at its top level, back to front.
    pub fn layers(&self) -> &[Layer] {
        &self.0.layers
    }

    /// Every layer, back to front, each group before its children.
    pub fn all_layers(&self) -> impl Iterator<Item = &Layer> {
        depth_first(self.layers())
    }

    /// The layer with this key.
    pub fn layer(&self, key: LayerKey) -> Option<&Layer> {
        fn find(layers: &[Layer], key: LayerKey) -> Option<&Layer> {
            layers.iter().find_map(|layer| match layer.key == key {
                true => Some(layer),
                false => find(layer.children(), key),
            })
        }
        find(self.layers(), key)
    }

    /// The group that a layer is in, if any, and its index there.
    pub fn layer_place(&self, key: LayerKey) -> Option<(Option<LayerKey>, usize)> {
        let index_in = |layers: &[Layer]| layers.iter().position(|layer| layer.key == key);
        let nested = |group: &Layer| Some((Some(group.key), index_in(group.children())?));
        let at_top = index_in(self.layers()).map(|index| (None, index));
        at_top.or_else(|| self.all_layers().find_map(nested))
    }

    /// The object with this key.
    pub fn object(&self, key: ObjectKey) -> Option<&Object> {
        self.0.objects.get(key).map(Arc::as_ref)
    }

    /// The first object with this id in the file.
    pub fn object_by_id(&self, id: u32) -> Option<&Object> {
        self.objects_with_id(id).next()
    }

    pub(crate) fn objects_with_id(&self, id: u32) -> impl Iterator<Item = &Object> {
        let from = move |index| {
            let ((found, key), ()) = self
                .0
                .objects_by_id
                .at_or_after((id, ObjectKey::from_index(index)))?;
            self.object(*key).filter(|_| *found == id && id != 0)
        };
        std::iter::successors(from(0), move |object| from(object.key.index() + 1))
    }

    /// Every object, in order of key.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.0.objects.iter().map(|(_, object)| &**object)
    }

    /// The objects of one layer, back to front.
    pub fn objects_of(&self, layer: LayerKey) -> impl DoubleEndedIterator<Item = &Object> {
        let stack = self.layer(layer).and_then(|layer| match &layer.kind {
            LayerKind::Objects(objects) => Some(objects.stack.iter()),
            _ => None,
        });
        stack
            .into_iter()
            .flatten()
            .filter_map(|(_, key)| self.object(*key))
    }

    /// How many objects it has.
    pub fn object_count(&self) -> usize {
        self.0.objects.len()
    }

    /// The id that the next new object will get.
    pub fn next_object_id(&self) -> u32 {
        self.0.next.object_id
    }
}
