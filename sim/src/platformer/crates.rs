//! Things that fall and are pushed: the only bodies besides the player.

use std::cmp::Reverse;

use jumpline_physics::{
    Body, BodyOptions, Buttons, Extras, Length, Piece, Rect, Scene, Shape, SolidId, SolidKind, Vec2,
};
use smallvec::SmallVec;

use super::contact::{SKIN, Sides};
use super::feel::fall_limit;
use super::thing_id::ThingId;
use super::{Platformer, Sighting, View};
use crate::stage::Way;
use crate::{Entity, Source, Stage};

/// A crate is pushed at this part of the player's running speed.
const PUSH_DIVISOR: i64 = 2;

/// A crate that has moved.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Crate {
    pub id: ThingId,
    pub offset: Vec2,
    rect: Rect,
    fall_speed: Length,
    /// Its last move, and the tick of that.
    velocity: Vec2,
    moved_at: u32,
}

impl Crate {
    pub fn arrival(&self, tick: u32) -> (Vec2, Vec2) {
        (
            self.offset,
            if tick == self.moved_at {
                self.velocity
            } else {
                Vec2::ZERO
            },
        )
    }

    pub fn covers(&self, area: Rect) -> bool {
        self.rect.swept(-self.velocity).touches(area)
    }
}

/// The crates to move in a tick, each with the speed at which the player pushes it.
type Queue<'s> = SmallVec<[(Sighting<'s>, Length); 32]>;

