//! The stage of a world: one level, whose maps are its rooms.

use std::path::Path;
use std::sync::Arc;

use jumpline_level::files::Files;
use jumpline_level::level::Level;
use jumpline_level::world::{RoomId, World, is_world};
use jumpline_level::{Error, Problem};
use jumpline_physics::Vec2;

use super::rooms::Rooms;
use super::{InRoom, Stage, StageOptions, border};

impl Stage {
    /// Reads the map or the world at `path`, as [`Level::load`] does, and prepares it for play.
    pub fn load(
        files: Arc<dyn Files>,
        path: &Path,
        game: Option<&Path>,
        options: &StageOptions,
    ) -> Result<Self, Error> {
        match is_world(path) {
            true => Self::of_world(&World::load(files, path, game)?, options),
            false => Self::new(&Level::load(files, path, game)?, options),
        }
    }

    /// Prepares `world` for play. Fails if the room that play starts in cannot be played.
    ///
    /// Its [level](Self::level), bounds, solids and things are those of that room. Ask [`Self::room`] for the others.
    pub fn of_world(world: &World, options: &StageOptions) -> Result<Self, Error> {
        let rooms = Rooms::of(world, &options.for_any_room(), &[], None);
        Self::around(Arc::new(rooms), options.clone())
    }

    /// The stage for an edited version of this stage's world, at a cost that follows the edit.
    pub fn updated_world(&self, world: &World) -> Result<Self, Error> {
        let before = self.0.rooms.as_deref();
        if before.is_some_and(|it| it.world.is_same(world)) {
            return Ok(self.clone());
        }
        let rooms = Rooms::of(world, &self.options().for_any_room(), &[], before);
        Self::around(Arc::new(rooms), self.options().clone())
    }

    pub(super) fn around(rooms: Arc<Rooms>, options: StageOptions) -> Result<Self, Error> {
        let world = &rooms.world;
        let start = match &options.room {
            Some(name) => Some(world.require(name)?),
            None => world.start(),
        };
        // A fault in one room must not keep the others from being edited and tried.
        let other = rooms.iter().next().filter(|_| options.room.is_none());
        let Some(room) = start.and_then(|it| rooms.get(it)).or(other) else {
            return Err(unplayable(&rooms, start));
        };
        let first = room.joined.clone();
        Ok(first.derived(|inner| (inner.options, inner.rooms) = (options, Some(rooms))))
    }

    /// The same stage with play starting in `room`: at `feet`, or else at that room's own spawn.
    #[must_use]
    pub fn starting_in(&self, room: RoomId, feet: Option<[f64; 2]>) -> Self {
        let Some(rooms) = self.0.rooms.clone() else {
            return self.starting_at(feet);
        };
        let mut options = self.options().clone();
        (options.room, options.at) = (self.room_name(room).map(str::to_owned), feet);
        Self::around(rooms, options).unwrap_or_else(|_| self.clone())
    }

    /// The world that it was made from, unless it is one map.
    pub fn rooms(&self) -> Option<&World> {
        Some(&self.0.rooms.as_ref()?.world)
    }

    /// The file of the world or of the map, beside which its clear run is kept.
    pub fn path(&self) -> &Path {
        self.rooms().map_or(self.level().path(), World::path)
    }

    /// One room, to draw and to ask about. Only the whole stage can be [played](crate::step).
    ///
    /// A level that is no world is its own one room, and stands in for any that is not there.
    #[inline]
    pub fn room(&self, room: RoomId) -> &Self {
        let room = self.0.rooms.as_ref().and_then(|rooms| rooms.get(room));
        room.map_or(self, |room| &room.joined)
    }

    /// Every room that can be played.
    pub fn each_room(&self) -> impl Iterator<Item = &Self> {
        let rooms = self.0.rooms.iter().flat_map(|rooms| rooms.iter());
        (rooms.map(|room| &room.joined)).chain(self.0.rooms.is_none().then_some(self))
    }

    /// Which room this is the stage of. For a whole world, the one that play starts in.
    pub fn room_id(&self) -> RoomId {
        self.0.room
    }

    /// The name of a room's file, as the world gives it. A level that is no world has none.
    pub fn room_name(&self, room: RoomId) -> Option<&str> {
        Some(&self.rooms()?.rooms().get(room.index())?.name)
    }

    /// What to add to a point of the room `from`, to have the same spot as the room `to` measures it.
    pub fn between(&self, from: RoomId, to: RoomId) -> Vec2 {
        let place = |room| Some(self.0.rooms.as_ref()?.get(room)?.place);
        (place(from).zip(place(to))).map_or(Vec2::ZERO, |(from, to)| from - to)
    }

    /// The rooms that the player can get into from `room`, by an edge or by a `to`.
    pub fn rooms_next_to(&self, room: RoomId) -> Vec<RoomId> {
        let own = self.0.rooms.as_ref().and_then(|rooms| rooms.get(room));
        let by_edge = own
            .iter()
            .flat_map(|it| it.neighbours.iter().map(|it| it.room));
        let portals = self.room(room).colliders().list(super::List::Portals);
        let mut rooms =
            Vec::from_iter(by_edge.chain(portals.filter_map(|it| Some(it.exit()?.room))));
        rooms.sort_unstable();
        rooms.dedup();
        rooms.retain(|&it| it != room);
        rooms
    }

    /// The room that a body has gone into, whose `middle` may have left its own.
    #[inline]
    pub(crate) fn room_entered(&self, middle: InRoom<Vec2>) -> Option<RoomId> {
        let room = self.0.rooms.as_ref()?.get(middle.room)?;
        Some(border::entered(room.joined.bounds(), &room.neighbours, middle.at)?.room)
    }

    /// `problem`, said to be in `room` if there is more than one.
    pub(crate) fn in_room(&self, room: RoomId, problem: Problem) -> Problem {
        match self.rooms() {
            Some(world) => problem.in_room(world.room(room)),
            None => problem,
        }
    }
}

fn unplayable(rooms: &Rooms, start: Option<RoomId>) -> Error {
    let world = &rooms.world;
    let is_about_it = |it: &&Problem| it.is_error() && (start.is_none() || it.room == start);
    match (
        rooms.refusals.first(),
        world.problems().iter().find(is_about_it),
    ) {
        (_, Some(problem)) if problem.is_gap() => Error::new(world.path(), &problem.message),
        (Some(refusal), _) => refusal.clone(),
        _ => Error::new(world.path(), "it has no room that can be played"),
    }
}
