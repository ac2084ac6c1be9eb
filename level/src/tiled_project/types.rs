//! The table of properties and a game's kinds, as Tiled's enums and classes.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use crate::document::Properties;
use crate::kinds::{Kind, Kinds};
use crate::vocabulary::{
    Definition, JUMPLINE, NEEDS, ONE_WAY, Owner, PATH, PROPERTIES, ROLE, Role, SET, SPEED, TO,
    Takes, Unit, WHEN,
};

/// What every kind offers, besides the parts that it has.
static WIRING: [&Definition; 6] = [&WHEN, &NEEDS, &SET, &TO, &PATH, &SPEED];
const THINGS: [Owner; 2] = [Owner::Thing, Owner::Mover];
const USES_OF_THINGS: [&str; 2] = ["object", "tile"];

/// Every type, without its id.
pub(super) fn all(kinds: &Kinds, tuning: &[&str]) -> Vec<Json> {
    let unset = Properties::default();
    let on = |owners: &'static [Owner]| PROPERTIES.iter().copied().filter(|it| it.is_on(owners));
    let mut types = Vec::from_iter(PROPERTIES.iter().filter_map(|it| enum_for(it, kinds)));
    types.extend(kinds.iter().map(|kind| of_kind(kind)));
    for role in Role::ALL.iter().filter(|role| role.is_body()) {
        let defaults = Properties::from_iter([ONE_WAY.with(*role == Role::OneWay)]);
        types.push(class(role.name(), &USES_OF_THINGS, on(&THINGS), &defaults));
    }
    let of_map = on(&[Owner::Map]).filter(|it| **it != JUMPLINE);
    let mut map = class(&prefixed("map"), &["map"], of_map, &unset);
    if let Some(members) = map["members"].as_array_mut() {
        // They are blank, since their defaults depend on the preset, the game and the tile size.
        let blank = |key| json!({ "name": key, "type": "string", "value": "" });
        let is_new = |key: &&&str| PROPERTIES.iter().all(|it| it.name != **key);
        members.extend(tuning.iter().filter(is_new).map(blank));
        members.sort_by(|a, b| a["name"].as_str().cmp(&b["name"].as_str()));
    }
    types.extend([
        class(Role::Spawn.name(), &USES_OF_THINGS, [], &unset),
        map,
        class(&prefixed("layer"), &["layer"], on(&[Owner::Layer]), &unset),
    ]);
    types
}

/// Enums and classes share their names, and a kind may well be called `walk`.
fn prefixed(name: &str) -> String {
    format!("jumpline_{name}")
}

fn enum_for(property: &Definition, kinds: &Kinds) -> Option<Json> {
    let of_kinds = kinds.iter().map(|kind| &*kind.name);
    let mut values = match property.takes {
        Takes::Choice(words) | Takes::Choices(words) => words.to_vec(),
        Takes::Kind => of_kinds.collect(),
        Takes::Role => {
            let roles = Role::ALL.iter().filter(|role| !role.is_kind());
            roles.map(|role| role.name()).chain(of_kinds).collect()
        }
        _ => return None,
    };
    let is_flags = matches!(property.takes, Takes::Choices(_));
    if !is_flags {
        // Tiled would show the first choice for a property that is not set.
        values.insert(0, "");
    }
    Some(json!({
        "name": prefixed(property.name),
        "storageType": "string",
        "type": "enum",
        "values": values,
        "valuesAsFlags": is_flags,
    }))
}

fn of_kind(kind: &Kind) -> Json {
    let own = Vec::from_iter(PROPERTIES.iter().filter(|it| it.get(&kind.parts).is_some()));
    let is_related = |property: &Definition| {
        (own.iter()).any(|own| *own == &property || own.part.is_some() && own.part == property.part)
    };
    let offered = (PROPERTIES.iter().copied())
        .filter(|it| it.is_on(&THINGS) && **it != ROLE && (is_related(it) || WIRING.contains(it)));
    class(&kind.name, &USES_OF_THINGS, offered, &kind.parts)
}

fn class(
    name: &str,
    uses: &[&str],
    properties: impl IntoIterator<Item = &'static Definition>,
    defaults: &Properties,
) -> Json {
    let members = (properties.into_iter()).map(|it| (it.name, member(it, defaults)));
    // Tiled sorts them by name when it saves.
    let members = Vec::from_iter(BTreeMap::from_iter(members).into_values());
    json!({
        "color": "#ffa0a0a4",
        "drawFill": true,
        "members": members,
        "name": name,
        "type": "class",
        "useAs": uses,
    })
}

fn member(property: &Definition, defaults: &Properties) -> Json {
    let text = || {
        json!(
            property
                .get(defaults)
                .map(ToString::to_string)
                .unwrap_or_default()
        )
    };
    let (type_name, value) = match (&property.takes, property.number(defaults)) {
        (Takes::Number(Unit::Count, _), Some(count)) => ("int", number(count)),
        (_, Some(amount)) => ("float", number(amount)),
        (Takes::Bool, _) => ("bool", json!(property.bool(defaults) == Some(true))),
        (Takes::Object, _) => ("object", json!(0)),
        (Takes::File, _) => ("file", text()),
        (Takes::Choice(_) | Takes::Choices(_), _) => {
            ("string", json!(property.choices(defaults).join(",")))
        }
        // A number with no default is blank text too, since 0 would mean something.
        _ => ("string", text()),
    };
    let mut member = json!({ "name": property.name, "type": type_name, "value": value });
    if enum_for(property, &Kinds::default()).is_some() {
        member["propertyType"] = prefixed(property.name).into();
    }
    member
}

/// Tiled writes a whole number without a point, and that must not look like a change.
fn number(value: f64) -> Json {
    if value.fract() == 0.0 {
        json!(value as i64)
    } else {
        json!(value)
    }
}
