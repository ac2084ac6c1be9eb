//! Reads chunks and objects as plain solids, and as things that have parts.

use std::sync::Arc;

use jumpline_level::Problem;
use jumpline_level::document::{ChunkPos, Gid, LayerKey, ObjectKey, Properties};
use jumpline_level::kinds::Kind;
use jumpline_level::level::{Level, Mode, ResolvedObject, Role};
use jumpline_physics::{Motion, Rect, Shape, Solid, SolidId, SolidKind, Vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::entity::solid_id;
use super::shapes::Shapes;
use super::{Address, Behaviour, Source, StageOptions, geometry};
use crate::Parts;

/// What a stage is kept up to date by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unit {
    Chunk(LayerKey, ChunkPos),
    Object(ObjectKey),
}

/// A thing as the level has it, before anything is known of what is around it.
pub(super) struct Thing {
    pub unit: Unit,
    pub source: Source,
    pub parts: Arc<Parts>,
    /// Its shapes, in [`Batch::shapes`].
    pub shapes: std::ops::Range<usize>,
    pub bounds: Rect,
    pub object: Option<Box<OfObject>>,
}

/// What only an object has.
pub(super) struct OfObject {
    pub id: SolidId,
    pub feet: Vec2,
    pub path: Option<Motion>,
    pub behaviour: Option<Arc<dyn Behaviour>>,
}

/// What some chunks and objects of a level contribute.
pub(super) struct Batch<'a> {
    pub level: &'a Level,
    options: &'a StageOptions,
    pub address: Address<'a>,
    pub solids: Vec<Solid>,
    pub things: Vec<Thing>,
    pub shapes: Vec<(Option<SolidKind>, Shape)>,
    /// The plain solids that follow a path.
    pub movers: Vec<(Source, Rect, Motion)>,
    /// Objects that a custom class refused.
    pub refusals: Vec<(Source, Problem)>,
    /// The chunks that have joined cells.
    pub joined_chunks: Vec<Unit>,
    cutter: Shapes,
    /// By where their properties are in memory, which things of a kind mostly share.
    parts: FxHashMap<(usize, Option<usize>, Role), Arc<Parts>>,
    tiles: FxHashMap<(LayerKey, u32), Option<Arc<Parts>>>,
    joined: FxHashSet<(LayerKey, [i32; 2])>,
}

impl<'a> Batch<'a> {
    pub fn of(
        level: &'a Level,
        options: &'a StageOptions,
        address: Address<'a>,
        units: impl Iterator<Item = Unit>,
    ) -> Self {
        let mut batch = Self {
            level,
            options,
            address,
            solids: Vec::new(),
            things: Vec::new(),
            shapes: Vec::new(),
            movers: Vec::new(),
            refusals: Vec::new(),
            joined_chunks: Vec::new(),
            cutter: Shapes::from(address.origin()),
            parts: FxHashMap::default(),
            tiles: FxHashMap::default(),
            joined: FxHashSet::default(),
        };
        for unit in units {
            match unit {
                Unit::Chunk(layer, chunk) => batch.add_chunk(layer, chunk),
                Unit::Object(key) => level
                    .object(key)
                    .into_iter()
                    .for_each(|it| batch.add_object(it)),
            }
        }
        batch
    }

    fn parts(
        &mut self,
        role: Role,
        kind: Option<&Arc<Kind>>,
        properties: &Properties,
    ) -> Arc<Parts> {
        let address = properties.iter().as_slice().as_ptr().addr();
        let key = (address, kind.map(|kind| Arc::as_ptr(kind).addr()), role);
        let read = || Arc::new(Parts::read(self.level, role, kind, properties));
        self.parts.entry(key).or_insert_with(read).clone()
    }

    /// Parts are for platformers, so in any other level a solid is only that.
    fn is_wall(&self, parts: &Parts) -> bool {
        solid_kind(parts.role).is_some()
            && (parts.is_inert() && parts.faults.is_empty()
                || self.level.mode() != Mode::Platformer)
    }

    /// The parts of cells with `gid`, unless they are walls or art.
    fn parts_of_cells(&mut self, layer: LayerKey, gid: Gid) -> Option<Arc<Parts>> {
        if let Some(known) = self.tiles.get(&(layer, gid.number())) {
            return known.clone();
        }
        let (level, role) = (self.level, self.level.painted_role(layer, gid)?);
        let own = level.cell_parts(layer, gid).filter(|_| role.is_tangible());
        let parts = own.map(|(kind, properties)| self.parts(role, kind, properties));
        let parts = parts.filter(|parts| !self.is_wall(parts));
        self.tiles.insert((layer, gid.number()), parts.clone());
        parts
    }

    fn add_chunk(&mut self, layer: LayerKey, chunk: ChunkPos) {
        let (level, id, unit) = (
            self.level,
            solid_id(self.address.room, chunk_id(layer, chunk)),
            Unit::Chunk(layer, chunk),
        );
        let mut boxes = Vec::new();
        for (cell, gid) in level.chunk_cells(layer, chunk) {
            if let Some(parts) = self.parts_of_cells(layer, gid) {
                self.add_cell(unit, layer, (cell, gid), parts);
                continue;
            }
            for (role, shape) in self.cutter.of_cell(level, layer, cell, gid) {
                match (solid_kind(role), shape.as_rect()) {
                    (Some(kind), Some(rect)) => boxes.push((kind, rect)),
                    (Some(kind), None) => self.solids.push(Solid::new(id, shape).with_kind(kind)),
                    (None, _) => {}
                }
            }
        }
        geometry::merge(&mut boxes);
        let solids = boxes
            .into_iter()
            .map(|(kind, rect)| Solid::new(id, rect).with_kind(kind));
        self.solids.extend(solids);
    }

