//! What a wire writes.

use jumpline_level::edit::{MapEdit, ObjectFields};
use jumpline_level::formula::Flag;
use jumpline_level::level::{Level, ResolvedObject, Role, User};
use jumpline_level::vocabulary::{
    DAMAGE, Definition, EMIT, FLAG, HOLDS, MOVE_WHEN, NEEDS, SAY, SET, TO, WALK, WHEN, WIN,
};

use super::cells::Painted;
use super::set;
use super::wiring::{Wiring, address, reads};

/// A wire that is yet to be made.
pub(super) struct Connection {
    /// What it will do, in a few words.
    pub summary: String,
    pub edits: Vec<MapEdit>,
}

/// Plans a wire, or says why there can be none.
pub(super) fn plan(level: &Level, wiring: &Wiring, ends: [User; 2]) -> Result<Connection, String> {
    let object = |key| level.object(key).ok_or("That object is gone.");
    let painted = |layer, gid| Painted {
        level,
        wiring,
        layer,
        gid,
    };
    match ends {
        [User::Object(from), User::Object(to)] => {
            between(level, wiring, object(from)?, object(to)?)
        }
        [User::Object(key), User::Cells(layer, gid)] => {
            painted(layer, gid).with_object(object(key)?, true)
        }
        [User::Cells(layer, gid), User::Object(key)] => {
            painted(layer, gid).with_object(object(key)?, false)
        }
        [User::Cells(layer, gid), User::Cells(other, its_gid)] => {
            painted(layer, gid).with_tiles(painted(other, its_gid))
        }
    }
}

fn between(
    level: &Level,
    wiring: &Wiring,
    from: &ResolvedObject,
    to: &ResolvedObject,
) -> Result<Connection, String> {
    if is_door(from) && output(from).is_none() && output(to).is_none() {
        return Ok(lead(level, from, to));
    }
    let is_backwards = output(from).is_none() && output(to).is_some();
    let [from, to] = if is_backwards { [to, from] } else { [from, to] };
    require_setter(from)?;
    require_reader(to)?;
    let chosen = output(from).filter(|flag| !is_stock_default(level, from, flag));
    if let Some(flag) = chosen.filter(|flag| reads(&to.flag_uses, flag)) {
        return Err(already(flag));
    }
    // A second switch joins the first one's flag, so that the first goes on working.
    let joined = input(to).filter(|flag| !is_stock_default(level, to, flag));
    let joined = joined.filter(|flag| !reads(&from.flag_uses, flag));
    let model = output(from).map_or("switch", Flag::name);
    let flag = (chosen.cloned().or(joined))
        .or_else(|| wiring.unused_flag(model))
        .ok_or("No name is left for another flag.")?;

    let mut edits = Vec::from_iter(chosen.is_none().then(|| setting(from, &flag)));
    let (effect, edit) = reading(level, to, &flag);
    edits.push(edit);
    let summary = format!("{effect} {}", flag.name());
    Ok(Connection { summary, edits })
}

pub(super) fn require_setter(object: &ResolvedObject) -> Result<(), String> {
    match object.role.is_tangible() || object.role == Role::None {
        true => Ok(()),
        false => Err(format!("{} cannot set a flag.", object.title())),
    }
}

pub(super) fn require_reader(object: &ResolvedObject) -> Result<(), String> {
    let refusal = || {
        format!(
            "{} is not played, so a flag cannot change it.",
            object.title()
        )
    };
    object.role.is_tangible().then_some(()).ok_or_else(refusal)
}

pub(super) fn already(flag: &Flag) -> String {
    format!("These two are wired already, by `{}`.", flag.name())
}

/// The flag that a thing sets and does not read.
pub(super) fn output(object: &ResolvedObject) -> Option<&Flag> {
    let mut flags = object.flag_uses.iter().map(|it| &it.flag);
    flags.find(|flag| !reads(&object.flag_uses, flag))
}

/// The flag that a thing reads as `$flag`.
fn input(object: &ResolvedObject) -> Option<Flag> {
    FLAG.flag(&object.parts)
        .filter(|_| has_own_flag_in(object, &[&WHEN, &NEEDS, &MOVE_WHEN]))
}

/// Whether a thing uses `flag` as `$flag`, so that its `flag` property rewires it.
pub(super) fn is_own_flag(object: &ResolvedObject, flag: &Flag) -> bool {
    FLAG.flag(&object.parts).as_ref() == Some(flag)
        && has_own_flag_in(object, &[&WHEN, &NEEDS, &MOVE_WHEN, &SET, &HOLDS])
}

