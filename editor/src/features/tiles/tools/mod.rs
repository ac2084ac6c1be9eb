//! The tile tools, with Tiled's keys.

mod eraser;
mod fill;
mod paint;
mod pick;
mod place;
mod select;
mod terrain;

use egui::{Key, Modifiers, StrokeKind, Ui};
use jumpline_level::document::{CellRect, Gid};
use jumpline_level::level::{Level, Tile};

use super::cells::{self, Cell};
use super::stamp::Turn;
use super::{TileKit, TileLayer, Tiles};
use crate::Point;
use crate::canvas::Canvas;
use crate::ids::{ActionId, PanelId, ToolId};
use crate::object_edits::Transform;
use crate::registry::{Action, Menu, Registrar};
use crate::theme;
use crate::tool::{ToolGroup, ToolInfo};
use crate::widgets::action_button;
use crate::workspace::Workspace;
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

pub(super) fn register(registry: &mut Registrar<'_, Tiles>) {
    let info = |id, key| ToolInfo {
        id,
        key: Some((Modifiers::NONE, key)),
        group: ToolGroup::Tiles,
        available: |_| true,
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
    registry.tool(info(ToolId::FILL, Key::F), Paint::new(Figure::Fill));
    registry.tool(info(ToolId::ERASER, Key::E), eraser::Eraser::default());
    registry.tool(
        info(ToolId::SELECT_TILES, Key::M),
        select::SelectTiles::default(),
    );
    registry.tool(info(ToolId::PICK_TILES, Key::K), pick::PickTiles::default());
    let place = ToolInfo {
        key: Some((Modifiers::SHIFT, Key::I)),
        ..info(ToolId::PLACE_TILES, Key::I)
    };
    registry.tool(place, place::PlaceTiles::default());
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
            uses_stamp(workspace) && !kit.stamp.is_empty()
        }
    })
}

/// Whether the current tool is a tile tool.
pub(super) fn is_chosen(workspace: &Workspace) -> bool {
    let others = [
        ToolId::TERRAIN,
        ToolId::ERASER,
        ToolId::SELECT_TILES,
        ToolId::PICK_TILES,
    ];
    uses_stamp(workspace) || others.contains(&workspace.tool())
}

/// Whether the current tool paints with the stamp.
pub(super) fn uses_stamp(workspace: &Workspace) -> bool {
    let tools = [
        ToolId::STAMP,
        ToolId::TILE_LINE,
        ToolId::TILE_RECTANGLE,
        ToolId::FILL,
        ToolId::PLACE_TILES,
    ];
    tools.contains(&workspace.tool())
}

fn turn_buttons(workspace: &mut Workspace, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 2.0;
    for (id, ..) in TURNS {
        action_button(ui, workspace, id);
    }
}

/// Points the designer at the palette, for a tool that has nothing to paint with.
fn ask_for(what: &str, workspace: &mut Workspace) {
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

/// The kit and the layer that a tool's overlay is about.
fn aim<'a>(tiles: &'a Tiles, workspace: &Workspace) -> Option<(&'a TileKit, TileLayer)> {
    let kit = tiles.kit(workspace)?;
    Some((kit, TileLayer::find(kit, workspace)?))
}

/// The part of `area` that is in view and can be painted.
fn in_view(area: CellRect, target: &TileLayer, canvas: &Canvas<'_>) -> CellRect {
    let view = canvas.visible();
    cells::common(
        cells::common(area, target.paintable),
        target.between(view.min, view.max),
    )
}

/// A preview that has to visit more cells is left out: its frame is enough.
const MOST_PREVIEWED: u64 = 1 << 18;

/// Shows the tiles that a click would put down.
fn ghost(
    tiles: impl IntoIterator<Item = (Cell, Gid)>,
    target: &TileLayer,
    level: Option<&Level>,
    canvas: &mut Canvas<'_>,
) {
    let tiles = tiles
        .into_iter()
        .filter(|(cell, _)| target.paintable.contains(*cell));
    ghost_at(
        tiles.map(|(cell, gid)| (target.corner(cell), gid)),
        level,
        canvas,
    );
}

/// [`ghost`] for tiles that are each given with the top left of their cell.
fn ghost_at(
    tiles: impl Iterator<Item = (Point, Gid)>,
    level: Option<&Level>,
    canvas: &mut Canvas<'_>,
) {
    /// Beyond this the tiles are too small to see, and the frame around them is enough.
    const MOST: usize = 20_000;
    let tiles: Vec<_> = tiles.take(MOST).collect();
    if let Some(level) = level.filter(|_| tiles.len() < MOST) {
        let viewport = canvas.viewport();
        canvas
            .view
            .paint_tiles(canvas.painter, canvas.rect, viewport, level, tiles, 0.75);
    }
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