    fn add_cell(&mut self, unit: Unit, layer: LayerKey, cell: ([i32; 2], Gid), parts: Arc<Parts>) {
        let (alone, joined);
        let cells: &[_] = if parts.is_joined {
            self.joined_chunks.push(unit);
            self.joined_chunks.dedup();
            joined = self.join(layer, cell, &parts);
            &joined
        } else {
            alone = [cell];
            &alone
        };
        let Some(&([x, y], _)) = cells.iter().min_by_key(|([x, y], _)| (y, x)) else {
            return;
        };
        let first = self.shapes.len();
        for &(cell, gid) in cells {
            let shapes = self.cutter.of_cell(self.level, layer, cell, gid);
            self.shapes
                .extend(shapes.map(|(role, shape)| (solid_kind(role), shape)));
        }
        let room = self.address.room;
        self.add_thing(unit, Source::Cell { room, layer, x, y }, parts, first, None);
    }

    /// The cells that are one thing with `first`, or none if they have been taken already.
    fn join(
        &mut self,
        layer: LayerKey,
        first: ([i32; 2], Gid),
        parts: &Parts,
    ) -> Vec<([i32; 2], Gid)> {
        let level = self.level;
        let gid_at = |[x, y]: [i32; 2]| {
            level
                .layer(layer)
                .and_then(|it| Some(it.tiles()?.get(x, y)))
        };
        let (mut cells, mut next) = (Vec::new(), vec![first.0]);
        while let Some(cell @ [x, y]) = next.pop() {
            let gid = gid_at(cell).unwrap_or_default();
            let is_alike = |other: Arc<Parts>| {
                std::ptr::eq(&*other, parts)
                    || (&other.kind, &other.properties) == (&parts.kind, &parts.properties)
            };
            if gid.number() != 0
                && self.parts_of_cells(layer, gid).is_some_and(is_alike)
                && self.joined.insert((layer, cell))
            {
                cells.push((cell, gid));
                next.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
            }
        }
        cells
    }

    fn add_object(&mut self, object: &ResolvedObject) {
        let (room, key, origin) = (self.address.room, object.key, self.address.origin());
        let (source, first) = (Source::Object { room, key }, self.shapes.len());
        let behaviour = match self.options.behaviour_of(object).transpose() {
            Ok(behaviour) => behaviour,
            Err(cause) => {
                let message = format!("Object {} ({}): {cause}", object.id, object.class);
                let problem = Problem::gap(message).at(object.bounds.center());
                return self.refusals.push((source, problem.on(object.key)));
            }
        };
        let parts = match (&behaviour, &object.kind) {
            // A class that a game's code knows is not the kind, or the guess, of the same name.
            (Some(_), Some(_)) => Arc::default(),
            (Some(_), None) => self.parts(Role::Sensor, None, &object.parts),
            (None, _) if !object.role.is_tangible() => return,
            (None, kind) => self.parts(object.role, kind.as_ref(), &object.parts),
        };
        let travel = self.level.travel(object);
        let path = travel.map(|travel| geometry::motion(&travel, parts.motion.pace));
        if behaviour.is_some() {
            self.shapes.push((None, self.cutter.of(&object.outline)));
        } else {
            for collider in self.level.object_colliders(object) {
                self.shapes
                    .push((solid_kind(collider.role), self.cutter.of(&collider.outline)));
            }
        }
        let id = solid_id(room, object_id(object));
        if self.is_wall(&parts) {
            let solids = self.shapes.drain(first..).map(|(kind, shape)| {
                Solid::new(id, shape)
                    .with_kind(kind.unwrap_or_default())
                    .with_motion(path.clone())
            });
            self.solids.extend(solids);
            let drawn = geometry::rect(object.bounds).translated(origin);
            self.movers.extend(path.map(|path| (source, drawn, path)));
            return;
        }
        let own = OfObject {
            id,
            feet: geometry::point(object.feet()) + origin,
            path,
            behaviour,
        };
        self.add_thing(
            Unit::Object(object.key),
            source,
            parts,
            first,
            Some(Box::new(own)),
        );
    }

    /// Its shapes are the last ones, from `first` on.
    fn add_thing(
        &mut self,
        unit: Unit,
        source: Source,
        parts: Arc<Parts>,
        first: usize,
        object: Option<Box<OfObject>>,
    ) {
        let shapes = first..self.shapes.len();
        let bounds = self.shapes[first..].iter().map(|(_, shape)| shape.bounds());
        self.things
            .extend(bounds.reduce(Rect::union).map(|bounds| Thing {
                unit,
                source,
                parts,
                shapes,
                bounds,
                object,
            }));
    }
}

pub(super) fn solid_kind(role: Role) -> Option<SolidKind> {
    match role {
        Role::Solid => Some(SolidKind::Solid),
        Role::OneWay => Some(SolidKind::OneWay),
        Role::Ladder => Some(SolidKind::Ladder),
        _ => None,
    }
}

/// Ties between solids break by id, so an object's follows its id in the file, which survives saving.
/// The key tells apart objects that a file numbers alike.
fn object_id(object: &ResolvedObject) -> u64 {
    (u64::from(object.id) << 31) | u64::from(object.key.index())
}

/// One id for all the solids of a chunk. Those that share its low bits are too far away to confuse.
fn chunk_id(layer: LayerKey, chunk: ChunkPos) -> u64 {
    let place = (u64::from(chunk.x as u16) << 16) | u64::from(chunk.y as u16);
    (1 << 63) | (u64::from(layer.index()) << 32) | place
}
