//! The tile tools, with Tiled's keys.

mod commands;
mod eraser;
mod fill;
mod options;
mod paint;
mod pick;
mod place;
mod select;
mod stroke;
mod terrain;

use egui::{Key, Modifiers, StrokeKind};
use jumpline_level::document::{CellRect, Gid};
use jumpline_level::level::{Level, Mode, Tile};

use super::chosen_tool::{is_chosen, uses_stamp};
use super::stamp::Turn;
use super::terrain::{Draft, Surface};
use super::{TileKit, TileLayer, Tiles, cells};
use crate::canvas::Canvas;
use crate::ids::{ActionId, PanelId, ToolId};
use crate::object_edits::Transform;
use crate::registry::{Action, Menu, Registrar};
use crate::tool::{ToolGroup, ToolInfo};
use crate::workspace::Workspace;
use crate::{Point, theme};
use paint::{Figure, Paint};

const TURNS: [(ActionId, Modifiers, Key, Turn); 4] = [
    (
        ActionId::FLIP_HORIZONTALLY,
        Modifiers::NONE,
        Key::X,
        Turn::FlipX,
    ),
    (
        ActionId::FLIP_VERTICALLY,
        Modifiers::NONE,
        Key::Y,
        Turn::FlipY,
    ),
    (
        ActionId::ROTATE_LEFT,
        Modifiers::SHIFT,
        Key::Z,
        Turn::Anticlockwise,
    ),
    (
        ActionId::ROTATE_RIGHT,
        Modifiers::NONE,
        Key::Z,
        Turn::Clockwise,
    ),
];

/// A blob level seldom has tiles. It gets the tools once it has a tile layer, or a tile is chosen.
fn are_wanted(workspace: &Workspace) -> bool {
    let has_use = |level: &Level| {
        level.mode() == Mode::Platformer || level.layers().iter().any(|it| it.tiles().is_some())
    };
    let chosen_in_panel = [ToolId::STAMP, ToolId::TERRAIN, ToolId::PLACE_TILES];
    workspace.level().is_none_or(has_use) || chosen_in_panel.contains(&workspace.tool())
}

pub(super) fn register(registry: &mut Registrar<'_, Tiles>) {
    let info = |id, key| ToolInfo {
        id,
        key: Some((Modifiers::NONE, key)),
        group: ToolGroup::Tiles,
        available: are_wanted,
    };
    registry.tool(info(ToolId::STAMP, Key::B), Paint::new(Figure::Freehand));
    registry.tool(
        info(ToolId::TERRAIN, Key::T),
        terrain::TerrainBrush::default(),
    );
    registry.tool(info(ToolId::TILE_LINE, Key::L), Paint::new(Figure::Line));
    registry.tool(
        info(ToolId::TILE_RECTANGLE, Key::U),
        Paint::new(Figure::Rectangle),
    );
    let shifted = |id, key| ToolInfo {
        key: Some((Modifiers::SHIFT, key)),
        ..info(id, key)
    };
    registry.tool(
        shifted(ToolId::TILE_ELLIPSE, Key::U),
        Paint::new(Figure::Ellipse),
    );
    registry.tool(info(ToolId::FILL, Key::F), Paint::new(Figure::Fill));
    registry.tool(info(ToolId::ERASER, Key::E), eraser::Eraser::default());
    registry.tool(
        info(ToolId::SELECT_TILES, Key::M),
        select::SelectTiles::default(),
    );
    registry.tool(info(ToolId::PICK_TILES, Key::K), pick::PickTiles::default());
    registry.tool(
        shifted(ToolId::PLACE_TILES, Key::I),
        place::PlaceTiles::default(),
    );
    options::register(registry);
    let copy = |tiles: &mut Tiles, workspace: &mut Workspace| {
        select::copy_section(tiles.kit_mut(workspace), workspace)
    };
    registry.action(
        Action::new(ActionId::COPY_SECTION, copy)
            .menu(Menu::Edit, 21)
            .shortcut(Modifiers::COMMAND | Modifiers::SHIFT, Key::C)
            .enabled(|_, workspace| TileLayer::find(&TileKit::default(), workspace).is_some()),
    );
    for (rank, (id, modifiers, key, turn)) in (20..).zip(TURNS) {
        let run = move |tiles: &mut Tiles, workspace: &mut Workspace| {
            let kit = tiles.kit_mut(workspace);
            if !is_chosen(workspace) {
                transform_of(turn).apply(workspace, id.label);
            } else if workspace.tool() == ToolId::SELECT_TILES {
                select::turn(kit, workspace, turn);
            } else {
                kit.stamp = kit.stamp.turned(turn);
            }
        };
        let action = Action::new(id, run)
            .menu(Menu::Tile, rank)
            .shortcut(modifiers, key);
        registry.action(action.enabled(can_turn));
    }
}

