//! The Tile Shapes panel: a board on which collision shapes are drawn over the chosen tiles.

mod changes;
mod gestures;
mod outlines;
mod painting;

use egui::accesskit::Role;
use egui::{
    Button, Checkbox, ComboBox, CursorIcon, Event, Key, Rect, Response, Sense, Ui, WidgetInfo, vec2,
};
use jumpline_level::level::{Tile, TileShape};
use rustc_hash::FxHashMap;

use super::Bench;
use crate::Point;
use crate::camera::Camera;
use crate::features::tiles::Tiles;
use crate::ids::PanelId;
use crate::theme::Icon;
use crate::widgets::{self, icon_button, icon_toggle};
use crate::workspace::{Snap, Workspace};
use changes::Change;
use gestures::{Hand, KEYS, Surface, Tool};
use outlines::Likeness;

/// The room around the tile, for the handles on its edges.
const MARGIN: f32 = 12.0;
/// The room below the board, for the selected shape's controls and a hint.
const FOOTER: f32 = 96.0;
/// How near to a handle, in points, the pointer must be.
const REACH: f64 = 7.0;
/// For the board, the grid is a quarter of the tile.
const SNAPS: [(Snap, &str); 3] = [
    (Snap::Pixels, "Snap to pixels"),
    (Snap::Grid, "Snap to quarters"),
    (Snap::Off, "No snapping"),
];

#[derive(Default)]
pub(in crate::features::tiles) struct Board {
    hand: Hand,
    /// Whether the last press was in this panel, which then has the keys that it can use.
    has_keys: bool,
    /// Those that were pressed since it was last drawn.
    keys: Vec<Key>,
}

impl Board {
    fn wants_keys(&self) -> bool {
        self.has_keys && self.hand.is_busy()
    }

    /// Gives true if Esc ended something here.
    pub(in crate::features::tiles) fn escape(&mut self) -> bool {
        self.wants_keys().then(|| self.hand.cancel()).is_some()
    }

    /// Takes Del, the arrows and the like before they act on the level.
    pub(in crate::features::tiles) fn take_keys(
        &mut self,
        workspace: &Workspace,
        events: &mut Vec<Event>,
    ) {
        if !workspace.layout.is_showing(PanelId::TILE_SHAPES) {
            *self = Self::default();
        }
        if self.wants_keys() {
            events.retain(|event| match *event {
                Event::Key {
                    key, pressed: true, ..
                } if KEYS.contains(&key) => {
                    self.keys.push(key);
                    false
                }
                _ => true,
            });
        }
    }
}

/// A shape that some or all of the chosen tiles have.
struct SharedShape<'a> {
    shape: &'a TileShape,
    likeness: Likeness,
    /// How many of them lack it.
    lacking: usize,
}

fn shared_shapes(tiles: &[Tile]) -> Vec<SharedShape<'_>> {
    let (mut shared, mut known) = (Vec::new(), FxHashMap::default());
    for (tile, shape) in tiles
        .iter()
        .flat_map(|it| it.shapes().iter().map(|shape| (it.id(), shape)))
    {
        let likeness = Likeness::of(&shape.outline);
        let (index, last_owner) = known.entry(likeness.clone()).or_insert_with(|| {
            let lacking = tiles.len();
            shared.push(SharedShape {
                shape,
                likeness,
                lacking,
            });
            (shared.len() - 1, None)
        });
        if last_owner.replace(tile) != Some(tile) {
            shared[*index].lacking -= 1;
        }
    }
    shared
}

pub(super) fn panel(tiles: &mut Tiles, workspace: &mut Workspace, ui: &mut Ui) {
    let Some(level) = tiles.kit_mut(workspace).level(workspace).cloned() else {
        return;
    };
    let bench = Bench::new(tiles, workspace, &level);
    let chosen = (bench.as_ref()).map_or(Vec::new(), |bench| bench.kit.chosen_tiles(&level));
    match bench.filter(|_| !chosen.is_empty()) {
        Some(mut bench) => bench.board(ui, &chosen),
        None => {
            tiles.palette.board = Board::default();
            let words = "Choose tiles in the Tilesets panel to draw their collision shapes.";
            widgets::empty(ui, PanelId::TILE_SHAPES.icon, words);
        }
    }
}

