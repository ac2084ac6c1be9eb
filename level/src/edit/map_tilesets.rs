//! Which tilesets a map uses.

use super::layers::tile_layers;
use super::{Documents, TilesetEdit, tiles};
use crate::Error;
use crate::document::xml::{Element, Fault};
use crate::document::{Gid, Map, TilesetFile, TilesetIdentity, TilesetRef, TilesetSource};
use crate::files::resolve;

pub(super) fn link(map: &mut Map, documents: &Documents, source: &str) -> Result<(), Fault> {
    let source = source.replace('\\', "/");
    external(map, documents, &source).map_err(|error| error.to_string())?;
    let mut element = Element::new("tileset");
    element.set_text("source", &source)?;
    find_or_push(map, documents, element).map(drop)
}

/// The index of the map's tileset that gives the same ids to the same pictures as `element`.
pub(super) fn find(map: &Map, documents: &Documents, element: &Element) -> Option<usize> {
    let identity = |tileset| TilesetIdentity::of(tileset, &**documents.files(), map.path());
    let wanted = identity(element);
    let mut tilesets = map.tilesets().iter();
    tilesets.position(|tileset| identity(&tileset.element) == wanted)
}

/// As [`find`], but the tileset is added if the map lacks it.
pub(super) fn find_or_push(
    map: &mut Map,
    documents: &Documents,
    element: Element,
) -> Result<usize, Fault> {
    find(map, documents, &element).map_or_else(|| push(map, documents, element), Ok)
}

/// Adds a tileset after all the others, and gives its index.
pub(super) fn push(
    map: &mut Map,
    documents: &Documents,
    mut element: Element,
) -> Result<usize, Fault> {
    let last = map
        .tilesets()
        .iter()
        .max_by_key(|tileset| tileset.first_gid);
    let after_last = last.map_or(1, |last| {
        // An image that has shrunk may well grow back.
        let stated = contents(map, documents, last).ok();
        let stated = stated.and_then(|it| it.attribute("tilecount")?.parse().ok());
        let count = gid_count(map, documents, last).max(stated.unwrap_or(1));
        last.first_gid.saturating_add(count.max(1))
    });
    // The last tileset may be missing, or have shrunk, while its tiles are still in use.
    let used = map.gids().map(Gid::number);
    let first_gid = after_last.max(used.max().filter(|_| last.is_some()).unwrap_or(0) + 1);
    element.set("firstgid", first_gid);
    map.push_tileset(element)?;
    Ok(map.tilesets().len() - 1)
}

/// The tileset at `source`, with any edits that it has in `documents`.
fn external(map: &Map, documents: &Documents, source: &str) -> Result<TilesetFile, Error> {
    documents.current_tileset(&resolve(&**documents.files(), map.path(), source))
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
pub(super) fn gid_count(map: &Map, documents: &Documents, tileset: &TilesetRef) -> u32 {
    contents(map, documents, tileset).map_or(0, |tileset| {
        let cut = tileset.image().and_then(|image| {
            let size = documents.image_size(tileset.path(), &image.source).ok();
            Some(tileset.numbering(size.or(image.size)?).count())
        });
        let listed = tileset.tiles().map(|tile| tile.id + 1).max();
        cut.max(listed).unwrap_or(0)
    })
}

pub(super) fn remove(map: &mut Map, index: usize) -> Result<(), Fault> {
    let old = map.clone();
    erase(map, |gid| old.tileset_index(gid) == Some(index))?;
    map.remove_tileset(index)
}

/// Removes the cells and tile objects whose tile is `unwanted`.
pub(super) fn erase(map: &mut Map, unwanted: impl Fn(Gid) -> bool) -> Result<(), Fault> {
    let old = map.clone();
    for (key, layer) in tile_layers(&old) {
        let cells = layer.grid.cells().filter(|(_, gid)| unwanted(*gid));
        tiles::paint(map, &key.into(), cells.map(|(cell, _)| (cell, Gid::EMPTY)))?;
    }
    for object in old
        .objects()
        .filter(|object| object.gid.is_some_and(&unwanted))
    {
        map.detach_object(object.key)?;
    }
    Ok(())
}

pub(super) fn edit_embedded(map: &mut Map, index: usize, edit: &TilesetEdit) -> Result<(), Fault> {
    match &map.existing_tileset(index)?.source {
        TilesetSource::Embedded(_) => map.update_tileset(index, |element| edit.apply(element)),
        TilesetSource::External(source) => {
            Err(format!("tileset {index} is not embedded: edit {source}").into())
        }
    }
}
