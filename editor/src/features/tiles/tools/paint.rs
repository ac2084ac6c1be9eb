//! The tools that paint with what is in hand: freehand, in a line, over a shape, and as a fill.

use egui::{Modifiers, Ui};
use jumpline_level::document::CellRect;

use super::pick::Capture;
use super::stroke::extend_stroke;
use super::{commands, fill, terrain};
use crate::canvas::{Canvas, Pointer};
use crate::features::tiles::brush::Brush;
use crate::features::tiles::cells::{self, Cell};
use crate::features::tiles::terrain::{Draft, Surface};
use crate::features::tiles::tile_layer::is_manageable;
use crate::features::tiles::{TileLayer, Tiles};
use crate::tool::{Command, Tool};
use crate::workspace::{MOST_PAINTED_AT_ONCE, Workspace};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Figure {
    Freehand,
    Line,
    Rectangle,
    Ellipse,
    Fill,
}

impl Figure {
    fn is_shape(self) -> bool {
        matches!(self, Self::Rectangle | Self::Ellipse)
    }

    /// Paints as much of the shape that fills `area` as is in `part`.
    fn cover(self, brush: &Brush, draft: &mut Draft<'_>, area: CellRect, part: CellRect) {
        let is_inside = |cell: &Cell| self != Self::Ellipse || cells::is_in_ellipse(area, *cell);
        brush.cover(draft, part.cells().filter(is_inside), [area.x, area.y]);
    }

    /// The end of a drag, moved so that a line is level, upright or diagonal, or a shape even.
    fn constrained(self, from: Cell, to: Cell) -> Cell {
        let delta = [0, 1].map(|axis| to[axis] - from[axis]);
        let reach = delta[0].abs().max(delta[1].abs());
        let along = |delta: i32| match delta {
            _ if self == Self::Line && delta.abs() * 2 < reach => 0,
            0.. => reach,
            _ => -reach,
        };
        cells::add(from, delta.map(along))
    }
}

pub(super) struct Paint {
    figure: Figure,
    state: PaintState,
    /// Where the last stroke ended, from which Shift+click draws a line.
    last: Option<Cell>,
}

#[derive(Default)]
enum PaintState {
    #[default]
    Idle,
    Painting(Box<Drag>),
    Capturing(Capture),
}

struct Drag {
    /// As it was at the press.
    surface: Surface,
    brush: Brush,
    from: Cell,
    to: Cell,
    /// The freehand strokes so far, of a stamp that is too large to put down as it moves.
    strokes: Vec<[Cell; 2]>,
}

impl Drag {
    fn preview(
        &self,
        workspace: &mut Workspace,
        cell_count: u64,
        work: impl Fn(&Brush, &mut Draft<'_>) + Send + Sync + 'static,
    ) {
        if is_manageable(cell_count, workspace) {
            let (surface, brush) = (self.surface.clone(), self.brush.clone());
            super::preview(
                workspace,
                brush.label(),
                surface,
                cell_count,
                move |_, draft| work(&brush, draft),
            );
        } else {
            workspace.cancel();
        }
    }

    fn preview_line(&self, workspace: &mut Workspace) {
        let ends = [self.from, self.to];
        self.preview(
            workspace,
            self.brush.stroke_cells(ends),
            move |brush, draft| brush.stroke(draft, ends),
        );
    }

    /// Adds a freehand stroke. Those of a very large stamp show whenever the pointer rests.
    fn stroke(
        &mut self,
        tiles: &Tiles,
        workspace: &mut Workspace,
        ends: [Cell; 2],
        modifiers: Modifiers,
    ) {
        if self.brush.footprint(self.from).cell_count() <= MOST_PAINTED_AT_ONCE {
            return extend_stroke(tiles, workspace, ends, modifiers);
        }
        let strokes = [&self.strokes[..], &[ends]].concat();
        let cell_count = strokes.iter().map(|it| self.brush.stroke_cells(*it)).sum();
        if is_manageable(cell_count, workspace) {
            self.strokes.clone_from(&strokes);
            self.preview(workspace, cell_count, move |brush, draft| {
                strokes.iter().for_each(|ends| brush.stroke(draft, *ends));
            });
        }
    }
}

impl Paint {
    pub(super) fn new(figure: Figure) -> Self {
        Self {
            figure,
            state: PaintState::Idle,
            last: None,
        }
    }

