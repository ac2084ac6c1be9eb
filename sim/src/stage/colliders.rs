//! A level's solids and entities in their indexes, kept up to date chunk by chunk and object by object.

use std::collections::BTreeMap;
use std::sync::Arc;

use jumpline_level::Problem;
use jumpline_level::document::{ChunkPos, LayerKey, ObjectKey};
use jumpline_level::level::{Collider, Level, ResolvedObject, Role};
use jumpline_level::vocabulary::SPRING_SPEED;
use jumpline_physics::{
    Length, Motion, Rect, Shape, Solid, SolidId, SolidKind, Trigger, Triggers, Vec2, World,
};

use super::shapes::Shapes;
use super::{Entity, EntityKind, Source, StageOptions, geometry};

#[derive(Clone, Debug, Default)]
pub(super) struct Colliders {
    pub world: World,
    pub triggers: Triggers<Entity>,
    /// Goals and checkpoints, which are asked for wherever they are. Each has the bounds of all
    /// the shapes of its source.
    pub landmarks: Table<Source, Entity>,
    pub movers: Table<ObjectKey, Mover>,
    /// Objects that a custom class refused.
    pub rejected: Table<ObjectKey, Problem>,
}

/// Shared between stages until one of them changes it.
type Table<K, V> = Arc<BTreeMap<K, V>>;

#[derive(Clone, Debug)]
pub(super) struct Mover {
    pub drawn: Rect,
    pub motion: Motion,
}

impl Colliders {
    pub fn of(level: &Level, options: &StageOptions) -> Self {
        let mut batch = Batch::new(level, options);
        level.chunks().for_each(|chunk| batch.add_chunk(chunk));
        level.objects().for_each(|object| batch.add_object(object));
        let mut colliders = Self::default();
        colliders.insert(batch);
        colliders
    }

    /// The colliders of `new`, given that this is the colliders of `old`.
    pub fn updated(&self, old: &Level, new: &Level, options: &StageOptions) -> Self {
        let changes = new.changes_since(old);
        if changes.everything {
            return Self::of(new, options);
        }
        let (mut stale, mut fresh) = (Batch::new(old, options), Batch::new(new, options));
        let mut colliders = self.clone();
        for batch in [&mut stale, &mut fresh] {
            let level = batch.level;
            for &chunk in &changes.chunks {
                batch.add_chunk(chunk);
            }
            for object in changes.objects.iter().filter_map(|&key| level.object(key)) {
                batch.add_object(object);
            }
        }
        colliders.remove(&stale);
        colliders.insert(fresh);
        colliders
    }

    fn insert(&mut self, batch: Batch) {
        let entities = batch.triggers.iter().map(|trigger| &trigger.payload);
        for entity in entities.filter(|entity| is_landmark(entity)) {
            Arc::make_mut(&mut self.landmarks)
                .entry(entity.source)
                .and_modify(|known| known.bounds = known.bounds.union(entity.bounds))
                .or_insert_with(|| entity.clone());
        }
        insert_all(&mut self.movers, batch.movers);
        insert_all(&mut self.rejected, batch.rejected);
        self.world.extend(batch.solids);
        self.triggers.extend(batch.triggers);
    }

    fn remove(&mut self, batch: &Batch) {
        for same_id in batch.solids.chunk_by(|a, b| a.id == b.id) {
            let bounds = same_id.iter().map(|solid| solid.shape.bounds());
            let area = bounds.reduce(Rect::union).unwrap_or_default();
            self.world.remove(area, |id| id == same_id[0].id);
        }
        for entity in batch.triggers.iter().map(|trigger| &trigger.payload) {
            self.triggers
                .remove(entity.bounds, |other| other.source == entity.source);
            remove(&mut self.landmarks, &entity.source);
        }
        for (key, _) in &batch.movers {
            remove(&mut self.movers, key);
        }
        for (key, _) in &batch.rejected {
            remove(&mut self.rejected, key);
        }
    }
}

fn is_landmark(entity: &Entity) -> bool {
    matches!(
        entity.kind,
        EntityKind::Goal | EntityKind::Checkpoint { .. }
    )
}

fn insert_all<K: Ord + Clone, V: Clone>(
    table: &mut Table<K, V>,
    rows: impl IntoIterator<Item = (K, V)>,
) {
    for (key, value) in rows {
        Arc::make_mut(table).insert(key, value);
    }
}

fn remove<K: Ord + Clone, V: Clone>(table: &mut Table<K, V>, key: &K) {
    if table.contains_key(key) {
        Arc::make_mut(table).remove(key);
    }
}

/// What some chunks and objects of a level contribute.
struct Batch<'a> {
    level: &'a Level,
    options: &'a StageOptions,
    shapes: Shapes,
    solids: Vec<Solid>,
    triggers: Vec<Trigger<Entity>>,
    movers: Vec<(ObjectKey, Mover)>,
    rejected: Vec<(ObjectKey, Problem)>,
}

