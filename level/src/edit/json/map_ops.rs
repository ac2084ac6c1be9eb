//! The ops that change a map.

use super::fields::Fields;
use super::{tileset_ops, values};
use crate::document::{CellRect, Gid, Map, Properties, Shape};
use crate::edit::{
    Documents, LayerFields, LayerRef, MapEdit, MapFields, ObjectRef, Owner, fitting, map_tilesets,
};

/// The edit that `op` names, unless it is not an op for a map.
pub(super) fn read(
    op: &str,
    fields: &mut Fields,
    map: &Map,
    documents: &Documents,
) -> Result<Option<MapEdit>, String> {
    for read in [object_op, property_op, layer_op, tile_op] {
        if let Some(edit) = read(op, fields, map)? {
            return Ok(Some(edit));
        }
    }
    Ok(Some(match op {
        "set_map" => MapEdit::SetMap {
            fields: map_fields(fields)?,
        },
        "resize_map" => MapEdit::ResizeMap {
            left: fields.or_default("left")?,
            top: fields.or_default("top")?,
            right: fields.or_default("right")?,
            bottom: fields.or_default("bottom")?,
        },
        "add_tileset" => MapEdit::AddTileset {
            source: fields.required("source")?,
        },
        "embed_tileset" => MapEdit::EmbedTileset {
            tileset: tileset_ops::new_tileset(fields, map.path(), documents)?,
        },
        "fit_tilesets" => MapEdit::FitTilesets,
        "widen_tileset" => MapEdit::WidenTileset {
            index: tileset_ops::index(fields, map, documents)?,
        },
        "remove_tileset" => MapEdit::RemoveTileset {
            index: tileset_ops::index(fields, map, documents)?,
        },
        _ => return Ok(None),
    }))
}

/// Turns `tileset` and `tile` into the `gid` of an op that places a tile, and makes room for it.
pub(super) fn name_tile(
    op: &str,
    fields: &mut Fields,
    map: &mut Map,
    documents: &Documents,
) -> Result<(), String> {
    if !matches!(op, "set_tile" | "fill_tiles" | "add_object" | "set_object") {
        return Ok(());
    }
    let Some(id) = fields.optional::<u32>("tile")? else {
        return Ok(());
    };
    let index = tileset_ops::index(fields, map, documents)?;
    let tileset = map.existing_tileset(index).map_err(|fault| fault.cause)?;
    let count = map_tilesets::gid_count(map, documents, tileset);
    let gid = tileset.first_gid.saturating_add(id);
    if fields.has("gid") {
        return Err("give `gid` or `tile`, not both".into());
    } else if id >= count {
        return Err(format!("the tileset has no tile {id}"));
    } else if map.tileset_index(Gid(gid)) != Some(index) {
        fitting::reserve(map, index, count).map_err(|fault| fault.cause)?;
    }
    fields.insert("gid", gid);
    Ok(())
}

fn object(fields: &mut Fields) -> Result<ObjectRef, String> {
    fields.required("id").map(ObjectRef::Id)
}

fn layer(fields: &mut Fields) -> Result<LayerRef, String> {
    values::layer(fields, "layer")?.ok_or_else(|| "`layer` is missing".into())
}

fn object_op(op: &str, fields: &mut Fields, map: &Map) -> Result<Option<MapEdit>, String> {
    Ok(Some(match op {
        "add_object" => add_object(fields)?,
        "set_object" => {
            let id = fields.required("id")?;
            let shape = map
                .object_by_id(id)
                .and_then(|object| object.shape.as_ref());
            MapEdit::SetObject {
                object: ObjectRef::Id(id),
                fields: values::object_fields(fields, shape)?,
            }
        }
        "move_object" => MapEdit::MoveObject {
            object: object(fields)?,
            dx: fields.or_default("dx")?,
            dy: fields.or_default("dy")?,
        },
        "remove_object" => MapEdit::RemoveObject {
            object: object(fields)?,
        },
        "restack_object" => MapEdit::RestackObject {
            object: object(fields)?,
            to: fields.required("to")?,
        },
        "move_object_to_layer" => MapEdit::MoveObjectToLayer {
            object: object(fields)?,
            layer: layer(fields)?,
        },
        "paste_objects" => paste(fields.required("tmx")?, None, fields)?,
        "duplicate_objects" => {
            let ids = fields.required::<Vec<u32>>("ids")?.into_iter();
            let keys = ids.map(|id| ObjectRef::Id(id).find(map).map_err(|fault| fault.cause));
            let keys = keys.collect::<Result<Vec<_>, _>>()?;
            let home = keys
                .first()
                .and_then(|&key| Some(map.object(key)?.layer.into()));
            paste(map.copy_objects(&keys), home, fields)?
        }
        _ => return Ok(None),
    }))
}

fn add_object(fields: &mut Fields) -> Result<MapEdit, String> {
    if let Some(missing) = ["x", "y"].into_iter().find(|name| !fields.has(name)) {
        return Err(format!("`{missing}` is missing"));
    }
    let mut object = values::object_fields(fields, None)?;
    if object.width.or(object.height).is_none() && object.gid.is_none() && object.template.is_none()
    {
        object.shape.get_or_insert(Shape::Point);
    }
    Ok(MapEdit::AddObject {
        layer: values::layer(fields, "layer")?,
        fields: object,
        properties: values::properties(fields.or_default("properties")?)?,
    })
}

