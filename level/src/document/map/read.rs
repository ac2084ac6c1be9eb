//! Takes a `<map>` apart into tilesets, layers and objects.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::decoding::Encoded;
use super::unnumbered::Unnumbered;
use super::{Counters, Map, MapData, MapHeader};
use crate::Problem;
use crate::document::layer::depth_first;
use crate::document::limits::{MAX_CELLS, MAX_LAYERS, MAX_NESTING, MAX_TILESETS, exceeded};
use crate::document::tiles::data;
use crate::document::xml::{Element, Envelope, Fault, Node, Slot};
use crate::document::{
    ImageLayer, Layer, LayerKey, LayerKind, Object, ObjectKey, ObjectLayer, Properties, TileLayer,
    TilesetRef,
};
use crate::files::normalize;

/// A file from a faulty writer may have the same oddity on every line.
const MAX_WARNINGS: usize = 20;

pub(super) fn map(path: &Path, envelope: Envelope, mut element: Element) -> Result<Map, Fault> {
    let header = MapHeader::read(&element)?;
    let mut tally = LayerCount::default();
    tally.check(&element, &header, 0)?;
    let mut reader = LayerReader::default();
    let properties = Properties::read(&element, &mut reader.warnings)?;
    let tilesets = take(&mut element, Slot::Tileset, |child| child.is("tileset"));
    if let Some(extra) = tilesets.get(MAX_TILESETS) {
        return Err(extra.fault(exceeded("the number of tilesets", MAX_TILESETS)));
    }
    let tilesets = tilesets
        .into_iter()
        .map(|tileset| TilesetRef::read(tileset, path));
    let tilesets = tilesets.collect::<Result<Vec<_>, _>>()?;
    let (tiles, layers) = tally.tiles.decode(&header, || reader.layers(&mut element));
    let (mut tiles, mut layers) = (tiles?.into_iter(), layers?);
    fill_in(&mut layers, &mut tiles);
    let LayerReader {
        layer_count,
        mut objects,
        mut warnings,
    } = reader;

    let attributes = element.attributes();
    let layer_ids = depth_first(&layers).map(|layer| (layer.id, &layer.element));
    let object_ids = objects.iter().map(|object| (object.id, &object.element));
    let mut next = Counters {
        layer_key: layer_count,
        object_key: objects.len() as u32,
        layer_id: first_free_id("layer", layer_ids, &mut warnings)
            .max(attributes.id("nextlayerid")?.unwrap_or(0)),
        object_id: first_free_id("object", object_ids, &mut warnings)
            .max(attributes.id("nextobjectid")?.unwrap_or(0)),
    };
    let unnumbered = Unnumbered::number(&mut objects, &mut next.object_id);
    Ok(Map(Arc::new(MapData {
        unnumbered: Arc::new(unnumbered),
        path: normalize(path),
        envelope,
        element,
        header,
        properties,
        problems: problems(warnings, path),
        tilesets: Arc::new(tilesets),
        layers: Arc::new(layers),
        objects_by_id: objects
            .iter()
            .map(|object| ((object.id, object.key), ()))
            .collect(),
        objects: objects
            .into_iter()
            .map(|object| (object.key, object))
            .collect(),
        next,
    })))
}

/// Gives each tile layer its cells, which come in the order of the file.
fn fill_in(layers: &mut [Layer], decoded: &mut impl Iterator<Item = TileLayer>) {
    for layer in layers {
        match &mut layer.kind {
            LayerKind::Tiles(tiles) => *tiles = decoded.next().unwrap_or_default(),
            LayerKind::Group(children) => fill_in(children, decoded),
            LayerKind::Objects(_) | LayerKind::Image(_) => {}
        }
    }
}

fn is_layer(element: &Element) -> bool {
    matches!(
        element.name(),
        "layer" | "objectgroup" | "imagelayer" | "group"
    )
}

/// Takes the `wanted` children out of `parent`, and leaves a slot in the place of each.
fn take(parent: &mut Element, slot: Slot, wanted: impl Fn(&Element) -> bool) -> Vec<Element> {
    let mut taken = Vec::new();
    if parent.position(&wanted).is_some() {
        for node in parent
            .nodes_mut()
            .iter_mut()
            .filter(|node| node.element().is_some_and(&wanted))
        {
            if let Node::Element(child) = std::mem::replace(node, Node::Slot(slot)) {
                taken.push(child);
            }
        }
    }
    taken
}

