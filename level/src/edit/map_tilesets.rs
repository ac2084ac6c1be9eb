//! Which tilesets a map uses.

use super::layers::tile_layers;
use super::tileset::tile_count;
use super::{Documents, TilesetEdit, tiles};
use crate::Error;
use crate::document::xml::{Element, Fault};
use crate::document::{Gid, Map, TilesetFile, TilesetRef, TilesetSource, paths};
use crate::files::resolve;

pub(super) fn link(map: &mut Map, documents: &Documents, source: &str) -> Result<(), Fault> {
    let source = source.replace('\\', "/");
    external(map, documents, &source).map_err(|error| error.to_string())?;
    let mut element = Element::new("tileset");
    element.set_text("source", &source)?;
    find_or_push(map, documents, element).map(drop)
}

/// The first gid of the map's tileset that is like `element`, which is added if there is none.
pub(super) fn find_or_push(
    map: &mut Map,
    documents: &Documents,
    element: Element,
) -> Result<u32, Fault> {
    let identity = |tileset: &Element| {
        let file =
            |written: &str| paths::absolute(&resolve(&**documents.files(), map.path(), written));
        let image = tileset.child("image").and_then(|image| image.get("source"));
        let cut = ["name", "tilewidth", "tileheight", "margin", "spacing"]
            .map(|name| tileset.get(name).map(String::from));
        (
            tileset.get("source").as_deref().map(file),
            image.as_deref().map(file),
            cut,
        )
    };
    let wanted = identity(&element);
    match map
        .tilesets()
        .iter()
        .find(|tileset| identity(&tileset.element) == wanted)
    {
        Some(tileset) => Ok(tileset.first_gid),
        None => push(map, documents, element),
    }
}

/// Adds a tileset after all the others, and gives its first gid.
pub(super) fn push(
    map: &mut Map,
    documents: &Documents,
    mut element: Element,
) -> Result<u32, Fault> {
    let last = map
        .tilesets()
        .iter()
        .max_by_key(|tileset| tileset.first_gid);
    let after_last = last.map_or(1, |last| {
        last.first_gid
            .saturating_add(gid_count(map, documents, last).max(1))
    });
    // The last tileset may be missing, or have shrunk, while its tiles are still in use.
    let cells = tile_layers(map)
        .flat_map(|(_, tiles)| tiles.grid.chunks())
        .flat_map(|(_, chunk)| chunk.gids());
    let used = cells
        .copied()
        .chain(map.objects().filter_map(|object| object.gid))
        .map(Gid::number);
    let first_gid = after_last.max(used.max().filter(|_| last.is_some()).unwrap_or(0) + 1);
    element.set("firstgid", first_gid);
    map.push_tileset(element)?;
    Ok(first_gid)
}

/// The tileset at `source`, with any edits that it has in `documents`.
fn external(map: &Map, documents: &Documents, source: &str) -> Result<TilesetFile, Error> {
    let files = &**documents.files();
    let path = resolve(files, map.path(), source);
    documents
        .tileset(&path)
        .map_or_else(|| TilesetFile::load(files, &path), |open| Ok(open.clone()))
}

/// What one of the map's tilesets says.
pub(super) fn contents(
    map: &Map,
    documents: &Documents,
    tileset: &TilesetRef,
) -> Result<TilesetFile, Error> {
    match &tileset.source {
        TilesetSource::Embedded(tileset) => Ok(tileset.clone()),
        TilesetSource::External(source) => external(map, documents, source),
    }
}

/// How many gids a tileset takes up, as far as that can be found out.
fn gid_count(map: &Map, documents: &Documents, tileset: &TilesetRef) -> u32 {
    contents(map, documents, tileset).map_or(0, |tileset| {
        let on_disk = tileset
            .image()
            .and_then(|image| documents.image_size(tileset.path(), &image.source).ok());
        let listed = tileset.tiles().map(|tile| tile.id + 1).max();
        [
            tile_count(tileset.element(), on_disk),
            tile_count(tileset.element(), None),
            listed,
        ]
        .into_iter()
        .flatten()
        .max()
        .unwrap_or(0)
    })
}

pub(super) fn remove(map: &mut Map, index: usize) -> Result<(), Fault> {
    let old = map.clone();
    let uses_it = |gid: Gid| old.tileset_index(gid) == Some(index);
    for (key, layer) in tile_layers(&old) {
        let cells = layer.grid.cells().filter(|(_, gid)| uses_it(*gid));
        tiles::paint(map, &key.into(), cells.map(|(cell, _)| (cell, Gid::EMPTY)))?;
    }
    for object in old
        .objects()
        .filter(|object| object.gid.is_some_and(uses_it))
    {
        map.detach_object(object.key)?;
    }
    map.remove_tileset(index)
}

pub(super) fn edit_embedded(map: &mut Map, index: usize, edit: &TilesetEdit) -> Result<(), Fault> {
    match &map.existing_tileset(index)?.source {
        TilesetSource::Embedded(_) => map.update_tileset(index, |element| edit.apply(element)),
        TilesetSource::External(source) => {
            Err(format!("tileset {index} is not embedded: edit {source}").into())
        }
    }
}
