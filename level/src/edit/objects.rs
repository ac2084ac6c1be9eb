//! Adding, changing and restacking objects.

use super::{Created, Documents, LayerFields, LayerRef, NewLayer, layers, properties, tiles};
use crate::document::keyword::keywords;
use crate::document::xml::{Element, Fault, format_measure};
use crate::document::{
    Gid, Layer, LayerKey, LayerKind, Map, Object, ObjectKey, Properties, Shape, Template, Text,
};
use crate::files::resolve;
use crate::vocabulary::ROLE;

/// Attributes to give an object. `None` leaves one as it is.
///
/// Build one with `..Default::default()`, since later releases may add fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ObjectFields {
    /// Its name.
    pub name: Option<String>,
    /// Its class.
    pub class: Option<String>,
    /// Its distance from the layer's left edge.
    pub x: Option<f64>,
    /// Its distance from the layer's top edge.
    pub y: Option<f64>,
    /// Its width.
    pub width: Option<f64>,
    /// Its height.
    pub height: Option<f64>,
    /// Degrees clockwise around its position.
    pub rotation: Option<f64>,
    /// Its opacity, from 0 to 1.
    pub opacity: Option<f64>,
    /// Whether it is shown.
    pub visible: Option<bool>,
    /// The tile that it shows, or [`Gid::EMPTY`] for none.
    pub gid: Option<Gid>,
    /// The path of its template from the map's folder, or an empty one for none.
    pub template: Option<String>,
    /// Its shape, with its points or its text.
    pub shape: Option<Shape>,
}

keywords! {
    /// Where an object goes in its layer's stacking order.
    pub enum Stacking {
        /// In front of all.
        Front = "front",
        /// Behind all.
        Back = "back",
        /// One place towards the front.
        Forward = "forward",
        /// One place towards the back.
        Backward = "backward",
    }
}

impl ObjectFields {
    /// The element of a new object.
    pub(super) fn element(&self, id: u32) -> Result<Element, Fault> {
        let mut element = Element::new("object")
            .with("id", id)
            .with("x", 0)
            .with("y", 0);
        self.write(&mut element)?;
        Ok(element)
    }

    pub(super) fn write(&self, object: &mut Element) -> Result<(), Fault> {
        match self.template.as_deref() {
            Some("") => object.unset("template"),
            Some(path) => object.set_text("template", path)?,
            None => {}
        }
        match self.gid {
            Some(gid) if gid.is_empty() => object.unset("gid"),
            Some(gid) => object.set("gid", gid.0),
            None => {}
        }
        for (name, position) in [("x", self.x), ("y", self.y)] {
            if let Some(position) = position {
                object.set_measure(name, position);
            }
        }
        let mut setter = object.setter();
        setter.text("name", self.name.as_deref(), "")?;
        setter.class("type", self.class.as_deref())?;
        setter.measure("width", self.width, 0.0);
        setter.measure("height", self.height, 0.0);
        setter.measure("rotation", self.rotation, 0.0);
        setter.flag("visible", self.visible, true);
        setter.opacity(self.opacity)?;
        self.shape
            .as_ref()
            .map_or(Ok(()), |shape| write_shape(object, shape))
    }
}

fn write_shape(object: &mut Element, shape: &Shape) -> Result<(), Fault> {
    let name = match shape {
        Shape::Rectangle => "",
        Shape::Ellipse => "ellipse",
        Shape::Capsule => "capsule",
        Shape::Point => "point",
        Shape::Polygon(_) => "polygon",
        Shape::Polyline(_) => "polyline",
        Shape::Text(_) => "text",
    };
    if Shape::read(object)?.unwrap_or_default() == *shape {
        return Ok(());
    }
    object.remove_children(|child| Shape::is_shape(child) && !child.is(name));
    if name.is_empty() {
        return Ok(());
    }
    object.update_child(name, &["properties"], |element| match shape {
        Shape::Polygon(points) | Shape::Polyline(points) => write_points(element, points),
        Shape::Text(text) => write_text(element, text),
        _ => Ok(()),
    })
}

fn write_points(element: &mut Element, points: &[[f64; 2]]) -> Result<(), Fault> {
    if points.is_empty() {
        return Err(format!("a {} needs points", element.name()).into());
    }
    let pairs = points
        .iter()
        .map(|point| point.map(format_measure).join(","));
    element.set("points", Vec::from_iter(pairs).join(" "));
    Ok(())
}

fn write_text(element: &mut Element, text: &Text) -> Result<(), Fault> {
    let plain = Text::default();
    let mut setter = element.setter();
    setter.text("fontfamily", Some(&text.font_family), &plain.font_family)?;
    // Other readers take only whole sizes.
    setter.measure("pixelsize", Some(text.pixel_size.round()), plain.pixel_size);
    setter.flag("wrap", Some(text.wrap), plain.wrap);
    setter.word("color", Some(text.color), plain.color);
    setter.flag("bold", Some(text.bold), plain.bold);
    setter.flag("italic", Some(text.italic), plain.italic);
    setter.flag("underline", Some(text.underline), plain.underline);
    setter.flag("strikeout", Some(text.strikeout), plain.strikeout);
    setter.flag("kerning", Some(text.kerning), plain.kerning);
    setter.word("halign", Some(text.halign.name()), plain.halign.name());
    setter.word("valign", Some(text.valign.name()), plain.valign.name());
    element.set_content(&text.text)
}

