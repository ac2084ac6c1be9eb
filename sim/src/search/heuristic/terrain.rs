//! The level as the heuristic sees it: a grid of walls, floors, hazards and doors.

use jumpline_physics::{Length, Piece, Rect, SolidKind, Vec2};
use rustc_hash::FxHashMap;

use super::grid::Grid;
use crate::Entity;
use crate::search::survey::Survey;
use crate::search::wiring::ThingId;

/// Of a huge portal, only this many cells are known to lead anywhere.
const PORTAL_CELLS: usize = 256;

/// What is known of a cell, as bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Cell(u8);

impl Cell {
    /// Its centre is inside a solid.
    pub const SOLID: u8 = 1;
    /// A solid lies between its centre and the next one.
    pub const WALL_RIGHT: u8 = 1 << 1;
    pub const WALL_BELOW: u8 = 1 << 2;
    pub const DEADLY: u8 = 1 << 3;
    pub const FOOTING: u8 = 1 << 4;
    /// Something that comes and goes may be in the way of the step to the right or down.
    pub const DOOR: u8 = 1 << 5;
    /// A `to` leads from it or to it.
    pub const PORTAL: u8 = 1 << 6;
    /// It is in no room of a world, and in the sky of none.
    pub const VOID: u8 = 1 << 7;

    pub fn is(self, bits: u8) -> bool {
        self.0 & bits != 0
    }

    pub(super) fn mark(&mut self, bit: u8, is_so: bool) {
        self.0 |= bit * u8::from(is_so);
    }
}

/// A way from one cell to another through a `to`.
#[derive(Clone, Copy)]
pub(super) struct Leap {
    pub from: usize,
    pub to: usize,
    /// Nothing for an edge between rooms that are apart on the plan.
    pub portal: Option<ThingId>,
}

pub(in crate::search) struct Terrain {
    pub(super) grid: Grid,
    pub(super) cells: Vec<Cell>,
    /// What may be in the way from a cell to the next, and whether that is the one to its right.
    pub(super) doors: FxHashMap<(usize, bool), ThingId>,
    /// By either of their ends.
    pub(super) leaps: FxHashMap<usize, Vec<Leap>>,
    /// From the player's feet to their middle.
    pub(super) waist: Vec2,
}

impl Terrain {
    pub fn blank(survey: &Survey<'_>) -> Self {
        Self {
            grid: Grid::over(survey),
            cells: Vec::new(),
            doors: FxHashMap::default(),
            leaps: FxHashMap::default(),
            waist: Vec2::new(Length::ZERO, -survey.tuning.player_height / 2),
        }
    }

    pub fn read(&mut self, survey: &Survey<'_>) {
        let (grid, [columns, rows]) = (self.grid, self.grid.size);
        self.cells = vec![Cell::default(); columns * rows];
        if survey.stage.rooms().is_some() {
            self.read_rooms(survey);
        }
        for row in (0..rows).take_while(|_| !survey.budget.is_spent()) {
            for at in (0..columns).map(|column| [column, row]) {
                if self.cells[grid.index(at)].is(Cell::VOID) {
                    continue;
                }
                let area = Rect::new(grid.centre(at), Vec2::new(grid.cell, grid.cell));
                (survey.stage.world()).pieces_in(area, 0, |piece| self.read_piece(at, &piece));
            }
        }
        let still = survey.entities.iter().filter(|entity| !entity.moves());
        for entity in still.take_while(|_| !survey.budget.is_spent()) {
            self.read_entity(survey, entity);
        }
        for (portal, thing) in survey.wiring.things.iter().enumerate() {
            if let Some(feet) = thing.entity.destination() {
                let to = grid.index(grid.cell_at(feet.at + self.waist));
                for from in grid.cells_in(thing.reach).take(PORTAL_CELLS) {
                    self.add_leap(grid.index(from), to, Some(portal));
                }
            }
        }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The cell that the player's middle is in.
    pub(super) fn cell_of(&self, feet: Vec2) -> usize {
        (self.grid).index(self.grid.cell_at(feet + self.waist))
    }

    pub(super) fn add_leap(&mut self, from: usize, to: usize, portal: Option<ThingId>) {
        for end in [from, to] {
            self.cells[end].mark(Cell::PORTAL, true);
            let leaps = self.leaps.entry(end).or_default();
            leaps.push(Leap { from, to, portal });
        }
    }

    /// The centre of a cell, and the lines from there to the next centres to the right and below.
    fn probes(&self, at: [usize; 2]) -> [Rect; 3] {
        let (side, hair) = (self.grid.cell, Length(1));
        [(hair, hair), (side, hair), (hair, side)]
            .map(|(width, height)| Rect::new(self.grid.centre(at), Vec2::new(width, height)))
    }

    fn read_piece(&mut self, at: [usize; 2], piece: &Piece) {
        if piece.is_moving() {
            return;
        }
        let [centre, right, below] = self.probes(at).map(|probe| piece.overlaps(probe));
        let (cell, is_solid) = (
            &mut self.cells[self.grid.index(at)],
            piece.kind == SolidKind::Solid,
        );
        cell.mark(Cell::FOOTING, below || !is_solid);
        cell.mark(Cell::SOLID, is_solid && centre);
        cell.mark(Cell::WALL_RIGHT, is_solid && right);
        cell.mark(Cell::WALL_BELOW, is_solid && below);
    }

    fn read_entity(&mut self, survey: &Survey<'_>, entity: &Entity) {
        let (grid, parts) = (self.grid, &entity.parts);
        let is_solid = entity.body == Some(SolidKind::Solid);
        let is_lethal = parts.is_harmful() && !parts.harm.is_stompable;
        let around = grid.cells_in(entity.bounds.expanded(grid.cell));
        if parts.can_be_absent() {
            let door = survey.wiring.things_of(entity.source).next();
            let Some(door) = door.filter(|_| is_solid || is_lethal) else {
                return;
            };
            for at in around {
                let [_, right, below] = self.probes(at).map(|it| entity.shape.overlaps(it));
                for (is_level, _) in [(true, right), (false, below)].iter().filter(|it| it.1) {
                    self.cells[grid.index(at)].mark(Cell::DOOR, true);
                    self.doors.insert((grid.index(at), *is_level), door);
                }
            }
        } else if parts.is_harmful() {
            for at in grid.cells_in(entity.bounds) {
                self.cells[grid.index(at)].mark(Cell::DEADLY, true);
            }
        } else if is_solid {
            for at in around {
                let pieces = (entity.shape).as_pieces(entity.solid_id(), SolidKind::Solid, None);
                pieces.for_each(|piece| self.read_piece(at, &piece));
            }
        }
    }
}
