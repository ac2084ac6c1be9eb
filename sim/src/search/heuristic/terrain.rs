//! The level as the heuristic sees it: a grid of walls, floors, and air that a jump can reach.

use jumpline_physics::{Length, Rect, SolidKind, Vec2};

use crate::search::survey::{Survey, cell_of};

/// A larger map gets larger cells.
pub(super) const MOST_CELLS: i128 = 1_200_000;
/// The lift that it takes to go up a cell. Going across takes half.
const LIFT_PER_CELL: i16 = 2;

#[derive(Clone, Copy)]
pub(super) struct Grid {
    origin: Vec2,
    pub cell: Length,
    size: [usize; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Cell {
    /// Whether its centre is inside a solid.
    pub is_solid: bool,
    /// Whether a solid lies between its centre and the next one.
    pub wall_right: bool,
    pub wall_below: bool,
    pub is_deadly: bool,
    /// How much further a player here could rise. Below zero, they could only have fallen here.
    pub lift: i16,
}

pub(super) struct Terrain {
    pub grid: Grid,
    pub cells: Vec<Cell>,
}

pub(super) fn cell_count(arena: Rect, cell: Length) -> i128 {
    let count = |length: Length| i128::from(length.0 / cell.0 + 2);
    count(arena.width()) * count(arena.height())
}

impl Grid {
    /// Covers the arena, in step with the map's tiles.
    pub fn over(survey: &Survey<'_>) -> Self {
        let (arena, corner) = (survey.arena, survey.stage.bounds().min);
        let mut cell = survey.scale.cell * 2;
        while cell_count(arena, cell) > MOST_CELLS {
            cell = cell * 2;
        }
        let [column, row] = cell_of(arena.min - corner, cell);
        let origin = corner + Vec2::new(cell * column, cell * row);
        let last = cell_of(arena.max - origin - Vec2::new(Length(1), Length(1)), cell);
        let size = last.map(|last| last.max(0) as usize + 1);
        Self { origin, cell, size }
    }

    pub fn index(self, [column, row]: [usize; 2]) -> usize {
        row * self.size[0] + column
    }

    pub fn centre(self, [column, row]: [usize; 2]) -> Vec2 {
        let along = |count: usize| self.cell * count as i64 + self.cell / 2;
        self.origin + Vec2::new(along(column), along(row))
    }

    /// The cell that holds `point`, or the nearest one.
    pub fn cell_at(self, point: Vec2) -> [usize; 2] {
        self.clamp(cell_of(point - self.origin, self.cell))
    }

    fn clamp(self, cell: [i64; 2]) -> [usize; 2] {
        [0, 1].map(|axis| cell[axis].clamp(0, self.size[axis] as i64 - 1) as usize)
    }

    /// The four cells whose centres surround `point`.
    pub fn around(self, point: Vec2) -> [[usize; 2]; 4] {
        let [x, y] = cell_of(point - self.centre([0, 0]), self.cell);
        [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]].map(|cell| self.clamp(cell))
    }

    /// The cells that `area` overlaps.
    pub fn cells_in(self, area: Rect) -> impl Iterator<Item = [usize; 2]> {
        let [left, top] = self.cell_at(area.min);
        let [right, bottom] = self.cell_at(area.max - Vec2::new(Length(1), Length(1)));
        let row = move |row| (left..=right.max(left)).map(move |column| [column, row]);
        (top..=bottom.max(top)).flat_map(row)
    }

    pub fn neighbours(self, [x, y]: [usize; 2]) -> impl Iterator<Item = [usize; 2]> {
        let all = [
            [x.wrapping_sub(1), y],
            [x + 1, y],
            [x, y.wrapping_sub(1)],
            [x, y + 1],
        ];
        all.into_iter()
            .filter(move |&[x, y]| x < self.size[0] && y < self.size[1])
    }

    /// The lift that carries the player up by `height`.
    fn lift(self, height: Length) -> i16 {
        (height.0.saturating_mul(LIFT_PER_CELL.into()) / self.cell.0).clamp(0, 4096) as i16
    }
}

impl Terrain {
    pub fn blank(grid: Grid) -> Self {
        Self {
            grid,
            cells: Vec::new(),
        }
    }

    pub fn read(&mut self, survey: &Survey<'_>) {
        let open = Cell {
            is_solid: false,
            wall_right: false,
            wall_below: false,
            is_deadly: false,
            lift: -1,
        };
        let [columns, rows] = self.grid.size;
        self.cells = vec![open; columns * rows];
        for row in (0..rows).take_while(|_| !survey.budget.is_spent()) {
            (0..columns).for_each(|column| self.read_solids(survey, [column, row]));
        }
        self.read_entities(survey);
        self.read_movers(survey);
        self.carry_lift();
    }

