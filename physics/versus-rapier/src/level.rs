//! The level and the inputs that both engines get. Pixels, with y down.

use jumpline_physics::Buttons;

pub const TILE: f64 = 32.0;
/// Where the player's feet start, in the room at the origin.
pub const START: [f64; 2] = [3.0 * TILE, FLOOR_ROW as f64 * TILE];
const FLOOR_ROW: i32 = 8;
const SOLIDS_PER_ROOM: usize = 100;
const ROOM_SIZE: [f64; 2] = [66.0 * TILE, 9.0 * TILE];

/// A box, or the half of one that rises to the right.
#[derive(Clone, Copy)]
pub struct Block {
    pub min: [f64; 2],
    pub size: [f64; 2],
    pub is_ramp: bool,
}

/// Rows count from the floor.
fn tile(column: i32, row: i32) -> Block {
    Block {
        min: [column, FLOOR_ROW + row].map(|index| f64::from(index) * TILE),
        size: [TILE; 2],
        is_ramp: false,
    }
}

/// A floor between two walls, with ledges to jump on and a ramp to run up.
fn room() -> Vec<Block> {
    let floor = (0..64).map(|column| tile(column, 0));
    let walls = (1..=7).flat_map(|row| [tile(0, -row), tile(63, -row)]);
    let ledges = [10, 22, 44, 54]
        .into_iter()
        .flat_map(|start| (start..start + 4).map(|column| tile(column, -3)));
    let hill = (33..38).map(|column| tile(column, -1)).chain([Block {
        is_ramp: true,
        ..tile(32, -1)
    }]);
    let room: Vec<_> = floor.chain(walls).chain(ledges).chain(hill).collect();
    assert_eq!(room.len(), SOLIDS_PER_ROOM);
    room
}

/// Copies of the room in a square around the origin, each `spacing` rooms from the next.
pub fn rooms(solids: usize, spacing: f64) -> Vec<Block> {
    let (room, side) = (room(), (solids / SOLIDS_PER_ROOM).isqrt() as i32);
    let lines = -side / 2..side - side / 2;
    let places = lines
        .clone()
        .flat_map(|row| lines.clone().map(move |column| [column, row]));
    let copy = |place: [i32; 2]| {
        let shift = move |block: &Block| {
            [0, 1].map(|axis| block.min[axis] + f64::from(place[axis]) * ROOM_SIZE[axis] * spacing)
        };
        room.iter().map(move |block| Block {
            min: shift(block),
            ..*block
        })
    };
    places.flat_map(copy).collect()
}

/// Slabs of 10,000 to 10,000,000 px across, just under the player's floor.
pub fn huge_slabs() -> impl Iterator<Item = Block> {
    [1e4, 1e5, 1e6, 1e7].into_iter().map(|size| Block {
        min: [-size / 2.0, START[1] + TILE],
        size: [size; 2],
        is_ramp: false,
    })
}

/// Runs to and fro across the room, and jumps every second and a half.
pub fn buttons(tick: u32) -> Buttons {
    let run = if tick % 1200 < 600 {
        Buttons::RIGHT
    } else {
        Buttons::LEFT
    };
    run.with(Buttons::JUMP, tick % 90 < 25)
}
