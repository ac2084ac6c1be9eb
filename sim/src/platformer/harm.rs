//! Stomps, damage and knockback.

use jumpline_physics::{Length, Side};

use super::Sighting;
use super::contact::{Contact, middle_before};
use super::firing::{Ending, Turn};
use crate::parts::Cue;
use crate::{Death, EventKind};

impl Turn<'_> {
    /// A player who is bouncing off one enemy can come down on its neighbour from beside it.
    pub fn is_stomp(&self, contact: &Contact<'_>) -> bool {
        let thing = &contact.thing;
        self.made.gives(Cue::Stomp, contact)
            || self.game.rebound.is_above(middle_before(thing))
                && self.made.relative_to(thing).y > Length::ZERO
    }

    pub fn harm(&mut self, contact: &Contact<'_>, is_stomp: bool, has_fired: bool) {
        let (thing, harm) = (&contact.thing, &contact.thing.entity.parts.harm);
        if is_stomp {
            self.game.remove(thing, [self.tick; 2], has_fired);
            self.game
                .controller
                .launch(self.game.tuning(self.stage).stomp_speed);
            self.game.rebound = self.game.rebound.off(thing.bounds());
            self.emit(EventKind::Stomped(thing.entity.source), thing);
        } else if harm.damage > 0 && !self.game.is_invulnerable(self.tick) && !self.is_spared(thing)
        {
            self.hurt(thing);
        }
    }

    fn is_spared(&self, thing: &Sighting<'_>) -> bool {
        let harm = &thing.entity.parts.harm;
        let ([x, y], way) = (harm.spares, self.made.relative_to(thing));
        let reach = if harm.is_stompable {
            middle_before(thing)
        } else {
            thing.bounds().min.y
        };
        way.x * x + way.y * y > Length::ZERO || self.game.rebound.is_above(reach)
    }

    fn hurt(&mut self, thing: &Sighting<'_>) {
        let (parts, game) = (&thing.entity.parts, &mut *self.game);
        game.health = game.health.saturating_sub(parts.harm.damage);
        if game.health == 0 {
            let death = if parts.is_enemy() {
                Death::Enemy
            } else {
                Death::Hazard
            };
            self.ending = Some(Ending::Died(death));
            return;
        }
        let tuning = game.tuning(self.stage);
        let (speed, respite) = (tuning.knockback_speed, tuning.invulnerable_time.max(1));
        game.vulnerable_from = self.tick.saturating_add(respite.into());
        if speed > Length::ZERO {
            let side = match (game.controller.feet().x - thing.bounds().center().x).signum() {
                1 => Side::Right,
                -1 => Side::Left,
                _ => game.controller.facing().opposite(),
            };
            game.controller.knock_back(side, speed);
        }
        self.emit(EventKind::Hurt(thing.entity.source), thing);
    }
}
