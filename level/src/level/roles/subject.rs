//! What the rules may know about a tile or an object.

use super::words::{self, Meaning, Of};
use crate::document::{Layer, Properties, Shape};
use crate::level::{Role, Tile};

/// A cell or an object, or with neither `object` nor `tile`, a plain thing on the layer.
#[derive(Clone, Copy)]
pub(in crate::level) struct Subject<'a> {
    pub layer: &'a LayerFacts,
    pub object: Option<Thing<'a>>,
    pub tile: Option<&'a Tile>,
}

/// An object with what it inherits from its template.
#[derive(Clone, Copy)]
pub(in crate::level) struct Thing<'a> {
    pub name: &'a str,
    pub class: &'a str,
    pub form: Form,
    pub properties: &'a Properties,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::level) enum Form {
    Point,
    Line,
    Area,
    Tile,
    Text,
}

impl Form {
    pub fn of(shape: &Shape, size: [f64; 2], is_tile: bool) -> Self {
        match shape {
            _ if is_tile => Self::Tile,
            Shape::Text(_) => Self::Text,
            Shape::Polyline(_) => Self::Line,
            Shape::Polygon(_) => Self::Area,
            _ if *shape == Shape::Point || size == [0.0; 2] => Self::Point,
            _ if size.contains(&0.0) => Self::Line,
            _ => Self::Area,
        }
    }
}

/// Everything about a layer that the roles of its contents depend on.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::level) struct LayerFacts {
    /// The layer, then the groups around it.
    pub labels: Vec<Label>,
    pub has_parallax: bool,
    pub twin: Option<Twin>,
    pub habits: Habits,
}

/// Another layer, by name, that collides in the place of this one.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::level) enum Twin {
    /// The visible layer of which this hidden one seems to be a draft.
    Original(String),
    /// The layer of values that this one is the art for.
    Values(String),
}

impl LayerFacts {
    pub fn is_named_as_ground(&self) -> bool {
        self.own_meaning() == Some(Meaning::Ground)
    }

    pub fn is_named_as_collision(&self) -> bool {
        self.own_meaning() == Some(Meaning::Is(Role::Solid))
    }

    fn own_meaning(&self) -> Option<Meaning> {
        self.labels.first().filter(|_| self.twin.is_none())?.meaning
    }
}

/// What the contents of a map show about how to read one of its layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::level) struct Habits {
    /// Solids on it are marked one by one, so what is not marked is art.
    pub marks_solids: bool,
    /// A collision layer follows its surface, so it is art.
    pub is_traced: bool,
    /// Nothing in the map is solid, and this layer is the likeliest ground.
    pub last_resort: bool,
    /// There is a plainer goal than a weak guess on this layer.
    pub has_plainer_goal: bool,
    /// Likewise, a plainer spawn.
    pub has_plainer_spawn: bool,
}

/// The name, class and properties of a layer or a group.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::level) struct Label {
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub(super) meaning: Option<Meaning>,
}

impl Label {
    pub fn of(layer: &Layer, properties: Properties) -> Self {
        let of = if layer.tiles().is_some() {
            Of::TileLayers
        } else {
            Of::ObjectLayers
        };
        Self {
            meaning: words::meaning(&layer.class, of).or_else(|| words::meaning(&layer.name, of)),
            name: layer.name.clone(),
            class: layer.class.clone(),
            properties,
        }
    }

    pub fn describes(&self, layer: &Layer, properties: &Properties) -> bool {
        self.name == layer.name && self.class == layer.class && self.properties == *properties
    }
}

impl<'a> Subject<'a> {
    pub(super) fn class(self) -> &'a str {
        let own = self
            .object
            .map(|object| object.class)
            .filter(|class| !class.is_empty());
        own.or(self.tile.map(Tile::class)).unwrap_or_default()
    }

    pub(super) fn form(self) -> Form {
        self.object.map_or(Form::Tile, |object| object.form)
    }

    /// The properties of the object and of the tile, each with a word for whose they are.
    pub(super) fn own_labels(self) -> impl Iterator<Item = (&'static str, &'a Properties)> {
        let object = self.object.map(|object| ("its", object.properties));
        object
            .into_iter()
            .chain(self.tile.map(|tile| ("its tile's", tile.properties())))
    }

    pub(super) fn layer_labels(self) -> impl Iterator<Item = (&'static str, &'a Properties)> {
        let owners = std::iter::once("its layer's").chain(std::iter::repeat("its group's"));
        owners.zip(self.layer.labels.iter().map(|label| &label.properties))
    }

    /// All the properties that bear on it, nearest first.
    pub(super) fn labels(self) -> impl Iterator<Item = (&'static str, &'a Properties)> {
        self.own_labels().chain(self.layer_labels())
    }
}
