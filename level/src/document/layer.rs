//! The four kinds of layer.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::LayerKey;
use super::keyword::keywords;
use super::limits::MAX_SIDE;
use super::paged::Paged;
use super::xml::{Element, Fault};
use super::{Color, ObjectKey, Properties, TileEncoding, TileGrid};

/// A layer as its own element describes it, without what the groups above it add.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// Its key.
    pub key: LayerKey,
    /// Its id in the file, or 0 if it has none.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Whether it is shown.
    pub visible: bool,
    /// Whether an editor's tools should leave it alone.
    pub locked: bool,
    /// Its opacity, from 0 to 1.
    pub opacity: f64,
    /// The colour that its art is multiplied by.
    pub tint: Option<Color>,
    /// How far its contents are moved, in pixels.
    pub offset: [f64; 2],
    /// How fast it scrolls, where 1 is with the camera.
    pub parallax: [f64; 2],
    /// How it is blended with what is behind it.
    pub blend_mode: BlendMode,
    /// Its properties.
    pub properties: Properties,
    /// What it holds.
    pub kind: LayerKind,
    /// Its element, with slots in place of its objects and layers.
    pub(crate) element: Element,
}

/// What a layer holds.
#[derive(Clone, Debug)]
pub enum LayerKind {
    /// A grid of tiles.
    Tiles(TileLayer),
    /// Objects, which [`Map::objects_of`](super::Map::objects_of) lists.
    Objects(ObjectLayer),
    /// One picture.
    Image(ImageLayer),
    /// Other layers, back to front.
    Group(Vec<Layer>),
}

/// A layer of tiles.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TileLayer {
    /// Its width in cells, which does not bound a layer of an infinite map.
    pub width: u32,
    /// Its height in cells, likewise.
    pub height: u32,
    /// How the file stores its cells.
    pub encoding: TileEncoding,
    /// Its cells.
    pub grid: TileGrid,
    /// The cells that the layer's `<data>` spells, or `None` if that must be written afresh.
    pub(crate) stored: Option<TileGrid>,
}

/// A layer of objects.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ObjectLayer {
    /// The colour in which an editor shows its shapes.
    pub color: Option<Color>,
    /// The order in which its objects are drawn.
    pub draw_order: DrawOrder,
    /// Its objects by rank.
    pub(crate) stack: Paged<i64, ObjectKey>,
}

keywords! {
    /// The order in which a layer's objects are drawn.
    pub enum DrawOrder {
        /// By their `y`.
        TopDown = "topdown",
        /// By their rank.
        Index = "index",
    }
}

keywords! {
    /// How a layer's colours combine with those behind it.
    pub enum BlendMode {
        /// They cover them.
        Normal = "normal",
        /// They are added, as light is.
        Add = "add",
        /// They darken them, as a shadow does.
        Multiply = "multiply",
        /// They lighten them, and never past white.
        Screen = "screen",
    }
}

/// A layer that shows one picture.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ImageLayer {
    /// The picture, once one has been chosen.
    pub image: Option<ImageRef>,
    /// Whether it repeats along x and along y.
    pub repeat: [bool; 2],
}

/// An image, as a map or tileset names or holds it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImageRef {
    /// Its path, as written. It is empty if the image is embedded.
    pub source: String,
    /// The bytes of an image that is embedded.
    pub embedded: Option<Arc<[u8]>>,
    /// The colour that stands for transparency in it.
    pub transparent: Option<Color>,
    /// The size that it had when the file was saved.
    pub size: Option<[u32; 2]>,
}

impl ImageRef {
    /// The image in the file at `source`.
    pub(crate) fn at(source: &str) -> Self {
        Self {
            source: source.to_owned(),
            embedded: None,
            transparent: None,
            size: None,
        }
    }

    /// The image that `owner` names.
    pub(crate) fn read(owner: &Element) -> Result<Option<Self>, Fault> {
        let Some(image) = owner.child("image") else {
            return Ok(None);
        };
        let attributes = image.attributes();
        let transparent = attributes.color("trans")?;
        let size = attributes
            .id("width")?
            .zip(attributes.id("height")?)
            .map(Into::into);
        let source = attributes.text("source").unwrap_or_default();
        let in_url = source
            .strip_prefix("data:")
            .and_then(|url| url.split_once(";base64,"));
        let base64 = in_url.map(|(_, data)| data.to_owned());
        let base64 =
            base64.or_else(|| Some(image.child("data").filter(|_| source.is_empty())?.content()));
        // What is not base64 is no image either, and is reported as any such file is.
        let decode = |text: String| {
            let bytes = BASE64_STANDARD.decode(String::from_iter(text.split_ascii_whitespace()));
            Arc::from(bytes.unwrap_or_default())
        };
        Ok((base64.is_some() || !source.is_empty()).then(|| Self {
            source: if base64.is_some() {
                String::new()
            } else {
                source
            },
            embedded: base64.map(decode),
            transparent,
            size,
        }))
    }
}