fn paste(tmx: String, home: Option<LayerRef>, fields: &mut Fields) -> Result<MapEdit, String> {
    let layer = values::layer(fields, "layer")?.or(home);
    Ok(MapEdit::PasteObjects {
        layer,
        tmx,
        dx: fields.or_default("dx")?,
        dy: fields.or_default("dy")?,
    })
}

fn owner(fields: &mut Fields) -> Result<Owner, String> {
    match (fields.optional("id")?, values::layer(fields, "layer")?) {
        (Some(id), None) => Ok(Owner::Object(ObjectRef::Id(id))),
        (None, Some(layer)) => Ok(Owner::Layer(layer)),
        (None, None) => Ok(Owner::Map),
        (Some(_), Some(_)) => {
            Err("give `id` for an object or `layer` for a layer, not both".into())
        }
    }
}

fn property_op(op: &str, fields: &mut Fields, map: &Map) -> Result<Option<MapEdit>, String> {
    Ok(Some(match op {
        "set_property" => {
            let owner = owner(fields)?;
            let existing = owner
                .element(map)
                .and_then(|element| Properties::read(element, &mut Vec::new()));
            MapEdit::SetProperty {
                property: values::property(fields, &existing.map_err(|fault| fault.cause)?)?,
                owner,
            }
        }
        "remove_property" => MapEdit::RemoveProperty {
            owner: owner(fields)?,
            name: fields.required("name")?,
        },
        "rename_property" => MapEdit::RenameProperty {
            owner: owner(fields)?,
            name: fields.required("name")?,
            to: fields.required("to")?,
        },
        _ => return Ok(None),
    }))
}

fn layer_op(op: &str, fields: &mut Fields, _: &Map) -> Result<Option<MapEdit>, String> {
    Ok(Some(match op {
        "add_layer" => MapEdit::AddLayer {
            kind: fields.required("kind")?,
            parent: values::layer(fields, "parent")?,
            index: fields.optional("index")?,
            fields: layer_fields(fields)?,
        },
        "set_layer" => MapEdit::SetLayer {
            layer: layer(fields)?,
            fields: layer_fields(fields)?,
        },
        "move_layer" => MapEdit::MoveLayer {
            layer: layer(fields)?,
            parent: values::layer(fields, "parent")?,
            index: fields.required("index")?,
        },
        "duplicate_layer" => MapEdit::DuplicateLayer {
            layer: layer(fields)?,
        },
        "remove_layer" => MapEdit::RemoveLayer {
            layer: layer(fields)?,
        },
        _ => return Ok(None),
    }))
}

fn layer_fields(fields: &mut Fields) -> Result<LayerFields, String> {
    Ok(LayerFields {
        name: fields.optional("name")?,
        class: fields.optional("class")?,
        visible: fields.optional("visible")?,
        locked: fields.optional("locked")?,
        opacity: fields.optional("opacity")?,
        tint: fields.optional("tint")?,
        offset: fields.optional("offset")?,
        parallax: fields.optional("parallax")?,
        color: fields.optional("color")?,
        draw_order: fields.optional("draw_order")?,
        image: fields.optional("image")?,
        repeat: fields.optional("repeat")?,
        encoding: fields.optional("encoding")?,
    })
}

fn tile_op(op: &str, fields: &mut Fields, _: &Map) -> Result<Option<MapEdit>, String> {
    let cell = |fields: &mut Fields| {
        Ok::<[i32; 2], String>([fields.required("x")?, fields.required("y")?])
    };
    Ok(Some(match op {
        "set_tile" => MapEdit::SetTiles {
            layer: layer(fields)?,
            cells: vec![(cell(fields)?, fields.required("gid")?)],
        },
        "set_tiles" => {
            let (layer, [left, top]) = (layer(fields)?, cell(fields)?);
            let rows: Vec<Vec<Option<Gid>>> = fields.required("rows")?;
            let cells = (0..).zip(rows).flat_map(|(y, row)| {
                let place = move |x| [left.saturating_add(x), top.saturating_add(y)];
                (0..)
                    .zip(row)
                    .filter_map(move |(x, gid)| Some((place(x), gid?)))
            });
            MapEdit::SetTiles {
                layer,
                cells: cells.collect(),
            }
        }
        "fill_tiles" => {
            let (layer, [x, y]) = (layer(fields)?, cell(fields)?);
            let area = CellRect {
                x,
                y,
                width: fields.required("width")?,
                height: fields.required("height")?,
            };
            MapEdit::FillTiles {
                layer,
                area,
                gid: fields.required("gid")?,
            }
        }
        _ => return Ok(None),
    }))
}

fn map_fields(fields: &mut Fields) -> Result<MapFields, String> {
    Ok(MapFields {
        class: fields.optional("class")?,
        tile_width: fields.optional("tile_width")?,
        tile_height: fields.optional("tile_height")?,
        background: fields.optional("background")?,
        render_order: fields.optional("render_order")?,
        parallax_origin: fields.optional("parallax_origin")?,
        infinite: fields.optional("infinite")?,
    })
}
