//! What comes of the player's contacts: each thing fires, and sees what those before it did.

mod custom;

use crate::stage::Exit;
use jumpline_physics::{Length, Vec2};
use smallvec::SmallVec;

use self::custom::Custom;
use super::contact::{Contact, Move, SKIN, Sides, order};
use super::holds::Held;
use super::rebound::Rebound;
use super::thing_id::ThingId;
use super::{Platformer, Respawn, Sighting, View};
use crate::parts::Cue;
use crate::{Death, Event, EventKind, Stage, Touch};

#[derive(Clone, Copy, Debug)]
pub(super) enum Ending {
    Won,
    Died(Death),
}

/// The part of a tick that follows the player's move.
pub(super) struct Turn<'a> {
    pub stage: &'a Stage,
    pub game: &'a mut Platformer,
    pub tick: u32,
    pub made: Move<'a>,
    events: &'a mut Vec<Event>,
    pub ending: Option<Ending>,
    /// What has fired, in this tick or before, and is still in the contact that fired it.
    spent: Spent,
    /// A `to` has taken the player away from the rest of their contacts.
    has_left: bool,
    /// It leads to another room, so the player has yet to be moved.
    exit: Option<Exit>,
}

/// What has fired, and is still in the contact that fired it.
pub(super) type Spent = SmallVec<[ThingId; 8]>;

impl<'a> Turn<'a> {
    #[inline]
    pub fn new(
        stage: &'a Stage,
        game: &'a mut Platformer,
        tick: u32,
        made: Move<'a>,
        events: &'a mut Vec<Event>,
    ) -> Self {
        Self {
            stage,
            made,
            game,
            tick,
            events,
            ending: None,
            spent: SmallVec::new(),
            has_left: false,
            exit: None,
        }
    }

    pub fn view(&self) -> View<'a, '_> {
        View::new(self.stage, self.game, self.tick)
    }

