//! The stage: a level made ready to play.

mod behaviour;
mod colliders;
mod entity;
mod geometry;
mod options;
mod shapes;
mod spawn;

use std::sync::{Arc, OnceLock};

use jumpline_level::document::ObjectKey;
use jumpline_level::level::{Level, Role};
use jumpline_level::{Error, Problem};
use jumpline_physics::{Motion, Rect, Triggers, Vec2, World};

pub(crate) use behaviour::Effects;
pub use behaviour::{Behaviour, Touch};
use colliders::Colliders;
pub use entity::{Entity, EntityKind, Source};
pub use options::StageOptions;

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
    // Playing needs neither, and a drag derives a stage on every frame.
    coin_count: OnceLock<u32>,
    problems: OnceLock<Vec<Problem>>,
}

impl Stage {
    /// Prepares `level` for play. Fails if its tuning is not valid.
    pub fn new(level: &Level, options: &StageOptions) -> Result<Self, Error> {
        let settings = Settings::of(level, &options.set)?;
        let colliders = Colliders::of(level, options);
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
        let colliders = old.colliders.updated(&old.level, level, &options);
        Ok(Self::assemble(level, options, settings, colliders))
    }

    /// The same stage with the player's feet starting at another point, or else at the spawn.
    #[must_use]
    pub fn starting_at(&self, feet: Option<[f64; 2]>) -> Self {
        let old = &*self.0;
        let mut options = old.options.clone();
        options.at = feet;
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
        Self(Arc::new(Inner {
            level: level.clone(),
            options,
            settings,
            colliders,
            bounds,
            spawn,
            coin_count: OnceLock::new(),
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

    /// The solids and ladders.
    pub fn world(&self) -> &World {
        &self.0.colliders.world
    }

    pub(crate) fn triggers(&self) -> &Triggers<Entity> {
        &self.0.colliders.triggers
    }

    /// Visits the entities that are in `area` at `tick`, in no particular order.
    pub fn entities_in(&self, area: Rect, tick: u32, visit: impl FnMut(&Entity)) {
        self.triggers().in_area(area, tick, visit);
    }

    /// Every entity, in no particular order.
    pub fn entities(&self) -> impl Iterator<Item = &Entity> {
        self.triggers().iter()
    }

    /// Every goal.
    pub fn goals(&self) -> impl Iterator<Item = &Entity> {
        let landmarks = self.0.colliders.landmarks.values();
        landmarks.filter(|entity| matches!(entity.kind, EntityKind::Goal))
    }

    /// Every checkpoint.
    pub fn checkpoints(&self) -> impl Iterator<Item = &Entity> {
        let landmarks = self.0.colliders.landmarks.values();
        landmarks.filter(|entity| matches!(entity.kind, EntityKind::Checkpoint { .. }))
    }

    /// Where the checkpoints put the player's feet: each place once, from left to right.
    pub fn checkpoint_starts(&self) -> Vec<Vec2> {
        let feet = self.checkpoints().filter_map(|entity| match entity.kind {
            EntityKind::Checkpoint { feet } => Some(feet),
            _ => None,
        });
        let mut starts = Vec::from_iter(feet);
        starts.sort_unstable();
        starts.dedup();
        starts
    }

    /// Whether anything that moves ever comes to `area`.
    pub(crate) fn is_visited(&self, area: Rect) -> bool {
        let mut is_visited = self.triggers().moves_through(area);
        self.world().movers_in(area, |_, _| is_visited = true);
        is_visited
    }

    /// How many coins there are to take.
    pub fn coin_count(&self) -> u32 {
        *self.0.coin_count.get_or_init(|| {
            let coins = self.level().counts().get(&Role::Coin).copied();
            coins.unwrap_or(0).try_into().unwrap_or(u32::MAX)
        })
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
        (self.settings().problems().iter()).chain(self.0.colliders.rejected.values())
    }

    pub(crate) fn problem_cache(&self) -> &OnceLock<Vec<Problem>> {
        &self.0.problems
    }
}