impl<'a> Batch<'a> {
    fn new(level: &'a Level, options: &'a StageOptions) -> Self {
        Self {
            level,
            options,
            shapes: Shapes::default(),
            solids: Vec::new(),
            triggers: Vec::new(),
            movers: Vec::new(),
            rejected: Vec::new(),
        }
    }

    fn add_chunk(&mut self, (layer, chunk): (LayerKey, ChunkPos)) {
        let (level, id) = (self.level, chunk_id(layer, chunk));
        let mut boxes = Vec::new();
        for ([x, y], gid) in level.chunk_cells(layer, chunk) {
            for (role, shape) in self.shapes.of_cell(level, layer, [x, y], gid) {
                let speed = || SPRING_SPEED.number(level.tile(gid)?.properties());
                match (solid_kind(role), shape.as_rect()) {
                    (Some(kind), Some(rect)) => boxes.push((kind, rect)),
                    (Some(kind), None) => self.solids.push(Solid::new(id, shape).with_kind(kind)),
                    (None, _) => {
                        let kind = entity_kind(role, shape.bounds().feet(), speed);
                        let source = Source::Cell { layer, x, y };
                        (self.triggers).extend(kind.map(|kind| trigger(source, kind, shape, None)));
                    }
                }
            }
        }
        geometry::merge(&mut boxes);
        let solids = boxes.into_iter();
        self.solids
            .extend(solids.map(|(kind, rect)| Solid::new(id, rect).with_kind(kind)));
    }

    fn add_object(&mut self, object: &ResolvedObject) {
        let source = Source::Object(object.key);
        let motion = self.level.travel(object).as_ref().map(geometry::motion);
        if let Some(motion) = motion.clone() {
            let drawn = geometry::rect(object.bounds);
            self.movers.push((object.key, Mover { drawn, motion }));
        }
        match self.options.behaviour_of(object) {
            Some(Ok(behaviour)) => {
                let (kind, shape) = (
                    EntityKind::Custom(behaviour),
                    self.shapes.of(&object.outline),
                );
                self.triggers.push(trigger(source, kind, shape, motion));
            }
            Some(Err(cause)) => {
                let message = format!("Object {} ({}): {cause}", object.id, object.class);
                let problem = Problem::gap(message).at(object.bounds.center());
                self.rejected.push((object.key, problem.on(object.key)));
            }
            None => self.add_colliders(object, motion.as_ref()),
        }
    }

    fn add_colliders(&mut self, object: &ResolvedObject, motion: Option<&Motion>) {
        let feet = geometry::point(object.feet());
        for Collider { role, outline, .. } in self.level.object_colliders(object) {
            let shape = self.shapes.of(&outline);
            if let Some(kind) = solid_kind(role) {
                let solid = Solid::new(object_id(object), shape).with_kind(kind);
                self.solids.push(solid.with_motion(motion.cloned()));
            } else if let Some(kind) =
                entity_kind(role, feet, || SPRING_SPEED.number(&object.properties))
            {
                let source = Source::Object(object.key);
                self.triggers
                    .push(trigger(source, kind, shape, motion.cloned()));
            }
        }
    }
}

fn trigger(
    source: Source,
    kind: EntityKind,
    shape: Shape,
    motion: Option<Motion>,
) -> Trigger<Entity> {
    let payload = Entity {
        source,
        kind,
        bounds: shape.bounds(),
        motion: motion.clone(),
    };
    Trigger {
        shape,
        motion,
        payload,
    }
}

fn solid_kind(role: Role) -> Option<SolidKind> {
    match role {
        Role::Solid => Some(SolidKind::Solid),
        Role::OneWay => Some(SolidKind::OneWay),
        Role::Ladder => Some(SolidKind::Ladder),
        _ => None,
    }
}

fn entity_kind(role: Role, feet: Vec2, speed: impl FnOnce() -> Option<f64>) -> Option<EntityKind> {
    Some(match role {
        Role::Goal => EntityKind::Goal,
        Role::Hazard => EntityKind::Hazard,
        Role::Coin => EntityKind::Coin,
        Role::Checkpoint => EntityKind::Checkpoint { feet },
        Role::Spring => EntityKind::Spring {
            speed: speed().map(Length::from_speed),
        },
        Role::Enemy => EntityKind::Enemy,
        _ => return None,
    })
}

/// Ties between solids break by id, so an object's follows its id in the file, which survives saving.
/// The key tells apart objects that a file numbers alike.
fn object_id(object: &ResolvedObject) -> SolidId {
    SolidId((u64::from(object.id) << 31) | u64::from(object.key.index()))
}

/// One id for all the solids of a chunk. Those that share its low bits are too far away to confuse.
fn chunk_id(layer: LayerKey, chunk: ChunkPos) -> SolidId {
    let place = (u64::from(chunk.x as u16) << 16) | u64::from(chunk.y as u16);
    SolidId((1 << 63) | (u64::from(layer.index()) << 32) | place)
}
