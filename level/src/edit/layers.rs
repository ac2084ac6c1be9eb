//! Adding, changing, moving and removing layers.

use super::new_ids::NewIds;
use super::{Created, Documents};
use crate::document::keyword::keywords;
use crate::document::layer::depth_first;
use crate::document::paged::Paged;
use crate::document::xml::{Element, Fault};
use crate::document::{
    Color, DrawOrder, ImageLayer, Layer, LayerKey, LayerKind, Map, ObjectLayer, TileEncoding,
    TileLayer,
};

keywords! {
    /// The kind of a new layer.
    pub enum NewLayer {
        /// A grid of tiles.
        Tiles = "tiles",
        /// Objects.
        Objects = "objects",
        /// One picture.
        Image = "image",
        /// Other layers.
        Group = "group",
    }
}

/// Attributes to give a layer. `None` leaves one as it is.
///
/// Build one with `..Default::default()`, since later releases may add fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LayerFields {
    /// Its name.
    pub name: Option<String>,
    /// Its class.
    pub class: Option<String>,
    /// Whether it is shown.
    pub visible: Option<bool>,
    /// Whether an editor's tools should leave it alone.
    pub locked: Option<bool>,
    /// Its opacity, from 0 to 1.
    pub opacity: Option<f64>,
    /// The colour that its art is multiplied by, or `Some(None)` for none.
    pub tint: Option<Option<Color>>,
    /// How far its contents are moved, in pixels.
    pub offset: Option<[f64; 2]>,
    /// How fast it scrolls, where 1 is with the camera.
    pub parallax: Option<[f64; 2]>,
    /// The colour of an object layer's shapes, or `Some(None)` for none.
    pub color: Option<Option<Color>>,
    /// The order in which an object layer is drawn.
    pub draw_order: Option<DrawOrder>,
    /// The path of an image layer's picture from the map's folder, or an empty one for none.
    pub image: Option<String>,
    /// Whether an image layer repeats along x and along y.
    pub repeat: Option<[bool; 2]>,
    /// How the file stores a tile layer.
    pub encoding: Option<TileEncoding>,
}

impl LayerFields {
    fn write(&self, layer: &mut Element) -> Result<(), Fault> {
        self.check_kind(layer)?;
        if let Some(name) = &self.name {
            layer.set_text("name", name)?;
        }
        if self.offset.is_some() && layer.is("imagelayer") {
            // These would stand in for an offset of zero.
            layer.setter().pair(["x", "y"], Some([0.0; 2]), 0.0);
        }
        let mut setter = layer.setter();
        setter.class("class", self.class.as_deref())?;
        setter.flag("visible", self.visible, true);
        setter.flag("locked", self.locked, false);
        setter.opacity(self.opacity)?;
        setter.color("tintcolor", self.tint);
        setter.pair(["offsetx", "offsety"], self.offset, 0.0);
        setter.pair(["parallaxx", "parallaxy"], self.parallax, 1.0);
        setter.color("color", self.color);
        setter.word(
            "draworder",
            self.draw_order.map(DrawOrder::name),
            DrawOrder::TopDown.name(),
        );
        setter.flag("repeatx", self.repeat.map(|[x, _]| x), false);
        setter.flag("repeaty", self.repeat.map(|[_, y]| y), false);
        self.image
            .as_deref()
            .map_or(Ok(()), |source| write_image(layer, source))
    }

    fn check_kind(&self, layer: &Element) -> Result<(), Fault> {
        let (field, kind) = match layer.name() {
            name if self.color.is_some() && name != "objectgroup" => ("color", "an object"),
            name if self.draw_order.is_some() && name != "objectgroup" => {
                ("draw_order", "an object")
            }
            name if self.image.is_some() && name != "imagelayer" => ("image", "an image"),
            name if self.repeat.is_some() && name != "imagelayer" => ("repeat", "an image"),
            name if self.encoding.is_some() && name != "layer" => ("encoding", "a tile"),
            _ => return Ok(()),
        };
        Err(format!("only {kind} layer has `{field}`").into())
    }
}

