//! The stages of a world's rooms, kept up to date room by room.

use std::sync::{Arc, OnceLock};

use jumpline_level::world::{self, RoomId, World};
use jumpline_level::{Error, Problem};
use jumpline_physics::Vec2;

use super::border::{self, Neighbour};
use super::colliders::List;
use super::{Address, Stage, StageOptions, geometry};

#[derive(Debug)]
pub(super) struct Rooms {
    pub world: World,
    /// By [`RoomId`]. Nothing for a room that cannot be played.
    all: Vec<Option<Room>>,
    /// Why the rooms that were read cannot be played.
    pub refusals: Vec<Error>,
    misreadings: OnceLock<Vec<Problem>>,
}

#[derive(Clone, Debug)]
pub(super) struct Room {
    /// Its own solids and things, from which its neighbours borrow.
    pub alone: Stage,
    /// What is played.
    pub joined: Stage,
    /// Add this to a point of its stage, to have that point of the world.
    pub place: Vec2,
    pub neighbours: Arc<[Neighbour]>,
}

impl Rooms {
    /// Whatever an edit has left alone is taken from the rooms `before` it.
    pub fn of(
        world: &World,
        options: &StageOptions,
        origins: &[Vec2],
        before: Option<&Self>,
    ) -> Self {
        let old = |id: RoomId| before?.get(id);
        let is_untouched = |id: RoomId| {
            let level = world
                .rooms()
                .get(id.index())
                .and_then(|it| it.level.as_ref());
            (old(id).zip(level)).is_some_and(|(old, level)| old.alone.level().is_same(level))
        };
        let is_listed_alike = before.is_some_and(|it| it.world.file().is_same(world.file()));
        let mut refusals = Vec::new();
        let mut build = |room: &world::Room| {
            let level = (room.level.as_ref()).filter(|_| room.is_playable())?;
            let address = Address {
                room: room.id,
                world: Some(world),
                origins,
            };
            let stage = match old(room.id)
                .filter(|it| is_untouched(room.id) || it.alone.level().path() == level.path())
            {
                Some(old)
                    if is_untouched(room.id)
                        && !old.alone.has_stale_exits(is_listed_alike, is_untouched) =>
                {
                    Ok(old.alone.clone())
                }
                Some(old) => old.alone.updated_at(level, address),
                None => Stage::at(level, options, address),
            };
            let stage = stage.map_err(|error| refusals.push(error)).ok()?;
            Some((stage, geometry::point(room.position) - address.origin()))
        };
        let alone = Vec::from_iter(world.rooms().iter().map(&mut build));

        let is_unchanged = |id: RoomId| match (old(id), alone.get(id.index())) {
            (Some(old), Some(Some((stage, place)))) => {
                old.alone.is_same(stage) && old.place == *place
            }
            _ => false,
        };
        let is_laid_out_alike = world.rooms().iter().all(|room| {
            let before = old(room.id).map(|it| (it.alone.bounds(), it.place));
            before == (alone[room.id.index()].as_ref()).map(|(it, place)| (it.bounds(), *place))
        }) && before.is_some_and(|it| it.all.len() == alone.len());
        let join = |room: &world::Room| {
            let (stage, place) = alone[room.id.index()].as_ref()?;
            // An edit inside one room is the usual case, and must cost next to nothing in the others.
            if let Some(old) = old(room.id).filter(|_| is_laid_out_alike && is_unchanged(room.id))
                && old.neighbours.iter().all(|it| is_unchanged(it.room))
            {
                return Some(old.clone());
            }
            let mut around = border::rooms_around(world, room.id);
            around.retain(|it| alone[it.index()].is_some());
            let is_sound = |old: &&Room| {
                (old.neighbours.iter().map(|it| it.room)).eq(around.iter().copied())
                    && around.iter().chain([&room.id]).all(|&it| is_unchanged(it))
            };
            Some(match old(room.id).filter(is_sound) {
                Some(old) => old.clone(),
                None => Room::joining(stage, *place, &around, &alone),
            })
        };
        Self {
            world: world.clone(),
            all: world.rooms().iter().map(join).collect(),
            refusals,
            misreadings: OnceLock::new(),
        }
    }

    #[inline]
    pub fn get(&self, id: RoomId) -> Option<&Room> {
        self.all.get(id.index())?.as_ref()
    }

    /// Those that can be played.
    pub fn iter(&self) -> impl Iterator<Item = &Room> {
        self.all.iter().flatten()
    }

    /// What the rooms ask for, and could not be made sense of.
    pub fn misreadings(&self) -> &[Problem] {
        self.misreadings.get_or_init(|| {
            let refusals = self.refusals.iter().map(|error| {
                let mut problem = Problem::gap(error.to_string());
                problem.room = self.world.room_at(error.file());
                problem
            });
            let own = self.iter().flat_map(|Room { alone, .. }| {
                let room = self.world.room(alone.room_id());
                alone.misreadings().map(|it| it.clone().in_room(room))
            });
            let mut all = Vec::from_iter(refusals.chain(own));
            all.dedup_by(|a, b| a.message == b.message);
            all
        })
    }
}

impl Room {
    fn joining(
        alone: &Stage,
        place: Vec2,
        around: &[RoomId],
        all: &[Option<(Stage, Vec2)>],
    ) -> Self {
        let others = Vec::from_iter(around.iter().filter_map(|it| all[it.index()].as_ref()));
        let neighbours = Arc::<[_]>::from_iter(others.iter().map(|(other, theirs)| Neighbour {
            room: other.room_id(),
            offset: *theirs - place,
            bounds: other.bounds().translated(*theirs - place),
        }));
        let pairs = Vec::from_iter(neighbours.iter().zip(others.iter().map(|(stage, _)| stage)));
        Self {
            joined: alone.with_colliders(border::joined(alone, &pairs)),
            alone: alone.clone(),
            place,
            neighbours,
        }
    }
}

impl Stage {
    /// Whether a `to` may lead elsewhere now, though its own room is as it was.
    fn has_stale_exits(
        &self,
        is_listed_alike: bool,
        is_untouched: impl Fn(RoomId) -> bool,
    ) -> bool {
        let mut exits = self.colliders().list(List::Portals).map(|it| it.exit());
        exits.any(|exit| !is_listed_alike || exit.is_none_or(|it| !is_untouched(it.room)))
    }
}
