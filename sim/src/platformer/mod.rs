//! A platformer level: move, touch what is on the way, die and come back.

mod changes;
mod contact;
mod crates;
mod feel;
mod firing;
mod harm;
mod holds;
mod progress;
mod rebound;
mod rooms;
mod shots;
mod source_set;
pub(crate) mod starts;
mod suppose;
mod thing_id;
mod timers;
mod view;

use std::borrow::Cow;
use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use jumpline_level::formula::Flag;
use jumpline_level::world::RoomId;
use jumpline_physics::{
    Action, Buttons, Controller, Length, Outcome, Path, Rect, Side, Stance, Tuning, Vec2,
};
use serde_json::{Value, json};

use crate::json::number;
use crate::stage::Exit;
use crate::{Death, Event, EventKind, InRoom, Source, Stage, Status};
use changes::Changes;
use contact::{Contacts, Move};
use firing::{Ending, Turn};
use rebound::Rebound;
use view::Lookout;

pub use progress::Progress;
pub(crate) use source_set::SourceSet;
pub use view::{Sighting, View};

/// Half a second: long enough to see what happened.
const RESPAWN_TICKS: u8 = 30;

/// The state of a platformer level.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Platformer {
    controller: Controller,
    room: RoomId,
    /// The level's tick at which the room's clock started. Every other tick here is by that clock.
    entered_at: u32,
    respawn: Respawn,
    coins: u32,
    /// The plain coins that have been taken.
    taken: SourceSet,
    /// What is gone until the next death, or the next room.
    gone: SourceSet,
    /// How many of those are enemies.
    beaten: u32,
    rebound: Rebound,
    health: u16,
    /// The first tick on which the player can be hurt again.
    vulnerable_from: u32,
    deaths: u32,
    /// Ticks until the player is back; zero while alive.
    dead_for: u8,
    /// Nothing until a mechanism has changed something.
    changes: Option<Arc<Changes>>,
}

/// Where the player comes back after a death.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Respawn {
    place: InRoom<Vec2>,
    checkpoint: Option<Source>,
}

impl Hash for Respawn {
    /// Leaves out the source, which differs once an edited map is saved and loaded.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.place.hash(hasher);
    }
}

impl Platformer {
    /// The player's body and its movement.
    pub fn controller(&self) -> &Controller {
        &self.controller
    }

    /// Whether this thing has been taken or beaten, or has vanished for good.
    pub fn is_gone(&self, source: Source) -> bool {
        self.taken.contains(source)
            || self.gone.contains(source)
            || self.changes.as_ref().is_some_and(|it| {
                it.kept.things.contains(source) || it.kept_for_life.things.contains(source)
            })
    }

    /// The checkpoint that was touched last.
    pub fn checkpoint(&self) -> Option<Source> {
        self.respawn.checkpoint
    }

    /// Where the player's feet are put after a death.
    pub fn respawn_point(&self) -> InRoom<Vec2> {
        self.respawn.place
    }

    /// The player's health, which is 0 while they are dead.
    pub fn health(&self) -> u16 {
        self.health
    }

    /// Whether the player cannot be hurt at this `tick` of the room's [clock](crate::State::clock), having just been.
    pub fn is_invulnerable(&self, tick: u32) -> bool {
        tick < self.vulnerable_from
    }

    /// A flag's value.
    pub fn flag(&self, flag: &Flag) -> u32 {
        self.changes
            .as_ref()
            .map_or(0, |changes| changes.flag(flag))
    }

    /// The flags that are not 0, in no particular order.
    pub fn flags(&self) -> &[(Flag, u32)] {
        self.changes.as_ref().map_or(&[], |changes| &changes.flags)
    }

    /// The room's tuning, with all that has been granted.
    pub fn tuning<'a>(&'a self, stage: &'a Stage) -> &'a Tuning {
        self.granted()
            .unwrap_or_else(|| &stage.room(self.room).settings().movement)
    }

    /// The tuning, if a grant has changed it.
    pub(crate) fn granted(&self) -> Option<&Tuning> {
        self.changes.as_ref()?.granted.as_deref()
    }

    pub(crate) fn coins(&self) -> u32 {
        self.coins
    }

    pub(crate) fn deaths(&self) -> u32 {
        self.deaths
    }

    pub(crate) fn forget_coins(&mut self) {
        (self.coins, self.taken) = (0, SourceSet::default());
    }