    fn begin(tiles: &mut Tiles, workspace: &mut Workspace, pointer: &Pointer) -> Option<Drag> {
        let kit = tiles.kit_mut(workspace);
        if kit.brush(workspace, pointer.modifiers).is_none() {
            super::ask_for("a tile", workspace);
            return None;
        }
        let target = TileLayer::acquire(kit, workspace)?;
        let joining = match kit.paints_terrain(workspace) {
            true => kit.join(workspace),
            false => kit.join_for_stamp(workspace),
        };
        let cell = target.cell_at(pointer.at);
        let mut surface = kit.surface(target, workspace)?;
        surface.joining = joining;
        Some(Drag {
            brush: kit.brush(workspace, pointer.modifiers)?,
            surface,
            from: cell,
            to: cell,
            strokes: Vec::new(),
        })
    }

    /// Where a stroke that ends in `cell` begins.
    fn start_for(&self, cell: Cell, modifiers: Modifiers) -> Cell {
        let is_continued = self.figure == Figure::Freehand && modifiers.shift;
        self.last.filter(|_| is_continued).unwrap_or(cell)
    }

    fn draw_shape(
        &self,
        brush: &Brush,
        surface: &Surface,
        area: CellRect,
        canvas: &mut Canvas<'_>,
    ) {
        let shown = super::in_view(area, &surface.layer, canvas);
        super::ghost(surface, shown.cell_count(), canvas, |draft| {
            self.figure.cover(brush, draft, area, shown);
        });
    }
}

impl Tool<Tiles> for Paint {
    fn hint(&self, tiles: &Tiles, workspace: &Workspace) -> &'static str {
        let kit = tiles.kit(workspace);
        let is_terrain = kit.is_some_and(|kit| kit.paints_terrain(workspace));
        match self.figure {
            Figure::Fill if is_terrain => {
                "Click to fill an area with terrain · Shift fills the whole selection · Alt erases"
            }
            _ if is_terrain => {
                "Drag to paint terrain · Shift keeps it even · Alt erases · Right-click picks a terrain"
            }
            _ if kit.is_none_or(|kit| kit.stamp.is_empty()) => {
                "Choose tiles in the Tilesets panel, or right-drag to capture them from the map"
            }
            Figure::Freehand => {
                "Drag to paint · Shift+click draws a line · Right-drag captures a stamp · X and Y flip · Z rotates"
            }
            Figure::Line => {
                "Drag a line of tiles · Shift keeps it straight · Right-drag captures a stamp"
            }
            Figure::Rectangle => {
                "Drag a rectangle of tiles · Shift keeps it square · Right-drag captures a stamp"
            }
            Figure::Ellipse => {
                "Drag an ellipse of tiles · Shift keeps it round · Right-drag captures a stamp"
            }
            Figure::Fill => {
                "Click to fill an area of like tiles · Shift fills the whole selection · Right-click picks a tile"
            }
        }
    }

    fn press(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, pointer: &Pointer) {
        let kit = tiles.kit_mut(workspace);
        if pointer.secondary {
            if !(kit.paints_terrain(workspace) && terrain::pick(kit, workspace, pointer.at)) {
                self.state = Capture::begin(kit, workspace, pointer)
                    .map_or(PaintState::Idle, PaintState::Capturing);
            }
            return;
        }
        let Some(mut drag) = Self::begin(tiles, workspace, pointer) else {
            return;
        };
        let (cell, modifiers) = (drag.from, pointer.modifiers);
        match self.figure {
            Figure::Freehand => drag.stroke(
                tiles,
                workspace,
                [self.start_for(cell, modifiers), cell],
                modifiers,
            ),
            Figure::Line => drag.preview_line(workspace),
            Figure::Rectangle | Figure::Ellipse => {}
            Figure::Fill => {
                let (kit, surface, brush) = (
                    tiles.kit_mut(workspace),
                    drag.surface.clone(),
                    drag.brush.clone(),
                );
                fill::fill(kit, surface, brush, cell, modifiers.shift, workspace);
            }
        }
        self.state = PaintState::Painting(Box::new(drag));
    }

