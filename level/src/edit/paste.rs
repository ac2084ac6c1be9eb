//! Adding copies of objects, from this map or another.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::{Documents, map_tilesets, objects};
use crate::document::xml::{Element, Fault};
use crate::document::{Gid, LayerKey, Map, Object, ObjectKey, paths};

/// Adds the objects of the map `tmx` to `layer`.
pub(super) fn paste(
    map: &mut Map,
    documents: &Documents,
    layer: LayerKey,
    tmx: &str,
    [dx, dy]: [f64; 2],
) -> Result<Vec<ObjectKey>, Fault> {
    let clip = Map::parse(tmx.as_bytes(), map.path())
        .map_err(|error| format!("the pasted text cannot be read: {}", error.cause()))?;
    let path = map.path().to_owned();
    let make_relative = |element: &mut Element| {
        let from_root = |written: &str| {
            Path::new(written).has_root() && paths::target(&path, written).is_none()
        };
        paths::rewrite(element, &|written| {
            from_root(written).then(|| paths::reference(&path, written.as_ref()))
        })
    };
    let mut first_gids = Vec::new();
    for tileset in clip.tilesets() {
        let mut element = tileset.element.clone().unindented();
        make_relative(&mut element)?;
        first_gids.push(map_tilesets::find_or_push(map, documents, element)?);
    }
    let translate = |gid: Gid| {
        let index = clip
            .tileset_index(gid)
            .ok_or("a pasted tile object has no tileset")?;
        Ok::<_, Fault>(
            gid.with_number(gid.number() - clip.tilesets()[index].first_gid + first_gids[index]),
        )
    };
    // An id from another map would name some unrelated object here.
    let is_same_map = clip
        .root()
        .get("source")
        .is_some_and(|source| paths::absolute(&path) == Path::new(&*source));
    let ids = NewIds::for_objects(map, clip.objects(), is_same_map)?;
    let [left, top] = map.world_offset(layer);
    let mut keys = Vec::new();
    for object in clip.objects() {
        let mut element = ids.copy_of(object)?;
        make_relative(&mut element)?;
        if let Some(gid) = object.gid {
            element.set("gid", translate(gid)?.0);
        }
        let key = map.push_object(layer, element)?;
        objects::shift(map, key, [dx - left, dy - top])?;
        keys.push(key);
    }
    Ok(keys)
}

/// The ids for copies of some objects.
pub(super) struct NewIds {
    by_key: FxHashMap<ObjectKey, u32>,
    by_old_id: FxHashMap<u32, u32>,
    /// Whether references to objects that were not copied still hold.
    keeps_others: bool,
}

impl NewIds {
    pub fn for_objects<'a>(
        map: &mut Map,
        objects: impl Iterator<Item = &'a Object>,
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
        })
    }

    /// The element for the copy of `object`. Where it referred to a copied object, it refers to the copy.
    pub fn copy_of(&self, object: &Object) -> Result<Element, Fault> {
        let mut element = object.element.clone().unindented();
        element.set("id", self.by_key.get(&object.key).unwrap_or(&0));
        self.redirect(&mut element)?;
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
