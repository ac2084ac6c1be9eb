//! Where to start on a map that does not say.

use jumpline_physics::{Length, Rect, SolidKind, Vec2};

use super::colliders::Colliders;

/// Bounds the search on a very wide map.
const MOST_COLUMNS: i64 = 4096;

/// The lowest safe floor of the leftmost column that has one, by choice with room to jump.
/// Without any floor, the top left of the map.
pub(super) fn on_first_floor(colliders: &Colliders, map: Rect, body: Vec2) -> Vec2 {
    let stride = body.x.max(map.width() / MOST_COLUMNS);
    let first = map.min.x + (body.x * 2).min(map.width() / 2);
    let columns = (0..MOST_COLUMNS)
        .map(|column| first + stride * column)
        .take_while(|&x| x < map.max.x);
    let with_room = |room| {
        let mut columns = columns.clone();
        columns.find_map(|x| lowest_floor(colliders, map, x, room))
    };
    with_room(Vec2::new(body.x, body.y * 2))
        .or_else(|| with_room(body))
        .unwrap_or(Vec2::new(first, map.min.y + body.y))
}

fn lowest_floor(colliders: &Colliders, map: Rect, x: Length, room: Vec2) -> Option<Vec2> {
    let column = Rect::from_corners(Vec2::new(x, map.min.y), Vec2::new(x, map.max.y));
    let mut lowest = None;
    colliders.world.pieces_in(column, 0, |piece| {
        let feet = Vec2::new(x, piece.bounds().min.y);
        let space = Rect::from_feet(feet, room);
        let is_floor = piece.kind != SolidKind::Ladder && !piece.is_moving();
        if is_floor && Some(feet) > lowest && space.min.y >= map.min.y && is_clear(colliders, space)
        {
            lowest = Some(feet);
        }
    });
    lowest
}

/// Whether a player in `space` is free to move, and neither dies nor wins at once.
fn is_clear(colliders: &Colliders, space: Rect) -> bool {
    let mut clear = !colliders.world.blocks(space, 0);
    colliders
        .bodies
        .visit(space, |body| clear &= !body.bounds.overlaps(space));
    colliders.sensors.visit(space, |sensor| {
        let parts = &sensor.parts;
        let is_harmless =
            !parts.is_harmful() && !parts.progress.wins && parts.player.bounce.is_none();
        clear &= is_harmless && sensor.behaviour().is_none() || !sensor.bounds_at(0).touches(space);
    });
    clear
}
