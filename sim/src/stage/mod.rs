//! The stage: a level made ready to play.

mod address;
mod beat;
mod behaviour;
mod border;
mod colliders;
mod entity;
mod geometry;
mod guesses;
mod names;
mod openings;
mod options;
mod placing;
mod plan;
mod rooms;
mod shapes;
mod spawn;
mod stream;
mod things;
mod watch;
mod world;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use jumpline_level::document::ObjectKey;
use jumpline_level::formula::{Flag, TuningChange};
use jumpline_level::level::Level;
use jumpline_level::world::RoomId;
use jumpline_level::{Error, Problem};
use jumpline_physics::{Motion, Rect, Vec2, World};

use address::Address;
pub use address::InRoom;
pub(crate) use behaviour::Effects;
pub use behaviour::{Behaviour, Touch};
use colliders::Colliders;
pub(crate) use colliders::List;
pub use entity::{Entity, Source};
pub(crate) use entity::{Exit, Way};
pub use openings::{Opening, OpeningFault};
pub use options::StageOptions;
use rooms::Rooms;
pub use stream::MAX_LIVE_SHOTS;
pub(crate) use stream::Stream;
use watch::Watch;

use crate::tuning::Settings;

/// All that [`step`](crate::step) reads and never changes: solids, entities and tuning.
///
/// A clone is one reference count. After an edit, [`Stage::updated`] derives a new stage that shares
/// whatever the edit left alone. The stage of a [world](Stage::of_world) has a stage for each [room](Stage::room).
#[derive(Clone, Debug)]
pub struct Stage(Arc<Inner>);

#[derive(Debug)]
struct Inner {
    level: Level,
    options: StageOptions,
    settings: Settings,
    colliders: Colliders,
    bounds: Rect,
    has_crates: bool,
    room: RoomId,
    /// Where the map's (0, 0) is.
    origin: Vec2,
    /// Only the stage of a whole world has these.
    rooms: Option<Arc<Rooms>>,
    // A drag derives a stage on every frame, and may need none of these.
    spawn: OnceLock<Vec2>,
    watch: OnceLock<Watch>,
    problems: OnceLock<Vec<Problem>>,
    openings: OnceLock<Vec<Opening>>,
    used_flags: OnceLock<BTreeSet<Flag>>,
}

impl Stage {
    /// Prepares `level` for play. Fails if its tuning is not valid.
    pub fn new(level: &Level, options: &StageOptions) -> Result<Self, Error> {
        if let Some(room) = &options.room {
            let cause = format!("it is one map and no world, so it has no room \"{room:.80}\"");
            return Err(Error::new(level.path(), cause));
        }
        Self::at(level, options, Address::default())
    }

    fn at(level: &Level, options: &StageOptions, address: Address<'_>) -> Result<Self, Error> {
        let settings = Settings::of(level, &options.set)?;
        let colliders = Colliders::of(level, options, address, &settings.movement);
        Ok(Self::assemble(
            level,
            options.clone(),
            address,
            settings,
            colliders,
        ))
    }

    /// The stage for an edited version of this stage's level, at a cost that follows the edit.
    ///
    /// It has that one map. A world has [`Stage::updated_world`].
    pub fn updated(&self, level: &Level) -> Result<Self, Error> {
        match self.0.level.is_room() {
            _ if level.is_same(&self.0.level) => Ok(self.clone()),
            true => Self::new(level, &self.options().for_any_room()),
            false => self.updated_at(level, Address::default()),
        }
    }

    fn updated_at(&self, level: &Level, address: Address<'_>) -> Result<Self, Error> {
        let old = &*self.0;
        let options = old.options.clone();
        let settings = Settings::of(level, &options.set)?;
        let has_moved =
            settings.movement != old.settings.movement || level.bounds() != old.level.bounds();
        let (levels, tuning) = ([&old.level, level], &settings.movement);
        let colliders = (old.colliders).updated(levels, &options, address, tuning, has_moved);
        Ok(Self::assemble(level, options, address, settings, colliders))
    }

    /// The same stage with the player's feet starting at another point, or else at the spawn.
    #[must_use]
    pub fn starting_at(&self, feet: Option<[f64; 2]>) -> Self {
        self.derived(|inner| inner.options.at = feet)
    }

    /// The same stage with these flags set and these grants had, from the start.
    #[must_use]
    pub fn starting_with(&self, flags: Vec<(Flag, u32)>, grants: Vec<Vec<TuningChange>>) -> Self {
        self.derived(|inner| (inner.options.flags, inner.options.grants) = (flags, grants))
    }

