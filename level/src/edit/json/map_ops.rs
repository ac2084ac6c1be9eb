//! The ops that change a map.

use super::fields::{Fields, take};
use super::{tileset_ops, values};
use crate::automap::{FILE_NAME, Rules, Scope};
use crate::document::{CellRect, Gid, Map, Properties, Shape};
use crate::edit::{
    Documents, LayerFields, LayerRef, MapEdit, MapFields, ObjectRef, Owner, fitting, map_tilesets,
};
use crate::files::resolve;

/// The edit that `op` names.
pub(super) fn read(
    op: &str,
    fields: &mut Fields,
    map: &Map,
    documents: &Documents,
) -> Result<MapEdit, String> {
    Ok(match op {
        "set_map" => MapEdit::SetMap {
            fields: map_fields(fields)?,
        },
        "resize_map" => {
            take!(fields => MapEdit::ResizeMap { or_default: left, top, right, bottom })
        }
        "add_tileset" => take!(fields => MapEdit::AddTileset { required: source }),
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
        "automap" => automap(fields, map, documents)?,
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
            layer: fields.layer("layer")?,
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
        _ => read_layer_op(op, fields)?,
    })
}

fn read_layer_op(op: &str, fields: &mut Fields) -> Result<MapEdit, String> {
    Ok(match op {
        "add_layer" => MapEdit::AddLayer {
            kind: fields.required("kind")?,
            parent: fields.optional_layer("parent")?,
            index: fields.optional("index")?,
            fields: layer_fields(fields)?,
        },
        "set_layer" => MapEdit::SetLayer {
            layer: fields.layer("layer")?,
            fields: layer_fields(fields)?,
        },
        "move_layer" => {
            take!(fields => MapEdit::MoveLayer { layer: layer; optional_layer: parent; required: index })
        }
        "duplicate_layer" => take!(fields => MapEdit::DuplicateLayer { layer: layer }),
        "remove_layer" => take!(fields => MapEdit::RemoveLayer { layer: layer }),
        "set_tile" => MapEdit::SetTiles {
            layer: fields.layer("layer")?,
            cells: vec![(cell(fields)?, fields.required("gid")?)],
        },
        "set_tiles" => MapEdit::SetTiles {
            layer: fields.layer("layer")?,
            cells: block(fields)?,
        },
        "fill_tiles" => MapEdit::FillTiles {
            layer: fields.layer("layer")?,
            area: take!(fields => CellRect { required: x, y, width, height }),
            gid: fields.required("gid")?,
        },
        _ => return Err("there is no such op; docs/edits.md lists them".into()),
    })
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

fn automap(fields: &mut Fields, map: &Map, documents: &Documents) -> Result<MapEdit, String> {
    let rules = match fields.optional::<String>("rules")? {
        Some(name) => Rules::load(
            documents,
            &resolve(documents, map.path(), &name),
            map.path(),
        ),
        None => Rules::find(documents, map.path()),
    };
    if let Some(problem) = rules.problems().iter().find(|it| it.is_error()) {
        return Err(problem.message.clone());
    } else if rules.root().is_none() {
        let list = map.path().with_file_name(FILE_NAME);
        return Err(format!(
            "there is no {}; name the rules with `rules`",
            list.display()
        ));
    }
    let scope = Scope::Whole;
    Ok(MapEdit::Automap { rules, scope })
}

fn object(fields: &mut Fields) -> Result<ObjectRef, String> {
    fields.required("id").map(ObjectRef::Id)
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
        layer: fields.optional_layer("layer")?,
        fields: object,
        properties: values::properties(fields.or_default("properties")?)?,
    })
}

fn paste(tmx: String, home: Option<LayerRef>, fields: &mut Fields) -> Result<MapEdit, String> {
    let layer = fields.optional_layer("layer")?.or(home);
    Ok(MapEdit::PasteObjects {
        layer,
        tmx,
        dx: fields.or_default("dx")?,
        dy: fields.or_default("dy")?,
    })
}

fn owner(fields: &mut Fields) -> Result<Owner, String> {
    match (fields.optional("id")?, fields.optional_layer("layer")?) {
        (Some(id), None) => Ok(Owner::Object(ObjectRef::Id(id))),
        (None, Some(layer)) => Ok(Owner::Layer(layer)),
        (None, None) => Ok(Owner::Map),
        (Some(_), Some(_)) => {
            Err("give `id` for an object or `layer` for a layer, not both".into())
        }
    }
}

fn layer_fields(fields: &mut Fields) -> Result<LayerFields, String> {
    Ok(take!(fields => LayerFields {
        optional: name, class, visible, locked, opacity, tint, offset, parallax, color,
            draw_order, image, repeat, encoding
    }))
}

fn cell(fields: &mut Fields) -> Result<[i32; 2], String> {
    Ok([fields.required("x")?, fields.required("y")?])
}

/// The cells of a block that is given row by row. A `null` leaves its cell alone.
fn block(fields: &mut Fields) -> Result<Vec<([i32; 2], Gid)>, String> {
    let [left, top] = cell(fields)?;
    let rows: Vec<Vec<Option<Gid>>> = fields.required("rows")?;
    let cells = (0..).zip(rows).flat_map(|(y, row)| {
        let place = move |x| [left.saturating_add(x), top.saturating_add(y)];
        (0..)
            .zip(row)
            .filter_map(move |(x, gid)| Some((place(x), gid?)))
    });
    Ok(cells.collect())
}

fn map_fields(fields: &mut Fields) -> Result<MapFields, String> {
    Ok(take!(fields => MapFields {
        optional: class, tile_width, tile_height, background, render_order, parallax_origin,
            infinite
    }))
}
