//! Blobs as objects of a map, and the edits that change them.

use jumpline_level::document::{ObjectKey, Shape};
use jumpline_level::edit::{MapEdit, ObjectFields};
use jumpline_level::level::{Bounds, Level, ResolvedObject, Role};
use jumpline_level::vocabulary::{Definition, PLAYER, VX, VY};

use crate::Point;
use crate::geometry::distance;
use crate::object_edits::NewObject;
use crate::workspace::{Tab, Workspace};

static VELOCITY: [&Definition; 2] = [&VX, &VY];

/// To a tenth, which keeps the file tidy.
fn tidy(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

pub(super) fn center(blob: &ResolvedObject) -> Point {
    let [first, _, opposite, _] = blob.corners();
    [0, 1].map(|axis| (first[axis] + opposite[axis]) / 2.0)
}

/// Of the circle with its area.
pub(super) fn radius(blob: &ResolvedObject) -> f64 {
    (blob.size[0] * blob.size[1]).sqrt() / 2.0
}

pub(super) fn velocity(blob: &ResolvedObject) -> [f64; 2] {
    VELOCITY.map(|part| blob.number(part.name).unwrap_or(0.0))
}

pub(super) fn is_player(blob: &ResolvedObject) -> bool {
    PLAYER.bool(&blob.properties) == Some(true)
}

pub(super) fn selected(workspace: &Workspace) -> impl Iterator<Item = &ResolvedObject> {
    workspace
        .tab()
        .into_iter()
        .flat_map(Tab::selected)
        .filter(|object| object.role == Role::Blob)
}

/// Whether its layer is neither hidden nor locked.
pub(super) fn is_in_reach(level: &Level, blob: &ResolvedObject) -> bool {
    (level.layer(blob.layer)).is_some_and(|layer| layer.visible && !layer.locked)
}

/// The smallest blob within `reach` of `point` that is not hidden or locked.
pub(super) fn under(level: &Level, point: Point, reach: f64) -> Option<&ResolvedObject> {
    let is_hit = |object: &&ResolvedObject| {
        object.role == Role::Blob
            && distance(center(object), point) <= radius(object) + reach
            && is_in_reach(level, object)
    };
    let near = level.objects_in(Bounds::between(point, point).expanded(reach));
    near.into_iter()
        .filter(is_hit)
        .min_by(|a, b| radius(a).total_cmp(&radius(b)))
}

pub(super) fn new_blob(center: Point, radius: f64, velocity: [f64; 2]) -> NewObject {
    let center = center.map(tidy);
    let bounds = Bounds::between(center, center).expanded(tidy(radius));
    let blob = NewObject::filling("blob", bounds).shaped(Shape::Ellipse);
    let moving = VELOCITY
        .into_iter()
        .zip(velocity.map(tidy))
        .filter(|(_, speed)| *speed != 0.0);
    moving.fold(blob, |blob, (part, speed)| blob.with(part.with(speed)))
}

/// Makes `blob` a circle of this radius about the same centre.
pub(super) fn resizing(blob: &ResolvedObject, level: &Level, radius: f64) -> MapEdit {
    let (center, radius) = (center(blob), tidy(radius));
    let offset = level
        .layer(blob.layer)
        .map_or([0.0; 2], |layer| layer.offset);
    // An object hangs from its top left corner, or a tile object from another point of its box.
    let own_box = blob.local_box();
    let [x, y] = [0, 1].map(|axis| {
        let anchor = if blob.size[axis] > 0.0 {
            -own_box.min[axis] / blob.size[axis]
        } else {
            0.0
        };
        Some(tidy(
            center[axis] + (2.0 * anchor - 1.0) * radius - offset[axis],
        ))
    });
    let size = Some(2.0 * radius);
    let fields = ObjectFields {
        x,
        y,
        width: size,
        height: size,
        rotation: Some(0.0),
        ..ObjectFields::default()
    };
    MapEdit::SetObject {
        object: blob.key.into(),
        fields,
    }
}

/// Sets one part of a velocity. A part that is zero is left out of the file, unless it overrules a template.
pub(super) fn steering(blob: &ResolvedObject, level: &Level, axis: usize, speed: f64) -> MapEdit {
    let speed = Some(tidy(speed)).filter(|speed| *speed != 0.0 || inherits(blob, level));
    MapEdit::property(blob.key, VELOCITY[axis], speed)
}

fn inherits(blob: &ResolvedObject, level: &Level) -> bool {
    blob.tile.is_some()
        || level
            .map()
            .object(blob.key)
            .is_some_and(|object| object.template.is_some())
}

/// Makes `chosen` the only player, or with `None` leaves the level without one.
pub(super) fn choose_player(workspace: &mut Workspace, chosen: Option<ObjectKey>) {
    let Some(level) = workspace.level() else {
        return;
    };
    let changing = level
        .objects_with(Role::Blob)
        .filter(|blob| is_player(blob) != (Some(blob.key) == chosen));
    let edit = |blob: &ResolvedObject| {
        let value = Some(!is_player(blob)).filter(|is_now| *is_now || inherits(blob, level));
        MapEdit::property(blob.key, &PLAYER, value)
    };
    let edits: Vec<_> = changing.map(edit).collect();
    workspace.edit_map("Choose player", edits);
}

pub(super) fn make_selected_player(workspace: &mut Workspace) {
    let chosen = selected(workspace).next().map(|blob| blob.key);
    choose_player(workspace, chosen);
}

pub(super) fn select(workspace: &mut Workspace, key: ObjectKey) {
    if let Some(tab) = workspace.tab_mut() {
        tab.selection.set([key]);
    }
}
