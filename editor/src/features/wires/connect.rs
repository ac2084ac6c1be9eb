//! What a wire writes.

use jumpline_level::document::ObjectKey;
use jumpline_level::edit::{Edit, MapEdit, ObjectFields};
use jumpline_level::formula::Flag;
use jumpline_level::level::{Level, ResolvedObject, Role, User};
use jumpline_level::vocabulary::{
    DAMAGE, Definition, EMIT, FLAG, HOLDS, MOVE_WHEN, NEEDS, SAY, SET, TO, WALK, WHEN, WIN,
};
use jumpline_level::world::RoomId;

use super::cells::Painted;
use super::set;
use super::wiring::{Wiring, address, reads};
pub(super) use crate::object_edits::is_door;
use crate::workspace::Tab;

/// A wire that is yet to be made.
pub(super) struct Connection {
    /// What it will do, in a few words.
    pub summary: String,
    pub edits: Vec<MapEdit>,
}

/// A [`Connection`] whose ends may be in two rooms.
pub(super) struct Plan {
    pub summary: String,
    pub edits: Vec<Edit>,
}

/// An object, with the room that it is in.
#[derive(Clone, Copy)]
struct Site<'a> {
    room: RoomId,
    level: &'a Level,
    object: &'a ResolvedObject,
}

impl<'a> Site<'a> {
    fn of(tab: &'a Tab, room: RoomId, key: ObjectKey) -> Result<Self, String> {
        let level = tab.level_of(room);
        let found = level.and_then(|level| Some((level, level.object(key)?)));
        let (level, object) = found.ok_or("That object is gone.")?;
        Ok(Self {
            room,
            level,
            object,
        })
    }

    fn edit(self, edit: MapEdit) -> Edit {
        Edit::new(self.level.path(), edit)
    }
}

/// Plans a wire, or says why there can be none.
pub(super) fn plan(tab: &Tab, wiring: &Wiring, ends: [(RoomId, User); 2]) -> Result<Plan, String> {
    let level = tab.level();
    let object = |key| level.object(key).ok_or("That object is gone.");
    let painted = |layer, gid| Painted {
        level,
        wiring,
        room: tab.room_id(),
        layer,
        gid,
    };
    let Connection { summary, edits } = match ends.map(|(_, user)| user) {
        [User::Object(from), User::Object(to)] => {
            let (from, to) = (
                Site::of(tab, ends[0].0, from)?,
                Site::of(tab, ends[1].0, to)?,
            );
            return between(tab, wiring, from, to);
        }
        _ if ends.iter().any(|(room, _)| *room != tab.room_id()) => {
            return Err("A wire to painted tiles must stay in their room.".to_owned());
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
    }?;
    let edits = edits.into_iter().map(|edit| Edit::new(level.path(), edit));
    Ok(Plan {
        summary,
        edits: edits.collect(),
    })
}

/// Plans for a door to lead to an object, and if that is a door too, for it to lead back.
pub(super) fn link(tab: &Tab, ends: [(RoomId, ObjectKey); 2]) -> Result<Plan, String> {
    let [from, to] = ends.map(|(room, key)| Site::of(tab, room, key));
    let (from, to) = (from?, to?);
    let name = name_for(to, "");
    let mut plan = lead(tab, from, to, &name);
    if is_door(to.object) {
        let taken = if from.room == to.room { &name } else { "" };
        plan.edits
            .extend(lead(tab, to, from, &name_for(from, taken)).edits);
        plan.summary = format!("Link with {name}, both ways");
    }
    Ok(plan)
}

fn between(tab: &Tab, wiring: &Wiring, from: Site<'_>, to: Site<'_>) -> Result<Plan, String> {
    let [sets, is_set] = [from, to].map(|it| output(it.object).is_some());
    if is_door(from.object) && !sets && !is_set {
        return Ok(lead(tab, from, to, &name_for(to, "")));
    }
    let [setter, reader] = if !sets && is_set {
        [to, from]
    } else {
        [from, to]
    };
    let (from, to) = (setter.object, reader.object);
    require_setter(from)?;
    require_reader(to)?;

    let chosen = output(from).filter(|flag| !is_stock_default(setter.level, from, flag));
    if let Some(flag) = chosen.filter(|flag| reads(&to.flag_uses, flag)) {
        return Err(already(flag));
    }
    // A second switch joins the first one's flag, so that the first goes on working.
    let joined = input(to).filter(|flag| !is_stock_default(reader.level, to, flag));
    let joined = joined.filter(|flag| !reads(&from.flag_uses, flag));
    let model = output(from).map_or("switch", Flag::name);
    let flag = (chosen.cloned().or(joined))
        .or_else(|| wiring.unused_flag(model))
        .ok_or("No name is left for another flag.")?;

    let mut edits = Vec::from_iter(chosen.is_none().then(|| setter.edit(setting(from, &flag))));
    let (effect, edit) = reading(reader.level, to, &flag);
    edits.push(reader.edit(edit));
    let summary = format!("{effect} {}", flag.name());
    Ok(Plan { summary, edits })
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

/// An object's name if that is its alone, or else one that is neither in its room nor `taken`.
fn name_for(Site { level, object, .. }: Site<'_>, taken: &str) -> String {
    let is_free = |name: &str| {
        let mut others = level.objects().filter(|other| other.key != object.key);
        let name = address(name);
        !name.is_empty()
            && name != address(taken)
            && others.all(|other| other.name.is_empty() || address(&other.name) != name)
    };
    let stems = [object.name.trim(), object.class.trim()];
    let stem = stems.into_iter().find(|stem| !stem.is_empty());
    let numbered = (object.id..).map(|number| format!("{}_{number}", stem.unwrap_or("place")));
    let mut names = [stems[0].to_owned()].into_iter().chain(numbered);
    names.find(|name| is_free(name)).unwrap_or_default()
}

/// Points a door at a place, which is to have this name.
fn lead(tab: &Tab, door: Site<'_>, place: Site<'_>, name: &str) -> Plan {
    let to = tab.address(door.room, place.room, name);
    let mut edits = vec![door.edit(set(door.object.key, &TO, &to))];
    edits.extend((name != place.object.name.trim()).then(|| {
        place.edit(MapEdit::SetObject {
            object: place.object.key.into(),
            fields: ObjectFields {
                name: Some(name.to_owned()),
                ..ObjectFields::default()
            },
        })
    }));
    let summary = format!("Lead to {name}");
    Plan { summary, edits }
}