fn transform_of(turn: Turn) -> Transform {
    match turn {
        Turn::FlipX => Transform::Flip(0),
        Turn::FlipY => Transform::Flip(1),
        Turn::Clockwise => Transform::Turn(90.0),
        Turn::Anticlockwise => Transform::Turn(-90.0),
    }
}

fn can_turn(tiles: &Tiles, workspace: &Workspace) -> bool {
    if !is_chosen(workspace) {
        return workspace.has_selection();
    }
    tiles.kit(workspace).is_some_and(|kit| {
        if workspace.tool() == ToolId::SELECT_TILES {
            kit.region.is_some()
        } else {
            uses_stamp(workspace) && !kit.stamp.is_empty() && !kit.paints_terrain(workspace)
        }
    })
}

/// Makes `work` on about this many cells the whole effect of the open gesture.
fn preview(
    workspace: &mut Workspace,
    label: &str,
    surface: Surface,
    cell_count: u64,
    work: impl Fn(&Surface, &mut Draft<'_>) + Send + Sync + 'static,
) {
    workspace.preview_cells(label, cell_count, move || {
        surface.edits(|draft| work(&surface, draft))
    });
}

/// Points the designer at the palette, for a tool that has nothing to paint with.
pub(super) fn ask_for(what: &str, workspace: &mut Workspace) {
    workspace.layout.reveal(PanelId::TILESETS);
    workspace
        .notices
        .info(format!("Choose {what} in the Tilesets panel first"));
}

/// The index of the level's tileset that has `tile`.
fn tileset_of(level: &Level, tile: &Tile) -> Option<usize> {
    let mut slots = level.tilesets().iter();
    slots.position(|slot| slot.tileset.is_same(tile.tileset()))
}

/// The kit, and what a tool would paint on now.
fn aim<'a>(tiles: &'a Tiles, workspace: &Workspace) -> Option<(&'a TileKit, Surface)> {
    let kit = tiles.kit(workspace)?;
    Some((
        kit,
        kit.surface(TileLayer::find(kit, workspace)?, workspace)?,
    ))
}

/// The part of `area` that can be painted, and is in view or bears on what is.
fn in_view(area: CellRect, target: &TileLayer, canvas: &Canvas<'_>) -> CellRect {
    let cell = target.bounds(CellRect::new([0, 0], [1, 1]));
    let view = canvas.visible().expanded(cell.width().max(cell.height()));
    cells::common(
        cells::common(area, target.paintable),
        target.between(view.min, view.max),
    )
}

/// A preview that has to visit more cells is left out: its frame is enough.
const MOST_PREVIEWED: u64 = 1 << 14;

/// Shows the tiles that `work` on about this many cells would change.
fn ghost(
    surface: &Surface,
    cell_count: u64,
    canvas: &mut Canvas<'_>,
    work: impl FnOnce(&mut Draft<'_>),
) {
    if cell_count <= MOST_PREVIEWED {
        let tiles = surface.tiles(work).into_iter();
        let tiles = tiles.map(|(cell, gid)| (surface.layer.corner(cell), gid));
        ghost_at(tiles, &surface.level, canvas);
    }
}

/// Shows tiles that are each given with the top left of their cell.
fn ghost_at(tiles: impl Iterator<Item = (Point, Gid)>, level: &Level, canvas: &mut Canvas<'_>) {
    let viewport = canvas.viewport();
    (canvas.view).paint_tiles(canvas.painter, canvas.rect, viewport, level, tiles, 0.75);
}

/// Outlines some cells: in red, if none of them is on the layer.
fn frame(area: CellRect, target: &TileLayer, canvas: &Canvas<'_>) {
    let is_outside = cells::common(area, target.extent).cell_count() == 0;
    let color = if is_outside {
        theme::DANGER
    } else {
        theme::ACCENT
    };
    let rect = canvas.screen_rect(target.bounds(area));
    canvas
        .painter
        .rect_stroke(rect, 0, (1.5, color), StrokeKind::Outside);
}

/// Outlines the cells of a drag, and says how many they are.
fn measure(area: CellRect, target: &TileLayer, canvas: &Canvas<'_>) {
    frame(area, target, canvas);
    let below = canvas.screen_rect(target.bounds(area)).center_bottom() + egui::vec2(0.0, 16.0);
    canvas.tag(below, format!("{} × {}", area.width, area.height));
}

/// Outlines the cell under the pointer.
fn frame_pointer(target: &TileLayer, canvas: &Canvas<'_>) {
    if let Some(pointer) = canvas.pointer {
        frame(target.between(pointer, pointer), target, canvas);
    }
}
