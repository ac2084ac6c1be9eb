//! A world with all its rooms measured from one corner, which is how the search sees it.
//!
//! Rooms that share edges keep their places among each other. Those that overlap, or that only a `to`
//! joins, are set apart and packed closely. Play is the same on a plan as in the world that it is of.

use std::collections::VecDeque;
use std::sync::Arc;

use jumpline_level::world::RoomId;
use jumpline_physics::{Length, Rect, Vec2};

use super::colliders::Colliders;
use super::rooms::{Room, Rooms};
use super::{InRoom, Stage};

/// How many tiles are left between the wings of a plan.
const GAP_TILES: i64 = 16;

/// Rooms that are joined by edges, and of which none overlaps another.
struct Wing {
    rooms: Vec<RoomId>,
    /// In the world.
    bounds: Rect,
}

impl Stage {
    /// The same level on one plan. Its bounds, solids and things are those of all its rooms.
    pub(crate) fn plan(&self) -> Self {
        let Some(rooms) = &self.0.rooms else {
            return self.clone();
        };
        let tile = Length::from_px(self.level().tile_size()[1]);
        let origins = origins(rooms, tile);
        let options = self.options().for_any_room();
        let laid = Arc::new(Rooms::of(&rooms.world, &options, &origins, None));

        let alone = Vec::from_iter(laid.iter().map(|room| &room.alone));
        let colliders = Colliders::together(alone.iter().map(|it| it.colliders()));
        let bounds = alone.iter().map(|it| it.bounds()).reduce(Rect::union);
        let has_crates = alone.iter().any(|it| it.has_crates());
        self.derived(|inner| {
            (inner.colliders, inner.has_crates) = (colliders, has_crates);
            inner.bounds = bounds.unwrap_or_default();
            inner.origin = origins[inner.room.index()];
            inner.rooms = Some(laid);
        })
    }

    /// A point of a plan, as its room measures it in the world.
    pub(crate) fn off_plan(&self, point: InRoom<Vec2>) -> Vec2 {
        point.at - self.room(point.room).origin()
    }

    /// As [`Self::off_plan`], for an area.
    pub(crate) fn area_off_plan(&self, area: InRoom<Rect>) -> InRoom<Rect> {
        area.map(|it| it.translated(-self.room(area.room).origin()))
    }

    /// The rooms that the player can get into from `room` without a door, each with its bounds as `room` measures them.
    pub(crate) fn neighbours(&self, room: RoomId) -> impl Iterator<Item = InRoom<Rect>> {
        let room = self.0.rooms.iter().filter_map(move |rooms| rooms.get(room));
        (room.flat_map(|it| it.neighbours.iter())).map(|it| InRoom {
            room: it.room,
            at: it.bounds,
        })
    }
}

/// Where each room's (0, 0) goes. The wings are put on shelves, the tallest first.
fn origins(rooms: &Rooms, tile: Length) -> Vec<Vec2> {
    let mut wings = wings(rooms);
    wings.sort_by_key(|wing| -wing.bounds.height());
    let padded = |length: Length| tile * (length.0 / tile.0 + 1 + GAP_TILES);
    let area = |wing: &Wing| padded(wing.bounds.width()).px() * padded(wing.bounds.height()).px();
    let shelf_length = Length::from_px(libm::sqrt(wings.iter().map(area).sum()));

    let mut origins = vec![Vec2::ZERO; rooms.world.rooms().len()];
    let (mut corner, mut next_shelf) = (Vec2::ZERO, Length::ZERO);
    for wing in wings {
        if corner.x > shelf_length {
            corner = Vec2::new(Length::ZERO, next_shelf);
        }
        for room in wing.rooms.iter().filter_map(|&it| rooms.get(it)) {
            origins[room.alone.room_id().index()] = room.place - wing.bounds.min + corner;
        }
        next_shelf = next_shelf.max(corner.y + padded(wing.bounds.height()));
        corner.x += padded(wing.bounds.width());
    }
    origins
}

fn wings(rooms: &Rooms) -> Vec<Wing> {
    let in_world = |room: &Room| room.alone.bounds().translated(room.place);
    let (mut wings, mut wing_of) = (Vec::new(), vec![None; rooms.world.rooms().len()]);
    for first in rooms.iter() {
        let (mut members, mut bounds) = (Vec::new(), in_world(first));
        let mut queue = VecDeque::from([first]);
        while let Some(room) = queue.pop_front() {
            let id = room.alone.room_id();
            let is_in_the_way = |other: &RoomId| {
                wing_of[other.index()] == Some(wings.len())
                    && (rooms.get(*other)).is_some_and(|it| in_world(it).overlaps(in_world(room)))
            };
            let touching = || rooms.world.rooms_in(rooms.world.room(id).bounds);
            if wing_of[id.index()].is_none() && !touching().iter().any(is_in_the_way) {
                wing_of[id.index()] = Some(wings.len());
                members.push(id);
                bounds = bounds.union(in_world(room));
                queue.extend(room.neighbours.iter().filter_map(|it| rooms.get(it.room)));
            }
        }
        if !members.is_empty() {
            wings.push(Wing {
                rooms: members,
                bounds,
            });
        }
    }
    wings
}
