//! Stops the shots that never leave, and those that meet what their stream could not foresee.

use jumpline_physics::SolidKind;
use smallvec::SmallVec;

use super::{Platformer, Sighting, View};
use crate::{Entity, Stage};

impl Platformer {
    pub(super) fn stop_shots(&mut self, stage: &Stage, tick: u32) {
        let (view, mut stopped) = (
            View::in_mid_tick(stage, self, tick),
            SmallVec::<[_; 8]>::new(),
        );
        for watched in &stage.watch().streams {
            let Some(stream) = watched.shots.stream() else {
                continue;
            };
            for shot in stream.live(tick) {
                if watched.may_stop_at(tick - stream.birth(shot)) {
                    let shot = view.shot(&watched.shots, stream, shot);
                    if view.is_stopped(&shot) {
                        stopped.push(shot);
                    }
                }
            }
        }
        // A crate can be pushed into any line of fire.
        for moved in view.moved_crates() {
            let Some(body) = stage.crate_of(moved.id.source) else {
                continue;
            };
            let is_stream = |it: &Entity| it.stream().is_some();
            view.things_where(view.sight(body).bounds(), is_stream, |shot| {
                if view.is_stopped(&shot) {
                    stopped.push(shot);
                }
            });
        }
        for shot in &stopped {
            self.stop_shot(shot, tick);
        }
    }
}

impl View<'_, '_> {
    fn is_stopped(&self, shot: &Sighting<'_>) -> bool {
        let Some(stream) = shot
            .entity
            .stream()
            .filter(|_| self.goes_in(shot) != Some(0))
        else {
            return false;
        };
        // No tick is played for a shot that leaves as the level starts.
        if stream.birth(shot.shot).max(1) == self.tick && !self.is_due(&self.sight(&stream.emitter))
        {
            return true;
        }
        let muzzle = shot
            .bounds()
            .translated(-stream.flight(self.tick - stream.birth(shot.shot)));
        let (way, own) = (
            shot.bounds().swept(-shot.velocity()),
            stream.emitter.solid_id(),
        );
        let mut is_stopped = false;
        self.stage.world().pieces_in(way, self.tick, |piece| {
            is_stopped |= piece.blocks(way)
                && piece.id != own
                && (piece.is_moving() || !piece.overlaps(muzzle));
        });
        self.bodies_in(way, |it| {
            is_stopped |= it.entity.body == Some(SolidKind::Solid)
                && it.entity.source != shot.entity.source
                && it.overlaps(way)
                && self.is_there(&it);
        });
        is_stopped
    }
}
