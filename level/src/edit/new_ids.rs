//! Gives copies of objects ids and names of their own.

use rustc_hash::FxHashMap;

use super::names::NewNames;
use crate::document::xml::{Element, Fault};
use crate::document::{Map, Object, ObjectKey};

/// The ids and the names for copies of some objects.
pub(super) struct NewIds {
    by_key: FxHashMap<ObjectKey, u32>,
    by_old_id: FxHashMap<u32, u32>,
    /// Whether references to objects that were not copied still hold.
    keeps_others: bool,
    names: NewNames,
}

impl NewIds {
    pub fn for_objects<'a>(
        map: &mut Map,
        objects: impl Iterator<Item = &'a Object>,
        keeps_others: bool,
    ) -> Result<Self, Fault> {
        let objects = Vec::from_iter(objects);
        Ok(Self {
            names: NewNames::for_objects(map, &objects),
            ..Self::keeping_names(map, &objects, keeps_others)?
        })
    }

    pub fn keeping_names(
        map: &mut Map,
        objects: &[&Object],
        keeps_others: bool,
    ) -> Result<Self, Fault> {
        let (mut by_key, mut by_old_id) = (FxHashMap::default(), FxHashMap::from_iter([(0, 0)]));
        for object in objects {
            let id = map.take_object_id()?;
            by_key.insert(object.key, id);
            by_old_id.entry(object.id).or_insert(id);
        }
        Ok(Self {
            by_key,
            by_old_id,
            keeps_others,
            names: NewNames::default(),
        })
    }

    /// The element for the copy of `object`. Where it referred to a copied object, it refers to the copy.
    pub fn copy_of(&self, object: &Object) -> Result<Element, Fault> {
        let mut element = object.element.clone().unindented();
        element.set("id", self.by_key.get(&object.key).unwrap_or(&0));
        self.redirect(&mut element)?;
        self.names.apply(object, &mut element)?;
        Ok(element)
    }

    fn redirect(&self, element: &mut Element) -> Result<(), Fault> {
        let is_reference =
            !element.is("object") && element.get("type").as_deref() == Some("object");
        if is_reference && let Ok(Some(old)) = element.attributes().id("value") {
            let otherwise = if self.keeps_others { old } else { 0 };
            element.set("value", self.by_old_id.get(&old).unwrap_or(&otherwise));
        }
        element.update_children(|child| self.redirect(child))
    }
}