impl Layer {
    /// The cells of a tile layer.
    pub fn tiles(&self) -> Option<&TileGrid> {
        match &self.kind {
            LayerKind::Tiles(tiles) => Some(&tiles.grid),
            _ => None,
        }
    }

    /// The layers within a group, back to front.
    pub fn children(&self) -> &[Layer] {
        match &self.kind {
            LayerKind::Group(children) => children,
            _ => &[],
        }
    }

    /// The layer that `element` describes, around the cells, objects or layers in `kind`.
    pub(crate) fn read(
        key: LayerKey,
        element: Element,
        mut kind: LayerKind,
        warnings: &mut Vec<Fault>,
    ) -> Result<Self, Fault> {
        let attributes = element.attributes();
        let mut offset = attributes.pair(["offsetx", "offsety"], 0.0)?;
        match &mut kind {
            LayerKind::Objects(objects) => {
                objects.color = attributes.color("color")?;
                objects.draw_order = attributes.keyword("draworder")?;
            }
            LayerKind::Image(image) => {
                let repeats = |name| Ok::<_, Fault>(attributes.flag(name)?.unwrap_or(false));
                image.image = ImageRef::read(&element)?;
                image.repeat = [repeats("repeatx")?, repeats("repeaty")?];
                if offset == [0.0; 2] {
                    // Where Tiled kept an image's offset before 0.15.
                    offset = attributes.pair(["x", "y"], 0.0)?;
                }
            }
            LayerKind::Tiles(_) if attributes.pair(["x", "y"], 0.0)? != [0.0; 2] => {
                warnings.push(element.fault("a tile layer's x and y are ignored; use an offset"));
            }
            LayerKind::Tiles(_) | LayerKind::Group(_) => {}
        }
        Ok(Self {
            key,
            id: attributes.id("id")?.unwrap_or(0),
            name: attributes.text("name").unwrap_or_default(),
            class: attributes.class().unwrap_or_default(),
            visible: attributes.flag("visible")?.unwrap_or(true),
            locked: attributes.flag("locked")?.unwrap_or(false),
            opacity: attributes
                .measure("opacity")?
                .map_or(1.0, |opacity| opacity.clamp(0.0, 1.0)),
            tint: read_tint(&element, warnings)?,
            offset,
            parallax: attributes.pair(["parallaxx", "parallaxy"], 1.0)?,
            blend_mode: attributes.keyword("mode").unwrap_or_else(|mut fault| {
                fault.cause += "; this blend mode is drawn as normal";
                warnings.push(fault);
                BlendMode::Normal
            }),
            properties: Properties::read(&element, warnings)?,
            kind,
            element,
        })
    }
}

/// Tiled takes other colours without their `#`, but not this one.
fn read_tint(layer: &Element, warnings: &mut Vec<Fault>) -> Result<Option<Color>, Fault> {
    let tint = layer.attributes().color("tintcolor")?;
    if tint.is_some()
        && layer
            .get("tintcolor")
            .is_some_and(|text| !text.contains('#') && Color::named(text.trim()).is_none())
    {
        warnings.push(layer.fault("a tint colour with no # is ignored, as it is in Tiled"));
        return Ok(None);
    }
    Ok(tint)
}

/// The size in cells that a tile layer's element gives, or else `default`.
pub(crate) fn read_size(element: &Element, default: [u32; 2]) -> Result<[u32; 2], Fault> {
    let attributes = element.attributes();
    let side = |name| attributes.whole(name, 0..=MAX_SIDE);
    Ok([
        side("width")?.unwrap_or(default[0]),
        side("height")?.unwrap_or(default[1]),
    ])
}

/// Every layer in `layers`, depth first, each group before its children.
pub(crate) fn depth_first(layers: &[Layer]) -> impl Iterator<Item = &Layer> {
    let mut pending = vec![layers.iter()];
    std::iter::from_fn(move || {
        loop {
            if let Some(layer) = pending.last_mut()?.next() {
                if !layer.children().is_empty() {
                    pending.push(layer.children().iter());
                }
                return Some(layer);
            }
            pending.pop();
        }
    })
}