    fn changes_mut(&mut self) -> &mut Changes {
        Arc::make_mut(self.changes.get_or_insert_default())
    }

    pub(crate) fn start(stage: &Stage, place: InRoom<Vec2>, tick: u32) -> Self {
        let (feet, tuning) = (place.at, &stage.room(place.room).settings().movement);
        let mut game = Self {
            controller: Controller::new(feet, tuning),
            room: place.room,
            entered_at: 0,
            respawn: Respawn {
                place,
                checkpoint: None,
            },
            coins: 0,
            taken: SourceSet::default(),
            gone: SourceSet::default(),
            beaten: 0,
            rebound: Rebound::default(),
            health: tuning.health,
            vulnerable_from: 0,
            deaths: 0,
            dead_for: 0,
            changes: None,
        };
        game.take_head_start(stage);
        game.put_down(stage, feet, tick);
        game
    }

    pub(crate) fn step(
        &mut self,
        stage: &Stage,
        tick: u32,
        buttons: Buttons,
        events: &mut Vec<Event>,
    ) -> Status {
        if self.dead_for > 0 {
            return self.await_respawn(stage, tick, events);
        }
        let ending = match self.play(stage.room(self.room), self.clock(tick), buttons, events) {
            (None, _) if self.controller.contacts().crushed => Some(Ending::Died(Death::Crushed)),
            (None, Some(exit)) => {
                self.go_through(stage, &exit, tick, events);
                None
            }
            (None, None) => {
                self.cross_edges(stage, tick, events);
                let has_fallen =
                    self.controller.rect().min.y >= stage.room(self.room).bounds().max.y;
                has_fallen.then_some(Ending::Died(Death::Fell))
            }
            (ending, _) => ending,
        };

        let feet = self.controller.feet();
        match ending {
            None => Status::Playing,
            Some(Ending::Won) => {
                events.push(EventKind::Won.at(feet, self.room));
                Status::Won
            }
            Some(Ending::Died(death)) => {
                events.push(EventKind::Died(death).at(feet, self.room));
                self.deaths += 1;
                (self.health, self.dead_for) = (0, RESPAWN_TICKS);
                Status::Dead
            }
        }
    }

    /// A tick in one room. Gives what ends the life or the level, and a `to` that leads out of the room.
    #[inline]
    fn play(
        &mut self,
        room: &Stage,
        tick: u32,
        buttons: Buttons,
        events: &mut Vec<Event>,
    ) -> (Option<Ending>, Option<Exit>) {
        let pressed = buttons.without(self.controller.held());
        let (before, run_up) = (self.controller.feet(), self.controller.velocity().x);
        let calm = Cell::new(None);
        let outcome = self.advance(room, tick, buttons, &calm);
        self.report_move(outcome.action, before, events);

        let path = &outcome.path;
        let outcome = {
            let mut contacts = Contacts::new();
            View::new(room, self, tick).gather_contacts(path, calm.get(), &mut contacts);
            if contacts.is_empty() && !self.has_lasting_contacts(room) {
                (None, None)
            } else {
                let made = Move::of(&self.controller, path, pressed, run_up);
                Turn::new(room, self, tick, made, events).play(&mut contacts)
            }
        };
        if self.has_stopped_rising(path) {
            self.rebound = Rebound::default();
        }
        outcome
    }

    /// Moves all that moves, and the player last. `calm` is for a [`Lookout`].
    #[inline]
    fn advance(
        &mut self,
        stage: &Stage,
        tick: u32,
        buttons: Buttons,
        calm: &Cell<Option<Rect>>,
    ) -> Outcome {
        if !stage.has_mechanisms() && self.changes.is_none() {
            return (self.controller).tick(
                stage.world(),
                &stage.settings().movement,
                tick,
                buttons,
            );
        }
        let shove = self.run_mechanisms(stage, tick, buttons);
        let mut controller = self.controller;
        let view = View::in_mid_tick(stage, self, tick);
        let mut tuning = Cow::Borrowed(self.tuning(stage));
        let mut influence = view.feel_of_player(&mut tuning);
        influence.wind.x += shove;
        let lookout = Lookout { view, calm };
        let outcome = controller.tick_in(lookout.scene(), &tuning, buttons, &influence);
        if shove != Length::ZERO && controller.contacts().grounded() {
            controller.throw(Some(shove), None);
        }
        self.controller = controller;
        outcome
    }

