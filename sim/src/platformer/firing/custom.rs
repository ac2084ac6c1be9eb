//! A turn as a game's own code sees it.

use std::borrow::Cow;

use jumpline_physics::{Controller, Length, Vec2};

use super::{Ending, Turn};
use crate::platformer::{Rebound, Sighting};
use crate::stage::Effects;
use crate::{Death, Entity, EventKind};

pub(super) struct Custom<'t, 'a> {
    turn: &'t mut Turn<'a>,
    thing: &'t Sighting<'a>,
    /// These two are measured as the map measures them, even on a search's plan.
    player: Controller,
    entity: Cow<'a, Entity>,
}

impl<'t, 'a> Custom<'t, 'a> {
    pub fn new(turn: &'t mut Turn<'a>, thing: &'t Sighting<'a>) -> Self {
        let entity = match turn.stage.origin() {
            Vec2::ZERO => Cow::Borrowed(thing.entity),
            origin => Cow::Owned(thing.entity.translated(-origin)),
        };
        let mut custom = Self {
            player: turn.game.controller,
            turn,
            thing,
            entity,
        };
        custom.follow_player();
        custom
    }

    fn follow_player(&mut self) {
        self.player = self.turn.game.controller;
        self.player.shift(-self.turn.stage.origin());
    }
}

impl Effects for Custom<'_, '_> {
    fn player(&self) -> &Controller {
        &self.player
    }

    fn entity(&self) -> &Entity {
        &self.entity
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
        self.follow_player();
    }

    fn teleport(&mut self, feet: Vec2) {
        let (stage, tick) = (self.turn.stage, self.turn.tick);
        self.turn.game.put_down(stage, feet + stage.origin(), tick);
        self.turn.game.rebound = Rebound::default();
        self.follow_player();
    }

    fn remove(&mut self) {
        (self.turn.game).remove(self.thing, [self.turn.tick; 2], false);
    }

    fn report(&mut self, name: &'static str) {
        self.turn.emit(EventKind::Custom(name), self.thing);
    }
}