    fn drag(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, pointer: &Pointer) {
        match &mut self.state {
            PaintState::Idle => {}
            PaintState::Capturing(capture) => capture.drag(pointer),
            PaintState::Painting(drag) => {
                let mut cell = drag.surface.layer.cell_at(pointer.at);
                if pointer.modifiers.shift && self.figure != Figure::Freehand {
                    cell = self.figure.constrained(drag.from, cell);
                }
                let before = std::mem::replace(&mut drag.to, cell);
                match self.figure {
                    _ if before == cell => {}
                    Figure::Freehand => {
                        drag.stroke(tiles, workspace, [before, cell], pointer.modifiers)
                    }
                    Figure::Line => drag.preview_line(workspace),
                    Figure::Rectangle | Figure::Ellipse | Figure::Fill => {}
                }
            }
        }
    }

    fn release(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, _pointer: &Pointer) {
        let kit = tiles.kit_mut(workspace);
        match std::mem::take(&mut self.state) {
            PaintState::Idle => {}
            PaintState::Capturing(capture) => capture.finish(kit, workspace),
            PaintState::Painting(drag) => {
                self.last = Some(drag.to);
                kit.seed += 1;
                let (figure, area) = (self.figure, CellRect::between(drag.from, drag.to));
                let part = cells::common(area, drag.surface.layer.paintable);
                if figure.is_shape() {
                    drag.preview(workspace, part.cell_count(), move |brush, draft| {
                        figure.cover(brush, draft, area, part);
                    });
                }
            }
        }
    }

    fn cancel(&mut self, _tiles: &mut Tiles, _workspace: &mut Workspace) -> bool {
        self.last = None;
        !matches!(std::mem::take(&mut self.state), PaintState::Idle)
    }

    fn command(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, command: Command) -> bool {
        commands::carry_out(command, tiles.kit_mut(workspace), workspace)
    }

    fn overlay(&mut self, tiles: &Tiles, workspace: &Workspace, canvas: &mut Canvas<'_>) {
        match &self.state {
            PaintState::Capturing(capture) => return capture.draw(canvas),
            PaintState::Painting(drag) if self.figure.is_shape() => {
                let area = CellRect::between(drag.from, drag.to);
                self.draw_shape(&drag.brush, &drag.surface, area, canvas);
                return super::measure(area, &drag.surface.layer, canvas);
            }
            PaintState::Painting(_) | PaintState::Idle => {}
        }
        let Some(((kit, surface), pointer)) = super::aim(tiles, workspace).zip(canvas.pointer)
        else {
            return;
        };
        let Some(brush) = kit.brush(workspace, canvas.modifiers) else {
            return super::frame_pointer(&surface.layer, canvas);
        };
        let cell = surface.layer.cell_at(pointer);
        let area = match self.figure {
            Figure::Freehand | Figure::Line => brush.footprint(cell),
            Figure::Rectangle | Figure::Ellipse | Figure::Fill => CellRect::between(cell, cell),
        };
        match [self.start_for(cell, canvas.modifiers), cell] {
            [from, to] if from == to => self.draw_shape(&brush, &surface, area, canvas),
            ends => super::ghost(&surface, brush.stroke_cells(ends), canvas, |draft| {
                brush.stroke(draft, ends)
            }),
        }
        super::frame(area, &surface.layer, canvas);
    }

    fn options(&mut self, tiles: &mut Tiles, workspace: &mut Workspace, ui: &mut Ui) {
        super::options::show(tiles, workspace, ui);
    }

    fn uses_secondary_button(&self) -> bool {
        true
    }
}
