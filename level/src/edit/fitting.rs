//! Catching up with tilesets whose images have been resized.
//!
//! Only what is within the map is ever renumbered. The ids of a `.tsx` stay as they are, since
//! maps and templates that nobody has open count on them.

use std::collections::BTreeSet;

use super::layers::tile_layers;
use super::{Documents, map_tilesets};
use crate::document::limits::exceeded;
use crate::document::xml::{Element, Fault};
use crate::document::{Gid, Map, Numbering, TilesetFile, paths};
use crate::game_file::GameFile;

/// Gives a gid to every tile that the map's tilesets have now.
pub(super) fn fit(map: &mut Map, documents: &Documents) -> Result<(), Fault> {
    for index in 0..map.tilesets().len() {
        let count = map_tilesets::gid_count(map, documents, &map.tilesets()[index]);
        reserve(map, index, count)?;
    }
    recut_embedded(map, documents)
}

/// Moves the tilesets after the one at `index`, if they leave it fewer than `count` gids.
pub(super) fn reserve(map: &mut Map, index: usize, count: u32) -> Result<(), Fault> {
    let first_gids = Vec::from_iter(map.tilesets().iter().map(|tileset| tileset.first_gid));
    let own = first_gids[index];
    let later = first_gids.iter().copied().filter(|first| *first > own);
    let Some(next) = later.min().filter(|next| next - own < count) else {
        return Ok(());
    };
    let moved = |number: u32| {
        let sum = number.checked_add(count - (next - own));
        let sum = sum.filter(|sum| *sum <= Gid::MAX_NUMBER);
        sum.ok_or_else(|| Fault::from(exceeded("the number of tiles", Gid::MAX_NUMBER)))
    };
    for (index, first) in (0..).zip(first_gids).filter(|(_, first)| *first >= next) {
        map.update_tileset(index, |tileset| {
            tileset.set("firstgid", moved(first)?);
            Ok(())
        })?;
    }
    renumber(map, |it| if it < next { Ok(it) } else { moved(it) })
}

/// Numbers each embedded tileset by the columns that its image has now, as Tiled takes for granted.
///
/// One is left as it is if that would lose a tile that is in use, or change what a rule matches.
pub(super) fn recut_embedded(map: &mut Map, documents: &Documents) -> Result<(), Fault> {
    for index in 0..map.tilesets().len() {
        let reference = map.tilesets()[index].clone();
        let Some((tileset, recut)) = (reference.embedded())
            .and_then(|tileset| Some((tileset, Recut::of(tileset, documents)?)))
        else {
            continue;
        };
        let first = reference.first_gid;
        let own = (map.gids()).filter(|gid| map.tileset_index(*gid) == Some(index));
        let own = BTreeSet::from_iter(own.map(Gid::number));
        let ids: Option<Vec<_>> = own.iter().map(|it| recut.id(it - first)).collect();
        let (Some(ids), false) = (ids, has_rule_by_ids(map, documents, tileset)) else {
            continue;
        };
        let count = ids.last().map_or(0, |id| id.saturating_add(1));
        reserve(map, index, count.max(recut.count))?;
        renumber(map, |number| {
            let id = own.contains(&number).then(|| recut.id(number - first));
            Ok(id.flatten().map_or(number, |id| first.saturating_add(id)))
        })?;
        map.update_tileset(index, |element| {
            *element = recut.element;
            Ok(())
        })?;
    }
    Ok(())
}

/// Embeds a copy of the tileset at `index` that has the columns which its image has gained.
pub(super) fn widen(map: &mut Map, documents: &Documents, index: usize) -> Result<(), Fault> {
    let tileset = map_tilesets::contents(map, documents, map.existing_tileset(index)?)
        .map_err(|error| error.to_string())?;
    let name = tileset.name();
    let recut = Recut::of(&tileset, documents).filter(|it| it.columns > it.old.columns);
    let recut = recut.ok_or_else(|| format!("the image of {name:?} has gained no columns"))?;
    let mut element = recut.element.unindented();
    paths::rebase(tileset.path(), map.path())(&mut element)?;
    element.set_text("name", &format!("{name} ({} wide)", recut.columns))?;
    map_tilesets::find_or_push(map, documents, element).map(drop)
}

