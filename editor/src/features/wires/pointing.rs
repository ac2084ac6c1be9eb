//! Which object the pointer means.

use jumpline_level::document::ObjectKey;
use jumpline_level::level::{Bounds, Level, Outline, ResolvedObject};
use jumpline_level::world::RoomId;

use crate::Point;
use crate::geometry::difference;
use crate::workspace::Tab;

/// How near, in points on the screen, the pointer must be to a wire or a small object.
pub(super) const REACH: f64 = 6.0;

/// As [`object_at`], in whichever room the point is.
pub(super) fn pointed_object(tab: &Tab, at: Point, zoom: f64) -> Option<(RoomId, &ResolvedObject)> {
    let Some(room) = tab.neighbour_at(at, 0.0) else {
        return Some((tab.room_id(), object_at(tab, at, zoom)?));
    };
    let (level, at) = (room.level.as_ref()?, difference(at, tab.offset_of(room.id)));
    let near = level.objects_in(Bounds::between(at, at).expanded(REACH / zoom));
    Some((room.id, smallest_at(level, near, |_| at, zoom)?))
}

/// The smallest object at a point, so that a zone hides nothing in it.
pub(super) fn object_at(tab: &Tab, at: Point, zoom: f64) -> Option<&ResolvedObject> {
    let near = tab.objects_shown_in(Bounds::between(at, at).expanded(REACH / zoom));
    smallest_at(
        tab.level(),
        near,
        |key| difference(at, tab.displacement(key)),
        zoom,
    )
}

/// `at` gives the point as it is to each object where that is drawn.
pub(super) fn smallest_at<'a>(
    level: &Level,
    near: Vec<&'a ResolvedObject>,
    at: impl Fn(ObjectKey) -> Point,
    zoom: f64,
) -> Option<&'a ResolvedObject> {
    let reach = REACH / zoom;
    let is_visible = |it: &ResolvedObject| level.layer(it.layer).is_some_and(|it| it.visible);
    let is_within = |it: &ResolvedObject, reach| it.outline.contains(at(it.key), reach);
    // A path runs through its mover, which is what is meant.
    let rank = |it: &ResolvedObject| {
        let is_line = matches!(it.outline, Outline::Polyline(_));
        let is_point = matches!(it.outline, Outline::Point(_));
        let area = it.bounds.width() * it.bounds.height();
        (is_line, !is_point && !is_within(it, 0.0), area as u64)
    };
    near.into_iter()
        .filter(|it| is_visible(it) && is_within(it, reach))
        .min_by_key(|it| rank(it))
}
