//! Where things are at one tick, and whether they are there.

use std::cell::Cell;

use jumpline_level::formula::{Condition, Operand, Reading};
use jumpline_physics::{Extras, Grid, Piece, Rect, Scene, SolidKind, Vec2};

use super::Platformer;
use super::changes::Changes;
use super::thing_id::ThingId;
use crate::stage::{List, Stream, Way};
use crate::{Entity, Source, Stage};

/// The player's room as one state has it.
#[derive(Clone, Copy)]
pub struct View<'s, 'g> {
    pub(super) stage: &'s Stage,
    pub(super) game: &'g Platformer,
    pub(super) tick: u32,
    /// Things are at this tick, but the player has yet to move.
    is_mid_tick: bool,
}

/// One shape of a thing or of a shot, where it is at some tick. It may not be there.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sighting<'s> {
    /// What it is.
    pub entity: &'s Entity,
    /// Which of its emitter's shots it is, counted from 1, or else 0.
    pub shot: u32,
    /// If it moves: how far it is from where it is drawn, and how much of that it has just covered.
    pub arrival: Option<(Vec2, Vec2)>,
}

impl Sighting<'_> {
    pub(super) fn id(&self) -> ThingId {
        ThingId {
            source: self.entity.source,
            shot: self.shot,
        }
    }

    /// How far it is from where it is drawn.
    pub fn offset(&self) -> Vec2 {
        self.arrival.unwrap_or_default().0
    }

    /// How far it has come since the tick before.
    pub fn velocity(&self) -> Vec2 {
        self.arrival.unwrap_or_default().1
    }

    /// Its bounds.
    pub fn bounds(&self) -> Rect {
        self.entity.bounds.translated(self.offset())
    }

    /// Whether `rect` overlaps its shape. Touching does not count.
    pub fn overlaps(&self, rect: Rect) -> bool {
        self.entity.shape.overlaps(rect.translated(-self.offset()))
    }

    /// Whether it touches `area` now, or did on its way here.
    #[inline]
    fn comes_by(&self, area: Rect) -> bool {
        self.bounds().swept(-self.velocity()).touches(area)
    }

    pub(super) fn pieces(&self, kind: SolidKind) -> impl Iterator<Item = Piece> {
        (self.entity.shape).as_pieces(self.entity.solid_id(), kind, self.arrival)
    }
}

impl<'s, 'g> View<'s, 'g> {
    /// `tick` is by the clock of the player's room.
    #[inline]
    pub(crate) fn new(stage: &'s Stage, game: &'g Platformer, tick: u32) -> Self {
        Self {
            stage: stage.room(game.room),
            game,
            tick,
            is_mid_tick: false,
        }
    }

    pub(super) fn in_mid_tick(stage: &'s Stage, game: &'g Platformer, tick: u32) -> Self {
        Self {
            is_mid_tick: true,
            ..Self::new(stage, game, tick)
        }
    }

