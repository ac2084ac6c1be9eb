//! Finding the objects under the pointer.

use jumpline_level::document::ObjectKey;
use jumpline_level::level::{Bounds, Level, Outline, ResolvedObject, Role};

use super::markers::marker_box;
use crate::Point;
use crate::geometry::difference;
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
    let mut hits: Vec<_> = shown_in(tab, around)
        .rev()
        .filter_map(|object| Some((aim(tab, object, point, reach)?, object.key)))
        .collect();
    hits.sort_by_key(|&(aim, _)| aim);
    hits.into_iter().map(|(_, key)| key).collect()
}

/// The selectable objects that the canvas shows in a box, from the back to the front.
fn shown_in(tab: &Tab, area: Bounds) -> impl DoubleEndedIterator<Item = &ResolvedObject> {
    (tab.objects_shown_in(area).into_iter()).filter(|object| is_reachable(tab.level(), object))
}

/// An object's box where the canvas shows it, which for a mover depends on the tick.
fn shown_bounds(tab: &Tab, object: &ResolvedObject) -> Bounds {
    object.bounds.translated(tab.displacement(object.key))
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
    let point = difference(point, tab.displacement(object.key));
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
pub(super) fn objects_in(tab: &Tab, area: Bounds) -> Vec<ObjectKey> {
    shown_in(tab, area).map(|object| object.key).collect()
}

/// Of a pile of objects, the one below the selected one, or else the top one.
pub(super) fn next_below(tab: &Tab, pile: &[ObjectKey]) -> Option<ObjectKey> {
    let selected = pile.iter().position(|&key| tab.selection.contains(key));
    let below = selected.and_then(|index| pile.get(index + 1));
    below.or(pile.first()).copied()
}

/// Does what Alt+click does, which many window managers keep for themselves. From a menu, it
/// looks under the middle of the selection.
pub(super) fn select_below(workspace: &mut Workspace) {
    let pointer = workspace.pointer();
    let Some(tab) = workspace.tab_mut() else {
        return;
    };
    let selected = tab.selected().next();
    let middle = selected.map(|object| shown_bounds(tab, object).center());
    if let Some(point) = pointer.or(middle)
        && let Some(below) = next_below(tab, &objects_at(tab, point, tab.camera.zoom))
    {
        tab.select_objects([below]);
    }
}

/// A right click acts on the selection if it is on it, and otherwise on what is under it.
pub(crate) fn select_for_menu(workspace: &mut Workspace, point: Point, zoom: f64) {
    if let Some(tab) = workspace.tab_mut() {
        let under = objects_at(tab, point, zoom);
        if !under.iter().any(|&key| tab.selection.contains(key)) {
            tab.select_objects(under.first().copied());
        }
    }
}
