//! A platformer level: move, touch what is on the way, die and come back.

mod rebound;
mod source_set;
pub(crate) mod starts;
mod touch;

use std::hash::{Hash, Hasher};

use jumpline_physics::{Action, Buttons, Controller, Length, Path, Side, Stance, Vec2};

use serde_json::{Value, json};

pub(crate) use source_set::SourceSet;

use crate::json::number;
use crate::{Death, Entity, EntityKind, Event, EventKind, Source, Stage, Status};
use rebound::Rebound;
use starts::{put_back, put_down};
use touch::{Ending, Meeting, is_stomp};

/// Half a second: long enough to see what happened.
const RESPAWN_TICKS: u8 = 30;

/// The state of a platformer level.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Platformer {
    controller: Controller,
    respawn: Respawn,
    coins: SourceSet,
    /// Enemies and custom entities that are gone until the next death.
    defeated: SourceSet,
    rebound: Rebound,
    deaths: u32,
    /// Ticks until the player is back; zero while alive.
    dead_for: u8,
}

/// Where the player comes back after a death.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Respawn {
    pub feet: Vec2,
    pub checkpoint: Option<Source>,
}

impl Hash for Respawn {
    /// Leaves out the source, which differs once an edited map is saved and loaded.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.feet.hash(hasher);
    }
}

impl Platformer {
    /// The player's body and its movement.
    pub fn controller(&self) -> &Controller {
        &self.controller
    }

    /// Whether this coin has been taken, or this enemy beaten.
    pub fn is_gone(&self, source: Source) -> bool {
        self.coins.contains(source) || self.defeated.contains(source)
    }

    /// The checkpoint that was touched last.
    pub fn checkpoint(&self) -> Option<Source> {
        self.respawn.checkpoint
    }

    /// Where the player's feet are put after a death.
    pub fn respawn_point(&self) -> Vec2 {
        self.respawn.feet
    }

    pub(crate) fn coins(&self) -> u32 {
        self.coins.len()
    }

    pub(crate) fn deaths(&self) -> u32 {
        self.deaths
    }

    pub(crate) fn forget_coins(&mut self) {
        self.coins = SourceSet::default();
    }

    pub(crate) fn start(stage: &Stage, feet: Vec2, tick: u32) -> Self {
        Self {
            controller: put_down(stage, feet, tick),
            respawn: Respawn {
                feet,
                checkpoint: None,
            },
            coins: SourceSet::default(),
            defeated: SourceSet::default(),
            rebound: Rebound::default(),
            deaths: 0,
            dead_for: 0,
        }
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
        let path = self.advance(stage, tick, buttons, events);
        let ending = self
            .touch_along(stage, &path, tick, events)
            .or_else(|| self.accident(stage).map(Ending::Died));
        if self.has_stopped_rising(&path) {
            self.rebound = Rebound::default();
        }
        let feet = self.controller.feet();
        match ending {
            None => Status::Playing,
            Some(Ending::Won) => {
                events.push(EventKind::Won.at(feet));
                Status::Won
            }
            Some(Ending::Died(death)) => {
                events.push(EventKind::Died(death).at(feet));
                self.deaths += 1;
                self.dead_for = RESPAWN_TICKS;
                Status::Dead
            }
        }
    }

    /// The fields that `replay` prints.
    pub(crate) fn report(&self) -> Value {
        let player = self.controller();
        let ([x, y], [vx, vy]) = (player.rect().min.px(), player.velocity().speed());
        let contacts = player.contacts();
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
        })
    }

    fn advance(
        &mut self,
        stage: &Stage,
        tick: u32,
        buttons: Buttons,
        events: &mut Vec<Event>,
    ) -> Path {
        let before = self.controller.feet();
        let tuning = &stage.settings().movement;
        let outcome = self.controller.tick(stage.world(), tuning, tick, buttons);
        events.extend(outcome.action.and_then(event_for).map(|e| e.at(before)));
        let contacts = self.controller.contacts();
        if contacts.landed {
            let fall_distance = contacts.fall_distance;
            events.push(EventKind::Landed { fall_distance }.at(self.controller.feet()));
        }
        outcome.path
    }

    /// Touches what the move met, in the order met, until something ends the life or the level.
    fn touch_along(
        &mut self,
        stage: &Stage,
        path: &Path,
        tick: u32,
        events: &mut Vec<Event>,
    ) -> Option<Ending> {
        let mut met = Vec::new();
        stage.triggers().along(path, tick, |entity, progress| {
            met.push((progress, entity.clone()));
        });
        met.sort_unstable_by_key(|(progress, entity)| {
            let Entity {
                kind,
                bounds,
                source,
                ..
            } = entity;
            let is_stomp = matches!(kind, EntityKind::Enemy) && is_stomp(entity, path, tick);
            let order = (precedence(kind), !is_stomp);
            (*progress, order, bounds.min, bounds.max, *source)
        });
        let (checkpoint, known_events) = (self.checkpoint(), events.len());
        let ending = met
            .iter()
            .find_map(|(_, entity)| Meeting::happen(stage, tick, path, entity, self, events));
        // Checkpoints that are touched together take turns, and that is news only if another one wins.
        if self.checkpoint() == checkpoint {
            let is_checkpoint = |event: &mut Event| matches!(event.kind, EventKind::Checkpoint(_));
            events
                .extract_if(known_events.., is_checkpoint)
                .for_each(drop);
        }
        ending
    }

    /// At the top of a bounce, the player still counts as rising until they have begun to fall.
    fn has_stopped_rising(&self, path: &Path) -> bool {
        let is_at_top =
            self.controller.stance() == Stance::Airborne && path.end().max.y <= path.start().max.y;
        self.controller.velocity().y >= Length::ZERO && !is_at_top
    }

    fn accident(&self, stage: &Stage) -> Option<Death> {
        if self.controller.contacts().crushed {
            Some(Death::Crushed)
        } else {
            (self.controller.rect().min.y >= stage.bounds().max.y).then_some(Death::Fell)
        }
    }

    fn await_respawn(&mut self, stage: &Stage, tick: u32, events: &mut Vec<Event>) -> Status {
        if self.dead_for > 1 {
            self.dead_for -= 1;
            return Status::Dead;
        }
        let Some(controller) = put_back(stage, self.respawn.feet, tick) else {
            return Status::Dead;
        };
        (self.controller, self.dead_for) = (controller, 0);
        self.rebound = Rebound::default();
        // A jump may need an enemy to bounce on.
        self.defeated = SourceSet::default();
        events.push(EventKind::Respawned.at(self.controller.feet()));
        Status::Playing
    }
}

/// The order of things met at the same instant: in the player's favour.
fn precedence(kind: &EntityKind) -> u8 {
    match kind {
        EntityKind::Coin => 0,
        EntityKind::Checkpoint { .. } => 1,
        EntityKind::Goal => 2,
        EntityKind::Custom(_) => 3,
        EntityKind::Spring { .. } => 4,
        EntityKind::Enemy => 5,
        EntityKind::Hazard => 6,
    }
}

fn event_for(action: Action) -> Option<EventKind> {
    Some(match action {
        Action::Jumped => EventKind::Jumped,
        Action::AirJumped => EventKind::AirJumped,
        Action::WallJumped => EventKind::WallJumped,
        Action::Dashed => EventKind::Dashed,
        Action::DroppedThrough => EventKind::DroppedThrough,
        _ => return None,
    })
}
