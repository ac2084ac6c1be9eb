//! Squares of about a tile, over the whole arena.

use jumpline_physics::{Length, Rect, Vec2};

use crate::search::scale::cell_of;
use crate::search::survey::{MOST_CELLS, Survey, cell_count};

#[derive(Clone, Copy)]
pub(super) struct Grid {
    origin: Vec2,
    pub cell: Length,
    pub size: [usize; 2],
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

    pub fn cell_of_index(self, index: usize) -> [usize; 2] {
        [index % self.size[0], index / self.size[0]]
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
}
