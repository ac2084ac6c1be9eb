//! Adding copies of objects and tiles, from this map or another.

use std::path::Path;

use super::fitting::{self, Recut};
use super::new_ids::NewIds;
use super::{Documents, map_tilesets, objects};
use crate::document::xml::{Element, Fault};
use crate::document::{Gid, LayerKey, Map, ObjectKey, paths};

/// Adds the objects of the map `tmx` to `layer`.
pub(super) fn paste(
    map: &mut Map,
    documents: &Documents,
    layer: LayerKey,
    tmx: &str,
    [dx, dy]: [f64; 2],
) -> Result<Vec<ObjectKey>, Fault> {
    let (clip, path) = (read_clip(map, tmx)?, map.path().to_owned());
    let gids = Vec::from_iter(clip.objects().filter_map(|object| object.gid));
    let mut gids = bring_tiles(map, documents, &clip, &gids)?.into_iter();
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
        make_relative(&mut element, &path)?;
        if let Some(gid) = object.gid.and_then(|_| gids.next()) {
            element.set("gid", gid.0);
        }
        let key = map.push_object(layer, element)?;
        objects::shift(map, key, [dx - left, dy - top])?;
        keys.push(key);
    }
    Ok(keys)
}

/// The gids in `map` for those of the map `tmx`.
pub(super) fn paste_tiles(
    map: &mut Map,
    documents: &Documents,
    tmx: &str,
    gids: &[Gid],
) -> Result<Vec<Gid>, Fault> {
    let clip = read_clip(map, tmx)?;
    bring_tiles(map, documents, &clip, gids)
}

fn read_clip(map: &Map, tmx: &str) -> Result<Map, Fault> {
    Map::parse(tmx.as_bytes(), map.path())
        .map_err(|error| format!("the pasted text cannot be read: {}", error.cause()).into())
}

fn make_relative(element: &mut Element, home: &Path) -> Result<(), Fault> {
    paths::rewrite(element, &|written| {
        let is_from_root = Path::new(written).has_root() && paths::target(home, written).is_none();
        is_from_root.then(|| paths::reference(home, written.as_ref()))
    })
}

/// The gids in `map` for those of `clip`, after it has got the tilesets and the room that it lacks.
fn bring_tiles(
    map: &mut Map,
    documents: &Documents,
    clip: &Map,
    gids: &[Gid],
) -> Result<Vec<Gid>, Fault> {
    let mut homes = Vec::new();
    for tileset in clip.tilesets() {
        let mut element = tileset.element.clone().unindented();
        make_relative(&mut element, map.path())?;
        // This map may have caught up with a resized image that the other one has not.
        let recut = tileset.embedded().and_then(|it| Recut::of(it, documents));
        let refitted = recut
            .filter(|_| map_tilesets::find(map, documents, &element).is_none())
            .and_then(|it| Some((map_tilesets::find(map, documents, &it.element)?, Some(it))));
        homes.push(match refitted {
            Some(home) => home,
            None => (map_tilesets::find_or_push(map, documents, element)?, None),
        });
    }
    let mut tiles = Vec::new();
    for &gid in gids {
        let source = (clip.tileset_index(gid)).ok_or("a pasted tile has no tileset")?;
        let (id, (index, recut)) = (
            gid.number() - clip.tilesets()[source].first_gid,
            &homes[source],
        );
        let id = recut.as_ref().map_or(Some(id), |recut| recut.id(id));
        let id = id.ok_or("a pasted tile is no longer in its tileset's image")?;
        let own = &map.tilesets()[*index];
        if map.tileset_index(Gid(own.first_gid.saturating_add(id))) != Some(*index) {
            let count = map_tilesets::gid_count(map, documents, own);
            fitting::reserve(map, *index, count.max(id.saturating_add(1)))?;
        }
        tiles.push((gid, *index, id));
    }
    let gid = |(gid, index, id): (Gid, usize, u32)| {
        gid.with_number(map.tilesets()[index].first_gid.saturating_add(id))
    };
    Ok(tiles.into_iter().map(gid).collect())
}
