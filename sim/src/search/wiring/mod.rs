//! What the things of a stage read and write.

mod memory;

use crate::InRoom;
use jumpline_level::formula::{Condition, Operand, Reading};
use jumpline_level::game_file::Lasts;
use jumpline_level::world::RoomId;
use jumpline_physics::Rect;
use rustc_hash::FxHashMap;

pub(super) use memory::Memory;

use crate::{Entity, EventKind, Parts, Source, Stage, View};

/// A counter is told apart up to here beyond the largest number that anything is compared with.
const SPARE_COUNTS: u32 = 8;

/// A place in [`Wiring::things`].
pub(super) type ThingId = usize;

/// The things that make one visit to a place differ from another.
#[derive(Default)]
pub(super) struct Wiring<'a> {
    /// In order of source.
    pub things: Vec<Thing<'a>>,
    /// Each condition, once.
    pub conditions: Vec<&'a Condition>,
    /// Each flag and reading that something reads, once.
    pub variables: Vec<Variable>,
    /// For each room and each `move_when` in it, the first thing that it drives.
    pub driven: Vec<&'a Entity>,
    /// Whether the player can have more health than one hit takes.
    pub has_health: bool,
    has_grants: bool,
    is_world: bool,
    has_crates: bool,
    remembers_enemies: bool,
    largest_number: u32,
    by_source: FxHashMap<Source, ThingId>,
    by_operand: FxHashMap<Operand, usize>,
}

/// A thing that reads, writes, leads somewhere, or can be gone.
pub(super) struct Thing<'a> {
    /// Its first shape.
    pub entity: &'a Entity,
    /// All that its shapes ever cover.
    pub reach: Rect,
    pub memory: Memory,
    /// Places in [`Wiring::conditions`].
    pub conditions: Vec<usize>,
    /// Places in [`Wiring::variables`].
    pub reads: Vec<usize>,
    pub writes: Vec<usize>,
    /// Whether it is in a world, and all that it does is undone on leaving its room.
    pub is_local: bool,
}

/// A number that something reads.
pub(super) struct Variable {
    pub operand: Operand,
    /// Nothing spends it or asks for an exact part of it, so it never hurts to get on with it.
    pub is_one_way: bool,
}

