//! Putting the player down, at the spawn or at a checkpoint.

use jumpline_level::Problem;
use jumpline_physics::{Controller, Vec2};

use super::{Platformer, Sighting, View};
use crate::stage::List;
use crate::{InRoom, Stage};

/// A layer may have a million cells that do nothing.
const LISTED_IDLE: usize = 20;

impl Platformer {
    /// Puts the player at rest at `feet`, or clear of the mover that is there at `tick`.
    pub(super) fn put_down(&mut self, stage: &Stage, feet: Vec2, tick: u32) {
        let mut controller = Controller::new(feet, self.tuning(stage));
        self.controller = controller;
        controller.settle_in(View::new(stage, self, tick).scene(), self.tuning(stage));
        self.controller = controller;
    }

    pub(crate) fn put_in(&self, stage: &Stage, place: InRoom<Vec2>, tick: u32) -> Self {
        let mut game = self.clone();
        if place.room != game.room {
            game.enter(stage, place.room, tick);
        }
        if game.dead_for > 0 {
            (game.dead_for, game.health) = (0, game.tuning(stage).health);
        }
        game.rebound = super::Rebound::default();
        game.put_down(stage, place.at, game.clock(tick));
        game
    }

    /// Puts the player down at the checkpoint. False if a mover leaves no safe place, and they had
    /// better wait for it.
    pub(super) fn put_back(&mut self, stage: &Stage, tick: u32) -> bool {
        let feet = self.respawn.place.at;
        self.put_down(stage, feet, tick);
        let view = View::new(stage, self, tick);
        !view.is_under_mover(feet)
            || self.controller.contacts().grounded()
                && !view.touches(|it| it.entity.parts.is_harmful())
    }
}

impl View<'_, '_> {
    fn is_under_mover(&self, feet: Vec2) -> bool {
        let body = Controller::new(feet, self.game.tuning(self.stage)).rect();
        let mut is_covered = false;
        (self.scene()).pieces_in(body, |piece| {
            is_covered |= piece.is_moving() && piece.blocks(body)
        });
        is_covered
    }

    fn touches(&self, is_it: impl Fn(&Sighting<'_>) -> bool) -> bool {
        let (body, mut found) = (self.game.controller.rect(), false);
        self.sensors_where(
            body,
            |_| true,
            |it| found |= it.overlaps(body) && self.is_there(&it) && is_it(&it),
        );
        found
    }
}

/// The places where the player would appear and plainly could not play, and the doors that lead nowhere.
pub(crate) fn problems(stage: &Stage) -> Vec<Problem> {
    let of_room = |room: &Stage| {
        let problems = problems_of(room, stage).into_iter();
        Vec::from_iter(problems.map(|problem| stage.in_room(room.room_id(), problem)))
    };
    stage.each_room().flat_map(of_room).collect()
}

/// Those of one room of the `whole` level.
fn problems_of(stage: &Stage, whole: &Stage) -> Vec<Problem> {
    let spawn = (stage.room_id() == whole.room_id()).then(|| ("spawn", whole.spawn(), false));
    let checkpoints = stage.checkpoint_starts().into_iter();
    let starts = (spawn.into_iter()).chain(checkpoints.map(|feet| ("checkpoint", feet, true)));
    let problem = |(name, feet, can_wait)| Some(problem(name, feet, fault(stage, feet, can_wait)?));
    let portals = stage.colliders().list(List::Portals).filter_map(|portal| {
        let destination = portal.destination()?;
        let player = Platformer::start(whole, destination, 0).controller;
        let is_outside = is_outside(whole.room(destination.room), &player);
        let place = if is_outside {
            "out of the map"
        } else {
            "into a solid"
        };
        let message = format!(
            "{} has a `to` that leads {place}",
            stage.name_of(portal.source)
        );
        (is_outside || player.contacts().embedded)
            .then(|| Problem::error(message).at(portal.bounds.center().px()))
    });
    let idle = stage
        .colliders()
        .list(List::Idle)
        .take(LISTED_IDLE)
        .map(|idle| {
            let name = stage.name_of(idle.source);
            let message = format!(
                "{name} does nothing when it fires. Give it a `to`, or another part that acts"
            );
            Problem::warning(message).at(idle.bounds.center().px())
        });
    starts
        .filter_map(problem)
        .chain(portals)
        .chain(idle)
        .collect()
}

pub(crate) fn problem(name: &str, feet: Vec2, fault: &str) -> Problem {
    let [x, y] = feet.px();
    Problem::error(format!("The {name} at ({x:.0}, {y:.0}) is {fault}.")).at([x, y])
}

fn is_outside(stage: &Stage, player: &Controller) -> bool {
    let map = stage.bounds();
    !(map.min.x..=map.max.x).contains(&player.feet().x) || player.rect().min.y >= map.max.y
}

/// What is plainly wrong with starting at `feet`. A player who `can_wait` lets movers pass.
pub(crate) fn fault(stage: &Stage, feet: Vec2, can_wait: bool) -> Option<&'static str> {
    let room = stage.room_id();
    let game = Platformer::start(stage, InRoom { room, at: feet }, 0);
    let (view, player) = (View::new(stage, &game, 0), &game.controller);
    let always_kills = |it: &Sighting<'_>| {
        let parts = &it.entity.parts;
        parts.harm.damage >= game.health && !it.entity.moves() && !parts.presence.is_conditional()
    };
    let is_stompable = |it: &Sighting<'_>| it.entity.parts.harm.is_stompable;
    // From above its middle, the player would stomp it.
    let is_beside = |it: &Sighting<'_>| {
        player.contacts().grounded() || player.feet().y > it.bounds().center().y
    };
    if is_outside(stage, &Controller::new(feet, game.tuning(stage))) {
        Some("outside the map")
    } else if can_wait && view.is_under_mover(feet) {
        None
    } else if player.contacts().embedded {
        Some("inside a wall")
    } else if view.touches(|it| always_kills(it) && !is_stompable(it)) {
        Some("on a hazard")
    } else {
        view.touches(|it| always_kills(it) && is_beside(it))
            .then_some("on an enemy")
    }
}
