//! The tools that paint with the stamp: freehand, in a line, over a rectangle, and as a fill.

use egui::Ui;
use jumpline_level::document::{CellRect, Gid};
use jumpline_level::edit::MapEdit;

use super::pick::Capture;
use super::{MOST_PREVIEWED, fill, select};
use crate::canvas::{Canvas, Pointer};
use crate::features::tiles::cells::{self, Cell};
use crate::features::tiles::tile_layer::is_manageable;
use crate::features::tiles::{Stamp, TileLayer, Tiles};
use crate::tool::{Command, Tool};
use crate::workspace::Workspace;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Figure {
    Freehand,
    Line,
    Rectangle,
    Fill,
}

pub(super) struct Paint {
    figure: Figure,
    state: PaintState,
    /// Where the last stroke ended, from which Shift+click draws a line.
    last: Option<Cell>,
    /// The edit with which the stroke began, by giving the map its tileset.
    joining: Option<MapEdit>,
}

#[derive(Default)]
enum PaintState {
    #[default]
    Idle,
    Painting {
        target: TileLayer,
        from: Cell,
        to: Cell,
    },
    Capturing(Capture),
}

impl Paint {
    pub(super) fn new(figure: Figure) -> Self {
        Self {
            figure,
            state: PaintState::Idle,
            last: None,
            joining: None,
        }
    }
}

fn stroke(stamp: &Stamp, from: Cell, to: Cell) -> impl Iterator<Item = (Cell, Gid)> {
    cells::line(from, to).flat_map(|cell| stamp.around(cell))
}

/// How many cells a [`stroke`] visits: the whole stamp, at each step of the line.
fn stroke_cells(stamp: &Stamp, from: Cell, to: Cell) -> u64 {
    let line = CellRect::between(from, to);
    u64::from(line.width.max(line.height)) * stamp.gids().len() as u64
}

/// The edit that paints a [`stroke`], unless that is more than one gesture can take on.
fn stroke_edit(
    stamp: &Stamp,
    target: &TileLayer,
    [from, to]: [Cell; 2],
    workspace: &mut Workspace,
) -> Option<MapEdit> {
    is_manageable(stroke_cells(stamp, from, to), workspace)
        .then(|| target.paint(stroke(stamp, from, to)))
}

/// The end of a drag, moved so that a line is level, upright or diagonal, or a rectangle square.
fn constrained(figure: Figure, from: Cell, to: Cell) -> Cell {
    let delta = [0, 1].map(|axis| to[axis] - from[axis]);
    let reach = delta[0].abs().max(delta[1].abs());
    let along = |delta: i32| match delta {
        _ if figure == Figure::Line && delta.abs() * 2 < reach => 0,
        0.. => reach,
        _ => -reach,
    };
    cells::add(from, delta.map(along))
}

