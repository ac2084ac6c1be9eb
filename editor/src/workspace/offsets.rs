//! Finding the rooms of a run or a report again, after the world has been edited.

use jumpline_game::Stage;
use jumpline_level::world::{Room, RoomId, World};
use jumpline_physics::Vec2;

use super::Tab;
use crate::Point;
use crate::geometry::sum;

/// The id that a room of the stage `then` has in the world `now`, unless it is gone. Ids change as
/// rooms are added, removed and reordered. With no world, it is the one room of a plain level.
pub(crate) fn same_room(then: &Stage, room: RoomId, now: Option<&World>) -> Option<RoomId> {
    let Some(now) = now else {
        return Some(RoomId::default());
    };
    let Some(before) = then.rooms() else {
        return now.room_at(then.path());
    };
    let was = before.rooms().get(room.index())?;
    let in_its_place = now.rooms().get(room.index());
    if before.is_same(now) || in_its_place.is_some_and(|it| it.path == was.path) {
        return Some(room);
    }
    // After a move of its folder it has the same name, and after a renaming the same place.
    let is_it = |it: &&Room| {
        it.name == was.name || it.bounds == was.bounds && before.room_at(&it.path).is_none()
    };
    (now.room_at(&was.path)).or_else(|| Some(now.rooms().iter().find(is_it)?.id))
}

/// Where the canvas shows each room of a stage, which may be older than the tab's own.
pub(crate) struct Offsets(Vec<Option<Point>>);

impl Offsets {
    pub(crate) fn of(stage: &Stage, tab: &Tab) -> Self {
        let offset = |room| Some(tab.offset_of(same_room(stage, room, tab.world())?));
        Self(match stage.rooms() {
            Some(world) => world.rooms().iter().map(|room| offset(room.id)).collect(),
            None => vec![offset(RoomId::default())],
        })
    }

    /// Where a room's own (0, 0) is, unless the room is gone.
    pub(crate) fn get(&self, room: RoomId) -> Option<Point> {
        *self.0.get(room.index())?
    }

    /// A point of a room, on the canvas.
    pub(crate) fn place(&self, room: RoomId, at: Vec2) -> Option<Point> {
        Some(sum(at.px(), self.get(room)?))
    }
}