impl<'a> Wiring<'a> {
    /// `entities` are in order of source.
    pub fn of(stage: &Stage, entities: &[&'a Entity]) -> Self {
        let mut wiring = Self {
            has_health: stage
                .each_room()
                .any(|it| it.settings().movement.health > 1),
            has_crates: stage.has_crates(),
            is_world: stage.rooms().is_some(),
            remembers_enemies: memory::remembers_enemies(stage, entities),
            ..Self::default()
        };
        for parts in entities.iter().flat_map(|entity| parts_of(entity)) {
            parts.operands().for_each(|it| wiring.add_operand(it));
            if !parts.player.grant.is_empty() {
                let mut tuning = stage.settings().movement.clone();
                parts.player.grant.apply(&mut tuning);
                wiring.has_grants = true;
                wiring.has_health |= tuning.health > 1;
            }
        }
        let mut conditions = FxHashMap::default();
        for shapes in entities.chunk_by(|a, b| a.source == b.source) {
            for are_shots in [false, true] {
                let mut shapes = (shapes.iter()).filter(|it| it.stream().is_some() == are_shots);
                if let Some(first) = shapes.next() {
                    let reach = shapes.fold(first.reach(), |reach, it| reach.union(it.reach()));
                    wiring.add_thing(first, reach, &mut conditions);
                }
            }
        }
        let clock = |it: &Entity| it.parts.motion.drive.as_ref().map(|drive| drive.clock);
        wiring.driven.extend(
            entities
                .iter()
                .filter(|it| clock(it).is_some() && it.motion().is_some()),
        );
        wiring
            .driven
            .sort_by_key(|it| (it.source.room(), clock(it)));
        wiring
            .driven
            .dedup_by_key(|it| (it.source.room(), clock(it)));
        memory::classify(&mut wiring);
        wiring
    }

    fn add_operand(&mut self, operand: &Operand) {
        match operand {
            Operand::Number(number) => self.largest_number = self.largest_number.max(*number),
            // A bucket tells dashes and air jumps apart already.
            Operand::Reading(Reading::Spent) => {}
            _ if self.by_operand.contains_key(operand) => {}
            _ => {
                self.by_operand
                    .insert(operand.clone(), self.variables.len());
                self.variables.push(Variable {
                    operand: operand.clone(),
                    is_one_way: false,
                });
            }
        }
    }

    fn add_thing(
        &mut self,
        entity: &'a Entity,
        reach: Rect,
        known: &mut FxHashMap<&'a Condition, usize>,
    ) {
        let parts = &*entity.parts;
        let mut conditions = Vec::new();
        for condition in parts_of(entity).flat_map(Parts::conditions) {
            conditions.push(*known.entry(condition).or_insert_with(|| {
                self.conditions.push(condition);
                self.conditions.len() - 1
            }));
        }
        let reads = parts_of(entity).flat_map(Parts::operands);
        let thing = Thing {
            entity,
            reach,
            memory: Memory::None,
            is_local: self.is_world && is_local(parts),
            conditions,
            reads: reads.filter_map(|it| self.variable(it)).collect(),
            writes: written_by(parts)
                .filter_map(|it| self.variable(&it))
                .collect(),
        };
        let is_wired = !thing.conditions.is_empty()
            || thing.is_writer()
            || parts.player.to.is_some()
            || parts.progress.is_checkpoint
            || parts.firing.is_required
            || parts.motion.is_pushable
            || memory::is_missed_when_gone(entity, self.remembers_enemies);
        if is_wired {
            let id = self.things.len();
            self.by_source.entry(entity.source).or_insert(id);
            self.things.push(thing);
        }
    }

    pub fn bytes(&self) -> usize {
        self.things.len() * (size_of::<Thing<'_>>() + 2 * size_of::<(Source, ThingId)>())
    }

    /// Whether a place plays the same however the player came to it, but for what is right there.
    pub fn is_blank(&self) -> bool {
        self.variables.is_empty() && !(self.has_health || self.has_grants || self.has_crates)
    }

    /// Whether what the player has done at one place can matter once they have left it.
    pub fn has_memory(&self) -> bool {
        !self.is_blank() || self.things.iter().any(Thing::is_remembered)
    }

    pub fn driven_in(&self, room: RoomId) -> impl Iterator<Item = &'a Entity> {
        let first = self.driven.partition_point(|it| it.source.room() < room);
        (self.driven[first..].iter().copied()).take_while(move |it| it.source.room() == room)
    }

    /// Whether `writer` can make a difference to `reader`, as far as that depends on their rooms.
    pub fn carries(&self, writer: &Thing<'_>, reader: &Thing<'_>) -> bool {
        writer.entity.source.room() == reader.entity.source.room() || !writer.is_local
    }

    pub fn counts_coins(&self) -> bool {
        self.variable(&Operand::Reading(Reading::Coins)).is_some()
    }

    /// The place of `operand` in [`Self::variables`], if something reads it.
    pub fn variable(&self, operand: &Operand) -> Option<usize> {
        self.by_operand.get(operand).copied()
    }

    /// The value of each variable, as far as it can make a difference.
    pub fn values<'v>(&'v self, view: View<'v, 'v>) -> impl Iterator<Item = u32> + 'v {
        let most = self.largest_number.saturating_add(SPARE_COUNTS);
        (self.variables.iter()).map(move |it| most.min(view.value(&it.operand)))
    }

    /// The thing of `source`, and then its shots, if they are wired.
    pub fn things_of(&self, source: Source) -> impl Iterator<Item = ThingId> {
        let first = self.by_source.get(&source).copied();
        (first.unwrap_or(self.things.len())..self.things.len())
            .take_while(move |&id| self.things[id].entity.source == source)
    }

    /// The wired thing that gave `event`, if one did.
    pub fn giver_of(&self, event: EventKind) -> Option<ThingId> {
        self.things_of(event.source()?).find(|&id| {
            let parts = &self.things[id].entity.parts;
            match event {
                EventKind::Fired(_) => parts.fires_once(),
                EventKind::Coin(_) => parts.progress.coins > 0 && self.counts_coins(),
                EventKind::Checkpoint(_) => parts.progress.is_checkpoint,
                EventKind::Stomped(_) => parts.harm.is_stompable,
                EventKind::Held(_) => parts.flags.holds.is_some(),
                _ => false,
            }
        })
    }
}

impl Thing<'_> {
    pub fn parts(&self) -> &Parts {
        &self.entity.parts
    }

    /// Its reach, with its room.
    pub fn area(&self) -> InRoom<Rect> {
        self.entity.in_its_room(self.reach)
    }

    /// Whether it can change what the player is able to do elsewhere.
    pub fn is_writer(&self) -> bool {
        !self.writes.is_empty() || !self.parts().player.grant.is_empty()
    }

    /// Whether it fires at most once in a life.
    pub fn is_single_use(&self) -> bool {
        let parts = self.parts();
        parts.life.vanish_after.is_some()
            && parts.life.return_after.is_none()
            && self.entity.stream().is_none()
    }

    pub fn is_remembered(&self) -> bool {
        self.memory != Memory::None
    }

    /// Whether it makes a difference to the player's movement that it is there.
    pub fn is_felt(&self) -> bool {
        memory::is_felt(self.entity)
    }
}

/// Shots depend on their emitter's conditions too.
fn parts_of(entity: &Entity) -> impl Iterator<Item = &Parts> {
    let emitter = entity.stream().map(|stream| &*stream.emitter.parts);
    std::iter::once(&*entity.parts).chain(emitter)
}

fn is_local(parts: &Parts) -> bool {
    parts.flags.lasts.is_none_or(|it| it == Lasts::Room)
        && parts.flags.hold_time == 0
        && parts.player.grant.is_empty()
        && parts.progress.coins == 0
        && parts.harm.heal == 0
}

fn written_by(parts: &Parts) -> impl Iterator<Item = Operand> {
    let flags = (parts.flags.set.iter().map(|it| &it.flag)).chain(&parts.flags.holds);
    let readings = [
        (parts.progress.coins > 0, Reading::Coins),
        (parts.is_enemy() && parts.is_removable(), Reading::Enemies),
        (parts.harm.heal > 0, Reading::Health),
    ];
    let readings = readings.into_iter().filter(|(writes, _)| *writes);
    (flags.cloned().map(Operand::Flag)).chain(readings.map(|(_, it)| Operand::Reading(it)))
}
