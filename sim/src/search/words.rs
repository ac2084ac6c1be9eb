//! The designer's words for things and places.

use crate::InRoom;
use jumpline_level::formula::{Operand, Operator, TuningChange};
use jumpline_level::vocabulary::{FLAG, GRANT};
use jumpline_physics::{SolidKind, Vec2};

use crate::{Entity, Source, Stage};

/// What a thing is, such as `the red key` or `the dash`.
pub(super) fn sort_of(entity: &Entity) -> String {
    let parts = &entity.parts;
    let kind = parts.kind.as_ref();
    let grants = GRANT.tuning(&parts.properties);
    let is_stock = kind.is_none_or(|kind| !kind.is_own);
    let is_gain = |it: &&TuningChange| {
        it.number > 0.0 && matches!(it.operator, Operator::Set | Operator::Add)
    };
    match grants
        .first()
        .filter(is_gain)
        .map(|it| &*it.key)
        .filter(|_| is_stock)
    {
        Some(key @ ("dash" | "wall_jump" | "wall_slide")) => {
            return format!("the {}", key.replace('_', " "));
        }
        Some("air_jumps") => return "the air jump".to_owned(),
        _ => {}
    }
    let written = parts.flags.set.first().map(|it| &it.flag);
    let flag = (FLAG.text(&parts.properties))
        .or(written
            .or(parts.flags.holds.as_ref())
            .map(|flag| flag.name()))
        .filter(|&flag| kind.and_then(|kind| FLAG.text(&kind.parts)) != Some(flag));
    let noun = match kind {
        Some(kind) => &kind.name,
        None if entity.body == Some(SolidKind::Ladder) => "ladder",
        None if entity.body.is_some() && entity.moves() => "platform",
        None if entity.body.is_some() => "block",
        None => "trigger",
    };
    match flag {
        Some(flag) if flag.contains(noun) => format!("the {flag}"),
        Some(flag) if is_stock && (kind.is_some() || entity.body.is_none()) => {
            format!("the {flag} {noun}")
        }
        _ => format!("the {noun}"),
    }
    .replace('_', " ")
}

/// One thing among its like, such as `the red lock "Vault"` or `the key at (80, 304)`.
pub(super) fn thing(stage: &Stage, entity: &Entity) -> String {
    match given_name(stage, entity.source) {
        Some(name) => {
            let room = in_room(stage.room_name(entity.source.room()));
            format!("{} \"{name}\"{room}", sort_of(entity))
        }
        None => format!(
            "{} at {}",
            sort_of(entity),
            place(stage, entity.in_its_room(entity.bounds.center()))
        ),
    }
}

fn given_name(stage: &Stage, source: Source) -> Option<&str> {
    let object = stage.room(source.room()).level().object(source.object()?)?;
    Some(object.name.trim()).filter(|name| !name.is_empty())
}

/// A flag or a reading, as it is written.
pub(super) fn operand(operand: &Operand) -> String {
    match operand {
        Operand::Number(number) => number.to_string(),
        Operand::Flag(flag) => format!("`{}`", flag.name()),
        Operand::Reading(reading) => format!("`{}`", reading.name()),
    }
}

/// Whether firing `entity` takes from `operand`.
pub(super) fn spends(entity: &Entity, operand: &Operand) -> bool {
    entity.parts.flags.set.iter().any(|it| {
        matches!(it.change, Some((Operator::Subtract, _)))
            && matches!(operand, Operand::Flag(flag) if *flag == it.flag)
    })
}

/// Such as `(80, 304)`, or in a world `(80, 304) in cave.tmx`.
pub(super) fn place(stage: &Stage, point: InRoom<Vec2>) -> String {
    place_in(stage.off_plan(point), stage.room_name(point.room))
}

pub(super) fn place_in(point: Vec2, room: Option<&str>) -> String {
    let [x, y] = point.px();
    format!("({x:.0}, {y:.0}){}", in_room(room))
}

fn in_room(room: Option<&str>) -> String {
    room.map(|name| format!(" in {name}")).unwrap_or_default()
}

/// `a`, `a and b`, `a, b and c`, and then `a, b, c and 4 more`.
pub(super) fn list(items: &[String]) -> String {
    const MOST: usize = 4;
    match items {
        [] => String::new(),
        [one] => one.clone(),
        [rest @ .., last] if items.len() <= MOST => format!("{} and {last}", rest.join(", ")),
        _ => {
            let (shown, more) = items.split_at(MOST - 1);
            format!("{} and {} more", shown.join(", "), more.len())
        }
    }
}

/// Such as `5 coins`.
pub(super) fn several(count: usize, noun: &str) -> String {
    match noun
        .strip_suffix('y')
        .filter(|it| !it.ends_with(['a', 'e', 'o']))
    {
        Some(stem) => format!("{count} {stem}ies"),
        None if noun.ends_with(['s', 'x', 'h']) => format!("{count} {noun}es"),
        None => format!("{count} {noun}s"),
    }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