fn has_rule_by_ids(map: &Map, documents: &Documents, tileset: &TilesetFile) -> bool {
    let files = &**documents.files();
    let game =
        GameFile::find(files, map.path()).and_then(|path| documents.current_game(&path).ok());
    let plain = |name: &str| name.trim().to_lowercase();
    let mut rules = game.iter().flat_map(GameFile::rules);
    rules.any(|rule| {
        rule.tiles.is_some() && rule.tileset.as_deref().map(plain) == Some(plain(&tileset.name()))
    })
}

/// Gives each cell and tile object the number that `new` makes of its own.
pub(super) fn renumber(
    map: &mut Map,
    new: impl Fn(u32) -> Result<u32, Fault>,
) -> Result<(), Fault> {
    let (old, new) = (map.clone(), |gid: Gid| {
        new(gid.number()).map(|number| gid.with_number(number))
    });
    for (key, layer) in tile_layers(&old) {
        let mut tiles = layer.clone();
        for (cell, gid) in layer.grid.cells() {
            tiles.grid.set(cell, new(gid)?);
        }
        map.set_tile_layer(key, tiles)?;
    }
    for (key, gid) in old.objects().filter_map(|it| Some((it.key, it.gid?))) {
        map.update_object(key, |object| {
            object.set("gid", new(gid)?.0);
            Ok(())
        })?;
    }
    Ok(())
}

/// A tileset numbered afresh, by the columns that its image has now.
pub(super) struct Recut {
    pub element: Element,
    old: Numbering,
    columns: u32,
    count: u32,
}

impl Recut {
    /// `None` if the columns are as they were, or the tileset describes a tile that is cut off.
    pub fn of(tileset: &TilesetFile, documents: &Documents) -> Option<Self> {
        let size = (documents.image_size(tileset.path(), &tileset.image()?.source)).ok()?;
        let old = Some(tileset.numbering(size)).filter(|it| it.is_outdated())?;
        let [columns, rows] = old.grid;
        let count = columns.checked_mul(rows).filter(|count| *count > 0)?;
        let mut element = tileset.element().clone();
        renumber_within(&mut element, &|id| old.renumbered(id, columns)).ok()?;
        element.set("tilecount", count);
        element.set("columns", columns);
        let measured = element.update_child("image", &[], |image| image.set_size(size));
        measured.ok().map(|()| Self {
            element,
            old,
            columns,
            count,
        })
    }

    /// The id that a tile has now, unless it is cut off.
    pub fn id(&self, old: u32) -> Option<u32> {
        self.old.renumbered(old, self.columns)
    }
}

/// The attribute by which an element of a tileset names one of its tiles.
pub(super) fn tile_attribute(element: &Element) -> Option<&'static str> {
    let is_active_tile = |name: &str| name.eq_ignore_ascii_case("active_tile");
    match element.name() {
        "tile" => Some("id"),
        "frame" | "wangtile" => Some("tileid"),
        "wangset" | "wangcolor" | "wangcornercolor" | "wangedgecolor" | "terrain" => Some("tile"),
        "property" if element.get("name").is_some_and(|it| is_active_tile(&it)) => Some("value"),
        _ => None,
    }
}

/// Replaces every id by which a tileset names one of its own tiles.
fn renumber_within(element: &mut Element, new: &impl Fn(u32) -> Option<u32>) -> Result<(), Fault> {
    // -1 is no tile, and stays.
    if let Some(name) = tile_attribute(element)
        && let Ok(Some(id)) = element.attributes().id(name)
    {
        element.set(name, new(id).ok_or("the tile is cut off")?);
    }
    element.update_children(|child| renumber_within(child, new))
}
