//! Keeping doors linked when one is cut from a room and pasted in another.

use rustc_hash::FxHashSet;

use super::{Room, RoomId, World};
use crate::document::ObjectKey;
use crate::edit::{Edit, MapEdit};
use crate::level::{Level, ResolvedObject};
use crate::vocabulary::{TO, target_file, target_name};

impl World {
    /// The edits that mend each object's `to` which leads nowhere, now that the `pasted` objects are in the room `id`.
    ///
    /// One that names a pasted object follows it here. One that was pasted leads to the only other room that has its target.
    pub fn relinking(&self, id: RoomId, pasted: &[ObjectKey]) -> Vec<Edit> {
        let (home, pasted) = (self.room(id), FxHashSet::from_iter(pasted));
        let is_pasted =
            |room: &Room, object: &ResolvedObject| room.id == id && pasted.contains(&object.key);
        let arrivals = objects(home).filter(|it| is_pasted(home, it));
        let arrivals = FxHashSet::from_iter(arrivals.map(|it| folded(&it.name)));

        let mended = |room: &Room, object: &ResolvedObject| {
            let to = TO.text(&object.properties)?;
            let name = folded(target_name(to));
            let has_it = |room: &&Room| objects(room).any(|it| folded(&it.name) == name);
            let is_concerned = arrivals.contains(&name) || is_pasted(room, object);
            let target = target_file(to).map_or(Some(room.id), |it| self.target_room(room.id, it));
            if name.is_empty() || !is_concerned || has_it(&self.room(target?)) {
                return None;
            }
            let holder = match Vec::from_iter(self.rooms().iter().filter(has_it))[..] {
                _ if arrivals.contains(&name) => home,
                [only] => only,
                _ => return None,
            };
            let file = if holder.id == room.id {
                ""
            } else {
                &holder.name
            };
            let to = format!("{file}#{}", target_name(to));
            Some(Edit::new(
                &room.path,
                MapEdit::property(object.key, &TO, Some(to)),
            ))
        };
        let all = (self.rooms().iter()).flat_map(|room| objects(room).map(move |it| (room, it)));
        all.filter_map(|(room, object)| mended(room, object))
            .collect()
    }
}

fn objects(room: &Room) -> impl Iterator<Item = &ResolvedObject> {
    room.level.iter().flat_map(Level::objects)
}

fn folded(name: &str) -> String {
    name.trim().to_lowercase()
}
