//! Finding the objects under the pointer.

use jumpline_level::document::ObjectKey;
use jumpline_level::level::{Bounds, Level, Outline, ResolvedObject, Role};

use super::markers::marker_box;
use crate::Point;
use crate::workspace::{Tab, Workspace};

/// How near, in points on the screen, the pointer must be to a line or a handle.
pub(super) const REACH: f64 = 6.0;

/// Whether the object's layer lets it be selected.
pub(super) fn is_reachable(level: &Level, object: &ResolvedObject) -> bool {
    level
        .layer(object.layer)
        .is_some_and(|layer| layer.visible && !layer.locked)
}

/// The objects at a point, the likeliest to be meant first.
pub(super) fn objects_at(tab: &Tab, point: Point, zoom: f64) -> Vec<ObjectKey> {
    let level = tab.level();
    let reach = REACH / zoom;
    // A marker stands above its point, so that point may be some way from the pointer.
    let around = Bounds {
        min: point,
        max: point,
    }
    .expanded(reach + 4.0 * level.tile_size()[1]);
    let mut hits: Vec<_> = level
        .objects_in(around)
        .into_iter()
        .rev()
        .filter(|object| is_reachable(level, object))
        .filter_map(|object| Some((aim(tab, object, point, reach)?, object.key)))
        .collect();
    hits.sort_by_key(|&(aim, _)| aim);
    hits.into_iter().map(|(_, key)| key).collect()
}

/// How surely a click means an object.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Aim {
    On,
    Near,
    /// Within a bare region, such as a camera zone, which would otherwise hide all that it covers.
    InRegion,
}

fn aim(tab: &Tab, object: &ResolvedObject, point: Point, reach: f64) -> Option<Aim> {
    let on = match object.outline {
        Outline::Point(_) => marker_box(tab, object).contains(point),
        Outline::Polyline(_) => object.outline.contains(point, reach / 2.0),
        _ => object.outline.contains(point, 0.0),
    };
    if on {
        let is_bare = object.role == Role::None && object.gid.is_none();
        Some(if is_bare { Aim::InRegion } else { Aim::On })
    } else {
        object.outline.contains(point, reach).then_some(Aim::Near)
    }
}

/// The objects that a box touches.
pub(super) fn objects_in(level: &Level, area: Bounds) -> impl Iterator<Item = ObjectKey> {
    let touched = level.objects_in(area).into_iter();
    touched
        .filter(move |object| is_reachable(level, object))
        .map(|object| object.key)
}

/// A right click acts on the selection if it is on it, and otherwise on what is under it.
pub(crate) fn select_for_menu(workspace: &mut Workspace, point: Point, zoom: f64) {
    if let Some(tab) = workspace.tab_mut() {
        let under = objects_at(tab, point, zoom);
        if !under.iter().any(|&key| tab.selection.contains(key)) {
            tab.selection.set(under.first().copied());
        }
    }
}
