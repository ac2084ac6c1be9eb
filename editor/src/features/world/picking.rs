//! Which room the pointer means.

use jumpline_level::world::Room;

use crate::Point;
use crate::geometry::size_of;
use crate::workspace::Tab;

/// The smallest room at a point of the canvas. Of equal ones, the current one.
pub(super) fn pick(tab: &Tab, at: Point) -> Option<&Room> {
    let rooms = tab.rooms_under(at);
    let smallest = *rooms.first()?;
    let is_as_good =
        |room: &&Room| room.id == tab.room_id() && size_of(room.bounds) == size_of(smallest.bounds);
    rooms.into_iter().find(is_as_good).or(Some(smallest))
}

/// The room at a point that comes after the current one.
pub(super) fn pick_below(tab: &Tab, at: Point) -> Option<&Room> {
    let rooms = tab.rooms_under(at);
    let current = rooms.iter().position(|room| room.id == tab.room_id());
    rooms
        .get(current.map_or(0, |it| (it + 1) % rooms.len()))
        .copied()
}
