//! All that mechanisms have changed since the level started.

use std::hash::Hash;
use std::sync::Arc;

use jumpline_level::formula::{Assignment, Flag};
use jumpline_level::game_file::Lasts;
use jumpline_level::level::Level;
use jumpline_level::world::RoomId;
use jumpline_physics::Tuning;

use super::crates::Crate;
use super::holds::Hold;
use super::thing_id::ThingId;
use super::timers::{Clock, Timer};
use super::{Platformer, SourceSet, View};
use crate::fingerprint::fingerprint;
use crate::parts::Retune;
use crate::{Entity, Source, Stage};

/// The lists are short, and sorted wherever they are searched.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Changes {
    /// The flags that are not 0.
    pub flags: Vec<(Flag, u32)>,
    pub granted: Option<Arc<Tuning>>,
    /// In a world, the grants that it is made of, since each room has a tuning of its own under them.
    pub grants: Vec<Arc<str>>,
    /// What stays gone through a death, since what it gave is kept too.
    pub kept: Absent,
    /// What stays gone from room to room, until a death.
    pub kept_for_life: Absent,
    /// The things, other than plain coins, whose coins have been counted.
    pub counted: SourceSet,
    pub timers: Vec<Timer>,
    /// What has fired, and is still in the contact that fired it.
    pub contacts: Vec<ThingId>,
    pub holds: Vec<Hold>,
    pub clocks: Vec<Clock>,
    /// A hash of what conditions could read when the clocks were last set.
    pub clocks_basis: u64,
    /// The crates that have moved.
    pub crates: Vec<Crate>,
}

/// Things that stay gone when the player leaves their room.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Absent {
    pub things: SourceSet,
    /// The room of each that is an enemy, in order.
    enemies: Vec<RoomId>,
}

impl Absent {
    /// `place` stands for the thing in hashes.
    pub fn add(&mut self, source: Source, place: u64, is_enemy: bool) {
        if self.things.insert(source, place) && is_enemy {
            let index = self.enemies.partition_point(|&it| it < source.room());
            self.enemies.insert(index, source.room());
        }
    }

    pub fn enemies_in(&self, room: RoomId) -> u32 {
        let up_to = |is_before: fn(&RoomId, &RoomId) -> bool| {
            self.enemies.partition_point(|it| is_before(it, &room))
        };
        (up_to(RoomId::le) - up_to(RoomId::lt)) as u32
    }
}

impl Changes {
    pub fn flag(&self, flag: &Flag) -> u32 {
        let found = self.flags.binary_search_by(|(other, _)| other.cmp(flag));
        found.map_or(0, |index| self.flags[index].1)
    }

    pub fn set_flag(&mut self, flag: &Flag, value: u32) {
        match (
            self.flags.binary_search_by(|(other, _)| other.cmp(flag)),
            value,
        ) {
            (Ok(index), 0) => _ = self.flags.remove(index),
            (Ok(index), _) => self.flags[index].1 = value,
            (Err(_), 0) => {}
            (Err(index), _) => self.flags.insert(index, (flag.clone(), value)),
        }
    }

    /// A death puts back everything but what lasts for the level, and the shots that are in flight.
    pub fn put_back(&mut self, level: &Level, tick: u32) {
        for hold in std::mem::take(&mut self.holds) {
            self.set_flag(&hold.flag, 0);
        }
        for table in level
            .flag_tables()
            .iter()
            .filter(|it| it.lasts != Lasts::Level)
        {
            self.set_flag(&table.flag, table.start);
        }
        for timer in std::mem::take(&mut self.timers) {
            match timer.id.shot {
                0 => self.keep(&timer),
                _ => self.timers.push(timer),
            }
        }
        self.kept_for_life = Absent::default();
        self.contacts.clear();
        self.crates.clear();
        self.clocks.iter_mut().for_each(|clock| clock.restart(tick));
    }

