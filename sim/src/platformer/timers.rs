//! Things that are about to go or to come back, and the clocks of those that move only at times.

use std::hash::{Hash, Hasher};

use jumpline_level::game_file::Lasts;
use smallvec::SmallVec;

use super::thing_id::ThingId;
use super::{Platformer, Sighting, View};
use crate::Stage;
use crate::fingerprint::fingerprint;

/// A thing that has fired and so goes. Once it is back, or gone for good, it needs no timer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Timer {
    pub id: ThingId,
    pub goes_at: u32,
    pub back_at: Option<u32>,
    /// Stands for the thing in hashes.
    pub place: u64,
    /// How long what it gave lasts.
    gave: Option<Lasts>,
    pub is_enemy: bool,
}

impl Timer {
    /// For how long it stays gone because of what it gave, unless it comes back by itself.
    pub fn stays_gone(&self) -> Option<Lasts> {
        self.gave.filter(|_| self.back_at.is_none())
    }

    fn ends_at(&self) -> u32 {
        self.back_at.unwrap_or(self.goes_at)
    }
}

/// For how long a condition has held, in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Clock {
    pub id: u64,
    /// What it read at the tick `since`, when it last started or stopped.
    reading: u32,
    since: u32,
    is_running: bool,
}

impl Hash for Clock {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.reading, self.since, self.is_running).hash(hasher);
    }
}

impl Clock {
    /// Before `since` it did the opposite of what it does now, which is as far back as it knows.
    pub fn at(self, tick: u32) -> u32 {
        match (self.is_running, tick.checked_sub(self.since)) {
            (true, Some(passed)) => self.reading + passed,
            (false, None) => self.reading.saturating_sub(self.since - tick),
            _ => self.reading,
        }
    }

    pub fn stopped_at(id: u64, reading: u32) -> Self {
        Self {
            id,
            reading,
            since: 0,
            is_running: false,
        }
    }

    pub fn restart(&mut self, tick: u32) {
        (self.reading, self.since) = (0, tick);
    }
}

impl Platformer {
    /// Makes a thing go at `goes_at`, which may be now. `has_fired` says if it has given anything.
    pub(super) fn remove(
        &mut self,
        thing: &Sighting<'_>,
        [now, goes_at]: [u32; 2],
        has_fired: bool,
    ) {
        let (entity, parts) = (thing.entity, &thing.entity.parts);
        let back_at = parts
            .life
            .return_after
            .map(|after| goes_at.saturating_add(after));
        let expiry = entity
            .stream()
            .map(|it| it.birth(thing.shot).saturating_add(it.life));
        let timer = Timer {
            id: thing.id(),
            goes_at,
            back_at: back_at.or(expiry),
            place: fingerprint(&entity.bounds),
            gave: match !parts.player.grant.is_empty() || parts.progress.coins > 0 {
                _ if !has_fired => None,
                true => Some(Lasts::Level),
                false => parts.flags.lasts,
            },
            is_enemy: parts.is_enemy() && expiry.is_none(),
        };
        if self
            .changes
            .as_ref()
            .is_some_and(|it| it.timer(timer.id).is_some())
        {
            self.changes_mut()
                .timers
                .retain(|other| other.id != timer.id);
        }
        if timer.ends_at() <= now {
            return self.end_timer(&timer);
        }
        let timers = &mut self.changes_mut().timers;
        timers.insert(timers.partition_point(|other| other.id < timer.id), timer);
    }

    /// Stops a shot, which then never comes back.
    pub(super) fn stop_shot(&mut self, shot: &Sighting<'_>, now: u32) {
        self.remove(shot, [now; 2], false);
        let id = shot.id();
        let mut timers = self.changes_mut().timers.iter_mut();
        if let Some((timer, stream)) = timers
            .find(|timer| timer.id == id)
            .zip(shot.entity.stream())
        {
            timer.back_at = Some(stream.birth(id.shot).saturating_add(stream.life));
        }
    }

    #[inline]
    pub(super) fn run_timers(&mut self, tick: u32) {
        let is_over = |timer: &Timer| timer.ends_at() <= tick;
        while let Some(index) = self
            .changes
            .as_ref()
            .and_then(|it| it.timers.iter().position(is_over))
        {
            let timer = self.changes_mut().timers.remove(index);
            self.end_timer(&timer);
        }
    }

    fn end_timer(&mut self, timer: &Timer) {
        if timer.stays_gone().is_some_and(|it| it != Lasts::Room) {
            self.changes_mut().keep(timer);
        } else if timer.back_at.is_none() && !self.is_gone(timer.id.source) {
            self.gone.insert(timer.id.source, timer.place);
            self.beaten += u32::from(timer.is_enemy && timer.id.source.room() == self.room);
        }
    }

    /// Starts and stops the clocks, if anything that a condition can read has changed.
    pub(super) fn run_clocks(&mut self, stage: &Stage, tick: u32) {
        let drives = &stage.watch().drives;
        let view = View::in_mid_tick(stage, self, tick);
        let basis = fingerprint(&(self.flags(), view.readings(), drives.len()));
        if self
            .changes
            .as_ref()
            .is_some_and(|it| it.clocks_basis == basis)
        {
            return;
        }
        let since = tick.saturating_sub(1);
        let clocks = SmallVec::<[_; 16]>::from_iter(drives.iter().map(|drive| {
            let (id, is_running) = (drive.clock, view.holds(&drive.condition));
            let clocks = self.changes.as_ref().map_or(&[][..], |it| &it.clocks);
            match clocks
                .binary_search_by_key(&id, |clock| clock.id)
                .map(|index| clocks[index])
            {
                Ok(clock) if clock.is_running == is_running => clock,
                old => Clock {
                    id,
                    reading: old.map_or(0, |clock| clock.at(since)),
                    since,
                    is_running,
                },
            }
        }));
        let changes = self.changes_mut();
        clocks[..].clone_into(&mut changes.clocks);
        changes.clocks_basis = basis;
    }
}