/// The layer that `layer` means, or else one where a new object stands at its own coordinates
/// and can be seen.
pub(super) fn target_layer(
    map: &mut Map,
    layer: Option<&LayerRef>,
    created: &mut Created,
) -> Result<LayerKey, Fault> {
    let holds_objects = |layer: &Layer| matches!(layer.kind, LayerKind::Objects(_));
    if let Some(layer) = layer {
        return layer.find_preferring(map, holds_objects);
    }
    let is_plain = |layer: &Layer| {
        let is_still = layer.offset == [0.0; 2] && layer.parallax == [1.0; 2];
        is_still && layer.visible && !layer.locked && ROLE.get(&layer.properties).is_none()
    };
    let candidates = map.all_layers().filter(|layer| holds_objects(layer));
    let plain = candidates.filter(|layer| map.lineage(layer.key).all(is_plain));
    if let Some(layer) = plain.last() {
        return Ok(layer.key);
    }
    let key = layers::add(map, NewLayer::Objects, None, None, &LayerFields::default())?;
    created.layers.push(key);
    Ok(key)
}

pub(super) fn add(
    map: &mut Map,
    layer: LayerKey,
    fields: &ObjectFields,
    properties: &Properties,
) -> Result<ObjectKey, Fault> {
    tiles::check_gid(map, fields.gid.unwrap_or_default())?;
    let mut element = fields.element(map.take_object_id()?)?;
    properties
        .iter()
        .try_for_each(|property| properties::set(&mut element, property))?;
    map.push_object(layer, element)
}

pub(super) fn set(map: &mut Map, key: ObjectKey, fields: &ObjectFields) -> Result<(), Fault> {
    tiles::check_gid(map, fields.gid.unwrap_or_default())?;
    map.update_object(key, |element| fields.write(element))
}

/// Spells what `fields` gave an instance of a template so that Tiled heeds it, or else refuses it.
pub(super) fn settle_instance(
    map: &mut Map,
    documents: &Documents,
    key: ObjectKey,
    fields: &ObjectFields,
) -> Result<(), Fault> {
    let (object, files) = (map.existing_object(key)?, &**documents.files());
    let is_resized = fields.width.or(fields.height).is_some() || fields.template.is_some();
    let name = (object.template.as_ref()).filter(|_| is_resized || fields.shape.is_some());
    let template = name.map(|name| Template::load(files, &resolve(files, map.path(), name)));
    let Some(Ok(template)) = template else {
        return Ok(());
    };
    let base = template.object();
    let is_text = |object: &Object| matches!(object.shape, Some(Shape::Text(_)));
    let inherited = [base.width, base.height].map(Option::unwrap_or_default);
    let own = [object.width, object.height];
    let size = [0, 1].map(|axis| own[axis].unwrap_or(inherited[axis]));
    let lack = if is_text(object) && !is_text(base) {
        "have text, unless its template has"
    } else if fields.shape == Some(Shape::Rectangle) && base.shape.is_some() {
        "be a rectangle, unless its template is"
    } else if size != inherited && size.contains(&0.0) {
        "have a size of its own with a side of 0"
    } else {
        // Tiled ignores a width without a height.
        let size = (own != [None; 2]).then_some(size);
        return map.update_object(key, |object| {
            object.setter().pair(["width", "height"], size, 0.0);
            Ok(())
        });
    };
    Err(format!("in Tiled, an instance of a template cannot {lack}").into())
}

pub(super) fn shift(map: &mut Map, key: ObjectKey, [dx, dy]: [f64; 2]) -> Result<(), Fault> {
    let Object { x, y, .. } = *map.existing_object(key)?;
    map.update_object(key, |object| {
        for (name, from, by) in [("x", x, dx), ("y", y, dy)] {
            if by != 0.0 {
                object.set_measure(name, from + by);
            }
        }
        Ok(())
    })
}

pub(super) fn restack(map: &mut Map, key: ObjectKey, to: Stacking) -> Result<(), Fault> {
    let Object { layer, rank, .. } = *map.existing_object(key)?;
    let stack = map.stack(layer)?;
    let other = match to {
        Stacking::Front => stack.iter().next_back(),
        Stacking::Back => stack.iter().next(),
        Stacking::Forward => stack.at_or_after(rank + 1),
        Stacking::Backward => stack.before(rank),
    };
    let Some(&(other_rank, other)) = other.filter(|(_, other)| *other != key) else {
        return Ok(());
    };
    let object = map.detach_object(key)?;
    let rank = match to {
        Stacking::Front => other_rank + 1,
        Stacking::Back => other_rank - 1,
        Stacking::Forward | Stacking::Backward => {
            let neighbour = map.detach_object(other)?;
            map.attach_object(Object { rank, ..neighbour })?;
            other_rank
        }
    };
    map.attach_object(Object { rank, ..object })
}

pub(super) fn move_to_layer(map: &mut Map, key: ObjectKey, layer: LayerKey) -> Result<(), Fault> {
    let (old_layer, rank) = (map.existing_object(key)?.layer, map.front_rank(layer)?);
    if old_layer == layer {
        return Ok(());
    }
    let (from, to) = (map.world_offset(old_layer), map.world_offset(layer));
    let object = map.detach_object(key)?;
    map.attach_object(Object {
        layer,
        rank,
        element: object.element.unindented(),
        ..object
    })?;
    shift(map, key, [from[0] - to[0], from[1] - to[1]])
}