fn write_image(layer: &mut Element, source: &str) -> Result<(), Fault> {
    if source.is_empty() {
        layer.remove_children(|child| child.is("image"));
        return Ok(());
    }
    layer.update_child("image", &[], |image| {
        let is_new = image.get("source").as_deref() != Some(source);
        image.set_text("source", source)?;
        if is_new {
            // Some readers insist on a size, even for an image that cannot be measured.
            image.set_size([0, 0])?;
        }
        Ok(())
    })
}

/// Writes down the size of an image that `fields` gave a layer, since some readers insist on it.
pub(super) fn measure_image(
    map: &mut Map,
    documents: &Documents,
    key: LayerKey,
    fields: &LayerFields,
) -> Result<(), Fault> {
    let size = fields
        .image
        .as_ref()
        .map(|source| documents.image_size(map.path(), source));
    let Some(Ok(size)) = size else {
        return Ok(());
    };
    map.update_layer(key, |layer| {
        layer.update_child("image", &[], |image| image.set_size(size))
    })
}

pub(super) fn add(
    map: &mut Map,
    kind: NewLayer,
    parent: Option<LayerKey>,
    index: Option<usize>,
    fields: &LayerFields,
) -> Result<LayerKey, Fault> {
    let (key, id) = map.take_layer_identity()?;
    let [width, height] = map.header().size();
    // The map's other layers show which encoding its other readers cope with.
    let encoding = tile_layers(map)
        .last()
        .map_or(TileEncoding::Csv, |(_, tiles)| tiles.encoding);
    let tiles = TileLayer {
        width,
        height,
        encoding,
        ..TileLayer::default()
    };
    let (tag, name, kind) = match kind {
        NewLayer::Tiles => ("layer", "Tiles", LayerKind::Tiles(tiles)),
        NewLayer::Objects => (
            "objectgroup",
            "Objects",
            LayerKind::Objects(ObjectLayer::default()),
        ),
        NewLayer::Image => (
            "imagelayer",
            "Image",
            LayerKind::Image(ImageLayer::default()),
        ),
        NewLayer::Group => ("group", "Group", LayerKind::Group(Vec::new())),
    };
    let mut element = Element::new(tag)
        .with("id", id)
        .with("name", map.unused_layer_name(name));
    if matches!(kind, LayerKind::Tiles(_)) {
        element = element.with("width", width).with("height", height);
    }
    map.insert_layer(
        parent,
        index,
        Layer::read(key, element, kind, &mut Vec::new())?,
    )?;
    set(map, key, fields)?;
    Ok(key)
}

impl Map {
    /// `name`, with a number after it if a layer has that name already.
    pub fn unused_layer_name(&self, name: &str) -> String {
        let names = rustc_hash::FxHashSet::from_iter(self.all_layers().map(|layer| &*layer.name));
        let numbered = (2..).map(|number| format!("{name} {number}"));
        let mut candidates = std::iter::once(name.to_owned()).chain(numbered);
        candidates
            .find(|name| !names.contains(&**name))
            .unwrap_or_default()
    }
}

pub(super) fn tile_layers(map: &Map) -> impl Iterator<Item = (LayerKey, &TileLayer)> {
    map.all_layers().filter_map(|layer| match &layer.kind {
        LayerKind::Tiles(tiles) => Some((layer.key, tiles)),
        _ => None,
    })
}

pub(super) fn set(map: &mut Map, key: LayerKey, fields: &LayerFields) -> Result<(), Fault> {
    map.update_layer(key, |element| fields.write(element))?;
    match (&map.existing_layer(key)?.kind, fields.encoding) {
        (LayerKind::Tiles(tiles), Some(encoding)) if encoding != tiles.encoding => {
            map.set_tile_layer(
                key,
                TileLayer {
                    encoding,
                    stored: None,
                    ..tiles.clone()
                },
            )?;
            map.update_layer(key, |element| {
                element.update_child("data", &["properties"], |data| {
                    encoding.declare(data);
                    Ok(())
                })
            })
        }
        _ => Ok(()),
    }
}

