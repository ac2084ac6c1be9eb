//! What would last, had the player done something. The search reasons with these, and proves by playing.

use jumpline_level::world::RoomId;
use std::sync::Arc;

use jumpline_physics::Vec2;

use super::holds::Held;
use super::timers::Clock;
use super::{Platformer, Respawn, View};
use crate::{Entity, EventKind, Source, Stage};

impl Platformer {
    pub(crate) fn view<'s>(&self, stage: &'s Stage, tick: u32) -> View<'s, '_> {
        View::new(stage, self, tick)
    }

    /// The things that are about to go or to come back, each with whether it goes for good.
    pub(crate) fn timers(&self) -> impl Iterator<Item = (Source, bool)> {
        let timers = self.changes.iter().flat_map(|changes| &changes.timers);
        (timers.filter(|it| it.id.shot == 0)).map(|it| (it.id.source, it.back_at.is_none()))
    }

    pub(crate) fn clock_reading(&self, clock: u64, tick: u32) -> u32 {
        self.changes
            .as_ref()
            .map_or(0, |it| it.clock_at(clock, tick))
    }

    pub(crate) fn suppose_clock_stopped(&mut self, clock: u64, reading: u32) {
        let changes = self.changes_mut();
        changes.clocks.retain(|it| it.id != clock);
        changes.clocks.push(Clock::stopped_at(clock, reading));
        changes.clocks.sort_unstable_by_key(|it| it.id);
        changes.clocks_basis = 0;
    }

    /// Whether a thing has given all that it can, at least until the next death.
    pub(crate) fn is_spent(&self, source: Source) -> bool {
        self.is_gone(source) || self.has_counted(source)
    }

    pub(crate) fn has_counted(&self, source: Source) -> bool {
        self.taken.contains(source)
            || (self.changes.as_ref()).is_some_and(|it| it.counted.contains(source))
    }

    /// Whether a thing stays gone through a death.
    pub(crate) fn is_kept(&self, source: Source) -> bool {
        self.taken.contains(source)
            || (self.changes.as_ref()).is_some_and(|it| it.kept.things.contains(source))
    }

    /// For how many more ticks a timed flag or the respite after a hit lasts, whichever is longer.
    pub(crate) fn time_left(&self, tick: u32) -> u32 {
        let holds = self.changes.iter().flat_map(|changes| &changes.holds);
        let end = (holds.filter_map(|hold| hold.ends_at)).fold(self.vulnerable_from, u32::max);
        end.saturating_sub(tick)
    }

    /// The crates that have moved, each with its offset and with how far it went in `tick`.
    pub(crate) fn moved_crates(&self, tick: u32) -> impl Iterator<Item = (Source, Vec2, Vec2)> {
        let crates = self.changes.iter().flat_map(|changes| &changes.crates);
        crates.map(move |it| (it.id.source, it.offset, it.arrival(tick).1))
    }

    /// Does what lasts of an `event` that `entity` gave. Health is left to the caller.
    pub(crate) fn suppose(&mut self, stage: &Stage, entity: &Entity, event: EventKind) {
        let (parts, source) = (&*entity.parts, entity.source);
        let is_shot = entity.stream().is_some();
        let thing = View::new(stage, self, 0).sight(entity);
        let goes_for_good = !is_shot && parts.life.return_after.is_none();
        match event {
            EventKind::Fired(_) if is_shot || !self.is_gone(source) => {
                self.assign(stage, 0, &parts.flags.set);
                if !parts.player.grant.is_empty() {
                    self.grant(stage, &parts.player.grant);
                }
                if goes_for_good && parts.life.vanish_after.is_some() && !parts.is_plain_coin() {
                    self.remove(&thing, [0, 0], true);
                }
            }
            EventKind::Stomped(_) if goes_for_good && !self.is_gone(source) => {
                let has_fired = parts.fires_once() || parts.progress.coins > 0;
                self.remove(&thing, [0, 0], has_fired);
            }
            EventKind::Coin(_) => {
                let is_new = is_shot || self.mark_counted(entity);
                let coins = u32::from(parts.progress.coins) * u32::from(is_new);
                self.coins = self.coins.saturating_add(coins);
            }
            EventKind::Checkpoint(_) => {
                self.respawn = Respawn {
                    place: entity.as_checkpoint(),
                    checkpoint: Some(source),
                };
            }
            _ => {}
        }
    }

    pub(crate) fn suppose_hold(&mut self, entity: &Entity) {
        if let Some(flag) = &entity.parts.flags.holds {
            self.set_flag(flag, 1);
        }
    }

    pub(crate) fn suppose_health(&mut self, health: u16) {
        self.health = health;
    }

    pub(crate) fn suppose_entry(&mut self, stage: &Stage, room: RoomId) {
        if room != self.room {
            self.enter(stage, room, 0);
        }
    }

    /// Whether the same keys lead to the same end from both, whenever each came into the room.
    pub(crate) fn plays_like(&self, other: &Self) -> bool {
        let entered_at = other.entered_at;
        self.controller == other.controller
            && Self {
                entered_at,
                ..self.clone()
            } == *other
    }

    pub(crate) fn suppose_death(&mut self, stage: &Stage) {
        self.suppose_entry(stage, self.respawn.place.room);
        self.put_everything_back(stage, 0);
    }

    /// Puts a crate where `other` has it.
    pub(crate) fn suppose_crate(&mut self, source: Source, other: &Self) {
        let mut theirs = other.changes.iter().flat_map(|changes| &changes.crates);
        let moved = theirs.find(|it| it.id.source == source).cloned();
        let crates = &mut self.changes_mut().crates;
        crates.retain(|it| it.id.source != source);
        crates.extend(moved);
        crates.sort_unstable_by_key(|it| it.id);
    }

    /// Lets all that passes by itself pass: timers, the respite after a hit, and what the player holds.
    pub(crate) fn settle(&mut self, stage: &Stage, tick: u32) {
        self.vulnerable_from = 0;
        if self.changes.is_none() && !stage.room(self.room).has_crates() {
            return;
        }
        let changes = self.changes_mut();
        let (shots, others) =
            (std::mem::take(&mut changes.timers).into_iter()).partition(|timer| timer.id.shot > 0);
        changes.timers = others;
        for hold in std::mem::take(&mut changes.holds) {
            changes.set_flag(&hold.flag, 0);
        }
        self.run_timers(u32::MAX);
        self.changes_mut().timers = shots;
        self.hold(stage, tick, &mut Held::new(), &mut Vec::new());
    }

    /// All that lasts of this, with the player and the moving things of `moment`.
    pub(crate) fn at_moment(&self, stage: &Stage, moment: &Self) -> Self {
        let mut game = Self {
            controller: moment.controller,
            rebound: moment.rebound,
            room: moment.room,
            entered_at: moment.entered_at,
            ..self.clone()
        };
        if let Some(theirs) = &moment.changes {
            let ours = Arc::make_mut(game.changes.get_or_insert_default());
            ours.contacts.clone_from(&theirs.contacts);
            ours.timers.clone_from(&theirs.timers);
            ours.clocks.clone_from(&theirs.clocks);
            ours.clocks_basis = theirs.clocks_basis;
        }
        // Only a checkpoint that is not the current one tells of being touched.
        let (body, mut is_at_checkpoint) = (game.controller.rect(), false);
        stage.entities_in(body, |it| {
            is_at_checkpoint |= game.checkpoint() == Some(it.source) && it.bounds.overlaps(body);
        });
        game.respawn.checkpoint = game.checkpoint().filter(|_| is_at_checkpoint);
        game
    }
}
