//! What the edges of a world's rooms add to its terrain.

use jumpline_level::world::RoomId;
use jumpline_physics::{Length, Rect, Vec2};

use super::terrain::{Cell, Terrain};
use crate::search::survey::Survey;

/// Whose a cell is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Nobody,
    Sky(RoomId),
    Room(RoomId),
}

impl Terrain {
    /// Leaves out what is in no room, walls the sky off from other rooms, and joins the rooms that the plan has parted.
    pub(super) fn read_rooms(&mut self, survey: &Survey<'_>) {
        let (grid, mut owners) = (self.grid, vec![Owner::Nobody; self.cells.len()]);
        for room in survey.stage.each_room() {
            let sky = room
                .bounds()
                .swept(Vec2::new(Length::ZERO, -survey.headroom));
            for at in grid.cells_in(sky) {
                let owner = &mut owners[grid.index(at)];
                match *owner {
                    _ if grid.centre(at).y >= room.bounds().min.y => {
                        *owner = Owner::Room(room.room_id())
                    }
                    Owner::Nobody => *owner = Owner::Sky(room.room_id()),
                    _ => {}
                }
            }
        }
        let is_parted = |one, other: Option<&Owner>| match (one, other.copied()) {
            (Owner::Sky(sky), Some(Owner::Room(room)))
            | (Owner::Room(room), Some(Owner::Sky(sky))) => sky != room,
            _ => false,
        };
        for (index, (cell, &owner)) in self.cells.iter_mut().zip(&owners).enumerate() {
            cell.mark(Cell::VOID, owner == Owner::Nobody);
            cell.mark(Cell::WALL_RIGHT, is_parted(owner, owners.get(index + 1)));
            cell.mark(
                Cell::WALL_BELOW,
                is_parted(owner, owners.get(index + grid.size[0])),
            );
        }
        for room in survey.stage.each_room() {
            self.join_parted_neighbours(survey, room.room_id(), room.bounds());
        }
    }

    fn join_parted_neighbours(&mut self, survey: &Survey<'_>, room: RoomId, bounds: Rect) {
        let grid = self.grid;
        for other in survey.stage.neighbours(room) {
            let offset = survey.stage.between(room, other.room);
            let by_the_edge =
                |at: &[usize; 2]| other.at.expanded(grid.cell).contains(grid.centre(*at));
            for at in grid
                .cells_in(bounds)
                .take_while(|_| offset != Vec2::ZERO)
                .filter(by_the_edge)
            {
                let (Vec2 { x, y }, inside) = (grid.centre(at), other.at.expanded(Length(-1)));
                let nearest = Vec2::new(
                    x.clamp(inside.min.x, inside.max.x),
                    y.clamp(inside.min.y, inside.max.y),
                );
                self.add_leap(
                    grid.index(at),
                    grid.index(grid.cell_at(nearest + offset)),
                    None,
                );
            }
        }
    }
}