    pub(super) fn changes(&self) -> Option<&'g Changes> {
        self.game.changes.as_deref()
    }

    /// All the solids.
    pub fn scene(&self) -> Scene<'_> {
        let has_bodies = !self.stage.colliders().bodies.is_empty();
        Scene {
            extras: has_bodies.then_some(self),
            ..self.stage.world().at(self.tick)
        }
    }

    /// Whether a condition holds.
    #[inline]
    pub fn holds(&self, condition: &Condition) -> bool {
        condition.holds(&|operand| self.value(operand))
    }

    /// The value of a flag or a reading.
    pub fn value(&self, operand: &Operand) -> u32 {
        match operand {
            Operand::Number(number) => *number,
            Operand::Flag(flag) => self.game.flag(flag),
            Operand::Reading(reading) => self.reading(*reading),
        }
    }

    #[inline]
    fn reading(&self, reading: Reading) -> u32 {
        match reading {
            Reading::Coins => self.game.coins,
            Reading::Health => self.game.health.into(),
            Reading::Enemies => self.enemies(),
            Reading::Spent => self.game.controller.spent(),
        }
    }

    pub(super) fn readings(&self) -> (u32, u32, u32, u32) {
        Reading::ALL.map(|reading| self.reading(reading)).into()
    }

    fn enemies(&self) -> u32 {
        let timers = self.changes().map_or(&[][..], |it| &it.timers).iter();
        let away = timers.filter(|timer| timer.is_enemy && timer.goes_at <= self.tick);
        let deserters = self.stage.watch().deserters.iter();
        let deserted =
            deserters.filter(|&&(source, from)| from <= self.tick && !self.game.is_gone(source));
        let kept = self
            .changes()
            .into_iter()
            .flat_map(|it| [&it.kept, &it.kept_for_life]);
        let beaten = self.game.beaten + kept.map(|it| it.enemies_in(self.game.room)).sum::<u32>();
        (self.stage.enemy_count()).saturating_sub(beaten + (away.count() + deserted.count()) as u32)
    }

    /// Visits the things and shots that touch `area`, there or not, in no particular order.
    pub fn things_in(&self, area: Rect, visit: impl FnMut(Sighting<'s>)) {
        self.things_where(area, |_| true, visit);
    }

    /// Only those that are `wanted`, which saves working out where the others are.
    pub(super) fn things_where(
        &self,
        area: Rect,
        wanted: impl Fn(&Entity) -> bool,
        mut visit: impl FnMut(Sighting<'s>),
    ) {
        self.sensors_where(area, &wanted, &mut visit);
        self.bodies_where(area, wanted, visit);
    }

    #[inline]
    pub(super) fn sensors_where(
        &self,
        area: Rect,
        wanted: impl Fn(&Entity) -> bool,
        visit: impl FnMut(Sighting<'s>),
    ) {
        self.visit(&self.stage.colliders().sensors, area, wanted, visit);
    }

    #[inline]
    pub(super) fn bodies_in(&self, area: Rect, visit: impl FnMut(Sighting<'s>)) {
        self.bodies_where(area, |_| true, visit);
    }

    #[inline]
    pub(super) fn bodies_where(
        &self,
        area: Rect,
        wanted: impl Fn(&Entity) -> bool,
        mut visit: impl FnMut(Sighting<'s>),
    ) {
        self.visit(&self.stage.colliders().bodies, area, &wanted, &mut visit);
        self.moved_crates_in(area, wanted, visit);
    }

    #[inline]
    pub(super) fn zones_in(&self, area: Rect, mut visit: impl FnMut(Sighting<'s>)) {
        self.visit(&self.stage.colliders().zones, area, |_| true, &mut visit);
        self.moved_crates_in(area, |it| it.parts.feel.acts(), visit);
    }

    #[inline]
    fn visit(
        &self,
        grid: &'s Grid<Entity>,
        area: Rect,
        wanted: impl Fn(&Entity) -> bool,
        mut visit: impl FnMut(Sighting<'s>),
    ) {
        grid.visit(area, |entity| match entity.way() {
            _ if !wanted(entity) => {}
            Way::Still => visit(Sighting {
                entity,
                shot: 0,
                arrival: None,
            }),
            _ => self.visit_moving(entity, area, &mut visit),
        });
    }

    fn visit_moving(&self, entity: &'s Entity, area: Rect, visit: &mut dyn FnMut(Sighting<'s>)) {
        match entity.way() {
            Way::Shots(stream) => {
                for shot in stream.live(self.tick) {
                    let shot = self.shot(entity, stream, shot);
                    if shot.comes_by(area) {
                        visit(shot);
                    }
                }
            }
            Way::Pushed if self.moved_crate(entity.source).is_some() => {}
            _ => {
                let thing = self.sight(entity);
                if thing.comes_by(area) {
                    visit(thing);
                }
            }
        }
    }

    #[inline]
    fn moved_crates_in(
        &self,
        area: Rect,
        wanted: impl Fn(&Entity) -> bool,
        mut visit: impl FnMut(Sighting<'s>),
    ) {
        let moved = self.moved_crates().iter();
        for moved in moved.filter(|moved| moved.covers(area)) {
            if let Some(entity) = self.stage.crate_of(moved.id.source).filter(|it| wanted(it)) {
                visit(self.sight(entity));
            }
        }
    }

    /// Where an entity is, that is no shot.
    #[inline]
    pub fn sight(&self, entity: &'s Entity) -> Sighting<'s> {
        let arrival = match entity.way() {
            Way::Still | Way::Shots(_) => None,
            Way::Pushed => self
                .moved_crate(entity.source)
                .map(|moved| moved.arrival(self.tick)),
            Way::Along(motion) if entity.parts.motion.drive.is_none() => {
                Some(motion.arrival(self.tick))
            }
            Way::Along(_) => {
                let [now, before] =
                    [self.tick, self.tick.saturating_sub(1)].map(|at| self.offset_at(entity, at));
                Some((now, now - before))
            }
        };
        Sighting {
            entity,
            shot: 0,
            arrival,
        }
    }

    fn offset_at(&self, entity: &Entity, tick: u32) -> Vec2 {
        match (entity.way(), &entity.parts.motion.drive) {
            (Way::Along(motion), None) => motion.offset_at(tick),
            (Way::Along(motion), Some(drive)) => motion.offset_at(
                self.changes()
                    .map_or(0, |it| it.clock_at(drive.clock, tick)),
            ),
            _ => self
                .moved_crate(entity.source)
                .map_or(Vec2::ZERO, |moved| moved.offset),
        }
    }

    /// How far a thing is from where it is drawn.
    pub fn offset_of(&self, source: Source) -> Vec2 {
        let listed = &self.stage.colliders().listed;
        let mut lists = [List::Driven, List::Crates, List::Walkers].into_iter();
        match (lists.find_map(|list| listed.get(&(list, source))), source) {
            (Some(entity), _) => self.offset_at(entity, self.tick),
            (None, Source::Object { room, key }) if room == self.game.room => {
                self.stage.offset_of(key, self.tick)
            }
            (None, _) => Vec2::ZERO,
        }
    }

    #[inline]
    pub(super) fn shot(&self, entity: &'s Entity, stream: &Stream, shot: u32) -> Sighting<'s> {
        let birth = stream.birth(shot);
        let mut offset = stream.flight(self.tick - birth);
        if stream.emitter.moves() {
            offset += self.offset_at(&stream.emitter, birth);
        }
        let velocity = stream.flight((self.tick - birth).min(1));
        Sighting {
            entity,
            shot,
            arrival: Some((offset, velocity)),
        }
    }

    /// Whether it is there: not gone, not switched off, and not waiting for room to appear.
    #[inline]
    pub fn is_there(&self, thing: &Sighting<'_>) -> bool {
        let entity = thing.entity;
        if !entity.parts.can_be_absent() && thing.shot == 0 && entity.behaviour().is_none() {
            return true;
        }
        self.is_due(thing) && (entity.body != Some(SolidKind::Solid) || !self.is_occupied(thing))
    }

    /// Whether it would be there, if there were room.
    pub(super) fn is_due(&self, thing: &Sighting<'_>) -> bool {
        let presence = &thing.entity.parts.presence;
        presence.cycle.is_none_or(|cycle| cycle.is_on(self.tick))
            && (thing.shot > 0 || !self.game.is_gone(thing.entity.source))
            && self.goes_in(thing) != Some(0)
            && presence.when.as_ref().is_none_or(|when| self.holds(when))
    }

    /// If it has fired and is to go: in how many ticks, which is 0 until it is back.
    pub fn goes_in(&self, thing: &Sighting<'_>) -> Option<u32> {
        Some(
            self.changes()?
                .timer(thing.id())?
                .goes_at
                .saturating_sub(self.tick),
        )
    }

    fn pieces_of(&self, thing: &Sighting<'_>, visit: &mut dyn FnMut(Piece)) {
        if let Some(kind) = thing.entity.body.filter(|_| self.is_there(thing)) {
            thing.pieces(kind).for_each(visit);
        }
    }

    /// A solid that is there is never overlapped, so one that is overlapped has yet to appear.
    fn is_occupied(&self, solid: &Sighting<'_>) -> bool {
        let lag = |it: &Sighting<'_>| {
            if self.is_mid_tick {
                it.velocity()
            } else {
                Vec2::ZERO
            }
        };
        let is_inside = |rect: Rect| {
            let rect = rect.translated(lag(solid));
            let mut is_inside = solid.overlaps(rect);
            if solid.entity.has_siblings {
                let (bodies, source) = (&self.stage.colliders().bodies, solid.entity.source);
                let drawn = rect.translated(-solid.offset());
                bodies.visit(drawn, |it| {
                    is_inside |= it.source == source && it.shape.overlaps(drawn)
                });
            }
            is_inside
        };
        let mut is_occupied = self.game.dead_for == 0 && is_inside(self.game.controller.rect());
        self.awake_crates(|other| {
            let is_other = other.entity.source != solid.entity.source;
            is_occupied |= is_other
                && is_inside(other.bounds().translated(-lag(&other)))
                && self.is_due(&other);
        });
        is_occupied
    }
}

impl Extras for View<'_, '_> {
    fn pieces_in(&self, area: Rect, visit: &mut dyn FnMut(Piece)) {
        self.bodies_in(area, |thing| self.pieces_of(&thing, visit));
    }
}

/// A view's solids as the player moves among them, which saves looking a second time for contacts.
pub(super) struct Lookout<'a> {
    pub view: View<'a, 'a>,
    /// Gets the area that was looked at last, if no solid in it reacts.
    pub calm: &'a Cell<Option<Rect>>,
}

impl Lookout<'_> {
    pub fn scene(&self) -> Scene<'_> {
        let scene = self.view.scene();
        Scene {
            extras: scene.extras.and(Some(self)),
            ..scene
        }
    }
}

impl Extras for Lookout<'_> {
    fn pieces_in(&self, area: Rect, visit: &mut dyn FnMut(Piece)) {
        self.calm.set(Some(area));
        self.view.bodies_in(area, |thing| {
            if thing.entity.reacts() {
                self.calm.set(None);
            }
            self.view.pieces_of(&thing, visit);
        });
    }
}
