//! Going from one room of a world to another.

use jumpline_level::world::RoomId;
use jumpline_physics::{Length, Vec2};

use super::{Platformer, Rebound};
use crate::parts::Retune;
use crate::stage::Exit;
use crate::{Entry, Event, EventKind, InRoom, Stage};

/// No tick takes the player across more rooms than this.
const MOST_EDGES: usize = 4;

impl Platformer {
    /// The room that the player is in.
    pub fn room(&self) -> RoomId {
        self.room
    }

    /// How long the player has been in their room, at the level's `tick`.
    #[inline]
    pub(crate) fn clock(&self, tick: u32) -> u32 {
        tick.saturating_sub(self.entered_at)
    }

    /// Follows the player's middle over any edge that it has crossed.
    #[inline]
    pub(super) fn cross_edges(&mut self, stage: &Stage, tick: u32, events: &mut Vec<Event>) {
        for _ in 0..MOST_EDGES {
            let (from, at) = (self.room, self.controller.rect().center());
            let Some(room) = stage.room_entered(InRoom { room: from, at }) else {
                return;
            };
            self.enter(stage, room, tick);
            self.controller.shift(stage.between(from, room));
            self.rebound = self.rebound.shifted(stage.between(from, room).y);
            self.report_entry(from, Entry::Edge, events);
        }
    }

    pub(super) fn go_through(
        &mut self,
        stage: &Stage,
        exit: &Exit,
        tick: u32,
        events: &mut Vec<Event>,
    ) {
        let (from, feet) = (self.room, self.controller.feet());
        self.enter(stage, exit.room, tick);
        // Where they were in the room before says nothing of what waits for them in this one.
        self.controller
            .shift(Vec2::new(Length::ZERO, Length::LIMIT * 3));
        let arrived_in = self.arrive(stage, exit.feet_at(0), 0);
        self.remember_contacts(arrived_in);
        self.report_entry(from, Entry::Door, events);
        let from = feet + stage.between(from, exit.room);
        events.push(EventKind::Travelled { from }.at(self.controller.feet(), self.room));
    }

    /// Takes a player who is dead to the room of their checkpoint, where they may yet have to wait.
    pub(super) fn return_to_checkpoint_room(
        &mut self,
        stage: &Stage,
        tick: u32,
        events: &mut Vec<Event>,
    ) {
        let (from, InRoom { room, at }) = (self.room, self.respawn.place);
        if from != room {
            self.enter(stage, room, tick);
            self.controller.shift(at - self.controller.feet());
            self.rebound = Rebound::default();
            self.report_entry(from, Entry::Respawn, events);
        }
    }

    /// Starts the clock of `room`, and puts back all but flags, coins and grants. The player is not moved.
    pub(super) fn enter(&mut self, stage: &Stage, room: RoomId, tick: u32) {
        let (clock, [left, entered]) =
            (self.clock(tick), [self.room, room].map(|it| stage.room(it)));
        (self.room, self.entered_at) = (room, tick);
        self.vulnerable_from = self.vulnerable_from.saturating_sub(clock);
        (self.gone, self.beaten) = Default::default();
        if self.changes.is_some() {
            self.changes_mut().leave_room(left.level(), clock);
        }
        if left.settings().movement != entered.settings().movement {
            self.grant_again(entered);
        }
    }

    /// Works out the grants on top of a room's own tuning.
    fn grant_again(&mut self, room: &Stage) {
        let mut tuning = room.settings().movement.clone();
        let grants = self.changes.iter().flat_map(|changes| &changes.grants);
        grants.for_each(|text| Retune::of_text(text).apply(&mut tuning));
        self.health = self.health.min(tuning.health);
        if self.changes.is_some() {
            self.changes_mut().granted =
                (tuning != room.settings().movement).then(|| tuning.into());
        }
    }

    fn report_entry(&self, from: RoomId, by: Entry, events: &mut Vec<Event>) {
        events.push(EventKind::Entered { from, by }.at(self.controller.feet(), self.room));
    }
}