    fn read_solids(&mut self, survey: &Survey<'_>, at: [usize; 2]) {
        let (centre, side, hair) = (self.grid.centre(at), self.grid.cell, Length(1));
        let probe = |width, height| Rect::new(centre, Vec2::new(width, height));
        let mut cell = self.cells[self.grid.index(at)];
        let mut has_footing = false;
        survey
            .stage
            .world()
            .pieces_in(probe(side, side), 0, |piece| {
                if piece.is_moving() {
                    return;
                }
                let is_below = piece.overlaps(probe(hair, side));
                has_footing |= is_below || piece.kind != SolidKind::Solid;
                if piece.kind == SolidKind::Solid {
                    cell.is_solid |= piece.overlaps(probe(hair, hair));
                    cell.wall_right |= piece.overlaps(probe(side, hair));
                    cell.wall_below |= is_below;
                }
            });
        let is_after_wall = at[0] > 0 && self.cells[self.grid.index(at) - 1].wall_right;
        has_footing |= survey.tuning.wall_jump && (cell.wall_right || is_after_wall);
        if has_footing && !cell.is_solid {
            cell.lift = self.grid.lift(survey.scale.rise);
        }
        self.cells[self.grid.index(at)] = cell;
    }

    /// A solid that can be absent is taken for a floor, and never for a wall.
    fn read_entities(&mut self, survey: &Survey<'_>) {
        let height = |speed: Length| {
            Length(speed.0.saturating_mul(speed.0) / (2 * survey.tuning.gravity.0).max(1))
        };
        let still = survey.entities.iter().filter(|entity| !entity.moves());
        for entity in still.take_while(|_| !survey.budget.is_spent()) {
            let (parts, bounds) = (&entity.parts, entity.bounds);
            if parts.is_harmful() && !parts.can_be_absent() {
                for at in self.grid.cells_in(bounds) {
                    let cell = &mut self.cells[self.grid.index(at)];
                    (cell.is_deadly, cell.lift) = (true, -1);
                }
            } else if let Some(bounce) = parts.player.bounce {
                self.support(
                    bounds,
                    height(bounce.speed.unwrap_or(survey.tuning.spring_speed)),
                );
            } else if let [_, Some(speed)] = parts.player.launch {
                self.support(bounds, height(speed.min(Length::ZERO)));
            } else if entity.body.is_some() || parts.player.refills {
                self.support(bounds, survey.scale.rise);
            } else if parts.feel.acts() {
                // Water or wind may carry the player anywhere in it.
                for at in self.grid.cells_in(bounds) {
                    self.cells[self.grid.index(at)].lift = self.grid.lift(survey.scale.rise);
                }
            }
        }
    }

    fn read_movers(&mut self, survey: &Survey<'_>) {
        for (_, drawn, motion) in survey
            .stage
            .movers()
            .take_while(|_| !survey.budget.is_spent())
        {
            let ticks_per_cell = (self.grid.cell.0 / motion.speed().0.max(1)).max(1) as usize;
            let stride = ticks_per_cell.max(motion.period() as usize / 1024);
            for tick in (0..=motion.period()).step_by(stride) {
                self.support(drawn.translated(motion.offset_at(tick)), survey.scale.rise);
            }
        }
    }

    /// Lets the player rise by `height` from the top of `floor`.
    fn support(&mut self, floor: Rect, height: Length) {
        let above = floor.min - Vec2::new(Length::ZERO, Length(1));
        for at in self
            .grid
            .cells_in(Rect::new(above, Vec2::new(floor.width(), Length(1))))
        {
            let cell = &mut self.cells[self.grid.index(at)];
            cell.lift = cell.lift.max(self.grid.lift(height));
        }
    }

    /// Spreads lift upwards and sideways from the floors, less and less, but not through walls.
    fn carry_lift(&mut self) {
        let [columns, rows] = self.grid.size;
        let cells = &mut self.cells;
        for start in (0..rows).rev().map(|row| row * columns) {
            for at in start..start + columns {
                if let Some(below) = cells.get(at + columns).filter(|_| !cells[at].wall_below) {
                    cells[at].lift = cells[at].lift.max(below.lift - LIFT_PER_CELL);
                }
            }
            let pairs = start..start + columns - 1;
            for at in pairs.clone().chain(pairs.rev()) {
                if !cells[at].wall_right {
                    let (left, right) = (cells[at].lift, cells[at + 1].lift);
                    cells[at].lift = left.max(right - LIFT_PER_CELL / 2);
                    cells[at + 1].lift = right.max(left - LIFT_PER_CELL / 2);
                }
            }
        }
    }
}