impl<'s, 'g> View<'s, 'g> {
    #[inline]
    pub(super) fn moved_crates(&self) -> &'g [Crate] {
        self.changes().map_or(&[], |changes| &changes.crates)
    }

    pub(super) fn moved_crate(&self, source: Source) -> Option<&'g Crate> {
        let crates = self.moved_crates();
        crates
            .binary_search_by_key(&source, |it| it.id.source)
            .ok()
            .map(|index| &crates[index])
    }

    /// Visits the crates that have moved or may. The rest lie still until something disturbs them.
    #[inline]
    pub(crate) fn awake_crates(&self, mut visit: impl FnMut(Sighting<'s>)) {
        let restless = self.stage.watch().crates.iter();
        (restless.filter(|it| self.moved_crate(it.source).is_none()))
            .for_each(|it| visit(self.sight(it)));
        let moved = self.moved_crates().iter();
        moved
            .filter_map(|it| self.stage.crate_of(it.id.source))
            .for_each(|it| visit(self.sight(it)));
    }

    /// Whether a crate is on a fixed floor with nothing else against it, which is quicker to see than to play.
    fn lies_still(&self, own: &Sighting<'_>) -> bool {
        let (rect, world) = (own.bounds(), self.stage.world());
        let (around, sunk) = (
            rect.expanded(SKIN),
            rect.translated(Vec2::new(Length::ZERO, Length(1))),
        );
        let (mut is_held, mut is_disturbed) = (false, false);
        world.pieces_in(around, self.tick, |piece| {
            is_held |= piece.kind == SolidKind::Solid && piece.is_box() && piece.overlaps(sunk);
            is_disturbed |= piece.is_moving() || piece.overlaps(rect);
        });
        self.bodies_in(around, |it| is_disturbed |= it.id() != own.id());
        self.zones_in(around, |_| is_disturbed = true);
        is_held && !is_disturbed
    }

    fn crates_against(
        &self,
        rect: Rect,
        is_on: impl Fn(Sides) -> bool,
        mut visit: impl FnMut(Sighting<'s>),
    ) {
        let is_crate = |it: &Entity| matches!(it.way(), Way::Pushed);
        self.bodies_where(rect.expanded(SKIN), is_crate, |it| {
            if is_on(Sides::of(&it, rect)) && self.is_there(&it) {
                visit(it);
            }
        });
    }

    /// Fills `row` with the crates that the player pushes: those against them, those against those, and so on.
    fn gather_row(&self, buttons: Buttons, row: &mut Queue<'s>) {
        let player = &self.game.controller;
        let way = buttons.axis(Buttons::LEFT, Buttons::RIGHT);
        if way == 0 || !player.contacts().grounded() {
            return;
        }
        let speed = self.game.tuning(self.stage).run_speed * way / PUSH_DIVISOR;
        let is_ahead = |sides: Sides| if way < 0 { sides.left } else { sides.right };
        let (mut pusher, mut next) = (Some(player.rect()), 0);
        while let Some(rect) = pusher {
            self.crates_against(rect, is_ahead, |it| {
                if !contains(row, it.entity) {
                    row.push((it, speed));
                }
            });
            pusher = row.get(next).map(|(it, _)| it.bounds());
            next += 1;
        }
        // One that lies on another of the row is carried by it.
        for index in 0..row.len() {
            let rect = row[index].0.bounds();
            if row.iter().any(|(other, _)| Sides::of(other, rect).below) {
                row[index].1 = Length::ZERO;
            }
        }
    }
}

fn contains(queue: &Queue<'_>, entity: &Entity) -> bool {
    queue
        .iter()
        .any(|(it, _)| it.entity.source == entity.source)
}

impl Platformer {
    /// Gives how far the crate that the player pushes has moved, so that they keep up with it.
    pub(super) fn move_crates(&mut self, stage: &Stage, tick: u32, buttons: Buttons) -> Length {
        let view = View::in_mid_tick(stage, self, tick);
        let mut queue = Queue::new();
        view.gather_row(buttons, &mut queue);
        let (pushed, row) = (
            queue
                .iter()
                .find(|(_, speed)| *speed != Length::ZERO)
                .copied(),
            queue.len(),
        );
        view.awake_crates(|it| {
            if queue[..row]
                .iter()
                .all(|(other, _)| other.entity.source != it.entity.source)
                && view.is_due(&it)
            {
                queue.push((it, Length::ZERO));
            }
        });
        // What is underneath carries, and what is ahead makes room, so those go first.
        queue.sort_unstable_by_key(|(it, speed)| {
            (
                Reverse((it.bounds().max.y, it.bounds().min.x * speed.signum())),
                it.entity.source,
            )
        });
        let mut next = 0;
        while let Some(&(body, speed)) = queue.get(next) {
            next += 1;
            if self.move_crate(stage, tick, &body, speed) {
                let view = View::in_mid_tick(stage, self, tick);
                view.crates_against(
                    body.bounds(),
                    |sides| sides.above,
                    |it| {
                        if !contains(&queue, it.entity) {
                            queue.push((it, Length::ZERO));
                        }
                    },
                );
            }
        }
        pushed.map_or(Length::ZERO, |(body, speed)| {
            let moved = View::new(stage, self, tick).sight(body.entity).velocity().x;
            moved.clamp(speed.min(Length::ZERO), speed.max(Length::ZERO))
        })
    }

    /// Gives whether it has moved.
    fn move_crate(&mut self, stage: &Stage, tick: u32, own: &Sighting<'_>, speed: Length) -> bool {
        let (rect, id) = (own.bounds(), own.id());
        // It stops only where nobody who stood on it would live.
        if rect.min.y > stage.bounds().max.y + self.controller.rect().height() {
            return false;
        }
        let (view, tuning) = (
            View::in_mid_tick(stage, self, tick),
            &stage.settings().movement,
        );
        let was_falling = view
            .moved_crate(id.source)
            .map_or(Length::ZERO, |it| it.fall_speed);
        let is_resting = was_falling == Length::ZERO;
        if is_resting && speed == Length::ZERO && view.lies_still(own) {
            return false;
        }
        let push = view.push_on(own, is_resting);
        let limit =
            Some(fall_limit(tuning.max_fall_speed, push)).filter(|&limit| limit > Length::ZERO);
        let fall = was_falling + tuning.gravity;
        let mut body = Body::new(BodyOptions {
            position: rect.min,
            size: rect.size(),
            max_slope: tuning.max_slope,
            step_up: Length::ZERO,
            corner_correction: Length::ZERO,
        });
        body.set_velocity(Vec2::new(
            speed * i64::from(is_resting),
            fall.min(limit.unwrap_or(fall)),
        ));
        let others = Others { view, own: *own };
        let scene = Scene {
            extras: Some(&others),
            ..view.scene()
        };
        body.advance_in(scene, push);

        let (velocity, fall_speed) = (body.position() - rect.min, body.velocity().y);
        if (velocity, fall_speed) == (Vec2::ZERO, was_falling) {
            return false;
        }
        let (offset, rect) = (own.offset() + velocity, rect.translated(velocity));
        let moved = Crate {
            id,
            offset,
            rect,
            fall_speed,
            velocity,
            moved_at: tick,
        };
        let crates = &mut self.changes_mut().crates;
        match crates.binary_search_by_key(&id, |it| it.id) {
            Ok(index) => crates[index] = moved,
            Err(index) => crates.insert(index, moved),
        }
        true
    }
}

/// What a crate moves among: all but itself and what lies on it, and the player too.
struct Others<'a> {
    view: View<'a, 'a>,
    own: Sighting<'a>,
}

impl Extras for Others<'_> {
    fn pieces_in(&self, area: Rect, visit: &mut dyn FnMut(Piece)) {
        let (own, game) = (self.own.bounds(), self.view.game);
        self.view.bodies_in(area, |it| {
            let is_load = matches!(it.entity.way(), Way::Pushed) && it.bounds().max.y <= own.min.y;
            if let Some(kind) = it.entity.body
                && it.id() != self.own.id()
                && !is_load
                && self.view.is_there(&it)
            {
                it.pieces(kind).for_each(&mut *visit);
            }
        });
        let player = game.controller.rect();
        if game.dead_for == 0 && player.max.y > own.min.y && !player.overlaps(own) {
            Shape::rect(player)
                .as_pieces(SolidId::EDGE, SolidKind::Solid, None)
                .for_each(visit);
        }
    }
}
