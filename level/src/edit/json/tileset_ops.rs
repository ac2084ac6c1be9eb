//! The ops that make or change a tileset.

use std::path::Path;

use serde_json::Value as Json;

use super::fields::{Fields, take};
use super::values;
use crate::document::{Map, Properties, TilesetFile};
use crate::edit::{Document, Documents, Edit, NewTileset, ObjectFields, TilesetEdit, map_tilesets};
use crate::files::{has_extension, stem_of};

/// Reads the fields of an op, given the tileset that it is for.
type Reader = fn(&mut Fields, &TilesetFile) -> Result<TilesetEdit, String>;

/// The edit that `op` names, unless it is not an op for a tileset. `file` is the tileset or a map.
pub(super) fn read(
    op: &str,
    fields: &mut Fields,
    file: &Path,
    documents: &mut Documents,
) -> Result<Option<Edit>, String> {
    if op == "new_tileset" {
        if !has_extension(file, "tsx") {
            return Err("`file` must name the .tsx file to make".into());
        }
        return Ok(Some(Edit::new(file, new_tileset(fields, file, documents)?)));
    }
    let Some(read) = reader(op) else {
        return Ok(None);
    };
    match documents
        .open(file)
        .map_err(|error| error.to_string())?
        .clone()
    {
        Document::Tileset(tileset) => Ok(Some(Edit::new(file, read(fields, &tileset)?))),
        Document::Map(map) => {
            let index = index(fields, &map, documents)?;
            let tileset = map.existing_tileset(index).map_err(|fault| fault.cause)?;
            let tileset = map_tilesets::contents(&map, documents, tileset)
                .map_err(|error| error.to_string())?;
            Ok(Edit::tileset(
                &map,
                index,
                &**documents.files(),
                read(fields, &tileset)?,
            ))
        }
        _ => Err("`file` must name a tileset or a map".into()),
    }
}

/// Which of the map's tilesets the field `tileset` means: by index or name, or the only one.
pub(super) fn index(
    fields: &mut Fields,
    map: &Map,
    documents: &Documents,
) -> Result<usize, String> {
    match fields.optional("tileset")? {
        None if map.tilesets().len() == 1 => Ok(0),
        None => Err("`tileset` is missing".into()),
        Some(Json::String(name)) => {
            let contents = map
                .tilesets()
                .iter()
                .map(|tileset| map_tilesets::contents(map, documents, tileset));
            let named = contents.enumerate().filter(|(_, tileset)| {
                tileset
                    .as_ref()
                    .is_ok_and(|tileset| tileset.name().eq_ignore_ascii_case(&name))
            });
            match Vec::from_iter(named.map(|(index, _)| index))[..] {
                [index] => Ok(index),
                [] => Err(format!("the map has no tileset named {name:?}")),
                _ => Err(format!(
                    "several tilesets are named {name:?}; give its index"
                )),
            }
        }
        Some(index) => serde_json::from_value(index)
            .map_err(|_| "`tileset`: expected a tileset's name or index".into()),
    }
}

/// A tileset that will live in `file`.
pub(super) fn new_tileset(
    fields: &mut Fields,
    file: &Path,
    documents: &Documents,
) -> Result<NewTileset, String> {
    let image: String = fields.required("image")?;
    Ok(NewTileset {
        name: fields
            .optional("name")?
            .unwrap_or_else(|| stem_of(image.as_ref())),
        tile_size: [
            fields.required("tile_width")?,
            fields.required("tile_height")?,
        ],
        margin: fields.or_default("margin")?,
        spacing: fields.or_default("spacing")?,
        transparent: fields.optional("transparent")?,
        image_size: documents
            .image_size(file, &image)
            .map_err(|error| error.to_string())?,
        image,
    })
}

/// The [`Reader`] of an edit that is no more than its fields.
macro_rules! plain {
    ($edit:ident => $names:tt) => {
        |fields, _| Ok(take!(fields => TilesetEdit::$edit $names))
    };
}

fn reader(op: &str) -> Option<Reader> {
    Some(match op {
        "set_tileset" => plain!(SetTileset => { optional: name, class, offset }),
        "set_tile_class" => plain!(SetTileClass => { required: tile, class }),
        "set_tile_property" => |fields, tileset| {
            let tile = fields.optional("tile")?;
            let of_tile = |id| {
                tileset
                    .tiles()
                    .find(|tile| tile.id == id)
                    .map_or_else(Properties::default, |tile| tile.properties.clone())
            };
            let existing = tile.map_or_else(|| tileset.properties(), of_tile);
            Ok(TilesetEdit::SetTileProperty {
                tile,
                property: values::property(fields, &existing)?,
            })
        },
        "remove_tile_property" => plain!(RemoveTileProperty => { optional: tile; required: name }),
        "set_tile_shapes" => |fields, _| {
            let shapes = fields
                .required::<Vec<Fields>>("shapes")?
                .into_iter()
                .map(shape);
            Ok(TilesetEdit::SetTileShapes {
                tile: fields.required("tile")?,
                shapes: shapes.collect::<Result<_, _>>()?,
            })
        },
        "set_tile_probability" => plain!(SetTileProbability => { required: tile, probability }),
        "set_tile_animation" => plain!(SetTileAnimation => { required: tile, frames }),
        "add_wang_set" => plain!(AddWangSet => { required: name, kind }),
        "set_wang_set" => plain!(SetWangSet => { required: set; optional: name, kind }),
        "remove_wang_set" => plain!(RemoveWangSet => { required: set }),
        "add_wang_color" => plain!(AddWangColor => { required: set, name, color }),
        "set_wang_color" => {
            plain!(SetWangColor => { required: set, index; optional: name, color, tile })
        }
        "remove_wang_color" => plain!(RemoveWangColor => { required: set, index }),
        "set_wang_tile" => plain!(SetWangTile => { required: set, tile, wang_id }),
        "set_transformations" => plain!(
            SetTransformations => { optional: flip_x, flip_y, rotate, prefer_untransformed }
        ),
        _ => return None,
    })
}

fn shape(mut fields: Fields) -> Result<ObjectFields, String> {
    let shape = values::object_fields(&mut fields, None);
    shape
        .and_then(|shape| fields.finish().map(|()| shape))
        .map_err(|cause| format!("`shapes`: {cause}"))
}