/// Writes the other half of each offset that has only one, which Tiled 1.8 would drop.
pub(super) fn complete_offsets(map: &mut Map) -> Result<(), Fault> {
    let is_half = |layer: &&Layer| {
        layer.offset != [0.0; 2] && layer.element.has("offsetx") != layer.element.has("offsety")
    };
    let halves = Vec::from_iter(
        map.all_layers()
            .filter(is_half)
            .map(|it| (it.key, it.offset)),
    );
    halves
        .into_iter()
        .try_for_each(|(key, offset)| set_offset(map, key, offset))
}

pub(super) fn set_offset(map: &mut Map, key: LayerKey, offset: [f64; 2]) -> Result<(), Fault> {
    let fields = LayerFields {
        offset: Some(offset),
        ..LayerFields::default()
    };
    set(map, key, &fields)
}

pub(super) fn reorder(
    map: &mut Map,
    key: LayerKey,
    parent: Option<LayerKey>,
    index: usize,
) -> Result<(), Fault> {
    let place = map.layer_place(key);
    if place == Some((parent, index)) {
        return Ok(());
    } else if parent.is_some_and(|parent| map.lineage(parent).any(|above| above.key == key)) {
        return Err("a group cannot go inside itself".into());
    }
    let mut layer = map.detach_layer(key)?;
    if place.is_some_and(|(old_parent, _)| old_parent != parent) {
        unindent(map, &mut layer)?;
    }
    map.insert_layer(parent, Some(index), layer)
}

/// Lets all of a layer take the indentation of a new depth.
fn unindent(map: &mut Map, layer: &mut Layer) -> Result<(), Fault> {
    layer.element = layer.element.clone().unindented();
    match &mut layer.kind {
        LayerKind::Group(children) => children
            .iter_mut()
            .try_for_each(|child| unindent(map, child)),
        LayerKind::Objects(objects) => objects.stack.iter().try_for_each(|&(_, key)| {
            map.update_object(key, |element| {
                *element = element.clone().unindented();
                Ok(())
            })
        }),
        _ => Ok(()),
    }
}

pub(super) fn remove(map: &mut Map, key: LayerKey) -> Result<(), Fault> {
    let old = map.clone();
    for layer in depth_first(std::slice::from_ref(old.existing_layer(key)?)) {
        old.objects_of(layer.key)
            .try_for_each(|object| map.detach_object(object.key).map(drop))?;
    }
    map.detach_layer(key).map(drop)
}

pub(super) fn duplicate(map: &mut Map, key: LayerKey, created: &mut Created) -> Result<(), Fault> {
    let old = map.clone();
    let original = old.existing_layer(key)?;
    let originals = || depth_first(std::slice::from_ref(original));
    let copy = empty_copy(map, original)?;
    let copies = Vec::from_iter(depth_first(std::slice::from_ref(&copy)).map(|layer| layer.key));
    let (parent, index) = old.layer_place(key).unwrap_or_default();
    map.insert_layer(parent, Some(index + 1), copy)?;
    let name = map.unused_layer_name(&format!("{} copy", original.name));
    map.update_layer(copies[0], |element| element.set_text("name", &name))?;

    let ids = NewIds::for_objects(
        map,
        originals().flat_map(|layer| old.objects_of(layer.key)),
        true,
    )?;
    for (layer, &copy) in originals().zip(&copies) {
        for object in old.objects_of(layer.key) {
            created
                .objects
                .push(map.push_object(copy, ids.copy_of(object)?)?);
        }
    }
    created.layers.extend(copies);
    Ok(())
}

/// A copy of `layer` with new keys and ids, and without its objects.
fn empty_copy(map: &mut Map, layer: &Layer) -> Result<Layer, Fault> {
    let (key, id) = map.take_layer_identity()?;
    let mut copy = Layer {
        key,
        id,
        ..layer.clone()
    };
    copy.element.set("id", id);
    match &mut copy.kind {
        LayerKind::Objects(objects) => objects.stack = Paged::default(),
        LayerKind::Group(children) => {
            for child in children {
                *child = empty_copy(map, child)?;
            }
        }
        LayerKind::Tiles(_) | LayerKind::Image(_) => {}
    }
    Ok(copy)
}
