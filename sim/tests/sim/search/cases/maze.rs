//! Worlds of one-screen rooms, in which each key opens a lock somewhere behind the player.

use std::collections::HashSet;
use std::sync::Arc;

use fastrand::Rng;
use jumpline_level::files::Memory;
use jumpline_sim::{Stage, StageOptions};

use super::draft::Draft;

const WIDTH: usize = 25;
const HEIGHT: usize = 15;
/// The row that the player stands in, and the columns of the shaft to the rooms above and below.
const GROUND: usize = HEIGHT - 2;
const SHAFT: std::ops::Range<usize> = 11..14;

const LEGEND: &str = "#: solid | -: one_way | H: ladder | ^: hazard, box=0 16 32 16 | P: spawn | G: goal \
    | C: checkpoint | o: coin, box=8 8 16 16 | w: walker, box=4 8 24 24 | m: solid, path=96 0, box=0 0 32 12";

/// Left, right, up and down.
const WAYS: [[i32; 2]; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];

struct Room {
    at: [i32; 2],
    rows: Vec<Vec<char>>,
    legend: String,
}

/// The files of a world that can be won, with `rooms` rooms and `keys` keys.
pub fn files(seed: u64, rooms: usize, keys: usize) -> Memory {
    let mut rng = Rng::with_seed(seed);
    let mut all = vec![Room::new([0, 0], &mut rng)];
    let mut taken = HashSet::from([[0, 0]]);
    all[0].rows[GROUND][2] = 'P';
    let (zone_of, mut zone_start) = (|room: usize| room * (keys + 1) / rooms, 0);
    for index in 1..rooms {
        let is_locked = zone_of(index) > zone_of(index - 1);
        let exits = |from: std::ops::Range<usize>| {
            let all_ways = from.flat_map(|room| (0..4).map(move |way| (room, way)));
            Vec::from_iter(all_ways.filter(|&(room, way)| !taken.contains(&all[room].next(way))))
        };
        // A zone winds on from its last room, and the next one opens off any room so far.
        let choices = [index - 1..index, zone_start..index, 0..index].map(exits);
        let mut choices = choices.into_iter().skip(if is_locked { 2 } else { 0 });
        let (parent, way) = choices.find_map(|it| rng.choice(it)).unwrap();
        let mut room = Room::new(all[parent].next(way), &mut rng);
        let has_ladder = rng.bool();
        room.open(way ^ 1, has_ladder);
        all[parent].open(way, has_ladder);
        if is_locked {
            let flag = format!("key{}", zone_of(index));
            room.lock(way ^ 1, &flag);
            all[index - 1].add_key(&flag);
            zone_start = index;
        }
        taken.insert(room.at);
        all.push(room);
    }
    all[rooms - 1].rows[GROUND][WIDTH - 3] = 'G';

    let mut files = Memory::default();
    let entry = |(index, room): (usize, &Room)| {
        let name = format!("room{index}.tmx");
        files.insert(&name, Draft::of(&room.rows, 32, &room.legend, "").tmx());
        let [x, y] = [
            room.at[0] * WIDTH as i32 * 32,
            room.at[1] * HEIGHT as i32 * 32,
        ];
        format!(r#"{{"fileName": "{name}", "x": {x}, "y": {y}}}"#)
    };
    let maps = Vec::from_iter(all.iter().enumerate().map(entry)).join(",\n");
    files.insert(
        "maze.world",
        format!(r#"{{"maps": [{maps}], "type": "world"}}"#),
    );
    files.insert("game.toml", "jumpline = 2\nlevels = [\"maze.world\"]\n");
    files
}

pub fn stage(files: Memory) -> Stage {
    let path = "maze.world".as_ref();
    let stage = Stage::load(Arc::new(files), path, None, &StageOptions::default()).unwrap();
    assert_eq!(stage.gaps().next(), None);
    stage
}

impl Room {
    /// A shut box, with something in the way on each side of its shaft.
    fn new(at: [i32; 2], rng: &mut Rng) -> Self {
        let mut rows = vec![vec!['#'; WIDTH]; HEIGHT];
        (rows[1..=GROUND].iter_mut()).for_each(|row| row[1..WIDTH - 1].fill('.'));
        for left in [4, 16] {
            match rng.u8(..5) {
                0 => rows[GROUND][left + 1..left + 3].fill('^'),
                1 => (rows[GROUND - 1..=GROUND].iter_mut())
                    .for_each(|row| row[left + 1..left + 3].fill('#')),
                2 => rows[GROUND][left..left + 5].copy_from_slice(&['#', '.', 'w', '.', '#']),
                3 => {
                    rows[GROUND][left..left + 5].fill('^');
                    rows[GROUND - 1][left] = 'm';
                }
                _ => {}
            }
            rows[GROUND - 3][left + 2] = 'o';
        }
        if rng.u8(..3) == 0 {
            rows[GROUND][SHAFT.start - 1] = 'C';
        }
        let legend = LEGEND.to_owned();
        Self { at, rows, legend }
    }

    fn next(&self, way: usize) -> [i32; 2] {
        [0, 1].map(|axis| self.at[axis] + WAYS[way][axis])
    }

    /// The cells of its wall that lead one way.
    fn doorway(&mut self, way: usize) -> Vec<&mut char> {
        match WAYS[way] {
            [0, up] => self.rows[if up < 0 { 0 } else { HEIGHT - 1 }][SHAFT]
                .iter_mut()
                .collect(),
            [left, _] => {
                let rows = self.rows[GROUND - 2..=GROUND].iter_mut();
                rows.map(|row| &mut row[if left < 0 { 0 } else { WIDTH - 1 }])
                    .collect()
            }
        }
    }

    fn open(&mut self, way: usize, has_ladder: bool) {
        self.doorway(way).into_iter().for_each(|cell| *cell = '.');
        match WAYS[way] {
            [0, 1] if has_ladder => self.rows[HEIGHT - 1][SHAFT].copy_from_slice(&['#', 'H', '#']),
            [0, 1] => self.rows[HEIGHT - 1][SHAFT].fill('-'),
            [0, _] if has_ladder => (self.rows[..=GROUND].iter_mut())
                .filter(|row| row[12] != 'L')
                .for_each(|row| row[12] = 'H'),
            [0, _] => self.add_steps(1),
            _ => {}
        }
    }

    fn add_steps(&mut self, top: usize) {
        for row in (top..GROUND).rev().step_by(2) {
            let cells = self.rows[row][SHAFT].iter_mut();
            cells
                .filter(|cell| **cell == '.')
                .for_each(|cell| *cell = '-');
        }
        if top == 1 {
            self.rows[1][SHAFT].fill('-');
        }
    }

    /// The lock is right at the edge, so it is opened from the room next door.
    fn lock(&mut self, way: usize, flag: &str) {
        match WAYS[way] {
            [0, 1] => self.rows[GROUND][SHAFT].fill('L'),
            _ => self.doorway(way).into_iter().for_each(|cell| *cell = 'L'),
        }
        self.legend += &format!(" | L: lock, flag={flag}");
    }

    fn add_key(&mut self, flag: &str) {
        self.add_steps(6);
        self.rows[6][16..20].fill('#');
        self.rows[5][18] = 'k';
        self.legend += &format!(" | k: key, flag={flag}, box=4 8 24 24");
    }
}