    /// Meets each contact in turn, until something ends the life or the level.
    /// Gives that, and where a `to` leads, if it is out of the room.
    pub fn play(&mut self, contacts: &mut [Contact<'a>]) -> (Option<Ending>, Option<Exit>) {
        contacts.sort_unstable_by_key(|contact| order(contact, &self.made));
        let (checkpoint, known_events) = (self.game.checkpoint(), self.events.len());
        let mut held = Held::new();
        for contact in &*contacts {
            if self.ending.is_some() || self.has_left {
                break;
            } else if self.view().is_there(&contact.thing) {
                self.meet(contact, &mut held);
            }
        }
        // Checkpoints that are touched together take turns, and that is news only if another one wins.
        if self.events.len() > known_events && self.game.checkpoint() == checkpoint {
            let is_checkpoint = |event: &mut Event| matches!(event.kind, EventKind::Checkpoint(_));
            self.events
                .extract_if(known_events.., is_checkpoint)
                .for_each(drop);
        }
        self.game.remember_contacts(std::mem::take(&mut self.spent));
        self.game
            .hold(self.stage, self.tick, &mut held, self.events);
        (self.ending, self.exit.take())
    }

    fn meet(&mut self, contact: &Contact<'a>, held: &mut Held<'a>) {
        let (thing, parts) = (&contact.thing, &*contact.thing.entity.parts);
        let (firing, id) = (&parts.firing, thing.id());
        let is_stomp = parts.harm.is_stompable && self.is_stomp(contact);
        let gives = |cue| {
            firing.is_on(cue) && (self.made.gives(cue, contact) || cue == Cue::Stomp && is_stomp)
        };
        let is_cued = [Cue::Touch, Cue::Stand, Cue::Bump, Cue::Dash, Cue::Stomp]
            .into_iter()
            .any(gives);
        let is_used = gives(Cue::Use);
        let has_fired = self
            .game
            .changes
            .as_ref()
            .is_some_and(|it| it.contacts.contains(&id));
        let is_fresh = !self.spent.contains(&id) && (is_used || !has_fired);
        let is_ready = (is_cued || is_used)
            && firing
                .needs
                .as_ref()
                .is_none_or(|needs| self.view().holds(needs));
        let fires = is_ready && is_fresh && self.view().goes_in(thing).is_none();
        if (fires && parts.fires_once() || is_cued && has_fired) && !self.spent.contains(&id) {
            self.spent.push(id);
        }
        if is_ready && parts.flags.holds.is_some() {
            held.push(*thing);
        }
        if fires {
            self.fire(contact);
        }
        if is_ready && !self.has_left {
            self.bounce(contact);
        }
        if self.ending.is_none() {
            self.harm(contact, is_stomp, fires || has_fired);
        }
    }

    fn fire(&mut self, contact: &Contact<'a>) {
        let (thing, parts) = (&contact.thing, &*contact.thing.entity.parts);
        if parts.fires_once() {
            self.emit(EventKind::Fired(thing.entity.source), thing);
        }
        self.game.assign(self.stage, self.tick, &parts.flags.set);
        self.make_progress(thing);
        self.change_player(thing);
        if let Some(behaviour) = thing.entity.behaviour() {
            behaviour.touch(&mut Touch(&mut Custom::new(self, thing)));
        }
        if let Some(after) = parts
            .life
            .vanish_after
            .filter(|_| !parts.is_plain_coin() || thing.shot > 0)
        {
            self.game
                .remove(thing, [self.tick, self.tick.saturating_add(after)], true);
            if after == 0 && thing.entity.body.is_some() {
                self.carry_on_through(contact);
            }
        }
    }

    /// A solid that is gone as soon as it is met stops neither a dash nor a run.
    fn carry_on_through(&mut self, contact: &Contact<'_>) {
        let (player, sides) = (&mut self.game.controller, contact.sides);
        let is_stopped = (sides.left || sides.right) && player.velocity().x == Length::ZERO;
        if self.made.gives(Cue::Dash, contact) {
            player.break_through();
        } else if is_stopped && player.contacts().grounded() {
            player.throw(Some(self.made.run_up), None);
        }
    }

    fn make_progress(&mut self, thing: &Sighting<'_>) {
        let (entity, parts) = (thing.entity, &thing.entity.parts);
        if parts.progress.coins > 0 {
            let counted = match thing.shot {
                0 => self.game.mark_counted(entity),
                _ => {
                    self.spent.push(thing.id());
                    true
                }
            };
            if counted {
                self.game.coins = self.game.coins.saturating_add(parts.progress.coins.into());
                self.emit(EventKind::Coin(entity.source), thing);
            }
        }
        let checkpoint = Some(entity.source);
        if parts.progress.is_checkpoint && self.game.respawn.checkpoint != checkpoint {
            self.game.respawn = Respawn {
                place: entity.as_checkpoint(),
                checkpoint,
            };
            self.emit(EventKind::Checkpoint(entity.source), thing);
        }
        if parts.progress.wins {
            self.ending = Some(Ending::Won);
        }
    }

    fn change_player(&mut self, thing: &Sighting<'_>) {
        let (parts, game) = (&thing.entity.parts, &mut *self.game);
        if !parts.player.grant.is_empty() {
            game.grant(self.stage, &parts.player.grant);
        }
        if parts.harm.heal > 0 {
            game.health = (game.health + parts.harm.heal).min(game.tuning(self.stage).health);
        }
        if parts.player.refills {
            game.controller.refill();
        }
        match thing.entity.exit() {
            Some(exit) if exit.room == game.room => self.travel(exit.feet_at(self.tick)),
            Some(exit) => (self.has_left, self.exit) = (true, Some(exit.clone())),
            None => {}
        }
        if let [x, y] = parts.player.launch
            && (x, y) != (None, None)
        {
            self.game.controller.throw(x, y);
        }
    }

    fn travel(&mut self, feet: Vec2) {
        let from = self.game.controller.feet();
        (self.spent, self.has_left) = (self.game.arrive(self.stage, feet, self.tick), true);
        let (to, room) = (self.game.controller.feet(), self.game.room);
        self.events.push(EventKind::Travelled { from }.at(to, room));
    }

    /// A player on the way up is leaving a spring, and is thrown only once.
    fn bounce(&mut self, contact: &Contact<'_>) {
        let (thing, parts) = (&contact.thing, &contact.thing.entity.parts);
        let is_on_top = thing.entity.body.is_none() || contact.sides.below;
        let is_rising = self.game.controller.velocity().y < Length::ZERO;
        if let Some(bounce) = parts.player.bounce
            && is_on_top
            && !is_rising
        {
            let usual = self.game.tuning(self.stage).spring_speed;
            self.game.controller.launch(bounce.speed.unwrap_or(usual));
            self.emit(EventKind::Spring(thing.entity.source), thing);
        }
    }

    pub fn emit(&mut self, kind: EventKind, thing: &Sighting<'_>) {
        self.events
            .push(kind.at(thing.bounds().center(), self.game.room));
    }
}

impl Platformer {
    /// Moves the player as a `to` does. Gives what they arrive in, which does not fire by touch until they have left it.
    pub(super) fn arrive(&mut self, stage: &Stage, feet: Vec2, tick: u32) -> Spent {
        let mut controller = self.controller;
        // Solids that are there must push the player out, and not wait for them.
        controller.move_to(
            feet,
            View::new(stage, self, tick).scene(),
            self.tuning(stage),
        );
        (self.controller, self.rebound) = (controller, Rebound::default());

        let mut arrived_in = Spent::new();
        View::new(stage, self, tick).things_in(controller.rect().expanded(SKIN), |thing| {
            let parts = &thing.entity.parts;
            if parts.reacts()
                && parts.firing.is_on(Cue::Touch)
                && Sides::of(&thing, controller.rect()).any()
            {
                arrived_in.push(thing.id());
            }
        });
        arrived_in
    }

    pub(super) fn remember_contacts(&mut self, mut spent: Spent) {
        spent.sort_unstable();
        spent.dedup();
        let known = self
            .changes
            .as_ref()
            .map_or(&[][..], |changes| &changes.contacts);
        if known != &spent[..] {
            let contacts = &mut self.changes_mut().contacts;
            contacts.clear();
            contacts.extend(&spent);
        }
    }
}
