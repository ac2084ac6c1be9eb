//! What a wire writes.

use jumpline_level::edit::MapEdit;
use jumpline_level::formula::Flag;
use jumpline_level::level::{Level, ResolvedObject, Role};
use jumpline_level::vocabulary::{
    DAMAGE, Definition, EMIT, FLAG, HOLDS, MOVE_WHEN, NEEDS, SAY, SET, WALK, WHEN, WIN,
};

use super::set;
use super::wiring::reads;

pub(super) use crate::object_edits::is_door;

/// A wire that is yet to be made.
pub(super) struct Connection {
    /// What it will do, in a few words.
    pub summary: String,
    pub edits: Vec<MapEdit>,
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
pub(super) fn input(object: &ResolvedObject) -> Option<Flag> {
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
        Some(old) if clauses(&old).is_none() => format!("({old}) and {condition}"),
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

/// The parts of a condition that must all hold, unless it is a choice by `or`.
pub(super) fn clauses(text: &str) -> Option<Vec<&str>> {
    let (mut clauses, mut start, mut end, mut depth) = (Vec::new(), 0, 0, 0);
    let is_gap = |letter: char| letter.is_whitespace() || "()".contains(letter);
    for piece in text.split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap);
        if depth == 0 && word.eq_ignore_ascii_case("or") {
            return None;
        } else if depth == 0 && word.eq_ignore_ascii_case("and") {
            clauses.push(text[start..end].trim());
            start = end + word.len();
        }
        depth += i32::from(piece.ends_with('(')) - i32::from(piece.ends_with(')'));
        end += piece.len();
    }
    clauses.push(text[start..].trim());
    Some(clauses)
}
