//! Nudging, aligning, distributing and stacking the selection.

use std::collections::BTreeSet;

use egui::Key;
use jumpline_level::document::{DrawOrder, LayerKey, LayerKind, ObjectKey};
use jumpline_level::edit::{LayerFields, MapEdit, ObjectFields, Stacking};
use jumpline_level::level::{Bounds, Level, ResolvedObject};

use super::counted;
use crate::Point;
use crate::geometry::{difference, rounded, size_of};
use crate::ids::ActionId;
use crate::object_edits::paths::{path_of, with_own_paths};
use crate::workspace::Workspace;

pub(super) fn moving(key: ObjectKey, offset: Point) -> MapEdit {
    let [dx, dy] = rounded(offset);
    MapEdit::MoveObject {
        object: key.into(),
        dx,
        dy,
    }
}

/// Moves the selection by a pixel, or by a tile. All the repeats of `key` are one step.
pub(super) fn nudge(workspace: &mut Workspace, key: Key, direction: Point, by_tile: bool) {
    let Some(tab) = workspace.tab() else { return };
    let step = if by_tile {
        tab.level().tile_size()
    } else {
        [1.0; 2]
    };
    let offset = [0, 1].map(|axis| direction[axis] * step[axis]);
    let edits = with_own_paths(tab)
        .into_iter()
        .map(|key| moving(key, offset));
    workspace.repeat(key, &counted("Nudge", workspace), workspace.on_map(edits));
}

/// Lines the selection up along an axis: at its start (`share` 0), middle (0.5) or end (1).
pub(super) fn align(workspace: &mut Workspace, axis: usize, share: f64) {
    let Some(tab) = workspace.tab() else { return };
    let Some(all) = tab.selection_bounds() else {
        return;
    };
    let line = |bounds: Bounds| bounds.min[axis] + size_of(bounds)[axis] * share;
    let shifts = tab
        .selected()
        .map(|object| (object.key, line(all) - line(object.bounds)))
        .collect();
    shift(workspace, "Align", axis, shifts);
}

/// Makes the gaps between the selected objects equal along an axis. The outermost stay put.
pub(super) fn distribute(workspace: &mut Workspace, axis: usize) {
    let Some(tab) = workspace.tab() else { return };
    let mut objects: Vec<_> = tab.selected().collect();
    objects.sort_by(|a, b| a.bounds.center()[axis].total_cmp(&b.bounds.center()[axis]));
    let [first, .., last] = objects[..] else {
        return;
    };
    let length = |object: &ResolvedObject| size_of(object.bounds)[axis];
    let free = last.bounds.max[axis]
        - first.bounds.min[axis]
        - objects.iter().copied().map(length).sum::<f64>();
    let gap = free / (objects.len() - 1) as f64;
    let mut next = first.bounds.min[axis];
    let place = |object: &&ResolvedObject| {
        let shift = next - object.bounds.min[axis];
        next += length(object) + gap;
        (object.key, shift)
    };
    let shifts = objects.iter().map(place).collect();
    shift(workspace, "Distribute", axis, shifts);
}

/// Moves each object by its own distance, and with it the path that only the selection follows.
fn shift(workspace: &mut Workspace, verb: &str, axis: usize, mut shifts: Vec<(ObjectKey, f64)>) {
    let Some(tab) = workspace.tab() else { return };
    let level = tab.level();
    let mut paths = with_own_paths(tab);
    paths.retain(|&key| !tab.selection.contains(key));
    let carried: Vec<_> = (shifts.iter())
        .filter_map(|&(key, by)| {
            let path = path_of(level, level.object(key)?)?.key;
            Some((paths.remove(paths.binary_search(&path).ok()?), by))
        })
        .collect();
    shifts.extend(carried);
    let edits = shifts
        .into_iter()
        .map(|(key, by)| moving(key, if axis == 0 { [by, 0.0] } else { [0.0, by] }));
    workspace.edit_map(&counted(verb, workspace), edits);
}

/// Stands each selected tile object upright at its tile's size, with its feet where they were.
pub(super) fn reset_pictures(workspace: &mut Workspace) {
    let Some(tab) = workspace.tab() else { return };
    let pictures = tab
        .selected()
        .filter_map(|it| Some((it.key, it.tile.as_ref()?.size(), it.feet())));
    let (pictures, label) = (Vec::from_iter(pictures), ActionId::RESET_PICTURE.label);
    let resets = pictures
        .iter()
        .map(|&(key, [width, height], _)| MapEdit::SetObject {
            object: key.into(),
            fields: ObjectFields {
                width: Some(width),
                height: Some(height),
                rotation: Some(0.0),
                ..ObjectFields::default()
            },
        });
    workspace.commit();
    workspace.extend_map(label, resets);
    let moves = pictures.iter().filter_map(|&(key, _, feet)| {
        Some(moving(
            key,
            difference(feet, workspace.level()?.object(key)?.feet()),
        ))
    });
    workspace.extend_map(label, Vec::from_iter(moves));
    workspace.commit();
}

/// Changes the stacking order, keeping the order of the selected objects among themselves.
pub(super) fn restack(workspace: &mut Workspace, to: Stacking) {
    let Some(tab) = workspace.tab() else { return };
    let map = tab.level().map();
    let mut objects: Vec<_> = tab
        .selection
        .iter()
        .filter_map(|key| map.object(key))
        .collect();
    objects.sort_by_key(|object| object.rank);
    if matches!(to, Stacking::Back | Stacking::Forward) {
        objects.reverse();
    }
    let mut edits = ordering_by_index(tab.level(), objects.iter().map(|object| object.layer));
    edits.extend(objects.iter().map(|object| MapEdit::RestackObject {
        object: object.key.into(),
        to,
    }));
    workspace.edit_map(&counted("Restack", workspace), edits);
}

/// Tiled draws a layer's objects from the top of the map down unless told otherwise, and a new
/// stacking order would then not show.
fn ordering_by_index(level: &Level, layers: impl Iterator<Item = LayerKey>) -> Vec<MapEdit> {
    let is_top_down = |key: &LayerKey| {
        let kind = level.map().layer(*key).map(|layer| &layer.kind);
        matches!(kind, Some(LayerKind::Objects(layer)) if layer.draw_order == DrawOrder::TopDown)
    };
    let by_index = |key: LayerKey| MapEdit::SetLayer {
        layer: key.into(),
        fields: LayerFields {
            draw_order: Some(DrawOrder::Index),
            ..LayerFields::default()
        },
    };
    layers
        .collect::<BTreeSet<_>>()
        .into_iter()
        .filter(is_top_down)
        .map(by_index)
        .collect()
}
