//! How an edit says which layer or object it means.

use crate::document::keyword::from_variants;
use crate::document::xml::{Element, Fault};
use crate::document::{Layer, LayerKey, Map, ObjectKey};

/// An object of a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ObjectRef {
    /// The object with this key.
    Key(ObjectKey),
    /// The one object with this id in the file.
    Id(u32),
}

/// A layer of a map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayerRef {
    /// The layer with this key.
    Key(LayerKey),
    /// The one layer with this id in the file.
    Id(u32),
    /// The one layer with this name, or else with this name in another letter case. The names of
    /// its groups may come first, as in `World/Ground`.
    Name(String),
}

/// Something in a map that has properties.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Owner {
    /// The map itself.
    Map,
    /// A layer.
    Layer(LayerRef),
    /// An object.
    Object(ObjectRef),
}

from_variants!(ObjectRef: Key(ObjectKey));
from_variants!(LayerRef: Key(LayerKey));
from_variants!(Owner: Object(ObjectKey), Layer(LayerKey));

impl ObjectRef {
    pub(super) fn find(self, map: &Map) -> Result<ObjectKey, Fault> {
        match self {
            Self::Key(key) => Ok(key),
            Self::Id(id) => match Vec::from_iter(map.objects_with_id(id))[..] {
                [object] => Ok(object.key),
                [] => Err(format!("there is no object with id {id}").into()),
                ref many => {
                    Err(format!("{} objects have id {id}, so it is ambiguous", many.len()).into())
                }
            },
        }
    }
}

impl LayerRef {
    pub(super) fn find(&self, map: &Map) -> Result<LayerKey, Fault> {
        self.find_preferring(map, |_| true)
    }

    /// As [`Self::find`], but of layers that share a name, takes the one that is `suitable`.
    pub(super) fn find_preferring(
        &self,
        map: &Map,
        suitable: impl Fn(&Layer) -> bool,
    ) -> Result<LayerKey, Fault> {
        let all = |wanted: &dyn Fn(&Layer) -> bool| {
            Vec::from_iter(map.all_layers().filter(|layer| wanted(layer)))
        };
        let (mut found, description) = match self {
            Self::Key(key) => return Ok(*key),
            Self::Id(id) => (
                all(&|layer| layer.id == *id && *id != 0),
                format!("with id {id}"),
            ),
            Self::Name(name) => {
                let mut found = all(&|layer| layer.name == *name);
                if found.is_empty() {
                    let is = |other: &str| other.to_lowercase() == name.to_lowercase();
                    found = all(&|layer| {
                        is(&layer.name) || (name.contains('/') && is(&full_name(map, layer)))
                    });
                }
                (found, format!("named {name:?}"))
            }
        };
        if found.iter().any(|layer| suitable(layer)) {
            found.retain(|layer| suitable(layer));
        }
        match found[..] {
            [layer] => Ok(layer.key),
            [] => {
                let names = map
                    .all_layers()
                    .take(20)
                    .map(|layer| format!("{:?}", layer.name));
                let names = Vec::from_iter(names).join(", ");
                Err(format!("there is no layer {description}; the map has [{names}]").into())
            }
            _ => {
                let ids = Vec::from_iter(found.iter().map(|layer| layer.id));
                Err(format!(
                    "there are {} layers {description}, so it is ambiguous; their ids are {ids:?}",
                    ids.len()
                )
                .into())
            }
        }
    }
}

fn full_name(map: &Map, layer: &Layer) -> String {
    let mut names = Vec::from_iter(map.lineage(layer.key).map(|layer| &*layer.name));
    names.reverse();
    names.join("/")
}

impl Owner {
    pub(super) fn element<'a>(&self, map: &'a Map) -> Result<&'a Element, Fault> {
        Ok(match self {
            Self::Map => map.root(),
            Self::Layer(layer) => &map.existing_layer(layer.find(map)?)?.element,
            Self::Object(object) => &map.existing_object(object.find(map)?)?.element,
        })
    }

    pub(super) fn update(
        &self,
        map: &mut Map,
        change: impl FnOnce(&mut Element) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        match self {
            Self::Map => map.update_root(change),
            Self::Layer(layer) => map.update_layer(layer.find(map)?, change),
            Self::Object(object) => map.update_object(object.find(map)?, change),
        }
    }
}
