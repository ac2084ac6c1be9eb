//! Properties and shapes as JSON spells them.

use serde_json::Value as Json;

use super::fields::Fields;
use crate::document::{Properties, Property, Shape, Text, Value};
use crate::edit::ObjectFields;

const TYPES: [&str; 9] = [
    "string", "int", "float", "bool", "color", "file", "object", "class", "list",
];

/// The property that `name`, `value`, `type` and `custom_type` give. With no type, it keeps the
/// type that it has among `existing`, if the value fits.
pub(super) fn property(fields: &mut Fields, existing: &Properties) -> Result<Property, String> {
    let name: String = fields.required("name")?;
    let old = existing.find(&name);
    typed(name, fields, old)
}

fn typed(name: String, fields: &mut Fields, old: Option<&Property>) -> Result<Property, String> {
    let json = fields.required("value")?;
    let mut property = match fields.optional::<String>("type")? {
        Some(type_name) => Property::new(name, of_type(&type_name.to_lowercase(), json)?),
        None => inferred(name, json, old)?,
    };
    let same_type = old.filter(|old| old.value.type_name() == property.value.type_name());
    let kept = property
        .custom_type
        .take()
        .or_else(|| same_type?.custom_type.clone());
    property.custom_type = fields.optional("custom_type")?.or(kept);
    Ok(property)
}

/// Properties, given as an object with a value for each name.
pub(super) fn properties(json: serde_json::Map<String, Json>) -> Result<Properties, String> {
    let read = |(name, json): (String, Json)| {
        inferred(name.clone(), json, None).map_err(|cause| format!("property {name:?}: {cause}"))
    };
    json.into_iter().map(read).collect()
}

fn inferred(name: String, json: Json, old: Option<&Property>) -> Result<Property, String> {
    let old = old.map(|old| &old.value);
    let type_name = match (&json, old) {
        (Json::Object(object), _)
            if object.contains_key("value") && object.contains_key("type") =>
        {
            let mut fields: Fields =
                serde_json::from_value(json).map_err(|error| error.to_string())?;
            let property = typed(name, &mut fields, None)?;
            return fields.finish().map(|()| property);
        }
        (Json::Null, _) => return Err("a value cannot be null; remove_property removes one".into()),
        (Json::Bool(_), _) => "bool",
        (Json::Number(number), _) if !number.is_i64() => "float",
        (Json::Number(_), Some(old @ (Value::Float(_) | Value::Object(_)))) => old.type_name(),
        // A mover's path is an object, and Tiled draws an arrow for it only if it says so.
        (Json::Number(_), None) if name == crate::vocabulary::PATH.name => "object",
        (Json::Number(_), _) => "int",
        (Json::String(_), Some(old @ (Value::Color(_) | Value::File(_)))) => old.type_name(),
        (Json::String(_), _) => "string",
        (Json::Array(_), _) => "list",
        (Json::Object(_), _) => "class",
    };
    Ok(Property::new(name, of_type(type_name, json)?))
}

fn of_type(type_name: &str, json: Json) -> Result<Value, String> {
    let value = match (type_name, json.clone()) {
        _ if !TYPES.contains(&type_name) => {
            return Err(format!("`type`: expected one of {}", TYPES.join(", ")));
        }
        ("class", Json::Object(members)) => Some(Value::Class(properties(members)?)),
        ("list", Json::Array(items)) => {
            let items = items
                .into_iter()
                .map(|item| inferred(String::new(), item, None));
            Some(Value::List(items.collect::<Result<_, _>>()?))
        }
        (_, Json::String(text)) => Value::parse(type_name, &text),
        (_, Json::Bool(_) | Json::Number(_)) => {
            Value::parse(type_name, json.to_string().trim_end_matches(".0"))
        }
        _ => None,
    };
    value.ok_or_else(|| format!("`value`: {json} is not a valid {type_name}"))
}

/// The attributes and shape of an object that has the shape `old` now.
pub(super) fn object_fields(
    fields: &mut Fields,
    old: Option<&Shape>,
) -> Result<ObjectFields, String> {
    let mut size = |name| match fields.optional::<f64>(name)? {
        Some(size @ ..0.0) => Err(format!("`{name}` is {size}, but a size cannot be negative")),
        size => Ok(size),
    };
    Ok(ObjectFields {
        width: size("width")?,
        height: size("height")?,
        name: fields.optional("name")?,
        class: fields.optional("class")?,
        x: fields.optional("x")?,
        y: fields.optional("y")?,
        rotation: fields.optional("rotation")?,
        opacity: fields.optional("opacity")?,
        visible: fields.optional("visible")?,
        gid: fields.optional("gid")?,
        template: fields.optional("template")?,
        shape: shape(fields, old)?,
    })
}

fn shape(fields: &mut Fields, old: Option<&Shape>) -> Result<Option<Shape>, String> {
    let name = match (fields.optional::<String>("shape")?, old) {
        (Some(name), _) => name.to_lowercase(),
        (None, _) if fields.has("text") => "text".into(),
        (None, Some(Shape::Polyline(_))) if fields.has("points") => "polyline".into(),
        (None, _) if fields.has("points") => "polygon".into(),
        (None, _) => return Ok(None),
    };
    let mut points = |least| match fields.required::<Vec<[f64; 2]>>("points")? {
        points if points.len() < least => Err(format!("`points`: a {name} needs at least {least}")),
        points => Ok(points),
    };
    Ok(Some(match &*name {
        "rectangle" => Shape::Rectangle,
        "ellipse" => Shape::Ellipse,
        "capsule" => Shape::Capsule,
        "point" => Shape::Point,
        "polygon" => Shape::Polygon(points(3)?),
        "polyline" => Shape::Polyline(points(2)?),
        "text" => Shape::Text(Box::new(text(fields, old)?)),
        _ => return Err(
            "`shape`: expected one of rectangle, ellipse, capsule, point, polygon, polyline, text"
                .into(),
        ),
    }))
}

/// Words alone keep the style that the object has.
fn text(fields: &mut Fields, old: Option<&Shape>) -> Result<Text, String> {
    match (fields.required("text")?, old) {
        (Json::String(text), Some(Shape::Text(old))) => Ok(Text {
            text,
            ..Text::clone(old)
        }),
        (Json::String(text), _) => Ok(Text::new(text)),
        (styled, _) => serde_json::from_value(styled).map_err(|error| format!("`text`: {error}")),
    }
}
