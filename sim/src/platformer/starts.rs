//! Putting the player down, at the spawn or at a checkpoint.

use jumpline_level::Problem;
use jumpline_physics::{Controller, Path, Vec2};

use crate::{Entity, EntityKind, Stage};

/// A player at rest at `feet`, or clear of the mover that is there at `tick`.
pub(super) fn put_down(stage: &Stage, feet: Vec2, tick: u32) -> Controller {
    let tuning = &stage.settings().movement;
    let mut controller = Controller::new(feet, tuning);
    controller.settle(stage.world(), tuning, tick);
    controller
}

/// As [`put_down`], unless a mover leaves no safe place, and the player had better wait for it.
pub(super) fn put_back(stage: &Stage, feet: Vec2, tick: u32) -> Option<Controller> {
    let player = put_down(stage, feet, tick);
    let is_safe = || {
        let is_deadly = |it: &Entity| matches!(it.kind, EntityKind::Hazard | EntityKind::Enemy);
        player.contacts().grounded() && !touches(stage, &player, tick, is_deadly)
    };
    (!is_under_mover(stage, feet, tick) || is_safe()).then_some(player)
}

fn is_under_mover(stage: &Stage, feet: Vec2, tick: u32) -> bool {
    let body = Controller::new(feet, &stage.settings().movement).rect();
    let mut is_covered = false;
    stage.world().pieces_in(body, tick, |piece| {
        is_covered |= piece.is_moving() && piece.blocks(body);
    });
    is_covered
}

fn touches(stage: &Stage, player: &Controller, tick: u32, is_it: impl Fn(&Entity) -> bool) -> bool {
    let mut found = false;
    let body = Path::at(player.rect());
    (stage.triggers()).along(&body, tick, |entity, _| found |= is_it(entity));
    found
}

/// The places where the player would appear and plainly could not play.
pub(crate) fn problems(stage: &Stage) -> Vec<Problem> {
    let spawn = [("spawn", stage.spawn(), false)];
    let checkpoints = stage.checkpoint_starts().into_iter();
    let starts = (spawn.into_iter()).chain(checkpoints.map(|feet| ("checkpoint", feet, true)));
    let problem = |(name, feet, can_wait)| Some(problem(name, feet, fault(stage, feet, can_wait)?));
    starts.filter_map(problem).collect()
}

pub(crate) fn problem(name: &str, feet: Vec2, fault: &str) -> Problem {
    let [x, y] = feet.px();
    Problem::error(format!("The {name} at ({x:.0}, {y:.0}) is {fault}.")).at([x, y])
}

/// What is plainly wrong with starting at `feet`. A player who `can_wait` lets movers pass.
pub(crate) fn fault(stage: &Stage, feet: Vec2, can_wait: bool) -> Option<&'static str> {
    let (player, map) = (put_down(stage, feet, 0), stage.bounds());
    let is_on = |is_kind: fn(&EntityKind) -> bool| {
        touches(stage, &player, 0, |entity| {
            is_kind(&entity.kind) && entity.motion.is_none()
        })
    };
    if !(map.min.x..=map.max.x).contains(&feet.x) || player.rect().min.y >= map.max.y {
        Some("outside the map")
    } else if can_wait && is_under_mover(stage, feet, 0) {
        None
    } else if player.contacts().embedded {
        Some("inside a wall")
    } else if is_on(|kind| matches!(kind, EntityKind::Hazard)) {
        Some("on a hazard")
    } else {
        // From above its middle, the player would stomp it.
        let is_deadly = |entity: &Entity| {
            matches!(entity.kind, EntityKind::Enemy)
                && entity.motion.is_none()
                && (player.contacts().grounded() || player.feet().y > entity.bounds.center().y)
        };
        touches(stage, &player, 0, is_deadly).then_some("on an enemy")
    }
}
