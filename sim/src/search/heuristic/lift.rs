//! The air that a jump can reach.

use jumpline_physics::{Length, Motion, Rect, Tuning, Vec2};

use super::grid::Grid;
use super::terrain::{Cell, Terrain};
use crate::search::scale::Scale;
use crate::search::survey::Survey;
use crate::{Entity, State};

/// The lift that it takes to go up a cell. Going across takes half.
const LIFT_PER_CELL: i16 = 2;

/// For each cell, how much further a player there could rise. Below zero, they could only have fallen there.
pub(in crate::search) struct Lift {
    grid: Grid,
    cells: Vec<i16>,
    /// From a floor.
    rise: Length,
}

impl Lift {
    /// With the abilities and the floors of `state`, or with every floor that is ever there.
    pub fn of(survey: &Survey<'_>, terrain: &Terrain, state: Option<&State>) -> Self {
        let game = state.and_then(State::platformer);
        let tuning = game.map_or(survey.tuning, |game| game.tuning(survey.stage));
        let mut lift = Self {
            grid: terrain.grid,
            cells: vec![-1; terrain.cells.len()],
            rise: Scale::of(tuning, survey.scale.cell * 2).rise + dash_rise(tuning),
        };
        let from_floor = lift.needed_for(lift.rise);
        for (index, cell) in terrain.cells.iter().enumerate() {
            let is_after_wall = index > 0 && terrain.cells[index - 1].is(Cell::WALL_RIGHT);
            let is_by_wall = tuning.wall_jump && (cell.is(Cell::WALL_RIGHT) || is_after_wall);
            if (cell.is(Cell::FOOTING) || is_by_wall) && !cell.is(Cell::SOLID | Cell::DEADLY) {
                lift.cells[index] = from_floor;
            }
        }
        let view = state.and_then(|state| state.view(survey.stage));
        let holds = |condition| view.is_none_or(|view| view.holds(condition));
        for entity in (survey.entities.iter()).take_while(|_| !survey.budget.is_spent()) {
            let parts = &entity.parts;
            if !game.is_some_and(|game| game.is_gone(entity.source))
                && parts.presence.when.as_ref().is_none_or(holds)
            {
                let runs = (parts.motion.drive.as_ref()).is_none_or(|it| holds(&it.condition));
                let offset = view.filter(|_| parts.motion.is_pushable);
                let offset = offset.map(|view| view.sight(entity).offset());
                let bounds = entity.bounds.translated(offset.unwrap_or_default());
                lift.add_entity(tuning, entity, bounds, entity.motion().filter(|_| runs));
            }
        }
        for (source, drawn, motion) in
            (survey.stage.moving()).take_while(|_| !survey.budget.is_spent())
        {
            // One that is wired has been seen to already.
            let mut things = survey.wiring.things_of(source);
            if things.any(|it| !survey.wiring.things[it].conditions.is_empty()) {
                continue;
            }
            lift.support_along(drawn, Some(motion), lift.rise);
        }
        lift.carry(terrain);
        lift
    }

    pub(super) fn is_out_of_reach(&self, cell: usize) -> bool {
        self.cells[cell] < 0
    }

    fn needed_for(&self, height: Length) -> i16 {
        (height.0.saturating_mul(LIFT_PER_CELL.into()) / self.grid.cell.0).clamp(0, 4096) as i16
    }

    fn add_entity(&mut self, tuning: &Tuning, entity: &Entity, bounds: Rect, way: Option<&Motion>) {
        let height = |speed: Length| {
            Length(speed.0.saturating_mul(speed.0) / (2 * tuning.gravity.0).max(1))
                + dash_rise(tuning)
        };
        let parts = &entity.parts;
        if parts.is_harmful() || entity.stream().is_some() {
        } else if let Some(bounce) = parts.player.bounce {
            let speed = bounce.speed.unwrap_or(tuning.spring_speed);
            self.support_along(bounds, way, height(speed));
        } else if let [_, Some(speed)] = parts.player.launch {
            self.support_along(bounds, way, height(speed.min(Length::ZERO)));
        } else if entity.body.is_some() || parts.player.refills {
            self.support_along(bounds, way, self.rise);
        } else if parts.feel.acts() {
            // Water or wind may carry the player anywhere in it.
            for at in self.grid.cells_in(bounds) {
                self.cells[self.grid.index(at)] = self.needed_for(self.rise);
            }
        }
    }

    /// Lets the player rise by `height` from the top of `floor`, wherever its `way` takes it.
    fn support_along(&mut self, floor: Rect, way: Option<&Motion>, height: Length) {
        let Some(motion) = way else {
            return self.support(floor, height);
        };
        let ticks_per_cell = (self.grid.cell.0 / motion.speed().0.max(1)).max(1) as usize;
        let stride = ticks_per_cell.max(motion.period() as usize / 1024);
        for tick in (0..=motion.period()).step_by(stride) {
            self.support(floor.translated(motion.offset_at(tick)), height);
        }
    }

    fn support(&mut self, floor: Rect, height: Length) {
        let (above, lift) = (
            floor.min - Vec2::new(Length::ZERO, Length(1)),
            self.needed_for(height),
        );
        for at in (self.grid).cells_in(Rect::new(above, Vec2::new(floor.width(), Length(1)))) {
            let cell = &mut self.cells[self.grid.index(at)];
            *cell = lift.max(*cell);
        }
    }

    /// Spreads lift upwards and sideways from the floors, less and less, but not through walls.
    fn carry(&mut self, terrain: &Terrain) {
        let ([columns, rows], cells) = (self.grid.size, &mut self.cells);
        for start in (0..rows).rev().map(|row| row * columns) {
            for at in start..start + columns {
                let is_open = !terrain.cells[at].is(Cell::WALL_BELOW);
                if let Some(below) = cells.get(at + columns).filter(|_| is_open) {
                    cells[at] = cells[at].max(below - LIFT_PER_CELL);
                }
            }
            let pairs = start..start + columns - 1;
            for at in pairs.clone().chain(pairs.rev()) {
                if !terrain.cells[at].is(Cell::WALL_RIGHT) {
                    let (left, right) = (cells[at], cells[at + 1]);
                    cells[at] = left.max(right - LIFT_PER_CELL / 2);
                    cells[at + 1] = right.max(left - LIFT_PER_CELL / 2);
                }
            }
        }
    }
}

/// What the dashes are worth in height. One that is only sideways counts as going across does.
fn dash_rise(tuning: &Tuning) -> Length {
    let dashes = i64::from(tuning.dash) * i64::from(tuning.dashes.min(3));
    let length = tuning.dash_speed * i64::from(tuning.dash_time) * dashes;
    length / if tuning.dash_directions > 2 { 1 } else { 2 }
}
