//! What comes of the player's contacts: each thing fires, and sees what those before it did.

use jumpline_physics::{Controller, Length, Vec2};
use smallvec::SmallVec;

use super::changes::ThingId;
use super::contact::{Contact, Move, SKIN, Sides, order};
use super::holds::Held;
use super::rebound::Rebound;
use super::{Platformer, Respawn, Sighting, View};
use crate::parts::Cue;
use crate::stage::Effects;
use crate::{Death, Entity, Event, EventKind, Stage, Touch};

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
    spent: SmallVec<[ThingId; 8]>,
    /// A `to` has taken the player away from the rest of their contacts.
    has_left: bool,
}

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
        }
    }

    pub fn view(&self) -> View<'a, '_> {
        View::new(self.stage, self.game, self.tick)
    }

    /// Meets each contact in turn, until something ends the life or the level.
    pub fn play(&mut self, contacts: &mut [Contact<'a>]) -> Option<Ending> {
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
        self.remember_contacts();
        self.game
            .hold(self.stage, self.tick, &mut held, self.events);
        self.ending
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
            behaviour.touch(&mut Touch(&mut Custom { turn: self, thing }));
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
                feet: entity.feet(),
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
        let destination = thing
            .entity
            .details
            .as_ref()
            .and_then(|it| it.destination.as_ref());
        if let Some((feet, path)) = destination {
            self.travel(
                *feet
                    + path
                        .as_ref()
                        .map_or(Vec2::ZERO, |path| path.offset_at(self.tick)),
            );
        }
        if let [x, y] = parts.player.launch
            && (x, y) != (None, None)
        {
            self.game.controller.throw(x, y);
        }
    }

    /// What the player arrives in does not fire by touch until they have left it.
    fn travel(&mut self, feet: Vec2) {
        let (from, mut controller) = (self.game.controller.feet(), self.game.controller);
        // Solids that are there must push the player out, and not wait for them.
        controller.move_to(feet, self.view().scene(), self.game.tuning(self.stage));
        (self.game.controller, self.game.rebound) = (controller, Rebound::default());
        let mut arrived_in = SmallVec::new();
        self.view()
            .things_in(controller.rect().expanded(SKIN), |thing| {
                let parts = &thing.entity.parts;
                if parts.reacts()
                    && parts.firing.is_on(Cue::Touch)
                    && Sides::of(&thing, controller.rect()).any()
                {
                    arrived_in.push(thing.id());
                }
            });
        (self.spent, self.has_left) = (arrived_in, true);
        self.events
            .push(EventKind::Travelled { from }.at(controller.feet()));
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

    fn remember_contacts(&mut self) {
        self.spent.sort_unstable();
        self.spent.dedup();
        let known = self
            .game
            .changes
            .as_ref()
            .map_or(&[][..], |changes| &changes.contacts);
        if known != &self.spent[..] {
            let contacts = &mut self.game.changes_mut().contacts;
            contacts.clear();
            contacts.extend(&self.spent);
        }
    }

    pub fn emit(&mut self, kind: EventKind, thing: &Sighting<'_>) {
        self.events.push(kind.at(thing.bounds().center()));
    }
}

/// A turn as a game's own code sees it.
struct Custom<'t, 'a> {
    turn: &'t mut Turn<'a>,
    thing: &'t Sighting<'a>,
}

impl Effects for Custom<'_, '_> {
    fn player(&self) -> &Controller {
        &self.turn.game.controller
    }

    fn entity(&self) -> &Entity {
        self.thing.entity
    }

    fn tick(&self) -> u32 {
        self.turn.tick
    }

    fn win(&mut self) {
        self.turn.ending = Some(Ending::Won);
    }

    fn kill(&mut self) {
        self.turn.ending = Some(Ending::Died(Death::Hazard));
    }

    fn launch(&mut self, speed: Length) {
        self.turn.game.controller.launch(speed);
    }

    fn teleport(&mut self, feet: Vec2) {
        self.turn
            .game
            .put_down(self.turn.stage, feet, self.turn.tick);
        self.turn.game.rebound = Rebound::default();
    }

    fn remove(&mut self) {
        self.turn
            .game
            .remove(self.thing, [self.turn.tick; 2], false);
    }

    fn report(&mut self, name: &'static str) {
        self.turn.emit(EventKind::Custom(name), self.thing);
    }
}