impl Tool<Tiles> for Paint {
    fn hint(&self, tiles: &Tiles, workspace: &Workspace) -> &'static str {
        if tiles.kit(workspace).is_none_or(|kit| kit.stamp.is_empty()) {
            return "Choose tiles in the Tilesets panel, or right-drag to capture them from the map";
        }
        match self.figure {
            Figure::Freehand => {
                "Drag to paint · Shift+click draws a line · Right-drag captures a stamp · X and Y flip · Z rotates"
            }
            Figure::Line => {
                "Drag a line of tiles · Shift keeps it straight · Right-drag captures a stamp"
            }
            Figure::Rectangle => {
                "Drag a rectangle of tiles · Shift keeps it square · Right-drag captures a stamp"
            }
            Figure::Fill => {
                "Click to fill an area of like tiles · Shift fills the whole selection · Right-click picks a tile"
            }
        }
    }

    fn press(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, pointer: &Pointer) {
        let kit = tiles.kit_mut(workspace);
        if pointer.secondary {
            self.state = Capture::begin(kit, workspace, pointer)
                .map_or(PaintState::Idle, PaintState::Capturing);
            return;
        }
        let is_known = |gid: &Gid| {
            kit.level(workspace)
                .is_some_and(|level| level.tile(*gid).is_some())
        };
        if !kit.stamp.distinct().iter().any(is_known) {
            return super::ask_for("a tile", workspace);
        }
        let Some(target) = TileLayer::acquire(kit, workspace) else {
            return;
        };
        self.joining = kit.join_for_stamp(workspace);
        let cell = target.cell_at(pointer.at);
        match self.figure {
            Figure::Fill => {
                return fill::fill(kit, &target, cell, pointer.modifiers.shift, workspace);
            }
            Figure::Rectangle => {}
            Figure::Freehand | Figure::Line => {
                let from = self
                    .last
                    .filter(|_| self.figure == Figure::Freehand && pointer.modifiers.shift);
                let edit =
                    stroke_edit(&kit.stamp, &target, [from.unwrap_or(cell), cell], workspace);
                workspace.extend_map("Paint Tiles", edit);
            }
        }
        self.state = PaintState::Painting {
            target,
            from: cell,
            to: cell,
        };
    }

    fn drag(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, pointer: &Pointer) {
        let stamp = &tiles.kit_mut(workspace).stamp;
        match &mut self.state {
            PaintState::Idle => {}
            PaintState::Capturing(capture) => capture.drag(pointer),
            PaintState::Painting { target, from, to } => {
                let mut cell = target.cell_at(pointer.at);
                if pointer.modifiers.shift && self.figure != Figure::Freehand {
                    cell = constrained(self.figure, *from, cell);
                }
                let before = std::mem::replace(to, cell);
                match self.figure {
                    _ if before == cell => {}
                    Figure::Freehand => {
                        let edit = stroke_edit(stamp, target, [before, cell], workspace);
                        workspace.extend_map("Paint Tiles", edit);
                    }
                    Figure::Line => {
                        let edit = stroke_edit(stamp, target, [*from, cell], workspace);
                        workspace.preview_map(
                            "Paint Tiles",
                            self.joining.clone().into_iter().chain(edit),
                        );
                    }
                    Figure::Rectangle | Figure::Fill => {}
                }
            }
        }
    }

    fn release(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, _pointer: &Pointer) {
        let kit = tiles.kit_mut(workspace);
        match std::mem::take(&mut self.state) {
            PaintState::Idle => {}
            PaintState::Capturing(capture) => capture.finish(kit, workspace),
            PaintState::Painting { target, from, to } => {
                self.last = Some(to);
                let area = CellRect::between(from, to);
                let paintable = cells::common(area, target.paintable);
                if self.figure == Figure::Rectangle
                    && is_manageable(paintable.cell_count(), workspace)
                {
                    workspace.extend_map(
                        "Paint Tiles",
                        [target.paint(kit.stamp.over(paintable, [area.x, area.y]))],
                    );
                }
            }
        }
    }

    fn cancel(&mut self, _tiles: &mut Tiles, _workspace: &mut Workspace) -> bool {
        self.last = None;
        !matches!(std::mem::take(&mut self.state), PaintState::Idle)
    }

    fn command(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, command: Command) -> bool {
        select::carry_out(command, tiles.kit_mut(workspace), workspace)
    }

    fn overlay(&mut self, tiles: &Tiles, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        let Some((kit, target)) = super::aim(tiles, workspace) else {
            return;
        };
        let preview = |area: CellRect, canvas: &mut Canvas<'_>| {
            let shown = super::in_view(area, &target, canvas);
            if shown.cell_count() > MOST_PREVIEWED {
                return;
            }
            let tiles = kit.stamp.over(shown, [area.x, area.y]);
            super::ghost(tiles, &target, kit.level(workspace), canvas);
        };
        let hovered = canvas.pointer.map(|pointer| target.cell_at(pointer));
        match (&self.state, hovered) {
            (PaintState::Capturing(capture), _) => capture.draw(canvas),
            (PaintState::Painting { from, to, .. }, _) if self.figure == Figure::Rectangle => {
                preview(CellRect::between(*from, *to), canvas);
                super::measure(CellRect::between(*from, *to), &target, canvas);
            }
            (_, None) => {}
            _ if kit.stamp.is_empty() => super::frame_pointer(&target, canvas),
            (_, Some(cell)) => {
                if let Some(last) = self
                    .last
                    .filter(|_| self.figure == Figure::Freehand && canvas.modifiers.shift)
                    .filter(|last| stroke_cells(&kit.stamp, *last, cell) <= MOST_PREVIEWED)
                {
                    super::ghost(
                        stroke(&kit.stamp, last, cell),
                        &target,
                        kit.level(workspace),
                        canvas,
                    );
                }
                let area = match self.figure {
                    Figure::Freehand | Figure::Line => kit.stamp.area_around(cell),
                    Figure::Rectangle | Figure::Fill => CellRect::between(cell, cell),
                };
                preview(area, canvas);
                super::frame(area, &target, canvas);
            }
        }
    }

    fn options(&mut self, _tiles: &mut Tiles, workspace: &mut Workspace, ui: &mut Ui) {
        super::turn_buttons(workspace, ui);
    }

    fn uses_secondary_button(&self) -> bool {
        true
    }
}
