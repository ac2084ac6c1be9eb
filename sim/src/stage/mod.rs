//! The stage: a level made ready to play.

mod beat;
mod behaviour;
mod colliders;
mod entity;
mod geometry;
mod options;
mod placing;
mod shapes;
mod spawn;
mod stream;
mod things;
mod watch;

use std::sync::{Arc, OnceLock};

use jumpline_level::document::ObjectKey;
use jumpline_level::formula::{Flag, TuningChange};
use jumpline_level::level::Level;
use jumpline_level::{Error, Problem};
use jumpline_physics::{Motion, Rect, Vec2, World};

pub(crate) use behaviour::Effects;
pub use behaviour::{Behaviour, Touch};
use colliders::Colliders;
pub(crate) use colliders::List;
pub(crate) use entity::Way;
pub use entity::{Entity, Source};
pub use options::StageOptions;
pub use stream::MAX_LIVE_SHOTS;
pub(crate) use stream::Stream;
use watch::Watch;

use crate::tuning::Settings;

/// All that [`step`](crate::step) reads and never changes: solids, entities and tuning.
///
/// A clone is one reference count. After an edit, [`Stage::updated`] derives a new stage that shares
/// whatever the edit left alone.
#[derive(Clone, Debug)]
pub struct Stage(Arc<Inner>);

#[derive(Debug)]
struct Inner {
    level: Level,
    options: StageOptions,
    settings: Settings,
    colliders: Colliders,
    bounds: Rect,
    spawn: Vec2,
    has_crates: bool,
    // A drag derives a stage on every frame, and may need neither.
    watch: OnceLock<Watch>,
    problems: OnceLock<Vec<Problem>>,
}

impl Stage {
    /// Prepares `level` for play. Fails if its tuning is not valid.
    pub fn new(level: &Level, options: &StageOptions) -> Result<Self, Error> {
        let settings = Settings::of(level, &options.set)?;
        let colliders = Colliders::of(level, options, &settings.movement);
        Ok(Self::assemble(level, options.clone(), settings, colliders))
    }

    /// The stage for an edited version of this stage's level, at a cost that follows the edit.
    pub fn updated(&self, level: &Level) -> Result<Self, Error> {
        let old = &*self.0;
        if level.is_same(&old.level) {
            return Ok(self.clone());
        }
        let options = old.options.clone();
        let settings = Settings::of(level, &options.set)?;
        let has_moved =
            settings.movement != old.settings.movement || level.bounds() != old.level.bounds();
        let colliders =
            (old.colliders).updated([&old.level, level], &options, &settings.movement, has_moved);
        Ok(Self::assemble(level, options, settings, colliders))
    }

    /// The same stage with the player's feet starting at another point, or else at the spawn.
    #[must_use]
    pub fn starting_at(&self, feet: Option<[f64; 2]>) -> Self {
        self.with_options(|options| options.at = feet)
    }

    /// The same stage with these flags set and these grants had, from the start.
    #[must_use]
    pub fn starting_with(&self, flags: Vec<(Flag, u32)>, grants: Vec<Vec<TuningChange>>) -> Self {
        self.with_options(|options| (options.flags, options.grants) = (flags, grants))
    }

    fn with_options(&self, change: impl FnOnce(&mut StageOptions)) -> Self {
        let old = &*self.0;
        let mut options = old.options.clone();
        change(&mut options);
        let (settings, colliders) = (old.settings.clone(), old.colliders.clone());
        Self::assemble(&old.level, options, settings, colliders)
    }

    fn assemble(
        level: &Level,
        options: StageOptions,
        settings: Settings,
        mut colliders: Colliders,
    ) -> Self {
        let bounds = geometry::rect(level.bounds());
        colliders
            .world
            .set_edges(Some([bounds.min.x, bounds.max.x]));
        let spawn = options.at.or_else(|| level.spawn()).map_or_else(
            || spawn::on_first_floor(&colliders, bounds, settings.movement.size()),
            geometry::point,
        );
        let has_crates = colliders.list(List::Crates).next().is_some();
        Self(Arc::new(Inner {
            has_crates,
            level: level.clone(),
            options,
            settings,
            colliders,
            bounds,
            spawn,
            watch: OnceLock::new(),
            problems: OnceLock::new(),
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
        self.0.spawn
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

    /// Whether anything that moves ever comes to `area`.
    pub(crate) fn is_visited(&self, area: Rect) -> bool {
        let mut is_visited = false;
        self.entities_in(area, |entity| is_visited |= entity.moves());
        self.world().movers_in(area, |_, _| is_visited = true);
        is_visited
    }

    /// How many coins there are to take, not counting any that are emitted.
    pub fn coin_count(&self) -> u32 {
        self.0.colliders.tally.coins.try_into().unwrap_or(u32::MAX)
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
        name_of(self.level(), source)
    }

    /// Every object that follows a path: its key, its bounds as drawn, and its motion.
    pub fn movers(&self) -> impl Iterator<Item = (ObjectKey, Rect, &Motion)> {
        let movers = self.0.colliders.movers.iter();
        movers.map(|(key, mover)| (*key, mover.drawn, &mover.motion))
    }

    /// How far an object is from where it is drawn at `tick`: zero unless it follows a path.
    pub fn offset_of(&self, object: ObjectKey, tick: u32) -> Vec2 {
        let mover = self.0.colliders.movers.get(&object);
        mover.map_or(Vec2::ZERO, |mover| mover.motion.offset_at(tick))
    }

    /// What could change play, and is missing or was not understood.
    pub fn gaps(&self) -> impl Iterator<Item = &Problem> {
        let all = self.level().problems().iter().chain(self.misreadings());
        all.filter(|problem| problem.is_gap())
    }

    /// Whether the level has no [gaps](Self::gaps). Only then does a win prove that it can be won.
    pub fn is_whole(&self) -> bool {
        self.gaps().next().is_none()
    }

    /// What the level asks for and the stage could not make sense of.
    pub(crate) fn misreadings(&self) -> impl Iterator<Item = &Problem> {
        (self.settings().problems().iter()).chain(self.0.colliders.faults.values().flatten())
    }

    pub(crate) fn problem_cache(&self) -> &OnceLock<Vec<Problem>> {
        &self.0.problems
    }
}

fn name_of(level: &Level, source: Source) -> String {
    match source {
        Source::Object(key) => level.object(key).map(|it| it.title()).unwrap_or_default(),
        Source::Cell { layer, x, y } => {
            let layer = level.layer(layer).map_or("", |layer| &layer.source().name);
            format!("The cell ({x}, {y}) of the layer \"{layer}\"")
        }
    }
}
