//! A level's solids and entities in their indexes, kept up to date chunk by chunk and object by object.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jumpline_level::Problem;
use jumpline_level::level::Level;
use jumpline_physics::{Grid, Length, Motion, Rect, Tuning, World};

use super::entity::Way;
use super::placing::{Placed, Site};
use super::things::{Batch, Thing, Unit};
use super::{Address, Entity, Source, StageOptions, geometry};

#[derive(Clone, Debug, Default)]
pub(crate) struct Colliders {
    /// The solids that are always there, and do nothing.
    pub world: World,
    /// The entities that block.
    pub bodies: Grid<Entity>,
    /// Those that do not.
    pub sensors: Grid<Entity>,
    /// Those of both that have a feel.
    pub zones: Grid<Entity>,
    /// The entities that are asked for wherever they are, each with the bounds of its whole thing.
    pub listed: Table<(List, Source), Entity>,
    pub movers: Table<Source, Mover>,
    pub faults: Table<Source, Vec<Problem>>,
    pub tally: Tally,
    /// What must be placed again when the solids in some area change, or with none, when anything does.
    dependents: Table<Unit, Option<Rect>>,
}

/// Shared between stages until one of them changes it.
type Table<K, V> = Arc<BTreeMap<K, V>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum List {
    Goals,
    Checkpoints,
    Crates,
    Streams,
    /// Those that move only while a condition holds.
    Driven,
    Walkers,
    /// Those that have a `to`.
    Portals,
    /// Those that say what they fire on, and do nothing then, as a door that leads nowhere.
    Idle,
}

#[derive(Clone, Debug)]
pub(crate) struct Mover {
    pub drawn: Rect,
    pub motion: Motion,
}

/// Things are placed in this order, since walkers walk on the others, and shots stop at them.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Round {
    Others,
    Walkers,
    Shots,
}

/// Sums over all things.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub coins: i64,
    pub enemies: i64,
    /// The things that are more than [simple](crate::Parts::is_simple).
    pub mechanisms: i64,
}

impl List {
    const ALL: [Self; 8] = [
        Self::Goals,
        Self::Checkpoints,
        Self::Crates,
        Self::Streams,
        Self::Driven,
        Self::Walkers,
        Self::Portals,
        Self::Idle,
    ];

    fn has(self, entity: &Entity) -> bool {
        let parts = &entity.parts;
        match self {
            Self::Goals => parts.progress.wins,
            Self::Checkpoints => parts.progress.is_checkpoint,
            Self::Crates => matches!(entity.way(), Way::Pushed),
            Self::Streams => entity.stream().is_some(),
            Self::Driven => parts.motion.drive.is_some(),
            Self::Walkers => parts.motion.walk.is_some(),
            Self::Portals => parts.player.to.is_some(),
            Self::Idle => parts.firing.has_cues() && !parts.reacts(),
        }
    }
}

impl Colliders {
    pub(super) fn of(
        level: &Level,
        options: &StageOptions,
        address: Address<'_>,
        tuning: &Tuning,
    ) -> Self {
        let chunks = level
            .chunks()
            .map(|(layer, chunk)| Unit::Chunk(layer, chunk));
        let units = chunks.chain(level.objects().map(|object| Unit::Object(object.key)));
        let mut colliders = Self::default();
        colliders.insert(Batch::of(level, options, address, units), tuning);
        colliders
    }

