//! All that mechanisms have changed since the level started.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use jumpline_level::formula::{Assignment, Flag};
use jumpline_level::game_file::Lasts;
use jumpline_level::level::Level;
use jumpline_physics::Tuning;

use super::crates::Crate;
use super::holds::Hold;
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
    /// What stays gone through a death, since what it gave is kept too.
    pub kept: SourceSet,
    /// How many of those are enemies.
    pub kept_beaten: u32,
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

/// A thing, or one of its shots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ThingId {
    pub source: Source,
    /// Shots count from 1, and 0 is the thing itself.
    pub shot: u32,
}

impl Hash for ThingId {
    /// Leaves out the source, which differs once an edited map is saved and loaded.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.shot.hash(hasher);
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
                0 if timer.is_kept() => self.keep(&timer),
                0 => {}
                _ => self.timers.push(timer),
            }
        }
        self.contacts.clear();
        self.crates.clear();
        self.clocks.iter_mut().for_each(|clock| clock.restart(tick));
    }

    pub fn keep(&mut self, timer: &Timer) {
        self.kept.insert(timer.id.source, timer.place);
        self.kept_beaten += u32::from(timer.is_enemy);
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
        if tuning != *self.tuning(stage) {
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
