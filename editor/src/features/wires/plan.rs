//! The edits that make a wire between any two things, or link two doors.

use jumpline_level::document::ObjectKey;
use jumpline_level::edit::{Edit, MapEdit, ObjectFields};
use jumpline_level::formula::Flag;
use jumpline_level::level::{Level, ResolvedObject, User};
use jumpline_level::vocabulary::TO;
use jumpline_level::world::RoomId;

use super::cells::Painted;
use super::connect::{
    Connection, already, input, is_door, is_stock_default, output, reading, require_reader,
    require_setter, setting,
};
use super::set;
use super::wiring::{Wiring, address, reads};
use crate::workspace::Tab;

/// A [`Connection`] whose ends may be in two rooms.
pub(super) struct Plan {
    pub summary: String,
    pub edits: Vec<Edit>,
}

/// An object, with the room that it is in.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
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

pub(super) fn between(
    tab: &Tab,
    wiring: &Wiring,
    from: Site<'_>,
    to: Site<'_>,
) -> Result<Plan, String> {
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

/// An object's name if that is its alone, or else one that is neither in its room nor `taken`.
pub(super) fn name_for(Site { level, object, .. }: Site<'_>, taken: &str) -> String {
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
pub(super) fn lead(tab: &Tab, door: Site<'_>, place: Site<'_>, name: &str) -> Plan {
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