    fn with_colliders(&self, colliders: Colliders) -> Self {
        self.derived(|inner| inner.colliders = colliders)
    }

    /// A copy with a `change`, which has yet to work anything out.
    fn derived(&self, change: impl FnOnce(&mut Inner)) -> Self {
        let old = &*self.0;
        let mut inner = Inner {
            level: old.level.clone(),
            options: old.options.clone(),
            settings: old.settings.clone(),
            colliders: old.colliders.clone(),
            rooms: old.rooms.clone(),
            spawn: OnceLock::new(),
            watch: OnceLock::new(),
            problems: OnceLock::new(),
            openings: OnceLock::new(),
            used_flags: OnceLock::new(),
            ..*old
        };
        change(&mut inner);
        Self(Arc::new(inner))
    }

    fn assemble(
        level: &Level,
        options: StageOptions,
        address: Address<'_>,
        settings: Settings,
        mut colliders: Colliders,
    ) -> Self {
        let bounds = geometry::rect(level.bounds()).translated(address.origin());
        (colliders.world).set_edges(Some([bounds.min.x, bounds.max.x]));
        let has_crates = colliders.list(List::Crates).next().is_some();
        Self(Arc::new(Inner {
            has_crates,
            level: level.clone(),
            options,
            settings,
            colliders,
            bounds,
            room: address.room,
            origin: address.origin(),
            rooms: None,
            spawn: OnceLock::new(),
            watch: OnceLock::new(),
            problems: OnceLock::new(),
            openings: OnceLock::new(),
            used_flags: OnceLock::new(),
        }))
    }

    /// Whether the two are clones of one stage.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The level that this stage was made from.
    pub fn level(&self) -> &Level {
        &self.0.level
    }

    /// The tuning in effect.
    pub fn settings(&self) -> &Settings {
        &self.0.settings
    }