/// Counts layers and cells before any are read, so that a refusal is quick.
#[derive(Default)]
struct LayerCount {
    layers: usize,
    tiles: Encoded,
}

impl LayerCount {
    fn check(&mut self, parent: &Element, header: &MapHeader, depth: usize) -> Result<(), Fault> {
        for layer in parent.children().filter(|child| is_layer(child)) {
            self.layers += 1;
            if layer.is("layer") {
                self.tiles.cells += data::cost(layer, header)?;
                self.tiles.layers.push(layer.clone());
            }
            if self.layers > MAX_LAYERS {
                return Err(layer.fault(exceeded("the number of layers", MAX_LAYERS)));
            } else if self.tiles.cells > MAX_CELLS {
                return Err(layer.fault(exceeded("the number of cells", MAX_CELLS)));
            } else if depth > MAX_NESTING {
                return Err(layer.fault(exceeded("the nesting of groups", MAX_NESTING)));
            } else if layer.is("group") {
                self.check(layer, header, depth + 1)?;
            }
        }
        Ok(())
    }
}

/// Reads all of the layers but their cells.
#[derive(Default)]
struct LayerReader {
    layer_count: u32,
    objects: Vec<Arc<Object>>,
    warnings: Vec<Fault>,
}

impl LayerReader {
    fn layers(&mut self, parent: &mut Element) -> Result<Vec<Layer>, Fault> {
        take(parent, Slot::Layer, is_layer)
            .into_iter()
            .map(|layer| self.layer(layer))
            .collect()
    }

    fn layer(&mut self, mut element: Element) -> Result<Layer, Fault> {
        let key = LayerKey::from_index(self.layer_count);
        self.layer_count += 1;
        let kind = match element.name() {
            "layer" => LayerKind::Tiles(TileLayer::default()),
            "objectgroup" => LayerKind::Objects(self.objects(key, &mut element)?),
            "imagelayer" => LayerKind::Image(ImageLayer::default()),
            _ => LayerKind::Group(self.layers(&mut element)?),
        };
        Layer::read(key, element, kind, &mut self.warnings)
    }

    /// Takes the objects out of `group`, and leaves one slot for each unbroken run of them.
    fn objects(&mut self, layer: LayerKey, group: &mut Element) -> Result<ObjectLayer, Fault> {
        let mut stack = Vec::new();
        let mut rest = Vec::new();
        for node in group.nodes() {
            let Some(element) = node.element().filter(|child| child.is("object")) else {
                rest.push(node.clone());
                continue;
            };
            let (key, rank) = (
                ObjectKey::from_index(self.objects.len() as u32),
                stack.len() as i64,
            );
            let object = Object::read(element.clone(), &mut self.warnings)?;
            self.objects.push(Arc::new(Object {
                key,
                layer,
                rank,
                ..object
            }));
            stack.push((rank, key));
            rest.pop_if(|last| matches!(last, Node::Slot(_)));
            rest.push(Node::Slot(Slot::Objects(rank)));
        }
        if !stack.is_empty() {
            group.set_nodes(rest);
        }
        Ok(ObjectLayer {
            stack: stack.into_iter().collect(),
            ..ObjectLayer::default()
        })
    }
}

/// The id after all those in use. Warns of any that is used twice.
fn first_free_id<'a>(
    kind: &str,
    ids: impl Iterator<Item = (u32, &'a Element)>,
    warnings: &mut Vec<Fault>,
) -> u32 {
    let mut seen = FxHashSet::default();
    for (id, element) in ids {
        if !seen.insert(id) && id != 0 {
            warnings.push(element.fault(format!(
                "duplicate {kind} id {id}: an earlier {kind} has it too"
            )));
        }
    }
    seen.into_iter().max().unwrap_or(0).saturating_add(1)
}

fn problems(warnings: Vec<Fault>, path: &Path) -> Arc<[Problem]> {
    let name = Path::new(path.file_name().unwrap_or_default());
    let untold = warnings.len().saturating_sub(MAX_WARNINGS);
    let told = warnings
        .into_iter()
        .take(MAX_WARNINGS)
        .map(|fault| fault.in_file(name).to_string());
    let rest = (untold > 0).then(|| format!("{}: and {untold} more warnings", name.display()));
    told.chain(rest).map(Problem::warning).collect()
}