    /// Leaving a room at its `clock` puts back all of it but what outlasts a room. A timed flag runs on.
    pub fn leave_room(&mut self, level: &Level, clock: u32) {
        let tables = level
            .flag_tables()
            .iter()
            .filter(|it| it.lasts == Lasts::Room);
        for mut hold in std::mem::take(&mut self.holds) {
            match hold.restart(clock) && tables.clone().all(|it| it.flag != hold.flag) {
                true => self.holds.push(hold),
                false => self.set_flag(&hold.flag, 0),
            }
        }
        tables.for_each(|table| self.set_flag(&table.flag, table.start));
        for timer in std::mem::take(&mut self.timers) {
            self.keep(&timer);
        }
        self.crates.clear();
        self.clocks.clear();
        self.clocks_basis = 0;
    }

    /// Notes that a thing is gone, if that outlasts the visit to its room.
    pub fn keep(&mut self, timer: &Timer) {
        let absent = match timer.stays_gone() {
            Some(Lasts::Level) => &mut self.kept,
            Some(Lasts::Life) => &mut self.kept_for_life,
            _ => return,
        };
        absent.add(timer.id.source, timer.place, timer.is_enemy);
    }
}

impl Platformer {
    pub(super) fn set_flag(&mut self, flag: &Flag, value: u32) {
        if self.flag(flag) != value {
            self.changes_mut().set_flag(flag, value);
        }
    }

    /// Does a `set`. Each assignment sees what those before it did.
    pub(super) fn assign(&mut self, stage: &Stage, tick: u32, set: &[Assignment]) {
        for assignment in set {
            let view = View::new(stage, self, tick);
            let value = assignment.result(self.flag(&assignment.flag), &|it| view.value(it));
            self.set_flag(&assignment.flag, value);
        }
    }

    /// Notes that a thing's coins are counted. Gives whether they had not been.
    pub(super) fn mark_counted(&mut self, entity: &Entity) -> bool {
        let counted = match entity.parts.is_plain_coin() {
            true => &mut self.taken,
            false => &mut self.changes_mut().counted,
        };
        counted.insert(entity.source, fingerprint(&entity.bounds))
    }

    /// More health is given at once, and less is taken.
    pub(super) fn grant(&mut self, stage: &Stage, grant: &Retune) {
        let mut tuning = self.tuning(stage).clone();
        let before = tuning.health;
        grant.apply(&mut tuning);
        self.health = (self.health + tuning.health.saturating_sub(before)).min(tuning.health);
        let has_changed = tuning != *self.tuning(stage);
        // It may make a difference in another room, though it makes none in this one.
        let is_new = |it: &Self| {
            it.changes
                .as_ref()
                .is_none_or(|it| !it.grants.contains(&grant.text))
        };
        if stage.level().is_room() && !grant.is_empty() && (has_changed || is_new(self)) {
            self.changes_mut().grants.push(grant.text.clone());
        }
        if has_changed {
            self.changes_mut().granted = Some(Arc::new(tuning));
        }
    }

    /// Gives flags their starting values, and the player what the stage's options say they have.
    pub(super) fn take_head_start(&mut self, stage: &Stage) {
        let level = stage.level();
        for table in level.flag_tables().iter().filter(|_| level.has_mechanics()) {
            self.set_flag(&table.flag, table.start);
        }
        for (flag, value) in &stage.options().flags {
            self.set_flag(flag, *value);
        }
        for grant in &stage.options().grants {
            self.grant(stage, &Retune::of(grant, true).unwrap_or_default());
        }
    }
}

impl Changes {
    pub fn timer(&self, id: ThingId) -> Option<&Timer> {
        let index = self.timers.binary_search_by_key(&id, |timer| timer.id);
        index.ok().map(|index| &self.timers[index])
    }

    pub fn clock_at(&self, id: u64, tick: u32) -> u32 {
        let index = self.clocks.binary_search_by_key(&id, |clock| clock.id);
        index.map_or(0, |index| self.clocks[index].at(tick))
    }
}
