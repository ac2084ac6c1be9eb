//! Objects: the shapes, tiles and texts that stand freely on a layer.

use super::ObjectKey;
use super::xml::{Element, Fault};
use super::{Gid, LayerKey, Properties, Shape};

/// What an object's own element says. Where a field is `None`, its template or the default holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Object {
    /// Its key.
    pub key: ObjectKey,
    /// The layer that holds it.
    pub layer: LayerKey,
    /// Its place in the layer's stacking order. Higher is in front.
    pub rank: i64,
    /// Its id. One that has none in its map is given the next that is free, as in Tiled.
    pub id: u32,
    /// Its name.
    pub name: Option<String>,
    /// Its class, whether written as `type` or as `class`.
    pub class: Option<String>,
    /// Its distance from the layer's left edge.
    pub x: f64,
    /// Its distance from the layer's top edge.
    pub y: f64,
    /// Its width. A negative one reaches to the left, and mirrors a tile.
    pub width: Option<f64>,
    /// Its height, likewise.
    pub height: Option<f64>,
    /// Degrees clockwise around its position.
    pub rotation: Option<f64>,
    /// Its opacity, from 0 to 1.
    pub opacity: Option<f64>,
    /// Whether it is shown.
    pub visible: Option<bool>,
    /// The tile that it shows.
    pub gid: Option<Gid>,
    /// The path of its template, as written.
    pub template: Option<String>,
    /// Its shape. A rectangle and a tile have none of their own.
    pub shape: Option<Shape>,
    /// Its own properties.
    pub properties: Properties,
    pub(crate) element: Element,
}

impl Object {
    /// Reads an object that has no place in a map yet.
    pub(crate) fn read(element: Element, warnings: &mut Vec<Fault>) -> Result<Self, Fault> {
        let attributes = element.attributes();
        let [x, y] = attributes.pair(["x", "y"], 0.0)?;
        Ok(Self {
            key: ObjectKey::default(),
            layer: LayerKey::default(),
            rank: 0,
            id: attributes.id("id")?.unwrap_or(0),
            name: attributes.text("name"),
            class: attributes.class(),
            x,
            y,
            width: attributes.measure("width")?,
            height: attributes.measure("height")?,
            rotation: attributes.measure("rotation")?,
            opacity: attributes
                .measure("opacity")?
                .map(|opacity| opacity.clamp(0.0, 1.0)),
            visible: attributes.flag("visible")?,
            gid: attributes.id("gid")?.map(Gid).filter(|gid| !gid.is_empty()),
            template: attributes.text("template").filter(|path| !path.is_empty()),
            shape: Shape::read(&element)?,
            properties: Properties::read(&element, warnings)?,
            element,
        })
    }
}
