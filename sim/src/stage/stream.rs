//! An emitter's shots, as a function of the tick.

use std::ops::Range;

use jumpline_physics::{Grid, Length, Piece, Rect, SolidKind, TICKS_PER_SECOND, Vec2, World};

use super::Entity;
use crate::parts::Emitter;

/// The most shots that one emitter can have in flight.
pub const MAX_LIVE_SHOTS: u32 = 256;
/// A shot that has met nothing in a minute is gone.
const LONGEST_FLIGHT: u32 = 60 * TICKS_PER_SECOND;
/// How many ticks of a flight are looked at in one query.
const STRETCH: u32 = 32;

#[derive(Clone, Debug)]
pub(crate) struct Stream {
    pub emitter: Entity,
    pub velocity: Vec2,
    pub every: u32,
    first: u32,
    /// The age at which a shot meets a fixed solid, or has left the map.
    pub life: u32,
    pub reach: Rect,
}

/// The solids that are always there, so that where a shot meets them is known beforehand.
#[derive(Clone, Copy)]
pub(super) struct Walls<'a> {
    pub world: &'a World,
    pub bodies: &'a Grid<Entity>,
}

impl Walls<'_> {
    fn pieces_in(self, area: Rect, mut visit: impl FnMut(Piece)) {
        self.world.pieces_in(area, 0, &mut visit);
        self.bodies.visit(area, |entity| {
            if let Some(kind) = entity.body.filter(|_| entity.is_fixture()) {
                (entity.shape.as_pieces(entity.solid_id(), kind, None)).for_each(&mut visit);
            }
        });
    }
}

impl Stream {
    /// `shot` is where a shot starts, with its emitter as it is drawn.
    pub(super) fn new(
        emitter: Entity,
        how: &Emitter,
        shot: Rect,
        walls: Walls<'_>,
        map: Rect,
    ) -> Self {
        let muzzles = emitter.motion().map_or(shot, |motion| motion.reach(shot));
        let mut stream = Self {
            velocity: how.velocity,
            every: how.every,
            first: how.first,
            life: 0,
            reach: muzzles,
            emitter,
        };
        // What a moving emitter's shots meet differs from one to the next, and is found out in play.
        let walls = (!stream.emitter.moves()).then_some(walls);
        stream.life = stream.range(muzzles, walls, map.union(muzzles));
        stream.reach = match stream.emitter.parts.motion.is_pushable {
            true => map.union(muzzles),
            false => muzzles.swept(stream.flight(stream.life)),
        };
        stream
    }

    /// A solid that the shot starts inside does not stop it.
    fn range(&self, start: Rect, walls: Option<Walls<'_>>, map: Rect) -> u32 {
        let at = |age| start.translated(self.flight(age));
        for from in (0..LONGEST_FLIGHT).step_by(STRETCH as usize) {
            let mut ages = from + 1..=from + STRETCH;
            let mut end = ages.find(|&age| !at(age).touches(map));
            let stretch = at(from).swept(self.flight(STRETCH));
            let stop = |piece: Piece| {
                let is_other = piece.id != self.emitter.solid_id() && !piece.overlaps(start);
                if piece.kind == SolidKind::Solid && !piece.is_moving() && is_other {
                    let hits = |&age: &u32| piece.overlaps(at(age).swept(-self.velocity));
                    end = end
                        .into_iter()
                        .chain((from + 1..=from + STRETCH).find(hits))
                        .min();
                }
            };
            if let Some(walls) = walls {
                walls.pieces_in(stretch, stop);
            }
            if let Some(age) = end {
                return age;
            }
        }
        LONGEST_FLIGHT
    }

    pub fn flight(&self, age: u32) -> Vec2 {
        let [x, y] = [self.velocity.x, self.velocity.y].map(|speed: Length| speed * i64::from(age));
        Vec2::new(x, y)
    }

    pub fn most_live(&self) -> u32 {
        self.life.div_ceil(self.every)
    }

    /// The tick at which a shot leaves. They count from 1.
    pub fn birth(&self, shot: u32) -> u32 {
        self.first + (shot - 1) * self.every
    }

    /// The shots that are in flight at `tick`, unless something has stopped them.
    #[inline]
    pub fn live(&self, tick: u32) -> Range<u32> {
        let born_by = |tick: Option<u32>| Some(tick?.checked_sub(self.first)? / self.every + 1);
        let [ended, born] =
            [tick.checked_sub(self.life), Some(tick)].map(|tick| born_by(tick).unwrap_or(0));
        ended + 1
            ..born
                .min(ended.saturating_add(MAX_LIVE_SHOTS))
                .saturating_add(1)
    }
}
