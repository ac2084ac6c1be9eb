//! A kind's picture, away from any level.

use jumpline_level::kinds::Kind;
use jumpline_level::level::{Bounds, Level, Outline, Tile};

use super::sprites::{self, Actor};
use super::stand_ins::{self, Thing};
use super::{DrawList, Moment};
use crate::look::Look;

/// Draws a thing of this kind, at rest, in `area`.
pub(crate) fn draw_kind(list: &mut DrawList, level: &Level, kind: &Kind, area: Bounds) {
    let look = Look::of(kind.role, Some(kind), &kind.parts).unwrap_or(Look::Field);
    let (moment, outline) = (Moment::default(), Outline::Rect(area));
    let mut thing = Thing::new(level, &moment, &outline, kind.role, &kind.parts);
    if let Some(sprite) = sprites::of(level, Some(kind), Some(look)) {
        return Actor::upright(thing).draw(list, sprite);
    }
    // However small the picture, it has to say what the kind is.
    thing.unit = thing.unit.max(0.4 / list.viewport().zoom());
    stand_ins::draw(list, look, &thing);
}

/// The resting picture of a kind, unless it has no sprite or one that repeats to fill it.
pub(crate) fn lone_frame(level: &Level, kind: &Kind) -> Option<Tile> {
    let look = Look::of(kind.role, Some(kind), &kind.parts);
    let sprite = sprites::of(level, Some(kind), look).filter(|it| !it.repeats())?;
    sprite.resting_tile()
}