impl Bench<'_> {
    fn board(&mut self, ui: &mut Ui, tiles: &[Tile]) {
        if ui.input(|input| input.pointer.any_pressed()) {
            self.palette.board.has_keys = ui.rect_contains_pointer(ui.max_rect());
        }
        ui.horizontal(|ui| self.board_tools(ui));
        let room = ui.available_size() - vec2(0.0, FOOTER);
        let area = vec2(room.x, room.min_elem()).max(vec2(4.0, 4.0) * MARGIN);
        let (rect, response) = ui.allocate_exact_size(area, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Shape board"));

        let (size, shapes) = (tiles[0].size(), shared_shapes(tiles));
        let camera = framing(size, rect.shrink(MARGIN));
        let hand = &mut self.palette.board.hand;
        let selected = (shapes.iter()).find(|it| Some(&it.likeness) == hand.selected.as_ref());
        hand.selected.take_if(|_| selected.is_none());
        let is_inverted = ui.input(|input| input.modifiers.command);
        let snap = self
            .workspace
            .preferences
            .tile_shape_snap
            .inverted_if(is_inverted);
        let surface = Surface {
            size,
            step: snap.step(size.map(|side| side / 4.0)),
            reach: REACH / camera.zoom,
            shapes: shapes.iter().map(|it| &it.shape.outline).collect(),
            selected: selected.map(|it| &it.shape.outline),
        };
        let position = response.interact_pointer_pos().or(response.hover_pos());
        let pointer = position.map(|position| camera.to_world(rect, position));

        let drawn = self.palette.board.act(&response, &surface, pointer);
        self.paint_board(ui, (rect, camera), &tiles[0], &shapes, &surface, pointer);
        let asked = ui.horizontal(|ui| shape_controls(ui, selected)).inner;
        widgets::note(
            ui,
            &hint(&self.palette.board.hand, tiles.len(), shapes.is_empty()),
        );
        if let Some(change) = drawn.or(asked) {
            let hand = &mut self.palette.board.hand;
            let edits = tiles
                .iter()
                .flat_map(|tile| change.edits(tile, hand.selected.as_ref()));
            let edits = Vec::from_iter(edits);
            hand.take_up(Tool::Select);
            hand.selected = change.outcome(surface.selected).as_ref().map(Likeness::of);
            self.edit(change.label(), edits);
        }
    }

    fn board_tools(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let hand = &mut self.palette.board.hand;
        for (tool, icon, label) in [
            (Tool::Select, Icon::MousePointer2, "Select a shape"),
            (Tool::Box, Icon::Square, "Draw a box"),
            (Tool::Polygon, Icon::Pentagon, "Draw a polygon"),
        ] {
            if icon_toggle(ui, icon, label, hand.tool == tool).clicked() {
                hand.take_up(tool);
            }
        }
        ui.add_space(6.0);
        let snap = &mut self.workspace.preferences.tile_shape_snap;
        let current = SNAPS.iter().find(|it| it.0 == *snap).map_or("", |it| it.1);
        let menu = ComboBox::from_id_salt("snap").selected_text(current);
        let menu = menu
            .width(ui.available_width().min(160.0))
            .truncate()
            .show_ui(ui, |ui| {
                for (choice, label) in SNAPS {
                    ui.selectable_value(snap, choice, label);
                }
            });
        menu.response.accessible_name("Shape snapping");
    }
}

impl Board {
    /// Gives the change that this frame's keys and pointer have finished, if any.
    fn act(
        &mut self,
        board: &Response,
        surface: &Surface<'_>,
        pointer: Option<Point>,
    ) -> Option<Change> {
        let hand = &mut self.hand;
        if let Some(at) = pointer {
            board
                .ctx
                .set_cursor_icon(match (hand.tool, surface.handle_at(at)) {
                    (Tool::Select, Some(_)) => CursorIcon::Move,
                    (Tool::Select, None) => CursorIcon::Default,
                    _ => CursorIcon::Crosshair,
                });
        }
        // One key a frame, since each acts on what the last has made.
        if !self.keys.is_empty() {
            board.ctx.request_repaint();
            return hand.key(surface, self.keys.remove(0));
        }
        let (is_pressed, is_down) = (board.ctx).input(|input| {
            (
                input.pointer.primary_pressed(),
                input.pointer.primary_down(),
            )
        });
        match pointer {
            Some(at) if is_pressed && board.contains_pointer() => hand.press(surface, at),
            Some(at) if board.secondary_clicked() => hand.right_click(surface, at),
            _ if !is_down => hand.release(surface, pointer),
            _ => None,
        }
    }
}

/// Shows a tile as large as fits, and its pixels all of one size if they are enlarged.
fn framing(size: [f64; 2], room: Rect) -> Camera {
    let zoom = (f64::from(room.width()) / size[0]).min(f64::from(room.height()) / size[1]);
    Camera {
        center: size.map(|side| side / 2.0),
        zoom: if zoom > 2.0 { zoom.floor() } else { zoom },
    }
}

fn shape_controls(ui: &mut Ui, selected: Option<&SharedShape<'_>>) -> Option<Change> {
    if selected.is_none() {
        ui.disable();
    }
    let mut one_way = selected.is_some_and(|it| it.shape.one_way);
    let switch = ui.add(Checkbox::new(&mut one_way, "One-way"));
    let switch = switch.accessible_name("One-way shape");
    let is_partial = selected.is_some_and(|it| it.lacking > 0);
    let share = ui.add_enabled(is_partial, Button::new("Give to All"));
    let share = share.on_hover_text("Adds this shape to the chosen tiles that lack it");
    if icon_button(ui, Icon::Trash2, "Delete shape").clicked() {
        Some(Change::Remove)
    } else if share.clicked() {
        let outline = selected?.shape.outline.clone();
        Some(Change::Add { outline, one_way })
    } else {
        switch.changed().then_some(Change::SetOneWay(one_way))
    }
}

fn hint(hand: &Hand, tile_count: usize, is_bare: bool) -> String {
    let doing = match hand.tool {
        Tool::Box => "Drag from one corner to the other.",
        Tool::Polygon => "Click each corner, then press Enter.",
        Tool::Select if hand.selected.is_some() => {
            "Drag the shape or its handles. A right-click removes a corner."
        }
        Tool::Select if is_bare => "With no shape, the whole tile collides. Drag to draw a box.",
        Tool::Select => "Click a shape to change it, or drag to draw a box.",
    };
    match tile_count {
        1 => doing.to_owned(),
        _ => format!("{doing} You are drawing on {tile_count} tiles."),
    }
}
