//! Puts the tiles in hand on the map as objects, which need not keep to the grid.

use egui::{Color32, StrokeKind, Ui};
use jumpline_level::document::{CellRect, Gid, ObjectKey};
use jumpline_level::edit::MapEdit;
use jumpline_level::level::Bounds;

use crate::canvas::{Canvas, Pointer};
use crate::features::tiles::{TileKit, Tiles};
use crate::geometry::{difference, rounded, sum};
use crate::object_edits::{NewObject, landed, target_layer};
use crate::tool::Tool;
use crate::workspace::Workspace;
use crate::{Point, theme};

const LABEL: &str = "Place Tile Object";
/// A larger stamp is for painting.
const MOST_TILES: usize = 256;

#[derive(Default)]
pub(super) struct PlaceTiles {
    /// What the press has added, and the corner of the first.
    carried: Option<(Vec<ObjectKey>, Point)>,
}

/// Each tile of the stamp with the box that a click would give it.
fn spots(kit: &TileKit, workspace: &Workspace, pointer: &Pointer) -> Vec<(Gid, Bounds)> {
    let Some(level) = kit
        .level(workspace)
        .filter(|_| kit.stamp.gids().len() <= MOST_TILES)
    else {
        return Vec::new();
    };
    let cells = kit
        .stamp
        .over(CellRect::new([0, 0], kit.stamp.size()), [0, 0]);
    let boxes = Vec::from_iter(cells.filter_map(|([x, y], gid)| {
        let [width, height] = level.tile(gid)?.size();
        let [width, height] = if gid.flip_diagonal() {
            [height, width]
        } else {
            [width, height]
        };
        Some((
            gid,
            Bounds::new(f64::from(x) * width, f64::from(y) * height, width, height),
        ))
    }));
    let Some(all) = boxes
        .iter()
        .map(|(_, bounds)| *bounds)
        .reduce(Bounds::union)
    else {
        return Vec::new();
    };
    // It is held by its middle, and its foot snaps, so that it stands on the ground.
    let foot = [all.min[0], all.max[1]];
    let wanted = sum(pointer.at, difference(foot, all.center()));
    let shift = difference(workspace.snap(wanted, pointer.modifiers), foot);
    boxes
        .into_iter()
        .map(|(gid, it)| (gid, it.translated(shift)))
        .collect()
}

/// An object cannot be flipped along a diagonal as a cell can, so it is turned instead.
fn object_of(gid: Gid, bounds: Bounds) -> NewObject {
    let mut object = NewObject::filling("", bounds);
    let fields = &mut object.fields;
    fields.gid = Some(gid);
    if gid.flip_diagonal() {
        let [x, y] = [gid.flip_y(), !gid.flip_x()].map(u32::from);
        fields.gid = Some(Gid(gid.number() | (x * Gid::FLIP_X) | (y * Gid::FLIP_Y)));
        fields.rotation = Some(90.0);
        std::mem::swap(&mut fields.width, &mut fields.height);
    }
    object
}

fn moving(key: ObjectKey, offset: Point) -> MapEdit {
    let ([dx, dy], object) = (rounded(offset), key.into());
    MapEdit::MoveObject { object, dx, dy }
}

impl Tool<Tiles> for PlaceTiles {
    fn hint(&self, tiles: &Tiles, workspace: &Workspace) -> &'static str {
        match tiles.kit(workspace).is_none_or(|kit| kit.stamp.is_empty()) {
            true => "Choose a tile or a prop in the Tilesets panel",
            false => {
                "Click to place it · Ctrl inverts snapping · X and Y flip · Z rotates · S shows its handles"
            }
        }
    }

    fn press(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, pointer: &Pointer) {
        let kit = tiles.kit_mut(workspace);
        kit.prepare_stamp(workspace);
        if spots(kit, workspace, pointer).is_empty() {
            return super::ask_for(&format!("from 1 to {MOST_TILES} tiles"), workspace);
        }
        kit.join_for_stamp(workspace);
        let spots = spots(kit, workspace, pointer);
        let objects = spots.iter().map(|&(gid, bounds)| object_of(gid, bounds));
        let edits = target_layer(workspace).adding(objects);
        let Some(keys) = workspace.extend_map(LABEL, edits).map(|it| it.objects) else {
            return workspace.cancel();
        };
        // Which point of a tile object its position names depends on its tileset and its turn.
        let moves = keys.iter().zip(&spots).filter_map(|(&key, (_, wanted))| {
            Some(moving(
                key,
                difference(wanted.min, landed(workspace, key)?.min),
            ))
        });
        workspace.extend_map(LABEL, Vec::from_iter(moves));
        workspace.select(keys.iter().copied());
        self.carried = spots.first().map(|(_, first)| (keys, first.min));
    }

    fn drag(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, pointer: &Pointer) {
        let spots = spots(tiles.kit_mut(workspace), workspace, pointer);
        if let Some(((keys, corner), (_, first))) = self.carried.as_mut().zip(spots.first()) {
            let offset = difference(first.min, std::mem::replace(corner, first.min));
            workspace.extend_map(LABEL, keys.iter().map(|&key| moving(key, offset)));
        }
    }

    fn release(&mut self, _tiles: &mut Tiles, _workspace: &mut Workspace, _pointer: &Pointer) {
        self.carried = None;
    }

    fn cancel(&mut self, _tiles: &mut Tiles, _workspace: &mut Workspace) -> bool {
        self.carried.take().is_some()
    }

    fn overlay(&mut self, tiles: &Tiles, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        let kit = tiles.kit(workspace).filter(|_| self.carried.is_none());
        let (Some(kit), Some(pointer)) = (kit, canvas.hovering()) else {
            return;
        };
        let (spots, faint) = (
            spots(kit, workspace, &pointer),
            Color32::from_white_alpha(190),
        );
        for (&(gid, bounds), level) in spots.iter().zip(kit.level(workspace).into_iter().cycle()) {
            let rect = canvas.screen_rect(bounds);
            (canvas.view).paint_tile(canvas.painter, rect, level, gid, faint);
        }
        if let Some(all) = spots
            .iter()
            .map(|(_, bounds)| *bounds)
            .reduce(Bounds::union)
        {
            let (rect, stroke) = (canvas.screen_rect(all), (1.0, theme::ACCENT));
            canvas
                .painter
                .rect_stroke(rect, 0, stroke, StrokeKind::Outside);
        }
    }

    fn options(&mut self, _tiles: &mut Tiles, workspace: &mut Workspace, ui: &mut Ui) {
        super::options::turn_buttons(workspace, ui);
    }
}