    /// The colliders of `new`, given that these are of `old`. Whether the map's size or the tuning
    /// has changed makes a difference to what depends on its surroundings.
    pub(super) fn updated(
        &self,
        [old, new]: [&Level; 2],
        options: &StageOptions,
        address: Address<'_>,
        tuning: &Tuning,
        has_moved: bool,
    ) -> Self {
        let changes = new.changes_since(old);
        if changes.everything || old.flag_tables() != new.flag_tables() {
            return Self::of(new, options, address, tuning);
        }
        let chunks = changes
            .chunks
            .iter()
            .map(|&(layer, chunk)| Unit::Chunk(layer, chunk));
        let mut units =
            BTreeSet::from_iter(chunks.chain(changes.objects.into_iter().map(Unit::Object)));
        let read = |units: &BTreeSet<Unit>| {
            [old, new].map(|it| Batch::of(it, options, address, units.iter().copied()))
        };
        let mut batches = read(&units);
        let changed = Vec::from_iter(batches.iter().filter_map(extent));
        let is_affected = |area: &Option<Rect>| {
            has_moved || area.is_none_or(|area| changed.iter().any(|it| it.touches(area)))
        };
        let known = units.len();
        units.extend(
            self.dependents
                .iter()
                .filter(|(_, area)| is_affected(area))
                .map(|(unit, _)| *unit),
        );
        if units.len() > known {
            batches = read(&units);
        }
        let ([stale, fresh], mut colliders) = (batches, self.clone());
        units
            .iter()
            .for_each(|unit| remove(&mut colliders.dependents, unit));
        colliders.remove(&stale);
        colliders.insert(fresh, tuning);
        colliders
    }