    #[inline]
    fn report_move(&self, action: Option<Action>, before: Vec2, events: &mut Vec<Event>) {
        if let Some(kind) = action.and_then(event_for) {
            events.push(kind.at(before, self.room));
        }
        let contacts = self.controller.contacts();
        if contacts.landed {
            let fall_distance = contacts.fall_distance;
            events.push(EventKind::Landed { fall_distance }.at(self.controller.feet(), self.room));
        }
    }

    /// Whether there is a contact to end, or a crate that may make one, even if the player meets nothing.
    #[inline]
    fn has_lasting_contacts(&self, stage: &Stage) -> bool {
        let is_open = |it: &Changes| !(it.contacts.is_empty() && it.holds.is_empty());
        stage.has_crates() || self.changes.as_deref().is_some_and(is_open)
    }

    /// All that goes on wherever the player is. Gives how far they have pushed a crate.
    #[inline]
    fn run_mechanisms(&mut self, stage: &Stage, tick: u32, buttons: Buttons) -> Length {
        let (watch, mut shove) = (stage.watch(), Length::ZERO);
        self.run_timers(tick);
        if !watch.drives.is_empty() {
            self.run_clocks(stage, tick);
        }
        if stage.has_crates() {
            shove = self.move_crates(stage, tick, buttons);
        }
        if stage.has_crates() || !watch.streams.is_empty() {
            self.stop_shots(stage, tick);
        }
        shove
    }

    /// At the top of a bounce, the player still counts as rising until they have begun to fall.
    fn has_stopped_rising(&self, path: &Path) -> bool {
        let is_at_top =
            self.controller.stance() == Stance::Airborne && path.end().max.y <= path.start().max.y;
        self.controller.velocity().y >= Length::ZERO && !is_at_top
    }

    fn await_respawn(&mut self, stage: &Stage, tick: u32, events: &mut Vec<Event>) -> Status {
        self.run_mechanisms(stage.room(self.room), self.clock(tick), Buttons::NONE);
        if self.dead_for > 1 {
            self.dead_for -= 1;
            return Status::Dead;
        }
        self.return_to_checkpoint_room(stage, tick, events);
        let (mut reborn, clock) = (self.clone(), self.clock(tick));
        reborn.put_everything_back(stage, clock);
        if !reborn.put_back(stage, clock) {
            return Status::Dead;
        }
        *self = reborn;
        events.push(EventKind::Respawned.at(self.controller.feet(), self.room));
        Status::Playing
    }

    fn put_everything_back(&mut self, stage: &Stage, tick: u32) {
        // A jump may need an enemy to bounce on.
        (self.gone, self.beaten) = (SourceSet::default(), 0);
        (self.rebound, self.vulnerable_from, self.dead_for) = (Rebound::default(), 0, 0);
        self.health = self.tuning(stage).health;
        if self.changes.is_some() {
            self.changes_mut().put_back(stage.level(), tick);
        }
    }

    /// The fields that `replay` prints.
    pub(crate) fn report(&self) -> Value {
        let player = &self.controller;
        let ([x, y], [vx, vy]) = (player.rect().min.px(), player.velocity().speed());
        let contacts = player.contacts();
        let mut flags = Vec::from_iter(
            self.flags()
                .iter()
                .map(|(flag, value)| (flag.name(), *value)),
        );
        flags.sort_unstable();
        json!({
            "x": number(x),
            "y": number(y),
            "vx": number(vx),
            "vy": number(vy),
            "grounded": contacts.grounded(),
            "landed": contacts.landed,
            "wall": contacts.wall.map(|side| match side {
                Side::Left => "left",
                Side::Right => "right",
            }),
            "ceiling": contacts.ceiling(),
            "fall_distance": number(contacts.fall_distance.px()),
            "health": self.health,
            "flags": Value::from_iter(flags),
        })
    }
}

fn event_for(action: Action) -> Option<EventKind> {
    Some(match action {
        Action::Jumped => EventKind::Jumped,
        Action::AirJumped => EventKind::AirJumped,
        Action::WallJumped => EventKind::WallJumped,
        Action::Dashed => EventKind::Dashed,
        Action::DroppedThrough => EventKind::DroppedThrough,
        Action::Swam => EventKind::Swam,
        _ => return None,
    })
}
