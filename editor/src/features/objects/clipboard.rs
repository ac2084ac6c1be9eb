//! Copying, pasting and duplicating. Objects travel as TMX text, so they can cross between editors.

use std::collections::BTreeMap;

use egui::Modifiers;
use jumpline_level::edit::MapEdit;
use jumpline_level::level::{Bounds, Level, Role};

use super::counted;
use crate::Point;
use crate::geometry::difference;
use crate::ids::ToolId;
use crate::object_edits::paths::{path_of, selected_paths, with_paths};
use crate::object_edits::{ObjectLayer, landed, preview_additions, target_layer};
use crate::workspace::{Selection, Tab, Workspace};

/// The selection and its paths as text, unless nothing is selected.
pub(super) fn copied(tab: &Tab) -> Option<String> {
    (!tab.selection.is_empty()).then(|| tab.level().map().copy_objects(&with_paths(tab)))
}

pub(super) fn copy(workspace: &Workspace) {
    if let Some(text) = workspace.tab().and_then(copied) {
        workspace.ctx().copy_text(text);
    }
}

/// Pastes at the pointer, or else in the middle of the view. Gives false if `text` holds no objects.
pub(super) fn paste(workspace: &mut Workspace, text: &str) -> bool {
    let holds_objects = text.trim_start().starts_with('<') && text.contains("<object");
    if let Some(tab) = workspace.tab().filter(|_| holds_objects) {
        let at = workspace.pointer().unwrap_or(tab.camera.center);
        let target = target_layer(workspace);
        workspace.commit();
        preview_pasted(
            workspace,
            "Paste objects",
            &target,
            text,
            at,
            Modifiers::NONE,
        );
        keep_doors_linked(workspace);
        workspace.commit();
        workspace.choose_tool(ToolId::SELECT);
    }
    holds_objects
}

/// A door that was cut from another room of a world takes its links along.
fn keep_doors_linked(workspace: &mut Workspace) {
    let edits = workspace
        .tab()
        .filter(|_| workspace.in_gesture())
        .and_then(|tab| {
            let pasted = Vec::from_iter(tab.selection.iter());
            Some(tab.world()?.relinking(tab.room_id(), &pasted))
        });
    if let Some(edits) = edits.filter(|edits| !edits.is_empty()) {
        workspace.extend("Paste objects", edits);
    }
}

/// Previews copied objects with their middle near `at`, as far from the grid as they were.
pub(super) fn preview_pasted(
    workspace: &mut Workspace,
    label: &str,
    target: &ObjectLayer,
    tmx: &str,
    at: Point,
    modifiers: Modifiers,
) {
    // Their size is known only once their tiles and templates are resolved, so paste them twice.
    let Some(trial) = workspace.preview_map(label, target.pasting(tmx, [0.0; 2])) else {
        return;
    };
    let boxes = trial
        .objects
        .iter()
        .filter_map(|&key| landed(workspace, key));
    let bounds = boxes.reduce(Bounds::union);
    let offset = workspace.snap(
        difference(at, bounds.map_or(at, |bounds| bounds.center())),
        modifiers,
    );
    preview_additions(workspace, label, target.pasting(tmx, offset));
}

/// The copies that Duplicate last made, and where their originals are.
pub(super) struct LastDuplicate {
    copies: Selection,
    original: Point,
}

/// Copies the selection to its side, a tile clear of it. Duplicating those copies again repeats
/// however far they have since been moved from their originals, which lays even rows and stairs.
pub(super) fn duplicate(
    workspace: &mut Workspace,
    last: Option<LastDuplicate>,
) -> Option<LastDuplicate> {
    let tab = workspace.tab()?;
    let (level, bounds) = (tab.level(), tab.selection_bounds()?);
    let corner = bounds.min;
    let repeated = last
        .filter(|last| last.copies == tab.selection)
        .map(|last| difference(corner, last.original));
    let [dx, dy] = repeated
        .filter(|&offset| offset != [0.0; 2])
        .unwrap_or_else(|| [step_aside(level, bounds), 0.0]);

    // Each copy stays on its original's layer, and takes its path along.
    let mut by_layer = BTreeMap::<_, Vec<_>>::new();
    let carried = selected_paths(tab);
    for object in tab
        .selected()
        .filter(|object| !carried.contains(&object.key))
    {
        let path = path_of(level, object).filter(|path| path.role == Role::Path);
        by_layer
            .entry(object.layer)
            .or_default()
            .extend([object.key].into_iter().chain(path.map(|path| path.key)));
    }
    let had_paths = tab.selected().any(|object| object.role == Role::Path);
    let edits: Vec<_> = (by_layer.into_iter())
        .map(|(layer, mut keys)| {
            keys.sort();
            keys.dedup();
            MapEdit::PasteObjects {
                layer: Some(layer.into()),
                tmx: level.map().copy_objects(&keys),
                dx,
                dy,
            }
        })
        .collect();

    let mut copies = workspace
        .edit_map(&counted("Duplicate", workspace), edits)?
        .objects;
    let level = workspace.level()?;
    copies.retain(|&key| {
        had_paths
            || level
                .object(key)
                .is_some_and(|copy| copy.role != Role::Path)
    });
    workspace.select(copies);
    Some(LastDuplicate {
        copies: workspace.tab()?.selection.clone(),
        original: corner,
    })
}

/// The whole tiles that take a box clear of itself: to the right, unless only the left has room.
fn step_aside(level: &Level, bounds: Bounds) -> f64 {
    let (tile, map) = (level.tile_size()[0], level.bounds());
    let step = ((bounds.width() / tile).ceil() + 1.0) * tile;
    let only_fits_left = bounds.max[0] + step > map.max[0] && bounds.min[0] - step >= map.min[0];
    if only_fits_left { -step } else { step }
}