    /// The map's extent. Its sides are walls, and below it is death.
    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }

    /// Where the player's feet start.
    pub fn spawn(&self) -> Vec2 {
        *self.0.spawn.get_or_init(|| {
            let (room, body) = (self.room(self.0.room), self.settings().movement.size());
            match self.options().at.or_else(|| self.level().spawn()) {
                Some(feet) => geometry::point(feet) + self.origin(),
                None => spawn::on_first_floor(room.colliders(), room.bounds(), body),
            }
        })
    }

    pub(crate) fn start(&self) -> InRoom<Vec2> {
        InRoom {
            room: self.0.room,
            at: self.spawn(),
        }
    }

    /// Where the map's (0, 0) is.
    pub(crate) fn origin(&self) -> Vec2 {
        self.0.origin
    }

    /// What stands for one of its level's objects.
    pub fn source(&self, key: ObjectKey) -> Source {
        let room = self.0.room;
        Source::Object { room, key }
    }

    /// The solids and ladders that are always there and do nothing. A [`View`](crate::View) has the rest too.
    pub fn world(&self) -> &World {
        &self.0.colliders.world
    }

    pub(crate) fn colliders(&self) -> &Colliders {
        &self.0.colliders
    }

    pub(crate) fn options(&self) -> &StageOptions {
        &self.0.options
    }

    #[inline]
    pub(crate) fn watch(&self) -> &Watch {
        (self.0.watch).get_or_init(|| Watch::of(self.colliders(), self.bounds()))
    }

    /// Whether anything is more than a wall, a mover, a goal, a coin, a checkpoint, a hazard, a spring or an enemy.
    pub fn has_mechanisms(&self) -> bool {
        self.0.colliders.tally.mechanisms > 0
    }

    pub(crate) fn has_crates(&self) -> bool {
        self.0.has_crates
    }

    pub(crate) fn crate_of(&self, source: Source) -> Option<&Entity> {
        self.0.colliders.listed.get(&(List::Crates, source))
    }

    /// Visits the entities that ever come to `area`, unless by being pushed, in no particular order.
    #[inline]
    pub fn entities_in<'a>(&'a self, area: Rect, mut visit: impl FnMut(&'a Entity)) {
        self.0.colliders.sensors.visit(area, &mut visit);
        self.0.colliders.bodies.visit(area, visit);
    }

    /// Every entity, in no particular order.
    pub fn entities(&self) -> impl Iterator<Item = &Entity> {
        (self.0.colliders.sensors.iter()).chain(self.0.colliders.bodies.iter())
    }

    /// Every thing that wins, with the bounds of all its shapes.
    pub fn goals(&self) -> impl Iterator<Item = &Entity> {
        self.0.colliders.list(List::Goals)
    }

    /// Every checkpoint, with the bounds of all its shapes.
    pub fn checkpoints(&self) -> impl Iterator<Item = &Entity> {
        self.0.colliders.list(List::Checkpoints)
    }

    /// Where the checkpoints put the player's feet: each place once, from left to right.
    pub fn checkpoint_starts(&self) -> Vec<Vec2> {
        let mut starts = Vec::from_iter(self.checkpoints().map(Entity::feet));
        starts.sort_unstable();
        starts.dedup();
        starts
    }

    /// As [`Self::checkpoint_starts`], room by room.
    pub(crate) fn all_checkpoint_starts(&self) -> Vec<InRoom<Vec2>> {
        let of_room = |stage: &Self| {
            let room = stage.room_id();
            (stage.checkpoint_starts().into_iter()).map(move |at| InRoom { room, at })
        };
        self.each_room().flat_map(of_room).collect()
    }

    /// Whether anything that moves ever comes to `area`.
    pub(crate) fn is_visited(&self, area: Rect) -> bool {
        let mut is_visited = false;
        self.entities_in(area, |entity| is_visited |= entity.moves());
        self.world().movers_in(area, |_, _| is_visited = true);
        is_visited
    }

    /// How many coins there are to take in all its rooms, not counting any that are emitted.
    pub fn coin_count(&self) -> u32 {
        let coins: i64 = self.each_room().map(|it| it.colliders().tally.coins).sum();
        coins.try_into().unwrap_or(u32::MAX)
    }

    /// Whether anything in any of its rooms may set or read `flag`. A game's own Rust always may.
    pub fn uses_flag(&self, flag: &Flag) -> bool {
        self.options().class_names().next().is_some()
            || self.each_room().any(|room| {
                let used = || (room.level().flag_uses().into_iter()).map(|(_, it)| it.flag);
                (room.0.used_flags.get_or_init(|| used().collect())).contains(flag)
            })
    }

    pub(crate) fn enemy_count(&self) -> u32 {
        self.0
            .colliders
            .tally
            .enemies
            .try_into()
            .unwrap_or(u32::MAX)
    }

    /// What a message calls a thing.
    pub(crate) fn name_of(&self, source: Source) -> String {
        name_of(self.room(source.room()).level(), source)
    }

    /// Every object that follows a path: its key, its bounds as drawn, and its motion.
    pub fn movers(&self) -> impl Iterator<Item = (ObjectKey, Rect, &Motion)> {
        (self.moving())
            .filter_map(|(source, drawn, motion)| Some((source.object()?, drawn, motion)))
    }

    pub(crate) fn moving(&self) -> impl Iterator<Item = (Source, Rect, &Motion)> {
        let movers = self.0.colliders.movers.iter();
        movers.map(|(source, mover)| (*source, mover.drawn, &mover.motion))
    }

    /// How far an object is from where it is drawn at `tick`: zero unless it follows a path.
    pub fn offset_of(&self, object: ObjectKey, tick: u32) -> Vec2 {
        let mover = self.0.colliders.movers.get(&self.source(object));
        mover.map_or(Vec2::ZERO, |mover| mover.motion.offset_at(tick))
    }

    /// What could change play, and is missing or was not understood.
    pub fn gaps(&self) -> impl Iterator<Item = &Problem> {
        let all = self.problems_in_files().iter().chain(self.misreadings());
        all.filter(|problem| problem.is_gap())
    }

    /// Whether the level has no [gaps](Self::gaps). Only then does a win prove that it can be won.
    pub fn is_whole(&self) -> bool {
        self.gaps().next().is_none()
    }

    /// The problems of the level, or of the world and all its rooms.
    pub(crate) fn problems_in_files(&self) -> &[Problem] {
        (self.rooms()).map_or_else(|| self.level().problems(), |world| world.problems())
    }

    /// What the level asks for and the stage could not make sense of.
    pub(crate) fn misreadings(&self) -> impl Iterator<Item = &Problem> {
        let own =
            (self.settings().problems().iter()).chain(self.0.colliders.faults.values().flatten());
        let rooms = self.0.rooms.as_deref();
        (own.filter(move |_| rooms.is_none())).chain(rooms.into_iter().flat_map(Rooms::misreadings))
    }

    pub(crate) fn problem_cache(&self) -> &OnceLock<Vec<Problem>> {
        &self.0.problems
    }
}

fn name_of(level: &Level, source: Source) -> String {
    match source {
        Source::Object { key, .. } => level.object(key).map(|it| it.title()).unwrap_or_default(),
        Source::Cell { layer, x, y, .. } => {
            let layer = level.layer(layer).map_or("", |layer| &layer.source().name);
            format!("The cell ({x}, {y}) of the layer \"{layer}\"")
        }
    }
}
