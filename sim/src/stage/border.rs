//! Joins a room to those around it: opens the edges that they share, and borrows the solids beyond.

use jumpline_level::world::{RoomId, Side, World};
use jumpline_physics::{Length, Rect, Solid, SolidId, Vec2};

use super::Stage;
use super::colliders::Colliders;

/// Solids count this many tiles or bodies into the next room, which is further than a tick can go.
const DEPTH: i64 = 4;

/// A room that the player can get into from another without a door.
#[derive(Clone, Debug)]
pub(super) struct Neighbour {
    pub room: RoomId,
    /// Add this to a point of the neighbour, to have it as the room beside it measures it.
    pub offset: Vec2,
    /// Measured likewise.
    pub bounds: Rect,
}

/// The rooms that share an edge with `room`, and those between two of them that touch only its corner.
pub(super) fn rooms_around(world: &World, room: RoomId) -> Vec<RoomId> {
    let own = world.room(room).bounds;
    let is_at_corner = |other: &RoomId| {
        let other = world.room(*other).bounds;
        [0, 1]
            .into_iter()
            .all(|axis| other.min[axis] == own.max[axis] || other.max[axis] == own.min[axis])
    };
    let joined = |room| world.joins(room).iter().map(|join| join.other);
    let corners = joined(room).flat_map(joined).filter(is_at_corner);
    let mut around = Vec::from_iter(joined(room).chain(corners));
    around.sort_unstable();
    around.dedup();
    around
}

/// The colliders of `room`, with what its `neighbours` add. Each of those comes with its stage alone.
pub(super) fn joined(room: &Stage, neighbours: &[(&Neighbour, &Stage)]) -> Colliders {
    let mut colliders = room.colliders().clone();
    let (bounds, body) = (room.bounds(), room.settings().movement.size());
    let tile = Length::from_px(room.level().tile_size()[1]);
    let reach = bounds.expanded(tile.max(body.x).max(body.y) * DEPTH);

    let (mut solids, mut bodies) = (Vec::new(), Vec::new());
    for (Neighbour { offset, .. }, other) in neighbours {
        let area = reach.translated(-*offset);
        other.world().pieces_in(area, 0, |piece| {
            solids.extend((!piece.is_moving()).then(|| piece.to_solid(*offset)));
        });
        // A lock just inside the next room must stop the player, and open at their touch.
        other.colliders().bodies.visit(area, |entity| {
            bodies.extend((!entity.moves()).then(|| entity.translated(*offset)));
        });
    }
    let around = Vec::from_iter(neighbours.iter().map(|(it, _)| it.bounds));
    solids.extend(walls_in_the_sky(bounds, &around));
    colliders.world.extend(solids);
    (colliders.world).open_edges([Side::Left, Side::Right].map(|it| openings(bounds, it, &around)));
    (colliders.zones).extend(bodies.iter().filter(|it| it.parts.feel.acts()).cloned());
    // What is borrowed is met as a mechanism is, and is not counted as one of the room's things.
    colliders.tally.mechanisms += bodies.len() as i64;
    colliders.bodies.extend(bodies);
    colliders
}

/// The stretches of one side of `room` that are open, each from its top to its bottom.
fn openings(room: Rect, side: Side, around: &[Rect]) -> Vec<[Length; 2]> {
    let (x, outwards) = match side {
        Side::Left => (room.min.x, Length(-1)),
        _ => (room.max.x, Length(1)),
    };
    let is_taken = |x, y| around.iter().any(|it| it.contains(Vec2::new(x, y)));
    // A body at a corner reaches past it, into two more rooms or into the sky of both of these.
    let goes_on = |y| is_taken(x - outwards, y) == is_taken(x + outwards, y);
    let is_beside = |it: &&Rect| {
        (it.min.x..=it.max.x).contains(&(x + outwards))
            && it.min.y < room.max.y
            && it.max.y > room.min.y
    };
    let stretch = |other: &Rect| {
        let top = match other.min.y <= room.min.y && goes_on(room.min.y - Length(1)) {
            true => -Length::LIMIT * 2,
            false => other.min.y.max(room.min.y),
        };
        let bottom = match other.max.y >= room.max.y && goes_on(room.max.y + Length(1)) {
            true => Length::LIMIT * 2,
            false => other.max.y.min(room.max.y),
        };
        [top, bottom]
    };
    around.iter().filter(is_beside).map(stretch).collect()
}

/// The sides of the rooms on top of `room`, which a player in its sky must not pass.
fn walls_in_the_sky(room: Rect, around: &[Rect]) -> impl Iterator<Item = Solid> {
    let sides = |it: &Rect| {
        let wall = |x| Rect::new(Vec2::new(x, it.min.y), Vec2::new(Length(1), it.height()));
        [wall(it.min.x - Length(1)), wall(it.max.x)]
    };
    let is_bare = move |wall: &Rect| {
        let foot = Rect::from_corners(wall.max - Vec2::new(Length(1), Length(1)), wall.max);
        (room.min.x..room.max.x).contains(&wall.min.x) && !around.iter().any(|it| it.overlaps(foot))
    };
    let above = around.iter().filter(move |it| it.max.y == room.min.y);
    (above.flat_map(sides).filter(is_bare)).map(|wall| Solid::new(SolidId::EDGE, wall))
}

/// The neighbour that a body has gone into, whose `middle` may have left `room`.
#[inline]
pub(super) fn entered(room: Rect, neighbours: &[Neighbour], middle: Vec2) -> Option<&Neighbour> {
    if room.contains(middle) {
        return None;
    }
    let nearest_in = |area: Rect| {
        let x = middle.x.clamp(area.min.x, area.max.x);
        Vec2::new(x, middle.y.clamp(area.min.y, area.max.y))
    };
    let just_outside = nearest_in(room.expanded(Length(1)));
    let is_past_a_side = !(room.min.x..=room.max.x).contains(&middle.x);
    // In the sky, or on the way down a pit, the rooms are still side by side.
    let level_with_it = Vec2::new(just_outside.x, nearest_in(room.expanded(Length(-1))).y);
    let holder = |point| neighbours.iter().find(|it| it.bounds.contains(point));
    holder(just_outside).or_else(|| holder(level_with_it).filter(|_| is_past_a_side))
}
