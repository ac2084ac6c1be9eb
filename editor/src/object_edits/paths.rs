//! The paths that movers follow.

use std::collections::BTreeSet;

use jumpline_level::document::{ObjectKey, Shape, Value};
use jumpline_level::edit::MapEdit;
use jumpline_level::level::{Level, ResolvedObject, Role};
use jumpline_level::vocabulary::{LOOP, PATH, SPEED};

use super::{NewObject, target_layer};
use crate::Point;
use crate::geometry::sum;
use crate::workspace::{Tab, Workspace};

/// A new mover's speed, in tiles a second.
const FIRST_SPEED: f64 = 2.0;
/// A new path's length, in tiles.
const FIRST_LENGTH: f64 = 4.0;

/// Whether an object of this role follows a path when it has one.
pub(crate) fn can_move(object: &ResolvedObject) -> bool {
    object.role.is_tangible()
}

pub(crate) fn path_of<'a>(level: &'a Level, mover: &ResolvedObject) -> Option<&'a ResolvedObject> {
    level.object_by_id(mover.property(PATH.name)?.as_object()?)
}

/// The paths that the selected objects follow.
pub(crate) fn selected_paths(tab: &Tab) -> BTreeSet<ObjectKey> {
    let paths = tab
        .selected()
        .filter_map(|mover| path_of(tab.level(), mover));
    paths
        .filter(|path| path.role == Role::Path)
        .map(|path| path.key)
        .collect()
}

/// The selection, and every path that it follows: what a copy needs in order to move.
pub(crate) fn with_paths(tab: &Tab) -> Vec<ObjectKey> {
    let mut keys = selected_paths(tab);
    keys.extend(tab.selection.iter());
    keys.into_iter().collect()
}

/// The selection, and the paths that nothing else follows: these move and go with it.
pub(crate) fn with_own_paths(tab: &Tab) -> Vec<ObjectKey> {
    let level = tab.level();
    let mut keys = selected_paths(tab);
    if !keys.is_empty() {
        let others = level
            .objects()
            .filter(|object| !tab.selection.contains(object.key));
        for shared in others.filter_map(|other| path_of(level, other)) {
            keys.remove(&shared.key);
        }
    }
    keys.extend(tab.selection.iter());
    keys.into_iter().collect()
}

/// The edits that add a path through `points`, and set `movers` on it. `id` is the one that the
/// next new object will get.
fn laying(
    workspace: &Workspace,
    id: u32,
    points: &[Point],
    movers: &[&ResolvedObject],
) -> Vec<MapEdit> {
    let path = NewObject::through(Role::Path.name(), &Shape::Polyline(Vec::new()), points);
    let mut edits = target_layer(workspace).adding([path]);
    let speed = workspace.level().map_or(0.0, |level| level.tile_size()[0]) * FIRST_SPEED;
    for mover in movers {
        edits.push(MapEdit::property(mover.key, &PATH, Some(Value::Object(id))));
        if mover.property(SPEED.name).is_none() {
            edits.push(MapEdit::property(mover.key, &SPEED, Some(speed)));
        }
    }
    edits
}

/// Adds a path for the selected movers in place of their own, or for nobody yet if there are none.
pub(crate) fn add_path(workspace: &mut Workspace, points: &[Point]) {
    let Some(tab) = workspace.tab() else { return };
    let movers: Vec<_> = tab.selected().filter(|object| can_move(object)).collect();
    let id = tab.level().map().next_object_id();
    let mut edits = laying(workspace, id, points, &movers);
    edits.extend(removing_own_paths(tab));
    let for_nobody = movers.is_empty();
    if let Some(created) = workspace
        .edit_map("Draw path", edits)
        .filter(|_| for_nobody)
    {
        workspace.select(created.objects);
    }
}

/// Gives each selected object that could move, and does not, a short level path of its own.
pub(crate) fn give_paths(workspace: &mut Workspace) {
    let Some(tab) = workspace.tab() else { return };
    let level = tab.level().clone();
    let still: Vec<_> = tab
        .selected()
        .filter(|object| can_move(object) && path_of(&level, object).is_none())
        .cloned()
        .collect();
    workspace.commit();
    for mover in &still {
        let start = mover.bounds.center();
        let end = sum(start, [FIRST_LENGTH * level.tile_size()[0], 0.0]);
        let id = workspace
            .level()
            .map_or(0, |level| level.map().next_object_id());
        workspace.extend_map("Add path", laying(workspace, id, &[start, end], &[mover]));
    }
    workspace.commit();
}

/// Stops the selected movers, and deletes the paths that only they followed.
pub(crate) fn remove_paths(workspace: &mut Workspace) {
    let Some(tab) = workspace.tab() else { return };
    let movers = tab
        .selected()
        .filter(|object| object.property(PATH.name).is_some());
    let forget = |mover: &ResolvedObject| {
        [&PATH, &SPEED, &LOOP].map(|it| MapEdit::property(mover.key, it, None::<Value>))
    };
    let edits: Vec<_> = movers
        .flat_map(forget)
        .chain(removing_own_paths(tab))
        .collect();
    workspace.edit_map("Remove path", edits);
}

fn removing_own_paths(tab: &Tab) -> impl Iterator<Item = MapEdit> {
    let paths = with_own_paths(tab)
        .into_iter()
        .filter(|&key| !tab.selection.contains(key));
    paths.map(|key| MapEdit::RemoveObject { object: key.into() })
}
