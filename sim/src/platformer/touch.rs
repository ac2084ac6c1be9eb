//! What happens when the player touches an entity.

use jumpline_physics::{Controller, Length, Path, Vec2};

use super::rebound::Rebound;
use super::starts::put_down;
use super::{Platformer, Respawn};
use crate::stage::Effects;
use crate::{Death, Entity, EntityKind, Event, EventKind, Stage, Touch};

/// The player meeting an entity.
#[derive(Debug)]
pub(super) struct Meeting<'a> {
    stage: &'a Stage,
    tick: u32,
    path: &'a Path,
    entity: &'a Entity,
    game: &'a mut Platformer,
    events: &'a mut Vec<Event>,
    ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Ending {
    Won,
    Died(Death),
}

impl<'a> Meeting<'a> {
    pub(super) fn happen(
        stage: &'a Stage,
        tick: u32,
        path: &'a Path,
        entity: &'a Entity,
        game: &'a mut Platformer,
        events: &'a mut Vec<Event>,
    ) -> Option<Ending> {
        if game.is_gone(entity.source) {
            return None;
        }
        let mut touch = Self {
            stage,
            tick,
            path,
            entity,
            game,
            events,
            ending: None,
        };
        match &entity.kind {
            EntityKind::Goal => touch.win(),
            EntityKind::Hazard => touch.meet_hazard(),
            EntityKind::Coin => touch.take_coin(),
            EntityKind::Checkpoint { feet } => touch.reach_checkpoint(*feet),
            EntityKind::Spring { speed } => touch.spring(*speed),
            EntityKind::Enemy => touch.meet_enemy(),
            EntityKind::Custom(behaviour) => behaviour.touch(&mut Touch(&mut touch)),
        }
        touch.ending
    }

    fn emit(&mut self, kind: EventKind) {
        let middle = self.entity.bounds_at(self.tick).center();
        self.events.push(kind.at(middle));
    }

    fn take_coin(&mut self) {
        self.game.coins.insert(self.entity);
        self.emit(EventKind::Coin(self.entity.source));
    }

    fn reach_checkpoint(&mut self, feet: Vec2) {
        let checkpoint = Some(self.entity.source);
        if self.game.respawn.checkpoint != checkpoint {
            self.game.respawn = Respawn { feet, checkpoint };
            self.emit(EventKind::Checkpoint(self.entity.source));
        }
    }

    fn spring(&mut self, speed: Option<Length>) {
        // A player on the way up is leaving the spring, and is thrown only once.
        if self.player().velocity().y >= Length::ZERO {
            self.launch(speed.unwrap_or(self.stage.settings().movement.spring_speed));
            self.emit(EventKind::Spring(self.entity.source));
        }
    }

    fn meet_hazard(&mut self) {
        let top = self.entity.bounds_at(self.tick).min.y;
        if !self.game.rebound.is_above(top) {
            self.kill();
        }
    }

    fn meet_enemy(&mut self) {
        let (enemy, path, tick) = (self.entity, self.path, self.tick);
        let is_over_it = self.game.rebound.is_above(middle_before(enemy, tick));
        if is_stomp(enemy, path, tick) || is_over_it && closes_in(enemy, path, tick) {
            self.remove();
            self.launch(self.stage.settings().movement.stomp_speed);
            self.game.rebound = self.game.rebound.off(enemy.bounds_at(tick));
            self.emit(EventKind::Stomped(enemy.source));
        } else if !is_over_it {
            self.ending = Some(Ending::Died(Death::Enemy));
        }
    }
}

impl Effects for Meeting<'_> {
    fn player(&self) -> &Controller {
        &self.game.controller
    }

    fn entity(&self) -> &Entity {
        self.entity
    }

    fn tick(&self) -> u32 {
        self.tick
    }

    fn win(&mut self) {
        self.ending = Some(Ending::Won);
    }

    fn kill(&mut self) {
        self.ending = Some(Ending::Died(Death::Hazard));
    }

    fn launch(&mut self, speed: Length) {
        self.game.controller.launch(speed);
    }

    fn teleport(&mut self, feet: Vec2) {
        self.game.controller = put_down(self.stage, feet, self.tick);
        self.game.rebound = Rebound::default();
    }

    fn remove(&mut self) {
        self.game.defeated.insert(self.entity);
    }

    fn report(&mut self, name: &'static str) {
        self.emit(EventKind::Custom(name));
    }
}

/// A stomp comes from above the enemy's middle, and closes in on it from above.
pub(super) fn is_stomp(enemy: &Entity, path: &Path, tick: u32) -> bool {
    path.start().max.y <= middle_before(enemy, tick) && closes_in(enemy, path, tick)
}

fn middle_before(enemy: &Entity, tick: u32) -> Length {
    enemy.bounds_at(tick.saturating_sub(1)).center().y
}

fn closes_in(enemy: &Entity, path: &Path, tick: u32) -> bool {
    let enemy_drop = enemy.bounds_at(tick).center().y - middle_before(enemy, tick);
    path.end().max.y - path.start().max.y > enemy_drop
}