    /// All that some rooms have, which are on one plan.
    pub(super) fn together<'a>(rooms: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let entities = |grid: fn(&Self) -> &Grid<Entity>| {
            let mut all = Grid::default();
            all.extend(rooms.clone().flat_map(|it| grid(it).iter().cloned()));
            all
        };
        let listed = rooms.clone().flat_map(|it| BTreeMap::clone(&it.listed));
        let movers = rooms.clone().flat_map(|it| BTreeMap::clone(&it.movers));
        let sum = |count: fn(&Tally) -> i64| rooms.clone().map(|it| count(&it.tally)).sum();
        Self {
            world: World::together(rooms.clone().map(|it| &it.world)),
            bodies: entities(|it| &it.bodies),
            sensors: entities(|it| &it.sensors),
            listed: Arc::new(listed.collect()),
            movers: Arc::new(movers.collect()),
            tally: Tally {
                coins: sum(|it| it.coins),
                enemies: sum(|it| it.enemies),
                mechanisms: sum(|it| it.mechanisms),
            },
            ..Self::default()
        }
    }

    pub fn list(&self, list: List) -> impl Iterator<Item = &Entity> {
        let (room, key) = Default::default();
        let first = (list, Source::Object { room, key });
        let from = self.listed.range(first..);
        from.take_while(move |((of, _), _)| *of == list)
            .map(|(_, entity)| entity)
    }

    fn insert(&mut self, batch: Batch<'_>, tuning: &Tuning) {
        self.world.extend(batch.solids);
        for (source, drawn, motion) in batch.movers {
            Arc::make_mut(&mut self.movers).insert(source, Mover { drawn, motion });
        }
        self.note_faults(batch.refusals);
        let mut emitters = Vec::new();
        for round in [Round::Others, Round::Walkers, Round::Shots] {
            let (world, bodies) = (self.world.clone(), self.bodies.clone());
            let site = Site {
                level: batch.level,
                tuning,
                address: batch.address,
                map: geometry::rect(batch.level.bounds()).translated(batch.address.origin()),
                world: &world,
                bodies: &bodies,
                names: Default::default(),
            };
            let mut placed = Placed::default();
            let is_due = |it: &&Thing| match it.parts.motion.walk {
                Some(_) => round == Round::Walkers,
                None => round == Round::Others,
            };
            for thing in batch.things.iter().filter(is_due) {
                let (first, shapes) = (placed.entities.len(), &batch.shapes[thing.shapes.clone()]);
                emitters.extend(site.place(thing, shapes, &mut placed).map(|it| (thing, it)));
                self.tally.add(thing, 1);
                self.note(thing, &placed.entities[first..]);
            }
            for (thing, emitter) in emitters.extract_if(.., |_| round == Round::Shots) {
                let first = placed.entities.len();
                site.place_shots(thing, emitter, &mut placed);
                self.note(thing, &placed.entities[first..]);
            }
            self.note_faults(placed.faults);
            let entities = placed.entities;
            self.zones
                .extend(entities.iter().filter(|it| it.parts.feel.acts()).cloned());
            self.bodies
                .extend(entities.iter().filter(|it| it.body.is_some()).cloned());
            self.sensors
                .extend(entities.into_iter().filter(|it| it.body.is_none()));
        }
        for unit in batch.joined_chunks {
            Arc::make_mut(&mut self.dependents).insert(unit, None);
        }
    }

    fn note(&mut self, thing: &Thing, entities: &[Entity]) {
        for entity in entities {
            for list in List::ALL.into_iter().filter(|list| list.has(entity)) {
                let bounds = if entity.stream().is_some() {
                    entity.bounds
                } else {
                    thing.bounds
                };
                let whole = || Entity {
                    bounds,
                    reach: entity.way().reach(bounds),
                    ..entity.clone()
                };
                Arc::make_mut(&mut self.listed)
                    .entry((list, thing.source))
                    .or_insert_with(whole);
            }
            if let (Source::Object { .. }, Some(motion)) = (thing.source, entity.motion()) {
                let (drawn, motion) = (thing.bounds, motion.clone());
                Arc::make_mut(&mut self.movers).insert(thing.source, Mover { drawn, motion });
            }
            let area = match entity.parts.player.to {
                Some(_) => None,
                None if entity.stream().is_none() && entity.parts.motion.walk.is_none() => continue,
                None => Some(
                    entity
                        .reach()
                        .expanded(entity.bounds.width() * 2 + Length::PIXEL),
                ),
            };
            let known = Arc::make_mut(&mut self.dependents)
                .entry(thing.unit)
                .or_insert(area);
            *known = known.zip(area).map(|(known, area)| known.union(area));
        }
    }

    fn note_faults(&mut self, faults: Vec<(Source, Problem)>) {
        for (source, problem) in faults {
            Arc::make_mut(&mut self.faults)
                .entry(source)
                .or_default()
                .push(problem);
        }
    }

    fn remove(&mut self, batch: &Batch<'_>) {
        for same_id in batch.solids.chunk_by(|a, b| a.id == b.id) {
            let bounds = same_id.iter().map(|solid| solid.shape.bounds());
            let area = bounds.reduce(Rect::union).unwrap_or_default();
            self.world.remove(area, |id| id == same_id[0].id);
        }
        // Each removal rebuilds a chunk of the index, so the things of a unit go together.
        for things in batch.things.chunk_by(|a, b| a.unit == b.unit) {
            let sources = BTreeSet::from_iter(things.iter().map(|thing| thing.source));
            let area = things.iter().map(|thing| thing.bounds).reduce(Rect::union);
            for grid in [&mut self.bodies, &mut self.sensors, &mut self.zones] {
                grid.remove(area.unwrap_or_default(), |entity| {
                    sources.contains(&entity.source)
                });
            }
        }
        for thing in &batch.things {
            self.tally.add(thing, -1);
            remove(&mut self.faults, &thing.source);
            for list in List::ALL {
                remove(&mut self.listed, &(list, thing.source));
            }
            remove(&mut self.movers, &thing.source);
        }
        batch
            .movers
            .iter()
            .for_each(|(source, ..)| remove(&mut self.movers, source));
        batch
            .refusals
            .iter()
            .for_each(|(source, _)| remove(&mut self.faults, source));
    }
}

impl Tally {
    fn add(&mut self, thing: &Thing, sign: i64) {
        let parts = &thing.parts;
        self.coins += sign * i64::from(parts.progress.coins);
        self.enemies += sign * i64::from(parts.is_enemy());
        let blocks = super::things::solid_kind(parts.role).is_some();
        self.mechanisms += sign * i64::from(blocks || !parts.is_simple());
    }
}

/// The box around all that a batch has.
fn extent(batch: &Batch<'_>) -> Option<Rect> {
    let solids = batch.solids.iter().map(|solid| solid.shape.bounds());
    solids
        .chain(batch.things.iter().map(|thing| thing.bounds))
        .reduce(Rect::union)
}

fn remove<K: Ord + Clone, V: Clone>(table: &mut Table<K, V>, key: &K) {
    if table.contains_key(key) {
        Arc::make_mut(table).remove(key);
    }
}