fn has_own_flag_in(object: &ResolvedObject, properties: &[&Definition]) -> bool {
    let mut texts = properties.iter().filter_map(|it| it.text(&object.parts));
    texts.any(|text| text.to_lowercase().contains("$flag"))
}

/// Whether a thing has this flag only because every key, say, starts with it.
pub(super) fn is_stock_default(level: &Level, object: &ResolvedObject, flag: &Flag) -> bool {
    let mut stock = level.kinds().iter().filter(|kind| !kind.is_own);
    is_own_flag(object, flag)
        && FLAG.get(&object.properties).is_none()
        && stock.any(|kind| FLAG.flag(&kind.parts).as_ref() == Some(flag))
}

pub(super) fn is_door(object: &ResolvedObject) -> bool {
    let look = object.kind.as_ref().and_then(|kind| kind.look.as_deref());
    // In a map that has no mark yet, a door has only its class.
    let is_named = |name: &str| ["door", "portal"].contains(&&*name.to_lowercase());
    TO.get(&object.parts).is_some() || is_named(look.unwrap_or(&object.class))
}

pub(super) fn setting(object: &ResolvedObject, flag: &Flag) -> MapEdit {
    if output(object).is_some_and(|own| is_own_flag(object, own)) {
        return set(object.key, &FLAG, flag.name());
    }
    let before = SET.text(&object.parts);
    let before = before.map(|text| format!("{}; ", text.trim().trim_end_matches(';')));
    let text = format!("{}{} = 1", before.unwrap_or_default(), flag.name());
    set(object.key, &SET, &text)
}

pub(super) fn reading(
    level: &Level,
    object: &ResolvedObject,
    flag: &Flag,
) -> (&'static str, MapEdit) {
    let (parts, name) = (&object.parts, flag.name());
    if input(object).is_some() {
        return ("Wire with", set(object.key, &FLAG, name));
    }
    let has = |property: &Definition| property.get(parts).is_some();
    let is_used = is_door(object) || has(&WIN) || has(&SAY) || output(object).is_some();
    let (effect, property, condition) = match object.role {
        _ if has(&EMIT) => ("Turn on with", &WHEN, name.to_owned()),
        _ if has(&WALK) || level.travel(object).is_some() => {
            ("Move with", &MOVE_WHEN, name.to_owned())
        }
        _ if is_used => ("Make it need", &NEEDS, name.to_owned()),
        Role::Solid => ("Open with", &WHEN, format!("{name} = 0")),
        _ if has(&DAMAGE) => ("Turn off with", &WHEN, format!("{name} = 0")),
        _ => ("Make it appear with", &WHEN, name.to_owned()),
    };
    let text = joined(without_layers(object, property), condition);
    (effect, set(object.key, property, &text))
}

/// A condition that holds if both of these do.
pub(super) fn joined(old: Option<String>, condition: String) -> String {
    match old {
        Some(old) if super::cut::clauses(&old).is_none() => format!("({old}) and {condition}"),
        Some(old) => format!("{old} and {condition}"),
        None => condition,
    }
}

/// A thing's value of a property, without the `when` of its layers.
pub(super) fn without_layers(object: &ResolvedObject, property: &Definition) -> Option<String> {
    let of_kind = || property.get(&object.kind.as_ref()?.parts);
    let value = property.get(&object.properties).or_else(of_kind);
    value.map(ToString::to_string)
}

/// Points a door at an object, which gets a name of its own if it has none.
fn lead(level: &Level, door: &ResolvedObject, place: &ResolvedObject) -> Connection {
    let is_free = |name: &str| {
        let mut others = level.objects().filter(|other| other.key != place.key);
        let name = address(name);
        !name.is_empty()
            && others.all(|other| other.name.is_empty() || address(&other.name) != name)
    };
    let stems = [place.name.trim(), place.class.trim()];
    let stem = stems.into_iter().find(|stem| !stem.is_empty());
    let numbered = (place.id..).map(|number| format!("{}_{number}", stem.unwrap_or("place")));
    let mut names = [stems[0].to_owned()].into_iter().chain(numbered);
    let name = names.find(|name| is_free(name)).unwrap_or_default();
    let mut edits = vec![set(door.key, &TO, &format!("#{name}"))];
    edits.extend((name != stems[0]).then(|| MapEdit::SetObject {
        object: place.key.into(),
        fields: ObjectFields {
            name: Some(name.clone()),
            ..ObjectFields::default()
        },
    }));
    let summary = format!("Lead to {name}");
    Connection { summary, edits }
}
