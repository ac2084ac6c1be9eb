//! Finds the object that a `to` names, in its own room or another.

use std::cell::RefCell;

use jumpline_level::level::{Level, ResolvedObject};
use jumpline_level::spelling;
use jumpline_level::vocabulary::target_name;
use jumpline_level::world::RoomId;
use rustc_hash::FxHashMap;

use super::entity::Exit;
use super::{Address, geometry};
use crate::Parts;
use crate::parts::Target;

/// The objects of each name, in lower case, for the rooms that have been asked about.
#[derive(Default)]
pub(super) struct Names<'a>(RefCell<FxHashMap<RoomId, ByName<'a>>>);

type ByName<'a> = FxHashMap<String, Vec<&'a ResolvedObject>>;

impl<'a> Names<'a> {
    /// Where a `to` in `level` leads, or why it leads nowhere.
    pub fn exit(
        &self,
        level: &'a Level,
        address: Address<'a>,
        target: &Target,
    ) -> Result<Exit, String> {
        let (room, level, object) = match target {
            Target::Id(id) => {
                let object = (level.object_by_id(*id)).ok_or(format!("there is no object {id}"))?;
                (address.room, level, object)
            }
            Target::Named(text) => {
                let file = text.split_once('#').map_or("", |(file, _)| file.trim());
                let (room, level) = room_named(level, address, file)?;
                let place = (room != address.room).then(|| format!(" in {file:.80}"));
                let mut known = self.0.borrow_mut();
                let names = known.entry(room).or_insert_with(|| by_name(level));
                let object = named(names, target_name(text), &place.unwrap_or_default())?;
                (room, level, object)
            }
        };
        let pace = Parts::read(level, object.role, None, &object.parts)
            .motion
            .pace;
        Ok(Exit {
            room,
            feet: geometry::point(object.feet()) + address.origin_of(room),
            path: (level.travel(object)).map(|travel| geometry::motion(&travel, pace)),
        })
    }
}

fn room_named<'a>(
    own: &'a Level,
    address: Address<'a>,
    file: &str,
) -> Result<(RoomId, &'a Level), String> {
    let found = (address.world).and_then(|it| Some(it.room(it.target_room(address.room, file)?)));
    let is_own_name = (own.path().file_name()).is_some_and(|it| it.eq_ignore_ascii_case(file));
    match (found, address.world) {
        _ if file.is_empty() => Ok((address.room, own)),
        (Some(room), _) => match &room.level {
            Some(level) => Ok((room.id, level)),
            None => Err(format!("the room \"{file:.80}\" could not be read")),
        },
        _ if is_own_name => Ok((address.room, own)),
        (None, None) => Err(format!(
            "\"{file:.80}\" is another map, and this one is not being played in a world"
        )),
        (None, Some(world)) => {
            let rooms = world.rooms().iter().map(|room| &*room.name);
            let advice = advice(spelling::suggestion(file, rooms));
            Err(format!(
                "\"{file:.80}\" is not a room of this world{advice}"
            ))
        }
    }
}

fn by_name(level: &Level) -> ByName<'_> {
    let mut names = ByName::default();
    for object in level.objects().filter(|object| !object.name.is_empty()) {
        let name = object.name.trim().to_lowercase();
        names.entry(name).or_default().push(object);
    }
    names
}

/// `place` ends a sentence about the objects.
fn named<'a>(names: &ByName<'a>, name: &str, place: &str) -> Result<&'a ResolvedObject, String> {
    match names.get(&name.to_lowercase()).map(Vec::as_slice) {
        Some([object]) => Ok(object),
        Some([one, other, ..]) => Err(format!(
            "objects {} and {}{place} are both named \"{name:.80}\"; rename one of them",
            one.id, other.id
        )),
        _ => {
            let mut known = Vec::from_iter(names.values().map(|all| &*all[0].name));
            known.sort_unstable();
            let advice = advice(spelling::suggestion(name, known));
            Err(format!("no object{place} is named \"{name:.80}\"{advice}"))
        }
    }
}

fn advice(suggestion: Option<String>) -> String {
    suggestion.map(|it| format!("; {it}")).unwrap_or_default()
}
